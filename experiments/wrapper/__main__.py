"""`python -m experiments.wrapper NAME...` writes experiments/results/wrapper-NAME.csv."""

import argparse
from pathlib import Path

import pandas as pd

from experiments.recording import RESULTS, write
from experiments.wrapper.costs import costs
from experiments.wrapper.gains import gains
from experiments.wrapper.harm import harm
from experiments.wrapper.unlabelled import unlabelled
from lcos_meka.reproduction.provenance import made_now

CASES = {"costs": costs, "harm": harm, "unlabelled": unlabelled}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="+", choices=["gains", *CASES])
parser.add_argument("--runs", type=Path, default=Path("runs"), help="the folder of the studies, for gains")
arguments = parser.parse_args()
for name in arguments.names:
    path = RESULTS / f"wrapper-{name}.csv"
    if name == "gains":
        write(path, gains(arguments.runs), {})
    else:
        write(path, pd.DataFrame(CASES[name]()), made_now(["taught"], ["Taught(BR(base_learner=FastSMO))"]))
