"""Small files in the forms that people bring, each with its right result."""

import json
import re

import numpy as np
import pytest
from support import CASES, assert_beats_a_constant, assert_same_rows
from typer.testing import CliRunner

from lcos_meka import DataError, MekaClassifier, MulanClassifier, describe, load
from lcos_meka.cli.app import app
from lcos_meka.data.layout import as_table
from lcos_meka.java.jvm import java_class

EXPECTED = {
    path.parent.name: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(CASES.glob("*/expect.json"))
}


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def cases(outcome):
    return [name for name, expected in EXPECTED.items() if expected["outcome"] == outcome]


def carried_text(data):
    columns = [column for column in data.columns if column.role == "carried"]
    return list(zip(*map(data.texts, columns), strict=True))


@pytest.mark.parametrize("case", cases("reads"))
def test_it_is_described_resampled_reloaded_and_learned(case, tmp_path):
    expected, output = EXPECTED[case], tmp_path / "out.arff"
    source, arguments = CASES / case / expected["file"], expected["arguments"]
    facts = json.loads(invoke("describe", source, "--json", *arguments).stdout)
    assert all(facts[key] == expected[key] for key in ("rows", "features", "labels"))

    invoke("resample", source, "-o", output, *arguments)
    options = {flag[2:]: value for flag, value in zip(arguments[::2], arguments[1::2], strict=True)}
    original, result = load(source, **options), load(output, ignore=options.get("ignore", ()))
    assert len(result) > len(original) and [c.name for c in result.columns] == [
        c.name for c in original.columns
    ]
    kept = result.take(slice(len(original)))
    assert_same_rows(kept, original)
    np.testing.assert_array_equal(as_table(kept).sparse_rows, as_table(original).sparse_rows)
    assert carried_text(kept) == carried_text(original)
    assert all(row in carried_text(original) for row in carried_text(result))  # Never interpolated.

    known = result.take(~np.isnan(result.Y).any(axis=1))
    for learner in (MulanClassifier("BR"), MekaClassifier("BR")):
        assert_beats_a_constant(known.Y, *learner.fit(result).predict_with_confidences(known))
    in_meka = java_class("weka.core.converters.ConverterUtils$DataSource").read(str(output))
    java_class("meka.core.MLUtils").prepareData(in_meka)
    in_mulan = java_class("mulan.data.MultiLabelInstances")(str(output), str(output.with_suffix(".xml")))
    assert in_meka.classIndex() == in_mulan.getNumLabels() == len(expected["labels"])


@pytest.mark.parametrize("case", cases("refuses"))
def test_a_refusal_names_the_cause(case):
    with pytest.raises(DataError, match=EXPECTED[case]["mentions"]):
        invoke("describe", CASES / case / EXPECTED[case]["file"])


LABEL_COUNTS = {
    "bibtex/bibtex.arff": 159,
    "birds/birds-test.arff": 19,
    "cal500/cal500.arff": 174,
    "corel5k/Corel5k-sparse.arff": 374,
    "enron/enron.arff": 53,
    "meka/Imdb.arff.bz2": 28,
    "meka/Music.arff": 6,
    "meka/Music_missing_classes.arff": 6,
    "scene/scene-train.arff": 6,
    "stackex-chess/stackex-chess.arff": 227,
}


@pytest.mark.parametrize("file", LABEL_COUNTS)
def test_public_files_bring_their_labels(data_folder, file):
    assert load(data_folder / file).Y.shape[1] == LABEL_COUNTS[file]


def test_medicals_xml_wins_over_its_wrong_header(data_folder):
    data = load(data_folder / "medical/medical.arff")
    assert all(re.match(r"Class-\d+", name) for name in data.label_names) and "-C 45" in data.notes[0]
    assert describe(data)["mean_ir"] == pytest.approx(89.5, abs=0.05)


def test_public_csv_files(data_folder):
    films = load(data_folder / "csv/imdb-genres.csv", tags="Genre")
    assert (len(films), films.Y.shape[1], describe(films)["labels"]["Drama"]) == (1000, 20, 513)
    assert films.feature_names == [
        "Year",
        "Runtime (Minutes)",
        "Rating",
        "Votes",
        "Revenue (Millions)",
        "Metascore",
    ]
    assert_same_rows(load(data_folder / "csv/yeast.csv", labels=-14), load(data_folder / "yeast/yeast.arff"))
