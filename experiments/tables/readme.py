"""The README's headline figures, which are excerpts of the docs' tables."""

import pandas as pd

from experiments.tables import auto, taught, wrapper
from experiments.tables.reproduction import LEARNERS

_WAYS = {
    "Taught": "in `TaughtClassifier`",
    "Taught, no hints": "the same, without hints",
    "taught rows": "after taught rows alone",
    "thresholds": "with tuned thresholds",
    "LCOS": "after LCOS",
    "MLSOL": "after MLSOL",
    "alone": "alone",
}


def peers() -> pd.DataFrame:
    return auto.means(("auto", *auto.RIVALS))[["method", "macro-F1", "Hamming loss"]]


def gains() -> pd.DataFrame:
    """The mean of the paper's six learners. The samplers' figures are Table 3's, on the same folds."""
    columns = {}
    for metric, title in {"macro_f1": "macro-F1", "hamming_loss": "Hamming loss"}.items():
        found = wrapper.scores(metric).loc[LEARNERS].mean()
        for sampler in ("LCOS", "MLSOL"):
            found[sampler] = taught.scores(metric)[sampler].mean()
        columns[title] = found[list(_WAYS)].rename(_WAYS)
    return pd.DataFrame(columns).reset_index(names="the learner")


TABLES = {"peers": peers, "gains": gains}
