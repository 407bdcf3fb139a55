"""The table of all samplers. The studies share their folds."""

from functools import cache

import pandas as pd

from experiments.peers.public_sets import OTHER_SETS
from experiments.recording import RESULTS
from experiments.tables.reproduction import LEARNERS, METRICS
from lcos_meka.reproduction.lcos_tables import SAMPLERS

_PUBLISHED = SAMPLERS | {name: name.upper() for name in ("mlonc", "lsdmlo", "mlbote")}
_TITLES = _PUBLISHED | {"lcos-extended": "extended LCOS"}


@cache
def _read(*studies: str) -> pd.DataFrame:
    means = pd.concat(pd.read_csv(RESULTS / f"{study}-means.csv") for study in studies)
    return means.replace({"learner": {"FastMLkNN": "MLkNN"}, "sampler": _TITLES})


def scores(metric: str, learners: list[str] = LEARNERS) -> pd.DataFrame:
    """Data sets x samplers, as the mean over these learners."""
    rows = _read("table3", "taught")
    return rows[rows["learner"].isin(learners)].pivot_table(metric, "dataset", "sampler", sort=False)


def samplers() -> pd.DataFrame:
    table = pd.DataFrame({title: scores(metric).mean() for metric, title in METRICS.items()})
    table["macro-F1, the other eight sets"] = scores("macro_f1").loc[list(OTHER_SETS)].mean()
    table = table.drop(columns=METRICS["ranking_loss"])
    return table.sort_values("macro-F1", ascending=False).reset_index(names="sampler")


def ablation() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "taught-ablation.csv").replace("FastMLkNN", "MLkNN")
    return rows.pivot_table("macro_f1", "variant", "learner", sort=False).reset_index(names="macro-F1")


TABLES = {"samplers": samplers, "ablation": ablation}
