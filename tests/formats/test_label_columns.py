"""Labels as surveys and spreadsheets keep them."""

import numpy as np
import pytest
from support import assert_same_rows

from lcos_meka import DataError, load, save

Y = [[1, 0, 1], [0, 1, 0], [0, 0, 0], [1, 1, 0]]
NAMES = ["moss", "fern", "reed"]


def lines(present, absent=""):
    cells = ([present(name) if has else absent for name, has in zip(NAMES, row, strict=True)] for row in Y)
    return "".join(f"{i}.5,{','.join(row)}\n" for i, row in enumerate(cells))


@pytest.mark.parametrize(
    "rows",
    [
        lines(lambda _: "x"),
        lines(lambda name: "Xx"[name == "moss"]),
        lines(lambda _: "\u2713"),
        lines(str.title),
        lines(lambda _: "Checked", "Unchecked"),
    ],
)
def test_ticks_need_no_flag_and_go_back_as_ticks(read, tmp_path, rows):
    data = read("x,moss,fern,reed\n" + rows, labels=-3)
    assert data.Y.tolist() == Y and "header" not in " ".join(data.notes)
    data.Y[2] = data.Y[0]
    save(data, tmp_path / "out.csv")
    written = (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()
    assert written[3][1:] == written[1][1:]


@pytest.mark.parametrize("cells", [["x", "\u2713"], ["x", "yes"], ["garden", "garden"]])
def test_what_may_be_no_tick_is_refused(read, cells):
    with pytest.raises(DataError, match="'moss' has"):
        read("x,moss\n" + "".join(f"0.5,{cell}\n" for cell in cells), labels="moss")


@pytest.mark.parametrize(
    "text",
    [
        "x,Seen,,\n" + lines(str),
        "x,Seen,,\n,moss,fern,reed\n" + lines(str),
        "Spring survey,,,\nx,Seen,,\n,moss,fern,reed\n" + lines(lambda _: "1", "0"),
    ],
)
def test_a_question_above_its_boxes_names_them_all(read, tmp_path, text):
    data = read(text, labels="Seen*")
    assert data.label_names == [f"Seen: {name}" for name in NAMES] and data.Y.tolist() == Y
    save(data, tmp_path / "out.csv")
    assert_same_rows(load(tmp_path / "out.csv", labels="Seen*"), data)


def test_a_sparse_header_is_no_title_and_a_preamble_is(read):
    boxes = "".join(f"{i}.5,{','.join(name * (i % 2 == 0) for name in 'abcdef')}\n" for i in range(4))
    assert len(read("x,Seen,,,,,\n" + boxes, labels=-6)) == 4
    data = read("Exported,today,,,,,\nx,p,q,r,s,t,u\n" + boxes, labels=-6)
    assert data.label_names == list("pqrstu") and len(data) == 4


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        ("fern,moss\n0,1\n1,1\n1,0\n", {}),
        ("plot_id,fern,moss\nc,1,0\nz,0,0\na,0,1\nb,1,1\n", {}),
        ("plot_id,tags\nc,fern\na,moss\nb,fern;moss\n", {"tags": "tags"}),
    ],
)
def test_labels_in_a_second_file(read, tmp_path, labels, options):
    (second := tmp_path / "labels.csv").write_text(labels, encoding="utf-8")
    data = read("plot_id,x\na,0.5\nb,1.5\nc,2.5\n", labels=str(second), **options)
    assert data.label_names == ["fern", "moss"] and data.Y.tolist() == [[0, 1], [1, 1], [1, 0]]
    with pytest.raises(DataError, match="is an input"):
        save(data, second)
    save(data, tmp_path / "out.csv")
    assert_same_rows(load(tmp_path / "out.csv", **options or {"labels": -2}), data)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("moss\n1\n", "1 rows of labels for 2 rows"),
        ("plot_id,moss\na,1\na,0\nb,1\n", "'plot_id' must lead each row to one line"),
        ("plot_id,moss\ny,1\nz,0\n", "'plot_id' must lead each row to one line"),
    ],
)
def test_a_second_file_that_does_not_fit_is_refused(read, tmp_path, labels, cause):
    (second := tmp_path / "labels.csv").write_text(labels, encoding="utf-8")
    with pytest.raises(DataError, match=cause):
        read("plot_id,x\na,0.5\nb,1.5\n", labels=second)


def test_a_label_that_is_left_out_becomes_no_feature(read, tmp_path):
    data = read("x,moss,fern,reed\n" + lines(lambda _: "1", "0"), labels=-3, min_label_rows=2)
    assert data.feature_names == ["x"] and data.label_names == ["moss", "fern"]
    np.testing.assert_array_equal(data.Y, np.array(Y)[:, :2])
    save(data, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").startswith("x,moss,fern\n")


def test_a_box_that_is_first_ticked_far_down_is_named_too(read):
    data = read("x,Seen,\n" + "0.5,moss,\n1.5,,\n" * 100 + "2.5,,fern\n", labels="Seen*")
    assert data.label_names == ["Seen: moss", "Seen: fern"]
