"""Nothing is lost, and nothing is left behind."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from support import assert_same_rows, first_columns, mixed, only_on_unix

from lcos_meka import MLSOL, DataError, load, save
from lcos_meka._utils.atomic import check_output, replacing
from lcos_meka.data.label_xml import label_xml
from lcos_meka.java.jvm import java_class


@pytest.mark.parametrize("content", [b"<notes>keep me</notes>", b"not XML", label_xml({"other": None})])
def test_an_unrelated_xml_file_is_not_replaced(tmp_path, content):
    (xml := tmp_path / "plots.xml").write_bytes(content)
    with pytest.raises(DataError, match=r"plots\.xml, which holds something else"):
        save(mixed(20), tmp_path / "plots.arff")
    assert list(tmp_path.iterdir()) == [xml] and xml.read_bytes() == content


def test_the_xml_file_of_an_earlier_output_is_replaced(arff):
    save(first_columns(mixed(), 1, 2), arff)
    assert load(arff).label_names == mixed().label_names[:2] and load(arff).notes == ()


def test_an_unrelated_xml_file_does_not_stop_the_reading(arff):
    arff.with_suffix(".xml").write_text("<notes/>")
    assert_same_rows(data := load(arff), mixed())
    assert "not a Mulan label file" in data.notes[0]


def test_long_integers_stay_whole_in_csv_and_arff_says_that_it_rounds_them(read, tmp_path):
    rows = [f"{2**60 + i * i},{i % 7}.5,{i % 2},{int(i % 5 == 0)}" for i in range(30)]
    result = MLSOL(random_state=0).resample(read("\n".join(["stamp,x,moss,fern", *rows])))
    assert save(result, tmp_path / "out.csv", mark=False) == []
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()[1:31] == rows
    assert "rounded in 'stamp'" in save(result, tmp_path / "out.arff")[-1]
    assert "rounded in 'stamp'" in load(tmp_path / "out.arff").notes[0]


def test_stated_kinds_apply_to_arff(read):
    header = "@relation r\n@attribute zip numeric\n@attribute size {10,5}\n@attribute said string\n"
    labels = "@attribute moss {-1,1}\n@attribute fern numeric\n@data\n"
    text = header + labels + "7,5,'so wet',-1,1\n3,10,'too dry',1,-1\n"
    data = read(text, name="in.arff", nominal="zip", numeric="size")
    assert data.X.tolist() == [[1, 5], [0, 10]] and data.features[0].values == ("3", "7")
    np.testing.assert_array_equal(data.Y, [[0, 1], [1, 0]])
    assert [column.name for column in data.text_columns] == ["said"]
    stated = read(text, name="in.arff", text="size", ignore="said")
    assert [stated.texts(column).tolist() for column in stated.text_columns] == [["5", "10"]]


@pytest.mark.parametrize(
    "name", ["file/out.csv", "file/deeper/out.csv", pytest.param("x" * 300 + ".csv", marks=only_on_unix)]
)
def test_an_unwritable_output_is_found_before_the_work_and_named(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(DataError, match=f"{name.rpartition('/')[2]} cannot be written"):
        check_output(tmp_path / name, [])
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_failed_write_names_the_output_and_keeps_the_old_one(tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(OSError, match=r"out\.csv cannot be written: No space"), replacing(path) as temporary:
        temporary.write_text("half")
        raise OSError(28, "No space left on device", str(temporary))
    assert list(tmp_path.iterdir()) == [path] and path.read_text(encoding="utf-8") == "old"


WRITER = """
import pathlib, sys, time
from lcos_meka._utils.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as temporary:
    temporary.write_text("half")
    print(flush=True)
    time.sleep(60)
"""


@only_on_unix
def test_sigterm_leaves_no_part_file(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", WRITER, tmp_path / "out.csv"], stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        assert len(list(tmp_path.iterdir())) == 1
        writer.terminate()
    assert writer.returncode == -signal.SIGTERM and not list(tmp_path.iterdir())


@pytest.mark.parametrize(("language", "zone"), [("sv-SE", "Europe/Berlin"), ("fa-IR", "Asia/Tehran")])
def test_a_jvm_with_another_locale_and_time_zone_writes_what_it_read(read, tmp_path, language, zone):
    locale, time_zone = java_class("java.util.Locale"), java_class("java.util.TimeZone")
    before = locale.getDefault(), time_zone.getDefault()
    header = (
        "@relation r\n@attribute x numeric\n@attribute t date 'yyyy-MM-dd HH:mm'\n@attribute moss {0,1}\n"
    )
    try:
        locale.setDefault(locale.forLanguageTag(language))
        time_zone.setDefault(time_zone.getTimeZone(zone))
        data = read(header + "@data\n-2.5,'2021-07-01 02:30',1\n", name="in.arff", labels="moss")
        save(data, tmp_path / "out.arff"), save(data, tmp_path / "out.csv")
    finally:
        locale.setDefault(before[0]), time_zone.setDefault(before[1])
    assert "-2.5,'2021-07-01 02:30',1" in (tmp_path / "out.arff").read_text(encoding="utf-8")
    assert "-2.5,2021-07-01 02:30:00,1" in (tmp_path / "out.csv").read_text(encoding="utf-8")
