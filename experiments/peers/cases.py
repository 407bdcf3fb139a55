"""Smaller experiments. Each yields the lines of one table."""

import warnings
from collections.abc import Iterator
from typing import Any

import lcos_meka as lm
from experiments.peers import learners
from experiments.peers.public_sets import measure, score
from experiments.peers.rules import make_rules
from lcos_meka.folds.splitting import folds_of

Lines = Iterator[dict[str, Any]]


def rules() -> Lines:
    """Seeds that took no part in the design."""
    for seed, n_rows in enumerate((1000, 2000, 4000), 100):
        training, test = make_rules(n_rows, seed), make_rules(10_000, seed + 100)
        boosted = score(test.Y, *learners.tuned_boosting(training.X, training.Y, test.X))
        yield {"rows": n_rows, "method": "tuned boosted trees", **boosted}
        yield {"rows": n_rows, "method": "auto", **measure("auto", training, test)}


def precision() -> Lines:
    """Each label's test rows under `min_precision=0.8`."""
    for name in ("birds", "medical", "yeast", "enron", "stackex-chess", "scene"):
        training, test = _first_fold(name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", lm.LcosMekaWarning)
            model = lm.RareLabelClassifier(min_precision=0.8).fit(training)
        labels = model.predict(test)
        for label, given, truth in zip(test.label_names, labels.T, test.Y.T, strict=True):
            counts = {"predicted": given.sum(), "right": int(given @ truth)}
            yield {"dataset": name, "label": label, "met": label not in model.unmet_labels_, **counts}


def resampling() -> Lines:
    """Each part alone, with its fixed threshold, and with and without a sampler."""
    for name in ("flags", "birds", "medical", "yeast", "stackex-chess"):
        training, test = _first_fold(name)
        for sampler in ("none", "mlsol", "lcos-extended(correlation=none)"):
            rows = training if sampler == "none" else lm.make_sampler(sampler, seed=0).resample(training)
            for learner in ("Logistic", "Kernel", "Forest"):
                labels, confidences = lm.make_learner(learner, 0).fit(rows).predict_with_confidences(test)
                yield {
                    "dataset": name,
                    "sampler": sampler,
                    "learner": learner,
                    **score(test.Y, confidences, labels),
                }


def _first_fold(name: str) -> tuple[lm.Dataset, lm.Dataset]:
    data = lm.load_dataset(name)
    training, test = folds_of(data, 5, seed=0)[0]
    return data.take(training), data.take(test)
