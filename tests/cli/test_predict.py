import inspect
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
import typer
from support import CASES, TESTS
from typer.testing import CliRunner

from lcos_meka import DataError, MLkNN, load, load_model, save_model
from lcos_meka.cli.app import app
from lcos_meka.formats.reading import Reading

KINDS = ["None", "01", "1", "Severe"]


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Each kind has a label of its own, except the last, which has none."""
    folder, kinds = tmp_path_factory.mktemp("model"), np.resize(KINDS, 120)
    labels = {
        name: (kinds == kind).astype(int) for name, kind in zip(["p", "tall q", "r"], KINDS, strict=False)
    }
    pd.DataFrame({"x": np.arange(120) % 7 / 8, "kind": kinds, **labels}).to_csv(
        folder / "old.csv", index=False
    )
    save_model(MLkNN().fit(load(folder / "old.csv", labels=-3, nominal="kind")), folder / "model")
    return folder / "model"


@pytest.fixture
def predict(model, tmp_path):
    def predict(text, *flags):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        said = invoke("predict", model, tmp_path / "new.csv", "-o", tmp_path / "out.csv", *flags).stderr
        return pd.read_csv(tmp_path / "out.csv", dtype=str, keep_default_na=False), said

    return predict


@pytest.mark.parametrize("kind", KINDS[:3])
def test_a_row_alone_gets_the_answer_of_its_kind(predict, model, tmp_path, kind):
    expected = [int(kind == other) for other in KINDS[:3]]
    assert predict(f"kind,x\n{kind},0.25\n")[0].iloc[0, :3].astype(int).tolist() == expected
    (tmp_path / "labelled.csv").write_text(f"kind,x,p\n{kind},0.25,0\n", encoding="utf-8")
    assert load_model(model).predict(load(tmp_path / "labelled.csv", labels="p")).tolist() == [expected]


def test_other_columns_come_back_as_typed(predict):
    typed = [["01234", "12345678901234567890", "1.50", "NA"], ["00501", "-7", "1,5", "+44 20 7946"]]
    rows = "".join('"' + '","'.join(row) + '",0.5,1\n\n' for row in typed)
    output, said = predict("zip,account,price,phone,x,kind\n" + rows)
    assert output.iloc[:, :4].to_numpy().tolist() == typed and "2 empty line(s): 3, 5" in said


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("R,x,kind,tall q,p\nno,0.5,1,yes,yes\n?,0.5,1,?,?\n", []),
        ("x,kind,tags\n0.5,1,p|Tall Q|new\n0.5,1,?\n", ["--tags", "tags"]),
    ],
)
def test_true_labels_are_kept_when_asked(predict, text, flags):
    assert predict(text, *flags)[0].shape[1] == 6
    output, said = predict(text, "--keep-labels", *flags)
    assert output[["p_true", "tall q_true", "r_true"]].to_numpy().tolist() == [["1", "1", "0"], [""] * 3]
    assert "taken as unknown" in said


@pytest.mark.parametrize(("cell", "expected"), [("tall q", ["0", "1", "0"]), ("p r", ["1", "0", "1"])])
def test_the_models_labels_say_how_a_lone_cell_of_tags_is_parted(predict, cell, expected):
    assert (
        predict(f"x,kind,t\n0.5,1,{cell}\n", "--tags", "t", "--keep-labels")[0].iloc[0, 6:].tolist()
        == expected
    )


def test_true_labels_that_are_not_there_cannot_be_kept(predict):
    with pytest.raises(DataError, match="lack the labels 'tall q', 'r'"):
        predict("x,kind,p\n0.5,1,0\n", "--keep-labels")


def test_at_least_one_fills_only_the_rows_that_have_no_label(predict):
    text = "x,kind\n0.5,Severe\n0.5,1\n"
    plain, said = predict(text)
    assert plain.iloc[:, :3].astype(int).sum(axis=1).tolist() == [0, 1] and "--at-least-one" in said
    filled = predict(text, "--at-least-one")[0].astype(float).to_numpy()
    assert filled[:, :3].tolist() == np.eye(3)[filled[:, 3:].argmax(axis=1)].tolist()


def test_a_feature_that_is_missing_or_far_out_is_noted(predict):
    assert "Note" not in predict("x,kind\n1,1\n,01\n")[1]
    said = predict("x,kind\n750,\n0.5,\n-250,\n")[1]
    assert "Missing in every row, so the model had to do without: 'kind'" in said
    assert "'x' in 2 row(s), trained on 0 to 0.75" in said


def test_a_libsvm_row_that_lacks_the_last_features_has_zeros_there(tmp_path):
    model = MLkNN().fit(load(CASES / "libsvm-multilabel" / "data.svm"))
    save_model(model, tmp_path / "model")
    (tmp_path / "new.svm").write_text("2 1:4.5 2:4\n")
    invoke("predict", tmp_path / "model", tmp_path / "new.svm", "-o", tmp_path / "out.csv", "--keep-labels")
    output = pd.read_csv(tmp_path / "out.csv").to_numpy()
    np.testing.assert_allclose(
        output[:, 4:], np.hstack([model.predict_proba([[4.5, 4, 0, 0, 0]]), [[0, 0, 1, 0]]])
    )


def test_a_model_of_the_first_release_predicts_from_a_file(tmp_path):
    model, rows = (TESTS / "stored" / "v1" / name for name in ("thresholds.model", "plots.arff"))
    invoke("predict", model, rows, "-o", tmp_path / "out.parquet")
    confidences = pd.read_parquet(tmp_path / "out.parquet").filter(like="_confidence")
    np.testing.assert_array_equal(confidences, load_model(model).predict_proba(load(rows)))


def test_every_reading_option_is_a_keyword_of_load_and_a_flag_of_each_command_that_reads():
    names = {field.name for field in fields(Reading)}
    assert set(inspect.signature(load).parameters) == {"path", "schema", *names}
    commands = typer.main.get_command(app).commands
    for name in ("describe", "resample", "predict", "explorer"):
        assert names <= {parameter.name for parameter in commands[name].params}


def test_resample_names_keep_whole_only_if_it_wrote_fractions(tmp_path):
    rows = "".join(f"{i * i % 11},{i % 7}.5,{i % 2},{int(i % 5 == 0)}\n" for i in range(40))
    (source := tmp_path / "in.csv").write_text("stems,ph,moss,fern\n" + rows, encoding="utf-8")
    command = "resample", source, "-o", tmp_path / "out.csv", "--labels", -2, "--sampler", "mlsol"
    assert "columns: 'stems'. --set keep_whole=true" in invoke(*command, "--set", "keep_whole=false").stderr
    assert "keep_whole" not in invoke(*command).stderr


@pytest.mark.parametrize("sampler", ["mlsol", "mlrus"])
def test_a_row_number_is_no_feature_after_resampling(tmp_path, sampler):
    rows = "".join(f"{i},{i % 7}.5,{i % 2},{int(i % 5 == 0)}\n" for i in range(80))
    (source := tmp_path / "in.csv").write_text("Rank,ph,moss,fern\n" + rows, encoding="utf-8")
    invoke("resample", source, "-o", tmp_path / "out.csv", "--labels", -2, "--sampler", sampler)
    assert load(tmp_path / "out.csv", labels=-2).feature_names == ["ph"]


def test_a_model_of_text_reads_a_lone_row_as_text_and_notes_when_there_is_none(tmp_path):
    rows = "".join(f"{['very wet', 'quite dry'][i % 2]} on day {i},{1 - i % 2},{i % 2}\n" for i in range(60))
    (old := tmp_path / "old.csv").write_text("remark,moss,heath\n" + rows, encoding="utf-8")
    invoke("train", old, "--labels", -2, "-o", model := tmp_path / "model")
    new, output = tmp_path / "new.csv", tmp_path / "out.csv"
    new.write_text("remark\ndry\n")
    invoke("predict", model, new, "-o", output)
    assert pd.read_csv(output).iloc[0, :3].tolist() == ["dry", 0, 1]
    new.write_text("key,remark\nk1,\n")
    assert "to do without: 'remark'" in invoke("predict", model, new, "-o", output).stderr
