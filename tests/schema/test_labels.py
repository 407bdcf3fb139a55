import numpy as np
import pytest

from lcos_meka import DataError, describe
from lcos_meka.data.label_xml import MAX_DEPTH, label_xml, read_label_xml
from lcos_meka.data.relation import relation_with_count
from lcos_meka.data.table import Column, Table
from lcos_meka.schema.cells import Declared
from lcos_meka.schema.declared import declared_data
from lcos_meka.schema.label_columns import find_labels
from lcos_meka.schema.label_values import declared_cells


def table(relation, names="abcde"):
    return Declared(Table.of(map(Column, names), np.zeros((1, len(names))), relation))


@pytest.mark.parametrize(
    ("relation", "positions"),
    [
        ("data: -C 2", [0, 1]),
        ("data: -C -2", [3, 4]),
        ("data: -split-percentage 50 -C 2 -R", [0, 1]),
        ("-C 2", [0, 1]),
        ("data: -C 2-weka.filters.unsupervised.attribute.Add-C 4", [0, 1]),
    ],
)
def test_the_header_gives_the_labels(relation, positions):
    assert find_labels(table(relation)).positions == positions


def test_labels_that_meka_has_moved_are_first_though_the_count_is_negative():
    assert find_labels(table("data: -C -2", ["d-", "e-", "a", "b", "c"])).positions == [0, 1]


def test_the_option_wins_over_the_xml_and_that_over_the_header(tmp_path):
    (xml := tmp_path / "data.xml").write_bytes(label_xml({"b": None, "d": "b"}))
    by_xml = find_labels(table("data: -C 2"), None, xml)
    assert (by_xml.positions, by_xml.hierarchy) == ([1, 3], {"d": "b"})
    assert "data.xml, which wins over the header's -C 2" in by_xml.notes[0]
    by_option = find_labels(table("data: -C 2"), "A, e", xml)
    assert by_option.positions == [0, 4] and len(by_option.notes) == 2


@pytest.mark.parametrize(
    ("relation", "count", "expected"),
    [
        ("data", 3, "data: -C 3"),
        ("data: -R -C 3", 3, "data: -R -C 3"),
        ("-C 3", 3, "data: -C 3"),
        ("data: -C 9 -R-weka.filters.AllFilter", -2, "data: -C -2 -R"),
    ],
)
def test_the_written_count_is_one_that_meka_reads(relation, count, expected):
    assert relation_with_count(relation, count) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '<!DOCTYPE l [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><labels><label name="&b;"/></labels>',
            "entities",
        ),
        ('<!DOCTYPE l [<!ENTITY a SYSTEM "other.xml">]><labels>&a;</labels>', "entities"),
        ("<labels>" + "".join(f'<label name="l{i}">' for i in range(MAX_DEPTH + 1)), "deeper than the limit"),
        ("<labels><label", "not well-formed"),
        ("<labels/>", "names no labels"),
    ],
)
def test_bad_xml_is_refused_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "labels.xml").write_text(text, encoding="utf-8")
    with pytest.raises(DataError, match=cause):
        read_label_xml(path)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("flags", [2.254709, 5.884615, 0.764775, 0.060586]),
        ("emotions", [1.478068, 1.783784, 0.179571, 0.010952]),
        ("yeast", [7.196811, 53.411765, 1.883751, 0.104359]),
    ],
)
def test_the_measures_equal_the_reference_implementations(public, name, expected):
    facts = describe(public(name, prepare=False))
    assert [facts[key] for key in ("mean_ir", "max_ir", "cvir", "scumble")] == pytest.approx(
        expected, abs=1e-6
    )


@pytest.mark.parametrize("column", [Column("a"), Column("a", "nominal", ("1", "-1"))])
def test_labels_of_minus_one_and_one_are_encoded_as_they_came(column):
    cells = np.array([1, -1, np.nan] if column.kind == "numeric" else [0, 1, np.nan])
    given = Table("data: -C 1", (column,), cells[:, None], np.ones(3), np.zeros(3, bool))
    data = declared_data(given, None)
    np.testing.assert_array_equal(data.Y[:, 0], [1, 0, np.nan])
    np.testing.assert_array_equal(declared_cells(data.Y[:, 0], data.columns[0], data.schema), cells)
