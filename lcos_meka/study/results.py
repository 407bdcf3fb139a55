"""A study's stored results, as data frames."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka._utils.records import Record
from lcos_meka.classifiers import metrics
from lcos_meka.classifiers.metrics import LABEL_METRICS, METRICS
from lcos_meka.methods.models import BASELINE
from lcos_meka.study.planning import PLACE
from lcos_meka.study.predictions import FoldPredictions
from lcos_meka.study.store import MANIFEST, Store

COSTS = ("rows_added", "resample_seconds", "fit_seconds", "predict_seconds")
IMBALANCE = ("mean_ir", "scumble")
"""Of the training rows, after the sampler."""
NUMBERS = (*METRICS, "labels_without_auc", "training_rows", *COSTS, *IMBALANCE)
METHOD = ["dataset", "learner", "sampler"]
BY_LABEL = [f"label_{name}" for name in LABEL_METRICS]
_COLUMNS = [*PLACE, *NUMBERS, "status", "error", "tuned", "notes", *BY_LABEL, "versions", "command"]


@dataclass(frozen=True, eq=False, repr=False)
class StudyResults:
    """What `compare`, `run_study` and `open_study` return.

    Attributes
    ----------
    table : DataFrame
        A row for each cell: one fold of one data set, sampler and learner.
    manifest : dict
        The study's settings and the sizes of its data sets.
    folder : Path
        Where the study is stored.

    Examples
    --------
    >>> from lcos_meka import compare, make_imbalanced
    >>> results = compare(make_imbalanced(random_state=0), "none,mlros", "FastMLkNN", folds=2, repeats=1)
    >>> results.summary()["sampler"].tolist()
    ['none', 'mlros']
    >>> results.label_scores().columns[-4:].tolist()
    ['precision', 'recall', 'f1', 'average_precision']
    """

    table: pd.DataFrame
    manifest: Record
    folder: Path

    @property
    def failures(self) -> pd.DataFrame:
        """The cells that failed, timed out or have not run."""
        return self.table[self.table["status"] != "done"]

    @cached_property
    def complete(self) -> pd.DataFrame:
        """The rows of the methods whose every fold is done; a mean over fewer would not be comparable."""
        method = [self.table[column] for column in METHOD]
        # So too with a metric that older cells lack. A fold without an AUC has no label that could have one.
        values = self.table[[metric for metric in self._known_metrics if metric != "macro_auc"]]
        whole = self.table.assign(**values.where(values.notna().groupby(method).transform("all")))
        return whole[(self.table["status"] == "done").groupby(method).transform("all")]

    @cached_property
    def stored_metrics(self) -> list[str]:
        """The metrics that have values. Cells stored by version 0.1 have five."""
        return [metric for metric in self._known_metrics if self.complete[metric].notna().any()]

    @property
    def metrics(self) -> list[str]:
        """The metrics that the report shows. The first decides who won."""
        asked = list(dict.fromkeys(self.manifest["metrics"]))
        return (
            [metric for metric in asked if metric in self.stored_metrics] or self.stored_metrics[:4] or asked
        )

    @property
    def _known_metrics(self) -> list[str]:
        return [*METRICS, *self.manifest.get("added_metrics", ())]

    def title(self, metric: str) -> str:
        """What tables call a metric."""
        return METRICS.get(metric, metric)

    def sign(self, metric: str) -> int:
        """1 if higher is better, and -1 for a loss."""
        return self.manifest.get("added_metrics", {}).get(metric, metrics.sign(metric))

    def split(self, dataset: str) -> Record:
        """How a data set was split: `by` what, into how many `folds` and `repeats`, and whether `fixed`."""
        drawn = {"by": "labels", "folds": self.manifest["folds"], "repeats": self.manifest["repeats"]}
        split = self.manifest["datasets"][dataset].get("split", drawn)
        return {**split, "fixed": split["by"] in ("test", "fold_column", "time")}

    @property
    def sampler_methods(self) -> dict[str, str]:
        """Each sampler's method, such as "none" or "lcos", by the name that the study gives it."""
        return {name: treatment["method"] for name, treatment in self.manifest["samplers"].items()}

    @property
    def baseline(self) -> str | None:
        """The name of the treatment that does nothing."""
        return next((name for name, method in self.sampler_methods.items() if method == BASELINE), None)

    def summary(self) -> pd.DataFrame:
        """Each method's mean over the folds, with standard deviations in the columns that end in _std."""
        groups = self.complete.groupby(METHOD, sort=False)
        shown = [m for m in self._known_metrics if m in (*self.stored_metrics, *self.metrics, "macro_auc")]
        means = groups[[*shown, *COSTS]].mean()
        spreads = groups[shown].std().add_suffix("_std")
        order = pd.MultiIndex.from_product([self.manifest[f"{part}s"] for part in METHOD], names=METHOD)
        return means.join(spreads).loc[order[order.isin(means.index)]].reset_index()

    def label_scores(self) -> pd.DataFrame:
        """For each method and label: its rows, and its mean precision, recall, F1 and average precision."""
        rows = []
        for method, folds in self.complete.groupby(METHOD, sort=False):
            labels = self.manifest["datasets"][method[0]]["labels"]
            means = [
                np.mean(list(folds[name]), axis=0) if folds[name].notna().all() else [np.nan] * len(labels)
                for name in BY_LABEL
            ]
            rows += [(*method, *label) for label in zip(labels, labels.values(), *means, strict=True)]
        return pd.DataFrame(rows, columns=[*METHOD, "label", "rows", *LABEL_METRICS])

    def predictions(
        self, dataset: str, sampler: str, learner: str, repeat: int = 1, fold: int = 1
    ) -> FoldPredictions:
        """One cell's test `rows`, their `truth`, and the predicted `labels` and `confidences`.

        The arguments are the first five columns of `table`.
        """
        place = (dataset, sampler, learner, repeat, fold)
        if place not in self._keys:
            raise ParameterError(f"The study has no cell {place}. Its table's first five columns name them.")
        return FoldPredictions.read(Store(self.folder).predictions_path(self._keys[place]))

    def with_metric(
        self, name: str, function: Callable[..., float], *, higher_is_better: bool = True
    ) -> "StudyResults":
        """These results with one more metric, computed from the kept predictions. Nothing is trained.

        Parameters
        ----------
        name : str
            Its column in `table` and its title in a report.
        function : callable
            `function(truth, labels, confidences)` scores one fold from three arrays of shape
            (rows, labels). `truth` holds NaN for an unknown label.
        higher_is_better : bool, default=True

        Returns
        -------
        StudyResults
            For `summary` or `write_report`. The stored cells are not changed.
        """
        added = {**self.manifest.get("added_metrics", {}), name: 1 if higher_is_better else -1}
        if name in (*_COLUMNS, "method", "seconds") or not name:
            raise ParameterError(f"The results have their own use for the name {name!r}. Choose another.")
        done = self.table.loc[self.table["status"] == "done", list(PLACE)]
        values = {row: float(function(*self.predictions(*place)[1:])) for row, *place in done.itertuples()}
        manifest = {**self.manifest, "added_metrics": added, "metrics": [*self.manifest["metrics"], name]}
        return StudyResults(
            self.table.assign(**{name: pd.Series(values, dtype=float)}), manifest, self.folder
        )

    @cached_property
    def _keys(self) -> dict[tuple[object, ...], str]:
        return {tuple(place): key for *place, key in self.manifest["cells"]}

    @property
    def compared(self) -> str:
        """What the tables set side by side: samplers, unless there is only one and several learners."""
        alone = len(self.manifest["samplers"]) == 1 and len(self.manifest["learners"]) > 1
        if alone:
            return "learner"
        return "sampler"

    @property
    def groups(self) -> list[str]:
        """The learners within which samplers are compared, or the one sampler."""
        return list(self.manifest["samplers" if self.compared == "learner" else "learners"])

    def means(self, group: str, column: str, statistic: str = "mean") -> pd.DataFrame:
        """Data sets x compared methods for one of `groups`, with NaN where a method is not complete."""
        rows = self.complete[self.complete["sampler" if self.compared == "learner" else "learner"] == group]
        table = rows.groupby(["dataset", self.compared])[column].agg(statistic).unstack()
        return table.reindex(
            index=list(self.manifest["datasets"]), columns=list(self.manifest[f"{self.compared}s"])
        )

    def __repr__(self) -> str:
        return self.summary()[[*METHOD, *self.metrics]].round(3).to_string(index=False)


def open_study(folder: str | Path) -> StudyResults:
    """Read a study folder, finished or not. Nothing is trained.

    Parameters
    ----------
    folder : path
        A folder that `run_study` or `compare` wrote.

    Returns
    -------
    StudyResults

    Examples
    --------
    >>> import tempfile
    >>> from lcos_meka import compare, make_imbalanced, open_study
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = compare(make_imbalanced(), "none", "FastMLkNN", output=folder, folds=2, repeats=1)
    ...     open_study(folder).predictions("generated", "none", "FastMLkNN", fold=2).labels.shape[1]
    6
    """
    store = Store(folder)
    manifest = store.manifest()
    if manifest is None:
        raise DataError(f"{folder} has no readable {MANIFEST}. Name a folder that study or compare wrote.")
    return stored_results(store, manifest)


def stored_results(store: Store, manifest: Record) -> StudyResults:
    rows = [
        {**(store.cell(key) or {"status": "not run"}), **dict(zip(PLACE, place, strict=True))}
        for *place, key in manifest["cells"]
    ]
    table = pd.DataFrame(rows, columns=_COLUMNS).astype({**dict.fromkeys(NUMBERS, float), "error": object})
    return StudyResults(table, manifest, store.folder)
