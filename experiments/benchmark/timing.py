"""Timing two things side by side."""

import multiprocessing
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

Result = TypeVar("Result")
Row = dict[str, object]
"""A line of a table."""
_ENOUGH_SECONDS, _MOST_ROUNDS = 2.0, 11


@dataclass(frozen=True)
class Comparison:
    ours: float
    baseline: float
    note: str = ""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def apart(measure: Callable[..., Result], *arguments: object) -> Result:
    """In a new process, so that its peak memory is not that of an earlier measurement."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(measure, arguments)


def side_by_side(ours: Callable[[], object], baseline: Callable[[], object]) -> tuple[float, float]:
    """The median seconds of each, taking turns after a warm-up, over at least three rounds."""
    ours(), baseline()
    rounds: list[tuple[float, float]] = []
    while len(rounds) < 3 or (sum(map(sum, rounds)) < _ENOUGH_SECONDS and len(rounds) < _MOST_ROUNDS):
        rounds.append((_settled(ours), _settled(baseline)))
    return median(a for a, _ in rounds), median(b for _, b in rounds)


def _settled(work: Callable[[], object]) -> float:
    time.sleep(0.15)  # The other side's idle threads spin for a moment, and would be charged to this one.
    return seconds(work)
