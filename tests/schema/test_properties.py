"""What holds for any table: every format means the same, and a schema reads each row by itself."""

import re
import shlex
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import assert_same_rows
from typer.testing import CliRunner

from lcos_meka import MLROS, MLSOL, DataError, LinearSVM, StratifiedFolds, load, save, stratified_split
from lcos_meka.cli.app import app

pytestmark = pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
WORDS = [a + b + c for a in "bdfgkl" for b in "aeiu" for c in ("no", "ra")]
TAGS = ["moss", "tall fern", "TCP/IP", "R&D", "acute kidney disease", "c++", "naïve"]


def gaps(rng, cells):
    return pd.Series(cells).mask(rng.random(len(cells)) < 0.1)


COLUMNS = {
    "ph": lambda rng, n: gaps(rng, rng.normal(size=n).round(3)),
    "stems": lambda rng, n: rng.integers(9, size=n),
    "plot_id": lambda rng, n: rng.permutation(n) + 500,
    "patient_id": lambda rng, n: [f"P{row:04}" for row in range(n)],
    "category_id": lambda rng, n: rng.integers(1, 4, n),
    "Rank": lambda rng, n: np.arange(n) + 1,
    "soil": lambda rng, n: gaps(rng, rng.choice(["clay", "dry peat", "None"], n)),
    "wet": lambda rng, n: rng.random(n) < 0.5,
    "remark": lambda rng, n: [" ".join(words) for words in rng.choice(WORDS, (n, 6))],
    "parts": lambda rng, n: [", ".join(words) for words in rng.choice(WORDS, (n, 3))],
    "day": lambda rng, n: pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(900, size=n), "D"),
    "waited": lambda rng, n: [
        f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}" for s in rng.integers(9999, size=n)
    ],
    "price": lambda rng, n: [f"${value:,.2f}" for value in rng.random(n) * 3000],
    "version": lambda rng, n: rng.choice(["1.2.3", "2.0.13", "3.15.0"], n),
    "place": lambda rng, n: [str(vector.tolist()) for vector in rng.normal(size=(n, 3)).round(2)],
}


@st.composite
def tables(draw):
    """A frame, the options that name its labels, and each row's."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n_rows = draw(st.integers(40, 70))
    names = draw(st.lists(st.sampled_from(sorted(COLUMNS)), min_size=1, max_size=6, unique=True))
    frame = pd.DataFrame({name: COLUMNS[name](rng, n_rows) for name in names})
    has = rng.random((n_rows, len(TAGS))) < 0.3
    has[0] = True
    sets = [{tag for tag, is_on in zip(TAGS, row, strict=True) if is_on} for row in has]
    write = draw(st.sampled_from([None, "|".join, "; ".join, repr]))
    if write is None:
        return frame.join(pd.DataFrame(1 * has, columns=TAGS)), {"labels": -len(TAGS)}, sets
    frame.insert(0, "x", rng.normal(size=n_rows).round(3))  # No line is empty.
    return frame.assign(topics=[write(sorted(tags)) for tags in sets]), {"tags": "topics"}, sets


def in_every_form(frame, folder):
    writers = {
        "t.csv": lambda path: frame.to_csv(path, index=False),
        "t.tsv": lambda path: frame.to_csv(path, index=False, sep="\t"),
        "t.xlsx": lambda path: frame.to_excel(path, index=False),
        "t.parquet": frame.to_parquet,
        "t.jsonl": lambda path: frame.to_json(path, orient="records", lines=True, date_format="iso"),
    }
    for name, write in writers.items():
        write(Path(folder, name))
        yield Path(folder, name)
    yield from (frame, pa.Table.from_pandas(frame), pl.from_pandas(frame))


def label_sets(data):
    return [{data.label_names[j] for j in np.flatnonzero(row)} for row in data.Y]


@given(tables())
@settings(max_examples=25)
def test_every_form_of_a_table_gives_one_schema_and_keeps_its_rows_and_tags(table):
    frame, options, sets = table
    first = load(frame, **options)
    with tempfile.TemporaryDirectory() as folder:
        for form in in_every_form(frame, folder):
            for data in (load(form, **options), load(form, schema=first.schema)):
                assert data.schema == first.schema, form
                assert_same_rows(data, first)
                assert label_sets(data) == sets


@given(tables(), st.sampled_from(["csv", "xlsx", "parquet", "json", "arff"]))
@settings(max_examples=25)
def test_any_table_keeps_its_rows_and_tags_when_it_is_saved(table, ending):
    frame, options, sets = table
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(Path(folder, "in.csv"), index=False)
        data = load(Path(folder, "in.csv"), **options)
        save(data, path := Path(folder, f"out.{ending}"))
        back = load(path, schema=data.schema)
    assert_same_rows(back, data)
    assert label_sets(back) == sets


@given(tables(), st.lists(st.integers(0, 39), min_size=1, max_size=3), st.sampled_from([".", ","]))
@settings(max_examples=25)
def test_reading_by_a_schema_does_not_depend_on_the_other_rows(table, rows, decimal):
    frame, options, _ = table
    frame = frame.drop(columns="price", errors="ignore").assign(weight=np.arange(len(frame)) / 8 + 1)
    options = {"labels": TAGS} if "labels" in options else options
    with tempfile.TemporaryDirectory() as folder:
        for name, part in (("all.csv", frame), ("some.csv", frame.iloc[rows, ::-1])):
            part.to_csv(Path(folder, name), index=False, sep=";", decimal=decimal)
        whole = load(Path(folder, "all.csv"), **options)
        some = load(Path(folder, "some.csv"), schema=whole.schema)
    assert_same_rows(some, whole.take(rows))
    for own, of_whole in zip(some.sources, whole.sources, strict=True):
        assert some.texts(own).tolist() == whole.texts(of_whole)[rows].tolist()


def test_a_schema_reads_rows_without_labels_and_names_a_column_that_they_lack():
    frame = pd.DataFrame({"x": [0.5, 1.5, 2.5], "soil": ["clay", "clay", "peat"], "moss": [1, 0, 1]})
    schema = load(frame, labels="moss").schema
    new = load(pd.DataFrame({"SOIL": ["sand", "Peat"], "X": [1, 2], "more": ["a", "b"]}), schema=schema)
    np.testing.assert_array_equal(new.X, [[1, np.nan], [2, 1]])
    assert np.isnan(new.Y).all() and "new to the model, taken as missing: 'sand'" in new.notes[0]
    with pytest.raises(DataError, match="needs 'soil'"):
        load(frame[["x"]], schema=schema)


def ambiguous_files():
    rng = np.random.default_rng(0)
    has = rng.random((120, 3)) < [0.4, 0.3, 0.2]
    numbers = pd.DataFrame({"x": rng.normal(size=120).round(3), "note_id": range(120)})
    plain = numbers.join(pd.DataFrame(1 * has, columns=["y1", "y2", "y3"]))
    codes = "Q1,Q2,Q3\nWho are you,What went wrong?,Which trades do you need?\n"
    answers = "".join(f"r{n},the {WORDS[n]} is {WORDS[-n]},{'ab'[n % 2]}|c\n" for n in range(40))
    labels = ["--labels", "y*", "--ignore", "note_id"]
    return {
        "giveaway": (plain.assign(total=has.sum(axis=1), any=has.any(axis=1)), labels),
        "slip": (plain.assign(size=["big", *range(119)]), labels),
        "wine": (numbers.assign(t=rng.choice(["wine", "red wine", "dry wine"], 120)), ["--tags", "t"]),
        "visits": (numbers.assign(x=0.5, case_id=np.arange(120) // 2, t=["a", "b"] * 60), ["--tags", "t"]),
        "questions": (codes + answers, ["--tags", "Q3"]),
    }


@pytest.mark.parametrize("case", ["giveaway", "slip", "wine", "visits", "questions"])
def test_each_way_on_that_a_refusal_offers_can_be_pasted(case, tmp_path):
    table, flags = ambiguous_files()[case]
    (tmp_path / "in.csv").write_text(
        table if isinstance(table, str) else table.to_csv(index=False), encoding="utf-8"
    )
    command = [
        "train",
        tmp_path / "in.csv",
        "-o",
        tmp_path / "m",
        "--learner",
        "Logistic",
        "--sampler",
        "none",
    ]

    def train(*more):
        return CliRunner().invoke(app, list(map(str, [*command, *flags, *more])), catch_exceptions=False)

    with pytest.raises(DataError) as refusal:
        train()
    flag = r"""--[\w-]+=(?:'[^']*'|"[^"]*"|[\w,]+)"""
    ways = re.findall(rf"{flag}(?: {flag})*", str(refusal.value))
    assert len(ways) == 2, refusal.value
    for way in ways:
        assert train(*shlex.split(way)).exit_code == 0


FRAME = pd.DataFrame({name: COLUMNS[name](np.random.default_rng(0), 90) for name in ("ph", "stems", "soil")})
LABELS = pd.DataFrame(1 * (np.random.default_rng(1).random((90, 3)) < [0.6, 0.4, 0.12]), columns=list("pqr"))
TAGGED = LABELS.dot(pd.Series(["p|", "q|", "r|"], list("pqr"))).str.rstrip("|")
TEXTS = COLUMNS["remark"](np.random.default_rng(0), 90)
ROWS = {
    "pandas": FRAME,
    "durations": FRAME.assign(waited=pd.to_timedelta(np.arange(90) ** 2, "s")),
    "polars": pl.from_pandas(FRAME.astype({"soil": "category"})),
    "arrow": pa.Table.from_pandas(FRAME),
    "records": FRAME.to_dict("records"),
    "objects": FRAME.to_numpy(),
    "integers": np.arange(180).reshape(90, 2),
    "lists": np.arange(180.0).reshape(90, 2).tolist(),
    "texts": TEXTS,
    "series": pd.Series(TEXTS),
    "polars series": pl.Series("said", TEXTS),
}
TARGETS = {
    "frame": LABELS,
    "array": LABELS.to_numpy(),
    "lists": LABELS.to_numpy().tolist(),
    "polars": pl.from_pandas(LABELS),
    "arrow": pa.Table.from_pandas(LABELS),
    "tags": TAGGED,
    "tag lists": [cell.split("|") if cell else [] for cell in TAGGED],
    "polars tags": pl.Series("t", TAGGED.tolist()),
    "vectors": pd.Series(list(LABELS.to_numpy())),
}


@pytest.mark.parametrize(("X", "y"), [*((x, "frame") for x in ROWS), *(("pandas", y) for y in TARGETS)])
def test_what_fit_takes_samplers_and_splits_take_too_and_give_back_in_its_type(X, y):
    X, y = ROWS[X], TARGETS[y]
    assert LinearSVM().fit(X, y).predict(X).shape == (90, 3)
    for sampler in (MLROS(random_state=0), MLSOL(random_state=0)):
        more_X, more_y = sampler.fit_resample(X, y)
        assert (type(more_X), type(more_y)) == (type(X), type(y)) and len(more_X) == len(more_y) > 90
        assert str(getattr(more_X, "dtype", "")) == str(getattr(X, "dtype", ""))
        assert LinearSVM().fit(more_X, more_y).predict(X).shape == (90, 3)
    parts = stratified_split(X, y=y, random_state=0)
    assert (
        list(map(type, parts)) == [type(X)] * 2 + [type(y)] * 2 and 15 <= len(parts[1]) == len(parts[3]) <= 21
    )
    rare = [LABELS["r"][test].sum() for _, test in StratifiedFolds(3, random_state=0).split(X, y)]
    assert max(rare) - min(rare) <= 1


@pytest.mark.parametrize(
    "convert", [pa.Table.from_pandas, pl.from_pandas, lambda frame: frame.to_dict("records")]
)
def test_any_frames_columns_are_matched_by_name(convert):
    frame = FRAME.astype({"soil": "category"})
    model = LinearSVM().fit(frame, LABELS)
    np.testing.assert_array_equal(
        model.predict_proba(convert(frame.iloc[:, ::-1])), model.predict_proba(frame)
    )
