"""Resampled data says so wherever it goes, and folds part no rows that belong together."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lcos_meka import (
    MLRUS,
    MLSOL,
    REMEDIAL,
    DataError,
    Dataset,
    StratifiedFolds,
    from_instances,
    load,
    make_imbalanced,
    save,
    stratified_split,
)
from lcos_meka.data.kinship.marks import lineage_in_relation, marked_relation
from lcos_meka.features.step import encoded
from lcos_meka.folds.splitting import fold_groups, fold_notes, folds_of, stratified_folds
from lcos_meka.java.jvm import java_class
from lcos_meka.samplers.foreign import as_sampler

DATA = make_imbalanced(200, random_state=0)
SAMPLER = MLSOL(random_state=0)
RESAMPLED = SAMPLER.resample(DATA)
TWICE = np.r_[np.arange(200), np.arange(60)]


def labels(n_rows):
    return np.random.default_rng(1).random((n_rows, 3)) < [0.5, 0.2, 0.1]


def sentences(n_rows):
    words = np.random.default_rng(0).choice([a + b + "o" for a in "bdfgkl" for b in "aeiu"], (n_rows, 9))
    return np.array([" ".join(row) for row in words], dtype=object)


def parted(data, same):
    """How many test rows have a row with the same value of `same` among their training rows."""
    return sum(np.isin(same[test], same[training]).sum() for training, test in folds_of(data, 5, 0))


def test_the_lineage_survives_taking_rows_and_pickling():
    order = np.random.default_rng(0).permutation(len(RESAMPLED))
    lineage = pickle.loads(pickle.dumps(RESAMPLED.take(order))).lineage
    np.testing.assert_array_equal(lineage.added, SAMPLER.is_synthetic_[order])
    np.testing.assert_array_equal(lineage.parents, SAMPLER.parents_[order])
    assert DATA.lineage is None and MLSOL(n_new_rows=0).resample_quietly(DATA)[0].lineage is None


@pytest.mark.parametrize("ending", ["arff", "csv", "xlsx", "parquet", "svm"])
@pytest.mark.parametrize("sampler", [SAMPLER, MLRUS(random_state=0), REMEDIAL()])
def test_every_format_keeps_the_mark_unless_told_not_to(tmp_path, ending, sampler):
    resampled = sampler.resample(DATA)
    for mark in (True, False):
        save(resampled, tmp_path / f"{mark}.{ending}", mark=mark)
    marked, plain = (load(tmp_path / f"{mark}.{ending}", labels=-6) for mark in (True, False))
    np.testing.assert_array_equal(marked.lineage.added, sampler.is_synthetic_)
    assert plain.lineage is None and len(plain.columns) == len(DATA.columns)
    assert marked.feature_names == plain.feature_names


def test_a_marked_table_can_be_resampled_again_and_written_as_arff(tmp_path):
    save(RESAMPLED, tmp_path / "once.csv")
    again = MLSOL(random_state=1).resample(load(tmp_path / "once.csv", labels=-6))
    for name in ("twice.csv", "twice.arff"):
        save(again, tmp_path / name)
        assert load(tmp_path / name, labels=-6).original_rows.tolist() == list(range(200))
    assert "lcos_synthetic" not in (tmp_path / "twice.arff").read_text(encoding="utf-8")


def test_provenance_columns_give_the_parents_back(tmp_path):
    save(RESAMPLED.with_provenance(), tmp_path / "out.csv")
    np.testing.assert_array_equal(load(tmp_path / "out.csv", labels=-6).lineage.parents, SAMPLER.parents_)


@pytest.mark.parametrize("name", ["LCOS_SYNTHETIC", "Lcos Synthetic"])
def test_the_mark_outlives_a_respelled_header(tmp_path, name):
    save(RESAMPLED, tmp_path / "out.csv")
    (tmp_path / "out.csv").write_text(
        (tmp_path / "out.csv").read_text(encoding="utf-8").replace("lcos_synthetic", name), encoding="utf-8"
    )
    data = load(tmp_path / "out.csv", labels=-6)
    assert len(data.original_rows) == 200 and data.feature_names == DATA.feature_names


def test_ids_and_shuffled_row_numbers_are_no_features_and_arff_keeps_the_groups(tmp_path):
    shuffled = np.random.default_rng(0).permutation(200)
    frame = pd.DataFrame({"patient_id": np.arange(200) // 4, "x": DATA.X[:, 0], "index": shuffled % 2})
    assert Dataset.from_arrays(frame.assign(n=shuffled), DATA.Y).feature_names == ["x", "index"]
    save(Dataset.from_arrays(frame, DATA.Y), tmp_path / "out.arff")
    data = load(tmp_path / "out.arff")
    assert (data.feature_names, data.schema.grouped_by) == (["x", "index"], ("patient_id",))
    assert "patient_id" in load(tmp_path / "out.arff", numeric="patient_id").feature_names


def test_meka_reads_the_marked_relation_and_the_mark_outlives_its_moving_the_labels():
    rows = RESAMPLED.to_instances().jobject
    assert str(rows.relationName()).startswith("generated lcos-resampled-200-")
    java_class("meka.core.MLUtils").prepareData(rows)
    assert rows.classIndex() == 6 and len(from_instances(rows).original_rows) == 200


def test_no_row_passes_for_original_once_the_rows_are_reordered():
    relation = marked_relation("plots: -C 6", RESAMPLED.lineage, RESAMPLED.Y)
    assert lineage_in_relation(relation, RESAMPLED.Y).added.sum() == 60
    lineage = lineage_in_relation(relation, RESAMPLED.Y[::-1])
    assert lineage.added.all()
    with pytest.raises(DataError, match="resampled"):
        folds_of(replace(RESAMPLED, lineage=lineage), 3, 0)


def test_columns_are_judged_on_the_original_rows(tmp_path):
    names = [f"plot{a}{b}" for a in "abcde" for b in "abcdefgh"]
    table = pd.DataFrame({"n": range(40), "name": names, "x": DATA.X[:40, 0]})
    table.join(pd.DataFrame(labels(40) * 1).add_prefix("y")).to_csv(tmp_path / "in.csv", index=False)
    data = load(tmp_path / "in.csv", labels=-3)
    save(MLSOL(n_new_rows=200, random_state=0).resample(data), tmp_path / "out.csv")
    back = load(tmp_path / "out.csv", labels=-3)
    assert (back.feature_names, back.sources, back.groups) == (["x"], (), None)


def test_folds_test_only_original_rows_and_train_on_offspring_only_beside_both_parents():
    order = np.random.default_rng(0).permutation(len(RESAMPLED))
    folds = folds_of(RESAMPLED.take(order), 4, 0)
    assert sorted(order[np.concatenate([test for _, test in folds])]) == list(range(200))
    for training, test in folds:
        unrelated = ~np.isin(SAMPLER.parents_, order[test]).any(axis=1)
        assert sorted(order[training]) == np.flatnonzero(unrelated).tolist()
        assert order[training].max() >= 200


def test_rows_whose_parents_are_a_guess_are_in_no_fold():
    class Blend:
        def fit_resample(self, X, Y):
            return np.vstack([X, (X[:20] + X[20:40]) / 2]), np.vstack([Y, Y[:20]])

    folds = folds_of(as_sampler(Blend()).resample(DATA), 3, 0)
    assert max(np.concatenate(split).max() for split in folds) == 199


def test_no_split_takes_resampled_data():
    for split in (stratified_split, lambda data: list(StratifiedFolds().split(data))):
        with pytest.raises(DataError, match="was resampled"):
            split(RESAMPLED)


@pytest.mark.parametrize("form", ["dense", "sparse", "missing", "text", "encoded text"])
def test_copies_stay_in_one_fold(form):
    X = {
        "sparse": sparse.csr_matrix(np.where(DATA.X > -0.5, DATA.X, 0)),
        "missing": np.where(DATA.X > 1, np.nan, DATA.X),
        "dense": DATA.X,
    }.get(form, sentences(200))
    data = Dataset.from_arrays(X[TWICE], DATA.Y[TWICE])
    data = encoded(data) if form == "encoded text" else data
    assert parted(data, TWICE) == 0 and fold_notes(data)
    assert parted(data.with_independent_rows(), TWICE) > 60


def test_copies_join_groups():
    groups = np.arange(260) // 2
    data = replace(DATA.take(TWICE), groups=groups)
    assert parted(data, TWICE) == parted(data, groups) == 0


@pytest.mark.parametrize(
    ("n_values", "n_columns", "repeated"), [(2, 3, 1), (2, 12, 1), (70, 2, 1), (2, 3, 10)]
)
def test_rows_that_are_equal_by_chance_are_no_copies(n_values, n_columns, repeated):
    X = np.random.default_rng(0).integers(n_values, size=(500, n_columns))
    data = Dataset.from_arrays(np.tile(X, repeated), labels(500))
    assert len(np.unique(X, axis=0)) < 500 and fold_groups(data) is None
    np.testing.assert_array_equal(folds_of(data, 5, 0)[0][1], stratified_folds(data.Y, 5, 0)[0][1])


def test_answers_that_go_together_make_no_copies():
    rng = np.random.default_rng(0)
    X = (rng.random((3, 30)) < 0.4)[rng.integers(3, size=1000)] ^ (rng.random((1000, 30)) < 0.05)
    groups = fold_groups(Dataset.from_arrays(X, labels(1000)))
    assert len(np.unique(X, axis=0)) < 600 and (groups is None or groups.max() > 980)


def test_an_id_whose_values_repeat_gives_the_groups_also_after_the_feature_step():
    patients = np.arange(200) // 4
    frame = pd.DataFrame({"patient_id": patients, "ward_id": np.arange(200) % 3, "said": sentences(200)})
    data = Dataset.from_arrays(frame, DATA.Y)
    assert data.schema.grouped_by == ("patient_id",) and "'patient_id'" in fold_notes(data)[0]
    assert parted(encoded(data), patients) == 0
    for overruled in ({"independent_rows": True}, {"numeric": "patient_id"}):
        assert Dataset.from_arrays(frame, DATA.Y, **overruled).groups is None
