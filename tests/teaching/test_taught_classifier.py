"""TaughtClassifier: what it chooses, what it expects, and what it keeps."""

import zipfile
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from support import tickets

import lcos_meka as lm
from lcos_meka.methods.identity import identity
from lcos_meka.teaching import course
from lcos_meka.teaching.sharing import SharedCourses
from lcos_meka.teaching.stand_in import cuts_for


def macro_f1(model, test):
    return lm.score_predictions(test, model.predict(test))["macro_f1"]


def words(n_rows, seed=0):
    """Each of four labels has four words among 150."""
    rng = np.random.default_rng(seed)
    Y, X = rng.random((n_rows, 4)) < [0.3, 0.15, 0.1, 0.08], rng.random((n_rows, 150)) < 0.04
    X[:, :16] |= Y.repeat(4, axis=1) & (rng.random((n_rows, 16)) < 0.5)
    return lm.Dataset.from_arrays(sparse.csr_matrix(X * 1.0), Y * 1)


TRAINING, TEST = words(300), words(2000, seed=1)


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("learner", [lm.MLkNN(), KNeighborsClassifier()], ids=repr)
def test_it_beats_the_learner_with_tuned_thresholds(learner, hints):
    model = lm.TaughtClassifier(learner, hints=hints).fit(TRAINING)
    tuned = lm.TunedThresholds(learner, random_state=0).fit(TRAINING)
    assert macro_f1(model, TEST) > macro_f1(tuned, TEST) + (0.1 if hints else 0.02)
    assert model.model_.n_features_in_ == 150 + 4 * hints
    assert ("logistic regression" in model.summary()) == hints


def test_what_it_expects_is_what_new_rows_get():
    model = lm.TaughtClassifier(lm.MLkNN()).fit(words(900))
    expected = {name: figures["macro_f1"] for name, figures in model.choices_["held_out"].items()}
    assert macro_f1(model, TEST) == pytest.approx(expected[model.choices_["chosen"]], abs=0.06)
    assert macro_f1(lm.MLkNN().fit(words(900)), TEST) == pytest.approx(expected["alone"], abs=0.1)
    assert f"{expected['alone']:.3f}" in model.summary() and model.summary().count("(chosen)") == 1


@pytest.mark.parametrize("teacher", ["auto", KNeighborsClassifier(1)], ids=repr)
def test_nothing_of_a_held_out_row_reaches_its_learner(teacher):
    """A teacher can learn noise by heart, and would pass it on."""
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(300, 60)), (rng.random((300, 5)) < 0.2) * 1
    model = lm.TaughtClassifier(KNeighborsClassifier(1), teacher).fit(X, Y)
    assert model.choices_["held_out"]["taught"]["macro_f1"] < 0.34


def test_a_learner_that_is_better_than_its_teacher_is_left_alone():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(1600, 3)).astype(float)
    X = np.column_stack([X, 0.01 * rng.normal(size=1600)])
    Y = np.column_stack([X[:, 0] != X[:, 1], X[:, 1] != X[:, 2]]) * 1
    model = lm.TaughtClassifier(KNeighborsClassifier(), "Logistic").fit(X[:600], Y[:600])
    assert model.choices_["chosen"] == "alone" and model.hints_ is None
    assert "did not pay" in model.summary()
    np.testing.assert_array_equal(model.predict(X[600:]), Y[600:])


def test_a_rule_that_no_line_can_draw_is_taught_too():
    X = np.random.default_rng(0).normal(size=(2400, 2))
    Y = np.column_stack([np.hypot(*X.T) < 0.6, X.prod(axis=1) > 1]) * 1
    model = lm.TaughtClassifier(DecisionTreeClassifier()).fit(X[:400], Y[:400])
    assert model.choices_["held_out"]["taught"]["macro_f1"] > 0.75
    assert lm.score_predictions(Y[400:], model.predict(X[400:]))["macro_f1"] > 0.8


def test_the_units_of_the_columns_do_not_decide_how_much_the_hints_count():
    data = lm.make_imbalanced(900, random_state=0)
    larger = replace(data, X=1024 * data.X)
    small, large = (
        lm.TaughtClassifier(KNeighborsClassifier()).fit(rows[:300]).predict(rows[300:])
        for rows in (data, larger)
    )
    assert np.mean(small == large) > 0.995


def test_the_teacher_labels_the_rows_that_have_no_label():
    data = words(900)
    data.Y[:150, 3] = 0  # A label that no labelled row has is absent, and not unknown.
    partly = replace(data, Y=np.where(np.arange(900)[:, None] < 150, data.Y, np.nan))
    model = lm.TaughtClassifier(lm.MLkNN(), hints=False)
    lesson = model.plan(partly).lessons[-1].rows
    assert len(lesson) == 900 + 2 * 150 and not np.isnan(lesson.Y).any()
    assert np.mean(lesson.Y[150:900] == data.Y[150:]) > 0.88
    gains = []
    for seed in range(3):
        model.set_params(random_state=seed)
        gains.append(macro_f1(model.fit(partly), TEST) - macro_f1(model.fit(data[:150]), TEST))
    assert np.mean(gains) > 0.02


@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
def test_a_label_of_which_only_one_value_is_known_stays_unknown():
    Y = TRAINING.Y.copy()
    Y[Y[:, 2] == 0, 2], Y[:, 3] = np.nan, np.nan
    data = replace(TRAINING, Y=Y)
    sampler = lm.TaughtSampler("Logistic")
    lessons = lm.TaughtClassifier(teacher="Logistic").plan(data).lessons
    np.testing.assert_array_equal(lessons[-1].rows.Y[:300, 2:], Y[:, 2:])
    for rows in (sampler.resample(data), *(lesson.rows for lesson in lessons)):
        taught = rows.Y[rows.lineage.added]
        assert np.isnan(taught[:, 2:]).all() and not np.isnan(taught[:, :2]).any()
    assert "unknown in new rows" in " ".join(sampler.notes_)


class OnlyWholeNumbers(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        if (X % 1).any():
            raise ValueError("fractions")
        self.tree_, self.classes_ = DecisionTreeClassifier(random_state=0).fit(X, y), np.array([0, 1])
        return self

    def predict(self, X):
        return self.tree_.predict(X)


def test_a_learner_that_cannot_take_taught_rows_learns_alone_and_says_so():
    with pytest.warns(lm.LcosMekaWarning, match="could not be tried taught.*fractions"):
        model = lm.TaughtClassifier(OnlyWholeNumbers(), "Logistic").fit(TRAINING)
    assert list(model.choices_["held_out"]) == ["alone", "alone, with thresholds"]
    with pytest.raises(ValueError, match="fractions"):
        model.fit(TRAINING.X / 2, TRAINING.Y)


def test_the_objective_and_demands_are_met_on_new_rows():
    data = words(900)
    usual, careful, precise = (
        lm.TaughtClassifier(lm.LinearSVM(), **settings).fit(data).predict(TEST)
        for settings in ({}, {"objective": "hamming_loss"}, {"min_precision": {"y0": 0.9}})
    )
    assert careful.sum() < usual.sum()
    assert (
        lm.score_labels(TEST, usual).precision["y0"] < 0.87 < lm.score_labels(TEST, precise).precision["y0"]
    )


def test_a_large_table_runs_only_the_folds_that_it_needs(monkeypatch):
    monkeypatch.setattr("lcos_meka.teaching.classifier._ENOUGH_HELD_OUT", 150)
    model = lm.TaughtClassifier(teacher="Logistic").fit(TRAINING)
    assert model.choices_["rows"] == np.isfinite(model.oof_labels_[:, 0]).sum() == pytest.approx(200, abs=10)
    assert model.set_params(min_recall=0.1).fit(TRAINING).choices_["rows"] == 300


def test_the_saved_model_has_no_teacher_and_answers_alike(tmp_path):
    data, new = (lm.load(tickets(200, seed), labels="billing,fault", text="body") for seed in (0, 1))
    model = lm.make_learner("Taught(FastMLkNN(k_neighbors=150))", seed=0).fit(data)
    lm.save_model(model, path := tmp_path / "taught.model")
    manifest = zipfile.ZipFile(path).read("manifest.json").decode()
    assert '"hints":' in manifest and "forest-part" not in manifest
    opened = lm.load_model(path)
    np.testing.assert_array_equal(opened.predict_proba(new), model.predict_proba(new))
    assert opened.summary() == model.summary() and macro_f1(opened, new) > 0.9
    assert identity(lm.make_learner(lm.method_text(model))) == identity(model)


def test_the_learners_of_a_fold_share_one_teacher_and_answer_as_they_do_alone(monkeypatch):
    models = [
        lm.TaughtClassifier(each, "Logistic", hints=hints)
        for each in (lm.MLkNN(), lm.LinearSVM())
        for hints in (True, False)
    ]
    alone = [model.fit(TRAINING).predict_proba(TEST) for model in models]
    taught, rows_of = [], course._taught_rows
    monkeypatch.setattr(course, "_taught_rows", lambda *given: taught.append(1) or rows_of(*given))
    shared = SharedCourses()
    for model, expected in zip(models, alone, strict=True):
        with shared.in_use():
            np.testing.assert_array_equal(model.fit(TRAINING).predict_proba(TEST), expected)
    assert len(taught) == 1 and shared.seconds_saved > 0
    with shared.in_use():
        models[0].fit(words(300, seed=2))
    assert len(taught) == 2


def test_a_cut_gives_as_nearly_as_many_rows_as_ties_allow():
    scores = np.array([[0.9, 0.5, 0.5, 0.5, 0.1]] * 4).T
    assert (scores > cuts_for(scores, np.array([0, 1, 3, 5]))).sum(axis=0).tolist() == [0, 1, 4, 5]
