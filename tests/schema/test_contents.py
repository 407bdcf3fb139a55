"""What a column that is neither numbers nor a few values is used as."""

import hashlib

import numpy as np
import pandas as pd
import pytest

import lcos_meka as lm

ROWS = range(120)
SURNAMES = [first + last for first in ("Ka", "Lo", "Mi", "Nu", "Pe", "Ra") for last in "bdfgklmnprst"]
COLUMNS = {
    "text": [
        [f"seen on day {n} by the night nurse" for n in ROWS],
        [f"这个产品的质量非常好{chr(0x4E00 + n)}" for n in ROWS],
        [f"배송이 너무 느려요 {n}번째 주문" for n in ROWS],
        ["CC(=O)O" + "c1ccccc1" * (n % 7) + "N" * (n // 7) for n in ROWS],
    ],
    "list": [[f"Al {SURNAMES[n % 72]}, Bo {SURNAMES[n // 2]}" for n in ROWS]],
    "category": [[SURNAMES[n] if n < 60 else SURNAMES[n % 5] for n in ROWS]],
    "date": [
        [f"2024-{n % 12 + 1:02}-{n // 12 + 1:02}" for n in ROWS],
        [f"Mon Jan {n % 28 + 1} {2020 + n // 28} 10:00 AM UTC" for n in ROWS],
    ],
    "id": [
        [f"Sample {n}" for n in ROWS],
        [hashlib.sha256(bytes(n)).hexdigest() for n in ROWS],
        [f"scans/{'deep/' * (n % 9)}{n}.jpg" for n in ROWS],
        [f"https://example.org/a story about {n}".replace(" ", "-") for n in ROWS],
    ],
}


def loaded(name, cells):
    frame = pd.DataFrame({name: cells, "x": np.sqrt(ROWS), "label": np.arange(120) % 2})
    return lm.load(frame, labels=["label"])


@pytest.mark.parametrize(
    ("content", "cells"), [(c, cells) for c, kinds in COLUMNS.items() for cells in kinds]
)
def test_a_column_is_judged_by_its_cells(content, cells):
    assert loaded("column", cells).columns[0].content == content


def test_an_id_by_its_name_stays_out_whatever_it_holds():
    assert loaded("remark_id", COLUMNS["text"][0]).columns[0].content == "id"


def test_one_note_says_what_each_column_is_used_as():
    frame = pd.DataFrame({content.title() + "s": kinds[0] for content, kinds in COLUMNS.items()})
    data = lm.load(frame.assign(label=np.arange(120) % 2), labels=["label"])
    (note,) = [note for note in data.notes if "'Texts'" in note]
    assert all(repr(name) in note for name in frame)


def test_vectors_are_numbers_and_are_written_back_as_they_came(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(120, 5)).round(4)
    data = loaded("embedding", [str(vector.tolist()) for vector in vectors])
    np.testing.assert_array_equal(np.sort(data.X, axis=1), np.sort(np.c_[vectors, np.sqrt(ROWS)], axis=1))
    lm.save(data, tmp_path / "out.csv")
    assert list(pd.read_csv(tmp_path / "out.csv")) == ["embedding", "x", "label"]
    np.testing.assert_array_equal(lm.load(tmp_path / "out.csv", labels=["label"]).X, data.X)


@pytest.mark.parametrize("write", [str, repr, lambda v: f"tensor({v.tolist()})", lambda v: str(list(v))])
def test_vectors_are_read_as_they_are_printed_and_refused_where_that_cut_them_short(write):
    vectors = np.random.default_rng(0).normal(size=(120, 6)).round(3)
    np.testing.assert_array_equal(loaded("v", list(map(write, vectors))).X[:, 1:], vectors)
    with pytest.raises(lm.DataError, match="in 'v' were cut short"):
        loaded("v", [f"[{vector[0]}, ..., {vector[-1]}]" for vector in vectors])


@pytest.mark.parametrize("cells", [["1.2.3", "2.0.13", "3.15.0"], ["2018-19", "2019-20", "2020-21"]])
def test_versions_and_seasons_are_no_dates(cells):
    assert loaded("column", cells * 40).features[0].values == tuple(cells)


def test_text_that_is_declared_nominal_is_text(tmp_path):
    lm.save(lm.load(pd.DataFrame({"t": COLUMNS["text"][0], "y": 1}), "y", nominal="t"), tmp_path / "t.arff")
    assert [column.name for column in lm.load(tmp_path / "t.arff").text_columns] == ["t"]
