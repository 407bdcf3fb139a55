"""python -m experiments.benchmark: see docs/evidence/speed.md."""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.benchmark import large, many_labels, scale
from experiments.benchmark.busy import busy
from experiments.benchmark.interfaces import interfaces
from experiments.benchmark.one_record import one_record
from experiments.benchmark.ratios import RATIOS
from experiments.benchmark.untidy import untidy
from experiments.recording import write
from lcos_meka.data.dataset import Dataset
from lcos_meka.datasets.catalogue import DATA_VARIABLE, load_dataset
from lcos_meka.reproduction.provenance import made_now

DATASETS = ["yeast", "bibtex", "rcv1subset1", "yahoo-education", "imdb"]
PARTS = [
    "cold",
    "untidy",
    "busy",
    *RATIOS,
    "commands",
    "growth",
    "exact",
    "interfaces",
    "record",
    "labels",
    "eur-lex",
    "loading",
    "svm",
]
_WITH_AUTO = ("ratios", "exact", "record", "labels", "eur-lex", "interfaces")
Rows = Iterator[dict[str, Any]]


def ratios(parts: list[str], name: str, data: Dataset) -> Rows:
    for part in parts:
        if part == "mlrknnos" and name != "yeast":  # It suits only small sets.
            continue
        measure, baseline, target = RATIOS[part]
        found = measure(data)
        faster = found.baseline / found.ours
        yield {
            "what": part,
            "dataset": name,
            "against": baseline,
            "seconds": found.ours,
            "baseline_seconds": found.baseline,
            "times_faster": faster,
            "target": target,
            "met": target and faster >= target,
            "note": found.note,
        }


def tables(parts: list[str], datasets: list[str], folder: Path) -> dict[str, Rows]:
    """Each table's rows, which are measured as they are asked for."""
    prepared = cache(partial(load_dataset, folder=folder))

    def on_each(measure: Callable[[str, Dataset], Rows]) -> Rows:
        return (row for name in datasets if name != "imdb" for row in measure(name, prepared(name)))

    chosen_ratios = [part for part in RATIOS if part in parts]
    every = {
        "cold": scale.cold_start(folder),
        "commands": scale.commands(folder, datasets),
        "untidy": on_each(untidy),
        "busy": on_each(busy),
        "ratios": on_each(partial(ratios, chosen_ratios)),
        "growth": large.growth(),
        "exact": large.against_exact(),
        "interfaces": interfaces(folder),
        "record": one_record(folder),
        "labels": many_labels.ratios(),
        "eur-lex": many_labels.eur_lex(),
    }
    return {
        name: rows for name, rows in every.items() if name in parts or (name == "ratios" and chosen_ratios)
    }


def processor() -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    return next((line.partition(": ")[2] for line in lines if "model name" in line), platform.machine())


def record(rows: Iterable[dict[str, Any]], path: Path | None, made: dict[str, str]) -> None:
    """Print each row, and put it in the table in place of an earlier measurement of the same thing."""
    for row in rows:
        print(
            *(f"{k}={v:.3g}" if isinstance(v, float) else f"{k}={v}" for k, v in row.items()),
            sep="  ",
            flush=True,
        )
        if path:
            known = pd.read_csv(path).to_dict("records") if path.exists() else []
            latest = {
                (each["what"], each["dataset"]): each
                for each in [*known, row | {"processor": processor()} | made]
            }
            write(path, pd.DataFrame(latest.values()), {})


def run_apart(part: str, folder: Path, output: Path | None) -> None:
    """These parts are programs of their own, with further options."""
    destination = ["-o", str(output / "loading.csv" if part == "loading" else output)] if output else []
    command = [sys.executable, "-m", f"experiments.benchmark.{part}", *destination]
    subprocess.run(command, env={**os.environ, DATA_VARIABLE: str(folder)}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure speed and memory against the baselines.")
    parser.add_argument(
        "--data", type=Path, default=os.environ.get(DATA_VARIABLE), required=DATA_VARIABLE not in os.environ
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--datasets", nargs="+", default=DATASETS)
    parser.add_argument("-o", "--output", type=Path, help="a folder for the tables as CSV")
    options = parser.parse_args()
    for part, package in {"mlsmote": "multismote", "eur-lex": "napkinxc"}.items():
        if part in options.only and not find_spec(package):
            parser.error(f"{package} is missing. Run: uv pip install --editable '.[benchmark]'")
    for name, rows in tables(options.only, options.datasets, options.data).items():
        made = made_now(["lcos", "mlsol"], ["auto"] if name in _WITH_AUTO else [])
        record(rows, options.output and options.output / f"{name}.csv", made)
    for part in ("loading", "svm"):
        if part in options.only:
            run_apart(part, options.data, options.output)


if __name__ == "__main__":
    main()
