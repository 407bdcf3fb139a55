"""The contract that every sampler keeps, as checks that run on anyone's."""

import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone

from lcos_meka._utils.errors import LcosMekaWarning, explain
from lcos_meka._utils.types import Estimator
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import dense
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.foreign import works_by_plan

_ROWS = 150
_POSITIVES = (80, 60, 45, 12, 8)
_NOMINAL = 4  # The column of `_mixed_data` that is nominal.


def check_sampler(sampler: Estimator) -> list[str]:
    """Test on small generated data that a sampler keeps the contract that studies and wrappers rely on.

    Any object with ``fit_resample(X, Y)`` must return rows with the same columns and 0/1 labels, leave
    its input alone, repeat itself when its `random_state` is set, and survive labels with no row, with
    one row, or with nothing to learn from. It is given dense arrays of numbers.

    A subclass of `Sampler` gets the data as it is, so it must also treat sparse and dense rows alike,
    keep nominal values among those declared, and cope with missing values and unknown labels.

    Parameters
    ----------
    sampler : object with fit_resample
        The checks run on copies, so it is not changed.

    Returns
    -------
    list of str
        The names of the checks, all of which passed.

    Raises
    ------
    AssertionError
        With a line for each check that failed.

    Examples
    --------
    >>> from lcos_meka import MLSOL, check_sampler
    >>> check_sampler(MLSOL())[:2]
    ['returns rows and labels', 'leaves its input alone']
    """
    if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
        raise AssertionError(f"A sampler is an object with fit_resample(X, Y); got {sampler!r}.")
    has_plan = works_by_plan(sampler)
    checks = {_name(check): check for check in (*_FOR_ALL, *(_FOR_SUBCLASSES if has_plan else ()))}
    failures: dict[str, Exception] = {}
    for name, check in checks.items():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", LcosMekaWarning)
            try:
                check(sampler)
            except Exception as error:
                failures[name] = error
    if failures:
        lines = (f"- {name}: {e if isinstance(e, _Broken) else explain(e)}" for name, e in failures.items())
        heading = f"{type(sampler).__name__} fails {len(failures)} of {len(checks)} checks:"
        raise AssertionError("\n".join([heading, *lines])) from next(iter(failures.values()))
    return list(checks)


class _Broken(Exception):
    """The sampler ran, and its answer breaks the contract."""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Broken(otherwise)


def _name(check: Callable[[Estimator], None]) -> str:
    return check.__name__.replace("_", " ").strip()


def _seeded(sampler: Estimator) -> Estimator:
    copy = clone(sampler, safe=False)
    if hasattr(copy, "random_state"):
        copy.random_state = 0
    return copy


def _same(a: object, b: object) -> bool:
    return np.array_equal(np.asarray(dense(a), float), np.asarray(dense(b), float), equal_nan=True)


def _plain_data() -> tuple[np.ndarray, np.ndarray]:
    """Imbalanced labels that overlap, and follow the features with some noise."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(_ROWS, 6))
    scores = X @ rng.normal(size=(6, len(_POSITIVES))) + rng.normal(size=(_ROWS, len(_POSITIVES)))
    return X, (np.argsort(np.argsort(-scores, axis=0), axis=0) < _POSITIVES).astype(int)


def _mixed_data() -> Dataset:
    """With many zeros, a nominal feature and missing values."""
    (X, Y) = _plain_data()
    rng = np.random.default_rng(1)
    X = np.maximum(X, 0)
    X[:, _NOMINAL] = rng.integers(3, size=_ROWS)
    X[rng.random(X.shape) < 0.03] = np.nan
    return Dataset.from_arrays(X, Y, [_NOMINAL])


def _answer(sampler: Estimator, X: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    answer = _seeded(sampler).fit_resample(X.copy(), Y.copy())
    _require(isinstance(answer, tuple | list) and len(answer) == 2, "fit_resample must return X and Y.")
    new_X, new_Y = (np.asarray(dense(part), dtype=float) for part in answer)
    _require(new_X.shape[1:] == X.shape[1:], f"X went in as {X.shape} and came back as {new_X.shape}.")
    _require(new_Y.shape[1:] == Y.shape[1:], f"Y went in as {Y.shape} and came back as {new_Y.shape}.")
    _require(len(new_X) == len(new_Y) > 0, f"X came back with {len(new_X)} rows and Y with {len(new_Y)}.")
    _require(np.isfinite(new_X).all(), "X came back with NaN or infinity.")
    _require(np.isin(new_Y, (0, 1)).all(), "Y came back with values other than 0 and 1.")
    return new_X, new_Y


def _returns_rows_and_labels(sampler: Estimator) -> None:
    _answer(sampler, *_plain_data())


def _leaves_its_input_alone(sampler: Estimator) -> None:
    given = _plain_data()
    _seeded(sampler).fit_resample(*given)
    _require(all(map(_same, given, _plain_data())), "it changed the arrays that it was given.")


def _repeats_itself_with_a_seed(sampler: Estimator) -> None:
    first, second = (_answer(sampler, *_plain_data()) for _ in range(2))
    _require(all(map(_same, first, second)), "two runs differ. Draw only from a `random_state` parameter.")


def _takes_labels_with_no_row_or_one(sampler: Estimator) -> None:
    X, Y = _plain_data()
    _, new_Y = _answer(sampler, X, np.column_stack([Y, np.arange(_ROWS) == 7, np.zeros(_ROWS, dtype=int)]))
    _require(not new_Y[:, -1].any(), "it turned on a label that no row has.")


def _takes_data_with_nothing_to_learn(sampler: Estimator) -> None:
    X, _ = _plain_data()
    for Y in (np.zeros((_ROWS, 2), dtype=int), np.ones((_ROWS, 2), dtype=int)):
        _answer(sampler, X, Y)


def _treats_sparse_and_dense_alike(sampler: Sampler) -> None:
    data = _mixed_data()
    a, b = (_seeded(sampler).resample(replace(data, X=X)) for X in (data.X, sparse.csr_matrix(data.X)))
    _require(_same(a.X, b.X) and _same(a.Y, b.Y), "the same rows as a sparse matrix give another result.")


def _keeps_nominal_values_declared(sampler: Sampler) -> None:
    values = _seeded(sampler).resample(_mixed_data()).X[:, _NOMINAL]
    _require(np.isin(values[~np.isnan(values)], (0, 1, 2)).all(), "a nominal feature got a new value.")


def _gives_frames_for_frames(sampler: Sampler) -> None:
    X, Y = _plain_data()
    frame = pd.DataFrame(X).add_prefix("x")
    labels = pd.DataFrame(Y == 1).add_prefix("y")
    new_X, new_Y = _seeded(sampler).fit_resample(frame, labels)
    _require(new_X.dtypes.equals(frame.dtypes) and new_Y.dtypes.equals(labels.dtypes), "columns changed.")
    _require(all(map(_same, (new_X, new_Y), _answer(sampler, X, Y))), "arrays give another result.")


def _keeps_rows_with_unknown_labels(sampler: Sampler) -> None:
    data = _mixed_data()
    copy = _seeded(sampler)
    data.Y[::10, 0] = np.nan
    result = copy.resample(data)
    kept = result.take(~copy.is_synthetic_ & (copy.sample_indices_ % 10 == 0))
    _require(_same(kept.X, data.X[::10]) and _same(kept.Y, data.Y[::10]), "such rows were lost or changed.")


_FOR_ALL = (
    _returns_rows_and_labels,
    _leaves_its_input_alone,
    _repeats_itself_with_a_seed,
    _takes_labels_with_no_row_or_one,
    _takes_data_with_nothing_to_learn,
)
_FOR_SUBCLASSES = (
    _treats_sparse_and_dense_alike,
    _keeps_nominal_values_declared,
    _gives_frames_for_frames,
    _keeps_rows_with_unknown_labels,
)
