"""On one fold of Table 3: the time against taught rows alone, and what was expected against what came."""

import time
from collections.abc import Iterator
from typing import Any

from threadpoolctl import threadpool_limits

import lcos_meka
from lcos_meka.folds.splitting import folds_of

_DATASETS = ("birds", "yeast", "enron", "bibtex", "rcv1subset1", "yahoo-education")
_LEARNERS = {"BR": "BR(base_learner=FastSMO)", "MLkNN": "FastMLkNN"}


def costs() -> Iterator[dict[str, Any]]:
    lcos_meka.make_learner(f"Taught({_LEARNERS['BR']})").fit(lcos_meka.load_dataset("flags"))  # A warm-up.
    for name in _DATASETS:
        data = lcos_meka.load_dataset(name)
        training, test = map(data.take, folds_of(data, 5, seed=0)[0])
        for title, learner in _LEARNERS.items():
            model, macro_f1, seconds = _run(f"Taught({learner})", training, test)
            yield {
                "dataset": name,
                "learner": title,
                "expected": model.choices_["held_out"][model.choices_["chosen"]]["macro_f1"],
                "macro_f1": macro_f1,
                "seconds": seconds,
                "baseline_seconds": _run(f"Resampled({learner}, sampler=taught)", training, test)[2],
            }


def _run(method: str, training: lcos_meka.Dataset, test: lcos_meka.Dataset) -> tuple[Any, float, float]:
    """The seconds are the processor's, Java's included, to train and to predict."""
    with threadpool_limits(1):
        start = time.process_time()
        model = lcos_meka.make_learner(method, seed=0).fit(training)
        labels = model.predict(test)
        seconds = time.process_time() - start
    return model, lcos_meka.score_predictions(test, labels)["macro_f1"], seconds
