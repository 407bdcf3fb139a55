"""Random tables, awkward text included, written and read back."""

import csv
import io
import json
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_rows

from lcos_meka import Dataset, load, save
from lcos_meka.data.table import Column, label_column

AWKWARD = "ab1 ,;|'\"%{}[]\\?=+-@é中😀&<\t\n"
CONTROL = "\r\x00\x01\x0b\x0c\x1e\x7f\x85\u2028"
NUMBER = st.floats(allow_infinity=False) | st.sampled_from([0.0, 1.234, 5e-324, 1.7e308, 2.0**53])


def words(alphabet):
    """Text that is no missing value."""
    return st.text(alphabet, min_size=1, max_size=8).filter(lambda text: text.strip() not in ("", "?"))


@st.composite
def datasets(draw, alphabet):
    rows = draw(st.integers(1, 6))

    def cells(cell, width=1):
        return np.reshape(draw(st.lists(cell, min_size=rows * width, max_size=rows * width)), (rows, width))

    texts = tuple(draw(st.lists(words(alphabet), min_size=3, max_size=3, unique=True)))
    name = draw(words(AWKWARD).map(lambda text: f"{text.strip()}x"))
    columns = (
        Column(name),
        Column("y"),
        Column("text", "string", texts, "carried"),
        *map(label_column, "pq"),
    )
    Y = cells(st.sampled_from([0.0, 1.0, np.nan]), 2)
    weights = cells(st.sampled_from([1.0, 0.1 + 0.2])).ravel()
    carried = cells(st.sampled_from([0.0, 1.0, 2.0, np.nan]))
    return Dataset(cells(NUMBER, 2), Y, columns, carried, weights)


def texts(data):
    return data.texts(data.columns[2]).tolist()


@pytest.mark.parametrize("suffix", ["csv", "tsv", "parquet", "arff", "xlsx", "json", "jsonl"])
@given(st.data())
def test_what_is_saved_is_read_back(suffix, source):
    data = source.draw(datasets(AWKWARD if suffix == "xlsx" else AWKWARD + CONTROL))
    with tempfile.TemporaryDirectory() as folder:
        save(data, path := Path(folder, f"data.{suffix}"))
        back = load(path, labels="p,q", text="text", empty_label="unknown")
    assert_same_rows(back, data)
    assert back.feature_names == data.feature_names and texts(back) == texts(data)


@given(
    st.lists(
        st.tuples(words(AWKWARD + CONTROL), st.integers(-(10**25), 10**25), st.booleans()),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_another_programs_csv_is_read_and_its_cells_go_back_as_typed(rows, separator, quoting, line_end):
    cells = [["text", "count", "p"], *([text, str(count), str(p)] for text, count, p in rows)]
    csv.writer(stream := io.StringIO(), delimiter=separator, quoting=quoting).writerows(cells)
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.txt"), Path(folder, "out.txt")
        source.write_bytes(stream.getvalue().removesuffix("\r\n").encode() + line_end.encode())
        data = load(source, labels="p", text="text")
        save(data, output)
        with output.open(newline="", encoding="utf-8") as written:
            assert list(csv.reader(written, delimiter=separator)) == cells
    assert np.column_stack([data.X, data.Y]).tolist() == [[float(count), p] for _, count, p in rows]


@given(
    st.lists(
        st.sets(words(AWKWARD).map(lambda text: f"{text.strip()}t"), min_size=1, max_size=3),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from([repr, json.dumps, lambda tags: json.dumps([{"name": tag} for tag in tags])]),
)
def test_any_tag_survives_a_structured_cell(tag_sets, write):
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "in.csv")).open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows([["x", "tags"], *([0.5, write(sorted(tags))] for tags in tag_sets)])
        data = load(path, tags="tags")
    assert [{data.label_names[j] for j in np.flatnonzero(row)} for row in data.Y] == tag_sets
