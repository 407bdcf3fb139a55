"""The tables of docs/performance.md."""

from collections.abc import Mapping

import pandas as pd

from experiments.recording import RESULTS

_SIDES = ("", "baseline_")
_FASTER = {
    "lcos": "LCOS, network included, against one 5-neighbour pass of Weka's LinearNNSearch",
    "mlsol": "MLSOL against the same",
    "search": "our exact search against scikit-learn's brute force",
    "mlknn": "our MLkNN, fit and predict, against Mulan's",
    "transfer": "arrays to Instances and back, against python-weka-wrapper3's converters",
    "mlsmote": "MLSMOTE against multismote 0.1, which adds up to 18% fewer rows",
}
_SLOWER = {
    "boundaries": "LCOS's boundaries and weights, against their bare matrix products",
    "filter": "LCOS through the in-process filter, against LCOS called directly",
    "taught": "`TaughtSampler`, against its teacher's training",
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


def cold() -> pd.DataFrame:
    table = _read("cold")
    columns = {
        "on flags": table["what"],
        "seconds": table["seconds"].map(_ratio),
        "times `import sklearn.base`": table["times_as_long"].map("{:.2f}".format),
        "MB": table["peak_mb"].round().astype(int),
    }
    return pd.DataFrame(columns)


def faster() -> pd.DataFrame:
    table = _read("ratios")
    return _by_dataset(table, table["times_faster"].map(_ratio), "times as fast", _FASTER)


def slower() -> pd.DataFrame:
    table = _read("ratios")
    return _by_dataset(table, (1 / table["times_faster"]).map(_ratio), "times as long", _SLOWER)


def untidy() -> pd.DataFrame:
    table = pd.concat([_read("untidy"), _read("busy")], ignore_index=True)
    names = {what: what for what in table["what"]}
    return _by_dataset(table, table["times_as_long"].map(_ratio), "times as long", names)


def commands() -> pd.DataFrame:
    table = _read("commands")
    cells = table["seconds"].map("{:.0f} s, ".format) + (table["peak_mb"] / 1000).map("{:.1f} GB".format)
    return _by_dataset(table, cells, "sampler", {"lcos": "LCOS", "mlsol": "MLSOL"})


def growth() -> pd.DataFrame:
    table = _read("growth")
    columns = {
        "ten times the rows": table["what"].str.upper(),
        "times as long": table["time_growth"].map(_ratio),
        "times the arrays' memory": table["memory_growth"].map(_ratio),
    }
    return pd.DataFrame(columns)


def record() -> pd.DataFrame:
    table = _read("record")
    columns = {
        "model": table["what"],
        "milliseconds": (1000 * table["seconds"]).map("{:.2f}".format),
        "times the pipeline's": (table["seconds"] / table["baseline_seconds"]).map("{:.2f}".format),
    }
    return pd.DataFrame(columns)


def labels() -> pd.DataFrame:
    measured = _read("labels").set_index("what")
    auto, lcos, predict = (measured.loc[what] for what in ("auto", "lcos", "predict"))
    rows = [
        (
            "`auto` on 500 labels, against tuned logistic regression",
            *(f"{auto[f'{side}seconds']:.0f} s, macro-F1 {auto[f'{side}macro_f1']:.3f}" for side in _SIDES),
            auto["ratio"],
        ),
        (
            "LCOS on 500 labels, against 50",
            *(f"{lcos[f'{side}seconds']:.1f} s" for side in _SIDES),
            lcos["ratio"],
        ),
        (
            "`predict_proba` on 200,000 rows and 100 labels, against its answer",
            *(f"{predict[f'{side}mb']:.0f} MB" for side in _SIDES),
            predict["ratio"],
        ),
    ]
    table = pd.DataFrame(rows, columns=["what", "ours", "baseline", "ratio"])
    return table.assign(ratio=table["ratio"].map(_ratio))


def eur_lex() -> pd.DataFrame:
    table = _read("eur-lex")
    quality = table[["macro_f1", "precision_at_1", "precision_at_5"]].map(
        lambda score: "no classifier" if pd.isna(score) else f"{score:.3f}"
    )
    columns = {
        "method": table["what"],
        "processor minutes": (table["seconds"] / 60).map(_ratio),
        "GB": (table["peak_mb"] / 1000).map(_ratio),
        "macro-F1": quality["macro_f1"],
        "precision at 1": quality["precision_at_1"],
        "precision at 5": quality["precision_at_5"],
    }
    return pd.DataFrame(columns)


TABLES = {
    table.__name__: table
    for table in (cold, faster, slower, untidy, commands, growth, record, labels, eur_lex)
}
