"""The Explorers, in real windows under Xvfb where there is one."""

import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import psutil
import pytest
from support import TESTS, cli_command, has_ended, java, mixed, only_on_unix, run, tickets, wait_for

from lcos_meka import LCOS, Dataset, MekaClassifier, classpath, compare, load, make_sampler, save
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.installation import PLUGIN_JAR, jars, java_program
from lcos_meka.java.jvm import java_class
from lcos_meka.java.weka_package import write_package
from lcos_meka.models.for_java import files_for_meka
from lcos_meka.samplers.names import SAMPLERS

LEAK = "the scores would be too high"
MEKAS_JARS = [jar for jar in jars() if jar != str(PLUGIN_JAR)]
TUNED = ("1 Python", "3 tuned", "4 wrapped")


@pytest.fixture(scope="module")
def display():
    if sys.platform != "linux":
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


@pytest.fixture(scope="module")
def drive(display, tmp_path_factory):
    """Runs a program of tests/java/windows, and returns what it printed."""
    classes, sources = tmp_path_factory.mktemp("windows"), (TESTS / "java" / "windows").glob("*.java")
    compiled = run(
        java_program().with_name("javac"), "-cp", os.pathsep.join(classpath()), "-d", classes, *sources
    )
    assert compiled.returncode == 0, compiled.stderr

    def printed(*arguments, path=None, env=None):
        result = java(*arguments, path=[*(path or classpath()), classes], env=display | (env or {}))
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return printed


@pytest.fixture
def meka_file(arff):
    save(with_labels_first(mixed()), arff)
    return arff


def rows_expected():
    return f"rows {len(LCOS(2, random_state=1).resample(mixed()))}"


def resampled(path, seed=0):
    save(LCOS(random_state=0).resample(with_labels_first(mixed(seed=seed))), path)
    return path


def said(printed):
    return dict(line.split(" = ", 1) for line in printed.splitlines() if " = " in line)


def losses(found, classifier, mode):
    """The one that is shown, MEKA's own, and that of the classifier's own decisions."""
    return tuple(round(float(loss), 9) for loss in found[f"{classifier} {mode}"].split())


def test_mekas_explorer_cross_validates_and_lists_edits_and_applies_the_filter(drive, meka_file):
    lines = set(drive("Explorers", "meka", meka_file, meka_file.with_suffix(".png")).splitlines())
    assert {"chose ResampledClassifier", "cross-validated true", "chose LCOS", rows_expected()} <= lines


def test_a_sampler_is_chosen_from_a_list_that_has_them_all(drive, meka_file):
    found = said(drive("Explorers", "list", meka_file, meka_file.with_suffix(".png")))
    listed = found["listed"].split()
    assert [name for name in listed if "+" not in name] == list(SAMPLERS)
    assert all(map(make_sampler, listed))
    assert int(found["rows"]) == len(make_sampler("remedial+mlros", seed=1).resample(mixed()))


def test_mekas_explorer_configures_and_runs_the_ensemble_and_both_windows_list_the_classes(drive, meka_file):
    printed = drive("Explorers", "ensemble", meka_file, meka_file.with_suffix(".png"))
    explorer, experimenter = (set(part.splitlines()) for part in printed.split("In the Experimenter:"))
    names = "PythonClassifier", "LDAML", "LDAMLIMB", "TunedThresholds", "ResamplingEnsemble"
    names += "TaughtClassifier", "MulanCLR", "MulanHOMER", "MulanECC", "MulanMLkNN"
    assert {f"chose {name}" for name in names} <= explorer & experimenter and "chose FastSMO" in explorer
    for shown in (
        r"Options.*-I, 4",
        r"Options.*-objective, micro_f1",
        r"Threshold +0\.5",
        r"Accuracy +0\.\d",
    ):
        assert re.search(shown, printed), printed


def test_mekas_explorer_tests_on_no_resampled_row_and_offers_the_same_filter(drive, meka_file, tmp_path):
    found = said(drive("Scores", "leaks", meka_file, resampled(tmp_path / "more.arff", seed=1)))
    modes = "Cross-validation", "Train/test split", "Prequential (incremental)", "Batch-incremental"
    for case in (*modes, "after undo", "saved here", "MultiFilter"):
        assert LEAK in found[case] and re.search(r"LCOS .*-P 2\.0 -S 7", found[case])
    assert "MultiLabelResample" in found["MultiFilter"] and found["results"] == "0"
    assert (found["offered"], found["chosen"], found["rows"]) == (found["honest"], "true", "150")
    assert "test set was resampled" in found["resampled test set"]
    assert found["2 BR trained on resampled"] == found["3 tuned trained on resampled"] == "true"
    assert (found["PCut1 as on originals"], found["PCut1 as on all"]) == ("true", "false")
    assert LEAK in found["saved file"] and found["after opening"] == "150 ResampledClassifier"


def test_mekas_explorer_scores_tuned_classifiers_by_their_own_decisions(drive, meka_file, tmp_path):
    save(with_labels_first(mixed(seed=1)), tmp_path / "test.arff")
    found = said(drive("Scores", "explorer", meka_file, tmp_path / "test.arff"))
    for classifier in TUNED:
        shown, mekas, own = zip(
            *(losses(found, classifier, mode) for mode in ("folds", "split", "file", "again")), strict=True
        )
        assert shown == own and shown[1:3] != mekas[1:3] and shown[3] < mekas[3]
    for classifier in ("2 BR", "5 resampled"):
        shown, mekas, own = zip(
            *(losses(found, classifier, mode) for mode in ("folds", "split", "file")), strict=True
        )
        assert shown == mekas != own
    shown, mekas, own = losses(found, "2 BR", "again")
    assert shown == mekas != own
    shown, mekas, own = losses(found, "5 resampled", "again")
    assert shown == own < mekas


def test_a_test_file_is_brought_into_the_training_files_columns(drive, meka_file, tmp_path):
    test = mixed(seed=1)
    turned = Dataset.from_columns(test.X[:, ::-1], test.Y, test.features[::-1], test.label_names)
    save(with_labels_first(test), tmp_path / "same.arff")
    save(turned, tmp_path / "turned.arff")
    found = said(drive("Scores", "prepared", meka_file, tmp_path / "same.arff", tmp_path / "turned.arff"))
    assert found["same.arff"] == found["turned.arff"] and "needs the column 'wet'" in found["narrow"]


def test_a_test_table_of_text_gets_the_features_of_the_table_that_the_launcher_opened(drive, tmp_path):
    for seed, name in enumerate(("training.csv", "test.csv")):
        tickets(120, seed).to_csv(tmp_path / name, index=False)
    copy, step = files_for_meka(load(tmp_path / "training.csv", labels="billing,fault"), tmp_path)
    found = said(drive(f"-Dlcosmeka.step={step}", "Scores", "prepared", copy, *[tmp_path / "test.csv"] * 2))
    assert float(found["test.csv"]) < 0.03 and "needs the column 'fault'" in found["narrow"]


def test_the_rare_labels_tab_counts_compares_as_compare_does_stops_and_saves(drive, meka_file, tmp_path):
    found, data = said(drive("Tab", "compare", meka_file, tmp_path)), load(meka_file)
    more = LCOS(random_state=1).resample(data)
    assert found["after Stop"] == "Stopped." and found["progress"].endswith("of 20")
    assert found["All rows"] == f"150 100.0% {len(more)}"
    assert found[data.label_names[-1]].split()[::2] == [f"{rows.Y[:, -1].sum():.0f}" for rows in (data, more)]
    ways = {
        "plain": "none",
        "with thresholds": "thresholds",
        "with LCOS": "lcos",
        "taught": "taught-classifier",
    }
    learner = MekaClassifier("BR", "-W weka.classifiers.bayes.NaiveBayes")
    expected = compare(data, list(ways.values()), learner, folds=5, repeats=1).summary()["macro_f1"]
    assert [found[way].split()[0] for way in ways] == [f"{value:.3f}" for value in expected]
    assert found["model"] == "TaughtClassifier" and "With taught" in found["verdict"]
    assert "with LCOS" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.fixture
def new_machine(tmp_path, monkeypatch):
    """It has a Python and, so that no test needs the internet, the libraries; but not lcos-meka."""
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "executable", str(tmp_path / "gone" / "python"))
        write_package(tmp_path / "lcos-meka.jar")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(Path(sys.executable).resolve())
    (libraries := tmp_path / "libraries").mkdir()
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if "lcos_meka" not in library.name:
            (libraries / library.name).symlink_to(library)
    return {
        "path": [*MEKAS_JARS, tmp_path / "lcos-meka.jar"],
        "env": {"PATH": str(tmp_path / "bin"), "PYTHONPATH": str(libraries), "PIP_NO_DEPS": "1"},
    }


@only_on_unix
def test_the_set_up_makes_an_environment_from_the_jars_wheel_and_finds_it_again(
    drive, meka_file, tmp_path, new_machine
):
    words = f"-Duser.home={tmp_path}", "Tab", "setup", meka_file, tmp_path
    found = said(drive(*words, **new_machine))
    assert found["first"].startswith("No Python with lcos-meka") and str(tmp_path) in found["then"]
    assert "Successfully installed lcos-meka" in found["log"]
    assert "Successfully installed" in (tmp_path / ".lcos-meka" / "setup.log").read_text(encoding="utf-8")
    assert said(drive(*words, **new_machine))["first"] == found["then"]


@pytest.fixture(scope="module")
def with_the_package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    write_package(folder / "lcos-meka.zip")
    machine = {"path": MEKAS_JARS, "env": {"WEKA_HOME": str(folder / "home")}}
    java("weka.core.WekaPackageManager", "-offline", "-install-package", folder / "lcos-meka.zip", **machine)
    return machine


def test_a_meka_that_has_only_the_weka_package_is_guarded_from_first_use(drive, meka_file, with_the_package):
    assert LEAK in said(drive("InPackage", "meka", meka_file, **with_the_package))["stop"]


def test_weka_has_the_set_up_among_its_tools(drive, tmp_path, with_the_package):
    found = said(drive("InPackage", "weka", tmp_path / "setup.png", **with_the_package))
    assert found["first"] == f"Ready. lcos-meka uses {sys.executable}."


def test_the_experimenter_refuses_resampled_files_and_scores_tuned_classifiers_by_their_own_decisions(
    drive, meka_file, tmp_path
):
    found = said(drive("Scores", "experimenter", meka_file, resampled(tmp_path / "more.arff")))
    assert LEAK in found["resampled"] and "more.arff" in found["resampled"]
    assert found["results"] == "0"
    for mode in ("folds", "split"):
        for classifier in TUNED:
            shown, mekas, own = losses(found, classifier, mode)
            assert shown == own != mekas
        for classifier in ("2 BR", "5 resampled"):
            shown, mekas, own = losses(found, classifier, mode)
            assert shown == mekas != own
        assert "-T PCut1" in found[f"setup after {mode}"]


def test_wekas_explorer_stops_the_filter_applies_it_and_tests_on_no_resampled_row(drive, meka_file, tmp_path):
    printed = drive("Explorers", "weka", meka_file, resampled(tmp_path / "more.csv"))
    lines = set(printed.splitlines())
    assert {"chose FastSMO", "chose LCOS", "stopped", rows_expected(), "tested on a file"} <= lines
    for case in ("Cross-validation", "Percentage split", "MultiFilter"):
        assert re.search(f"{case}: .*{LEAK}.*FilteredClassifier", printed)
    assert "Resampled test set: This test set was resampled" in printed


def test_the_copy_that_is_opened_of_a_resampled_table_keeps_the_mark(tmp_path):
    table = load(resampled(tmp_path / "more.csv"), labels=6)
    assert (
        "lcos-resampled-150-"
        in files_for_meka(table, tmp_path)[0].read_text(encoding="utf-8").splitlines()[0]
    )


@pytest.mark.parametrize(
    "name",
    [
        "meka.classifiers.multilabel.PythonClassifier",
        *(
            f"meka.classifiers.multilabel.meta.{name}"
            for name in ("LDAML", "LDAMLIMB", "ResampledClassifier")
        ),
        *(f"meka.classifiers.multilabel.meta.{name}" for name in ("ResamplingEnsemble", "TunedThresholds")),
        "meka.classifiers.multilabel.meta.TaughtClassifier",
        *(f"meka.classifiers.multilabel.Mulan{name}" for name in ("CLR", "HOMER", "ECC", "MLkNN")),
        "weka.classifiers.functions.FastSMO",
        "weka.filters.supervised.instance.LCOS",
        "weka.filters.supervised.instance.MultiLabelResample",
        "weka.filters.supervised.instance.TaughtSampler",
    ],
)
def test_a_dialogs_summary_is_a_whole_sentence(name):
    """A dialog shows the text up to its first full stop."""
    assert re.match(r"[^.]{30,}\.(\s|$)", str(java_class(name)().globalInfo()))


@pytest.mark.parametrize(
    ("flags", "main"),
    [
        ([], "meka.gui.explorer.Explorer"),
        (["--weka"], "lcosmeka.gui.WekaExplorer"),
        (["--experimenter"], "meka.gui.experimenter.Experimenter"),
    ],
)
@only_on_unix
def test_the_explorer_command_opens_a_window(display, arff, flags, main):
    files = [] if "--experimenter" in flags else [arff]
    environment = {
        **os.environ,
        **display,
        "JAVA_TOOL_OPTIONS": f"-Duser.home={Path(os.environ['WEKA_HOME']).parent}",
    }
    with subprocess.Popen(cli_command("explorer", *files, *flags), env=environment) as command:
        launcher = psutil.Process(command.pid)
        try:
            (jvm,) = wait_for(lambda: [child for child in launcher.children() if main in child.cmdline()])
            wait_for(lambda: any("fontmanager" in part.path for part in jvm.memory_maps()))
            if files:  # Its labels are last, so a copy is opened.
                assert load(jvm.cmdline()[-1]).origin.relation == "plots: -C 6"
            command.terminate()
            assert command.wait(60) == 128 + signal.SIGTERM and has_ended(jvm)
        finally:
            for process in (*launcher.children(), launcher) if command.poll() is None else ():
                process.kill()
