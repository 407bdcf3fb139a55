import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from support import CASES, cli, mixed

from lcos_meka import DataError, RareLabelClassifier, load, load_model, make_imbalanced, save


def test_the_demo_compares_the_six_learners(tmp_path):
    result = cli("demo", cwd=tmp_path)
    assert result.returncode == 0
    # How many lines of progress there are, and of which step, depends on the machine's speed.
    assert [line for line in result.stderr.splitlines() if not re.search(r" at \d\d:\d\d:\d\d\.", line)] == []
    rows = pd.read_csv(tmp_path / "lcos-meka-demo" / "results.csv")
    assert set(rows["learner"]) == {"BR", "CC", "CLR", "HOMER", "ECC", "MLkNN"} and len(rows) == 90
    assert rows[["macro_f1", "macro_auc", "hamming_loss", "ranking_loss"]].notna().all(axis=None)
    assert (rows["rows_added"] > 0).tolist() == (rows["sampler"] != "none").tolist()
    f1 = rows.pivot_table("macro_f1", "learner", "sampler")
    assert (f1["taught"] > f1["none"]).all() and f1.mean().idxmax() == "taught"


def test_the_doctor_passes_and_fails(tmp_path):
    assert [line.split()[0] for line in cli("doctor").stdout.splitlines()] == ["ok"] * 9
    result = cli("doctor", env={"JAVA_HOME": str(tmp_path)})
    assert result.returncode == 1 and "FAILED  Java" in result.stdout


def test_describe_draws_four_pictures(arff):
    result = cli("describe", arff, "--plot", arff.parent / "pictures", "--plot-label", "rare")
    assert "MeanIR" in result.stdout and result.stdout.count("minority") == 3
    assert [path.read_bytes()[:4] for path in (arff.parent / "pictures").iterdir()] == [b"\x89PNG"] * 4


def test_resample_prints_the_counts_before_and_after(arff):
    output = arff.with_name("more.csv")
    result = cli(
        "resample", arff, "-o", output, "--sampler", "MLROS", "--set", "n_new_rows=12", "--provenance"
    )
    rows = pd.read_csv(output)
    assert rows["lcos_synthetic"].sum() == 12
    assert ["rare", str(int(mixed().Y[:, 4].sum())), str(rows["rare"].sum())] in map(
        str.split, result.stdout.splitlines()
    )


def test_train_then_predict_on_rows_without_labels_in_another_order(arff):
    model, new, output = (arff.with_name(name) for name in ("plots.model", "new.csv", "predicted.csv"))
    assert "Precision" in cli("train", arff, "-o", model, "--objective", "micro_f1").stdout
    save(mixed(20, seed=5), new)
    rows = pd.read_csv(new, dtype=str)[mixed().feature_names[::-1]].assign(plot_id=range(100, 120))
    rows.to_csv(new, index=False)
    assert cli("predict", model, new, "-o", output).returncode == 0
    expected = (
        RareLabelClassifier(objective="micro_f1", random_state=0)
        .fit(load(arff))
        .predict_with_confidences(mixed(20, seed=5))
    )
    predicted = pd.read_csv(output)
    assert predicted.columns[[0, 1, 7]].tolist() == ["plot_id", "common", "common_confidence"]
    np.testing.assert_allclose(predicted.iloc[:, 1:], np.hstack(expected))

    rows.drop(columns="soil").to_csv(new, index=False)
    assert "needs 'soil'" in cli("predict", model, new, "-o", output).stderr


def test_a_model_that_is_damaged_or_newer_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "newer", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"version": 99}))
    with pytest.raises(DataError, match="format version 99"):
        load_model(tmp_path / "newer")
    (tmp_path / "cut").write_bytes((tmp_path / "newer").read_bytes()[:40])
    with pytest.raises(DataError, match="not a whole lcos-meka model"):
        load_model(tmp_path / "cut")


def assert_one_message(result, cause, folder):
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1 and cause in result.stderr, (
        result.stderr
    )
    assert not list(folder.glob("out*"))


@pytest.mark.parametrize(
    ("case", "arguments", "env", "cause"),
    [
        ("bom-crlf", [], {"JAVA_HOME": "/no/java"}, "holds no runtime of Java 11 or newer. Install"),
        ("multi-target", [], {}, "'fern' has '2'"),
        ("bom-crlf", ["--set", "k_neighbors=0"], {}, "k_neighbors must be a whole number of at least 1"),
        ("bom-crlf", ["--set", "sampling_ratio=1e12"], {}, "GB of memory"),
        ("bom-crlf", ["--heap", "much"], {}, "such as 512m"),
        ("truncated-last-row", [], {}, "line 73"),
        ("absent", [], {}, "does not exist"),
    ],
)
def test_a_mistake_gives_one_message_and_no_file(tmp_path, case, arguments, env, cause):
    result = cli("resample", CASES / case / "data.arff", "-o", tmp_path / "out.arff", *arguments, env=env)
    assert_one_message(result, cause, tmp_path)


def test_a_full_heap_gives_one_message_and_no_file(tmp_path):
    save(make_imbalanced(150_000, random_state=0), tmp_path / "large.arff")
    result = cli("resample", tmp_path / "large.arff", "-o", tmp_path / "out.arff", "--heap", "24m")
    assert_one_message(result, "Java ran out of memory", tmp_path)


@pytest.mark.parametrize(("arguments", "missing"), [(["train"], "FILE"), (["resample", "x.csv"], "--output")])
def test_a_missing_argument_is_named_without_a_traceback(arguments, missing):
    result = cli(*arguments)
    assert result.returncode == 2
    assert missing in result.stderr.splitlines()[-1]
