"""Whether labels that stand in some order come in stretches. `has` is a mask of rows x labels."""

from collections.abc import Iterator

import numpy as np

_CHANCE_OF_A_FALSE_ALARM = 1e-3  # For the whole table; it is shared among the labels.
_LEAST_CORRELATION = 0.05  # On many rows even a trace is significant, and a trace cannot flatter a score.
_MOST_LABELS = 20
_FEWEST_ROWS = 10
# A label that follows a quantity, such as an age or a season, changes its rate only a few times along it.
_STEPS_OF_A_TREND = 4
_LEFT_BY_A_TREND = 0.25
_STANDARD_ERRORS = 3.5
FADED = 1 / 3
"""The share of the next row's resemblance at which a run has ended."""


def lasting_labels(has: np.ndarray) -> np.ndarray:
    """The columns of the labels that change less often than chance allows, each alone or all together."""
    return has[:, _lasting(has, _lasting_alone(has), _commonest(has))]


def come_in_bursts(has: np.ndarray) -> bool:
    """Whether labels come and go more often than a trend would make them."""
    from sklearn.tree import DecisionTreeRegressor

    alone = _lasting_alone(has)
    commonest = _commonest(has)
    if not len(_lasting(has, alone, commonest)):
        return False
    tried = np.union1d(alone, commonest)
    places = np.arange(len(has))[:, None]
    scores = _standard(has[:, tried])
    trend = DecisionTreeRegressor(max_leaf_nodes=_STEPS_OF_A_TREND)
    rests = scores - np.column_stack([trend.fit(places, label).predict(places) for label in scores.T])
    for labels in (slice(None), *(tried == j for j in alone)):
        is_left = _correlation(rests[:, labels]) > _LEFT_BY_A_TREND * _correlation(scores[:, labels])
        if is_left and _persist(rests[:, labels]):
            return True
    return False


def _correlation(scores: np.ndarray, lag: int = 1) -> float:
    return float(np.mean(scores[lag:] * scores[:-lag]))


def _lasting(has: np.ndarray, alone: np.ndarray, commonest: np.ndarray) -> np.ndarray:
    if not len(alone) and _persist(_standard(has[:, commonest])):
        return commonest
    return alone


def _lasting_alone(has: np.ndarray) -> np.ndarray:
    """Their numbers, by the exact runs test, which holds for rare labels too."""
    from scipy.stats import hypergeom

    n_rows = len(has)
    counts = has.sum(axis=0)
    stretches = has[:1].sum(axis=0) + (has[1:] & ~has[:-1]).sum(axis=0)
    expected = counts * (n_rows - counts + 1) / max(n_rows, 1)
    tried = np.flatnonzero(stretches < (1 - _LEAST_CORRELATION) * expected)
    chances = hypergeom.cdf(stretches[tried], n_rows, n_rows - counts[tried] + 1, counts[tried])
    clearest = np.argsort(chances, kind="stable")[:_MOST_LABELS]
    return tried[clearest[chances[clearest] < _CHANCE_OF_A_FALSE_ALARM / has.shape[1]]]


def _commonest(has: np.ndarray) -> np.ndarray:
    counts = np.minimum(has.sum(axis=0), (~has).sum(axis=0))
    commonest = np.argsort(-counts, kind="stable")[:_MOST_LABELS]
    return commonest[counts[commonest] >= _FEWEST_ROWS]


def _standard(has: np.ndarray) -> np.ndarray:
    if has.size:
        return (has - has.mean(axis=0)) / has.std(axis=0)
    return has.astype(float)


def _persist(scores: np.ndarray) -> bool:
    """Whether these standard scores are, on average, plainly correlated with the next row's."""
    if not scores.size:
        return False
    n_rows, n_labels = scores.shape
    # Labels that go together are less evidence than as many that do not.
    error = np.linalg.norm(scores.T @ scores / n_rows) / n_labels / np.sqrt(n_rows)
    return bool(_correlation(scores) > max(_LEAST_CORRELATION, _STANDARD_ERRORS * error))


def label_reach(lasting: np.ndarray) -> int:
    """How many rows further on the `lasting_labels` have all but forgotten their values."""
    scores = _standard(lasting)
    faded = FADED * _correlation(scores)
    return next((lag for lag in lags(len(scores)) if _correlation(scores, lag) < faded), len(scores))


def lags(n_rows: int) -> Iterator[int]:
    """Ever further apart, up to half of the rows."""
    lag = 2
    while lag <= n_rows // 2:
        yield lag
        lag += lag // 2
