"""The report's last section has all that a paper's set-up needs."""

import html
from collections import Counter

import numpy as np
import pandas as pd

import lcos_meka as lm


def test_it_names_the_base_learners_the_grids_the_choices_the_folds_and_the_groups(tmp_path):
    data = lm.make_imbalanced(150, random_state=0)
    samplers = ["none", {"method": "mlsol", "tune": {"k_neighbors": [3, 7]}}]
    learners = [
        {"method": "BR", "tune": {"C": [0.1, 10]}},
        "Thresholds(CC(base_learner=J48, base_options='-M 5'))",
        "meka.classifiers.multilabel.BR -W NaiveBayes",
    ]
    lm.save(data, tmp_path / "data.csv")
    table = pd.read_csv(tmp_path / "data.csv").assign(site=np.arange(150) // 3)
    table.to_csv(tmp_path / "data.csv", index=False)
    study = {
        "datasets": [{"path": str(tmp_path / "data.csv"), "labels": data.label_names, "groups": "site"}],
        **{"samplers": samplers, "learners": learners, "base_learner": "FastSMO"},
        **{"folds": 3, "repeats": 1, "tuning": {"folds": 2, "repeats": 1}},
    }
    results = lm.run_study(study, tmp_path)
    page = html.unescape((tmp_path / "report.html").read_text(encoding="utf-8")).split("Data and method")[-1]
    for fact in ("FastSMO", "J48 -M 5", "NaiveBayes", "k_neighbors: 3, 7", "C: 0.1, 10", "BR after mlsol"):
        assert fact in page
    assert "related rows stayed in one fold" in page and "given in 50 groups" in page
    assert "every combination, and chose by Macro-F1 in 1 \N{MULTIPLICATION SIGN} 2 folds" in page
    cells = results.table.query("sampler == 'mlsol' and learner == 'BR'")
    ((value, count),) = Counter(tuned["k_neighbors"] for tuned in cells["tuned"]).most_common(1)
    assert f"{value} ({count})" in page
    assert "tab:chosen" in (tmp_path / "section.tex").read_text(encoding="utf-8")
