"""The tables on auto and its peers."""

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


def sentences() -> str:
    f1 = by_set("macro_f1").loc[list(OTHER_SETS)].mean()
    seconds = by_set("seconds").mean()
    rules = results("rules").groupby("method")["macro_f1"].mean()
    demanded = results("precision").query("met")
    return (
        f"On the eight sets that had no part in its design, `auto` scores {f1['auto']:.3f} and tuned "
        f"logistic regression {f1['tuned logistic']:.3f}.\n"
        f"It takes {seconds['auto'] / seconds['tuned logistic']:.1f} times as long on one thread.\n"
        f"On generated labels that follow sharp rules it scores {rules['auto']:.3f}, and tuned boosted trees "
        f"{rules['tuned boosted trees']:.3f}.\n"
        f"Under `min_precision=0.8` on six sets, the labels that were said to meet it had a test "
        f"precision of {demanded['right'].sum() / demanded['predicted'].sum():.2f}."
    )


def each_set() -> pd.DataFrame:
    return by_set("macro_f1")[["auto", *RIVALS]].reset_index(names="macro-F1")


TABLES = {"all": means, "each": each_set, "sentences": sentences}
