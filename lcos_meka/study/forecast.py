"""The time that a study still needs, from the cells that have run."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

_OVERHEAD_SECONDS = 0.01  # For sending and storing a cell, which its own clock leaves out.
_SECONDS_TO_LEARN_PACE = 3
_SHRINKAGE = 0.1
"""Toward the average, for a data set or method that few steps have shown."""


class Step(NamedTuple):
    """A resampling, or a learner on its rows. Every fold of one step takes about equally long."""

    data: str
    rows: str
    """What resampled the rows that it is given."""
    method: str
    effort: float
    """What its seconds are guessed to be in proportion to, until they are known."""


class Forecast:
    """A step that has not run yet takes its effort, times a factor each for its data, rows and method."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: Counter[Step] = Counter()
        self._timed: dict[Step, list[float]] = defaultdict(list)
        self._first_ended: float | None = None
        self._work = 0.0

    def expect(self, step: Step) -> None:
        self._waiting[step] += 1

    def remember(self, step: Step, seconds: float) -> None:
        """A step of this run or an earlier one."""
        self._timed[step].append(seconds + _OVERHEAD_SECONDS)

    def finish(self, step: Step, seconds: float) -> None:
        self.remember(step, seconds)
        self._waiting[step] -= 1
        if self._first_ended is None:  # Until then the processes were starting.
            self._first_ended = self._clock()
        else:
            self._work += self._timed[step][-1]

    def seconds_left(self, n_jobs: int | None) -> float | None:
        """None until something has run on each data set. A cluster has no `n_jobs`, and is timed instead."""
        waiting = +self._waiting
        n_at_once = n_jobs or self._measured_jobs()
        if not waiting or not n_at_once or {step.data for step in waiting} - {s.data for s in self._timed}:
            return None
        seconds = self._expected(list(waiting))
        return sum(count * seconds[step] for step, count in waiting.items()) / n_at_once

    def _measured_jobs(self) -> float | None:
        elapsed = 0 if self._first_ended is None else self._clock() - self._first_ended
        if elapsed > _SECONDS_TO_LEARN_PACE:
            return self._work / elapsed
        return None

    def _expected(self, waiting: list[Step]) -> dict[Step, float]:
        from sklearn.linear_model import Ridge

        # The median leaves out the slow first run of a Java method.
        known = {step: float(np.median(seconds)) for step, seconds in self._timed.items()}
        steps = list(dict.fromkeys([*known, *waiting]))
        table = pd.DataFrame(steps)
        factors = pd.get_dummies(table.drop(columns="effort")).to_numpy(float)
        efforts = table["effort"].to_numpy()
        seconds = np.array(list(known.values()))
        seen = slice(len(known))
        model = Ridge(_SHRINKAGE).fit(factors[seen], np.log(seconds / efforts[seen]))
        guesses = efforts * np.exp(model.predict(factors))
        guesses *= seconds.sum() / guesses[seen].sum()  # A fit of logarithms falls short of sums.
        return dict(zip(steps, guesses, strict=True)) | known
