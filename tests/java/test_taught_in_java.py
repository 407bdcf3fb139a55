"""TaughtClassifier over Java learners, and as a MEKA classifier."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from support import centred, java, mixed

import lcos_meka as lm
from lcos_meka.data.layout import with_labels_first

TAUGHT = "meka.classifiers.multilabel.meta.TaughtClassifier"


def flags(n_rows, seed=0):
    """Each of four labels has four word flags among 150."""
    rng = np.random.default_rng(seed)
    Y, X = rng.random((n_rows, 4)) < [0.3, 0.15, 0.1, 0.08], rng.random((n_rows, 150)) < 0.04
    X[:, :16] |= Y.repeat(4, axis=1) & (rng.random((n_rows, 16)) < 0.7)
    return lm.Dataset.from_arrays(X * 1.0, Y * 1)


def counts(n_rows, seed=0):
    """Words that are counted, beside a number that every row has."""
    data, rng = flags(n_rows, seed), np.random.default_rng(seed)
    X = np.column_stack([data.X * rng.integers(1, 4, data.X.shape), 1 + rng.exponential(size=n_rows)])
    return lm.Dataset.from_arrays(sparse.csr_matrix(X), data.Y)


def macro_f1(model, test):
    return lm.score_predictions(test, model.predict(test))["macro_f1"]


@pytest.mark.parametrize("rows", [mixed, counts])
def test_java_computes_the_hints_as_python_does(rows):
    """Its neighbours' votes go by distance, so any difference in a hint shows."""
    options, test = "-W IBk -- -K 5 -I", rows(80, seed=1)
    twin = lm.TaughtClassifier(lm.MekaClassifier("BR", options), random_state=7).fit(rows(150))
    model = lm.MekaClassifier(TAUGHT, f"-S 7 -W BR -- {options}").fit(rows(150))
    assert twin.hints_ is not None and twin.summary() in model.model_.jobject.getModel()
    expected = centred(twin.predict_proba(test), twin.thresholds_)
    np.testing.assert_allclose(model.predict_proba(test), expected, atol=1e-6)


def test_wekas_logistic_is_harmed_by_taught_rows_and_not_by_the_wrapper():
    """It has next to no penalty, so it leans on the directions in which only thinned rows differ."""
    training, test, logistic = flags(100), flags(600, seed=1), lm.MekaClassifier("BR", "-W Logistic")
    alone = macro_f1(logistic.fit(training), test)
    assert macro_f1(logistic.fit(lm.TaughtSampler().resample(training)), test) < alone - 0.15
    for hints in (True, False):
        assert macro_f1(lm.TaughtClassifier(logistic, hints=hints).fit(training), test) > alone - 0.02


def test_a_saved_model_predicts_without_python(tmp_path):
    for name, data in (("a", counts(150)), ("b", counts(300, seed=1))):
        lm.save(with_labels_first(data), tmp_path / f"{name}.arff")
    common = "-T", "b.arff", "-threshold", "0.5", "-verbosity", "3"
    learner = "-W", "BR", "--", "-W", "FastSMO"
    first = java(TAUGHT, "-t", "a.arff", "-d", "m.model", *common, *learner, cwd=tmp_path).stdout
    again = java(TAUGHT, "-l", "m.model", *common, cwd=tmp_path, env={"LCOS_MEKA_PYTHON": "/absent"}).stdout
    scores = [
        [line for line in text.splitlines() if "F1 (macro averaged by label)" in line]
        for text in (first, again)
    ]
    assert scores[0] == scores[1] and float(scores[0][0].split()[-1]) > 0.7
    assert b"Hints" in (tmp_path / "m.model").read_bytes()


@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
@pytest.mark.parametrize("in_java", [False, True])
def test_a_chain_is_taught_where_no_row_has_all_its_labels(in_java):
    data, test = flags(400), flags(400, seed=1)
    Y = data.Y.copy()
    Y[np.arange(400), np.arange(400) % 4] = np.nan
    model = lm.TaughtClassifier(lm.MulanClassifier("CC", "FastSMO"))
    if in_java:
        model = lm.MekaClassifier(TAUGHT, "-W CC -- -W FastSMO")
    assert macro_f1(model.fit(replace(data, Y=Y)), test) > 0.8
