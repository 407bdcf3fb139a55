"""`compare` and `run_study`: a study, then its report."""

import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from lcos_meka._utils.atomic import check_output, write_atomically
from lcos_meka._utils.errors import LcosMekaError, LcosMekaWarning
from lcos_meka._utils.estimators import parameters_of
from lcos_meka._utils.expressions import split_list
from lcos_meka._utils.parameters import whole
from lcos_meka._utils.records import Fields
from lcos_meka._utils.types import Estimator, JavaClassifier, Method
from lcos_meka.data.dataset import Dataset
from lcos_meka.folds.splitting import fold_notes
from lcos_meka.java.installation import jvm_flags
from lcos_meka.java.runtime import jvm_library
from lcos_meka.methods.registry import base_learner_for_commands, fast_smo_note, needs_java
from lcos_meka.report.page import OUTPUTS, write_report
from lcos_meka.schema.giveaways import check_settled
from lcos_meka.schema.texts import guarded_csv
from lcos_meka.study.planning import folds_table
from lcos_meka.study.results import StudyResults, open_study
from lcos_meka.study.running import Run
from lcos_meka.study.sources import as_entry
from lcos_meka.study.specification import Specification, read_specification
from lcos_meka.study.store import FOLDS, MANIFEST, Store
from lcos_meka.study.treatments import METHOD


def run_study(
    specification: str | Path | Fields,
    output: str | Path,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    data_folder: str | Path | None = None,
) -> StudyResults:
    """Run a study, or the rest of one, and write its tables and report into a folder.

    Parameters
    ----------
    specification : path or dict
        A TOML file as in docs/reference/studies.md, or a dict of the same shape. A dict may also hold
        `Dataset` objects, samplers and learners.
    output : path
        The folder. Cells that it already holds do not run again. One that another run is using is refused.
    jobs : int, default=1
        Local processes, each with its own JVM.
    scheduler : str, optional
        The address of a Dask scheduler to use instead.
    data_folder : path, optional
        Where the public data sets are; by default LCOS_MEKA_DATA. Others are downloaded.

    Returns
    -------
    StudyResults

    Examples
    --------
    >>> import tempfile
    >>> from lcos_meka import make_imbalanced, run_study
    >>> learner = {"method": "LinearSVM", "tune": {"C": [0.1, 10]}}
    >>> study = {"datasets": [make_imbalanced()], "samplers": ["none"], "learners": [learner], "folds": 2}
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     len(run_study(study, folder).table)
    4
    """
    return _run(read_specification(specification), Store(output), jobs, scheduler, data_folder)


def compare(
    data: Dataset | str | Path | Fields,
    samplers: str | Sequence[Method] = ("none", "lcos"),
    learners: str | Sequence[Method] = ("BR", "MLkNN"),
    *,
    output: str | Path | None = None,
    folds: int = 5,
    repeats: int = 2,
    seed: int = 0,
    timeout: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    base_learner: JavaClassifier | None = None,
    test: Dataset | str | Path | bool | None = None,
    groups: str | ArrayLike | None = None,
    independent_rows: bool | None = None,
    fold_column: str | ArrayLike | None = None,
    metrics: str | Sequence[str] | None = None,
    reference: str | None = None,
    keep_predictions: bool = True,
) -> StudyResults:
    """Cross-validate samplers and learners on one data set. Only training rows are resampled.

    Parameters
    ----------
    data : Dataset, Instances, path or str
        A data set, its file, or the name of a public one. Resampled data is refused.
    samplers : list or str, default=("none", "lcos")
        Objects with `fit_resample`, or texts such as "mlsol(k_neighbors=3)", "none", "thresholds",
        "ensemble", "taught-classifier" and "package.module:Class(a=1)".
        One text may list several, with commas.
    learners : list or str, default=("BR", "MLkNN")
        Classifiers, scikit-learn's included, or texts such as "LDAML(BR)". In either list an item may
        be a dict such as `{"method": "BR", "tune": {"C": [0.1, 1, 10]}}`.
    output : path, optional
        A folder for the report and the stored results. Without one, nothing is kept on disk.
    folds, repeats : int, default=5, 2
        The stratified folds, and how often they are drawn. A `test` or `fold_column` runs once instead.
    seed : int, default=0
        Decides the folds, and seeds each method that has no seed.
    timeout : float, optional
        Seconds for one resampling, and for one learner on one fold.
    jobs : int, default=1
        Local processes, each with its own JVM.
    scheduler : str, optional
        The address of a Dask scheduler to use instead.
    base_learner : str or Classifier, optional
        The Weka classifier of the learners that are given as text and name none. By default FastSMO;
        "SMO" is Weka's own, which can take hundreds of times as long.
    test : Dataset, path or True, optional
        Train on all of `data`, and test on these rows. True means a public set's own test file.
    groups : str or array-like, optional
        A column, or a value for each row. Rows that share a value stay in one fold, inner folds too.
        By default an ID column whose values repeat gives the groups.
    independent_rows : bool, optional
        Draw folds row by row, even where rows are related. By default only the public sets'
        folds are, as in the papers.
    fold_column : str or array-like, optional
        A column, or a value for each row, that gives its fold. Rows marked "train" or -1 are never tested.
    metrics : list of str, optional
        Those that the report shows; all are stored. The first picks the winner.
    reference : str, optional
        The sampler, learner or pipeline that all others are tested against; by default "none".
    keep_predictions : bool, default=True
        Keep each cell's test predictions in `output`, for `StudyResults.with_metric`.

    Returns
    -------
    StudyResults

    Examples
    --------
    >>> from lcos_meka import MLROS, compare, make_imbalanced
    >>> results = compare(make_imbalanced(random_state=0), ["none", MLROS()], "FastMLkNN", repeats=1)
    >>> without, resampled = results.summary()["macro_recall"]
    >>> resampled > without
    True
    """
    splitting = {
        "test": test,
        "groups": groups,
        "fold_column": fold_column,
        "independent_rows": independent_rows,
    }
    table = {
        "title": "Comparison of samplers",
        "datasets": [{**as_entry(data), **{key: v for key, v in splitting.items() if v is not None}}],
        "samplers": _as_list(samplers),
        "learners": _as_list(learners),
        **({} if metrics is None else {"metrics": _as_list(metrics)}),
        **{"folds": folds, "repeats": repeats, "seed": seed, "timeout": timeout, "reference": reference},
        "base_learner": base_learner_for_commands(base_learner),
        "keep_predictions": keep_predictions if output else False,
    }
    spec = read_specification(table)
    if base_learner is None:
        spec = replace(spec, base_learner=None)  # The learners have it, and nobody is to miss it.
        if said := fast_smo_note(_learners(spec)):
            warnings.warn(said, LcosMekaWarning, stacklevel=2)
    with tempfile.TemporaryDirectory() as scratch:
        return _run(spec, Store(output or scratch), jobs, scheduler, report=bool(output))


def _run(
    spec: Specification,
    store: Store,
    jobs: int,
    scheduler: str | None,
    data_folder: str | Path | None = None,
    report: bool = True,
) -> StudyResults:
    whole(1).check("--jobs", jobs)
    store.manifest()  # Refuses a folder of a newer format before anything is written.
    learners = _learners(spec)
    if scheduler is None and any(map(needs_java, learners)):
        jvm_library(), jvm_flags()
    datasets = spec.load_datasets(data_folder)
    for split in datasets.values():
        check_settled(split.data.columns)
    for name in (MANIFEST, FOLDS, *OUTPUTS):
        check_output(
            store.folder / name, [file for split in datasets.values() for file in split.data.origin.files]
        )
    folds = folds_table(spec, datasets)
    kept_together = [f"{name}: {note}" for name, split in datasets.items() for note in fold_notes(split.data)]
    for advice in (*kept_together, *_advice(spec, learners)):
        warnings.warn(advice, LcosMekaWarning, stacklevel=3)
    with store.in_use():
        write_atomically(store.folder / FOLDS, guarded_csv(folds))
        run = Run(store, spec.timeout, spec.keep_predictions)
        store.write_manifest(run.add(spec, datasets))
        for _ in run.cells(jobs, scheduler):
            pass
        results = open_study(store.folder)
        if set(results.table["status"]) == {"failed"}:
            raise LcosMekaError(f"Every cell failed. {results.table['error'].iloc[0]}")
        if report:
            write_report(results)
    return results


def _learners(spec: Specification) -> list[Estimator]:
    return [recipe.build() for recipe in spec.learners.values() if not recipe.problem]


def _advice(spec: Specification, learners: list[Estimator]) -> Iterator[str]:
    values = [value for learner in learners for value in parameters_of(learner, deep=True).values()]
    if spec.base_learner and spec.base_learner not in [value for value in values if isinstance(value, str)]:
        yield (
            f"No learner uses the base learner {spec.base_learner}. It takes SMO's place only in Mulan's "
            "learners, COCOA and LDAML-IMB, given as text."
        )


def _as_list(methods: Any) -> list[Any]:
    if isinstance(methods, str):
        return split_list(methods)
    if METHOD.accepts(methods) or isinstance(methods, Mapping):
        return [methods]
    return list(methods)
