"""The tables on speed and memory."""

from collections.abc import Mapping

import pandas as pd

from experiments.recording import RESULTS

_FASTER = {
    "lcos": "LCOS, network included, against one 5-neighbour pass of Weka's LinearNNSearch",
    "mlsol": "MLSOL against the same",
    "search": "our exact search against scikit-learn's brute force",
    "mlknn": "our MLkNN, fit and predict, against Mulan's",
    "transfer": "arrays to Instances and back, against python-weka-wrapper3's converters",
    "mlsmote": "MLSMOTE against multismote 0.1, which adds up to 18% fewer rows",
}
_THROUGH_EACH = {
    "sampler lcos": "`LCOS`",
    "sampler taught": "`TaughtSampler`",
    "learner auto": "`auto`",
    "learner Taught(BR)": "`Taught(BR)`",
    "lcos-meka resample train.arff -o more.arff": "`lcos-meka resample`",
    "lcos-meka train train.arff -o auto.model": "`lcos-meka train`",
    "lcos-meka predict auto.model test.arff -o predictions.csv": "`lcos-meka predict`",
    "java weka.filters.supervised.instance.LCOS": "the LCOS filter in Java",
    "java meka.classifiers.multilabel.meta.TaughtClassifier": "`TaughtClassifier` in Java",
}


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(RESULTS / "benchmark" / f"{name}.csv")


def _ratio(value: float) -> str:
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}"


def _by_dataset(
    table: pd.DataFrame, cells: pd.Series, heading: str, names: Mapping[str, str]
) -> pd.DataFrame:
    """A row for each of the `names`, and a column for each data set."""
    wide = table.assign(cell=cells).pivot(index="what", columns="dataset", values="cell")
    return wide.loc[list(names), table["dataset"].unique()].rename(index=names).reset_index(names=heading)


def faster() -> pd.DataFrame:
    table = _read("ratios")
    return _by_dataset(table, table["times_faster"].map(_ratio), "times as fast", _FASTER)


def slow_samplers() -> str:
    times = 1 / _read("ratios").query("dataset == 'yeast'").set_index("what")["times_faster"]
    mlbote, mlrknnos = times[["mlbote", "mlrknnos"]]
    return f"On yeast, MLBOTE takes {mlbote:.0f} times as long as MLSOL, and MLRkNNOS {mlrknnos:.0f} times."


def growth() -> pd.DataFrame:
    table = _read("growth")
    cells = table["seconds"].map(_ratio) + " s"
    cells += (table["peak_mb"] / 1000).map(", {:.1f} GB".format, na_action="ignore").fillna("")
    return _by_dataset(table, cells, "sampler", {"lcos": "LCOS", "mlsol": "MLSOL"})


def exact() -> pd.DataFrame:
    table = _read("exact")
    columns = {
        "sampler": table["what"],
        "seconds": table["seconds"].map(_ratio),
        "BR's macro-F1": table["macro_f1"],
    }
    return pd.DataFrame(columns)


def interfaces() -> pd.DataFrame:
    table = _read("interfaces")
    found = _by_dataset(table, table["seconds"].map("{:.2f}".format), "seconds", _THROUGH_EACH)
    baselines = table.groupby("dataset", sort=False)["baseline_seconds"].first().map("{:.2f}".format)
    found.loc[len(found)] = ["the baseline, tuned logistic regression", *baselines]
    return found


def record() -> pd.DataFrame:
    table = _read("record")
    columns = {
        "model": table["what"],
        "milliseconds": (1000 * table["seconds"]).map("{:.2f}".format),
        "times the pipeline's": (table["seconds"] / table["baseline_seconds"]).map("{:.2f}".format),
    }
    return pd.DataFrame(columns)


def eur_lex() -> pd.DataFrame:
    table = _read("eur-lex")
    quality = table[["macro_f1", "precision_at_1"]].map(
        lambda score: "none" if pd.isna(score) else f"{score:.3f}"
    )
    columns = {
        "method": table["what"],
        "processor seconds": table["seconds"].map(_ratio),
        "GB": (table["peak_mb"] / 1000).map(_ratio),
        "macro-F1": quality["macro_f1"],
        "precision at 1": quality["precision_at_1"],
    }
    return pd.DataFrame(columns)


TABLES = {
    table.__name__: table for table in (faster, slow_samplers, growth, exact, interfaces, record, eur_lex)
}
