"""Tables of texts on the command line."""

import json

import numpy as np
import pytest
from sklearn.metrics import f1_score
from support import tickets
from typer.testing import CliRunner

import lcos_meka as lm
from lcos_meka.cli.app import app


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(autouse=True)
def tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tickets(150).to_csv("train.csv", index=False)
    tickets(80, seed=1).to_csv("test.csv", index=False)
    tickets(10, seed=2)[["body"]].to_csv("new.csv", index=False)


def test_encode_writes_one_numeric_header_that_meka_learns_from(tmp_path):
    command("encode", "train.csv", "test.csv", "new.csv", "-o", "out", "--labels", -2)
    files = [tmp_path / "out" / f"{name}.arff" for name in ("train", "test", "new")]
    (header,) = {file.read_text(encoding="utf-8").partition("@data")[0] for file in files}
    assert "-C 2" in header and " string" not in header
    training, test, new = map(lm.load, files)
    assert f1_score(test.Y, lm.MekaClassifier("BR").fit(training).predict(test), average="macro") > 0.9
    assert np.isnan(new.Y).all() and len(new) == 10


def test_lcos_then_a_java_learner_from_a_table_of_texts():
    said = command(
        "train", "train.csv", "-o", "model", "--labels", -2, "--learner", "BR", "--sampler", "lcos"
    )
    assert "--encoder" in said.output
    assert json.loads(command("evaluate", "model", "test.csv", "--json").stdout)["macro_f1"] > 0.9


@pytest.mark.parametrize("options", [["--sampler", "mlsol"], ["--set", "parts=[logistic]"]])
def test_a_sampler_or_a_setting_keeps_the_default_model(options):
    command("train", "train.csv", "-o", "model", "--labels", -2, *options)
    model = lm.load_model("model")
    assert isinstance(model, lm.RareLabelClassifier)
    assert model.resampling is not None or list(model.parts_) == ["logistic"]


def test_at_least_one_label_brings_its_parents(tmp_path):
    frame = tickets(150).assign(ticket=lambda rows: rows["fault"] & rows["billing"])
    data = lm.load(frame, labels={"ticket": None, "billing": "ticket", "fault": "ticket"})
    lm.save_model(lm.LogisticClassifier().fit(data), "model")
    command("predict", "model", "test.csv", "-o", "out.csv", "--at-least-one")
    assert lm.load("out.csv", labels=["ticket"]).Y.all()


def test_no_note_asks_to_ignore_row_numbers_that_will_be_known_again():
    tickets(150).assign(Rank=np.arange(150)).to_csv("ranked.csv", index=False)
    split = "split", "ranked.csv", "--train", "a.csv", "--test", "b.csv", "--labels", "billing,fault"
    assert "When you read a.csv" not in command(*split).output
    assert "When you read a.csv" in command(*split, "--test-size", 0.7).output
