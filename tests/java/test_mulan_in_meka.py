"""The paper's learners as MEKA classes, which must give Mulan's own answers."""

import numpy as np
import pytest
from support import mixed, trained

from lcos_meka import MulanClassifier, score_predictions
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.jvm import call, java_class

METHODS = ["MLkNN", "CLR", "HOMER", "ECC"]


def labels_in_meka(command, training, test):
    model = trained(command, with_labels_first(training).to_instances().jobject)
    rows, count = with_labels_first(test).to_instances().jobject, test.Y.shape[1]
    found = call("predicting", lambda: java_class("lcosmeka.data.Models").distributions(model, rows, count))
    return np.reshape(found, test.Y.shape) >= 0.5


@pytest.mark.parametrize("base", ["SMO", "FastSMO"])
@pytest.mark.parametrize("method", METHODS[1:])
def test_it_gives_the_labels_of_mulans_learner(method, base):
    training, test = mixed(), mixed(seed=1)
    expected = MulanClassifier(method, base).fit(training).predict(test)
    np.testing.assert_array_equal(labels_in_meka(f"Mulan{method} -W {base}", training, test), expected)
    assert 0.02 < expected.mean() < 0.5


@pytest.mark.parametrize(
    ("method", "macro_f1", "wrong"),
    [("MLkNN", 0.6296, 235), ("CLR", 0.6279, 241), ("HOMER", 0.6782, 244), ("ECC", 0.6563, 244)],
)
def test_it_gives_the_figures_of_the_published_jars_on_emotions(public, method, macro_f1, wrong):
    data = public("emotions", prepare=False)
    training, test = data.take(np.arange(400)), data.take(np.arange(400, 593))
    labels = labels_in_meka(f"Mulan{method}", training, test)
    assert (labels != test.Y).sum() == wrong
    assert score_predictions(test.Y, labels)["macro_f1"] == pytest.approx(macro_f1, abs=5e-5)
