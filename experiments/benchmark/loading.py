"""python -m experiments.benchmark.loading: the time and memory of `load` beside `pandas.read_csv`.

Each reading has a process of its own, whose peak memory Linux reports. See docs/reference/data.md.
"""

import argparse
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from experiments.benchmark.timing import apart
from experiments.recording import write
from lcos_meka.formats.loading import load
from lcos_meka.reproduction.provenance import made_now

Made = tuple[pd.DataFrame, dict[str, Any]]


def _labels(rng: np.random.Generator, rows: int, count: int) -> dict[str, np.ndarray]:
    return {f"label{j}": (rng.random(rows) < 0.5 / (j + 1)).astype(int) for j in range(count)}


def wide(rng: np.random.Generator, rows: int) -> Made:
    """100 numbers and 14 labels, like yeast."""
    numbers = pd.DataFrame(rng.normal(size=(rows, 100)).round(6)).add_prefix("x")
    return numbers.assign(**_labels(rng, rows, 14)), {"labels": -14}


def narrow(rng: np.random.Generator, rows: int) -> Made:
    """One number and two labels."""
    return pd.DataFrame({"x": rng.random(rows).round(3), **_labels(rng, rows, 2)}), {"labels": -2}


def mixed(rng: np.random.Generator, rows: int) -> Made:
    """An ID, quoted text, a category, numbers with gaps, and a column of tags, like a table of films."""
    words = np.array(["".join(letters) for letters in rng.choice(list("aeioubdgklmnprst"), (5000, 6))])
    numbers = pd.DataFrame(rng.lognormal(size=(rows, 8)).round(2)).add_prefix("x")
    frame = numbers.mask(rng.random(numbers.shape) < 0.05).assign(
        film_id=rng.permutation(rows),
        plot=[", ".join(row) for row in words[rng.integers(len(words), size=(rows, 12))].tolist()],
        country=words[rng.integers(12, size=rows)],
        genres=["|".join(row) for row in words[rng.integers(20, size=(rows, 2))].tolist()],
    )
    return frame, {"tags": "genres"}


def texts(rng: np.random.Generator, rows: int) -> Made:
    """A paragraph of quoted text and six labels, like a table of comments."""
    words = np.array(["".join(letters) for letters in rng.choice(list("aeioubdgklmnprst,"), (5000, 6))])
    paragraphs = [" ".join(row) for row in words[rng.integers(len(words), size=(rows, 50))].tolist()]
    return pd.DataFrame({"comment": paragraphs, **_labels(rng, rows, 6)}), {"labels": -6}


def names(rng: np.random.Generator, rows: int) -> Made:
    """A file name and its tags, like a list of pictures."""
    tags = rng.choice(["moss", "moss fern", "fern reed", "moss fern reed"], rows)
    return pd.DataFrame({"picture": [f"shot_{row:08d}.jpg" for row in range(rows)], "tags": tags}), {
        "tags": "tags"
    }


def many_tags(rng: np.random.Generator, rows: int) -> Made:
    """One number, and 5,000 tags of which a row has three."""
    tags = ["|".join(f"t{tag}" for tag in row) for row in rng.integers(5000, size=(rows, 3)).tolist()]
    return pd.DataFrame({"x": rng.random(rows).round(3), "tags": tags}), {"tags": "tags"}


TABLES = {"wide": wide, "narrow": narrow, "mixed": mixed, "texts": texts, "names": names}


def _megabytes(field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def _measure(small: Path, path: Path, options: dict[str, Any] | None, rounds: int) -> tuple[float, float]:
    """The least seconds of some rounds, and the memory that the first added at its peak."""

    def read(file: Path) -> object:
        return pd.read_csv(file) if options is None else load(file, **options)

    read(small)  # Imports are not counted.
    Path("/proc/self/clear_refs").write_text("5")  # The peak starts again from here.
    before, seconds, peaks = _megabytes("VmRSS"), [], []
    for _ in range(rounds):
        start = time.process_time()
        read(path)
        seconds.append(time.process_time() - start)
        peaks.append(_megabytes("VmHWM") - before)
    return min(seconds), peaks[0]


def _write(
    make: Callable[..., Made], megabytes: float, folder: Path
) -> tuple[Path, Path, int, dict[str, Any]]:
    small, path, rng = folder / "small.csv", folder / "table.csv", np.random.default_rng(0)
    frame, options = make(rng, 500)
    frame.to_csv(small, index=False)
    rows = int(500 * megabytes * 1e6 / small.stat().st_size)
    make(rng, rows)[0].to_csv(path, index=False)
    return small, path, rows, options


def measurements(tables: list[str], sizes: list[float]) -> Iterator[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        for name in tables:
            for size in sizes if name in TABLES else [0.7]:
                small, path, rows, options = _write(TABLES.get(name, many_tags), size, Path(scratch))
                rounds = 3 if size <= 10 else 1
                seconds, memory = apart(_measure, small, path, options, rounds)
                row = {"table": name, "file_mb": path.stat().st_size / 1e6, "seconds": seconds, "mb": memory}
                if name in TABLES:
                    seconds, memory = apart(_measure, small, path, None, rounds)
                    yield row | {
                        "baseline": "pandas.read_csv",
                        "baseline_seconds": seconds,
                        "baseline_mb": memory,
                    }
                else:
                    yield row | {"baseline": "the label array", "baseline_mb": 8 * rows * 5000 / 1e6}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure load against pandas.read_csv.")
    parser.add_argument("--tables", nargs="+", choices=[*TABLES, "tags"], default=[*TABLES, "tags"])
    parser.add_argument("--sizes", nargs="+", type=float, default=[10, 100], help="in MB")
    parser.add_argument("-o", "--output", type=Path, help="a CSV file for the figures")
    options = parser.parse_args()
    found = pd.DataFrame(measurements(options.tables, options.sizes))
    if options.output:
        write(options.output, found, made_now())
    ratios = {
        "time": found["seconds"] / found.get("baseline_seconds", np.nan),
        "memory": found["mb"] / found["baseline_mb"],
    }
    print(found.assign(**ratios).round(2).to_string(index=False))


if __name__ == "__main__":
    main()
