"""The tables of docs/taught.md. The studies share their folds."""

from functools import cache

import pandas as pd

from experiments.peers.public_sets import DESIGN_SETS, OTHER_SETS
from experiments.recording import RESULTS
from experiments.tables.reproduction import LEARNERS, METRICS
from lcos_meka.report.statistics import Sample, average_ranks
from lcos_meka.reproduction.lcos_tables import SAMPLERS

_PUBLISHED = SAMPLERS | {name: name.upper() for name in ("mlonc", "lsdmlo", "mlbote")}
_TITLES = _PUBLISHED | {"lcos-extended": "extended LCOS"}
_CAREFUL = "taught, careful"
_CONTROLS = {
    "thresholds": "`Thresholds` around BR with `-M`",
    "ensemble": "`Ensemble` around BR",
    "teacher": "the teacher, `auto`",
}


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
    table["macro-F1, design sets"] = scores("macro_f1").loc[list(DESIGN_SETS)].mean()
    table["macro-F1, other sets"] = scores("macro_f1").loc[list(OTHER_SETS)].mean()
    return table.sort_values("macro-F1", ascending=False).reset_index(names="sampler")


def learners() -> pd.DataFrame:
    return pd.DataFrame(map(_under, LEARNERS))


def _under(learner: str) -> dict[str, object]:
    f1 = scores("macro_f1", [learner]).drop(columns=_CAREFUL)
    best = f1[list(_PUBLISHED.values())].mean().idxmax()
    hamming = scores("hamming_loss", [learner]).mean()
    return {
        "learner": learner,
        **f1[["none", "LCOS", "taught"]].mean(),
        "best published": f"{best} {f1[best].mean():.3f}",
        "taught's rank": f"{average_ranks(f1)['taught']:.2f}",
        "significant wins": f"{Sample(f1).ranking().loc['taught', 'holm_wins']} of {f1.shape[1] - 1}",
        "Hamming loss, LCOS → taught": f"{hamming['LCOS']:.3f} → {hamming['taught']:.3f}",
    }


def datasets() -> pd.DataFrame:
    table = scores("macro_f1")[["none", "LCOS", "taught"]].copy()
    controls = _read("taught-controls").pivot_table("macro_f1", "dataset", "learner")
    table["the teacher"] = controls["teacher"]
    hamming = scores("hamming_loss").map("{:.3f}".format)
    table["Hamming loss, LCOS → taught"] = hamming["LCOS"] + " → " + hamming["taught"]
    return table.loc[[*DESIGN_SETS, *OTHER_SETS]].reset_index(names="macro-F1")


def controls() -> pd.DataFrame:
    resampled = pd.DataFrame({metric: scores(metric, ["BR"]).mean() for metric in METRICS})
    resampled = resampled.loc[["none", "LCOS", "taught", _CAREFUL]].rename("BR, {}".format)
    others = _read("taught-controls").groupby("learner")[list(METRICS)].mean().loc[list(_CONTROLS)]
    return (
        pd.concat([resampled, others.rename(_CONTROLS)]).rename(columns=METRICS).reset_index(names="method")
    )


def ablation() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "taught-ablation.csv").replace("FastMLkNN", "MLkNN")
    table = rows.pivot_table(["macro_f1", "hamming_loss"], "variant", "learner", sort=False)
    table.columns = [f"{learner}: {METRICS[metric]}" for metric, learner in table.columns]
    return table.reset_index(names="method")


TABLES = {table.__name__: table for table in (samplers, learners, datasets, controls, ablation)}
