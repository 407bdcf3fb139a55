"""MLBOTE: new rows at both sides of the labels' borders, and then inside the rarest."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.parameters import FLAG, NONE, Rule, number, whole
from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data.matrices import Matrix, stack_rows
from lcos_meka.neighbors.search import nearest
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem
from lcos_meka.samplers.recent.borders import Border, without_noise

# These three are fixed in the authors' method.
_TARGET_IMBALANCE = 10
_MOST_ROWS_A_SELF_SEED = 10
_MOST_ROWS_A_CROSS_SEED = 5


@documented_sampler
class MLBOTE(SearchingSampler):
    """Multi-label borderline oversampling technique.

    It first takes a label from rows that lie far from all its others. In rounds, it then adds rows at the
    sparse parts of rare labels' borders, and at the sparse negatives that face a label. Last, it fills the
    inside of minority labels. A new row lies toward a near row with the same label set, and has that set.
    {imbalance}

    Parameters
    ----------
    alpha : float, default=0.01
        Times the labels' mean imbalance, the new rows for each row on a rare label's own border.
    threshold : float, default=5
        A negative is a seed if its cross ratio is above this.
    k_between : int, default=3
        The nearest rows of the other side, which make the borders.
    k_neighbors : int, default=5
        The nearest rows of the same side, which measure sparseness and give the second parent.
    n_rounds : int, default=10
        The weights are computed again after each batch of each round.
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
    Teng, Cao, Huang, Gao and Wang, "Multi-label borderline oversampling technique", Pattern Recognition 145,
    2024.

    Examples
    --------
    >>> from lcos_meka import MLBOTE, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(MLBOTE(random_state=0).resample(data)) > 300
    True
    """

    _kind = "mlbote"
    _rules: ClassVar[Mapping[str, Rule]] = {
        "keep_whole": FLAG | NONE,
        "alpha": number(0),
        "threshold": number(1),
        "k_between": whole(1),
        "n_rounds": whole(1),
    }

    def __init__(
        self,
        alpha: float = 0.01,
        *,
        threshold: float = 5,
        k_between: int = 3,
        k_neighbors: int = 5,
        n_rounds: int = 10,
        min_positives: int = 2,
        minority_labels: Columns = None,
        categorical_features: Columns = None,
        device: str | None = None,
        random_state: Seed = None,
        keep_whole: bool | None = None,
        search: str = "auto",
    ) -> None:
        self.alpha = alpha
        self.threshold = threshold
        self.k_between = k_between
        self.k_neighbors = k_neighbors
        self.n_rounds = n_rounds
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    def plan(self, problem: Problem) -> Plan:
        is_minority = self._minority(problem)
        has = without_noise(problem.space, problem.has)
        growth = Growth(problem, has, self.k_neighbors)
        seeds = BorderSeeds(problem.space, has, is_minority, self.k_between, self.k_neighbors)
        own, cross = seeds.weights(growth.space, growth.has)
        rows_a_seed = min(self.alpha * seeds.mean_imbalance, _MOST_ROWS_A_SELF_SEED)
        own_batch = round(rows_a_seed * np.count_nonzero(own) / self.n_rounds)
        for _ in track(range(self.n_rounds), "Making rows"):
            if growth.add(own, own_batch):
                own, cross = seeds.weights(growth.space, growth.has)
            excess = np.where(cross > self.threshold, cross - 1, 0)
            if growth.add(excess, int(np.minimum(excess, _MOST_ROWS_A_CROSS_SEED).sum())):
                own, cross = seeds.weights(growth.space, growth.has)
        _fill_interiors(growth, is_minority, is_interior=(own == 0) & ~seeds.on_cross_border)

        relabelled = np.flatnonzero((has != problem.has).any(axis=1))
        if not len(growth.seeds) and not len(relabelled):
            raise NothingToDo("no seed shares its label set with another row, or there is no seed")
        return Plan(
            seeds=growth.seeds,
            references=growth.references,
            new_X=stack_rows(growth.batches),
            new_Y=has[growth.seeds],
            relabelled=relabelled,
            relabelled_Y=has[relabelled],
        )


class BorderSeeds:
    """All labels' borders, and from them two weights for each original row."""

    def __init__(
        self, space: Space, has: np.ndarray, is_minority: np.ndarray, k_between: int, k_within: int
    ) -> None:
        counts = has.sum(axis=0)
        labels = np.flatnonzero((counts > 1) & (counts < len(has)))
        if not len(labels):
            raise NothingToDo("no label has two rows that have it and one that lacks it")
        self._borders = {label: Border(space, has[:, label], k_between, k_within) for label in labels}
        imbalance = (len(has) - counts[labels]) / counts[labels]
        self.mean_imbalance = float(imbalance.mean())
        targets = labels[is_minority[labels] | (imbalance > _TARGET_IMBALANCE)]
        above_rarest = counts[targets] - counts[targets].min(initial=len(has))
        divisors = 1 + above_rarest / (above_rarest.max(initial=0) + 0.1)
        self._divisors = dict(zip(targets, divisors, strict=True))
        crossing = np.concatenate([border.cross for border in self._borders.values()])
        self._n_searched = 0
        self.on_cross_border = np.isin(np.arange(len(has)), crossing)

    def weights(self, space: Space, has: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The largest self weight over the target labels, and the least cross ratio over all."""
        own = np.zeros(len(self.on_cross_border))
        cross = np.where(self.on_cross_border, np.inf, 0)
        gaps = np.zeros(len(has))
        if self._n_searched:
            gaps = nearest(space, 1, candidates=np.arange(self._n_searched, len(has))).distances[:, 0]
        self._n_searched = len(has)
        for label, border in self._borders.items():
            found = border.weights(space, has[:, label], gaps)
            np.minimum.at(cross, border.cross, found.cross)
            if label in self._divisors and found.own.any():
                np.maximum.at(own, border.own, found.own / found.own.sum() / self._divisors[label])
        return own, cross


class Growth:
    """The original rows and those added so far."""

    def __init__(self, problem: Problem, has: np.ndarray, k: int) -> None:
        self._problem = problem
        self._partners = _nearest_of_same_label_set(problem.space, has, k)
        self.space = problem.space
        self.has = has
        self.seeds = np.empty(0, dtype=np.intp)
        self.references = np.empty(0, dtype=np.intp)
        self.batches: list[Matrix] = [problem.X[:0]]

    def add(self, weights: np.ndarray, count: int) -> bool:
        """Draw seeds by weight; one whose label set is unique is lost. Returns whether any gave a row."""
        problem = self._problem
        if not count or not weights.any():
            return False
        check_room(problem, len(self.seeds) + count)
        seeds = problem.rng.choice(len(problem), count, p=weights / weights.sum())
        choices = np.sum(self._partners[seeds] >= 0, axis=1)
        seeds = seeds[choices > 0]
        if not len(seeds):
            return False
        references = self._partners[seeds, problem.rng.integers(choices[choices > 0])]
        X = problem.between(seeds, references, problem.rng.random(len(seeds)))
        self.space = problem.space_of(stack_rows([self.space.points, problem.points_of(X, seeds)]))
        self.has = np.vstack([self.has, self.has[seeds]])
        self.seeds = np.append(self.seeds, seeds)
        self.references = np.append(self.references, references)
        self.batches.append(X)
        return True


def _nearest_of_same_label_set(space: Space, has: np.ndarray, k: int) -> np.ndarray:
    """Rows x k, with -1 after the last."""
    partners = np.full((len(has), k), -1)
    _, label_sets, sizes = np.unique(has, axis=0, return_inverse=True, return_counts=True)
    for label_set in np.flatnonzero(sizes > 1):
        rows = np.flatnonzero(label_sets.ravel() == label_set)
        found = nearest(space, k, rows, rows).rows
        partners[rows, : found.shape[1]] = found
    return partners


def _fill_interiors(growth: Growth, is_minority: np.ndarray, is_interior: np.ndarray) -> None:
    """Each minority label is raised once toward the rarest other label, that which lacks least first."""
    original = growth.has[: len(is_interior)]
    others = ~is_minority & (original.sum(axis=0) > 1)
    waiting = is_minority.copy()
    while others.any():
        counts = growth.has.sum(axis=0)
        lacks = counts[others].min() - counts
        needy = np.flatnonzero(waiting & (lacks > 0))
        if not len(needy):
            return
        label = needy[lacks[needy].argmin()]
        waiting[label] = False
        inside = original[:, label] & is_interior
        growth.add(1.0 * (inside if inside.any() else original[:, label]), int(lacks[label]))
