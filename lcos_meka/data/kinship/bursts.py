"""Whether labels that stand in some order come in stretches. `has` is a mask of rows x labels."""

from collections.abc import Iterator

import numpy as np

_CHANCE_OF_A_FALSE_ALARM = 1e-3
_LEAST_CORRELATION = 0.05
_MOST_LABELS = 20
# A label that follows a quantity, such as an age or a season, changes its rate only a few times along it.
_STEPS_OF_A_TREND = 4
_STANDARD_ERRORS = 4
FADED = 1 / 3
"""The share of the next row's resemblance at which a run has ended."""


def lasting_labels(has: np.ndarray) -> np.ndarray:
    """The columns of the labels that change less often than chance allows, by the exact runs test."""
    from scipy.stats import hypergeom

    n_rows = len(has)
    counts = has.sum(axis=0)
    stretches = has[:1].sum(axis=0) + (has[1:] & ~has[:-1]).sum(axis=0)
    expected = counts * (n_rows - counts + 1) / max(n_rows, 1)
    tried = np.flatnonzero(stretches < (1 - _LEAST_CORRELATION) * expected)
    chances = hypergeom.cdf(stretches[tried], n_rows, n_rows - counts[tried] + 1, counts[tried])
    clearest = np.argsort(chances, kind="stable")[:_MOST_LABELS]
    return has[:, tried[clearest[chances[clearest] < _CHANCE_OF_A_FALSE_ALARM / has.shape[1]]]]


def come_in_bursts(lasting: np.ndarray) -> bool:
    """Whether any of the `lasting_labels` comes and goes more often than a trend would make it."""
    from sklearn.tree import DecisionTreeRegressor

    places = np.arange(len(lasting))[:, None]
    least = max(_LEAST_CORRELATION, _STANDARD_ERRORS / np.sqrt(max(len(lasting), 1)))
    for label in lasting.T.astype(float):
        trend = DecisionTreeRegressor(max_leaf_nodes=_STEPS_OF_A_TREND).fit(places, label)
        rest = label - trend.predict(places)
        if rest[1:] @ rest[:-1] > least * (label.var() * len(label)):
            return True
    return False


def label_reach(lasting: np.ndarray) -> int:
    """How many rows further on the `lasting_labels` have all but forgotten their values."""
    standard = (lasting - lasting.mean(axis=0)) / lasting.std(axis=0)

    def correlation(lag: int) -> float:
        return float(np.mean(standard[lag:] * standard[:-lag]))

    faded = FADED * correlation(1)
    return next((lag for lag in lags(len(lasting)) if correlation(lag) < faded), len(lasting))


def lags(n_rows: int) -> Iterator[int]:
    """Ever further apart, up to half of the rows."""
    lag = 2
    while lag <= n_rows // 2:
        yield lag
        lag += lag // 2
