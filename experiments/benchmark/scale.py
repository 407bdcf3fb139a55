"""Whole commands from a cold start, and growth with the number of rows."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from experiments.benchmark.timing import seconds
from lcos_meka.formats.files import load
from lcos_meka.samplers.registry import make_sampler

IMDB = "meka/Imdb.arff.bz2"
_FILES = ("yeast/yeast.arff", "rcv1subset1/rcv1subset1.arff", IMDB)
_SAMPLERS = ("lcos", "mlsol")


def commands(folder: Path) -> Iterator[dict[str, Any]]:
    """The memory is the whole process's peak, with Java and torch in it."""
    # Its peak would be this process's, from which it is forked.
    yield {"command": "--help", "seconds": _measured("--help")["seconds"]}
    with tempfile.TemporaryDirectory() as scratch:
        for file in _FILES:
            for sampler in _SAMPLERS:
                arguments = "resample", str(folder / file), "-o", f"{scratch}/out.arff", "--sampler", sampler
                yield {"command": f"resample {Path(file).name} --sampler {sampler}", **_measured(*arguments)}


def _measured(*arguments: str) -> dict[str, float]:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "lcos_meka", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"lcos-meka {' '.join(arguments)} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"seconds": time.perf_counter() - start, "peak_gb": peak / 1e9}


def growth(folder: Path) -> Iterator[dict[str, Any]]:
    """Every tenth row of Imdb against all of it. The distance products grow a hundredfold."""
    whole = load(folder / IMDB)
    tenth = whole.take(slice(None, None, 10))
    for name in _SAMPLERS:
        resample, measured = make_sampler(name, seed=0).resample, []
        resample(tenth)
        for data in (tenth, whole):
            tracemalloc.start()
            measured.append((seconds(partial(resample, data)), tracemalloc.get_traced_memory()[1] / 1e6))
            tracemalloc.stop()
        (few_seconds, few_mb), (all_seconds, all_mb) = measured
        yield {
            "sampler": name,
            "seconds": all_seconds,
            "time_growth": all_seconds / few_seconds,
            "numpy_peak_mb": all_mb,
            "memory_growth": all_mb / few_mb,
        }
