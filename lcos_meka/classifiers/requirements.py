"""What a user demands of each label's precision and recall, and which thresholds can be shown to give it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.parameters import NONE, Rule, number
from lcos_meka.classifiers.cutoffs import Curve, curves, informative
from lcos_meka.data.measures import weighed

Demand = float | Mapping[str, float] | None
_SHARE = number(0, 1)
_SHARES = Rule(lambda v: isinstance(v, Mapping) and all(map(_SHARE.accepts, v.values())), "a dict by label")
REQUIREMENT = _SHARE | _SHARES | NONE
_Z = 1.28  # One-sided 90% confidence.
_ROUNDING = 1e-9


def by_label(requirement: Any, names: Sequence[str], parameter: str) -> np.ndarray:
    """0 where nothing is demanded."""
    if not isinstance(requirement, Mapping):
        return np.full(len(names), float(requirement or 0))
    result = np.zeros(len(names))
    for label, share in requirement.items():
        if label in names:
            result[names.index(label)] = share
        elif isinstance(label, int) and 0 <= label < len(names):
            result[label] = share
        else:
            raise ParameterError(f"{parameter}: {unknown('label', label, names)}")
    return result


def allowed_thresholds(
    probabilities: np.ndarray,
    Y: np.ndarray,
    weights: np.ndarray,
    precision: np.ndarray,
    recall: np.ndarray,
    predictable: np.ndarray,
) -> list[np.ndarray]:
    """For each label, a mask of the thresholds to choose among."""
    allowed = []
    for j, curve in enumerate(curves(probabilities, Y, _as_counts(weights))):
        mask = _meeting(curve, precision[j], recall[j])
        sensible = mask & informative(curve, predictable[j] or precision[j] > 0 or recall[j] > 0)
        allowed.append(sensible if sensible.any() else mask)
    return allowed


def _meeting(curve: Curve, precision: float, recall: float) -> np.ndarray:
    """Where no threshold meets both demands, the mask is of the nearest thing.

    Precision comes first: failing that, only rows whose own probability reaches it get the label.
    """
    precise = _lower_bound(curve.hits, curve.chosen) >= precision
    complete = _lower_bound(curve.hits, np.full(len(curve.hits), curve.positives)) >= recall
    if (precise & complete).any():
        return precise & complete
    places = np.arange(len(precise))
    if not precise.any():
        return places == max(np.sum(curve.thresholds >= precision) - 1, 0)
    most_hits = curve.hits[precise].max()
    return places == np.argmax(precise & (curve.hits == most_hits))


def demands_met(
    labels: np.ndarray, Y: np.ndarray, weights: np.ndarray, precision: np.ndarray, recall: np.ndarray
) -> np.ndarray:
    """For each label, whether these decisions can be shown to meet its demands."""
    counts = _as_counts(weights)
    has = Y == 1
    given = (labels == 1) & ~np.isnan(Y)
    hits = weighed(given & has, counts)
    precise = _lower_bound(hits, weighed(given, counts)) >= precision - _ROUNDING
    complete = _lower_bound(hits, weighed(has, counts)) >= recall - _ROUNDING
    return precise & complete


def _as_counts(weights: np.ndarray) -> np.ndarray:
    """Uneven weights are worth fewer rows."""
    return weights * weights.sum() / (weights @ weights)


def _lower_bound(hits: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """Wilson's, for the share of hits; 0 where there is no trial."""
    misses = np.maximum(trials - hits, 0)
    spread = _Z * np.sqrt(hits * misses / np.maximum(trials, 1e-12) + _Z**2 / 4)
    return np.maximum((hits + _Z**2 / 2 - spread) / (trials + _Z**2), 0)
