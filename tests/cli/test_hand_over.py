"""From a file to a model and its figures: split, train and evaluate."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, f1_score
from typer.testing import CliRunner

import lcos_meka as lm
from lcos_meka.cli.app import app

MARKUP = "<b>=rare"


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("hand-over"), lm.make_imbalanced(300, random_state=0)
    frame = pd.DataFrame(data.X[:, :4], columns=list("abcd")).assign(farm=np.arange(300) % 60)
    frame[["common", "scarce", MARKUP]] = data.Y[:, [0, 3, 4]].astype(int)
    frame.to_csv(folder / "all.csv", index=False)
    parts = "--train", folder / "train.csv", "--test", folder / "test.csv"
    command("split", folder / "all.csv", *parts, "--labels", -3, "--groups", "farm", "--test-size", 0.3)
    flags = "--labels", -3, "--groups", "farm", "--min-recall", "common=0.9", "--seed", 3
    (folder / "said").write_text(
        command("train", folder / "train.csv", "-o", folder / "model", *flags).stdout, encoding="utf-8"
    )
    return folder


def test_split_keeps_every_line_as_typed_and_groups_whole(folder):
    whole, *parts = (
        (folder / f"{name}.csv").read_text(encoding="utf-8").splitlines() for name in ("all", "train", "test")
    )
    assert sorted(parts[0][1:] + parts[1][1:]) == sorted(whole[1:]) and abs(len(parts[1]) - 91) <= 10
    training, test = (pd.read_csv(folder / f"{name}.csv") for name in ("train", "test"))
    assert not set(training["farm"]) & set(test["farm"]) and test[MARKUP].sum() >= 4


@pytest.mark.parametrize(
    ("train", "test", "cause"), [("a.csv", "a.csv", "both name"), ("a.csv", "all.csv", "never written over")]
)
def test_split_writes_nothing_if_either_file_is_refused(folder, train, test, cause):
    with pytest.raises(lm.LcosMekaError, match=cause):
        command(
            "split", folder / "all.csv", "--labels", -3, "--train", folder / train, "--test", folder / test
        )
    assert not (folder / "a.csv").exists()


def test_train_makes_auto_and_reports_on_it(folder):
    model, said = lm.load_model(folder / "model"), (folder / "said").read_text(encoding="utf-8")
    assert repr(model) == "RareLabelClassifier(min_recall={'common': 0.9}, random_state=3)"
    assert [feature.name for feature in model.features_] == list("abcd")
    assert float(re.search(r"common +\d+ +[\d.]+ +([\d.]+)", said)[1]) >= 0.9
    assert "matter most" in said and "kernel: weight" in said


@pytest.mark.parametrize(
    ("flags", "made"),
    [
        (["--learner", "FastMLkNN", "--set", "hints=false", "--min-recall", 0.2], lm.TaughtClassifier),
        (
            ["--learner", "FastMLkNN", "--sampler", "ensemble", "--set", "n_estimators=2"],
            lm.ResamplingEnsemble,
        ),
        (["--sampler", "thresholds"], lm.TunedThresholds),
        (["--learner", "Logistic", "--sampler", "none"], lm.LogisticClassifier),
        (["--learner", "auto", "--set", "parts=[logistic]"], lm.RareLabelClassifier),
    ],
)
def test_the_flags_that_choose_a_model_keep_their_meaning(folder, flags, made):
    command("train", folder / "train.csv", "--labels", -3, "-o", folder / "other", *flags)
    assert type(lm.load_model(folder / "other")) is made


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--min-precision", "high"], "such as 0.8"),
        (["--min-precision", "0.8", "--learner", "LinearSVM", "--sampler", "lcos"], "are for thresholds"),
        (["--base-learner", "FastSMO"], "--learner BR"),
    ],
)
def test_train_refuses_flags_that_would_do_nothing(folder, flags, cause):
    with pytest.raises(lm.ParameterError, match=cause):
        command("train", folder / "train.csv", "--labels", -3, "-o", folder / "refused", *flags)


def test_evaluate_agrees_with_scikit_learn_in_json_and_on_the_page(folder):
    found = json.loads(
        command("evaluate", folder / "model", folder / "test.csv", "--json", "-o", folder / "out").stdout
    )
    test = pd.read_csv(folder / "test.csv")
    labels, confidences = lm.load_model(folder / "model").predict_with_confidences(test)
    assert found["macro_f1"] == pytest.approx(f1_score(test.iloc[:, -3:], labels, average="macro"))
    area = average_precision_score(test[MARKUP], confidences[:, 2])
    assert found["labels"][MARKUP]["average_precision"] == pytest.approx(area)
    assert found["labels"]["common"]["rows"] == test["common"].sum()
    assert found == json.loads((folder / "out" / "scores.json").read_text(encoding="utf-8"))
    page = (folder / "out" / "report.html").read_text(encoding="utf-8")
    assert MARKUP not in page and "&lt;b&gt;=rare" in page
    drawn = np.array(re.split("[HV]", re.findall(r'class="curve" d="M0 ([^"]+)', page)[2]), dtype=float)
    assert (100 - drawn[::2]) @ np.diff(drawn[1::2], prepend=0) / 1e4 == pytest.approx(area, abs=0.005)


def test_evaluate_names_labels_that_the_file_lacks_or_never_has(folder):
    test = pd.read_csv(folder / "test.csv")
    test.assign(scarce=0).to_csv(folder / "none.csv", index=False)
    result = command("evaluate", folder / "model", folder / "none.csv", "-o", folder / "none")
    assert "No row has 'scarce'" in result.stderr and "Average precision" in result.stdout
    test.drop(columns="scarce").to_csv(folder / "lacking.csv", index=False)
    with pytest.raises(lm.DataError, match="lack the labels 'scarce'"):
        command("evaluate", folder / "model", folder / "lacking.csv")
