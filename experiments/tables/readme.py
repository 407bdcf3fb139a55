"""The README's headline figures, which are excerpts of the docs' tables."""

import pandas as pd

from experiments.tables import auto, fastsmo, taught, wrapper
from experiments.tables.reproduction import LEARNERS

_WAYS = {
    "Taught": "in `TaughtClassifier`",
    "Taught, no hints": "the same, without hints",
    "taught rows": "after taught rows alone",
    "thresholds": "with tuned thresholds",
    "LCOS": "after LCOS",
    "alone": "alone",
}


def peers() -> pd.DataFrame:
    return auto.means(("auto", *auto.RIVALS)).drop(columns=["macro-AP", "macro-AUC"])


def gains() -> pd.DataFrame:
    """The mean of the paper's six learners. LCOS's figures are Table 3's, on the same folds."""
    columns = {}
    for metric, title in {"macro_f1": "macro-F1", "hamming_loss": "Hamming loss"}.items():
        found = wrapper.scores(metric).loc[LEARNERS].mean()
        found["LCOS"] = taught.scores(metric)["LCOS"].mean()
        columns[title] = found[list(_WAYS)].rename(_WAYS)
    return pd.DataFrame(columns).reset_index(names="the learner")


def solver() -> pd.DataFrame:
    return fastsmo.against_smo()[["data set", "SMO, s", "FastSMO, s", "test labels that differ"]]


TABLES = {"peers": peers, "gains": gains, "solver": solver}
