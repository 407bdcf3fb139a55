"""Tables of texts, through the command line, beside TF-IDF that is made by hand.

The files are in the folder LCOS_MEKA_DATA: csv/imdb-genres.csv and those of text/.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lcos_meka as lm
from experiments.peers import learners
from experiments.peers.public_sets import score
from experiments.recording import append, done
from lcos_meka.reproduction.provenance import made_now

METRICS = ["macro_f1", "macro_average_precision", "macro_auc", "hamming_loss"]
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_EMOTIONS = ["anger", "disgust", "fear", "joy", "sadness", "surprise"]
_FILM_NUMBERS = ["Year", "Runtime (Minutes)", "Rating", "Votes", "Revenue (Millions)", "Metascore"]
_ROBOTICS_TAGS = 40
_SPLITS = 3
_BR = ["--learner", "BR", "--base-learner", "FastSMO"]
_OURS = {
    "auto": [],
    "auto with the encoder": ["--encoder", ENCODER],
    "LCOS, BR": [*_BR, "--sampler", "lcos"],
}
Job = tuple[tuple[str, int, str], Callable[[], dict[str, float]]]


class Table(NamedTuple):
    """Every column that is neither text nor number is a label."""

    frame: pd.DataFrame
    texts: list[str]
    numbers: list[str]

    @property
    def labels(self) -> list[str]:
        return [name for name in self.frame if name not in self.texts + self.numbers]


def run(output: Path) -> None:
    """Add a line to `output` for each split and method that it lacks."""
    place = ["dataset", "split", "method"]
    finished = done(output, place)
    with tempfile.TemporaryDirectory() as folder:
        for job, measure in _jobs(Path(os.environ["LCOS_MEKA_DATA"]), Path(folder)):
            if job not in finished:
                line = pd.DataFrame([dict(zip(place, job, strict=True)) | measure()])
                append(output, line, made_now(learners=["auto"]))


def _jobs(data: Path, folder: Path) -> Iterator[Job]:
    whole, training, test = (folder / name for name in ("whole.csv", "train.csv", "test.csv"))
    for split in range(_SPLITS):
        for name, table in _tables(data).items():
            reading = ["--labels", ",".join(table.labels)]
            table.frame.to_csv(whole, index=False)
            _command("split", whole, "--train", training, "--test", test, "--seed", split, *reading)
            for method, options in _OURS.items():
                if name == "films" or ENCODER not in options:
                    yield (name, split, method), partial(_ours, folder, training, test, reading, options)
            for method, (vectorizer, learner) in _BY_HAND.items():
                yield (name, split, method), partial(_by_hand, table, training, test, vectorizer, learner)
    published = (data / "text" / "goemotions-train.tsv", data / "text" / "goemotions-test.tsv")
    reading = ["--no-header", "--tags", "column2"]
    for method in ("auto", "auto with the encoder"):
        yield ("GoEmotions", 0, method), partial(_ours, folder, *published, reading, _OURS[method])


def _tables(data: Path) -> dict[str, Table]:
    def emotions(language: str) -> Table:
        return Table(
            pd.read_csv(data / "text" / f"emotions-{language}.csv")[["text", *_EMOTIONS]], ["text"], []
        )

    films = pd.read_csv(data / "csv" / "imdb-genres.csv").drop(columns="Rank")
    genres = films.pop("Genre").str.get_dummies(",")
    questions = pd.read_csv(data / "text" / "robotics.csv")
    tags = questions.pop("tags").str.get_dummies(", ")
    commonest = tags.sum().sort_values(ascending=False, kind="stable").index[:_ROBOTICS_TAGS]
    return {
        "Hindi": emotions("hin"),
        "Russian": emotions("rus"),
        "films": Table(films.join(genres), ["Title", "Description", "Director", "Actors"], _FILM_NUMBERS),
        "robotics": Table(questions.join(tags[commonest]), ["title", "content"], []),
    }


def _ours(
    folder: Path, training: Path, test: Path, reading: list[str], options: list[str]
) -> dict[str, float]:
    _command("train", training, "-o", folder / "model", *reading, *options)
    found = json.loads(_command("evaluate", folder / "model", test, "--json", *reading))
    return {metric: found[metric] for metric in METRICS}


def _by_hand(table: Table, training: Path, test: Path, vectorizer: Any, learner: Any) -> dict[str, float]:
    """The texts of a row are read as one, and its numbers stand beside them."""
    old, new = (pd.read_csv(path) for path in (training, test))
    for frame in (old, new):
        frame["all texts"] = frame[table.texts].fillna("").agg(" ".join, axis=1)
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    encoder = make_column_transformer((numbers, table.numbers), (vectorizer, "all texts"))
    X = sparse.csr_matrix(encoder.fit_transform(old))
    answer = learner(X, old[table.labels].to_numpy(), sparse.csr_matrix(encoder.transform(new)))
    return score(new[table.labels].to_numpy(), *answer)


def _lcos_then_br(X: Any, Y: np.ndarray, test: Any) -> learners.Answer:
    model = lm.ResampledClassifier(lm.MulanClassifier("BR", "FastSMO"), "lcos", random_state=0)
    labels, confidences = model.fit(X, Y).predict_with_confidences(test)
    return confidences, labels


_BY_HAND = {
    "tuned logistic on words": (TfidfVectorizer(sublinear_tf=True), learners.tuned_logistic),
    "tuned logistic on character n-grams": (
        TfidfVectorizer(
            analyzer="char_wb", ngram_range=(2, 5), min_df=2, max_features=50_000, sublinear_tf=True
        ),
        learners.tuned_logistic,
    ),
    "LCOS, BR on TF-IDF by hand": (TfidfVectorizer(max_features=2000), _lcos_then_br),
}


def _command(*arguments: object) -> str:
    line = [sys.executable, "-m", "lcos_meka", *map(str, arguments)]
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
