"""One record through a loaded model, as a service asks it, against a scikit-learn pipeline."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

import lcos_meka
from experiments.benchmark.timing import seconds
from lcos_meka.java.jvm import java_class

_LABELS = ["anger", "disgust", "fear", "joy", "sadness", "surprise"]
_RECORDS = 500


def one_record(folder: Path) -> Iterator[dict[str, Any]]:
    table = pd.read_csv(folder / "text" / "emotions-rus.csv")[["text", *_LABELS]]
    training, texts = table[_RECORDS:], list(table["text"][:_RECORDS])
    data = lcos_meka.load(training, labels=_LABELS)
    pipeline = make_pipeline(TfidfVectorizer(), OneVsRestClassifier(LogisticRegression()))
    pipeline.fit(training["text"], training[_LABELS])
    auto = lcos_meka.make_learner("auto").fit(data)
    ways = {
        "auto": lambda text: auto.predict({"text": text}),
        "exported BR": _exported("BR(base_learner=FastSMO)", data),
        "exported Taught(BR)": _exported("Taught(BR(base_learner=FastSMO))", data),
    }
    for what, answer in ways.items():
        yield {
            "what": what,
            "dataset": "emotions-rus",
            "seconds": _once_warm(answer, texts),
            "baseline_seconds": _once_warm(lambda text: pipeline.predict([text]), texts),
        }


def _exported(method: str, data: lcos_meka.Dataset) -> Callable[[str], object]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "weka.model")
        lcos_meka.export_model(lcos_meka.make_learner(method, seed=0).fit(data), path)
        model = java_class("lcosmeka.export.ExportedModel").open(str(path))
    record = java_class("java.util.Map").of
    return lambda text: model.labelsOf(record("text", text))


def _once_warm(answer: Callable[[str], object], texts: list[str]) -> float:
    for text in texts:
        answer(text)
    return median(seconds(partial(answer, text)) for text in texts)
