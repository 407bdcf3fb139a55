"""Generated tables of up to a million rows: the approximate search, and taught rows."""

import resource
from collections.abc import Iterator
from functools import partial

import numpy as np

import lcos_meka as lm
from experiments.benchmark.timing import Row, apart, seconds
from lcos_meka.data.matrices import row_blocks

_COLUMNS, _CAUSES, _LABELS = 128, 16, 20
_NOISE = 1.5
_SAMPLERS = ("lcos", "mlsol")
_MOST_ROWS = 1_000_000
_TEST_ROWS = 50_000


def table(n_rows: int, seed: int = 1) -> lm.Dataset:
    """Features and labels follow the same hidden causes. The labels hold from 30% of the rows to 1.5%."""
    rng = np.random.default_rng(seed)
    loadings, effects = rng.normal(size=(_CAUSES, _COLUMNS)), rng.normal(size=(_CAUSES, _LABELS))
    causes = rng.normal(size=(n_rows, _CAUSES))
    X = causes @ loadings
    for rows in row_blocks(X.shape):
        X[rows] += rng.normal(scale=_NOISE, size=X[rows].shape)
    strength = causes @ effects + rng.normal(scale=_NOISE, size=(n_rows, _LABELS))
    shares = 0.3 / np.arange(1, _LABELS + 1)
    limits = [np.quantile(column, 1 - share) for column, share in zip(strength.T, shares, strict=True)]
    return lm.Dataset.from_arrays(X, strength > limits)


def _timed(sampler: str, n_rows: int) -> Row:
    data, resample = table(n_rows), lm.make_sampler(sampler, seed=0).resample
    resample(data[:500])  # So that no import is timed but faiss's.
    taken = seconds(partial(resample, data))
    row: Row = {"what": sampler, "dataset": f"{n_rows:,} rows", "seconds": taken}
    if n_rows == _MOST_ROWS:  # A process inherits its parent's peak, which could hide a smaller one.
        row["peak_mb"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    return row


def growth() -> Iterator[Row]:
    for n_rows in (30_000, 300_000, _MOST_ROWS):
        for sampler in _SAMPLERS:
            yield apart(_timed, sampler, n_rows)


def against_exact() -> Iterator[Row]:
    """On 100,000 rows: each sampler's time, and the macro-F1 of BR on its rows."""
    data = table(100_000 + _TEST_ROWS)
    training, test = data[:-_TEST_ROWS], data[-_TEST_ROWS:]
    for name in ("none", "lcos", "lcos(search=exact)", "mlsol", "mlsol(search=exact)", "taught"):
        results = [training]
        taken = 0.0
        if name != "none":
            sampler = lm.make_sampler(name, seed=0)
            taken = seconds(lambda: results.append(sampler.resample(training)))  # noqa: B023 - it runs at once.
        labels = lm.make_learner("BR", base_learner="FastSMO", seed=0).fit(results[-1]).predict(test)
        yield {
            "what": name,
            "dataset": f"{len(training):,} rows",
            "seconds": taken,
            "rows": len(results[-1]),
            "macro_f1": lm.score_predictions(test.Y, labels)["macro_f1"],
        }
