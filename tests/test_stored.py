"""What users stored with a release opens in every later one. Never make these samples again."""

import json
import shutil

import numpy as np
import pytest
from support import META, TESTS, java

from lcos_meka import load, load_model, open_study, run_study, write_report
from lcos_meka.java.jvm import java_class

V1 = TESTS / "stored" / "v1"


@pytest.mark.parametrize("name", ["ensemble", "thresholds"])
def test_a_saved_model_predicts_as_it_did(name):
    expected = json.loads((V1 / "confidences.json").read_text())[name]
    np.testing.assert_allclose(
        load_model(V1 / f"{name}.model").predict_proba(load(V1 / "plots.arff"))[:3], expected
    )


def test_a_study_folder_opens_and_its_specification_finds_every_cell(tmp_path):
    folder = shutil.copytree(V1 / "study", tmp_path / "study")
    write_report(results := open_study(folder))
    assert results.summary()["macro_f1"].round(3).tolist() == [0.225, 0.249]
    run_study(V1 / "study.toml", folder)
    cells = [
        {path.name: path.read_bytes() for path in (study / "cells").iterdir()}
        for study in (folder, V1 / "study")
    ]
    assert cells[0] == cells[1]


@pytest.mark.parametrize(
    ("name", "accuracy", "option"),
    [("LCOS", "0.747", "-P 5.0"), ("MultiLabelResample", "0.701", "-sampler mlsol")],
)
def test_a_saved_weka_model_keeps_its_options_and_predictions(name, accuracy, option):
    model = V1 / f"{name}.model"
    options = " ".join(java_class("weka.core.SerializationHelper").read(str(model)).getOptions())
    assert option in options and "-S 7" in options
    printed = java(META, "-l", model, "-T", V1 / "plots.arff", "-threshold", 0.5).stdout
    assert ["Accuracy", accuracy] in map(str.split, printed.splitlines())
