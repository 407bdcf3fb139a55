"""The plugin under plain `java`, where the filter starts a Python worker."""

import os
import re
import subprocess
import sys

import psutil
import pytest
from support import (
    ANY_FILTER,
    LCOS_FILTER,
    META,
    TAUGHT_FILTER,
    TESTS,
    assert_same_rows,
    cli,
    has_ended,
    java,
    java_command,
    mixed,
    only_on_unix,
    wait_for,
)

from examples.my_sampler import JitterRare
from lcos_meka import LCOS, load, make_imbalanced, make_sampler, save
from lcos_meka.java.installation import jars

PROGRAMS = TESTS / "java" / "programs"
NO_PYTHON = {"LCOS_MEKA_PYTHON": "/no/such/python"}


def script(folder, body, name="python"):
    """A stand-in for the interpreter."""
    (path := folder / name).write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def accuracy(result):
    """MEKA's status is 0 even after an error, so its output must be read."""
    found = re.search(r"^Accuracy\s+([\d.]+)", result.stdout, re.MULTILINE)
    assert found, result.stdout + result.stderr
    return float(found[1])


def test_one_seed_gives_the_same_rows_and_the_saved_file_loads_in_meka_and_mulan(arff):
    output = arff.with_name("résultat.arff")
    printed_path = cli("classpath").stdout.strip().split(os.pathsep)
    result = java(
        LCOS_FILTER,
        "-S",
        3,
        "-labels",
        arff.with_suffix(".xml"),
        "-i",
        arff,
        "-o",
        output,
        path=printed_path,
    )
    assert output.exists(), result.stderr
    assert_same_rows(load(output), LCOS(random_state=3).resample(mixed()))
    loaded = java(PROGRAMS / "LoadBoth.java", output, arff.with_suffix(".xml"))
    assert loaded.stdout.split() == ["common-", "6", "common", "6"], loaded.stderr


@only_on_unix
def test_mekas_command_line_cross_validates_with_one_worker(arff):
    counting = script(arff.parent, f'echo started >> "$0.log"; exec "{sys.executable}" "$@"', "mön python")
    assert accuracy(java(META, "-t", arff, "-x", 4, env={"LCOS_MEKA_PYTHON": str(counting)})) > 0.3
    assert counting.with_name("mön python.log").read_text(encoding="utf-8") == "started\n"


@pytest.mark.parametrize(
    "classifier",
    [[META], ["meka.classifiers.multilabel.meta.FilteredClassifier", "-doNotCheckForModifiedClassAttribute"]],
)
@pytest.mark.parametrize("sampler", [f"{ANY_FILTER} -sampler mlsol", f"{TAUGHT_FILTER} -teacher Logistic"])
def test_a_saved_model_predicts_without_python(arff, classifier, sampler):
    model, test = arff.with_suffix(".model"), ["-T", arff, "-threshold", 0.5]
    trained = java(*classifier, "-F", sampler, "-t", arff, *test, "-d", model)
    assert accuracy(java(classifier[0], "-l", model, *test, env=NO_PYTHON)) == accuracy(trained)


def test_a_meka_experiment_on_two_threads_equals_one(arff):
    result = java(PROGRAMS / "TwoThreads.java", arff)
    assert result.returncode == 0, result.stderr
    one, two = (line for line in result.stdout.splitlines() if line.startswith("scores"))
    assert one == two and len(set(re.findall(r"0\.\d+", one))) > 2, result.stderr


@pytest.mark.parametrize("found_through", ["the working directory", "PYTHONPATH"])
def test_a_users_sampler_works_as_a_filter(arff, found_through):
    examples, output = TESTS.parent / "examples", arff.with_name("out.arff")
    place = {"env": {"PYTHONPATH": str(examples)}} if found_through == "PYTHONPATH" else {"cwd": examples}
    name = "my_sampler:JitterRare(ratio=0.2)"
    result = java(ANY_FILTER, "-sampler", name, "-i", arff, "-o", output, **place)
    assert result.returncode == 0, result.stderr
    assert_same_rows(load(output), make_sampler(JitterRare(ratio=0.2), seed=1).resample(mixed()))


def test_a_samplers_name_may_carry_parameters(arff):
    output = arff.with_name("out.arff")
    java(ANY_FILTER, "-sampler", "lcos(k_neighbors=3)", "-i", arff, "-o", output)
    assert_same_rows(load(output), LCOS(k_neighbors=3, random_state=1).resample(mixed()))


@only_on_unix
def test_the_interpreter_is_the_option_then_the_variable_then_the_recorded_then_path(arff):
    def complaint(*options, **settings):
        return java(ANY_FILTER, "-sampler", "unheard-of", "-i", arff, *options, **settings).stderr

    on_path = {"PATH": str(script(arff.parent, "exit 3", "python3").parent)}
    assert "'/no/option'" in complaint("-python", "/no/option", env=NO_PYTHON)
    assert "'/no/such/python'" in complaint(env=NO_PYTHON)
    assert re.search(f"'{re.escape(sys.executable)}'.*no sampler 'unheard-of'", complaint(env=on_path))
    assert f"'{arff.parent / 'python3'}'" in complaint(env=on_path, path=jars())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (None, "could not be started"),
        (f'exec "{sys.executable}" -S "$@"', "No module named 'lcos_meka'"),
        (
            'echo "lcos-meka worker, protocol 99"; exec sleep 100',
            "protocol version 99, and this jar version 2",
        ),
        (
            'echo "lcos-meka worker, protocol 2"; head -c 100 >/dev/null; kill -9 $$',
            "middle of a call (exit status 137)",
        ),
    ],
    ids=["missing", "without the package", "another protocol", "killed"],
)
@only_on_unix
def test_a_broken_interpreter_is_named_with_the_cause(arff, body, cause):
    python = script(arff.parent, body) if body else arff.parent / "absent"
    result = java(LCOS_FILTER, "-python", python, "-i", arff)
    assert f"'{python}'" in result.stderr and cause in result.stderr
    assert result.returncode == 1


def test_wekas_own_launcher_ends_with_an_error_too(arff):
    assert java("weka.Run", LCOS_FILTER, "-i", arff, env=NO_PYTHON).returncode == 1


def test_an_error_leaves_wekas_simple_cli_running(arff):
    result = java(PROGRAMS / "SimpleCli.java", LCOS_FILTER, "-i", arff, "-labels", "nothing")
    assert "'nothing'" in result.stdout and result.stdout.endswith("still running\n"), result.stderr


@pytest.mark.parametrize("language", ["sv", "fa"])
def test_the_filter_writes_the_same_file_in_a_jvm_of_another_code_page_and_language(tmp_path, language):
    data = make_imbalanced(100, random_state=0)
    data = data.with_labels(data.Y, ["猫", "あり", "café", *data.label_names[3:]])
    save(data, tmp_path / "in.arff")
    flags = "-Dfile.encoding=windows-1252", f"-Duser.language={language}"
    java(*flags, LCOS_FILTER, "-i", "in.arff", "-o", "out.arff", cwd=tmp_path)
    assert load(tmp_path / "out.arff").label_names == data.label_names
    assert_same_rows(load(tmp_path / "out.arff"), LCOS(random_state=1).resample(data))


@pytest.mark.parametrize("words", [["-x", 3], ["-split-percentage", 66], ["-T", "more.arff"]])
def test_our_classifiers_command_lines_test_on_no_resampled_row(tmp_path, words):
    save(LCOS(random_state=0).resample(mixed()), tmp_path / "more.arff")
    result = java("meka.classifiers.multilabel.MulanMLkNN", "-t", "more.arff", *words, cwd=tmp_path)
    assert result.returncode == 1 and "esampled" in result.stderr and not result.stdout


@pytest.mark.parametrize("wrappers", [["TunedThresholds"], ["ResampledClassifier", "-W", "TunedThresholds"]])
def test_our_classifiers_command_lines_score_their_own_decisions(arff, wrappers):
    name, *options = wrappers
    printed = java(f"meka.classifiers.multilabel.meta.{name}", "-t", arff, *options).stdout
    assert re.search(r"^Threshold +0\.5$", printed, re.MULTILINE), printed


def test_a_busy_worker_ends_when_the_jvm_is_killed(tmp_path):
    save(mixed(), path := tmp_path / "data.arff")
    with subprocess.Popen(
        java_command(LCOS_FILTER, "-parameters", "n_epochs=1000000000 device=cpu", "-i", path)
    ) as jvm:
        try:
            worker = wait_for(lambda: psutil.Process(jvm.pid).children())[0]
            wait_for(lambda: any("torch" in part.path for part in worker.memory_maps()))
        finally:
            jvm.kill()
    assert wait_for(lambda: has_ended(worker), 30)


def test_an_interrupt_stops_the_worker_and_the_next_call_starts_another(arff):
    result = java(PROGRAMS / "Interrupt.java", arff)
    assert result.stdout.split() == ["InterruptedException", "155"], result.stderr
