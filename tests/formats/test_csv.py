import csv
import re
from dataclasses import replace

import numpy as np
import pytest
from support import assert_same_rows, mixed

from lcos_meka import MLSOL, DataError, ParameterError, TooLargeError, load, save
from lcos_meka._utils import resources

ROWS = [
    f"{i + 1:03d},{i * 0.25 + 0.5:.2f},{'argile' if i % 3 else 'tourbé'},{i % 2},{int(i % 5 == 0)}"
    for i in range(30)
]
CLEAN = "\n".join(["plot_id,depth,soil,moss,fern", *ROWS]) + "\n"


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
        re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN),
        CLEAN.replace(",1\n", ",1,,\n"),
        CLEAN.replace(ROWS[9], "plot_id,depth,soil,moss,fern\n" + ROWS[9]),
        re.sub(r",0(?=[,\n])", ",-1", CLEAN),
        CLEAN + "Total,123.75,,15,6\n",
        CLEAN.replace("\n", "\nTOTAL:,123.75,,15,6\n", 1),
    ],
    ids=range(19),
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
        (re.sub(r",0(?=[,\n])", ",", CLEAN), "--empty-label absent"),
        (CLEAN.replace("argile,1,0", "argile,-1,0"), "--minus-one-label"),
        (CLEAN.encode("utf-16"), "--encoding"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
        (CLEAN.replace(",0\n", ',"0\n', 1), "line 3 .* stray quote"),
        (CLEAN + ",123.75,,15,6\n", "'moss' has '15'.*Line 32 looks like a row of totals"),
        ("1 0:6.26 1:5.83\n0,2 0:5.17 2:6.3\n", "--format libsvm"),
        (CLEAN.replace("tourbé", '"a\n\nb"').replace("0.75", "0.7S"), "'0.7S' in line 5"),
    ],
    ids=range(19),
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
    assert data.notes == (
        "Used as free text: 'remark'; as dates: 'day'; as categories: 'kind'; as numbers: 'size'. "
        "Not used, since it is named like an ID: 'Unnamed: 0'. "
        "--text, --nominal, --numeric and --ignore overrule this.",
    )


def test_original_cells_go_back_as_typed_and_new_ones_in_their_style(read, tmp_path):
    text = CLEAN.replace(",", ";").replace(".", ",").replace(";0\n", ";no\n").replace(";1\n", ";YES\n")
    result = MLSOL(2, random_state=0).resample(read(text))
    save(result, output := tmp_path / "out.csv", mark=False)
    assert output.read_bytes().startswith(text.encode()) and "." not in output.read_text(encoding="utf-8")
    assert {line.rpartition(";")[2] for line in output.read_text(encoding="utf-8").splitlines()[1:]} == {
        "no",
        "YES",
    }
    assert_same_rows(load(output, labels=-2), result)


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


def column_file(cells, separator=","):
    quoted = (f'"{cell}"' for cell in cells * 10)
    return "".join(
        separator.join(row) + "\n" for row in [("x", "moss", "fern"), *((c, "0", "1") for c in quoted)]
    )


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["79,580.1", "12", "1,234,567"], {}, [79580.1, 12, 1234567]),
        (["79.580,1", "1.200", "NA"], {}, [79580.1, 1200, np.nan]),
        (["1 234,5", "\u22122\u00a0000"], {}, [1234.5, -2000]),
        (["1'234.5", "12,34,567"], {}, [1234.5, 1234567]),
        (["$1,200.50", "-$3"], {}, [1200.5, -3]),
        (["12.5 %", "7 %"], {}, [12.5, 7]),
        (["1,234", "2,500"], {"decimal": "point"}, [1234, 2500]),
        (["1,234", "2,500"], {"decimal": ","}, [1.234, 2.5]),
        (["1.234", "2.500"], {"decimal": "comma"}, [1234, 2500]),
    ],
)
def test_numbers_as_people_write_them(read, tmp_path, cells, options, values):
    data = read(column_file(cells), **options)
    np.testing.assert_array_equal(data.X[: len(cells), 0], values)
    assert any("numbers" in note for note in data.notes)
    data.X[1, 0] = 0.25
    save(data, tmp_path / "out.csv")
    assert_same_rows(load(tmp_path / "out.csv", labels=-2, **options), data)


def test_numbers_in_different_units_are_not_put_on_one_scale(read):
    assert read(column_file(["12%", "0.3", "$4"])).features[0].kind == "nominal"


def test_stated_kinds_overrule_the_guess(read):
    rows = "".join(f"{i},0{100 + i % 3},{i * 7},word{i},seen on day {i},{i % 2},0\n" for i in range(30))
    text = "n,zip,lot_id,code,remark,moss,fern\n" + rows
    guessed = read(text)
    assert guessed.feature_names == ["zip"] and "leading zeros: 'zip'" in guessed.notes[0]
    assert [column.name for column in guessed.text_columns] == ["remark"]
    stated = read(text, nominal="zip", numeric=["n", "*_id"], text="code", ignore="remark")
    assert stated.feature_names == ["n", "zip", "lot_id"] and stated.features[1].values == (
        "0100",
        "0101",
        "0102",
    )
    assert [column.name for column in stated.text_columns] == ["code"]
    with pytest.raises(DataError, match="'word0' in line 2, column 'code' is not a number"):
        read(text, numeric="code")
    with pytest.raises(ParameterError, match="both --nominal and --numeric"):
        read(text, nominal="zip", numeric="zip")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"minus_one_label": "absent"}, [1, 0, 0, np.nan, np.nan]),
        ({"minus_one_label": "present", "empty_label": "absent"}, [1, 0, 1, 0, np.nan]),
        ({"minus_one_label": "unknown", "empty_label": "absent"}, [1, 0, np.nan, 0, np.nan]),
    ],
)
def test_the_user_says_what_empty_and_minus_one_mean(read, options, expected):
    data = read("x,moss,fern\n2,1,1\n3,0,1\n5,-1,1\n7,,1\n9,?,1\n", **options)
    np.testing.assert_array_equal(data.Y[:, 0], expected)
    assert f"{np.isnan(expected).sum()} label cell(s)" in data.notes[-1] and "'moss'" in data.notes[-1]


@pytest.mark.parametrize(("absent", "options"), [("-1", {}), ("", {"empty_label": "absent"})])
def test_new_rows_write_an_absent_label_as_the_file_does(read, tmp_path, absent, options):
    result = MLSOL(2, random_state=0).resample(read(re.sub(r",0(?=[,\n])", f",{absent}", CLEAN), **options))
    save(result, output := tmp_path / "out.csv")
    assert {line.rpartition(",")[2] for line in output.read_text(encoding="utf-8").splitlines()[1:]} == {
        absent,
        "1",
    }
    assert_same_rows(load(output, labels=-2, **options), result)


def test_labels_by_a_pattern(read):
    assert read("Genre_a,x,genre_[b]\n1,5,0\n0,7,1\n", labels="genre_*").label_names == [
        "Genre_a",
        "genre_[b]",
    ]


@pytest.mark.parametrize("text", [CLEAN, CLEAN.replace(",", ";").replace(".", ",")])
def test_a_file_without_a_header_keeps_its_first_row_and_gets_no_header(read, tmp_path, text):
    body = text.partition("\n")[2]
    data = read(body, labels=-2, no_header=True, ignore="column1")
    assert_same_rows(data, read(CLEAN))
    save(data, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8") == body


def test_a_header_that_may_be_a_row_is_pointed_out(read):
    text = "first,0,1\nsecond,1,0\nthird,0,1\n"
    assert "--no-header" in " ".join(read(text, labels="0,1").notes)
    with pytest.raises(DataError, match=r"named '0' or '1', so .* seems to have no header"):
        read(text, labels=-2)


def test_paragraphs_are_not_taken_for_swallowed_rows(read):
    rows = '"wet, and so on.\n",1,0\n"dry, hot, and so on.\n",0,1\n'
    assert "mend the quotes" not in " ".join(read("remark,moss,fern\n" + rows).notes)
    assert "mend the quotes" in " ".join(read('remark,moss,fern\n"wet,1,0\n14",1,1\ndry,0,1\n').notes)


@pytest.mark.parametrize("separator", ";\t|")
def test_the_commas_of_lists_are_not_taken_for_the_separator(read, separator):
    text = f"remark{separator}tags\n" + f"he said, 'no', twice{separator}['a', 'b']\n" * 20
    assert read(text, tags="tags").label_names == ["a", "b"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding_is_read_and_written(read, tmp_path, encoding):
    data = read(CLEAN.encode(encoding), encoding=encoding)
    assert data.features == read(CLEAN).features
    save(data, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == CLEAN.encode(encoding)


@pytest.mark.parametrize("remarks", [['"too wet', "dry", 'up to 14"'], ['"Wet" he said', "dry", "damp"]])
def test_a_bare_quote_in_a_tsv_file_is_a_character(read, remarks):
    data = read("remark\tmoss\tfern\n" + "".join(f"{remark}\t1\t0\n" for remark in remarks), name="in.tsv")
    assert list(data.columns[0].values) == remarks and len(data) == 3


def test_notes_account_for_each_line_that_gives_no_row(read):
    data = read('Plots\n\nremark,moss,fern\n"wet,1,0\ndry,0,1\n14",1,1\n,,\nlast,0,1\n')
    said = " ".join(data.notes)
    assert (
        len(data) == 2 and "1 title line" in said and "empty line(s): 2, 7" in said and "lines 4 to 6" in said
    )


def test_a_shuffled_row_number_is_pointed_out_and_other_whole_numbers_are_not(read):
    rng = np.random.default_rng(0)
    columns = rng.permutation(1000)[:200], rng.integers(1000, size=200), rng.integers(10**9, size=200)
    data = read(
        "UDI,age,income,moss,fern\n" + "".join(f"{a},{b},{c},0,1\n" for a, b, c in zip(*columns, strict=True))
    )
    (note,) = data.notes
    assert "row number" in note and "'UDI'." in note and "'age'" not in note


def test_what_cannot_fit_is_refused_with_its_size(read, monkeypatch):
    monkeypatch.setattr(resources, "free_memory", lambda: 10**7)
    with pytest.raises(TooLargeError, match=r"in\.csv needs about 0\.03 GB"):
        read("x,moss,fern\n" + "5,0,1\n" * 200_000)
    with pytest.raises(TooLargeError, match=r"2,000 rows and 2,000 tags needs about 0\.04 GB"):
        read("x,tags\n" + "".join(f"5,t{i}\n" for i in range(2000)), tags="tags")


def test_one_letter_in_two_unicode_forms_is_one_value(read):
    assert read(CLEAN.replace("é", "e\u0301", 1)).features == read(CLEAN).features


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN.replace("argile", "Argile.", 1), "different values: 'Argile.', 'argile'"),
        (re.sub(r"\d\.\d\d", "", CLEAN), "Missing in every row: 'depth'"),
        (re.sub(r"\d\.25", r"(\g<0>)", CLEAN), "its values hardly recur: 'depth'"),
    ],
    ids=range(3),
)
def test_a_column_that_may_not_be_as_meant_is_pointed_out(read, text, note):
    assert note in " ".join(read(text).notes)


@pytest.mark.parametrize("more", ["", '"{""ImportId"":""QID1""}",x y,x z,x w\n'])
def test_questions_under_their_codes_are_no_row(read, more):
    rows = "".join(f"{20 + i},{i}.5,{'ab'[i % 2]}|c,r{i}\n" for i in range(12))
    text = "Q1,Q2,Q3,Q4\nYour age,Your height,Which of these do you need?,Response ID\n" + more + rows
    data = read(text, tags="Q3")
    assert (len(data), data.label_names) == (12, ["a", "b", "c"]) and "read as the header" in data.notes[0]


def test_a_header_of_wavelengths_is_taken_when_asked(read):
    text = "400.5,402.5,405,moss,fern\n" + "0.1,0.2,0.3,1,0\n" * 9
    with pytest.raises(DataError, match=r"--header\..*--no-header"):
        read(text)
    assert read(text, header=True).feature_names == ["400.5", "402.5", "405"]


def test_wekas_single_quotes_are_part_of_no_name_or_value(read):
    data = read(
        "'wind speed',place,moss,fern\n" + "0.5,'wood, mixed',1,0\n1.5,'it\\'s \\\"wet\\\"',0,1\n" * 3
    )
    assert data.feature_names == ["wind speed", "place"]
    assert data.features[1].values == ('it\'s "wet"', "wood, mixed")


def test_durations_are_seconds_and_go_back_as_durations(read, tmp_path):
    data = read(column_file(["1:02:03", "59:10", "2 days 00:00:01.5"]))
    assert data.X[:3, 0].tolist() == [3723, 3550, 172801.5]
    data.X[0, 0] = 3665
    save(data, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()[1] == "1:01:05,0,1"
