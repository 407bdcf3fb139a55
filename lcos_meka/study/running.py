"""Running a study: only the cells that its folder does not yet hold."""

import shlex
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import LcosMekaWarning, listing
from lcos_meka._utils.progress import track
from lcos_meka._utils.versions import versions
from lcos_meka.classifiers.foreign import as_classifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.features.embedding import embed
from lcos_meka.java.smo_cost import slow_smo_hint, smo_seconds
from lcos_meka.study import planning
from lcos_meka.study.evaluation import Job
from lcos_meka.study.forecast import Forecast
from lcos_meka.study.predictions import FoldPredictions
from lcos_meka.study.processes import backends
from lcos_meka.study.specification import Specification
from lcos_meka.study.splits import SplitData
from lcos_meka.study.store import DAMAGED, Store
from lcos_meka.study.version1 import stored_names


def run_cells(
    spec: Specification, datasets: Mapping[str, SplitData], store: Store, n_jobs: int, scheduler: str | None
) -> None:
    planned = list(planning.plan(spec, datasets, stored_names(store)))
    cells = [cell for _, of_job in planned for cell in of_job]
    stored = {cell.key: store.cell(cell.key) for cell in cells}
    if damaged := [key for key, cell in stored.items() if cell and cell["status"] == DAMAGED]:
        message = (
            f"The files of {len(damaged)} cell(s) were damaged, so those run again: {listing(damaged, 3)}."
        )
        warnings.warn(message, LcosMekaWarning, stacklevel=2)
    store.write_manifest(planning.manifest(spec, datasets, cells))
    jobs, data, waiting = [], {}, dict[str, tuple[planning.Cell, Job]]()
    # One fold of everything runs first, which shows early what fails and how long the rest will take.
    for job, of_job in sorted(planned, key=lambda pair: pair[1][0].place[3:] != (1, 1)):
        if new := [c for c in of_job if c.key not in waiting and _must_run(stored[c.key], spec.timeout)]:
            waiting |= {cell.key: (cell, job) for cell in new}
            jobs.append(replace(job, learners={cell.key: job.learners[cell.key] for cell in new}))
            data[job.fingerprint] = replace(datasets[new[0].place[0]].data, sheet=None, sheet_rows=None)
    for dataset in data.values():
        if dataset.embeddings is not None and dataset.text_columns:
            embed(dataset)  # Here, so that no fold and no process encodes a text again.
    if hint := slow_smo_hint(_smo_seconds(jobs, data)):
        warnings.warn(hint, LcosMekaWarning, stacklevel=2)
    sizes = {name: _size(split.data) for name, split in datasets.items()}
    forecast = Forecast([cell.place[:3] for cell, _ in waiting.values()], sizes, len(spec.learners), n_jobs)
    for cell in cells:
        if cell.key not in waiting:
            forecast.remember(cell.place[:3], stored[cell.key] or {})
    if scheduler is None:
        outcomes = backends.run_locally(jobs, data, spec.timeout, n_jobs)
    else:
        outcomes = backends.run_on_cluster(jobs, data, spec.timeout, scheduler)
    made_by = {"versions": versions(), "command": shlex.join([Path(sys.argv[0]).name, *sys.argv[1:]])}
    with closing(outcomes):
        for key, outcome in track(outcomes, "Cells", len(waiting), forecast.seconds_left):
            (cell, job), prediction = waiting[key], outcome.pop("prediction", None)
            if prediction is not None and spec.keep_predictions:
                split, rows = datasets[cell.place[0]], job.test_rows
                kept = FoldPredictions(split.row_numbers[rows], split.data.Y[rows], *prediction)
                write_atomically(store.predictions_path(key), kept.packed())
            store.write_cell(key, {"inputs": cell.inputs, **made_by, **outcome})
            forecast.finish(cell.place[:3], outcome)


def _smo_seconds(jobs: list[Job], data: Mapping[str, Dataset]) -> Iterator[float]:
    """Of each cell, leaving out its tuning."""
    learners = {
        recipe.pickled: recipe for job in jobs for recipe in job.learners.values() if not recipe.problem
    }
    models = {pickled: as_classifier(recipe.build()) for pickled, recipe in learners.items()}
    for job in jobs:
        n_rows, n_labels = data[job.fingerprint].Y.shape
        for model in (models[recipe.pickled] for recipe in job.learners.values() if not recipe.problem):
            yield smo_seconds(model, n_rows - len(job.test_rows), n_labels)


def _size(data: Dataset) -> float:
    """Roughly what training costs. `size` counts only the stored values of a sparse matrix."""
    return (data.X.size + len(data)) * data.Y.shape[1]


def _must_run(cell: Mapping[str, Any] | None, timeout: float | None) -> bool:
    """A failed cell is tried again, and one that timed out once it is given longer."""
    if cell is not None and cell["status"] == "timed out":
        return timeout is None or timeout > cell["timeout"]
    return cell is None or cell["status"] != "done"
