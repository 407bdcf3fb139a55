"""What users stored with a release opens in every later one. Never make these samples again."""

import json
import pickle
import shutil
import sys
import zipfile
from itertools import product

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from support import META, TESTS, cli, java

from lcos_meka import (
    load,
    load_model,
    make_sampler,
    open_study,
    run_study,
    save_model,
    score_predictions,
    write_report,
)
from lcos_meka.java.jvm import java_class
from lcos_meka.study import planning
from lcos_meka.study.specification import read_specification
from lcos_meka.study.store import Store
from lcos_meka.study.version1 import stored_names

V1 = TESTS / "stored" / "v1"
ANSWERS = dict(np.load(V1 / "answers.npz"))
CLASSIFIERS = [name.removesuffix(".labels") for name in ANSWERS if name.endswith(".labels")]
SAMPLERS = [name.removesuffix(".parents") for name in ANSWERS if name.endswith(".parents")]
V2 = TESTS / "stored" / "v2"
V2_ANSWERS = dict(np.load(V2 / "answers.npz"))
V3 = TESTS / "stored" / "v3"
V3_ANSWERS = dict(np.load(V3 / "answers.npz"))
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
# The samples are from Linux. Another system's sine differs in its last bit, which parts two equal hours.
FOR_DATES = 1e-12 if sys.platform == "linux" else 1e-2


@pytest.fixture(scope="module")
def plots():
    return load(V1 / "plots.arff")


def assert_predicts_as_it_did(model, name, data, answers=ANSWERS):
    labels, confidences = model.predict_with_confidences(data)
    tolerance = FOR_DATES if name.startswith("tickets") else 1e-12
    np.testing.assert_array_equal(labels, answers[f"{name}.labels"])
    np.testing.assert_allclose(confidences, answers[f"{name}.confidences"], atol=tolerance)


@pytest.mark.parametrize("name", ["ensemble", "thresholds"])
def test_a_model_from_train_predicts_as_it_did(name, plots):
    expected = json.loads((V1 / "confidences.json").read_text(encoding="utf-8"))[name]
    np.testing.assert_allclose(load_model(V1 / f"{name}.model").predict_proba(plots)[:3], expected)


@pytest.mark.parametrize("name", [path.stem for path in sorted(V1.glob("models/*.model"))])
def test_a_saved_model_predicts_as_it_did_and_can_be_saved_again(name, plots, tmp_path):
    model = load_model(V1 / "models" / f"{name}.model")
    assert_predicts_as_it_did(model, name, plots)
    save_model(model, tmp_path / "again")
    assert_predicts_as_it_did(load_model(tmp_path / "again"), name, plots)


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_pickled_classifier_predicts_as_it_did_and_has_todays_parameters(name, plots):
    model = joblib.load(V1 / "pickles" / f"{name}.joblib")
    assert_predicts_as_it_did(model, name, load(V1 / "whole.arff") if name.endswith("sklearn") else plots)
    assert clone(model).get_params(deep=False).keys() == type(model)().get_params(deep=False).keys()


def test_a_pickled_weka_classifier_predicts_as_it_did(plots):
    model = joblib.load(V1 / "pickles" / "weka.joblib")
    np.testing.assert_allclose(model.predict_proba(plots.X), ANSWERS["weka.confidences"])


@pytest.mark.parametrize(
    "name", ["mlknn", "linear-svm", "cocoa", "cocoa-weka", "ldaml-imb", "resampled", "mulan-ecc"]
)
def test_a_seeded_classifier_trains_as_it_did(name, plots):
    model = clone(joblib.load(V1 / "pickles" / f"{name}.joblib")).fit(plots)
    np.testing.assert_allclose(model.predict_proba(plots), ANSWERS[f"{name}.confidences"], atol=1e-6)


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_seeded_sampler_gives_the_rows_that_it_did_pickled_or_new(name, plots):
    pickled = joblib.load(V1 / "pickles" / f"{name}.joblib")
    np.testing.assert_array_equal(pickled.parents_, ANSWERS[f"{name}.parents"])
    for sampler in (pickled, make_sampler(name, seed=3)):
        result, _ = sampler.resample_quietly(plots)
        for part, found in (("X", result.X), ("Y", result.Y), ("parents", sampler.parents_)):
            np.testing.assert_array_equal(found, ANSWERS[f"{name}.{part}"])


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


@pytest.fixture
def every_key(tmp_path):
    with zipfile.ZipFile(V1 / "every-key.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def cells_to_run(folder):
    spec, store = read_specification(V1 / "every-key.toml"), Store(folder)
    planned = planning.plan(spec, spec.load_datasets(None), stored_names(store))
    return {cell.place[1:3] for _, cells in planned for cell in cells if store.cell(cell.key) is None}


def test_a_study_with_every_kind_of_key_opens_whole_and_runs_only_what_was_mended(every_key):
    recorded, summary = pd.read_csv(every_key / "summary.csv"), open_study(every_key).summary()
    pd.testing.assert_frame_equal(summary[recorded.columns], recorded, check_dtype=False)
    tuned = {"ensemble(n_estimators=2, samplers=mlros)", "thresholds", "thresholds(objective=micro_f1)"}
    assert {sampler for sampler, _ in cells_to_run(every_key)} == tuned


def test_a_default_that_has_changed_since_serves_no_cell_of_version_1(every_key, monkeypatch):
    from lcos_meka import MLSMOTE

    before = cells_to_run(every_key)
    monkeypatch.setattr(MLSMOTE.__init__, "__defaults__", (4,))
    assert {sampler for sampler, _ in cells_to_run(every_key) - before} == {"mlsmote"}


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


@pytest.mark.parametrize("name", [path.stem for path in sorted(V2.glob("pickles/*.joblib"))])
def test_a_model_of_version_2_predicts_as_it_did_pickled_saved_and_saved_again(name, plots, tmp_path):
    rows = load(V2 / "tickets.csv", tags="tags") if name.startswith("tickets") else plots
    pickled = joblib.load(V2 / "pickles" / f"{name}.joblib")
    assert_predicts_as_it_did(pickled, name, rows, V2_ANSWERS)
    assert_predicts_as_it_did(pickle.loads(pickle.dumps(pickled)), name, rows, V2_ANSWERS)
    if not name.endswith("sklearn"):
        saved = load_model(V2 / "models" / f"{name}.model")
        assert_predicts_as_it_did(saved, name, rows, V2_ANSWERS)
        save_model(saved, tmp_path / "again")
        assert_predicts_as_it_did(load_model(tmp_path / "again"), name, rows, V2_ANSWERS)


def test_a_text_model_of_version_2_scores_a_file_as_it_did_and_still_gives_its_summary():
    model = V2 / "models" / "tickets-auto.model"
    found = json.loads(cli("evaluate", model, V2 / "tickets.csv", "--tags", "tags", "--json").stdout)
    expected = score_predictions(load(V2 / "tickets.csv", tags="tags"), V2_ANSWERS["tickets-auto.labels"])
    assert found["macro_f1"] == pytest.approx(expected["macro_f1"])
    assert "logistic: weight" in load_model(model).summary()


@pytest.mark.parametrize("name", [path.stem for path in sorted(V2.glob("weka/*.model"))])
def test_a_saved_meka_class_predicts_as_it_did(name):
    model = java_class("weka.core.SerializationHelper").read(str(V2 / "weka" / f"{name}.model"))
    rows = load(V2 / ("tickets.arff" if name.endswith("text") else "plots.arff")).to_instances().jobject
    confidences = [model.distributionForInstance(row) for row in rows]
    np.testing.assert_allclose(confidences, V2_ANSWERS[f"weka.{name}"], atol=1e-12)


def test_a_study_folder_of_version_2_opens_whole_and_runs_only_what_has_changed(tmp_path):
    shutil.unpack_archive(V2 / "study.zip", tmp_path)
    recorded, results = pd.read_csv(tmp_path / "summary.csv"), open_study(tmp_path)
    pd.testing.assert_frame_equal(results.summary()[recorded.columns], recorded, check_dtype=False)
    assert results.predictions("tickets", "mlsol", "Logistic", fold=2).labels.shape[1] == 4
    spec, store = read_specification(V2 / "study.toml"), Store(tmp_path)
    planned = planning.plan(spec, spec.load_datasets(None), stored_names(store))
    kept = {cell.place[:3] for _, cells in planned for cell in cells if store.cell(cell.key)}
    # The tickets have text, and the threshold rule, FastSMO and the default model's parts have changed.
    unchanged = product(["plots"], ["none", "mlsol"], ["FastMLkNN"])
    assert kept == set(unchanged)


@pytest.mark.parametrize("name", [path.stem for path in sorted(V3.glob("models/*.model"))])
def test_a_model_of_version_3_predicts_as_it_did_pickled_saved_and_saved_again(name, tmp_path):
    rows = load(V2 / "plots.arff")
    if name.startswith("tickets"):
        rows = load(V3 / "tickets.csv", tags="topics", encoding="utf-16")
    saved = load_model(V3 / "models" / f"{name}.model")
    save_model(saved, tmp_path / "again")
    for model in (joblib.load(V3 / "pickles" / f"{name}.joblib"), saved, load_model(tmp_path / "again")):
        assert_predicts_as_it_did(model, name, rows, V3_ANSWERS)


@pytest.mark.parametrize("name", ["tickets-auto", "tickets-taught"])
def test_a_model_of_version_3_reads_a_file_with_no_flag_and_writes_what_it_did(name, tmp_path):
    model = V3 / "models" / f"{name}.model"
    result = cli("predict", model, V3 / "tickets.csv", "-o", tmp_path / "out.csv", "--keep-labels")
    assert result.returncode == 0, result.stderr
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "out.csv"), pd.read_csv(V3 / f"{name}.csv"), atol=FOR_DATES
    )
    assert json.loads(cli("evaluate", model, V3 / "tickets.csv", "--json").stdout)["training_scores"]


@pytest.mark.parametrize("name", [path.stem for path in sorted(V3.glob("weka/*.model"))])
def test_a_saved_meka_class_over_text_or_dates_predicts_as_it_did(name):
    model = java_class("weka.core.SerializationHelper").read(str(V3 / "weka" / f"{name}.model"))
    rows = load(V3 / f"{name.partition('-')[0]}.arff").to_instances().jobject
    confidences = [model.distributionForInstance(row) for row in rows]
    np.testing.assert_allclose(confidences, V3_ANSWERS[f"weka.{name}"], atol=FOR_DATES)
