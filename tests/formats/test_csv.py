import csv
import re
from dataclasses import replace

import numpy as np
import pytest
from support import assert_same_rows, mixed

from lcos_meka import MLSOL, DataError, load, save

ROWS = [
    f"{i + 1:03d},{i * 0.25 + 0.5:.2f},{'argile' if i % 3 else 'tourbé'},{i % 2},{int(i % 5 == 0)}"
    for i in range(30)
]
CLEAN = "\n".join(["plot_id,depth,soil,moss,fern", *ROWS]) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="in.csv", **options):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(path, **(options or {"labels": "moss,fern"}))

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Survey of plots, spring\n\n" + CLEAN,
        "Survey,,,,\n,,,,\n" + CLEAN,
        CLEAN.replace("\n", "\n\n,,,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("moss,fern", "MOSS,Fern"),
        re.sub(r",1$", ",TRUE", re.sub(r",0$", ",false", CLEAN, flags=re.M), flags=re.M),
        re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, text):
    data, clean = read(text), read(CLEAN)
    assert_same_rows(data, clean)
    assert data.features == clean.features and [f.kind for f in clean.features] == ["numeric", "nominal"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.encode("cp1252"), r"not UTF-8 text \(line 2\)"),
        (CLEAN.replace("0.75", "0.7S"), "'0.7S' in line 3, column 'depth' is not a number"),
        (CLEAN.replace("0.75", '"0,75"'), "both commas .*line 3.* and points"),
        (re.sub(r"(\d)\.(\d\d)", r'"1\1,\g<2>0"', CLEAN), "decimal comma or a thousands separator"),
        (CLEAN.replace("0.75,", ""), "Line 3 .* has 4 cells"),
        (CLEAN.replace("0.75", "0,75"), "Line 3 .* has 6 cells"),
        (CLEAN.replace("0.75", '"0.75'), "line 3 .* stray quote"),
        (CLEAN.replace("depth", "soil"), "repeats 'soil'"),
        (CLEAN.partition("\n")[2], "numbers where the header should be"),
        (CLEAN.replace("argile,1,0", "argile,2,0"), "'moss' has '2'"),
        ("\n", "needs a header"),
        (re.sub(r",0(?=[,\n])", ",", CLEAN), "empty means unknown"),
    ],
    ids=range(12),
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_place(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)


def test_ids_text_and_dates_are_carried_and_the_notes_say_so(read):
    rows = "".join(
        f"{i},{i * i},seen {i} times,2024-01-0{1 + i % 2},{'ab'[i % 2]},{i % 2}\n" for i in range(12)
    )
    data = read(",size,remark,day,kind,moss\n" + rows, labels="moss")
    assert data.feature_names == ["size", "kind"]
    assert "'kind'" in data.notes[0] and "'Unnamed: 0', 'remark', 'day'" in data.notes[1]


@pytest.mark.parametrize(
    "cells",
    [
        ["moss|tall fern", "Moss", "", "tall fern|moss"],
        ["moss; tall fern", "moss", "", "tall fern;moss;"],
        ["moss,tall fern", "moss", "", "tall fern, moss"],
        ["['moss', 'tall fern']", "['moss']", "[]", '["tall fern","moss"]'],
        ["['moss' 'tall fern']", "('moss',)", "", "{'tall fern', 'moss'}"],
        ["[moss, tall fern]", "[moss]", "[]", "[tall fern, moss]"],
    ],
)
def test_tags_however_they_are_written(read, cells):
    quoted = (cell.replace('"', '""') for cell in cells)
    data = read("x,Tags\n" + "".join(f'{i}.5,"{cell}"\n' for i, cell in enumerate(quoted)), tags="tags")
    assert data.label_names == ["moss", "tall fern"] and data.Y.tolist() == [[1, 1], [1, 0], [0, 0], [1, 1]]


def test_tags_parted_in_two_ways_are_refused(read):
    with pytest.raises(DataError, match=r"by '\|' and by ';'"):
        read("x,tags\n1,a|b\n2,a;b\n3,b\n", tags="tags")


def test_original_cells_go_back_as_typed_and_new_ones_in_their_style(read, tmp_path):
    text = CLEAN.replace(",", ";").replace(".", ",").replace(";0\n", ";no\n").replace(";1\n", ";YES\n")
    result = MLSOL(2, random_state=0).resample(read(text))
    save(result, output := tmp_path / "out.csv")
    assert output.read_bytes().startswith(text.encode()) and "." not in output.read_text()
    assert {line.rpartition(";")[2] for line in output.read_text().splitlines()[1:]} == {"no", "YES"}
    assert_same_rows(load(output, labels=-2), result)


def test_new_tags_are_written_into_the_tag_column(read, tmp_path):
    rows = "".join(f'{i % 7}.5,"{["a", "b"][: 1 + i % 2] + ["c"] * (i % 5 == 0)}"\n' for i in range(40))
    result = MLSOL(2, random_state=0).resample(read("x,tags\n" + rows, tags="tags"))
    save(result, tmp_path / "out.tsv")
    assert_same_rows(load(tmp_path / "out.tsv", tags="tags"), result)


def test_arff_data_keeps_its_weights_in_csv_and_its_text_is_no_formula(tmp_path):
    data = mixed()
    columns = tuple(
        replace(c, name="=cmd()", values=("-a", "=1+1")) if c.name == "wet" else c for c in data.columns
    )
    data = replace(data, columns=columns, weights=np.linspace(1, 2, len(data)))
    save(data, output := tmp_path / "out.csv")
    with output.open(newline="") as stream:
        assert not any(cell.startswith(("=", "-a")) for row in csv.reader(stream) for cell in row)
    assert_same_rows(back := load(output, labels=-6), data)
    assert back.features == data.features
