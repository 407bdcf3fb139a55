"""The MEKA classifiers under plain `java`."""

import re
import sys

import numpy as np
import pytest
from sklearn.metrics import f1_score
from support import TESTS, java, mixed

from lcos_meka import load, save
from lcos_meka.data.layout import with_labels_first

NO_PYTHON = {"LCOS_MEKA_PYTHON": "/no/such/python"}
QUICK = "-W BR -- -W NaiveBayes"
COMMANDS = [
    f"ResamplingEnsemble -I 3 {QUICK}",
    f"TunedThresholds {QUICK}",
    f"LDAML {QUICK}",
    f"LDAMLIMB -learner FastSMO {QUICK}",
    "PythonClassifier -learner Thresholds(LinearSVM)",
]


@pytest.fixture
def meka_file(arff):
    save(with_labels_first(mixed(400)), arff)
    return arff


def best_constant_f1(path, average):
    """Of turning on the k commonest labels in every row."""
    Y = load(path).Y
    ranks = np.argsort(np.argsort(-Y.sum(axis=0)))
    constants = (np.broadcast_to(ranks <= k, Y.shape) for k in ranks)
    return max(f1_score(Y, constant, average=average) for constant in constants)


def test_each_class_cross_validates_saves_and_reloads_and_only_one_needs_python_then(meka_file, tmp_path):
    program, names = TESTS / "java/programs/SaveAndReload.java", [command.split()[0] for command in COMMANDS]
    saved = java(program, "save", meka_file, *COMMANDS, cwd=tmp_path)
    lines = [line.split() for line in saved.stdout.splitlines()]
    assert [name for name, _, _ in lines] == names, saved.stderr
    assert min(float(f1) for _, _, f1 in lines) > best_constant_f1(meka_file, "micro")
    reloaded = java(program, "reload", meka_file, sys.executable, *names, cwd=tmp_path, env=NO_PYTHON)
    assert [line.split() for line in reloaded.stdout.splitlines()] == [line[:2] for line in lines]
    assert reloaded.stderr.count("'/no/such/python' failed. It could not be started") == 1


def test_mekas_command_line_takes_the_options_and_prints_the_thresholds(meka_file):
    ensemble = "meka.classifiers.multilabel.meta.ResamplingEnsemble"
    options = "-I", 3, "-samplers", "mlros", "-objective", "micro_f1", "-W", "BR", "--", "-W", "Logistic"
    result = java(ensemble, "-t", meka_file, "-threshold", 0.5, *options)
    assert re.search(r"^Accuracy\s+0\.\d+", result.stdout, re.MULTILINE), result.stderr
    assert "Each label's threshold" in result.stdout and "functions.Logistic" in result.stdout


def test_a_two_thread_experiment_ranks_the_five(meka_file):
    result = java(TESTS.parent / "examples" / "MekaComparison.java", meka_file, 2)
    assert "2 folds on 2 threads" in result.stdout, result.stderr
    ranked = re.findall(r"^ +(0\.\d+) +0\.\d+  (.+)$", result.stdout, re.MULTILINE)
    f1 = {name: float(score) for score, name in ranked}
    assert set(f1) == {"BR", "LCOS with BR", "LDAML", "ResamplingEnsemble", "auto"}
    assert list(f1.values()) == sorted(f1.values(), reverse=True)
    assert f1["auto"] > best_constant_f1(meka_file, "macro")
