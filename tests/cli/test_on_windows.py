"""What goes wrong on Windows. `./run test-windows` runs these there too."""

import codecs
import subprocess
import sys

import pytest
from support import cli, mixed, run

from lcos_meka import save
from lcos_meka._utils import system

LABELS = ["猫", "あり", "café"]


def table(path, encoding="utf-8"):
    data = mixed().with_labels(mixed().Y[:, :3], LABELS)
    save(data, path)
    path.write_bytes(path.read_text(encoding="utf-8-sig").encode(encoding))
    return data


def test_output_to_a_pipe_has_every_letter_whatever_the_code_page(tmp_path):
    table(tmp_path / "t.csv")
    printed = cli("describe", tmp_path / "t.csv", "--labels", -3, env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert all(label in printed for label in LABELS)


def test_predictions_for_a_file_from_excel_have_its_mark(tmp_path):
    table(tmp_path / "t.csv", "utf-8-sig")
    cli(
        "train",
        "t.csv",
        "--labels",
        -3,
        "--learner",
        "Logistic",
        "--sampler",
        "none",
        "-o",
        "m",
        cwd=tmp_path,
    )
    cli("predict", "m", "t.csv", "-o", "out.csv", cwd=tmp_path)
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8)


def test_a_new_csv_file_has_the_mark_where_excel_needs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "ON_WINDOWS", True)
    save(mixed(), tmp_path / "plain.csv")
    save(mixed().with_labels(mixed().Y[:, :3], LABELS), tmp_path / "cat.csv")
    marked = [(tmp_path / name).read_bytes().startswith(codecs.BOM_UTF8) for name in ("plain.csv", "cat.csv")]
    assert marked == [False, True]


@pytest.mark.parametrize("word", ["big cat,dog", "a&b|c", 'say "no" & go', "it's", "C:\\my data\\", "plain"])
def test_advice_can_be_pasted_into_this_systems_shell(word):
    echo = f'{system.quoted(sys.executable)} -c "import sys; print(sys.argv[1:])" {system.quoted(word)}'
    assert subprocess.run(echo, shell=True, capture_output=True, text=True).stdout.strip() == str([word])


@pytest.mark.parametrize(
    "last", ["", "kept = java_class('java.lang.Object')()", "timer = java_class('java.util.Timer')(False)"]
)
def test_python_ends_after_java_has_run(last):
    code = """
import atexit, gc
from lcos_meka.java.jvm import call, java_class, start_jvm_early
start_jvm_early()
call("collecting", java_class("java.lang.System").gc)
atexit.register(gc.freeze)
"""
    assert [run(sys.executable, "-c", code + last).returncode for _ in range(3)] == [0] * 3
