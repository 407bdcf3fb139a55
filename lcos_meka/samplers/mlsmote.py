"""MLSMOTE: new rows among the neighbours of every row with a minority label."""

from collections.abc import Mapping
from functools import reduce
from itertools import groupby
from operator import add
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import FLAG, NONE, Rule, one_of
from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data.matrices import Matrix, cells, chunks, stack_rows, take_columns, values_per_row
from lcos_meka.neighbors.search import nearest
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.interpolation import replace_known
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem


@documented_sampler
class MLSMOTE(SearchingSampler):
    """Multi-label SMOTE: adds rows between neighbours that share a minority label.

    Each row of each minority label is the seed of one new row, which lies toward one of its nearest rows
    with that label.
    {imbalance}

    Parameters
    ----------
    k_neighbors : int, default=5
        How many nearest rows with the label a seed draws on.
    label_rule : {"ranking", "union", "intersection"}, default="ranking"
        A new row has the labels of at least half, of any, or of all of the seed and its neighbours.
    n_new_rows : int, optional
        Exactly this many rows, using all seeds as evenly as possible.
    {min_positives}
    {minority_labels}
    {categorical_features}
    {device}
    {search}
    {random_state}
    {keep_whole}

    Attributes
    ----------
    {minority_labels_}
    {fitted}

    References
    ----------
    Charte, Rivera, del Jesus and Herrera, "MLSMOTE: Approaching imbalanced multilabel learning through
    synthetic instance generation", Knowledge-Based Systems 89, 2015.

    Examples
    --------
    >>> from lcos_meka import MLSMOTE, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLSMOTE(random_state=0).resample(data))
    360
    """

    _kind = "mlsmote"
    _added: ClassVar[Mapping[str, object]] = {"keep_whole": False}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "keep_whole": FLAG | NONE,
        "label_rule": one_of("ranking", "union", "intersection"),
    }

    def __init__(
        self,
        k_neighbors: int = 5,
        *,
        label_rule: str = "ranking",
        n_new_rows: int | None = None,
        min_positives: int = 2,
        minority_labels: Columns = None,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        keep_whole: bool | None = None,
        search: str = "auto",
    ) -> None:
        self.k_neighbors = k_neighbors
        self.label_rule = label_rule
        self.n_new_rows = n_new_rows
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    def plan(self, problem: Problem) -> Plan:
        bags = [np.flatnonzero(problem.has[:, j]) for j in self._required_minority(problem)]
        bags = [rows for rows in bags if len(rows) > 1]
        if not bags:
            raise NothingToDo("no minority label has two rows")
        sizes = [len(rows) for rows in bags]
        check_room(problem, self.n_new_rows or sum(sizes))
        uses = np.split(self._uses(sum(sizes), problem.rng), np.cumsum(sizes)[:-1])
        labelled = track(list(zip(bags, uses, strict=True)), "Making rows")
        seeds, references, X, Y, groups = zip(
            *(self._from_bag(problem, *bag) for bag in labelled), strict=True
        )
        # Only a small label has smaller groups, so nearly all rows are voted on at once.
        by_size = groupby(zip(X, groups, strict=True), key=lambda bag: bag[1].shape[1])
        alike = (zip(*bags, strict=True) for _, bags in by_size)
        voted = [_with_commonest_nominals(stack_rows(X), problem, np.vstack(groups)) for X, groups in alike]
        return Plan(
            seeds=np.concatenate(seeds),
            references=np.concatenate(references),
            new_X=stack_rows(voted),
            new_Y=np.vstack(Y),
        )

    def _uses(self, n_seeds: int, rng: np.random.Generator) -> np.ndarray:
        """How many rows each seed gives."""
        if self.n_new_rows is None:
            return np.ones(n_seeds, dtype=int)
        rounds, rest = divmod(self.n_new_rows, n_seeds)
        return rounds + (rng.permutation(n_seeds) < rest)

    def _from_bag(self, problem: Problem, rows: np.ndarray, uses: np.ndarray) -> tuple[Matrix, ...]:
        k = min(self.k_neighbors, len(rows) - 1)
        neighbors = np.repeat(nearest(problem.space, k, rows, rows).rows, uses, axis=0)
        seeds = np.repeat(rows, uses)
        references = neighbors[np.arange(len(seeds)), problem.rng.integers(k, size=len(seeds))]
        groups = np.column_stack([seeds, neighbors])
        X = problem.between(seeds, references)
        needed = {"ranking": (k + 1) / 2, "union": 1, "intersection": k + 1}[self.label_rule]
        return seeds, references, X, problem.has[groups].sum(axis=1) >= needed, groups


def _with_commonest_nominals(X: Matrix, problem: Problem, groups: np.ndarray) -> Matrix:
    """Set each known nominal value to the commonest in its row's group, the first declared on a tie."""
    nominal = np.array(problem.nominal, dtype=np.intp)
    if problem.whole is not None:  # Separate votes could leave a one-hot group with no column on.
        nominal = nominal[~problem.whole.is_grouped[nominal]]
    if not len(nominal) or not len(groups):
        return X
    values = take_columns(problem.X, nominal)
    parts = []
    for part in chunks(len(groups), 2**21 / (values_per_row(values) * groups.shape[1] ** 2)):
        members = [values[member] for member in groups[part].T]
        # Where half of a group has 0, that is the commonest, and in sparse rows nearly every cell is such.
        is_contested = reduce(add, (1 * (member != 0) for member in members)) > len(members) / 2
        rows, columns = (is_contested + (take_columns(X[part], nominal) != 0)).nonzero()
        old = cells(X[part], rows, nominal[columns])
        rows, columns, old = (array[~np.isnan(old)] for array in (rows, columns, old))
        commonest = np.zeros(len(rows))
        voted = cells(is_contested, rows, columns).astype(bool)
        commonest[voted] = _commonest([cells(member, rows[voted], columns[voted]) for member in members])
        parts.append(replace_known(X[part], rows, nominal[columns], old, commonest))
    return stack_rows(parts)


def _commonest(of_members: list[np.ndarray]) -> np.ndarray:
    votes = np.sort(np.column_stack(of_members), axis=1)
    support = (votes[:, :, None] == votes[:, None, :]).sum(axis=2)
    return votes[np.arange(len(votes)), support.argmax(axis=1)]
