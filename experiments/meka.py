"""`python -m experiments.meka Music.arff` measures the tables of docs/weka.md and docs/meka.md."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score, hamming_loss

from experiments.recording import RESULTS, write
from lcos_meka import Dataset, MekaClassifier, classpath, load, load_dataset, save
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.installation import java_program, jvm_flags
from lcos_meka.reproduction.provenance import made_now

EXPERIMENT = Path(__file__).parents[1] / "examples" / "MekaComparison.java"


def cuts(data: Dataset) -> pd.DataFrame:
    """The classes that give no probabilities, on MEKA's default split: the first 60% of the rows train."""
    training, test = data.take(slice(int(0.6 * len(data)))), data.take(slice(int(0.6 * len(data)), None))
    rows = []
    for name in ("RAkEL", "FW", "RandomSubspaceML", "RT", "ARAMNetwork"):
        model = MekaClassifier(name).fit(training)
        for threshold in (0.5, "PCut1"):
            labels = model.set_params(threshold=threshold).predict(test)
            rows.append(
                (name, threshold, f1_score(test.Y, labels, average="macro"), hamming_loss(test.Y, labels))
            )
    return pd.DataFrame(rows, columns=["classifier", "threshold", "macro_f1", "hamming_loss"])


def comparison(name: str, data: Dataset) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        save(with_labels_first(data), file := Path(folder, "data.arff"))
        command = [java_program(), *jvm_flags(), "-cp", os.pathsep.join(classpath()), EXPERIMENT, file]
        printed = subprocess.run(
            list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True
        ).stdout
    rows = re.findall(r"^ +([\d.]+) +([\d.]+)  (.+)$", printed, re.MULTILINE)
    return pd.DataFrame(rows, columns=["macro_f1", "hamming_loss", "classifier"]).assign(dataset=name)


if __name__ == "__main__":
    music = load(sys.argv[1])
    write(RESULTS / "meka-cuts.csv", cuts(music), made_now(learners=["MEKA"]))
    both = [comparison("flags", load_dataset("flags")), comparison("Music", music)]
    write(RESULTS / "meka-comparison.csv", pd.concat(both), made_now(learners=["auto", "Ensemble(BR)"]))
