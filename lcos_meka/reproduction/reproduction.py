"""Plans the parts that were asked for, says what they cost, and runs them."""

import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lcos_meka._utils.errors import DataError, LcosMekaWarning, ParameterError, unknown
from lcos_meka._utils.progress import duration, track
from lcos_meka._utils.records import Record
from lcos_meka.reproduction import page, studies
from lcos_meka.reproduction.findings import Findings, means_of
from lcos_meka.reproduction.inspections import INSPECTIONS
from lcos_meka.reproduction.parts import ON_REQUEST, PARTS
from lcos_meka.reproduction.provenance import made_now, with_provenance
from lcos_meka.study.costs import sampler_models
from lcos_meka.study.results import stored_results
from lcos_meka.study.running import Run
from lcos_meka.study.sources import load_entry
from lcos_meka.study.specification import read_specification
from lcos_meka.study.splits import SplitData
from lcos_meka.study.store import Store


class Reproduction:
    """All studies share the folder's cells, so that what two tables have in common runs once."""

    def __init__(
        self,
        store: Store,
        only: Sequence[str],
        datasets: Sequence[str],
        repeats: int,
        data_folder: Path | None,
    ) -> None:
        self._store = store
        self._found = Findings(store.folder)
        self._run = Run(store)
        self._data_folder, self._load = data_folder, cache(self._loaded)
        self._inspections: list[tuple[str, str]] = []
        self._unfinished: dict[tuple[str, str], Record] = {}
        """The manifest of each study on each of its data sets."""
        self._seconds = 0.0
        self.failures: list[str] = []
        for need, dataset in _wanted(only, datasets):
            if need not in INSPECTIONS:
                self._plan(need, dataset, repeats)
            elif self._load(dataset, INSPECTIONS[need].prepare):
                self._inspections.append((need, dataset))

    def _loaded(self, dataset: str, prepare: bool) -> SplitData | None:
        try:
            return load_entry({"name": dataset, "prepare": prepare}, Path(), self._data_folder)
        except DataError as error:
            warnings.warn(f"{dataset} is left out. {error}", LcosMekaWarning, stacklevel=2)
            return None

    def _plan(self, study: str, dataset: str, repeats: int) -> None:
        table = studies.specification(study, [dataset], repeats)
        is_prepared = table.get("prepare", True)
        split = self._load(dataset, is_prepared)
        if split is None:
            return
        n_earlier = len(self._run.jobs)
        self._unfinished[study, dataset] = self._run.add(read_specification(table), {dataset: split})
        if is_prepared:
            of_cell, of_model = studies.SECONDS[dataset]
        else:
            of_cell = studies.LDAML_SECONDS[dataset]
            of_model = 0
        for job in self._run.jobs[n_earlier:]:
            self._seconds += of_cell * len(job.learners) + of_model * sampler_models(job, job.treatment)

    def cost(self) -> str:
        n_cells = len({key for manifest in self._unfinished.values() for *_, key in manifest["cells"]})
        if not self._run.waiting:
            return f"No model needs training: {n_cells:,} cells are stored."
        n_models = sum(sampler_models(job, job.treatment) for job in self._run.jobs)
        tuning = f", and {n_models:,} models for tuning" if n_models else ""
        return (
            f"To run: {len(self._run.waiting):,} of {n_cells:,} cells{tuning}. "
            f"That is about {duration(self._seconds)} on one fast core, shared among the jobs."
        )

    def run(self, n_jobs: int, scheduler: str | None) -> Findings:
        for name, dataset in track(self._inspections, "Inspecting"):
            inspection = INSPECTIONS[name]
            split = self._load(dataset, inspection.prepare)
            assert split is not None
            rows = inspection.rows_of(split.data)
            rows.insert(0, "dataset", dataset)
            self._found.add(name, rows.assign(**made_now(inspection.samplers)))
        self._keep_finished()
        for _ in self._run.cells(n_jobs, scheduler):
            self._keep_finished()
        return self._found

    def _keep_finished(self) -> None:
        """Write the means of each study on a data set as soon as all its cells have ended."""
        for (study, dataset), manifest in list(self._unfinished.items()):
            if any(cell[-1] in self._run.waiting for cell in reversed(manifest["cells"])):
                continue
            results = stored_results(self._store, self._unfinished.pop((study, dataset)))
            if len(results.failures):
                self.failures.append(f"{study} lacks {dataset}: {results.failures['error'].iloc[0]}")
            elif (name := page.file_of(study)).endswith("labels"):
                self._found.add(name, with_provenance(results.label_scores(), results))
            else:
                self._found.add(name, means_of(results))


def _wanted(only: Sequence[str], datasets: Sequence[str]) -> list[tuple[str, str]]:
    """Each study or inspection with each of its data sets, the cheapest sets first."""
    known = list(dict.fromkeys([*studies.LCOS_SETS, *studies.LDAML_SETS]))
    for kind, names, choices in (("part", only, PARTS), ("data set", datasets, known)):
        for name in names:
            if name not in choices:
                raise ParameterError(unknown(kind, name, choices))
    parts = only or [name for name in PARTS if name not in ON_REQUEST]
    needs = dict.fromkeys(need for name in parts for need in PARTS[name].needs)
    chosen = [name for name in known if name in datasets or not datasets]
    wanted = [(need, name) for name in chosen for need in needs if name in page.datasets_of(need)]
    if needs and not wanted:
        used = dict.fromkeys(name for need in needs for name in page.datasets_of(need))
        raise ParameterError(f"Those parts use none of those data sets. They use {', '.join(used)}.")
    return wanted
