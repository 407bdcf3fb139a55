"""The table of docs/meka.md."""

import pandas as pd

from experiments.recording import RESULTS
from experiments.tables.weka import MEASURES


def cuts() -> pd.DataFrame:
    results = pd.read_csv(RESULTS / "meka-cuts.csv").pivot(index="classifier", columns="threshold")
    table = {
        f"{title}, {name}": results[measure, threshold]
        for measure, title in MEASURES.items()
        for threshold, name in (("0.5", "default"), ("PCut1", "PCut1"))
    }
    return pd.DataFrame(table).reset_index()


TABLES = {"cuts": cuts}
