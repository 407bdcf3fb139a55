"""`python -m experiments.peers NAME...` writes experiments/results/peers-NAME.csv."""

import argparse
from pathlib import Path

import pandas as pd

from experiments.peers import cases, public_sets, texts
from experiments.recording import RESULTS, write
from lcos_meka.reproduction.provenance import made_now

CASES = {
    "rules": cases.rules,
    "precision": cases.precision,
    "resampling": cases.resampling,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="+", choices=["sets", "texts", *CASES])
parser.add_argument("--methods", nargs="+", choices=public_sets.METHODS, default=public_sets.METHODS)
parser.add_argument("-o", "--output", type=Path, default=RESULTS)
arguments = parser.parse_args()
for name in arguments.names:
    path = arguments.output / f"peers-{name}.csv"
    if name == "sets":
        public_sets.run(path, arguments.methods, public_sets.DESIGN_SETS + public_sets.OTHER_SETS)
    elif name == "texts":
        texts.run(path)
    else:
        ours = ["Logistic", "Kernel", "Forest"] if name == "resampling" else ["auto"]
        write(path, pd.DataFrame(CASES[name]()), made_now(learners=ours))
