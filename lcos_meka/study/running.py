"""Running studies: only the cells that their folder does not yet hold."""

import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import LcosMekaWarning, listing
from lcos_meka._utils.progress import duration, track
from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.versions import command_line, commit, versions
from lcos_meka.data.dataset import Dataset
from lcos_meka.features.embedding import embed
from lcos_meka.study import costs, planning
from lcos_meka.study.evaluation import Job
from lcos_meka.study.forecast import Forecast, Step
from lcos_meka.study.planning import Cell
from lcos_meka.study.predictions import FoldPredictions
from lcos_meka.study.processes import backends
from lcos_meka.study.specification import Specification
from lcos_meka.study.splits import SplitData
from lcos_meka.study.store import DAMAGED, Store
from lcos_meka.study.version1 import stored_names

_SECONDS_BETWEEN_FORECASTS = 2


@dataclass(frozen=True)
class _Waiting:
    cell: Cell
    job: Job
    split: SplitData
    steps: dict[str, Step]


class Run:
    """A cell that several of its studies have runs once."""

    def __init__(self, store: Store, timeout: float | None = None, keep_predictions: bool = False) -> None:
        self._store = store
        self._timeout = timeout
        self._keep_predictions = keep_predictions
        self._stored_as = stored_names(store)
        self.jobs: list[Job] = []
        """Each with the learners that it still has to train."""
        self.waiting: dict[str, _Waiting] = {}
        self._data: dict[str, Dataset] = {}
        self._forecast = Forecast()
        self._time_left = ""
        self._at_work: dict[str, str] = {}

    def add(self, spec: Specification, datasets: Mapping[str, SplitData]) -> Record:
        """Returns the study's manifest."""
        planned = list(planning.plan(spec, datasets, self._stored_as))
        cells = [cell for _, of_job in planned for cell in of_job]
        stored = {cell.key: self._store.cell(cell.key) for cell in cells}
        if damaged := [key for key, cell in stored.items() if cell and cell["status"] == DAMAGED]:
            message = f"The files of {len(damaged)} cell(s) were damaged, so those run again: "
            warnings.warn(f"{message}{listing(damaged, 3)}.", LcosMekaWarning, stacklevel=2)
        for job, of_job in planned:
            self._add_job(job, of_job, datasets[of_job[0].place[0]], stored)
        return planning.manifest(spec, datasets, cells)

    def _add_job(self, job: Job, cells: list[Cell], split: SplitData, stored: Fields) -> None:
        learners: Record = {}
        for cell in cells:
            if cell.key in self.waiting:
                continue
            steps = costs.steps(job, cell, split.data)
            if not _must_run(stored[cell.key], self._timeout):
                for column, step in steps.items():
                    self._forecast.remember(step, costs.seconds(stored[cell.key], column))
                continue
            if learners:  # The job's first cell has paid for it.
                del steps[costs.RESAMPLING]
            for step in steps.values():
                self._forecast.expect(step)
            self.waiting[cell.key] = _Waiting(cell, job, split, steps)
            learners[cell.key] = job.learners[cell.key]
        if learners:
            self.jobs.append(replace(job, learners=learners))
            self._data[job.fingerprint] = replace(split.data, origin=split.data.origin.without_cells())

    def cells(self, n_jobs: int, scheduler: str | None) -> Iterator[str]:
        """Run the waiting cells, and yield each one's key once it is stored."""
        for dataset in self._data.values():
            if dataset.embeddings is not None and dataset.text_columns:
                embed(dataset)  # Here, so that no fold and no process encodes a text again.
        for remark in costs.remarks(self.jobs, self._data):
            warnings.warn(remark, LcosMekaWarning, stacklevel=2)
        jobs = self._in_order()
        if scheduler is None:
            outcomes = backends.run_locally(jobs, self._data, self._timeout, n_jobs, self._start)
        else:
            outcomes = backends.run_on_cluster(jobs, self._data, self._timeout, scheduler)
        made_by = {"versions": versions(), "commit": commit(), "command": command_line()}
        next_forecast = 0.0
        with closing(outcomes):
            for key, outcome in track(outcomes, "Cells", len(self.waiting), self._status):
                self._finish(key, made_by | outcome)
                if time.monotonic() > next_forecast:
                    left = self._forecast.seconds_left(None if scheduler else n_jobs)
                    self._time_left = "" if left is None else f"About {duration(left)} left. "
                    next_forecast = time.monotonic() + _SECONDS_BETWEEN_FORECASTS
                yield key

    def _in_order(self) -> list[Job]:
        """One fold of everything runs first, which shows early what fails and how long the rest will take."""
        first: dict[str, list[Job]] = {}
        later = []
        for job in self.jobs:
            if self.waiting[next(iter(job.learners))].cell.place[3:] == (1, 1):
                first.setdefault(job.fingerprint, []).append(job)
            else:
                later.append(job)
        return [*costs.mixed(list(first.values())), *later]

    def _start(self, key: str) -> None:
        dataset, sampler, learner, repeat, fold = self.waiting[key].cell.place
        self._at_work[key] = f"{dataset}, {sampler}, {learner}, fold {repeat}.{fold}"

    def _finish(self, key: str, outcome: Record) -> None:
        ended = self.waiting.pop(key)
        prediction = outcome.pop("prediction", None)
        self._at_work.pop(key, None)
        if prediction is not None and self._keep_predictions:
            split = ended.split
            rows = ended.job.test_rows
            kept = FoldPredictions(split.row_numbers[rows], split.data.Y[rows], *prediction)
            write_atomically(self._store.predictions_path(key), kept.packed())
        self._store.write_cell(key, {"inputs": ended.cell.inputs, **outcome})
        for column, step in ended.steps.items():
            self._forecast.finish(step, costs.seconds(outcome, column))

    def _status(self) -> str:
        """Another thread asks for it."""
        longest_running = list(self._at_work.values())[:1]
        return self._time_left + "".join(f"At work: {cell}." for cell in longest_running)


def _must_run(cell: Fields | None, timeout: float | None) -> bool:
    """A failed cell is tried again, and one that timed out once it is given longer."""
    if cell is not None and cell["status"] == "timed out":
        return timeout is None or timeout > cell["timeout"]
    return cell is None or cell["status"] != "done"
