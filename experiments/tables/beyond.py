"""The tables of extended LCOS and the ensemble."""

import pandas as pd

from experiments.peers.public_sets import DESIGN_SETS, OTHER_SETS
from experiments.recording import RESULTS
from experiments.tables import auto

_SAMPLERS = {
    "none": "none",
    "lcos": "LCOS",
    "mlsol": "MLSOL",
    "lcos-extended": "extended LCOS",
    "thresholds": "thresholds",
}
_TITLES = {
    "macro_f1": "macro-F1",
    "macro_auc": "macro-AUC",
    "hamming_loss": "Hamming loss",
    "micro_f1": "micro-F1",
}
_HALVES = {"first eight": DESIGN_SETS, "held-out eight": OTHER_SETS, "all": DESIGN_SETS + OTHER_SETS}
_ABLATIONS = {
    "none": "no resampling",
    "lcos-extended": "extended LCOS",
    "paper's minority": "… with the paper's minority labels",
    "paper's generation": "… with the paper's generation",
    "paper's weights": "… with the paper's seed weights",
    "no correlation": "… with no correlation",
    "thresholds": "thresholds alone",
}
_ENSEMBLES = {
    "none": "MLkNN alone",
    "ensemble, no new rows": "ensemble, no new rows",
    "ensemble of MLSOL": "ensemble of MLSOL",
    "ensemble": "ensemble",
}


def by_set(study: str, metric: str) -> pd.DataFrame:
    """Data sets x samplers."""
    table = pd.read_csv(RESULTS / f"{study}-means.csv")
    return table.pivot_table(metric, "dataset", "sampler", sort=False)


def halves(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({name: table.loc[list(sets)].mean() for name, sets in _HALVES.items()}).T


def ensemble() -> pd.DataFrame:
    methods = ["Thresholds(FastMLkNN)", "Ensemble(FastMLkNN)", "auto"]
    parts = {_TITLES[metric]: auto.by_set(metric)[methods].dropna() for metric in list(_TITLES)[:3]}
    return pd.concat(parts).reset_index(names=["metric", "data set"])


def samplers() -> pd.DataFrame:
    table = by_set("beyond", "macro_f1")[list(_SAMPLERS)].rename(columns=_SAMPLERS)
    means = halves(table).rename("**{}**".format)
    return pd.concat([table.loc[list(_HALVES["all"])], means]).reset_index(names="macro-F1")


def other_metrics() -> pd.DataFrame:
    rows = {title: by_set("beyond", metric).mean() for metric, title in list(_TITLES.items())[1:]}
    return pd.DataFrame(rows).T[list(_SAMPLERS)].rename(columns=_SAMPLERS).reset_index(names="all sixteen")


def ablation(variants: dict[str, str], metrics: list[str]) -> pd.DataFrame:
    table = pd.DataFrame({_TITLES[metric]: by_set("beyond-ablation", metric).mean() for metric in metrics})
    return table.loc[list(variants)].rename(variants).reset_index(names="variant")


def smo() -> pd.DataFrame:
    names = _SAMPLERS | {"ensemble": "ensemble"}
    parts = {_TITLES[metric]: by_set("beyond-smo", metric) for metric in list(_TITLES)[:3]}
    return pd.concat(parts)[list(names)].rename(columns=names).reset_index(names=["metric", "data set"])


def hidden() -> pd.DataFrame:
    table = halves(by_set("beyond-hidden", "macro_f1")).T
    return table.reset_index(names="macro-F1")


TABLES = {
    "ensemble": ensemble,
    "members": lambda: ablation(_ENSEMBLES, ["macro_auc"]),
    "samplers": samplers,
    "other-metrics": other_metrics,
    "ablation": lambda: ablation(_ABLATIONS, list(_TITLES)[:3]),
    "smo": smo,
    "hidden": hidden,
}
