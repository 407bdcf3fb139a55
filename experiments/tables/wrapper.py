"""The tables on TaughtClassifier."""

import pandas as pd

from experiments.peers.public_sets import OTHER_SETS
from experiments.recording import RESULTS

_CONTROLS = ["alone", "thresholds", "PCut1", "taught rows"]
_METHODS = [*_CONTROLS, "Taught, no hints", "Taught"]


def scores(metric: str) -> pd.DataFrame:
    """(learner, data set) x methods."""
    rows = pd.read_csv(RESULTS / "wrapper-gains.csv")
    most_sets_first = rows.groupby("learner", sort=False).size().sort_values(ascending=False, kind="stable")
    return rows.pivot_table(metric, ["learner", "dataset"], "method").loc[most_sets_first.index, _METHODS]


def means(table: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    return table.groupby("learner", sort=False).mean()


def gains() -> pd.DataFrame:
    """Over the sets on which no method failed."""
    f1 = scores("macro_f1").dropna()
    table = means(f1)
    table.insert(0, "sets", f1.groupby("learner").size())
    return table.reset_index(names="macro-F1")


def checks() -> pd.DataFrame:
    f1, hamming = scores("macro_f1"), means(scores("hamming_loss")).map("{:.3f}".format)
    gain = f1["Taught"] - f1["thresholds"]
    datasets = f1.index.get_level_values("dataset")
    columns = {
        "gain over thresholds, the other eight sets": means(gain[datasets.isin(OTHER_SETS)]),
    }
    table = pd.DataFrame(columns, hamming.index).map(lambda v: "not run" if pd.isna(v) else f"{v:+.3f}")
    table["Hamming loss, thresholds → Taught"] = hamming["thresholds"] + " → " + hamming["Taught"]
    return table.reset_index(names="learner")


def costs() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "wrapper-costs.csv").groupby("learner")
    columns = {
        "macro-F1 expected": rows["expected"].mean(),
        "on the test rows": rows["macro_f1"].mean(),
        "times as long as taught rows and the learner": (
            rows["seconds"].sum() / rows["baseline_seconds"].sum()
        ).map("{:.2f}".format),
    }
    return pd.DataFrame(columns).reset_index()


def unlabelled() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "wrapper-unlabelled.csv")
    return rows.pivot_table("macro_f1", "learner", "rows", sort=False).reset_index(names="macro-F1")


def harm() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "wrapper-harm.csv")
    return rows.groupby("training", sort=False)["macro_f1"].mean().rename("macro-F1").reset_index()


TABLES = {table.__name__: table for table in (gains, checks, costs, unlabelled, harm)}
