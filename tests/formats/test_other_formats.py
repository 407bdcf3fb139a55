"""Excel, Parquet and LIBSVM."""

from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from sklearn.datasets import load_svmlight_file
from support import CASES, assert_same_rows, mixed

from lcos_meka import MLSOL, DataError, ParameterError, load, save

LIBSVM = CASES / "libsvm-multilabel" / "data.svm"


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "lot_id": [f"{i:05d}" for i in range(40)],
            "day": pd.date_range("2024-01-01", periods=40),
            "ph": np.where(rng.random(40) < 0.1, np.nan, rng.random(40).round(3)),
            "stems": rng.integers(9, size=40),
            "soil": rng.choice(["clay", "=peat", "None"], 40),
            "remark": [f"-seen on day {i}" for i in range(40)],
            "moss": rng.random(40) < 0.6,
            "fern": (rng.random(40) < 0.2).astype(int),
        }
    )


def as_csv(frame, folder, **options):
    frame.to_csv(folder / "same.csv", index=False)
    return load(folder / "same.csv", **options)


def write_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append([None if cell is not None and pd.isna(cell) else cell for cell in row])
        for cell in (cell for row in page for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(path)


def test_a_sheet_reads_as_its_csv_and_is_written_back(frame, tmp_path):
    rows = [["Survey of plots"], [], list(frame), *frame.itertuples(index=False)]
    write_workbook(path := tmp_path / "in.xlsx", About=[["Made in spring"]], Plots=rows)
    data, same = load(path, labels=-2, sheet="plots"), as_csv(frame, tmp_path, labels=-2)
    assert_same_rows(data, same)
    assert data.features == same.features and data.text_columns == same.text_columns

    result = MLSOL(random_state=0).resample(data)
    save(result, output := tmp_path / "out.xlsx", mark=False)
    assert_same_rows(load(output, labels=-2), result)
    cells = list(openpyxl.load_workbook(output).active.rows)
    assert [cell.value for cell in cells[2][:2]] == ["00001", datetime(2024, 1, 2)]
    assert [cell.value for cell in cells[2][2:6]] == frame.iloc[1, 2:6].tolist()
    assert not any(cell.data_type == "f" for row in cells for cell in row)

    with pytest.raises(DataError, match=r"first sheet, 'About'. --sheet names another: 'Plots'"):
        load(path, labels=-2)
    with pytest.raises(DataError, match="Did you mean 'Plots'"):
        load(path, labels=-2, sheet="Plot")
    with pytest.raises(ParameterError, match=r"--sheet is not for same.csv"):
        load(tmp_path / "same.csv", labels=-2, sheet="Plots")


def test_parquet_reads_as_its_csv_and_keeps_its_types(frame, tmp_path):
    frame = frame.assign(stamp=2**60 + np.arange(40) ** 2, size=pd.Categorical(["1", "2"] * 20))
    frame.to_parquet(path := tmp_path / "in.parquet")
    data = load(path, labels="moss,fern")
    same = as_csv(frame, tmp_path, labels="moss,fern", nominal="size")
    assert_same_rows(data, same)
    assert data.features == same.features

    result = MLSOL(random_state=0, keep_whole=True).resample(data)
    save(result, output := tmp_path / "out.parquet")
    assert_same_rows(load(output, labels="moss,fern"), result)
    pd.testing.assert_frame_equal(pd.read_parquet(output)[:40].drop(columns="lcos_synthetic"), frame)


@pytest.mark.parametrize("as_cell", [list, lambda tags: [{"id": 1, "name": tag} for tag in tags]])
def test_a_parquet_list_is_a_cell_of_tags(tmp_path, as_cell):
    table = pa.table({"x": [1.5, 2.5, 4], "tags": list(map(as_cell, [["a, b", "c"], [], ["c"]]))})
    parquet.write_table(table, path := tmp_path / "in.parquet")
    data = load(path, tags="tags")
    assert data.label_names == ["a, b", "c"] and data.Y.tolist() == [[1, 1], [0, 0], [0, 1]]
    data.Y[1, 0] = 1
    save(data, tmp_path / "out.parquet")
    assert parquet.read_table(tmp_path / "out.parquet")["tags"][1].as_py() == as_cell(["a, b"])


def test_libsvm_is_read_and_written_as_scikit_learn_reads_it(tmp_path):
    data = load(LIBSVM)
    X, label_sets = load_svmlight_file(LIBSVM, multilabel=True)
    assert (data.X != X).nnz == 0 and [tuple(np.flatnonzero(row)) for row in data.Y] == label_sets
    result = MLSOL(random_state=0).resample(data)
    assert save(result, tmp_path / "out.svm.gz") == []
    assert_same_rows(load(tmp_path / "out.svm.gz"), result)
    with pytest.raises(DataError, match="cannot hold missing values"):
        save(mixed(), tmp_path / "mixed.svm")


def test_libsvm_under_another_name_with_sizes_in_its_first_line(read):
    data = read("3 4 11\n2,10 0:1.5\n 3:2\n2 1:1\n", name="in.txt", labels=None, format="libsvm")
    assert data.feature_names == ["f0", "f1", "f2", "f3"] and data.label_names == ["2", "10"]
    assert data.Y.tolist() == [[1, 1], [0, 0], [1, 0]]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("in.xlsx", "not a whole .xlsx"),
        ("in.parquet", "not a whole Parquet"),
        ("in.svm", "not multi-label LIBSVM"),
        ("in.dat", "--format"),
    ],
)
def test_a_file_that_is_not_what_its_name_says(read, name, cause):
    text = "x,moss,fern\n1,0,1\n"
    with pytest.raises(DataError, match=cause):
        read(text, name=name)
    assert len(read(text, name=name, format="csv")) == 1
