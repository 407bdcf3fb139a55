"""The rows that a teacher is asked about: their parents, their features and their weight."""

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import Matrix, chunks, dense, squared_norms, stack_rows, tidy
from lcos_meka.samplers.interpolation import interpolate
from lcos_meka.samplers.problem import Problem

SAME_LABEL = 0.8  # The share of pairs whose reference has the seed's label too. It helps MLkNN most.
_ROWS_AT_ONCE = 4096
# Weka's SMO, at its default C, learns too little where the weight times the spread is below this.
_WANTED_SPREAD = 4
_MOST_WEIGHT = 16


def draw_parents(problem: Problem, count: int, same_label: float) -> tuple[np.ndarray, np.ndarray]:
    """Each pair is for one label, all labels alike, and its seed has that label.

    So does its reference, with the chance `same_label`. Any other reference leads across the label's border.
    """
    rng = problem.rng
    counted = problem.weights > 0
    has = problem.has & counted[:, None]
    labels = rng.choice(np.flatnonzero(has.any(axis=0)), count)
    seeds = _rows_having(labels, has, rng)
    alike = _rows_having(labels, has, rng)
    others = rng.choice(np.flatnonzero(counted), count)
    return seeds, np.where(rng.random(count) < same_label, alike, others)


def _rows_having(labels: np.ndarray, has: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    by_label = sparse.csc_matrix(has)
    return by_label.indices[rng.integers(by_label.indptr[labels], by_label.indptr[labels + 1])]


def rows_between(problem: Problem, seeds: np.ndarray, references: np.ndarray) -> Matrix:
    mixed = problem.between(seeds, references, problem.rng.random(len(seeds)))
    return _thinned(problem, mixed, seeds, references)


def _thinned(problem: Problem, X: Matrix, seeds: np.ndarray, references: np.ndarray) -> Matrix:
    """The rows X, each having lost a random share of the words that only one of its parents has.

    What both have is more likely to speak of their label. A word is any column that is mostly 0.
    """
    present = tidy(problem.X != 0)
    is_word = present.getnnz(axis=0) < len(problem) / 2
    if problem.whole is not None:
        is_word &= ~problem.whole.is_grouped  # A one-hot code must keep its 1.
    if not is_word.any():
        return X
    fixed = np.flatnonzero(~is_word).tolist()
    parts = [X[:0]]
    for part in chunks(len(seeds), _ROWS_AT_ONCE):
        in_both = present[seeds[part]].multiply(present[references[part]])
        if sparse.issparse(X):
            core = tidy(in_both.multiply(X[part]))
        else:
            core = dense(in_both) * X[part]
        numbers = np.arange(core.shape[0])
        ends = stack_rows([X[part], core])
        shares = problem.rng.random(len(numbers))
        parts.append(
            interpolate(
                ends,
                problem.nominal,
                numbers,
                numbers + len(numbers),
                problem.rng,
                shares,
                problem.whole,
                fixed,
            )
        )
    return stack_rows(parts)


def weight_for(problem: Problem) -> int:
    """More where the rows lie close together once each feature is scaled from 0 to 1, as Weka scales it."""
    points = problem.encoder.encode(problem.encoded.X)
    centre = np.asarray(points.mean(axis=0)).ravel()
    spread = squared_norms(points).mean() - centre @ centre
    return max(1, round(_WANTED_SPREAD / max(spread, _WANTED_SPREAD / _MOST_WEIGHT)))
