"""Tables whose rows are related in known ways. A label has a part that its row's numbers show, and luck.

Related rows share their luck, which a learner can look up but which tells it nothing of a fresh row.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.stats import norm

RELATIONS = ("IDs", "near copies", "texts", "runs", "bursts")
LABELS = ["y0", "y1", "y2", "y3", "y4", "y5"]
_SHARES = np.array([0.35, 0.25, 0.2, 0.15, 0.1, 0.07])
_NUMBERS, _WORDS = 10, 14
_VOCABULARY = np.array(
    [a + b + c + d for a in "bdfgklmnpr" for b in "aeiou" for c in "lmnrst" for d in "aeiou"]
)


def table(
    relations: Collection[str], n_rows: int, rng: np.random.Generator, first_day: int = 0
) -> pd.DataFrame:
    """A second call gives fresh rows of the same kind, from `first_day` on."""
    repeats = rng.integers(1, 6, n_rows) if {"IDs", "near copies", "texts"} & {*relations} else 1
    source = np.repeat(np.arange(n_rows), repeats)[:n_rows]
    count = source[-1] + 1
    memory = rng.uniform(0.8, 0.95) if "runs" in relations else 0
    numbers, luck = (_series(count, width, memory, rng) for width in (_NUMBERS, len(LABELS)))
    days = np.sort(rng.integers(0, 500, count))
    if "bursts" in relations:
        luck = 0.9 * rng.normal(size=(500, len(LABELS)))[days // rng.integers(4, 11)] + 0.44 * luck
    has = 0.75 * numbers[:, : len(LABELS)] + 0.66 * luck > norm.isf(_SHARES)

    # Without another way to tell them, the rows of one source differ only by slips in their last digit.
    slip = 0.01 if "near copies" in relations else 0.3 if np.ndim(repeats) else 0
    frame = (
        pd.DataFrame(numbers[source] + slip * rng.normal(size=(n_rows, _NUMBERS))).round(2).add_prefix("x")
    )
    if "IDs" in relations:
        frame["patient_id"] = rng.permutation(count)[source] + 1000
    if "texts" in relations:
        frame["body"] = _texts(source, rng)
    if "bursts" in relations:
        frame["reported"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(first_day + days[source], "D")
    frame[LABELS] = has[source].astype(int)
    return frame if "runs" in relations else frame.iloc[rng.permutation(n_rows)].reset_index(drop=True)


def _series(count: int, width: int, memory: float, rng: np.random.Generator) -> np.ndarray:
    """Standard normal numbers, each correlated with the one above it by `memory`."""
    steps = rng.normal(size=(count + 100, width))
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], steps, axis=0)[100:]


def _texts(source: np.ndarray, rng: np.random.Generator) -> list[str]:
    """Each row retypes its source's text, with about one word changed."""
    frequencies = 1 / np.arange(5, len(_VOCABULARY) + 5)
    words = rng.choice(_VOCABULARY, (source[-1] + 1, _WORDS), p=frequencies / frequencies.sum())[source]
    is_changed = rng.random(words.shape) < 0.05
    return [" ".join(row) for row in np.where(is_changed, rng.choice(_VOCABULARY, words.shape), words)]
