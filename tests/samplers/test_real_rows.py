"""New rows that could be real, and rows that are text."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lcos_meka import LCOS, MLROS, Dataset, LcosMekaWarning, load, make_imbalanced, make_sampler, save
from lcos_meka.data.matrices import dense
from lcos_meka.samplers.whole import broken_columns

INTERPOLATING = ["lcos", "lcos-extended", "mlsol", "mlsmote"]
DATA = make_imbalanced(300, random_state=0)
TEXTS = [f"note number {row}" for row in range(300)]


def coded(dtype):
    """A number, a count, a rare flag, then two one-hot codes, of which the second lacks its first value."""
    rng = np.random.default_rng(0)
    soil, crop = (pd.Series(rng.choice(list("abcd"), 300)) for _ in range(2))
    plain = {"x": DATA.X[:, 0], "count": rng.integers(-3, 9, 300), "flag": (soil == "d") & (DATA.X[:, 1] > 0)}
    return (
        pd.DataFrame(plain)
        .astype({"flag": dtype})
        .join(
            [
                pd.get_dummies(soil, prefix="soil", dtype=dtype),
                pd.get_dummies(crop, prefix="crop", dtype=dtype, drop_first=True),
            ]
        )
    )


@pytest.mark.parametrize("dtype", [bool, int])
@pytest.mark.parametrize("name", INTERPOLATING)
def test_a_frames_counts_stay_whole_and_its_codes_one_hot(name, dtype):
    frame, sampler = coded(dtype), make_sampler(name, {"n_new_rows": 500}, 0)
    X, _ = sampler.fit_resample(frame, DATA.Y)
    new, (seeds, references) = X[300:], (frame.iloc[rows] for rows in sampler.parents_[300:].T)
    assert (new["count"] % 1 == 0).all() and new["flag"].isin([0, 1]).all() and (new["x"] % 1 != 0).all()
    assert (new.filter(like="soil").sum(axis=1) == 1).all() and new.filter(like="crop").sum(axis=1).max() == 1
    is_a_parents = [
        (new.iloc[:, 3:].to_numpy() == p.iloc[:, 3:].to_numpy()).all(axis=1) for p in (seeds, references)
    ]
    assert all(same.any() for same in is_a_parents)
    if name == "lcos":  # Its parents are far enough apart to differ in both codes, which move apart.
        assert not np.any(is_a_parents, axis=0).all()
    assert (
        (new["count"].to_numpy() != seeds["count"])
        & (new["count"].to_numpy() != references["count"].to_numpy())
    ).any()


def test_a_code_stays_one_hot_wherever_its_columns_stand():
    frame = coded(int)[["soil_a", "x", "crop_b", "soil_b", "crop_c", "soil_c", "count", "soil_d", "crop_d"]]
    X, _ = LCOS(random_state=0).fit_resample(frame, DATA.Y)
    assert len(X) > 400 and (X.filter(like="soil").sum(axis=1) == 1).all()
    assert X.filter(like="crop").sum(axis=1).max() == 1


@pytest.mark.parametrize(
    ("form", "by_default"),
    [("csv", True), ("parquet", True), ("xlsx", True), (int, True), ("arff", False), (float, False)],
)
def test_the_input_decides_on_whole_numbers_unless_keep_whole_does(tmp_path, form, by_default):
    counts = np.rint(10 * DATA.X[:, :3])
    data = Dataset.from_arrays(counts.astype(float if isinstance(form, str) else form), DATA.Y)
    if isinstance(form, str):
        save(data, tmp_path / f"counts.{form}")
        data = load(tmp_path / f"counts.{form}", labels=-6)
    for keep_whole, expected in ((None, by_default), (True, True), (False, False)):
        X = make_sampler("mlsol", {"keep_whole": keep_whole}, 0).resample(data).X
        assert np.all(X % 1 == 0) == expected


@pytest.mark.parametrize("name", INTERPOLATING)
def test_keep_whole_treats_sparse_and_dense_alike(name):
    X, sampler = coded(int).to_numpy(float), make_sampler(name, {"keep_whole": True}, 0)
    a, b = (dense(sampler.fit_resample(rows, DATA.Y)[0]) for rows in (X, sparse.csr_matrix(X)))
    np.testing.assert_array_equal(a, b)


@pytest.mark.parametrize("dtype", [bool, int])
def test_broken_columns_are_named_unless_kept_whole(dtype):
    data = Dataset.from_arrays(coded(dtype), DATA.Y)
    broken = broken_columns(data, LCOS(keep_whole=False, random_state=0).resample(data))
    assert {"count", "soil_a", "soil_d"} <= set(broken) and "x" not in broken
    assert not broken_columns(data, LCOS(keep_whole=True, random_state=0).resample(data))
    assert not broken_columns(data, MLROS(random_state=0).resample(data))


@pytest.mark.parametrize("name", ["mlros", "mlrus", "lpros", "lprus", "remedial"])
@pytest.mark.parametrize(
    "X",
    [TEXTS, np.array(TEXTS), np.array([TEXTS, range(300)], dtype=object).T, pd.Series(TEXTS, name="note")],
    ids=["list", "strings", "objects", "series"],
)
@pytest.mark.filterwarnings("error::lcos_meka.LcosMekaWarning")
def test_samplers_that_copy_or_delete_take_texts(name, X):
    sampler = make_sampler(name, seed=0)
    texts, Y = sampler.fit_resample(X, DATA.Y)
    assert len(texts) == len(Y) != 300 and isinstance(texts, type(X))
    assert np.asarray(texts).tolist() == np.asarray(X)[sampler.sample_indices_].tolist()


def test_with_only_ids_lcos_names_the_samplers_that_work():
    frame = pd.DataFrame({"key": [f"K{n}" for n in range(300)]})
    with pytest.warns(LcosMekaWarning, match="mlros, mlrus"):
        assert LCOS().fit_resample(frame, DATA.Y)[0].equals(frame)


def test_what_a_frames_reading_set_aside_is_said():
    frame, sampler = pd.DataFrame(DATA.X).add_prefix("x").assign(remark=TEXTS), LCOS(random_state=0)
    with pytest.warns(LcosMekaWarning, match="'remark'"):
        sampler.fit_resample(frame, DATA.Y)
    assert "'remark'" in sampler.notes_[0]
