"""The tables of results on text."""

import pandas as pd

from experiments.tables.auto import results

_SETS = ["Hindi", "Russian", "robotics", "films"]
_WITH_ENCODER = "auto with the encoder"


def _macro_f1() -> pd.DataFrame:
    """Methods x data sets."""
    return results("texts").pivot_table("macro_f1", "method", "dataset")


def texts() -> pd.DataFrame:
    table = _macro_f1().drop(_WITH_ENCODER)[_SETS]
    table["mean"] = table.mean(axis=1)
    return table.sort_values("mean", ascending=False).reset_index(names="macro-F1")


def encoder() -> pd.DataFrame:
    return _macro_f1().loc[["auto", _WITH_ENCODER], ["films", "GoEmotions"]].reset_index(names="macro-F1")


TABLES = {"texts": texts, "encoder": encoder}
