"""The sixteen prepared sets: five folds of the three smallest, and one fold of each other."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics
from threadpoolctl import threadpool_limits

import lcos_meka
from experiments.peers import learners
from experiments.recording import append, done
from lcos_meka.data.dataset import Dataset
from lcos_meka.folds.splitting import folds_of
from lcos_meka.reproduction.provenance import made_now

DESIGN_SETS = ("flags", "birds", "medical", "yeast", "enron", "stackex-chess", "corel5k", "yahoo-arts")
OTHER_SETS = (
    *("scene", "stackex-philosophy", "bibtex", "rcv1subset1", "rcv1subset2"),
    *("stackex-chemistry", "stackex-cooking", "yahoo-education"),
)
_SMALLEST = DESIGN_SETS[:3]
_LINEAR = {
    "logistic": learners.logistic,
    "tuned logistic": learners.tuned_logistic,
    "LibMultiLabel": learners.libmultilabel,
}
_TREES = {"tuned extra trees": learners.tuned_extra_trees, "LightGBM": learners.lightgbm}
METHODS = ("auto", *_LINEAR, *_TREES)


def run(output: Path, methods: Sequence[str], datasets: Sequence[str]) -> None:
    """Add a line to `output` for each fold and method that it lacks."""
    import lightgbm  # noqa: F401 - Its import is no method's time.

    place = ["dataset", "fold", "method"]
    finished = done(output, place)
    for name in datasets:
        data = lcos_meka.load_dataset(name)
        folds = folds_of(data, 5, seed=0)[: 5 if name in _SMALLEST else 1]
        for fold, (training, test) in enumerate(folds, 1):
            for method in methods:
                if (name, fold, method) not in finished:
                    line = dict(zip(place, (name, fold, method), strict=True))
                    line |= measure(method, data.take(training), data.take(test))
                    ours = [] if method in _LINEAR | _TREES else [method]
                    append(output, pd.DataFrame([line]), made_now(learners=ours))


def measure(method: str, training: Dataset, test: Dataset) -> dict[str, float]:
    """The seconds are the processor's, on one thread, to train and to predict."""
    with threadpool_limits(1):
        start = time.process_time()
        answer = _answer(method, training, test)
        seconds = time.process_time() - start
    return {**score(test.Y, *answer), "seconds": seconds}


def score(Y: np.ndarray, scores: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """By scikit-learn's functions, so that none of our code judges our model."""
    both = Y.any(axis=0) & ~Y.all(axis=0)
    return {
        "macro_f1": metrics.f1_score(Y, labels, average="macro", zero_division=0),
        "macro_average_precision": metrics.average_precision_score(Y[:, both], scores[:, both]),
        "macro_auc": metrics.roc_auc_score(Y[:, both], scores[:, both]),
        "hamming_loss": metrics.hamming_loss(Y, labels),
    }


def _answer(method: str, training: Dataset, test: Dataset) -> learners.Answer:
    if method in _TREES:
        return _TREES[method](training.X, training.Y, test.X)
    if method in _LINEAR:
        X, new = learners.for_linear_models(training.X, test.X, training.categorical_features)
        return _LINEAR[method](X, training.Y, new)
    prediction = lcos_meka.make_learner(method, seed=0).fit(training).predict_with_confidences(test)
    return prediction.confidences, prediction.labels
