"""The table of docs/weka.md."""

import pandas as pd

from experiments.recording import RESULTS

MEASURES = {"macro_f1": "macro-F1", "hamming_loss": "Hamming loss"}


def comparison() -> pd.DataFrame:
    results = pd.read_csv(RESULTS / "meka-comparison.csv").pivot(index="classifier", columns="dataset")
    table = {
        f"{dataset}: {title}": results[measure, dataset]
        for dataset in ("Music", "flags")
        for measure, title in MEASURES.items()
    }
    return pd.DataFrame(table).sort_values("Music: macro-F1", ascending=False).reset_index()


TABLES = {"comparison": comparison}
