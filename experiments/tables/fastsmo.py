"""The tables of FastSMO."""

import pandas as pd

from experiments.recording import RESULTS
from experiments.tables.reproduction import FOUND, METRICS


def against_smo() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "benchmark" / "svm.csv")
    return pd.DataFrame(
        {
            "data set": row.dataset,
            "SMO, s": f"{row.smo_seconds:,.0f}",
            "FastSMO, s": f"{row.seconds:.2f}",
            "test labels that differ": f"{row.labels_that_differ} of {row.labels_compared:,}",
        }
        for row in rows.itertuples()
    )


def gaps_to_smo() -> pd.DataFrame:
    place = ["dataset", "learner", "sampler"]
    smo, fast = (FOUND.means(study).set_index(place) for study in ("over-smo", "table3"))
    smo = smo.drop(index="MLkNN", level="learner")
    gaps = (fast.loc[smo.index, list(METRICS)] - smo[list(METRICS)]).abs().rename(columns=METRICS)
    summary = pd.DataFrame({"median": gaps.median(), "largest": gaps.max()}).T.map("{:.4f}".format)
    return summary.reset_index(names=f"gap in {len(gaps)} means")


TABLES = {"against-smo": against_smo, "gaps-to-smo": gaps_to_smo}
