"""The tables of docs/folds.md."""

import pandas as pd

from experiments.recording import RESULTS

_MOST_ABOVE = 0.05


def _figures(values: pd.Series, missing: str) -> pd.Series:
    return values.map("{:.3f}".format).replace("nan", missing)


def simulation() -> pd.DataFrame:
    runs = pd.read_csv(RESULTS / "related-simulation.csv")
    runs["above"] = runs["printed"] - runs["fresh"]
    runs["kind"] = pd.Categorical(runs["kind"], runs["kind"].unique())
    by_line = runs.groupby(["kind", "rows"], observed=True)
    means = by_line.mean(numeric_only=True)
    table = {
        "printed": means["printed"],
        "fresh": means["fresh"],
        "printed less fresh": means["above"].map("{:+.3f}".format),
        "runs at most .05 above": by_line["above"].agg(
            lambda above: f"{sum(above <= _MOST_ABOVE)} of {len(above)}"
        ),
        "row by row: printed": _figures(means["printed_row_by_row"], "not run"),
        "row by row: fresh": _figures(means["fresh_row_by_row"], "not run"),
    }
    return pd.DataFrame(table).reset_index().rename(columns={"kind": "relation"})


def sets() -> pd.DataFrame:
    names = {"dataset": "set", "copies": "rows with a copy", "blocks": "blocks of runs"}
    found = pd.read_csv(RESULTS / "related-sets.csv")
    for way in ("row_by_row", "kept_together"):
        found[way] = _figures(found[way], "no change")
    return found.rename(columns=lambda name: names.get(name, name.replace("_", " ")))


def cost() -> pd.DataFrame:
    found = pd.read_csv(RESULTS / "benchmark" / "related.csv")
    shares = found["finding_seconds"] / found["training_seconds"]
    found["cell"] = [
        f"{s:.2f} s, {share:.1%}" for s, share in zip(found["finding_seconds"], shares, strict=True)
    ]
    table = found.pivot(index="kind", columns="rows", values="cell").rename(columns="{:,} rows".format)
    return table.rename_axis("relation").reset_index()


TABLES = {"simulation": simulation, "sets": sets, "cost": cost}
