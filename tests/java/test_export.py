"""Exported models, which plain Java opens."""

import numpy as np
import pandas as pd
import pytest
from support import TESTS, assert_beats_a_constant, cli, java, mixed, tickets

from lcos_meka import (
    Dataset,
    JavaError,
    MekaClassifier,
    ParameterError,
    export_model,
    load,
    make_learner,
    save,
)
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.installation import jars
from lcos_meka.java.jvm import call, java_class

NO_PYTHON = {"path": jars(), "env": {"PATH": "", "LCOS_MEKA_PYTHON": "absent"}}
BAYES = "meka.classifiers.multilabel.BR -W NaiveBayes"


def table(n_rows, seed):
    rng, rows = np.random.default_rng(seed), tickets(n_rows, seed)
    noisy = rng.random(n_rows) < 0.1
    return rows.assign(
        fault=rows.fault ^ noisy,
        plan=np.where(rows.billing ^ noisy, "pro", rng.choice(["free", "team"], n_rows)),
        opened=(np.datetime64("2024-01-01") + rng.integers(900, size=n_rows)).astype(str),
        age=np.where(noisy, np.nan, rng.normal(rows.fault).round(2)),
    )


def exported(model, folder):
    export_model(model, folder / "weka.model")
    return java_class("lcosmeka.export.ExportedModel").open(str(folder / "weka.model"))


def labels_of(model, record):
    known = java_class("java.util.HashMap")()
    for name, value in record.items():
        known.put(name, None if pd.isna(value) else str(value))
    return list(call("tagging", lambda: model.labelsOf(known)))


@pytest.mark.parametrize(
    "method",
    [
        "BR",
        "MLkNN",
        "CLR",
        "Taught(BR)",
        f"Taught({BAYES})",
        "Thresholds(CC)",
        "Ensemble(BR, n_estimators=3)",
        "Resampled(HOMER, sampler=lcos)",
        "LDAML(BR)",
        "Thresholds(meka.classifiers.multilabel.RAkEL -k 2)",
    ],
)
def test_java_gives_the_labels_that_predict_gives(method, tmp_path):
    training, new = table(150, 0), table(60, 1)
    training["both"], new["both"] = training.billing & training.fault, new.billing & new.fault
    names = ["billing", "fault", "both"]
    model = make_learner(method, seed=0).fit(load(training, labels=names))
    answer = model.predict_with_confidences(new.drop(columns=names))
    in_java = exported(model, tmp_path)
    found = [labels_of(in_java, record) for record in new.drop(columns=names).to_dict("records")]
    assert found == [list(np.array(names)[row == 1]) for row in np.asarray(answer.labels)]
    assert_beats_a_constant(
        new[names].to_numpy(int), np.asarray(answer.labels), np.asarray(answer.confidences)
    )


def test_a_record_that_lacks_a_column_or_has_a_word_for_a_number_is_refused(tmp_path):
    model = exported(make_learner("BR").fit(load(table(80, 0), ["billing", "fault"])), tmp_path)
    record = {"body": "please refund", "plan": "PRO", "opened": "2025-03-01", "age": 0.1}
    assert "billing" in labels_of(model, record)
    with pytest.raises(JavaError, match="needs 'age'"):
        labels_of(model, {name: value for name, value in record.items() if name != "age"})
    with pytest.raises(JavaError, match="'old' in the column 'age'"):
        labels_of(model, record | {"age": "old"})


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (make_learner("Logistic"), "only in Python.*train FILE --learner BR"),
        (make_learner("Taught(FastMLkNN)"), "only in Python"),
        (MekaClassifier("PythonClassifier", "-learner Logistic"), "only in Python"),
        (MekaClassifier("BR", threshold="PCut1"), "depend on the rows.*a number"),
    ],
)
def test_a_model_that_cannot_be_exported_is_refused_with_the_way_to_one_that_can(model, cause, tmp_path):
    with pytest.raises(ParameterError, match=cause):
        export_model(model.fit(mixed(80)), tmp_path / "weka.model")
    assert not list(tmp_path.iterdir())


def test_the_command_exports_a_model_of_text_and_the_example_tags_a_record_without_python(tmp_path):
    tickets(200).to_csv(tmp_path / "tickets.csv", index=False)
    cli("train", "tickets.csv", "--labels", "billing,fault", "--learner", "BR", "-o", "model", cwd=tmp_path)
    assert "ExportedModel.open" in cli("export", "model", "-o", "weka.model", cwd=tmp_path).stdout
    assert "is an input" in cli("export", "model", "-o", "model", cwd=tmp_path).stderr
    example = TESTS.parent / "examples" / "TagOneRecord.java"
    tagged = java(example, tmp_path / "weka.model", "body=hello team it is broken today", **NO_PYTHON)
    assert tagged.stdout.strip() == "[fault]", tagged.stderr


def test_mekas_command_line_scores_an_exported_model_on_columns_in_another_order(tmp_path):
    model, test = make_learner("Thresholds(BR)", seed=0).fit(mixed()), mixed(seed=1)
    export_model(model, tmp_path / "weka.model")
    turned = Dataset.from_columns(test.X[:, ::-1], test.Y, test.features[::-1], test.label_names)
    save(with_labels_first(turned), tmp_path / "test.arff")
    words = "-l", tmp_path / "weka.model", "-T", tmp_path / "test.arff"
    printed = java("lcosmeka.export.ExportedModel", *words, "-verbosity", 3, **NO_PYTHON).stdout
    (loss,) = (line.split()[-1] for line in printed.splitlines() if line.startswith("Hamming loss"))
    assert float(loss) == pytest.approx(np.mean(model.predict(test) != test.Y), abs=6e-4)
