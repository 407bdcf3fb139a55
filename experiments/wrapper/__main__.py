"""`python -m experiments.wrapper NAME...` writes experiments/results/wrapper-NAME.csv."""

import argparse
from pathlib import Path

import pandas as pd

from experiments.summarise import RESULTS
from experiments.wrapper.costs import costs
from experiments.wrapper.gains import gains
from experiments.wrapper.harm import harm
from experiments.wrapper.unlabelled import unlabelled

CASES = {"costs": costs, "harm": harm, "unlabelled": unlabelled}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="+", choices=["gains", *CASES])
parser.add_argument("--runs", type=Path, default=Path("runs"), help="the folder of the studies, for gains")
arguments = parser.parse_args()
for name in arguments.names:
    table = gains(arguments.runs) if name == "gains" else pd.DataFrame(CASES[name]())
    table.round(5).to_csv(RESULTS / f"wrapper-{name}.csv", index=False)
