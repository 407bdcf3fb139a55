"""The tables of FastSMO."""

import pandas as pd

from experiments.recording import RESULTS
from experiments.tables.reproduction import FOUND, METRICS


def against_smo() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "benchmark" / "svm.csv")
    return pd.DataFrame(
        {
            "data set": row.dataset,
            "rows": f"{row.rows:,}",
            "labels that SMO learned": f"{row.smo_labels} of {row.labels}",
            "SMO, s": f"{row.smo_seconds:,.0f}",
            "FastSMO, s": f"{row.seconds:.2f}",
            "times faster": f"{row.times_faster:,.0f}",
            "in Mulan's own BR, s": f"{row.in_mulan_seconds:.2f}",
            "test labels that differ": f"{row.labels_that_differ} of {row.labels_compared:,}",
        }
        for row in rows.itertuples()
    )


def against_zero_r() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "benchmark" / "svm-learners.csv")
    return pd.DataFrame(
        {
            "learner": row.learner,
            "over FastSMO, s": f"{row.seconds:.1f}",
            "over ZeroR, s": f"{row.zero_r_seconds:.1f}",
            "ratio": f"{row.times_zero_r:.2f}",
            "saved model, MB": f"{row.saved_megabytes:.2f}",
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


def lcos_cost() -> pd.DataFrame:
    rows = pd.read_csv(RESULTS / "benchmark" / "svm-resampling.csv")
    titles = {
        "dataset": "data set",
        "plain_seconds": "BR, s",
        "lcos_seconds": "LCOS, s",
        "resampled_seconds": "BR after LCOS, s",
    }
    return rows[list(titles)].rename(columns=titles).set_index("data set").map("{:.2f}".format).reset_index()


TABLES = {
    "against-smo": against_smo,
    "against-zero-r": against_zero_r,
    "gaps-to-smo": gaps_to_smo,
    "lcos-cost": lcos_cost,
}
