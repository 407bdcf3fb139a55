"""The tables of docs/data.md."""

import pandas as pd

from experiments.recording import RESULTS


def loading() -> pd.DataFrame:
    found = pd.read_csv(RESULTS / "benchmark" / "loading.csv")
    ratio = "{:.1f}".format
    return pd.DataFrame(
        {
            "table": found["table"],
            "file (MB)": found["file_mb"].map("{:.3g}".format),
            "seconds": found["seconds"].map("{:.2f}".format),
            "peak (MB)": found["mb"].round().astype(int),
            "against": found["baseline"],
            "time ratio": (found["seconds"] / found["baseline_seconds"])
            .map(ratio)
            .replace("nan", "not timed"),
            "memory ratio": (found["mb"] / found["baseline_mb"]).map(ratio),
        }
    )


TABLES = {"loading": loading}
