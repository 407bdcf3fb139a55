"""Anyone's sampler or classifier, in the wrappers and in studies."""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from support import TESTS, assert_beats_a_constant, assert_same_rows, mixed, run

import lcos_meka as lm
from examples.my_sampler import JitterRare
from lcos_meka.data.matrices import dense
from lcos_meka.data.table import Column
from lcos_meka.samplers.names import SAMPLERS

QUICK = {"folds": 2, "repeats": 1}


class Reshuffler:
    """Drops row 0, clears row 1's labels, copies row 2 and turns the rest round."""

    def fit_resample(self, X, Y):
        Y[1] = 0
        rows = [*range(len(Y) - 1, 0, -1), 2]
        return X[rows], Y[rows]


@pytest.mark.parametrize("as_sparse", [False, True])
def test_rows_that_a_users_sampler_keeps_are_the_originals(as_sparse):
    data = replace(mixed(40, as_sparse=as_sparse), weights=np.arange(1.0, 41))
    data.Y[1] = 1
    expected = data.take([*range(1, 40), 2])
    expected.Y[0] = 0
    sampler = lm.make_sampler(Reshuffler())
    assert_same_rows(sampler.resample(data), expected)
    assert np.isnan(dense(expected.X)).any() and sampler.is_synthetic_.tolist() == [False] * 39 + [True]


def test_a_users_new_rows_have_real_nominal_values_and_follow_the_seed():
    data = mixed(100)
    a, b, other = (lm.make_sampler(JitterRare(noise=0.5), seed=seed).resample(data) for seed in (0, 0, 1))
    assert_same_rows(a, b)
    assert len(a) == 150 and not np.array_equal(a.X[100:], other.X[100:])
    assert set(a.X[100:, 5]) == {0, 1, 2} and set(a.X[100:, 6]) == {0, 1}


@pytest.mark.parametrize("answer", [lambda X, Y: X, lambda X, Y: (X[:, :2], Y), lambda X, Y: (X, Y / 2)])
def test_a_wrong_answer_of_a_users_sampler_is_named(answer):
    wrong = type("Wrong", (), {"fit_resample": staticmethod(answer)})
    with pytest.raises(lm.DataError, match="fit_resample must return X and Y"):
        lm.make_sampler(wrong()).resample(mixed(30))


class OnlyMultiLabel(ClassifierMixin, BaseEstimator):
    """Its tags do not say so."""

    def fit(self, X, Y):
        _, self.n_labels_ = Y.shape
        self.model_ = KNeighborsClassifier().fit(X, Y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.DataConversionWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(),
        GaussianNB(),
        LinearSVC(),
        RandomForestClassifier(10),
        HistGradientBoostingClassifier(max_iter=15, min_samples_leaf=5),
        MultiOutputClassifier(LogisticRegression()),
        ClassifierChain(LogisticRegression()),
        make_pipeline(StandardScaler(with_mean=False), LogisticRegression()),
        OnlyMultiLabel(),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_any_classifier_learns_from_sparse_nominal_missing_and_partly_labelled_rows(estimator):
    data = mixed(400, as_sparse=True)
    training, test = data.take(np.arange(250)), data.take(np.arange(250, 400))
    training.Y[::2, 0] = training.Y[1::2, 1] = np.nan
    assert_beats_a_constant(
        test.Y, *lm.make_learner(estimator, seed=0).fit(training).predict_with_confidences(test)
    )
    one_label = lm.TunedThresholds(estimator, random_state=0).fit(training.X, training.Y[:, [0]])
    assert_beats_a_constant(test.Y[:, [0]], *one_label.predict_with_confidences(test.X))


def test_what_a_wrapped_estimator_is_handed():
    X, Y = np.array([[1.0, 0], [np.nan, 1], [3, 2], [5, 2]]), np.array([[0.0], [1], [0], [1]])
    data = lm.Dataset.from_columns(X, Y, [Column("a"), Column("b", "nominal", ("x", "y", "z"))], ["label"])

    def handed(estimator):
        return lm.make_learner(estimator).fit(data).plain_.encode(X)

    np.testing.assert_array_equal(
        handed(GaussianNB()), [[1, 1, 0, 0], [3, 0, 1, 0], [3, 0, 0, 1], [5, 0, 0, 1]]
    )
    assert np.isnan(handed(make_pipeline(SimpleImputer(), GaussianNB()))[1, 0])
    np.testing.assert_array_equal(
        handed(HistGradientBoostingClassifier(max_iter=1, categorical_features=[1])), X
    )


def test_a_model_with_a_users_method_is_not_saved(tmp_path):
    for sampler in (JitterRare(), "examples.my_sampler:JitterRare"):
        model = lm.ResampledClassifier(lm.LinearSVM(), sampler).fit(mixed(60))
        with pytest.raises(lm.ParameterError, match=r"JitterRare.*joblib"):
            lm.save_model(model, tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_objects_and_text_run_beside_lcos_on_two_jobs_and_a_missing_method_fails_only_its_cells(monkeypatch):
    class Local(lm.MLROS):
        pass

    monkeypatch.setitem(SAMPLERS, "Late", Local)
    monkeypatch.chdir(TESTS.parent / "examples")
    samplers = ["lcos", lm.LCOS(sampling_ratio=2), "my_sampler:JitterRare(ratio=1)", "late", "absent:Sampler"]
    table = lm.compare(mixed(100), samplers, [GaussianNB(), "FastMLkNN"], jobs=2, **QUICK).table
    failed = table[table["status"] != "done"]
    assert set(failed["sampler"]) == {"absent:Sampler"} and "cannot be imported" in failed["error"].iloc[0]
    added = table.groupby("sampler")["rows_added"].mean()
    assert added["my_sampler:JitterRare(ratio=1)"] == 50 and added["late"] > 0
    assert added["lcos"] > added["lcos(sampling_ratio=2)"] > 0 and set(table["learner"]) == {
        "GaussianNB",
        "FastMLkNN",
    }


SCRIPT = """
import numpy as np, lcos_meka as lm

def count():
    return {count}

class Mine:
    def fit_resample(self, X, Y):
        return np.vstack([X, X[:count()]]), np.vstack([Y, Y[:count()]])

data = lm.make_imbalanced(60, random_state=0)
results = lm.compare(data, [Mine()], "LinearSVM", output="out", folds=2, repeats=1)
print(results.table["rows_added"].max())
"""


def test_editing_a_class_that_has_no_file_runs_its_cells_again_and_nothing_else_does(tmp_path):
    def added(count):
        printed = run(sys.executable, "-c", SCRIPT.format(count=count), cwd=tmp_path)
        return printed.stdout.strip() or printed.stderr, len(list(tmp_path.glob("out/cells/*.json")))

    assert [added(3), added(4), added(3)] == [("3.0", 2), ("4.0", 4), ("3.0", 4)]


def test_a_study_hands_free_text_to_every_learner():
    rng = np.random.default_rng(0)
    Y = (rng.random((120, 2)) < 0.3).astype(int)
    words = np.array([["dull", "funny"], ["calm", "scary"]])
    plots = [f"a {words[0, a]} and {words[1, b]} film number {row}" for row, (a, b) in enumerate(Y)]
    data = lm.Dataset.from_arrays(pd.DataFrame({"plot": plots, "length": rng.random(120)}), Y)
    learners = ["auto(parts=[logistic], resampling=none)", "FastMLkNN"]
    areas = lm.compare(data, "none,mlros", learners, **QUICK).summary().groupby("learner")["macro_auc"]
    assert areas.min().min() > 0.95
