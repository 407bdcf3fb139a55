"""The tables of docs/reproduction.md, which are excerpts of the page that `lcos-meka reproduce` writes."""

import pandas as pd

from experiments.recording import RESULTS
from lcos_meka.reproduction import page
from lcos_meka.reproduction.claims import TITLES as METRICS
from lcos_meka.reproduction.findings import PUBLISHED, Findings
from lcos_meka.reproduction.lcos_tables import TABLE_3

FOUND = Findings(RESULTS)
LEARNERS = ["BR", "CC", "MLkNN", "CLR", "HOMER", "ECC"]
_SHORTER = {", with Table 2's settings": "", " one parameter at a time": ""}


def claims() -> pd.DataFrame:
    rows = [(title, c.text, f"**{c.verdict}**. {c.evidence}".strip()) for title, c in page.verdicts(FOUND)]
    table = pd.DataFrame(rows, columns=["part", "claim", "does it hold?"])
    table["part"] = table["part"].mask(table["part"] == "").ffill()
    table["part"] = table["part"].replace(_SHORTER, regex=True)
    return table[~table["part"].str.contains("whole grid")]


def ranks() -> pd.DataFrame:
    rows = []
    for metric, title in METRICS.items():
        rows.append([title, "the paper", *(cell.split()[0] for cell in PUBLISHED["table3"][metric]["all"])])
        for study, name in (("table3", "Table 2's settings"), ("table3-tuned", "tuned")):
            ours = FOUND.ranking(study, metric, list(TABLE_3))["rank"]
            rows.append([title, name, *ours.map("{:.2f}".format)])
    return pd.DataFrame(rows, columns=["average rank", "from", *TABLE_3.values()])


def tuning() -> pd.DataFrame:
    methods = {
        "no resampling": ("table3", "none"),
        "LCOS": ("table3", "lcos"),
        "LCOS, tuned": ("table3-tuned", "lcos"),
        "MLSOL": ("table3", "mlsol"),
        "MLSOL, tuned": ("table3-tuned", "mlsol"),
    }
    rows = {
        name: {title: FOUND.overall(study, metric)[sampler].mean() for metric, title in METRICS.items()}
        for name, (study, sampler) in methods.items()
    }
    return pd.DataFrame(rows).T.map("{:.4f}".format).reset_index(names="sampler")


def searches() -> pd.DataFrame:
    rows = []
    for dataset in FOUND.overall("table3-grid", "macro_f1").index:
        for study, name in (
            ("table3", "none"),
            ("table3-tuned", "one at a time"),
            ("table3-grid", "whole grid"),
        ):
            f1 = FOUND.overall(study, "macro_f1").loc[dataset]
            rows.append((dataset, name, f1["lcos"], f1["mlsol"]))
    return pd.DataFrame(rows, columns=["data set", "search", "LCOS", "MLSOL"])


TABLES = {table.__name__: table for table in (claims, ranks, tuning, searches)}
