"""MLONC: new rows between natural neighbours, labelled by the labels' companions."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import FLAG, NONE, Rule, number
from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.neighbors.search import nearest
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem

_FIRST_SEARCH = 16


@documented_sampler
class MLONC(SearchingSampler):
    """Multi-label oversampling based on natural neighbours and label correlation.

    Each minority label gets new rows in proportion to its imbalance. They lie between rows of the label
    that are among each other's nearest, with a k that the rows themselves set. Where the parents disagree
    on a label, the label that most often goes with it decides.
    {imbalance}

    Parameters
    ----------
    sampling_ratio : float, default=0.6
        The rows to add, as a share of the rows. Each label's part of them is rounded down.
    {n_new_rows}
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
    Liu, Zhou, Wei, Wang and Tsoumakas, "Oversampling multi-label data based on natural neighbor and label
    correlation", Expert Systems with Applications 259, 2025.

    Examples
    --------
    >>> from lcos_meka import MLONC, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLONC(n_new_rows=50, random_state=0).resample(data))
    350
    """

    _kind = "mlonc"
    _rules: ClassVar[Mapping[str, Rule]] = {"keep_whole": FLAG | NONE, "sampling_ratio": number(0)}

    def __init__(
        self,
        sampling_ratio: float = 0.6,
        *,
        n_new_rows: int | None = None,
        min_positives: int = 2,
        minority_labels: Columns = None,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        keep_whole: bool | None = None,
        search: str = "auto",
    ) -> None:
        self.sampling_ratio = sampling_ratio
        self.n_new_rows = n_new_rows
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    def plan(self, problem: Problem) -> Plan:
        bags = [problem.rows_with(label) for label in self._required_minority(problem)]
        bags = [rows for rows in bags if 1 < len(rows) < len(problem)]
        if not bags:
            raise NothingToDo("no minority label has two rows")
        count = self._budget(problem, self.sampling_ratio)
        check_room(problem, count)
        sizes = np.array(list(map(len, bags)))
        shares = quotas(sizes, len(problem), count, exact=self.n_new_rows is not None)
        jobs = track(list(zip(bags, shares, strict=True)), "Making rows")
        seeds, references = np.hstack([_parents(problem, rows, share) for rows, share in jobs])
        return Plan(
            seeds=seeds,
            references=references,
            new_X=problem.between(seeds, references, fixed=problem.nominal),
            new_Y=inherited_labels(problem.has[seeds], problem.has[references], companions(problem.has)),
        )


def quotas(sizes: np.ndarray, n_rows: int, count: int, exact: bool) -> np.ndarray:
    """Each label's new rows, by the ratio of its larger side to its smaller."""
    ratios = np.maximum(sizes, n_rows - sizes) / np.minimum(sizes, n_rows - sizes)
    due = count * ratios / ratios.sum()
    given = np.floor(due + 1e-9).astype(int)
    if exact:
        given[np.argsort(given - due, kind="stable")[: count - given.sum()]] += 1
    return given


def natural_neighbors(space: Space, rows: np.ndarray) -> list[np.ndarray]:
    """For each of the rows, those of them that it has, and that have it, among the k nearest."""
    places = _nearest_until_stable(space, rows)
    own = np.arange(len(rows))[:, None, None]
    is_mutual = (places[places] == own).any(axis=2)
    return [rows[near[mutual]] for near, mutual in zip(places, is_mutual, strict=True)]


def _nearest_until_stable(space: Space, rows: np.ndarray) -> np.ndarray:
    """Places among `rows`. k grows until the number of rows that are nobody's neighbour repeats."""
    searched = _FIRST_SEARCH
    while True:
        found = nearest(space, min(searched, len(rows) - 1), rows, rows).rows
        places = np.searchsorted(rows, found)
        chosen = [len(np.unique(places[:, :k])) for k in range(1, places.shape[1] + 1)]
        repeats = np.flatnonzero(np.diff(chosen) == 0)
        if len(repeats):
            return places[:, : repeats[0] + 2]
        if places.shape[1] == len(rows) - 1:
            return places
        searched *= 2


def companions(has: np.ndarray) -> np.ndarray:
    """For each label, the one that stands with it most often: the first met on a tie, itself if none."""
    found = np.arange(has.shape[1])
    for label, rows in enumerate(has.T):
        beside = has[rows]
        together = beside.sum(axis=0)
        together[label] = 0
        if together.any():
            tied = np.flatnonzero(together == together.max())
            found[label] = tied[beside[:, tied].argmax(axis=0).argmin()]
    return found


def inherited_labels(seeds: np.ndarray, references: np.ndarray, companion: np.ndarray) -> np.ndarray:
    """In column order, so a label's companion is in the new row only if it stands before it."""
    new = np.zeros_like(seeds)
    for label, other in enumerate(companion):
        agree = seeds[:, label] == references[:, label]
        new[:, label] = np.where(agree, seeds[:, label], seeds[:, other] | new[:, other])
    return new


def _parents(problem: Problem, rows: np.ndarray, count: int) -> np.ndarray:
    """Seeds in turn, those with the fewest natural neighbours first; and one of those for each."""
    neighbors = natural_neighbors(problem.space, rows)
    sizes = np.array(list(map(len, neighbors)))
    order = np.argsort(sizes, kind="stable")
    turns = np.resize(order[sizes[order] > 0], count)
    starts = np.cumsum(sizes) - sizes
    references = np.concatenate(neighbors)[starts[turns] + problem.rng.integers(sizes[turns])]
    return np.array([rows[turns], references])
