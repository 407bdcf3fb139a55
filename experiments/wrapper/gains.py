"""The means of the studies `wrapper-*.toml`, and MEKA's PCut1 on the plain learners' stored confidences."""

from pathlib import Path

import numpy as np
import pandas as pd

import lcos_meka
from lcos_meka.java.jvm import java_class
from lcos_meka.reproduction.provenance import COLUMNS, with_provenance
from lcos_meka.study.results import StudyResults

_METRICS = ["macro_f1", "hamming_loss", "macro_auc"]
_PLACE = ["dataset", "learner", "method"]
_OF_SAMPLERS = {"none": "alone", "thresholds": "thresholds", "taught": "taught rows"}
_OF_HINTS = {"True": "Taught", "False": "Taught, no hints"}


def gains(runs: Path) -> pd.DataFrame:
    folds = []
    for folder in sorted(runs.glob("wrapper-*/")):
        results = lcos_meka.open_study(folder)
        if (results.failures["status"] != "failed").any():  # A failure is a result, and has no score.
            raise SystemExit(f"{folder} is not finished.")
        table = with_provenance(results.table.drop(columns="command"), results)
        if folder.name.endswith("-controls"):
            folds.append(table.assign(method=table["sampler"].map(_OF_SAMPLERS)))
            folds.append(with_provenance(_proportional_cuts(results).assign(sampler="none"), results))
        else:
            names = table["learner"].str.rpartition(" hints=")
            folds.append(table.assign(learner=names[0], method=names[2].map(_OF_HINTS)))
    summaries = dict.fromkeys(_METRICS, "mean") | dict.fromkeys(COLUMNS, "first")
    return pd.concat(folds).groupby(_PLACE, sort=False).agg(summaries).reset_index()


def _proportional_cuts(results: StudyResults) -> pd.DataFrame:
    """By MEKA's own routine, which gives the test rows as many labels a row as the training rows have."""
    cut, lines = java_class("lcosmeka.meka.Evaluations").proportionalCut, []
    plain = results.table[results.table["sampler"] == "none"]
    for dataset, cells in plain.groupby("dataset"):
        Y = lcos_meka.load_dataset(dataset).Y
        for learner, fold in zip(cells["learner"], cells["fold"], strict=True):
            test = results.predictions(dataset, "none", learner, fold=fold)
            shares = (Y.sum(axis=0) - test.truth.sum(axis=0)) / (len(Y) - len(test.truth))
            thresholds = np.array(cut(test.confidences.ravel(), np.append(shares.sum(), shares), False))
            scores = lcos_meka.score_predictions(test.truth, test.confidences >= thresholds, test.confidences)
            lines.append({"dataset": dataset, "learner": learner, "method": "PCut1", **scores})
    return pd.DataFrame(lines)
