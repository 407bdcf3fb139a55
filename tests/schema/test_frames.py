import numpy as np
import pandas as pd
import pytest

from lcos_meka import MLROS, MLSOL, DataError, Dataset, LcosMekaWarning, MLkNN, load
from lcos_meka.data.layout import as_table
from lcos_meka.schema.inputs import new_rows

pytestmark = pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")


@pytest.fixture
def X():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "plot_id": rng.permutation(60) + 100,
            "remark": [f"seen on day {i}" for i in range(60)],
            "ph": rng.random(60),
            "soil": rng.choice(["clay", "None", "sand"], 60),
            "price": [f"{value:,.1f}" for value in rng.random(60) * 1e5],
            "day": pd.date_range("2024-01-01", periods=60),
            "grade": rng.integers(3, size=60),
        }
    )


@pytest.fixture
def Y(X):
    return pd.DataFrame({"moss": X["ph"] > 0.3, "fern": X["soil"] == "None"}).astype(int)


def test_a_frame_and_its_csv_file_give_the_same_columns(X, Y, tmp_path):
    X.join(Y).to_csv(tmp_path / "in.csv", index=False)
    from_file, from_frame = load(tmp_path / "in.csv", labels=-2), Dataset.from_arrays(X, Y)
    assert from_frame.feature_names == ["ph", "soil", "price", "grade"]
    assert from_frame.columns[:-2] == from_file.columns[:-2]
    np.testing.assert_array_equal(from_frame.X, from_file.X)
    assert (
        "free text: 'remark'; as dates: 'day'" in from_frame.notes[1]
        and "an ID: 'plot_id'" in from_frame.notes[1]
    )


def test_a_frames_kinds_can_be_stated(X, Y):
    data = Dataset.from_arrays(X, Y, ["grade"], numeric="plot_id", text="soil", ignore="remark,price")
    assert [(c.name, c.kind) for c in data.features] == [
        ("plot_id", "numeric"),
        ("ph", "numeric"),
        ("grade", "nominal"),
    ]
    assert [column.name for column in data.text_columns] == ["soil"]


def test_a_resampled_frame_keeps_its_rows_and_types(X, Y):
    new_X, _ = MLSOL(categorical_features=[6], random_state=0).fit_resample(X, Y)
    pd.testing.assert_frame_equal(new_X[:60], X)
    assert (
        len(new_X) > 60
        and set(new_X["soil"]) == set(X["soil"])
        and set(new_X["plot_id"]) == set(X["plot_id"])
    )
    assert not set(new_X["price"]) <= set(X["price"])


@pytest.mark.parametrize("dtype", ["int64", "Int64", "uint64", "object"])
@pytest.mark.parametrize("small", [0, 30])
def test_original_rows_keep_integers_past_2_to_the_53(X, Y, dtype, small):
    stamps = [i * i if i < small else 2**63 - 1 - 7919 * i * i for i in range(60)]
    new_X, _ = MLSOL(random_state=0).fit_resample(X[["ph"]].assign(stamp=pd.Series(stamps, dtype=dtype)), Y)
    assert new_X["stamp"][:60].tolist() == stamps and (new_X["stamp"] >= 0).all()


def test_an_array_keeps_long_integers_too(Y):
    given = 2**60 + np.arange(120).reshape(60, 2) ** 2
    assert MLROS(random_state=0).fit_resample(given, Y)[0][:60].tolist() == given.tolist()


def test_labels_of_minus_one_and_one_come_back_so(X, Y):
    signed = MLSOL(random_state=0).fit_resample(X, 2 * Y - 1)[1]
    pd.testing.assert_frame_equal(signed, 2 * MLSOL(random_state=0).fit_resample(X, Y)[1] - 1)


def test_unknown_labels_and_a_different_order_are_noted(X, Y):
    notes = Dataset.from_arrays(X[["ph"]], Y.mask(Y.index.to_series() < 3, axis=0)[::-1]).notes
    assert "6 label cell(s) in 3 row(s)" in notes[0] and "paired by position" in notes[1]


def test_new_rows_are_read_by_the_models_columns(X, Y):
    data = Dataset.from_arrays(X, Y)
    for row in range(5):
        alone = X.iloc[[row], ::-1].rename(columns=str.upper)
        np.testing.assert_array_equal(new_rows(alone, data.schema).X, data.X[[row]])
    for new in (data, as_table(data), X):
        rows = new_rows(new, data.schema)
        assert rows.texts(rows.text_columns[0]).tolist() == X["remark"].tolist()
    model = MLkNN().fit(X, Y)
    with pytest.warns(LcosMekaWarning, match="new to the model, taken as missing: 'peat'"):
        model.predict(X.assign(soil="peat"))
    with pytest.raises(DataError, match=r"'acid' .*column 'ph' is not a number"):
        model.predict(X.assign(ph="acid"))


def test_a_classifier_takes_an_array_with_texts(X, Y):
    cells = X[["remark", "ph", "soil"]].to_numpy()
    expected = MLkNN().fit(X[["ph", "soil"]], Y).predict_proba(X)
    np.testing.assert_array_equal(MLkNN().fit(cells, Y).predict_proba(cells[:2]), expected[:2])
