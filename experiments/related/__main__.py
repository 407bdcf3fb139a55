"""python -m experiments.related simulation|sets|cost -o FILE. A run adds the lines that the file lacks."""

import argparse
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import lcos_meka as lm
from experiments.peers.public_sets import DESIGN_SETS, OTHER_SETS
from experiments.recording import append
from experiments.related.tables import LABELS, RELATIONS, table
from lcos_meka.folds.related import kinship_of
from lcos_meka.models.card import card_of
from lcos_meka.reproduction.provenance import made_now

Line = dict[str, Any]
Case = tuple[Line, Callable[[], Line]]
_KINDS = ("independent", *RELATIONS, "mixed")
_SIZES, _FRESH_ROWS = (600, 2000, 6000), 10_000
_SEEDS = range(10, 20)  # The first ten served to design the method.


def simulation() -> Iterator[Case]:
    for seed, rows, kind in product(_SEEDS, _SIZES, _KINDS):
        yield {"kind": kind, "rows": rows, "seed": seed}, partial(_simulated, kind, rows, seed)


def _simulated(kind: str, rows: int, seed: int) -> Line:
    rng = np.random.default_rng([_KINDS.index(kind), rows, seed])
    relations = list(rng.choice(RELATIONS, rng.integers(2, 4), replace=False)) if kind == "mixed" else [kind]
    data = lm.load(table(relations, rows, rng), LABELS)
    fresh = pd.concat(table(relations, _FRESH_ROWS // 5, rng, first_day=500) for _ in range(5))
    line: Line = {"relations": " + ".join(relations)}
    ways = {"": data}
    if kind != "independent" and rows == _SIZES[0]:
        ways["_row_by_row"] = data.with_independent_rows()
    for way, training in ways.items():
        model = lm.RareLabelClassifier(random_state=0).fit(training)
        line[f"printed{way}"] = _printed(model, training)
        line[f"fresh{way}"] = f1_score(fresh[LABELS], model.predict(fresh), average="macro")
    return dict.fromkeys(("relations", "printed", "fresh", "printed_row_by_row", "fresh_row_by_row")) | line


def sets() -> Iterator[Case]:
    for name in (*DESIGN_SETS, *OTHER_SETS):
        yield {"dataset": name}, partial(_as_a_plain_file, name)


def _as_a_plain_file(name: str) -> Line:
    """The rows that the papers use, without their word that those are independent."""
    published = lm.load_dataset(name)
    data = replace(published, independent_rows=False)
    copies, kinship = kinship_of(data, with_runs=False).groups, kinship_of(data)
    line: Line = {
        "rows": len(data),
        "copies": np.sum(np.bincount(copies)[copies] > 1),
        "blocks": len(np.unique(kinship.groups)) if kinship.gap else 0,
    }
    for way, training in {"row_by_row": published, "kept_together": data}.items():
        is_needed = bool(kinship.notes)  # Otherwise the two are the same model.
        line[way] = (
            _printed(lm.RareLabelClassifier(random_state=0).fit(training), training) if is_needed else None
        )
    return line


def cost() -> Iterator[Case]:
    for rows, kind in product((1000, 10_000, 100_000), ("independent", "near copies", "runs", "texts")):
        yield {"kind": kind, "rows": rows}, partial(_timed, kind, rows)


def _timed(kind: str, rows: int) -> Line:
    lm.RareLabelClassifier().fit(lm.load(table([kind], 200, np.random.default_rng(0)), LABELS))  # Imports.
    data = lm.load(table([kind], rows, np.random.default_rng(0)), LABELS)
    start = time.perf_counter()
    data = replace(data, kinship=kinship_of(data))
    found = time.perf_counter()
    lm.RareLabelClassifier(random_state=0).fit(data)
    return {"finding_seconds": found - start, "training_seconds": time.perf_counter() - start}


def _printed(model: lm.RareLabelClassifier, data: lm.Dataset) -> float:
    return card_of(model, data)["out_of_fold"]["macro_f1"]


def main() -> None:
    parts = {"simulation": simulation, "sets": sets, "cost": cost}
    parser = argparse.ArgumentParser(description="Measure what keeping related rows together does.")
    parser.add_argument("part", choices=parts)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a CSV file for the figures")
    options = parser.parse_args()
    warnings.simplefilter("ignore", lm.LcosMekaWarning)
    done = pd.read_csv(options.output).to_dict("records") if options.output.exists() else []
    for place, measure in parts[options.part]():
        if not any(place.items() <= line.items() for line in done):
            append(options.output, pd.DataFrame([place | measure()]), made_now(learners=["auto"]))


if __name__ == "__main__":
    main()
