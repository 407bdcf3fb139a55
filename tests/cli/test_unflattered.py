"""No command prints a score that added rows, copies or training rows have flattered."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import lcos_meka as lm
from lcos_meka._utils.system import quoted
from lcos_meka.cli.app import app
from lcos_meka.folds.splitting import folds_of, stratified_folds
from lcos_meka.models.training_rows import holds_training_rows

QUICK = ("--learner", "Logistic", "--sampler", "none")


def command(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--labels", "y*"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def noise(n_rows):
    """Labels that have nothing to do with the features."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n_rows, 6)).round(3), columns=list("abcdef"))
    return table.join(pd.DataFrame(1 * (rng.random((n_rows, 3)) < [0.3, 0.08, 0.06])).add_prefix("y"))


@pytest.fixture(autouse=True)
def in_a_folder_with_noise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    noise(300).to_csv("noise.csv", index=False)


@pytest.mark.parametrize("file", ["more.csv", "more.arff"])
def test_what_scores_refuses_a_resampled_file_and_gives_the_honest_command(file):
    command("resample", "noise.csv", "-o", file)
    command("train", file, "-o", "model", *QUICK)
    for arguments, honest in (
        (("compare", file, "-o", "out"), "compare ORIGINAL --samplers none,lcos -o DIR"),
        (("split", file, "--train", "a.csv", "--test", "b.csv"), "train TRAIN --sampler lcos -o MODEL"),
        (("evaluate", "model", file), "split ORIGINAL --train TRAIN --test TEST"),
    ):
        with pytest.raises(lm.DataError, match=re.escape(f"lcos-meka {honest} --labels={quoted('y*')}")):
            command(*arguments)
    original = {"path": "noise.csv", "labels": "y*"}
    for entry in ({**original, "path": file}, {**original, "test": file}, lm.load(file, labels="y*")):
        with pytest.raises(lm.DataError, match="was resampled"):
            lm.compare(entry, "none", "FastMLkNN")


def test_the_mark_can_be_left_out():
    command("resample", "noise.csv", "-o", "more.csv", "--no-mark")
    assert list(pd.read_csv("more.csv")) == list(noise(1))


def test_train_scores_resampled_noise_as_noise():
    command("resample", "noise.csv", "-o", "more.csv", "--provenance")
    said = command("train", "more.csv", "-o", "model").stdout
    assert float(re.search(r"Macro-F1 (\d\.\d+)", said)[1]) < 0.33
    assert re.search(rf"y1 +{noise(300)['y1'].sum()} ", said)


def test_train_prints_no_score_from_the_rows_that_an_undersampler_left():
    command("resample", "noise.csv", "-o", "fewer.csv", "--sampler", "mlenn")
    result = command("train", "fewer.csv", "-o", "model", "--set", "parts=[logistic]")
    assert "Macro-F1" not in result.stdout and "No scores are printed" in result.stderr


@pytest.mark.parametrize("with_ids", [False, True])
def test_copies_and_ids_stay_on_one_side_unless_the_rows_are_called_independent(with_ids):
    table = noise(100).loc[np.arange(100).repeat(3)]
    if with_ids:
        table = table.assign(patient_id=table.index, b=table["b"] + np.linspace(0, 0.01, 300))
    table.to_csv("visits.csv", index=False)
    for flags in ((), ("--independent-rows",)):
        said = command("split", "visits.csv", "--train", "a.csv", "--test", "b.csv", *flags).stderr
        shared = pd.read_csv("b.csv")["a"].isin(pd.read_csv("a.csv")["a"]).mean()
        assert (shared > 0.5, "kept together" in said) == (bool(flags), not flags)
    data = lm.load("visits.csv", labels="y*")
    with pytest.warns(lm.LcosMekaWarning, match="kept together"):
        honest = lm.compare(data, "none", "FastMLkNN(k_neighbors=1)", repeats=1)
    flattered = lm.compare(data, "none", "FastMLkNN(k_neighbors=1)", repeats=1, independent_rows=True)
    assert honest.table["macro_auc"].mean() < 0.65 and flattered.table["macro_auc"].mean() > 0.85


def test_scores_on_the_training_rows_are_called_training_scores_in_any_order_and_format():
    table = noise(120).assign(
        said=[f"the plot is {'wet' if n % 3 else 'dry'} by day {n}" for n in range(120)]
    )
    table[:80].to_csv("old.csv", index=False)
    table[:80][::-1].to_parquet("old.parquet", index=False)
    table[40:].assign(a=0).to_csv("new.csv", index=False)
    command("resample", "old.csv", "-o", "more.csv", "--sampler", "mlsol")
    for training in ("old.csv", "more.csv"):
        command("train", training, "-o", "model", *QUICK)
        assert "Training scores" in command("evaluate", "model", "old.parquet").stdout
        assert json.loads(command("evaluate", "model", "old.csv", "--json").stdout)["training_scores"]
        assert "raining scores" not in command("evaluate", "model", "new.csv").output


def test_train_says_when_the_model_holds_rows():
    assert (
        "holds training rows" in command("train", "noise.csv", "-o", "model", "--learner", "FastMLkNN").stderr
    )
    assert "holds training rows" not in command("train", "noise.csv", "-o", "model", *QUICK).stderr


@pytest.mark.parametrize(
    ("learner", "expected"),
    [
        (lm.LDAML(lm.MulanClassifier("MLkNN")), True),
        (lm.MulanClassifier("CC", "weka.classifiers.lazy.IBk"), True),
        (lm.TunedThresholds(lm.MulanClassifier("BR", "FastSMO")), False),
        (lm.MekaClassifier(), False),
    ],
)
def test_java_learners_are_known_to_hold_rows_by_what_they_serialise(learner, expected):
    assert holds_training_rows(learner.fit(lm.make_imbalanced(80, random_state=0))) == expected


def test_a_public_set_keeps_the_papers_folds(public):
    data = public("enron")
    assert len(np.unique(data.X.toarray(), axis=0)) < len(data)
    np.testing.assert_array_equal(folds_of(data, 5, 0)[0][1], stratified_folds(data.Y, 5, 0)[0][1])
