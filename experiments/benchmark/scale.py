"""Whole commands from a cold start."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from experiments.benchmark.timing import seconds
from lcos_meka import classpath
from lcos_meka.java.installation import java_program, jvm_flags

IMDB = "meka/Imdb.arff.bz2"
FILES = {"yeast": "yeast/yeast.arff", "rcv1subset1": "rcv1subset1/rcv1subset1.arff", "imdb": IMDB}
_SAMPLERS = ("lcos", "mlsol")
_MOST_TIMES_THE_IMPORT, _MOST_MB, _ROUNDS = 1.6, 350, 5


def _resample(file: Path, scratch: str, sampler: str = "lcos") -> list[Any]:
    return [
        sys.executable,
        "-m",
        "lcos_meka",
        "resample",
        file,
        "-o",
        f"{scratch}/out.arff",
        "--sampler",
        sampler,
    ]


def _filter(file: Path, scratch: str) -> list[Any]:
    java = [java_program(), *jvm_flags(), "-cp", os.pathsep.join(map(str, classpath()))]
    options = [
        "-python",
        sys.executable,
        "-labels",
        file.with_suffix(".xml"),
        "-i",
        file,
        "-o",
        f"{scratch}/out.arff",
    ]
    return [*java, "weka.filters.supervised.instance.LCOS", *options]


def _run(command: list[Any]) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def _watched(command: list[Any]) -> tuple[float, float]:
    """The seconds, and the most megabytes that the process and its children held together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed.")
    return time.perf_counter() - start, peak / 1e6


def cold_start(folder: Path) -> Iterator[dict[str, Any]]:
    """Whole processes on the 194 rows of flags, taking turns with one that only imports scikit-learn."""
    flags = folder / "flags" / "flags.arff"
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            "lcos-meka resample": _resample(flags, scratch),
            "the filter under java": _filter(flags, scratch),
        }
        peaks = [_watched(command)[1] for command in commands.values()]  # This is also the warm-up.
        timed = [[sys.executable, "-c", "import sklearn.base"], *commands.values()]
        rounds = [[seconds(partial(_run, command)) for command in timed] for _ in range(_ROUNDS)]
    baseline, *ours = map(median, zip(*rounds, strict=True))
    for what, time_taken, peak in zip(commands, ours, peaks, strict=True):
        yield {
            "what": what,
            "dataset": "flags",
            "seconds": time_taken,
            "baseline_seconds": baseline,
            "times_as_long": time_taken / baseline,
            "peak_mb": peak,
            "target": _MOST_TIMES_THE_IMPORT,
            "target_mb": _MOST_MB,
            "met": time_taken <= _MOST_TIMES_THE_IMPORT * baseline and peak <= _MOST_MB,
        }


def commands(folder: Path, datasets: list[str]) -> Iterator[dict[str, Any]]:
    """`lcos-meka resample` on whole, unprepared files."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in (name for name in FILES if name in datasets):
            for sampler in _SAMPLERS:
                time_taken, peak = _watched(_resample(folder / FILES[name], scratch, sampler))
                yield {"what": sampler, "dataset": name, "seconds": time_taken, "peak_mb": peak}
