"""What a command cannot do as asked, it refuses whole, and names the flag."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from typer.testing import CliRunner

import lcos_meka as lm
from lcos_meka.cli.app import app
from lcos_meka.formats.sheets import csv

QUICK = ("--learner", "Logistic", "--sampler", "none")
X = np.random.default_rng(0).normal(size=(200, 4)).round(3)
Y = 1.0 * (X[:, :3] > [0, 0.3, 1.3])


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(labels, **more):
    frame = pd.DataFrame(np.hstack([X, labels]), columns=[*"abcd", "y1", "y2", "y3"])
    frame.assign(**more).to_csv("in.csv", index=False)


def test_rows_that_each_lack_a_label_are_resampled_and_compared_by_the_flags_that_the_refusals_name():
    write(np.where(np.arange(200)[:, None] % 3 == np.arange(3), np.nan, Y))
    resample = "resample", "in.csv", "--labels", "y*", "-o", "more.csv"
    with pytest.raises(lm.DataError, match=r"only 0 of 200 rows.*--set unknown_labels=mask"):
        command(*resample)
    command(*resample, "--set", "unknown_labels=mask")
    assert len(pd.read_csv("more.csv")) > 200

    data = lm.load("in.csv", labels="y*")
    errors = " ".join(lm.compare(data, folds=2, repeats=1).table["error"].dropna())
    assert "lcos(unknown_labels=mask)" in errors and "--learners=BR,FastMLkNN" in errors
    results = lm.compare(data, "none,lcos(unknown_labels=mask)", "BR,FastMLkNN", folds=2, repeats=1)
    assert set(results.table["status"]) == {"done"}


def test_a_label_that_nobody_filled_in_is_left_out_by_the_flag_that_compare_names():
    write(Y, y4=None)
    compare = "compare", "in.csv", "--labels", "y*", "-o", "out", "--folds", 2, "--repeats", 1
    with pytest.raises(lm.LcosMekaError, match=r"'y4'.*--min-label-rows=1"):
        command(*compare)
    assert command(*compare, "--min-label-rows=1").exit_code == 0


def test_a_matlab_files_test_rows_are_not_trained_on_unasked():
    savemat("in.mat", {"train_x": X[:150], "train_y": Y[:150], "test_x": X[150:], "test_y": Y[150:]})
    with pytest.raises(lm.DataError, match="--sheet=train or --sheet=test; or --sheet=train,test"):
        command("train", "in.mat", "-o", "model", *QUICK)
    assert "200 rows" in command("train", "in.mat", "-o", "model", *QUICK, "--sheet=train,test").stdout
    assert "150 rows" in command("train", "in.mat", "-o", "model", *QUICK, "--sheet=train").stdout
    with pytest.raises(lm.DataError, match="--sheet=test"):
        command("evaluate", "model", "in.mat")


def test_a_split_whose_second_file_fails_leaves_the_earlier_pair(tmp_path, monkeypatch):
    write(Y)
    split = "split", "in.csv", "--labels", "y*", "--train", "a.csv", "--test", "b.csv"
    command(*split)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    writing = csv.writing

    def full_disk(path, encoding):
        if path.name == "b.csv":
            raise OSError(28, "No space left on device")
        return writing(path, encoding)

    monkeypatch.setattr(csv, "writing", full_disk)
    with pytest.raises(OSError, match="No space"):
        command(*split, "--seed", 1)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_describe_train_and_the_models_card_count_features_alike():
    write(Y, case_id=range(200), place=[str(row) for row in X[:, :3].tolist()])
    flags = "in.csv", "--labels", "y*", "--ignore", "d"
    said = command("train", *flags, "-o", "model", *QUICK).stdout
    of_file = json.loads(command("describe", *flags, "--json").stdout)
    of_model = json.loads(command("describe", "model", "--json").stdout)
    assert (of_file["features"], of_file["used_features"]) == (6, 4) and "6 features (4 used)" in said
    assert (len(of_model["features"]), len(of_model["used_features"])) == (6, 4)
    assert lm.load_model("model").schema_ == lm.load("in.csv", labels="y*", ignore="d").schema


def test_the_weights_that_resample_writes_are_no_feature_in_a_frame_or_in_arff():
    write(Y, lcos_row_weight=np.arange(200) % 2 + 1.0)
    frame = pd.read_csv("in.csv")
    header = "".join(f"@attribute {name} numeric\n" for name in frame)
    with open("in.arff", "w") as file:
        file.write(f"@relation r\n{header}@data\n{frame.to_csv(index=False, header=False)}")
    for data in (
        lm.load("in.arff", labels=-3),
        lm.Dataset.from_arrays(frame.drop(columns=["y1", "y2", "y3"]), Y),
    ):
        assert data.feature_names == list("abcd") and data.weights[:2].tolist() == [1, 2]
