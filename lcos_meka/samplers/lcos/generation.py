"""New rows from their seeds: as in section 4.4, or from the seeds' neighbourhoods."""

import numpy as np

from lcos_meka.neighbors.search import nearest
from lcos_meka.samplers.problem import Plan, Problem

# The share of a new row's neighbourhood that turns a label on, without and with a strong correlation.
_ENOUGH = 0.5
_ENOUGH_IF_CORRELATED = 0.25


def in_label_set(problem: Problem, seeds: np.ndarray, set_ids: np.ndarray) -> Plan:
    """Each new row lies toward another row with the seed's label set, and has that label set."""
    references = draw_references(set_ids, seeds, problem.rng)
    X = problem.between(seeds, references, problem.rng.random(len(seeds)))
    return Plan(seeds=seeds, references=references, new_X=X, new_Y=problem.Y[seeds])


def draw_references(set_ids: np.ndarray, seeds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For each seed, another row with its label set, uniformly; a lone seed gets itself."""
    by_set = np.argsort(set_ids, kind="stable")
    sizes = np.bincount(set_ids)
    place = np.argsort(by_set)[seeds]
    start = (np.cumsum(sizes) - sizes)[set_ids[seeds]]
    size = sizes[set_ids[seeds]]
    step = 1 + rng.integers(np.maximum(size - 1, 1))
    return by_set[start + (place - start + step) % size]


def in_neighborhood(
    problem: Problem, seeds: np.ndarray, labels: np.ndarray, k: int, strong: np.ndarray | None
) -> Plan:
    """Each new row lies toward one of the k nearest rows with the label for which its seed was drawn.

    It has the labels of both parents and those that are common around them. `strong[q, p]` says that
    p speaks for q, which lowers how common q must be.
    """
    references = _near_with_label(problem, seeds, labels, k)
    shares = problem.rng.random(len(seeds))
    parents, place = np.unique(np.concatenate([seeds, references]), return_inverse=True)
    near_seed, near_reference = np.split(_label_shares_around(problem, parents, k)[place], 2)
    around = near_seed + shares[:, None] * (near_reference - near_seed)
    if strong is None:
        needed = np.array(_ENOUGH)
    else:
        needed = np.where(strong.T[labels], _ENOUGH_IF_CORRELATED, _ENOUGH)
    # fmax leaves a label unknown only where it is unknown in both parents.
    Y = np.where(around >= needed, 1.0, np.fmax(problem.Y[seeds], problem.Y[references]))
    return Plan(seeds=seeds, references=references, new_X=problem.between(seeds, references, shares), new_Y=Y)


def _near_with_label(problem: Problem, seeds: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    references = seeds.copy()
    for p in np.unique(labels):
        members = np.flatnonzero(problem.has[:, p])
        drawn = np.flatnonzero(labels == p)
        if count := min(k, len(members) - 1):
            asking, place = np.unique(seeds[drawn], return_inverse=True)
            choices = nearest(problem.space, count, asking, members).rows
            references[drawn] = choices[place, problem.rng.integers(count, size=len(drawn))]
    return references


def _label_shares_around(problem: Problem, rows: np.ndarray, k: int) -> np.ndarray:
    neighbors = nearest(problem.space, min(k, len(problem) - 1), rows, description="Finding neighbours").rows
    return problem.has[neighbors].sum(axis=1) / max(neighbors.shape[1], 1)
