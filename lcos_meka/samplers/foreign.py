"""Any object with `fit_resample`, as one of our samplers."""

from collections import defaultdict
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka._utils.estimators import set_up
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.types import Estimator, Method, Seed
from lcos_meka.data.kinship.lineage import UNKNOWN
from lcos_meka.data.matrices import Matrix, dense, stored, tidy
from lcos_meka.data.plain import PlainFeatures
from lcos_meka.neighbors.search import nearest
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.problem import Plan, Problem
from lcos_meka.schema.arrays import as_labels


def as_sampler(method: Estimator) -> Sampler:
    if not hasattr(method, "fit_resample") or isinstance(method, type):
        raise ParameterError(
            f"A sampler is an object with fit_resample(X, Y), such as MLSOL(), or a name; got {method!r}."
        )
    if works_by_plan(method):
        return method
    return ForeignSampler(method)


def works_by_plan(method: Estimator) -> bool:
    """A subclass of `Sampler` that has a `fit_resample` of its own does not."""
    return isinstance(method, Sampler) and type(method).fit_resample is Sampler.fit_resample


class ForeignSampler(Sampler):
    """Hands the method plain arrays, and works out from its answer which rows stay and which are new.

    So the rows that stay keep their missing values, text and weights. A new row takes its text and
    weight from the nearest input row.
    """

    def __init__(self, sampler: Method, random_state: Seed = None) -> None:
        self.sampler = sampler
        self.random_state = random_state

    def plan(self, problem: Problem) -> Plan:
        encoded = problem.encoded.X[problem.rows]
        plain = PlainFeatures(encoded, problem.encoded.features, self.sampler)
        given = plain.encode(encoded)
        method = set_up(self.sampler, seed=draw_seed(problem.rng))
        X, Y = self._checked_answer(method.fit_resample(given.copy(), problem.Y.astype(int)), given.shape[1])
        sources, stays = _sources(tidy(given), problem.Y, X, Y)
        added = np.flatnonzero(~stays)
        is_copy = sources[added] >= 0
        copies = added[is_copy]
        made = added[~is_copy]
        made_X = plain.decode(X[made])
        seeds = np.concatenate([sources[copies], _nearest_rows(problem, made_X)])
        own_X = made_X[:, : problem.X.shape[1]]
        new_X = sparse.vstack([sparse.csr_matrix(problem.X[sources[copies]]), own_X], format="csr")
        order = np.argsort(np.concatenate([copies, made]))
        return Plan(
            removed=np.setdiff1d(np.arange(len(problem)), sources[stays]),
            seeds=seeds[order],
            references=seeds[order],
            new_X=tidy(new_X[order]) if sparse.issparse(problem.X) else dense(new_X[order]),
            new_Y=Y[added],
            relabelled=sources[stays],
            relabelled_Y=Y[stays],
        )

    def _certain_parents(self) -> np.ndarray:
        return np.where(self.is_synthetic_[:, None], UNKNOWN, self.parents_)

    def _checked_answer(self, answer: Any, n_columns: int) -> tuple[Matrix, np.ndarray]:
        expected = f"{type(self.sampler).__name__}.fit_resample must return X and Y with the columns it got"
        try:
            X, Y = answer
            X = tidy(X if sparse.issparse(X) else np.asarray(X, dtype=float))
            Y = as_labels(Y, X.shape[0])
        except (TypeError, ValueError) as error:
            raise DataError(f"{expected}: {error}") from None
        if X.shape[1] != n_columns or not len(Y) or np.isinf(stored(X)).any():
            raise DataError(f"{expected}, some rows and no infinity; X came back with shape {X.shape}.")
        return X, Y


def _sources(given: Matrix, given_Y: np.ndarray, X: Matrix, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each output row, the input row with its features or -1, and whether it is that row itself."""
    if Y.shape[1] != given_Y.shape[1]:
        raise DataError(f"fit_resample was given {given_Y.shape[1]} labels and returned {Y.shape[1]}.")
    before = _row_keys(given)
    after = _row_keys(X)
    sources = np.full(len(Y), -1)
    stays = np.zeros(len(Y), dtype=bool)
    # Equal rows with equal labels are paired first; then a row with other labels was relabelled.
    for old_keys, new_keys in (
        (
            list(zip(before, map(bytes, given_Y == 1), strict=True)),
            zip(after, map(bytes, Y == 1), strict=True),
        ),
        (before, after),
    ):
        unpaired = defaultdict(list)
        any_row = {key: row for row, key in enumerate(old_keys)}
        for row in np.setdiff1d(np.arange(len(before)), sources[stays])[::-1]:
            unpaired[old_keys[row]].append(row)
        for place, key in enumerate(new_keys):
            if sources[place] < 0:
                stays[place] = bool(unpaired.get(key))
                sources[place] = unpaired[key].pop() if stays[place] else any_row.get(key, -1)
    return sources, stays


def _row_keys(X: Matrix) -> list[object]:
    columns = X.indices.astype(np.int64)
    values = np.where(np.isnan(X.data), np.nan, X.data)
    ends = zip(X.indptr[:-1], X.indptr[1:], strict=True)
    return [columns[start:end].tobytes() + values[start:end].tobytes() for start, end in ends]


def _nearest_rows(problem: Problem, X: Matrix) -> np.ndarray:
    if not X.shape[0]:
        return np.empty(0, dtype=np.intp)
    return nearest(problem.space, 1, Space(problem.encoder.encode(X), like=problem.space)).rows[:, 0]
