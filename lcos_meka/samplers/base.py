"""The base class of every sampler: the public methods validate, and `plan` computes."""

import warnings
from abc import ABC
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin

from lcos_meka._utils.errors import DataError, LcosMekaWarning, TooLargeError, listing
from lcos_meka._utils.parameters import Configurable, Rule, one_of, share_of
from lcos_meka._utils.resources import free_memory
from lcos_meka._utils.types import Instances, TableLike
from lcos_meka.data import measures
from lcos_meka.data.dataset import Data, Dataset
from lcos_meka.data.matrices import stack_rows, values_per_row
from lcos_meka.neighbors.device import check_device
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.handed_on import recalled, remember
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem
from lcos_meka.schema.arrays import choose
from lcos_meka.schema.frames import as_frame
from lcos_meka.schema.inputs import as_dataset, from_weka, is_instances
from lcos_meka.schema.outputs import features_like, labels_like

_OF_THE_PROBLEM = ("device", "keep_whole", "search")


@documented_sampler
class Sampler(OneToOneFeatureMixin, Configurable, ABC):
    """The base class of resampling methods for multi-label data. Derive from it and write `plan`.

    A subclass then takes a `Dataset`, arrays, sparse matrices and frames, and works in `compare`, in
    the wrappers and as a Weka filter. Its output is the original rows that stay, in order, then the new
    ones. A row with an unknown label is kept as it is and takes no part.

    As in scikit-learn, `__init__` only stores its parameters. Those named `random_state`, `device`, `search`,
    `categorical_features`, `keep_whole` and `unknown_labels` act as they do in the built-in samplers.

    Attributes
    ----------
    {fitted}

    See Also
    --------
    Problem, Plan, NothingToDo : What `plan` takes, returns and raises.
    check_sampler : Tests that a sampler keeps the contract.

    Examples
    --------
    >>> from lcos_meka import Plan, Sampler, make_imbalanced
    >>> class CopyRarest(Sampler):
    ...     def __init__(self, copies=10, random_state=None):
    ...         self.copies = copies
    ...         self.random_state = random_state
    ...
    ...     def plan(self, problem):
    ...         rows = problem.rows_with(problem.counts.argmin())
    ...         return Plan(seeds=problem.rng.choice(rows, self.copies) if len(rows) else [])
    >>> len(CopyRarest(random_state=0).resample(make_imbalanced(300, random_state=0)))
    310
    """

    def plan(self, problem: Problem) -> Plan:
        """Decide which rows to remove, add or relabel. This is the one method that a subclass writes.

        Parameters
        ----------
        problem : Problem
            The usable rows, a random generator, the neighbour search and interpolation.

        Returns
        -------
        Plan

        Raises
        ------
        NothingToDo
            To hand the input back unchanged, with a reason.
        """
        raise NotImplementedError(f"{type(self).__name__} must define plan(self, problem), returning a Plan.")

    def resample(self, data: Dataset | Instances) -> Dataset | Instances:
        """Resample a `Dataset`, which brings its own feature types.

        Parameters
        ----------
        data : Dataset or Instances
            Weka's `Instances` name their labels by the -C of their relation.

        Returns
        -------
        Dataset or Instances
            With the same columns, and a `lineage` that marks it as resampled. Where the method finds
            nothing to do, it has the same rows, and a `LcosMekaWarning` says why.
        """
        given = from_weka(data)
        result, reason = self.resample_quietly(given)
        self.check_labels_were_known(given, result)
        if reason:
            warnings.warn(reason, LcosMekaWarning, stacklevel=2)
        if is_instances(data):
            return result.to_instances()
        return result

    def fit_resample(self, X: Data, y: TableLike | None = None) -> Any:
        """Resample arrays, sparse matrices or frames.

        Parameters
        ----------
        X : array, sparse matrix, DataFrame or Dataset of shape (rows, features)
            Text counts in the distances, and a new row has its seed's. A list of texts is one column.
        y : array, sparse matrix or DataFrame of shape (rows, labels), or series or list of tags
            0 and 1, with NaN for an unknown label. A `Dataset` brings its own.

        Returns
        -------
        X, Y
            Of the kinds that were given, or only the `Dataset` if that came alone. A frame's rows are
            numbered from 0; ``X.index[sampler.sample_indices_]`` is the index that they had.
        """
        if is_instances(X) and y is None:
            return self.resample(X)
        if isinstance(X, Dataset):
            result = self.resample(as_dataset(X, y, getattr(self, "categorical_features", None)))
            if y is None:
                return result
            return (result, labels_like(y, result.Y, self.sample_indices_))
        data = as_dataset(X, y, getattr(self, "categorical_features", None))
        result = self.resample(recalled(data))
        remember(result)
        frame = as_frame(X) if hasattr(X, "columns") else None
        self._describe_input(getattr(frame, "columns", None), len(data.schema.feature_names))
        self.notes_[:0] = data.notes
        if data.notes and self._measured_distance:  # Otherwise it matters to nobody how X was read.
            warnings.warn(" ".join(data.notes), LcosMekaWarning, stacklevel=2)
        return features_like(X, result, self.sample_indices_), labels_like(y, result.Y, self.sample_indices_)

    def fit(self, X: Data, y: TableLike | None = None) -> Self:
        """Resample for the sake of the fitted attributes alone. It takes what `fit_resample` takes."""
        self.fit_resample(X, y)
        return self

    def resample_quietly(self, data: Dataset) -> tuple[Dataset, str | None]:
        """`resample`, returning instead of warning of the reason why nothing was changed."""
        data = self._checked_input(data)
        self.load_libraries(data)
        rng = np.random.default_rng(getattr(self, "random_state", None))
        settings = {name: getattr(self, name) for name in _OF_THE_PROBLEM if hasattr(self, name)}
        problem = Problem(data, self._usable_rows(data.Y), rng, **settings)
        reason = None
        if left_out := len(data) - len(problem):
            problem.notes.append(f"{left_out} rows with unknown labels were kept as they are and not used.")
        self._reset(problem)
        try:
            if not len(problem):
                raise NothingToDo("no row has all its labels known")
            plan = self.plan(problem)
        except NothingToDo as cause:
            plan = Plan()
            reason = f"{type(self).__name__} left the data unchanged: {cause}."
        problem.forget_space()
        self.notes_: list[str] = problem.notes + ([reason] if reason else [])
        self._measured_distance: bool = problem.was_measured
        self._describe_input(data.feature_names, data.X.shape[1])
        return self._apply(self._checked(plan, problem), problem), reason

    def check_labels_were_known(self, data: Dataset, result: Dataset) -> None:
        """Refuse to hand back unchanged data of which most rows took no part for their unknown labels."""
        if not np.array_equal(result.Y, data.Y, equal_nan=True):
            return
        n_used = len(self._usable_rows(data.Y))
        if 2 * n_used >= np.sum(~np.isnan(data.Y).all(axis=1)):
            return
        way = "Take lcos with unknown_labels=mask, or taught."
        if hasattr(self, "unknown_labels"):
            way = "Give --set unknown_labels=mask, or write lcos(unknown_labels=mask) in a list of samplers."
        raise DataError(
            f"{type(self).__name__} changed nothing, since only {n_used} of {len(data)} rows have all their "
            f"labels known. {way} Partly labelled rows then take part."
        )

    def load_libraries(self, data: Dataset) -> None:
        """Import what resampling this data needs, such as torch, so that a timing can leave that out."""
        check_device(getattr(self, "device", None))

    def _checked_input(self, data: Dataset) -> Dataset:
        if not isinstance(data, Dataset):
            raise DataError("resample takes a Dataset. For arrays and frames, call fit_resample(X, Y).")
        self.check_parameters()
        return as_dataset(data, None, getattr(self, "categorical_features", None))

    def _checked(self, plan: object, problem: Problem) -> Plan:
        if not isinstance(plan, Plan):
            raise DataError(f"{type(self).__name__}.plan must return a Plan; got {type(plan).__name__}.")
        try:
            return plan.completed(problem)
        except DataError as error:
            raise DataError(f"{type(self).__name__}.plan returned a faulty Plan. {error}") from None

    def _describe_input(self, names: Any, n_columns: int) -> None:
        self.n_features_in_ = n_columns
        self.__dict__.pop("feature_names_in_", None)
        if names is not None and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)

    def _describe_output(self, parents: np.ndarray, is_new: np.ndarray, weights: np.ndarray) -> None:
        self.parents_ = parents
        self.sample_indices_ = parents[:, 0].copy()
        self.is_synthetic_ = is_new
        self.sample_weight_ = weights

    def _usable_rows(self, Y: np.ndarray) -> np.ndarray:
        if getattr(self, "unknown_labels", None) == "mask":
            return np.flatnonzero(~np.isnan(Y).all(axis=1))
        return np.flatnonzero(~np.isnan(Y).any(axis=1))

    def _reset(self, problem: Problem) -> None:
        """Give fitted attributes the values that they have when there is nothing to do."""

    def _apply(self, plan: Plan, problem: Problem) -> Dataset:
        data = problem.data
        rows = problem.rows
        kept = np.delete(np.arange(len(data)), rows[plan.removed])
        Y = np.vstack([data.Y[kept], _with_ancestors(plan.new_Y, data)])
        is_kept = np.isin(rows[plan.relabelled], kept)
        places = np.searchsorted(kept, rows[plan.relabelled][is_kept])
        Y[places] = _with_ancestors(plan.relabelled_Y[is_kept], data)
        kept_X = data.X  # Not copied unless rows go, since it may be large.
        if len(plan.removed):
            kept_X = data.X[kept]
        X = stack_rows([kept_X, plan.new_X])
        # An original row is both of its own parents.
        seeds = np.concatenate([kept, rows[plan.seeds]])
        references = np.concatenate([kept, rows[plan.references]])
        parents = np.column_stack([seeds, references])
        weights = np.concatenate([data.weights[kept], plan.new_weights])
        self._describe_output(parents, np.arange(len(Y)) >= len(kept), weights)
        result = replace(data.with_rows(self.sample_indices_, X, Y), weights=weights)
        # Data that is unchanged gets no mark, and so can still be scored on.
        if not len(plan.seeds) and np.array_equal(Y, data.Y, equal_nan=True):
            return result
        return replace(
            result, lineage=data.full_lineage.resampled(self.is_synthetic_, self._certain_parents())
        )

    def _certain_parents(self) -> np.ndarray:
        """`parents_`, with `UNKNOWN` for any that is a guess."""
        return self.parents_

    def _minority(self, problem: Problem) -> np.ndarray:
        """Which labels are minority, by the user's choice or by IRLbl. Sets `minority_labels_`."""
        names = problem.data.label_names
        least = getattr(self, "min_positives", 2)
        usable = problem.counts >= least
        if not usable.all():
            skipped = listing(names[j] for j in np.flatnonzero(~usable))
            problem.notes.append(f"Skipped labels with fewer than {least} positive rows: {skipped}.")
        chosen = measures.minority(problem.counts, least)
        if self._takes_all_labels(problem):
            chosen = usable & (problem.counts < np.count_nonzero(problem.data.Y == 0, axis=0))
        elif (named := getattr(self, "minority_labels", None)) is not None:
            chosen = usable & np.isin(np.arange(len(names)), choose(named, names, "minority_labels"))
        self.minority_labels_ = np.flatnonzero(chosen)
        return chosen

    def _takes_all_labels(self, problem: Problem) -> bool:
        named = getattr(self, "minority_labels", None)
        return isinstance(named, str) and named == "all" and named not in problem.data.label_names

    def _required_minority(self, problem: Problem) -> np.ndarray:
        """The numbers of the minority labels that have a usable row."""
        labels = np.flatnonzero(self._minority(problem) & problem.has.any(axis=0))
        if not len(labels):
            raise NothingToDo("it has no minority label (IRLbl above MeanIR, with enough rows)")
        return labels

    def _budget(self, problem: Problem, ratio: float) -> int:
        """How many rows to add: `n_new_rows`, or else a share of the input."""
        exact = getattr(self, "n_new_rows", None)
        if exact is None:
            return share_of(ratio, len(problem.data))
        return exact


class SearchingSampler(Sampler):
    """One of this package's samplers that look for neighbours, and so have the parameter `search`."""

    _added: ClassVar[Mapping[str, object]] = {"search": "auto"}
    _rules: ClassVar[Mapping[str, Rule]] = {"search": one_of("auto", "exact", "approximate")}


def check_room(problem: Problem, new_rows: int) -> None:
    """Refuse a request whose output cannot fit in memory. Call it before any long work."""
    data = problem.data
    # A new sparse row can have the cells of both parents, at 12 bytes a cell.
    row_bytes = values_per_row(data.X) * (24 if sparse.issparse(data.X) else 8)
    row_bytes += 8 * (data.Y.shape[1] + data.carried.shape[1] + 6)
    needed = 2 * new_rows * row_bytes
    free = free_memory()
    if needed > free:
        raise TooLargeError(
            f"Adding up to {new_rows:,} rows needs about {needed / 1e9:,.1f} GB of memory, and "
            f"{free / 1e9:.1f} GB is free. Lower sampling_ratio or n_new_rows."
        )


def _with_ancestors(Y: np.ndarray, data: Dataset) -> np.ndarray:
    """Turn on the ancestors of every label that is on, as Mulan demands of a hierarchy."""
    Y = Y.astype(np.float64)
    number = {name: j for j, name in enumerate(data.label_names)}
    for child, ancestor in data.hierarchy.items():
        while ancestor is not None:
            Y[Y[:, number[child]] == 1, number[ancestor]] = 1
            ancestor = data.hierarchy.get(ancestor)
    return Y
