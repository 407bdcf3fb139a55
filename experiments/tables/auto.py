"""The tables of docs/auto.md."""

import pandas as pd

from experiments.peers.public_sets import DESIGN_SETS, OTHER_SETS
from experiments.recording import RESULTS

RIVALS = ["tuned logistic", "tuned extra trees", "LightGBM", "LibMultiLabel"]
TITLES = {
    "macro_f1": "macro-F1",
    "macro_average_precision": "macro-AP",
    "macro_auc": "macro-AUC",
    "hamming_loss": "Hamming loss",
}


def results(name: str) -> pd.DataFrame:
    return pd.read_csv(RESULTS / f"peers-{name}.csv")


def by_set(metric: str) -> pd.DataFrame:
    """Data sets x methods."""
    return results("sets").pivot_table(metric, "dataset", "method").loc[[*DESIGN_SETS, *OTHER_SETS]]


def means(
    methods: tuple[str, ...] = ("auto", *RIVALS, "logistic"), sets: tuple[str, ...] = DESIGN_SETS + OTHER_SETS
) -> pd.DataFrame:
    def rows(metric: str) -> pd.DataFrame:
        return by_set(metric).loc[list(sets), list(methods)]

    table = pd.DataFrame({title: rows(metric).mean(skipna=False) for metric, title in TITLES.items()})
    if "auto" in methods:
        wins = rows("macro_f1").lt(rows("macro_f1")["auto"], axis=0).sum()
        table["sets where auto's macro-F1 is higher"] = wins.drop("auto").map(f"{{}} of {len(sets)}".format)
        table.iloc[0, -1] = "itself"
    return table.reset_index()


def each_set() -> pd.DataFrame:
    return by_set("macro_f1")[["auto", *RIVALS]].reset_index(names="macro-F1")


def rules() -> pd.DataFrame:
    return results("rules").pivot_table("macro_f1", "rows", "method").reset_index(names="training rows")


def precision() -> pd.DataFrame:
    lines = results("precision")
    met = lines[lines["met"]].groupby("dataset", sort=False)
    table = pd.DataFrame(
        {"labels": lines.groupby("dataset", sort=False).size(), "said to meet it": met.size()}
    )
    table[["their test predictions", "right"]] = met[["predicted", "right"]].sum()
    table.loc["all"] = table.sum()
    table = table.fillna(0).astype(int)
    return table.assign(precision=table["right"] / table["their test predictions"]).reset_index()


def growth() -> pd.DataFrame:
    table = results("growth")
    each = (1000 * table["seconds"] / table["rows"]).map("{:.1f}".format)
    return table.assign(seconds=table["seconds"].map("{:.1f}".format), **{"ms a row": each})


def resampling() -> pd.DataFrame:
    lines = results("resampling").replace(
        {"lcos-extended(correlation=none)": "extended LCOS", "mlsol": "MLSOL"}
    )
    table = lines.groupby(["learner", "sampler"], sort=False)[["macro_average_precision", "macro_f1"]].mean()
    return table.rename(columns=TITLES).reset_index().sort_values("learner", kind="stable")


TABLES = {
    "all": means,
    "other": lambda: means(sets=OTHER_SETS),
    "each": each_set,
    "rules": rules,
    "precision": precision,
    "growth": growth,
    "resampling": resampling,
}
