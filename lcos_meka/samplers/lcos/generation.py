"""Drawing seeds and their references (sections 4.3 and 4.4)."""

import numpy as np


def draw_seeds(rows: np.ndarray, weights: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """By weight, with replacement."""
    return rng.choice(rows, count, p=weights / weights.sum()) if count else rows[:0]


def draw_references(set_ids: np.ndarray, seeds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For each seed, another row with its label set, uniformly; a lone seed gets itself."""
    by_set, sizes = np.argsort(set_ids, kind="stable"), np.bincount(set_ids)
    place = np.argsort(by_set)[seeds]
    start, size = (np.cumsum(sizes) - sizes)[set_ids[seeds]], sizes[set_ids[seeds]]
    step = 1 + rng.integers(np.maximum(size - 1, 1))
    return by_set[start + (place - start + step) % size]
