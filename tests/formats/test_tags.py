import json

import numpy as np
import pytest
from support import assert_same_rows

from lcos_meka import DataError, load, save

SETS = [["moss", "tall fern"], ["moss"], [], ["tall fern", "reed"], ["reed"]]
EXPECTED = [[1, 0, 1], [1, 0, 0], [0, 0, 0], [0, 1, 1], [0, 1, 0]]
FORMS = {
    "bar": "|".join,
    "semicolon": lambda tags: "; ".join(tags) + ";",
    "comma": ", ".join,
    "full-width comma": "\uff0c".join,
    "line break": "\r\n".join,
    "angles": lambda tags: "".join(f"<{tag}>" for tag in tags),
    "brackets": lambda tags: "".join(f"[{tag}]" for tag in tags),
    "python": repr,
    "json": json.dumps,
    "tuple": lambda tags: repr(tuple(tags)),
    "set": lambda tags: repr(set(tags)),
    "frozenset": lambda tags: repr(frozenset(tags)),
    "numpy str": lambda tags: str(np.array(tags)),
    "numpy repr": lambda tags: repr(np.array(tags, dtype=object)),
    "numpy scalars": lambda tags: repr(list(np.array(tags))),
    "r": lambda tags: f"c({json.dumps(tags)[1:-1]})" if tags else "character(0)",
    "bare list": lambda tags: f"[{', '.join(tags)}]",
    "postgres": lambda tags: "{" + ",".join(f'"{tag}"' if " " in tag else tag for tag in tags) + "}",
    "quoted": lambda tags: repr(tags)[1:-1],
    "dict": lambda tags: repr(dict.fromkeys(tags, 0.0)),
    "json dict": lambda tags: json.dumps(dict.fromkeys(tags)),
    "objects": lambda tags: json.dumps([{"id": len(tag), "kind": "plant", "name": tag} for tag in tags]),
    "choices": lambda tags: json.dumps({"choices": tags}),
    "choices, or one bare": lambda tags: json.dumps({"choices": tags}) if len(tags) > 1 else "".join(tags),
    "flags": lambda tags: json.dumps({tag: float(tag in tags) for tag in ("moss", "reed", "tall fern")}),
    "truths": lambda tags: repr({tag: tag in tags for tag in ("moss", "reed", "tall fern")}),
    "pairs": lambda tags: repr([(tag, 0.5) for tag in tags]),
}


def tag_file(cells):
    quoted = (cell.replace('"', '""') for cell in cells)
    return "x,Tags\n" + "".join(f'{i}.5,"{cell}"\n' for i, cell in enumerate(quoted))


def assert_new_sets_come_back(data, folder, **options):
    data.Y[1], data.Y[2] = 1, np.nan
    save(data, folder / "out.csv")
    back = load(folder / "out.csv", tags="tags", **options)
    assert_same_rows(back, data)
    assert back.label_names == data.label_names


@pytest.mark.parametrize("form", FORMS)
def test_tags_however_they_are_written(read, tmp_path, form):
    data = read(tag_file(map(FORMS[form], SETS)), tags="tags")
    assert data.label_names == ["moss", "reed", "tall fern"] and data.Y.tolist() == EXPECTED
    note = data.notes[-1]
    assert "3 labels" in note and "'tall fern'" in note
    assert_new_sets_come_back(data, tmp_path)


@pytest.mark.parametrize(
    "cells",
    [
        ["[0 2]", "[0]", "[]", "[1 2]", "[1]"],
        ["(0, 2)", "(0,)", "()", "(1, 2)", "(1,)"],
        ["[np.int64(0), np.int64(2)]", "[np.int64(0)]", "[]", "array([1, 2])", "[1]"],
        ["{0: 0.9, 2: 0.1}", "{0: 0}", "{}", "{1: 1, 2: 1}", "{1: 1}"],
        ["0,2", "0", "", "1,2", "1"],
        list(map(str, EXPECTED)),
        [str(np.array(row, dtype=float)) for row in EXPECTED],
        [str(np.array(row, dtype=bool)) for row in EXPECTED],
        [json.dumps([bool(bit) for bit in row]) for row in EXPECTED],
        [" ".join(map(str, row)) for row in EXPECTED],
        ["".join(map(str, row)) for row in EXPECTED],
    ],
)
def test_class_numbers_and_vectors(read, tmp_path, cells):
    data = read(tag_file(cells), tags="tags")
    assert data.label_names == ["0", "1", "2"] and data.Y.tolist() == EXPECTED
    assert_new_sets_come_back(data, tmp_path)


def test_letter_case_does_not_part_tags_and_the_commonest_spelling_names_them(read):
    data = read(tag_file(["Moss|fern", "moss", "moss|FERN", "fern"]), tags="tags")
    assert data.label_names == ["fern", "moss"] and data.Y.sum(axis=0).tolist() == [3, 3]


@pytest.mark.parametrize("mark", [" ", "/", "#", "::", "+", "~", " & ", " and ", " - ", " und "])
def test_any_mark_parts_tags_whose_pieces_plainly_recur_as_tags(read, tmp_path, mark):
    sets = [["moss"], ["fern"], ["reed"], ["moss", "fern"], ["moss", "reed"], ["fern", "herb-1"]]
    data = read(tag_file(map(mark.join, sets)), tags="tags")
    assert [{data.label_names[j] for j in np.flatnonzero(row)} for row in data.Y] == list(map(set, sets))
    assert_new_sets_come_back(data, tmp_path, tag_separator=mark)


def test_spaces_part_tags_that_never_stand_alone_but_come_and_go(read):
    cells = ["clear land", "clear land water", "clear land road", "clear land road water", "haze land"]
    cells += ["haze land water", "haze land road", "haze land road water"]
    assert read(tag_file(cells), tags="tags").label_names == ["clear", "haze", "land", "road", "water"]


DIAGNOSES = [f"{a} {b} disease" for a in ("acute", "chronic") for b in ("kidney", "liver", "heart")]


@pytest.mark.parametrize(
    "names",
    [DIAGNOSES, ["TCP/IP", "PL/SQL", "SSL/TLS", "TCP", "SQL", "TLS"], ["wine", "red wine", "white wine"]],
)
def test_a_tag_is_never_cut_on_a_guess(read, names):
    with pytest.raises(DataError, match=r"may be one tag or several.*--tag-separator=.\|"):
        read(tag_file(names), tags="tags")
    assert read(tag_file(names), tags="tags", tag_separator="|").label_names == sorted(names, key=str.lower)
    over_two = "x,t1,t2\n" + "".join(f"0.5,{name},{names[0]}\n" for name in names)
    assert read(over_two, tags="t1,t2").label_names == sorted(names, key=str.lower)


def test_names_that_share_one_word_are_whole_tags(read):
    assert len(read(tag_file(["Class 1", "Class 2", "Class 3"]), tags="tags").label_names) == 3


def test_spaces_inside_names_part_nothing_unless_told(read, tmp_path):
    text = tag_file(["science fiction", "drama", "film noir", "drama"])
    data = read(text, tags="tags")
    assert (
        data.label_names == ["drama", "film noir", "science fiction"] and "--tag-separator" in data.notes[1]
    )
    data = read(text, tags="tags", tag_separator="space")
    assert data.label_names == ["drama", "fiction", "film", "noir", "science"]
    assert_new_sets_come_back(data, tmp_path, tag_separator=" ")


def test_a_named_separator_is_the_only_one(read):
    data = read(tag_file(["Food, Drink > Tea|Pots", "Tea|Pots"]), tags="tags", tag_separator=">")
    assert data.label_names == ["Food, Drink", "Tea|Pots"]


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        (["moss|fern", "moss & fern", "fern"], "combinations of others: 'moss & fern'"),
        (["moss:0.5|fern:0.1", "fern:0.3"], "scores: 'fern:0.1'"),
        (["<moss>|fern", "fern"], "brackets, quotes or scores: '<moss>'"),
    ],
)
def test_a_combination_or_syntax_that_became_a_label_is_remarked(read, cells, doubt):
    assert doubt in " ".join(read(tag_file(cells), tags="tags").notes)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["a|b", "a;b", "b"], r"by '\|' and by ';'.*--tag-separator"),
        (["['a', 'b']", "['a', 'b"], "line 3, column 'Tags' is neither JSON nor"),
        (["['a', 'b']", "[{'name': 'a']"], "neither JSON nor a Python list"),
        (['[{"x": "a", "y": "b"}]'], "which part names the tag"),
        (["[1, 0, 0]", "[0, 1]"], "2 to 3 places"),
        (["[0.9, 0.2]", "[0.1, 0.7]"], "vectors of scores"),
        (["[0 1 ... 0 0]"], "cut short"),
        (["{'a': 0.9, 'b': 0.1}", "{'a': 0.2, 'b': 0.7}"], "same keys, 'a', 'b'"),
        (["a|c", "b", "a~b", "b~c"], r"by '\|' and by '~'.*--tag-separator"),
        (["Yes, often", "Never", "Never, Maybe, Yes, often"] * 3, "'Yes' and 'often' always stand together"),
        (["", ""], "0 different tags"),
    ],
)
def test_cells_that_cannot_be_trusted_are_refused(read, cells, cause):
    with pytest.raises(DataError, match=cause):
        read(tag_file(cells), tags="tags")


def test_a_first_row_is_not_taken_for_the_header(read):
    with pytest.raises(DataError, match="--no-header"):
        read("a day\t1,2\tk0x\nthe next\t1\tk1x\nthe last\t0,2\tk2x\n", name="in.tsv", tags="1,2")


def test_an_empty_cell_is_unknown_if_told(read):
    Y = read(tag_file(["a|b", "", "?"]), tags="tags", empty_label="unknown").Y
    assert np.isnan(Y).tolist() == [[False, False], [True, True], [True, True]]


def test_commas_inside_brackets_part_nothing(read):
    data = read(tag_file(["Pests (mice, wasps), Wiring", "Wiring"]), tags="tags")
    assert data.label_names == ["Pests (mice, wasps)", "Wiring"]


def test_a_named_separator_is_the_way_out_of_a_refusal(read):
    assert len(read(tag_file(["a", "b", "c", "a~b", "b~c"]), tags="tags", tag_separator="|").label_names) == 5
    assert len(read(tag_file(["a, b", "c"] * 6), tags="tags", tag_separator=",").label_names) == 3


def test_a_sign_at_the_end_of_a_name_parts_nothing(read):
    assert read(tag_file(["c", "c#", "c++"]), tags="tags").label_names == ["c", "c#", "c++"]


def test_na_is_a_tag_only_if_it_stands_beside_others(read):
    assert read(tag_file(["NA|EU", "NA", "EU"]), tags="tags").Y.tolist() == [[1, 1], [0, 1], [1, 0]]
    assert read(tag_file(["US|EU", "NA", "EU"]), tags="tags").Y.tolist() == [[1, 1], [0, 0], [1, 0]]


def test_tags_over_several_columns_go_back_over_them(read, tmp_path):
    data = read("x,Tags 1,Tags 2\n0.5,moss,reed\n1.5,fern,\n2.5,NA,NA\n", tags="tags *")
    assert data.label_names == ["fern", "moss", "reed"] and data.Y.tolist() == [
        [0, 1, 1],
        [1, 0, 0],
        [0, 0, 0],
    ]
    data.Y[2] = 1
    save(data, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()[2:] == [
        "1.5,fern,",
        "2.5,fern,moss|reed",
    ]


PAIRS = sorted((f"p{i},{i % 3}.5,{tag}" for i, tags in enumerate(SETS[:2] * 5) for tag in tags), key=len)


@pytest.mark.parametrize("header", ["plot", "plot_id", ",plot"])
def test_a_line_for_each_pair_of_item_and_tag_gives_a_row_for_each_item(read, header):
    lines = [f"{n},{line}" if header[0] == "," else line for n, line in enumerate(PAIRS)]
    data = read("\n".join([f"{header},x,tag", *lines]), tags="tag")
    assert data.Y.tolist() == [[1, 1], [1, 0]] * 5 and "15 gave 10 rows" in data.notes[0]


def test_lines_with_ids_of_their_own_are_joined_only_when_asked(read):
    text = "visit_id,plot,x,tag\n" + "".join(f"{n},{line}\n" for n, line in enumerate(PAIRS))
    with pytest.raises(DataError, match=r"--join-by=plot.*--join-by=none"):
        read(text, tags="tag")
    assert [len(read(text, tags="tag", join_by=key)) for key in ("plot", "none")] == [10, 15]


def test_rows_that_are_equal_by_chance_are_not_joined(read):
    rng = np.random.default_rng(0)
    assert (
        len(
            read(
                "x,tag\n" + "".join(f"{rng.integers(20)},t{rng.integers(4)}\n" for _ in range(60)), tags="tag"
            )
        )
        == 60
    )


def test_a_long_tail_is_left_out_before_the_limit_counts(read, tmp_path):
    text = tag_file(f"t{i % 2}|rare{i}" for i in range(5100))
    with pytest.raises(DataError, match="--min-label-rows"):
        read(text, tags="tags")
    data = read(text, tags="tags", min_label_rows=2)
    assert data.label_names == ["t0", "t1"] and "Left out 5100 label(s)" in data.notes[1]
    save(data, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()[1] == "0.5,t0|rare0"


def test_lines_of_one_item_are_joined_however_regularly_they_recur(tmp_path):
    """Every eleventh line has an item of its own, and those are what an even sample would see."""
    lines = ["picture,tag"]
    for item in range(9_500):
        lines.append(f"shot{item}.jpg,moss")
        if item % 10 == 5:
            lines.append(f"shot{item}.jpg,fern")
    (tmp_path / "pairs.csv").write_text("\n".join(lines), encoding="utf-8")
    data = load(tmp_path / "pairs.csv", tags="tag")
    assert len(data) == 9_500
    assert data.Y.sum(axis=0).tolist() == [950, 9_500]
