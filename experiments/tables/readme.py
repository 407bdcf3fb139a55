"""The README's headline figures, which are excerpts of the docs' tables."""

import pandas as pd

from experiments.tables import auto, fastsmo


def peers() -> pd.DataFrame:
    return auto.means(("auto", *auto.RIVALS)).drop(columns=["macro-AP", "macro-AUC"])


def solver() -> pd.DataFrame:
    return fastsmo.against_smo()[["data set", "SMO, s", "FastSMO, s", "test labels that differ"]]


TABLES = {"peers": peers, "solver": solver}
