"""What a workbook, Parquet, JSON or MATLAB file declares is kept."""

import json
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from scipy import sparse
from scipy.io import savemat
from support import assert_same_rows

from lcos_meka import MLSOL, DataError, TooLargeError, load, save
from lcos_meka.formats import compression

WRITERS = {
    "xlsx": lambda frame, path: frame.to_excel(path, index=False),
    "parquet": lambda frame, path: frame.to_parquet(path),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "json": lambda frame, path: frame.to_json(path, orient="records", indent=1),
    "columns.json": lambda frame, path: frame.to_json(path),
    "lines.json": lambda frame, path: frame.to_json(path, orient="records", lines=True),
}


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    x = (rng.integers(500, 4999, 40) * 2 + 1) / 1000
    return pd.DataFrame({"x": x, "a": (x > 4) * 1, "b": (rng.random(40) < 0.2) * 1})


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_number_has_no_decimal_mark_to_guess(frame, tmp_path, suffix):
    frame.insert(1, "typed", [f"{i % 7},5" for i in range(40)])
    WRITERS[suffix](frame, path := tmp_path / f"in.{suffix}")
    data = load(path, labels=-2)
    np.testing.assert_allclose(data.X, np.column_stack([frame["x"], np.arange(40) % 7 + 0.5]), rtol=1e-12)
    result = MLSOL(random_state=0).resample(data)
    for output in (f"out.{suffix}", "out.csv"):
        save(result, tmp_path / output)
        assert_same_rows(load(tmp_path / output, labels=-2), result)


@pytest.mark.parametrize("suffix", ["xlsx", "jsonl"])
def test_nor_has_a_number_among_texts(frame, tmp_path, suffix):
    mixed = frame.astype({"x": object})
    mixed.loc[[0, 1], "x"] = ["7,5", "n/a"]
    WRITERS[suffix](mixed, path := tmp_path / f"in.{suffix}")
    for source in (path, mixed):
        np.testing.assert_allclose(
            load(source, labels=-2).X[:, 0], [7.5, np.nan, *frame["x"][2:]], rtol=1e-12
        )


def test_a_workbooks_merged_cells_and_escapes(frame, tmp_path):
    frame = frame.assign(site=np.repeat(["north", "south"], 20), tags=["red_x000D_\nblue", "red"] * 20)
    frame.set_index(["site", "x"]).to_excel(path := tmp_path / "in.xlsx")
    data = load(path, tags="tags")
    assert data.X[:, 0].tolist() == [0] * 20 + [1] * 20 and data.label_names == ["blue", "red"]


def rewritten(path, change):
    with zipfile.ZipFile(path) as old:
        members = {name: change(old.read(name).decode()) for name in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for name, text in members.items():
            new.writestr(name, text)


@pytest.mark.parametrize(("value", "is_saved"), [("<v/>", False), ("<v>0</v>", False), ("<v>3</v>", True)])
def test_a_formula_needs_a_saved_value(frame, tmp_path, value, is_saved):
    frame.assign(y=["=1+2", *frame["x"][1:]]).to_excel(path := tmp_path / "in.xlsx", index=False)
    rewritten(path, lambda text: re.sub(r"</f><v ?/>|</f><v></v>", f"</f>{value}", text))
    if is_saved:
        assert load(path, labels="a,b").X[0, 1] == 3
    else:
        with pytest.raises(DataError, match="formula in cell D2"):
            load(path, labels="a,b")


def test_only_filled_cells_count_toward_a_sheets_size(frame, tmp_path):
    frame.to_excel(path := tmp_path / "in.xlsx", index=False)
    book = openpyxl.load_workbook(path)
    book.active["XFD1048576"].number_format = "0.00"
    book.save(path)
    assert load(path, labels=-2).X.shape == (40, 1)
    book.active["XFD1048576"] = "stray"
    book.save(path)
    with pytest.raises(TooLargeError):
        load(path, labels=-2)


@pytest.mark.parametrize("name", ["customer", None])
def test_a_parquet_files_index_and_categories_come_back(frame, tmp_path, name):
    frame.insert(0, "region", pd.Categorical([10, 20, 35, 20] * 10))
    frame.index = pd.Index(np.random.default_rng(0).permutation(40) * 7 + 1000, name=name)
    frame.to_parquet(path := tmp_path / "in.parquet")
    data = load(path, labels=-2)
    assert [(c.name, c.kind) for c in data.features] == [("region", "nominal"), ("x", "numeric")]
    save(data, output := tmp_path / "out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(output), pd.read_parquet(path))
    assert load(output, labels=-2).columns == data.columns


def test_the_limit_is_on_what_a_parquet_file_expands_to(tmp_path, monkeypatch):
    monkeypatch.setattr(compression, "MAX_BYTES", 2**20)
    parquet.write_table(
        pa.table({"t": ["terms " * 200] * 2000, "a": [0, 1] * 1000}), path := tmp_path / "in.pq"
    )
    assert path.stat().st_size < 10_000
    with pytest.raises(DataError, match="more than the limit"):
        load(path, labels="a")


def test_an_annotation_tools_lines_go_back_as_they_came(read, tmp_path):
    records = [
        {"id": 2**62 + 1, "text": "so wet", "meta": {"ph": 0.1 + 0.2}, "cats": {"moss": 1, "fern": 0}},
        {"id": None, "text": "too dry", "meta": {}, "cats": {"moss": 0, "fern": 0}},
    ]
    data = read("".join(json.dumps(record) + "\n" for record in records), name="in.jsonl", tags="cats")
    assert "meta.ph" in data.feature_names and data.Y.tolist() == [[1, 0], [0, 0]]
    data.Y[1, 1] = 1
    save(data, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text(encoding="utf-8")) == [
        {"id": 2**62 + 1, "text": "so wet", "meta.ph": 0.1 + 0.2, "cats": {"moss": 1, "fern": 0}},
        {"id": None, "text": "too dry", "meta.ph": None, "cats": {"moss": 0, "fern": 1}},
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("in.jsonl", '{"a": 1}\n\n{"a": 0}\n{"a": \n', "Line 4 of .* is not JSON"),
        ("in.json", "[1, 2]", "an object for each row"),
        ("in.json", "[]", "no rows"),
        ("in.txt", '{"a": 1}\n{"a": 0}\n', "--format json"),
        ("in.txt", "__label__moss so wet\n__label__fern __label__moss dry, hot\n", "fastText"),
        ("in.mat", "x,a\n1,0\n", "MATLAB"),
        ("in.svm", "300 9 8\n0,1 1:0.5\n", "gives 300 rows, and the file has 1"),
    ],
)
def test_a_refusal_names_the_format_or_the_place(read, name, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text, name=name, labels="a")


@pytest.mark.parametrize(
    "variables",
    [
        lambda X, Y: {"data": X, "target": 2 * Y.T - 1, "label_names": ["a", "b"]},
        lambda X, Y: {"X": sparse.csc_matrix(X), "Y": Y},
        lambda X, Y: {
            "test_data": X[30:],
            "test_target": Y[30:].T,
            "train_data": X[:30],
            "train_target": Y[:30].T,
        },
    ],
)
def test_matlab_files_as_the_literature_ships_them(frame, tmp_path, variables):
    X, Y = frame[["x"]].to_numpy(), frame[["a", "b"]].to_numpy()
    savemat(path := tmp_path / "in.mat", variables(X, Y))
    assert_same_rows(load(path), load(frame, labels=-2))
    if "test_data" in variables(X, Y):
        assert_same_rows(load(path, sheet="test"), load(frame[30:], labels=-2))


def test_a_zip_holds_one_table(frame, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "plots.zip", "w") as archive:
        for name in ("README.txt", "__MACOSX/._in.csv", "plots/", "plots/in.csv"):
            archive.writestr(name, frame.to_csv(index=False) if name.endswith("/in.csv") else "")
    assert_same_rows(load(path, labels=-2), load(frame, labels=-2))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("test.csv", "")
    with pytest.raises(DataError, match=r"holds 'plots/in\.csv', 'test\.csv'"):
        load(path, labels=-2)


def test_a_hidden_sheet_is_passed_over(frame, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "in.xlsx") as writer:
        frame[:9].to_excel(writer, sheet_name="draft", index=False)
        frame.to_excel(writer, sheet_name="checked", index=False)
        writer.book["draft"].sheet_state = "hidden"
    assert [len(load(path, labels=-2, sheet=sheet)) for sheet in (None, "draft")] == [40, 9]


def test_a_formula_whose_value_is_the_empty_text_is_an_empty_cell(frame, tmp_path):
    frame.assign(y=["=A1", *frame["x"][1:]]).to_excel(path := tmp_path / "in.xlsx", index=False)
    rewritten(path, lambda text: text.replace(' fullCalcOnLoad="1"', "").replace('r="D2"', 'r="D2" t="str"'))
    assert np.isnan(load(path, labels="a,b").X[0, 1])


@pytest.mark.parametrize("name", ["specimen", None])
def test_two_parquet_files_are_matched_by_an_index_that_counts_up(frame, tmp_path, name):
    frame = frame.set_axis(pd.RangeIndex(500, 540, name=name))
    frame[["a", "b"]].to_parquet(labels := tmp_path / "labels.parquet")
    frame[["x"]].sample(frac=1, random_state=0).to_parquet(path := tmp_path / "in.parquet")
    data = load(path, labels=labels)
    np.testing.assert_array_equal(data.Y[:, 0], data.X[:, 0] > 4)
    frame[["a", "b"]].reset_index(drop=True).to_parquet(labels)
    with pytest.raises(DataError, match="another index"):
        load(path, labels=labels)


@pytest.mark.parametrize(
    ("text", "cause"), [("[" * 9_000 + "]" * 9_000, "nested too deeply"), ('{"a": "\\ud83d"}', "half of a")]
)
def test_damaged_json_is_refused_by_name(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text, name="in.jsonl", labels="a")


@pytest.mark.parametrize("name", ["licenses.csv", "./rows.csv"])
def test_a_zips_only_file_is_its_table(frame, tmp_path, name):
    with zipfile.ZipFile(path := tmp_path / "plots.zip", "w") as archive:
        archive.writestr(name, frame.to_csv(index=False))
    assert len(load(path, labels=-2)) == 40
