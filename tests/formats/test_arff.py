import bz2
import gzip
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from support import assert_same_rows, mixed

from lcos_meka import LCOS, DataError, Dataset, load, save
from lcos_meka.data.origin import Origin
from lcos_meka.data.table import Column, label_column
from lcos_meka.formats import compression

TEXT = st.text(st.sampled_from("ab ,'\"%{}\\?@é中😀&<\t\n"), min_size=1, max_size=6)
NUMBER = st.floats(allow_infinity=False) | st.sampled_from([0.0, 4.9e-7, 5e-324, 0.1 + 0.2])


@st.composite
def datasets(draw):
    rows, names = draw(st.integers(1, 6)), draw(st.lists(TEXT, min_size=6, max_size=6, unique=True))
    values = tuple(draw(st.lists(TEXT, min_size=2, max_size=2, unique=True)))

    def cells(cell, width=1):
        return np.reshape(draw(st.lists(cell, min_size=rows * width, max_size=rows * width)), (rows, width))

    code = st.sampled_from([0.0, 1.0, np.nan])
    others = (
        Column(names[0]),
        Column(names[1], weight=draw(st.sampled_from([1.0, 0.5]))),
        Column(names[2], "nominal", values),
        Column(names[3], "string", values, "carried"),
    )
    labels = tuple(map(label_column, names[4:]))
    X, sparse_rows = np.hstack([cells(NUMBER, 2), cells(code)]), cells(st.booleans()).ravel()
    return Dataset(
        sparse.csr_matrix(X) if sparse_rows.any() else X,
        cells(code, 2),
        others + labels if draw(st.booleans()) else labels + others,
        cells(code),
        cells(st.sampled_from([1.0, 0.1 + 0.2, 1e-9])).ravel(),
        origin=Origin(sparse_rows=sparse_rows),
    )


def texts(data):
    (column,) = (column for column in data.columns if column.kind == "string")
    return [None if np.isnan(cell) else column.values[int(cell)] for cell in data.carried[:, 0]]


@given(datasets())
def test_any_data_set_comes_back_exactly(data):
    with tempfile.TemporaryDirectory() as folder:
        save(data, Path(folder, "data.arff"))
        back = load(Path(folder, "data.arff"))
    assert_same_rows(back, data)
    assert [c for c in back.columns if c.kind != "string"] == [c for c in data.columns if c.kind != "string"]
    assert texts(back) == texts(data) and back.origin.sparse_rows.tolist() == data.origin.sparse_rows.tolist()


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".BZ2", bz2)])
def test_compressed_files(arff, suffix, module):
    packed = arff.with_name(arff.name + suffix)
    save(load(arff), packed)
    assert module.decompress(packed.read_bytes()) == arff.read_bytes()
    assert_same_rows(load(packed), mixed())
    packed.write_bytes(packed.read_bytes()[:200])
    with pytest.raises(DataError, match="cannot be read"):
        load(packed)


SCATTERED = """@relation s
@attribute x numeric
@attribute a {1,0}
@attribute bag relational
@attribute z numeric
@end bag
@attribute b {no,yes}
@attribute when date yyyy-MM-dd
@data
{0 0.5,2 '0.123456789012',3 yes,4 2024-02-29}
1,0,'1\\n2',no,?
"""


def test_scattered_and_reversed_labels_are_recoded_and_moved_with_a_note(tmp_path):
    (source := tmp_path / "in.arff").write_text(SCATTERED, encoding="utf-8")
    data = load(source, labels="a,b")
    assert data.Y.tolist() == [[1, 1], [0, 0]]  # What a sparse row leaves out is the first value declared.
    notes = " ".join(save(data, output := tmp_path / "out.arff"))
    assert "moved to the front" in notes and "now declared {0,1}" in notes
    assert_same_rows(load(output), data)
    assert "0.123456789012" in output.read_text(encoding="utf-8") and "2024-02-29" in output.read_text(
        encoding="utf-8"
    )


def test_a_hierarchy_and_provenance_are_written(tmp_path):
    data, lcos = replace(mixed(), hierarchy={"rare": "common"}), LCOS(random_state=0)
    save(lcos.resample(data).with_provenance(), tmp_path / "out.arff")
    back = load(tmp_path / "out.arff")
    assert back.hierarchy == data.hierarchy and back.feature_names == data.feature_names
    np.testing.assert_array_equal(back.carried, np.column_stack([lcos.is_synthetic_, lcos.parents_ + 1]))


def test_neither_the_input_nor_its_xml_is_written_over(arff):
    before = {path: path.read_bytes() for path in arff.parent.iterdir()}
    with pytest.raises(DataError, match="never written over"):
        save(load(arff), arff.parent / ".." / arff.parent.name / arff.name)
    with pytest.raises(DataError, match=r"xml is an input"):
        save(load(arff, labels=-2), arff.with_suffix(".arff.gz"))
    assert {path: path.read_bytes() for path in arff.parent.iterdir()} == before


def test_text_that_is_not_utf8_is_refused_except_in_comments(arff):
    text = arff.read_text(encoding="utf-8")
    arff.write_bytes(("% café\n" + text).encode("latin-1"))
    assert len(load(arff)) == 150
    arff.write_bytes(text.replace("clay", "café").encode("latin-1"))
    with pytest.raises(DataError, match="not UTF-8"):
        load(arff)


def test_input_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(compression, "MAX_BYTES", 2**20)
    (tmp_path / "plain.arff").write_bytes(b" " * 2**21)
    (tmp_path / "packed.csv.gz").write_bytes(gzip.compress(b" " * 2**24))
    for path in tmp_path.iterdir():
        with pytest.raises(DataError, match="limit of 1 MiB"):
            load(path)
