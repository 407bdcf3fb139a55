"""Why taught rows harm Weka's Logistic: 100 rows of 150 word flags, with one thing changed at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import lcos_meka
from lcos_meka import Dataset, MekaClassifier, Problem, TaughtClassifier, TaughtSampler
from lcos_meka.data.matrices import Matrix

_SEEDS = range(5)


class _Unthinned(TaughtSampler):
    def _features(self, problem: Problem, seeds: np.ndarray, references: np.ndarray) -> Matrix:
        return problem.between(seeds, references, problem.rng.random(len(seeds)))


def harm() -> Iterator[dict[str, Any]]:
    logistic, penalised = (MekaClassifier("BR", f"-W Logistic -- -R {ridge}") for ridge in (1e-8, 10))
    for seed in _SEEDS:
        data = _word_flags(seed)
        training, test = data[:100], data[100:]
        taught, unthinned = TaughtSampler().resample(training), _Unthinned().resample(training)
        trainings = {
            "alone": (logistic, training),
            "taught rows": (logistic, taught),
            "taught rows that are not thinned": (logistic, unthinned),
            "taught rows, and a ridge of 10": (penalised, taught),
            "`Taught`": (TaughtClassifier(logistic), training),
        }
        for name, (model, rows) in trainings.items():
            scores = lcos_meka.score_predictions(test, model.fit(rows).predict(test))
            yield {"seed": seed, "training": name, "macro_f1": scores["macro_f1"]}


def _word_flags(seed: int) -> Dataset:
    rng = np.random.default_rng(seed)
    Y, X = rng.random((700, 4)) < [0.3, 0.15, 0.1, 0.08], rng.random((700, 150)) < 0.04
    X[:, :16] |= Y.repeat(4, axis=1) & (rng.random((700, 16)) < 0.7)
    return Dataset.from_arrays(X.astype(float), Y.astype(int))
