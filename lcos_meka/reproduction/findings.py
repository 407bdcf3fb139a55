"""A reproduction's results: one CSV file for each study or inspection, to which each data set is added."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Record
from lcos_meka.classifiers.metrics import sign
from lcos_meka.report.statistics import Sample, ranking_over
from lcos_meka.reproduction.provenance import COLUMNS, with_provenance
from lcos_meka.reproduction.studies import LCOS_SETS, LDAML_SETS
from lcos_meka.study.results import COSTS, METHOD, StudyResults

METRICS = ["macro_f1", "macro_auc", "hamming_loss", "ranking_loss"]
"""The LCOS paper's."""
PUBLISHED: Record = tomllib.loads(Path(__file__).with_name("published.toml").read_text("utf-8"))
_DECIMALS = 6  # Fewer would make ties in the ranks.
_ORDER = list(dict.fromkeys([*LCOS_SETS, *LDAML_SETS]))


class NotRun(Exception):
    """The folder has no results for a part."""


def means_of(results: StudyResults) -> pd.DataFrame:
    summary = results.summary()
    metrics = [name for name in dict.fromkeys([*METRICS, "micro_f1", *results.metrics]) if name in summary]
    means = summary[[*METHOD, *metrics, *COSTS, *(f"{name}_std" for name in metrics)]]
    return with_provenance(means, results)


class Findings:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, name: str, rows: pd.DataFrame) -> None:
        """In place of any earlier rows of their data sets."""
        try:
            earlier = self.table(name)
            rows = pd.concat([earlier[~earlier["dataset"].isin(rows["dataset"])], rows])
        except NotRun:
            pass
        rows = rows.sort_values("dataset", key=lambda names: names.map(_ORDER.index), kind="stable")
        write_atomically(self.folder / f"{name}.csv", rows.round(_DECIMALS).to_csv(index=False))

    def table(self, name: str) -> pd.DataFrame:
        path = self.folder / f"{name}.csv"
        if not path.exists():
            raise NotRun(name)
        try:
            table = pd.read_csv(path)
            table["dataset"].map(_ORDER.index)
        except (ValueError, KeyError):
            raise DataError(f"{path} is not as reproduce wrote it. Move it away, and run again.") from None
        return table

    def figures(self, name: str) -> pd.DataFrame:
        """The table without the columns that say what made it."""
        return self.table(name).drop(columns=COLUMNS, errors="ignore")

    def means(self, study: str) -> pd.DataFrame:
        """With the papers' names for the learners."""
        means = self.table(f"{study}-means")
        learners = means["learner"].str.replace("FastMLkNN", "MLkNN").str.replace(", learner=FastSMO", "")
        return means.assign(learner=learners)

    def by_learner(self, study: str, metric: str) -> dict[str, pd.DataFrame]:
        """Data sets x samplers."""
        return {
            learner: rows.pivot_table(metric, "dataset", "sampler", sort=False)
            for learner, rows in self.means(study).groupby("learner", sort=False)
        }

    def overall(self, study: str, metric: str) -> pd.DataFrame:
        """Data sets x samplers, as the mean over the learners."""
        return self.means(study).pivot_table(metric, "dataset", "sampler", sort=False)

    def ranking(self, study: str, metric: str, samplers: Sequence[str] | None = None) -> pd.DataFrame:
        """Of these samplers, or all, over all learners."""
        tables = self.by_learner(study, metric).values()
        return ranking_over([Sample(sign(metric) * table[list(samplers or table)]) for table in tables])
