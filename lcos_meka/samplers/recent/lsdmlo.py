"""LSDMLO: new rows among neighbours by each label's own distance."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from scipy import sparse

from lcos_meka._utils.parameters import FLAG, NONE, Rule, number
from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.data.matrices import Matrix, by_density, tidy
from lcos_meka.neighbors.search import nearest
from lcos_meka.samplers.base import SearchingSampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem
from lcos_meka.samplers.recent.label_distances import column_weights, label_cosines

_RELATED_PAIRS = 10


@documented_sampler
class LSDMLO(SearchingSampler):
    """Label-specific distance-based multi-label oversampling.

    A sparse linear model says which features matter to each label, and they weigh more in that label's
    distance. Seeds are rows of minority labels whose neighbours by that distance are mixed. A new row takes
    each label from the parent that is nearer to it by that label's distance.
    {imbalance}

    Parameters
    ----------
    sampling_ratio : float, default=0.3
        The rows to add, as a share of the rows.
    k_neighbors : int, default=5
        How many nearest rows make a row's neighbourhood.
    alpha : float, default=0.25
        How strongly the linear model ties the outputs of labels that go together.
    beta : float, default=1/64
        How strongly it draws its coefficients to 0.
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
    Liu, Wu, Peng, Zhou, Wang, Chen and Tsoumakas, "Addressing imbalance in multi-label data via
    label-specific distance-based oversampling", arXiv 2606.05927, 2026.

    Examples
    --------
    >>> from lcos_meka import LSDMLO, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> len(LSDMLO(random_state=0).resample(data))
    390
    """

    _kind = "lsdmlo"
    _rules: ClassVar[Mapping[str, Rule]] = {
        "keep_whole": FLAG | NONE,
        "sampling_ratio": number(0),
        "alpha": number(0),
        "beta": number(0),
    }

    def __init__(
        self,
        sampling_ratio: float = 0.3,
        *,
        k_neighbors: int = 5,
        alpha: float = 0.25,
        beta: float = 1 / 64,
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
        self.k_neighbors = k_neighbors
        self.alpha = alpha
        self.beta = beta
        self.n_new_rows = n_new_rows
        self.min_positives = min_positives
        self.minority_labels = minority_labels
        self.categorical_features = categorical_features
        self.device = device
        self.search = search
        self.random_state = random_state
        self.keep_whole = keep_whole

    def plan(self, problem: Problem) -> Plan:
        minority = self._required_minority(problem)
        count = self._budget(problem, self.sampling_ratio)
        check_room(problem, count)
        if len(problem) < 2:
            raise NothingToDo("one row has no neighbour")
        weights = column_weights(problem.space.points, problem.Y, self.alpha, self.beta)
        neighbors = {
            label: _neighbors_for(problem, label, weights[:, label], self.k_neighbors)
            for label in track(minority.tolist(), "Finding neighbours")
        }
        chances = seed_weights(problem.has, neighbors)
        if not chances.any():
            raise NothingToDo("no row of a minority label has both agreeing and disagreeing neighbours")
        seeds = problem.rng.choice(len(problem), count, p=chances / chances.sum())
        references = _references(problem, seeds, neighbors)
        many_valued = [j for j in problem.nominal if len(problem.data.features[j].values) > 2]
        X = problem.between(seeds, references, fixed=many_valued)

        new = tidy(problem.points_of(X, seeds))
        to_seed = _squared_distances(new, problem.space.points[seeds], weights)
        to_reference = _squared_distances(new, problem.space.points[references], weights)
        Y = np.where(to_seed <= to_reference, problem.has[seeds], problem.has[references])
        return Plan(seeds=seeds, references=references, new_X=X, new_Y=Y)


def related_labels(has: np.ndarray) -> np.ndarray:
    """Labels x labels: a mask of the ten pairs of largest cosine."""
    cosines = label_cosines(has.astype(float))
    first, second = np.triu_indices(len(cosines), 1)
    strongest = np.argsort(-cosines[first, second], kind="stable")[:_RELATED_PAIRS]
    related = np.zeros(cosines.shape, dtype=bool)
    related[first[strongest], second[strongest]] = True
    return related | related.T


def seed_weights(has: np.ndarray, neighbors: Mapping[int, np.ndarray]) -> np.ndarray:
    """`neighbors` has, for each minority label, the nearest rows of each row that has it."""
    related = related_labels(has)
    weights = np.zeros(len(has))
    for label, near in neighbors.items():
        rows = np.flatnonzero(has[:, label])
        agreement = has[near, label].mean(axis=1)
        of_related = has[:, related[label]][np.column_stack([rows, near])].sum(axis=1)
        support = of_related.max(axis=1, initial=0) / near.shape[1]
        mixed = (agreement > 0) & (agreement < 1)
        weights[rows] += mixed * (_as_shares(agreement * mixed) + _as_shares(support))
    return weights


def _as_shares(values: np.ndarray) -> np.ndarray:
    return values / (values.sum() or 1)


def _neighbors_for(problem: Problem, label: int, weights: np.ndarray, k: int) -> np.ndarray:
    points = by_density(problem.space.points @ sparse.diags(np.sqrt(weights)))
    return nearest(problem.space_of(points), min(k, len(problem) - 1), problem.rows_with(label)).rows


def _references(problem: Problem, seeds: np.ndarray, neighbors: Mapping[int, np.ndarray]) -> np.ndarray:
    """For each seed, one of its minority labels, and then one of its neighbours by that label's distance."""
    labels = np.array(list(neighbors))
    draws = 1 - problem.rng.random((len(seeds), len(labels)))
    chosen = labels[np.argmax(draws * problem.has[np.ix_(seeds, labels)], axis=1)]
    references = np.empty_like(seeds)
    for label, near in neighbors.items():
        places = np.searchsorted(problem.rows_with(label), seeds[chosen == label])
        references[chosen == label] = near[places, problem.rng.integers(near.shape[1], size=len(places))]
    return references


def _squared_distances(new: Matrix, parents: Matrix, weights: np.ndarray) -> np.ndarray:
    """Rows x labels, rounded so that a tie is one."""
    return np.round((new - tidy(parents)).power(2) @ weights, 12)
