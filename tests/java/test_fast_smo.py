"""FastSMO from Python and under plain `java`. The JUnit tests hold its objective to SMO's."""

import pickle
import re

import numpy as np
import pytest
from support import assert_beats_a_constant, java, mixed

from lcos_meka import (
    COCOA,
    LDAML,
    LDAMLIMB,
    LcosMekaWarning,
    MulanClassifier,
    ParameterError,
    WekaClassifier,
    save,
)
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.smo_cost import slow_smo_hint, smo_seconds

FAST_SMO = "weka.classifiers.functions.FastSMO"
NO_PYTHON = {"LCOS_MEKA_PYTHON": "/no/such/python"}


def halves(data):
    return data.take(slice(len(data) // 2)), data.take(slice(len(data) // 2, None))


@pytest.mark.parametrize("method", ["BR", "CC", "CLR", "HOMER", "ECC", "RAkEL"])
def test_each_learner_answers_as_over_smo_and_saves_smaller(method):
    training, test = halves(mixed(240, as_sparse=method in ("BR", "CLR", "ECC")))
    slow, fast = (
        MulanClassifier(method, base, "-C 20", n_models=6).fit(training) for base in ("SMO", "FastSMO")
    )
    labels, confidences = fast.predict_with_confidences(test)
    assert_beats_a_constant(test.Y, labels, confidences)
    assert np.mean(labels != slow.predict(test)) < 0.01
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(fast)).predict_proba(test), confidences)
    assert len(fast.model_.to_bytes()) < len(slow.model_.to_bytes()) / 3


@pytest.mark.parametrize("options", ["-M", "-M -V 3"])
def test_calibrated_confidences_are_smos(options):
    training, test = halves(mixed(240))
    slow, fast = (
        MulanClassifier("BR", base, f"-C 20 {options}").fit(training).predict_proba(test)
        for base in ("SMO", "FastSMO")
    )
    assert len(np.unique(fast)) > 100
    assert np.median(np.abs(fast - slow)) < 1e-3


@pytest.mark.parametrize(
    "create",
    [
        lambda base: COCOA(WekaClassifier(base, "-C 20"), n_couplings=2, random_state=0),
        lambda base: LDAMLIMB(
            MulanClassifier("BR", base, "-C 20"), learner=WekaClassifier(base, "-C 20"), random_state=0
        ),
    ],
)
def test_the_coupled_learners_take_it(create):
    """With C = 1 these balanced samples leave the bias open, and SMO's answers depend on its seed."""
    training, test = halves(mixed(240))
    slow, fast = (create(base).fit(training).predict_with_confidences(test) for base in ("SMO", "FastSMO"))
    assert_beats_a_constant(test.Y, *fast)
    assert np.mean(fast.labels != slow.labels) < 0.02


def test_more_rows_than_one_block_are_answered_in_their_order():
    data = mixed(1200)
    model = MulanClassifier("CC", "FastSMO").fit(data)
    np.testing.assert_array_equal(model.predict(data)[::-1], model.predict(data.take(np.arange(1200)[::-1])))
    assert_beats_a_constant(data.Y, *model.predict_with_confidences(data))


@pytest.mark.filterwarnings("error::lcos_meka.LcosMekaWarning")
@pytest.mark.parametrize(("rows", "seed"), [(20, 14), (60, 130), (300, 11)])
def test_it_answers_as_smo_where_coordinate_descent_stalls(rows, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 4))
    Y = (X @ random.normal(size=(4, 1)) + 0.3 * random.normal(size=(rows, 1)) > 0.7).astype(int)
    new = random.normal(size=(500, 4))
    slow, fast = (MulanClassifier("BR", base).fit(X, Y).predict(new) for base in ("SMO", "FastSMO"))
    assert np.mean(fast != slow) <= 0.01


def test_stopping_early_warns():
    with pytest.warns(LcosMekaWarning, match="BR: FastSMO did not converge"):
        MulanClassifier("BR", "FastSMO", "-I 1").fit(mixed())


def test_another_kernel_is_refused_with_a_pointer_to_smo():
    with pytest.raises(ParameterError, match=r"only the linear kernel.*functions\.SMO"):
        MulanClassifier("BR", "FastSMO", "-K RBFKernel").fit(mixed())


def test_clr_on_medical_saves_small(public):
    model = MulanClassifier("CLR", "FastSMO").fit(public("medical", prepare=False).take(slice(300)))
    assert len(model.model_.to_bytes()) < 4e6  # Over SMO it is 259 MB.


def test_weka_and_meka_run_it_with_no_python(tmp_path):
    save(with_labels_first(mixed()), file := tmp_path / "plots.arff")
    weka = java(FAST_SMO, "-t", file, "-c", 1, "-no-cv", "-C", 20, env=NO_PYTHON)
    assert re.search(r"[+-][\d.]+ \* soil=loam", weka.stdout), weka.stderr
    assert float(re.search(r"Kappa statistic\s+(\S+)", weka.stdout)[1]) > 0.3
    meka = java(
        "meka.classifiers.multilabel.CC",
        "-t",
        file,
        "-verbosity",
        3,
        "-W",
        FAST_SMO,
        "--",
        "-C",
        20,
        env=NO_PYTHON,
    )
    assert float(re.search(r"^F1 \(micro averaged\)\s+(\S+)", meka.stdout, re.MULTILINE)[1]) > 0.5


@pytest.mark.parametrize(
    ("estimator", "rows", "is_slow"),
    [
        (MulanClassifier("BR"), 11_000, True),
        (LDAML(MulanClassifier("ecc", "SMO -C 2")), 2000, True),
        (MulanClassifier("BR"), 500, False),
        (MulanClassifier("BR", FAST_SMO), 11_000, False),
        (MulanClassifier("BR", "SMO", ["-K", "RBFKernel"]), 11_000, False),
        (MulanClassifier("MLkNN"), 11_000, False),
    ],
)
def test_only_a_slow_run_that_it_could_replace_mentions_it(estimator, rows, is_slow):
    hint = slow_smo_hint([smo_seconds(estimator, rows, n_labels=50)])
    assert ("--base-learner FastSMO" in (hint or "")) == is_slow
