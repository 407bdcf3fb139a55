"""The table on extended LCOS."""

import pandas as pd

from experiments.recording import RESULTS

_SAMPLERS = {"none": "none", "lcos": "LCOS", "lcos-extended": "extended LCOS", "thresholds": "thresholds"}
_TITLES = {"macro_f1": "macro-F1", "macro_auc": "macro-AUC", "hamming_loss": "Hamming loss"}


def samplers() -> pd.DataFrame:
    means = pd.read_csv(RESULTS / "beyond-means.csv").groupby("sampler")[list(_TITLES)].mean()
    return means.loc[list(_SAMPLERS)].rename(index=_SAMPLERS, columns=_TITLES).reset_index()


TABLES = {"samplers": samplers}
