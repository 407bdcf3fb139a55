"""Hundreds and thousands of labels, and predictions for many rows."""

import resource
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from experiments.benchmark.long_tail import EUR_LEX, documents, long_tail
from experiments.benchmark.timing import apart, side_by_side
from experiments.peers.public_sets import measure
from lcos_meka import LCOS, Dataset, LcosMekaWarning, RareLabelClassifier

Row = dict[str, Any]
_NEW_ROWS = 200_000


def auto() -> Row:
    training, test = long_tail(documents(500))
    ours, theirs = (measure(method, training, test) for method in ("auto", "tuned logistic"))
    return {
        "what": "auto",
        "dataset": "500 labels",
        "ratio": ours["seconds"] / theirs["seconds"],
        "target": 3,
        **{name: ours[name] for name in ("seconds", "macro_f1")},
        **{f"baseline_{name}": theirs[name] for name in ("seconds", "macro_f1")},
    }


def lcos() -> Row:
    (few, _), (many, _) = long_tail(documents(50)), long_tail(documents(500))
    sampler = LCOS(random_state=0)
    seconds, baseline = side_by_side(lambda: sampler.resample(many), lambda: sampler.resample(few))
    figures = {"ratio": seconds / baseline, "target": 12, "seconds": seconds, "baseline_seconds": baseline}
    return {"what": "lcos", "dataset": "500 labels", **figures}


def predict() -> Row:
    """The memory that Python and NumPy take beside the new rows themselves, the answer included."""
    training, test = long_tail(documents(100)._replace(length=20))
    model, X = RareLabelClassifier().fit(training), test.X[np.arange(_NEW_ROWS) % len(test)]
    tracemalloc.start()
    answer = model.predict_proba(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    figures = {
        "ratio": peak / answer.nbytes,
        "target": 3,
        "mb": peak / 1e6,
        "baseline_mb": answer.nbytes / 1e6,
    }
    return {"what": "predict", "dataset": "100 labels", **figures}


def ratios() -> Iterator[Row]:
    return (part() for part in (auto, lcos, predict))


def eur_lex() -> Iterator[Row]:
    """Each method has a process of its own, whose peak includes the data."""
    for name in _ON_EUR_LEX:
        yield apart(on_eur_lex, name)


def on_eur_lex(name: str) -> Row:
    """Processor seconds of all threads, to train and to predict."""
    training, test = long_tail(EUR_LEX)
    start = time.process_time()
    with warnings.catch_warnings(action="ignore", category=LcosMekaWarning):
        judge = _ON_EUR_LEX[name](training, test)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "what": name,
        "dataset": "EUR-Lex's shape",
        "seconds": seconds,
        "peak_mb": peak * 1024 / 1e6,
        **judge(),
    }


def _auto(training: Dataset, test: Dataset) -> Callable[[], Row]:
    labels, scores = RareLabelClassifier().fit(training).predict_with_confidences(test)
    return lambda: _quality(test.Y, scores, [labels])


def _napkin(training: Dataset, test: Dataset) -> Callable[[], Row]:
    """Its label tree as it comes. It sets no threshold, so it gets the one that is best on the test rows."""
    from tempfile import TemporaryDirectory

    from napkinxc.models import PLT
    from sklearn.feature_extraction.text import TfidfTransformer

    weighting, scores = TfidfTransformer(sublinear_tf=True).fit(training.X), np.zeros(test.Y.shape)
    with TemporaryDirectory() as folder:
        model = PLT(folder, seed=0)
        model.fit(weighting.transform(training.X), [np.flatnonzero(row).tolist() for row in training.Y])
        for row, found in enumerate(model.predict_proba(weighting.transform(test.X), top_k=100)):
            labels, probabilities = zip(*found, strict=True)
            scores[row, list(labels)] = probabilities
    return lambda: _quality(test.Y, scores, (scores > cut for cut in (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)))


def _lcos(training: Dataset, test: Dataset) -> Callable[[], Row]:
    added = len(LCOS(random_state=0).resample(training)) - len(training)
    return lambda: {"rows_added": added}


def _quality(Y: np.ndarray, scores: np.ndarray, decisions: Any) -> Row:
    hits = np.take_along_axis(Y, np.argsort(-scores, axis=1)[:, :5], axis=1)
    return {
        "macro_f1": max(f1_score(Y == 1, labels, average="macro", zero_division=0) for labels in decisions),
        **{f"precision_at_{k}": hits[:, :k].mean() for k in (1, 5)},
    }


_ON_EUR_LEX = {"auto": _auto, "napkinXC": _napkin, "LCOS": _lcos}
