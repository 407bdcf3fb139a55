"""A model in the hands of someone who did not train it."""

import json

import numpy as np
import pandas as pd
import pytest
from support import TESTS
from typer.testing import CliRunner

from lcos_meka import DataError
from lcos_meka.cli.app import app

QUICK = ("--set", "parts=[logistic]")


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def tickets(rows, n_tags=4, seed=0):
    """One word gives each tag away, but for the last."""
    rng = np.random.default_rng(seed)
    names = np.array([f"tâg{chr(97 + j // 20)}{chr(97 + j % 20)}" for j in range(n_tags)])
    has = rng.random((rows, n_tags)) < 1.2 / n_tags
    words = [[*names[:-1][row[:-1]], *rng.choice(["the", "door", "is", "my", "old"], 5)] for row in has]
    texts = [" ".join(f"{word}s" for word in row) for row in words]
    return pd.DataFrame(
        {"ticket_id": np.arange(rows), "body": texts, "topics": ["|".join(names[row]) for row in has]}
    )


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    tickets(150).to_csv(folder / "old.csv", index=False, sep="~", encoding="cp1252")
    flags = "--tags", "topics", "--separator", "~", "--encoding", "cp1252"
    invoke("train", folder / "old.csv", "-o", folder / "tickets", *flags, *QUICK)
    return folder / "tickets"


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("alike.csv", lambda frame, path: frame.to_csv(path, index=False, sep="~", encoding="cp1252")),
        ("utf8.csv", lambda frame, path: frame.to_csv(path, index=False, sep="~")),
        ("plain.csv", lambda frame, path: frame.to_csv(path, index=False)),
        ("other.parquet", lambda frame, path: frame.to_parquet(path)),
    ],
)
def test_evaluate_needs_no_flag_again_and_takes_other_files_too(model, tmp_path, name, write):
    write(tickets(60, seed=1), tmp_path / name)
    found = json.loads(invoke("evaluate", model, tmp_path / name, "--json").stdout)
    assert found["labels"]["tâgaa"]["f1"] > 0.9


def test_a_file_without_labels_is_not_scored(model, tmp_path):
    tickets(20).assign(topics="").to_csv(tmp_path / "new.csv", index=False)
    with pytest.raises(DataError, match="nothing to score"):
        invoke("evaluate", model, tmp_path / "new.csv")


def test_tags_come_back_as_tags_beside_all_other_columns(model, tmp_path):
    others = {f"other{j}": [2**60 + j, 7] for j in range(60)}
    pd.DataFrame({**others, "body": ["my tâgabs is tâgaas", "the doors"]}).to_parquet(
        new := tmp_path / "new.parquet"
    )
    invoke("predict", model, new, "-o", output := tmp_path / "out.jsonl")
    first = json.loads(output.read_text(encoding="utf-8").splitlines()[0])
    assert first["other59"] == 2**60 + 59 and {"tâgaa", "tâgab"} <= set(first["topics"].split("|"))
    assert first["tâgaa"] == 1 and first["tâgac"] == 0
    invoke("predict", model, new, "-o", output := tmp_path / "out.csv", "--top", 3)
    for _, row in pd.read_csv(output).iterrows():
        confidences = row.filter(regex="tâg.._confidence").sort_values(ascending=False)
        assert row["topics"].split("|") == [name.partition("_")[0] for name in confidences.index[:3]]


def test_describe_says_what_a_model_is(model):
    said = invoke("describe", model).stdout
    assert (
        "auto(" in said
        and "150 rows of old.csv" in said
        and "--tags=topics" in said
        and "Macro-F1 0." in said
    )
    facts = json.loads(invoke("describe", model, "--json").stdout)
    assert facts["out_of_fold"]["labels"]["tâgaa"]["f1"] > 0.9 and facts["used_features"] == ["body"]
    assert "not recorded" in invoke("describe", TESTS / "stored" / "v1" / "thresholds.model").stdout


def test_many_labels_give_short_answers(tmp_path):
    frame = tickets(400, n_tags=40)
    frame.assign(topics=frame["topics"].str.split("|")).to_json(
        old := tmp_path / "old.json", orient="records"
    )
    said = invoke("train", old, "--tags", "topics", "-o", model := tmp_path / "m.model", *QUICK).stdout
    assert "Of 40 labels" in said and "tâgbt" in said and "tâgaa" not in said
    invoke("predict", model, old, "-o", output := tmp_path / "out.json", "--keep-labels")
    rows = json.loads(output.read_text(encoding="utf-8"))
    assert list(rows[0]) == ["ticket_id", "body", "topics", "topics_confidence", "topics_true"]
    assert np.mean([set(row["topics"]) == set(row["topics_true"]) for row in rows]) > 0.7
    invoke("predict", model, old, "-o", output, "--label-columns")
    assert len(json.loads(output.read_text(encoding="utf-8"))[0]) == 84


def test_the_page_shows_each_labels_worst_mistakes_as_text(model, tmp_path):
    frame = tickets(40, seed=1)
    frame.loc[6, ["body", "topics"]] = "<b>the doors</b>", "tâgaa"
    frame.to_csv(tmp_path / "new.csv", index=False)
    invoke("evaluate", model, tmp_path / "new.csv", "-o", tmp_path)
    first = (tmp_path / "report.html").read_text(encoding="utf-8").split("<section")[1]
    missed = first.partition("False alarms")[0]
    assert "Missed: 1" in missed and "Row 7" in missed and "&lt;b&gt;the doors" in missed
