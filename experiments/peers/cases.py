"""Smaller experiments. Each yields the lines of one table."""

import json
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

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
from experiments.peers.public_sets import measure, score
from experiments.peers.rules import make_rules
from lcos_meka.data.folds import folds_of

Lines = Iterator[dict[str, Any]]
_FILM_NUMBERS = ["Year", "Runtime (Minutes)", "Rating", "Votes", "Revenue (Millions)", "Metascore"]
_FILM_TEXTS = {
    "TF-IDF of the description, tuned logistic": ["Description"],
    "TF-IDF of all four texts, tuned logistic": ["Title", "Description", "Director", "Actors"],
}


def films() -> Lines:
    """Through the command line. The table is csv/imdb-genres.csv in the folder LCOS_MEKA_DATA."""
    source = Path(os.environ["LCOS_MEKA_DATA"], "csv", "imdb-genres.csv")
    for seed in range(3):
        with tempfile.TemporaryDirectory() as folder:
            training, test, model = (Path(folder, name) for name in ("train.csv", "test.csv", "model"))
            _command("split", source, "--train", training, "--test", test, "--test-size", 0.3, "--seed", seed)
            _command("train", training, "-o", model)
            found = json.loads(_command("evaluate", model, test, "--json"))
            frames = pd.read_csv(training), pd.read_csv(test)
        Y, truth = (
            frame["Genre"]
            .str.get_dummies(",")
            .reindex(columns=list(found["labels"]), fill_value=0)
            .to_numpy()
            for frame in frames
        )
        for method, texts in _FILM_TEXTS.items():
            numbers = make_pipeline(SimpleImputer(), StandardScaler()), _FILM_NUMBERS
            encoder = make_column_transformer(numbers, *((TfidfVectorizer(), text) for text in texts))
            X = sparse.csr_matrix(encoder.fit_transform(frames[0]))
            scores = score(truth, *learners.tuned_logistic(X, Y, encoder.transform(frames[1])))
            yield {"seed": seed, "method": method, **scores}
        yield {"seed": seed, "method": "auto", **{metric: found[metric] for metric in scores}}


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


def growth() -> Lines:
    arts = lm.load_dataset("yahoo-arts")
    arts = arts.take(np.random.default_rng(0).permutation(len(arts)))
    generated = lm.make_imbalanced(30_500, random_state=0)
    measure("auto", arts[:50], arts[-500:])  # So that no timing includes an import.
    for data, sizes in ((arts, (690, 6900)), (generated, (300, 3000, 30_000))):
        for rows in sizes:
            yield {
                "dataset": data.name,
                "rows": rows,
                "seconds": measure("auto", data[:rows], data[-500:])["seconds"],
            }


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


def _command(*arguments: object) -> str:
    line = [sys.executable, "-m", "lcos_meka", *map(str, arguments), "--tags", "Genre"]
    return subprocess.run(line, check=True, capture_output=True, encoding="utf-8").stdout
