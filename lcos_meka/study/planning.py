"""From a specification to its cells, each with a key that says what it depends on."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from lcos_meka._utils.records import Record
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.measures import describe
from lcos_meka.features.dates import Dates
from lcos_meka.folds.related import related
from lcos_meka.folds.splitting import fold_groups, fold_notes
from lcos_meka.samplers.whole import whole_columns
from lcos_meka.study.evaluation import Job
from lcos_meka.study.fingerprints import fingerprint
from lcos_meka.study.keys import (
    base_learners_in,
    cell_key,
    draws_folds,
    method_inputs,
    with_java_revisions,
    with_whole_settled,
)
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.specification import Specification
from lcos_meka.study.splits import SplitData
from lcos_meka.study.tuning import TunedLearner

PLACE = ("dataset", "sampler", "learner", "repeat", "fold")
_WEIGHTS_REVISION = 2  # Raised whenever more of a model heeds them.


@dataclass(frozen=True)
class Cell:
    place: tuple[str, str, str, int, int]
    inputs: Record
    key: str


def plan(
    spec: Specification,
    datasets: Mapping[str, SplitData | Dataset],
    stored_as: Mapping[str, str] | None = None,
) -> Iterator[tuple[Job, list[Cell]]]:
    """A job for each fold and treatment. The folds and seeds are the same for every method.

    `stored_as` gives the names under which a folder already holds cells, by their keys.
    """
    for dataset, given in datasets.items():
        split = given if isinstance(given, SplitData) else SplitData(related(given))
        of_data = _data_inputs(split.data)
        of_folds = _found_groups(split.data)
        keeps_whole = whole_columns(split.data, None) is not None
        sent_as = cell_key({**of_data, **of_folds, "keeps_whole": keeps_whole})
        for (repeat, fold, test_rows, unused), (sampler, treatment) in product(
            _tests(spec, split), spec.samplers.items()
        ):
            seed = _seed(spec.seed, repeat - 1, fold)
            shared = {
                **of_data,
                "test_rows": cell_key({"rows": test_rows}),
                **({"unused_rows": cell_key({"rows": unused})} if len(unused) else {}),
                "seed": seed,
                "hide_labels": float(spec.hide_labels),
            }
            cells = []
            learners = {}
            for name, learner in spec.learners.items():
                methods = with_whole_settled(method_inputs(treatment, learner, spec.tuning), keeps_whole)
                inputs = shared | with_java_revisions(methods) | (of_folds if draws_folds(methods) else {})
                key = cell_key(inputs)
                key = (stored_as or {}).get(key, key)
                cells.append(Cell((dataset, sampler, name, repeat, fold), inputs, key))
                learners[key] = learner
            yield (
                Job(sent_as, test_rows, unused, seed, treatment, spec.tuning, spec.hide_labels, learners),
                cells,
            )


def folds_table(spec: Specification, datasets: Mapping[str, SplitData]) -> pd.DataFrame:
    """For each data set, repeat and row of its file: the fold that tests it, or 0 if none does."""
    return pd.concat(
        pd.DataFrame({"dataset": name, "repeat": repeat, "row": split.row_numbers, "fold": folds})
        for name, split in datasets.items()
        for repeat, folds in enumerate(_folds(spec, split), 1)
    )


def manifest(spec: Specification, datasets: Mapping[str, SplitData], cells: list[Cell]) -> Record:
    """All that a report needs beside the cells' own files."""
    settings = ("title", "metrics", "reference", "folds", "repeats", "seed", "hide_labels")
    return {
        **{name: getattr(spec, name) for name in settings},
        "datasets": {
            name: {
                **describe(split.data),
                "features": split.data.X.shape[1],
                "split": split.described(spec.folds, spec.repeats),
                "grouping": _grouping(split.data),
                "notes": [*split.data.notes, *fold_notes(split.data)],
            }
            for name, split in datasets.items()
        },
        "samplers": {
            name: {"method": t.method, "text": t.text, "tune": t.tune} for name, t in spec.samplers.items()
        },
        "learners": {name: learner.text for name, learner in spec.learners.items()},
        "learner_details": {name: _details(learner) for name, learner in spec.learners.items()},
        "tuning": {**vars(spec.tuning), "learner": spec.tuning.learner.text},
        "cells": [[*cell.place, cell.key] for cell in cells],
    }


def _grouping(data: Dataset) -> list[str]:
    """How rows were kept together, without the advice that the notes go on to give."""
    sentences = [re.split(r" (?:--|To test on)", note)[0] for note in fold_notes(data)]
    if data.groups is not None and not data.read_by.grouped_by:
        sentences.insert(0, f"The rows were given in {pd.Series(data.groups).nunique():,} groups.")
    return sentences


def _details(learner: Recipe) -> dict[str, object]:
    grid = learner.grid if isinstance(learner, TunedLearner) else {}
    return {"base_learners": base_learners_in(learner.identity), "tune": grid}


def _data_inputs(data: Dataset) -> Record:
    inputs: Record = {"data": fingerprint(data)}
    if np.any(data.weights != 1):
        inputs["weighted"] = _WEIGHTS_REVISION
    if any(column.content == "date" for column in data.sources):
        inputs["dates"] = [Dates._revision, data.independent_rows]
    if data.times is not None:
        inputs["times"] = cell_key({"times": np.unique(data.times, return_inverse=True)[1]})
    if data.groups is not None and not data.read_by.grouped_by:  # Inner folds follow them.
        inputs["groups"] = cell_key({"groups": pd.Series(data.groups).factorize()[0]})
    return inputs


def _found_groups(data: Dataset) -> Record:
    """What IDs, copies and runs add to the stated groups. The outer folds are in the key as its test rows."""
    if fold_notes(data):
        return {"found_groups": cell_key({"groups": fold_groups(data)})}
    return {}


def _fold_seeds(spec: Specification, split: SplitData) -> list[int]:
    """One for each repeat."""
    repeats = split.described(spec.folds, spec.repeats)["repeats"]
    return [_seed(spec.seed, repeat) for repeat in range(repeats)]


def _folds(spec: Specification, split: SplitData) -> list[np.ndarray]:
    return [split.folds(spec.folds, seed) for seed in _fold_seeds(spec, split)]


def _tests(spec: Specification, split: SplitData) -> Iterator[tuple[int, int, np.ndarray, np.ndarray]]:
    """Each repeat and fold, counted from 1, with its test rows and those that it must not train on either."""
    rows = np.arange(len(split.data))
    for repeat, seed in enumerate(_fold_seeds(spec, split), 1):
        for fold, (training, test) in enumerate(split.splits(spec.folds, seed), 1):
            yield repeat, fold, test, np.delete(rows, np.append(training, test))


def _seed(*numbers: int) -> int:
    return int(np.random.SeedSequence(numbers).generate_state(1)[0] >> 1)
