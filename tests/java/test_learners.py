from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score
from support import first_columns, mixed

from lcos_meka import (
    DataError,
    JavaError,
    LcosMekaWarning,
    MekaClassifier,
    MulanClassifier,
    ParameterError,
    make_imbalanced,
)


@pytest.mark.parametrize(
    ("method", "macro_f1", "wrong"),
    [
        ("BR", 0.5928, 243),
        ("CC", 0.5645, 286),
        ("MLkNN", 0.6296, 235),
        ("CLR", 0.6279, 241),
        ("HOMER", 0.6782, 244),
        ("ECC", 0.6563, 244),
    ],
)
def test_the_six_learners_give_the_published_jars_figures(public, method, macro_f1, wrong):
    training, test = public("emotions").take(slice(400)), public("emotions").take(slice(400, None))
    labels = MulanClassifier(method).fit(training).predict(test)
    assert f1_score(test.Y, labels, average="macro") == pytest.approx(macro_f1, abs=5e-5)
    assert np.count_nonzero(labels != test.Y) == wrong


def test_mekas_br_equals_mulans_with_the_same_base_learner():
    data = mixed()
    meka = MekaClassifier("BR", "-W weka.classifiers.bayes.NaiveBayes -- -K").fit(data)
    mulan = MulanClassifier("BR", "NaiveBayes", ["-K"]).fit(data)
    np.testing.assert_allclose(meka.predict_proba(data), mulan.predict_proba(data), atol=1e-12)


@pytest.mark.parametrize("method", ["ECC", "RAkEL"])
def test_answers_repeat_when_asked_and_when_trained_again(method):
    data, model = mixed(), MulanClassifier(method)
    first = model.fit(data).predict_proba(data)
    np.testing.assert_array_equal(model.predict_proba(data), first)
    np.testing.assert_array_equal(model.fit(data).predict_proba(data), first)


@pytest.mark.parametrize("learner", [MulanClassifier("CC"), MulanClassifier("MLkNN"), MekaClassifier("CC")])
def test_the_true_labels_of_new_rows_are_not_seen(learner):
    data = mixed()
    np.testing.assert_array_equal(
        learner.fit(data).predict(data), learner.predict(replace(data, Y=1 - data.Y))
    )


def test_homer_trains_where_mulans_loops_for_ever(public):
    data = public("medical", prepare=False).take(slice(300))
    with pytest.warns(LcosMekaWarning, match="HOMER: The labels"):
        model = MulanClassifier("HOMER").fit(data)
    assert f1_score(data.Y, model.predict(data), average="micro") > 0.9


@pytest.mark.parametrize("method", ["BR", "CC", "CLR", "ECC", "MLkNN", "HOMER"])
@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
def test_one_label_is_enough(method):
    data = first_columns(make_imbalanced(150, random_state=0), 10, 1)
    assert np.mean(MulanClassifier(method).fit(data).predict(data) == data.Y) > 0.75


@pytest.mark.parametrize(
    ("learner", "error", "cause"),
    [
        (MulanClassifier("SVM"), ParameterError, "one of BR, CC"),
        (MulanClassifier("BR", "NoSuchThing"), ParameterError, "no Java class 'NoSuchThing'"),
        (MulanClassifier("BR", "J48", "-nonsense"), ParameterError, "-nonsense"),
        (MulanClassifier("BR", "LinearRegression"), JavaError, "Cannot handle binary class"),
        (MulanClassifier("MLkNN", k_neighbors=150), DataError, "more rows than k_neighbors"),
        (MekaClassifier("weka.classifiers.trees.J48"), ParameterError, "cannot be set up"),
    ],
)
def test_mistakes_are_named(learner, error, cause):
    with pytest.raises(error, match=cause):
        learner.fit(mixed())
