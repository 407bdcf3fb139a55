"""The README's headline figures, which are excerpts of the docs' tables."""

import pandas as pd

from experiments.tables import auto, fastsmo, taught


def peers() -> pd.DataFrame:
    return auto.means(("auto", *auto.RIVALS)).drop(columns=["macro-AP", "macro-AUC"])


def samplers() -> pd.DataFrame:
    table = taught.samplers()[["sampler", "macro-F1", "Hamming loss"]]
    return table[table["sampler"].isin(["taught", "taught, careful", "LCOS", "MLSOL", "none"])]


def solver() -> pd.DataFrame:
    return fastsmo.against_smo()[["data set", "SMO, s", "FastSMO, s", "test labels that differ"]]


TABLES = {"peers": peers, "samplers": samplers, "solver": solver}
