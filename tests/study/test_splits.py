import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from lcos_meka import (
    DataError,
    LcosMekaError,
    LcosMekaWarning,
    LinearSVM,
    load,
    make_imbalanced,
    open_study,
    run_study,
)
from lcos_meka.classifiers.metrics import score_predictions
from lcos_meka.cli.app import app
from lcos_meka.study import planning
from lcos_meka.study.specification import read_specification


def planned(entry, folder=None, **settings):
    spec = read_specification(
        {"datasets": [entry], "samplers": ["none"], "learners": ["LinearSVM"], **settings}
    )
    datasets = spec.load_datasets(folder)
    return next(iter(datasets.values())), [job.test_rows.tolist() for job, _ in planning.plan(spec, datasets)]


@pytest.fixture
def visits(tmp_path):
    """Features tell the patient, and labels are drawn for each patient at random."""
    rng, patient = np.random.default_rng(0), np.arange(600) // 5
    X = rng.normal(size=(120, 6))[patient] + rng.normal(scale=0.02, size=(600, 6))
    table = pd.DataFrame(X.round(3), columns=list("abcdef")).assign(patient=patient, site=patient % 3)
    table[["y1", "y2", "y3", "y4"]] = (rng.random((120, 4)) < 0.4)[patient].astype(int)
    table.to_csv(tmp_path / "visits.csv", index=False)
    return {"path": str(tmp_path / "visits.csv"), "labels": "y*"}


def test_labels_that_only_identify_the_group_score_at_chance(visits, tmp_path):
    datasets = [
        {**visits, "name": "grouped", "groups": "Patient"},
        {**visits, "name": "leaky", "ignore": "patient", "independent_rows": True},
    ]
    study = {
        "datasets": datasets,
        "samplers": ["none"],
        "learners": ["FastMLkNN(k_neighbors=3)"],
        "repeats": 1,
    }
    results = run_study(study, tmp_path / "study")
    grouped, leaky = results.summary()["macro_auc"]
    assert grouped == pytest.approx(0.5, abs=0.06) and leaky > 0.95
    assert [facts["features"] for facts in results.manifest["datasets"].values()] == [7, 7]
    folds = pd.read_csv(results.folder / "folds.csv").query("dataset == 'grouped'")
    assert (folds.groupby(folds["row"] // 5)["fold"].nunique() == 1).all()
    tested = results.predictions("grouped", "none", "FastMLkNN(k_neighbors=3)", fold=2).rows
    assert tested.tolist() == folds.query("fold == 2")["row"].tolist()


def test_a_test_file_is_read_by_the_training_files_columns(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"soil": rng.choice(["clay", "loam", "sand"], 90), "ph": rng.random(90).round(2)})
    table["plants"] = table["soil"].map({"clay": "fern|moss", "loam": "fern", "sand": "pine"})
    table["remark"] = [f"seen on the walk number {n} by the old wall" for n in range(90)]
    table[:60].to_csv(tmp_path / "train.csv", index=False, sep=";")
    held_out = table[60:].query("soil != 'clay'")  # So it lacks a value, and a label.
    held_out[["remark", "plants", "ph", "soil"]].to_csv(tmp_path / "test.csv", index=False)
    flags = ["--tags", "plants", "--text", "remark", "--samplers", "none", "--learners", "LinearSVM"]
    files = [tmp_path / "train.csv", "--test", tmp_path / "test.csv", "-o", tmp_path / "out"]
    assert (
        "--nominal=soil" in CliRunner().invoke(app, ["compare", *map(str, files), *flags]).exception.args[0]
    )
    outcome = CliRunner().invoke(app, ["compare", *map(str, files), *flags, "--nominal=soil"])
    assert outcome.exit_code == 0, outcome.output
    results = open_study(tmp_path / "out")
    assert results.table[["training_rows", "subset_accuracy"]].to_numpy().tolist() == [[60, 1]]
    assert pd.read_csv(results.folder / "folds.csv")["fold"].tolist() == [0] * 60 + [1] * len(held_out)
    split, _ = planned(
        {"path": files[0], "test": files[2], "tags": "plants", "text": "remark", "nominal": "soil"}
    )
    assert split.data.texts(*split.data.text_columns)[60:].tolist() == held_out["remark"].tolist()


def test_birds_runs_on_its_published_files_as_it_would_by_hand(data_folder, tmp_path):
    training, test = (load(data_folder / "birds" / f"birds-{part}.arff") for part in ("train", "test"))
    by_hand = score_predictions(test, *LinearSVM().fit(training).predict_with_confidences(test))
    datasets = [{"name": "birds", "test": True}, {"name": "objects", "data": training, "test": test}]
    study = {"datasets": datasets, "prepare": False, "samplers": ["none"], "learners": ["LinearSVM"]}
    results = run_study(study, tmp_path, data_folder=data_folder)
    assert results.table["macro_auc"].tolist() == pytest.approx([by_hand["macro_auc"]] * 2)
    assert len(planned({"name": "birds"}, data_folder)[0].data) == len(training) + len(test)


@pytest.mark.parametrize(
    ("cells", "tests"),
    [
        ([10, 2, 2, 10, 9, 9], [[1, 2], [4, 5], [0, 3]]),
        (["b", "a", "A ", "b", "a", "b"], [[1, 2, 4], [0, 3, 5]]),
        (["Train", "test", "train", "train", "test", "train"], [[1, 4]]),
        ([-1, -1, 0, 1, 0, 1], [[2, 4], [3, 5]]),
    ],
)
def test_a_fold_column_gives_the_folds_once(cells, tests):
    entry = {"data": make_imbalanced(6, random_state=0), "fold_column": cells}
    assert planned(entry)[1] == tests and planned({**entry, "repeats": 2})[1] == tests * 2


def test_a_fold_column_is_no_feature_and_one_that_parts_a_group_is_pointed_out(visits):
    split, tests = planned({**visits, "fold_column": "site", "groups": "patient"})
    assert split.data.feature_names == list("abcdef") and list(map(len, tests)) == [200] * 3
    with pytest.warns(LcosMekaWarning, match="120 group.* both training and test rows"):
        planned({**visits, "fold_column": np.arange(600) % 2, "groups": "patient"})


def test_rows_keep_their_numbers_when_the_preparation_drops_some():
    data = make_imbalanced(60, random_state=0)
    entry = {"data": data, "fold_column": np.arange(60) % 2, "prepare": {"drop_unlabelled": True}}
    split, tests = planned(entry)
    assert split.row_numbers.tolist() == np.flatnonzero(data.Y.any(axis=1)).tolist() != list(range(60))
    assert set(split.row_numbers[tests[1]] % 2) == {1}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"groups": "patients"}, "Did you mean 'patient'"),
        ({"groups": "y1"}, "is a label"),
        ({"groups": "site"}, "3 group"),
        ({"groups": [1, 2]}, "each of the 600 rows"),
        ({"fold_column": [1] * 600}, "1 different value"),
        ({"fold_column": [1, 2, None] * 200}, "empty in 200 row.*data row 3"),
        ({"fold_column": "site", "test": "other.csv"}, "Give one of them"),
        ({"test": True}, "public data set"),
        ({"test": "absent.csv"}, "does not exist"),
        ({"test": make_imbalanced(9)}, "lack the labels 'y1'"),
        ({"encoding": "nonsense"}, "no --encoding"),
    ],
)
def test_a_wrong_split_is_refused(visits, keys, cause):
    with pytest.raises(LcosMekaError, match=cause):
        planned({**visits, **keys})


def test_the_folds_file_is_never_written_over_an_input(visits, tmp_path):
    path = (tmp_path / "visits.csv").rename(tmp_path / "folds.csv")
    with pytest.raises(DataError, match="is an input"):
        run_study({"datasets": [{**visits, "path": path}], "learners": ["LinearSVM"]}, tmp_path)


def test_a_data_set_takes_every_reading_option(tmp_path):
    (tmp_path / "rows.dat").write_bytes(
        "".join(f"{n},5;é{n % 2};{n % 2 or ''}\n" for n in range(20)).encode("cp1252")
    )
    options = {
        "format": "csv",
        "encoding": "cp1252",
        "no_header": True,
        "empty_label": "absent",
        "labels": -1,
    }
    split, _ = planned({"path": tmp_path / "rows.dat", "separator": ";", "decimal": "comma", **options})
    assert split.data.X[1].tolist() == [1.5, 1] and split.data.Y[:2, 0].tolist() == [0, 1]
