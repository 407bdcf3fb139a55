"""The table on related rows."""

import pandas as pd

from experiments.recording import RESULTS

_TITLES = {"printed": "printed", "fresh": "fresh", "printed_row_by_row": "printed with row-by-row folds"}


def simulation() -> pd.DataFrame:
    runs = pd.read_csv(RESULTS / "related-simulation.csv").query("rows == 600")
    means = runs.groupby("kind", sort=False)[list(_TITLES)].mean().rename(columns=_TITLES)
    return means.map("{:.3f}".format).replace("nan", "not run").reset_index(names="relation")


TABLES = {"simulation": simulation}
