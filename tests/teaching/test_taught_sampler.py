"""What the taught sampler promises beyond the contract of all samplers."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from support import assert_beats_a_constant, assert_same_rows, cli, mixed, tickets

import lcos_meka as lm
from lcos_meka import TaughtSampler

DATA = lm.make_imbalanced(2500, random_state=0)
TRAINING, TEST = DATA[:500], DATA[500:]


def quick(**parameters):
    return TaughtSampler("Logistic", **parameters)


def test_a_learner_gains_more_than_from_any_published_oversampler():
    def macro_f1(name):
        rows = lm.make_sampler(name, seed=0).resample(TRAINING)
        return f1_score(TEST.Y, lm.LinearSVM().fit(rows).predict(TEST), average="macro")

    assert macro_f1("taught") > max(map(macro_f1, ["lcos", "mlsol", "mlsmote", "mlros", "mlonc"]))


def test_the_originals_stay_and_the_new_rows_have_the_teachers_labels():
    sampler = TaughtSampler()
    result = sampler.resample(TRAINING)
    new = result.take(sampler.is_synthetic_)
    assert_same_rows(result[:500], TRAINING)
    assert isinstance(sampler.teacher_, lm.RareLabelClassifier) and len(new) == 1500
    np.testing.assert_array_equal(new.Y, sampler.teacher_.predict(new.X))
    assert (TRAINING.Y[sampler.parents_[500:, 0]] != new.Y).any(axis=1).mean() > 0.2
    assert new.Y[:, -1].mean() > 2 * TRAINING.Y[:, -1].mean()


@pytest.mark.parametrize(
    "teacher", [LogisticRegression(), ExtraTreesClassifier(30), lm.MLkNN(), "Thresholds(LinearSVM)"]
)
def test_any_classifier_teaches_and_is_left_untrained(teacher):
    sampler = TaughtSampler(teacher)
    student = lm.MLkNN().fit(sampler.resample(TRAINING).take(sampler.is_synthetic_))
    assert_beats_a_constant(TEST.Y, student.predict(TEST), student.predict_proba(TEST))
    assert isinstance(sampler.teacher_, lm.TunedThresholds) and not hasattr(teacher, "n_features_in_")


def test_the_careful_objective_turns_fewer_labels_on_in_the_same_rows():
    usual, careful = (TaughtSampler(objective=o).resample(TRAINING) for o in ("macro_f1", "hamming_loss"))
    np.testing.assert_array_equal(usual.X, careful.X)
    assert careful.Y[500:, 3:].sum() < 0.9 * usual.Y[500:, 3:].sum()


def test_a_teacher_keeps_an_objective_of_its_own_and_none_adds_no_thresholds():
    own = TaughtSampler("Thresholds(LinearSVM, objective=micro_f1)").fit(TRAINING)
    assert own.teacher_.objective == "micro_f1"
    assert isinstance(TaughtSampler("FastMLkNN", None).fit(TRAINING).teacher_, lm.MLkNN)


def test_a_new_row_weighs_a_multiple_of_its_seed_and_no_row_of_weight_0_is_a_parent():
    weights = np.resize([0.0, 1.0, 2.0], 500)
    sampler = quick(row_weight=3)
    result = sampler.resample(replace(TRAINING, weights=weights))
    parents = sampler.parents_[500:]
    assert weights[parents].all()
    np.testing.assert_array_equal(result.weights, [*weights, *(3 * weights[parents[:, 0]])])
    np.testing.assert_array_equal(sampler.sample_weight_, result.weights)


def test_rows_that_lie_close_together_weigh_more():
    X = np.random.default_rng(0).random((500, 200))
    close, far = (quick().fit(X[:, :width], TRAINING.Y) for width in (12, 200))
    assert close.sample_weight_[-1] == 4  # An even spread from 0 to 1 has the variance 1/12.
    assert "weighs 4 times" in close.notes_[0]
    assert far.sample_weight_[-1] == 1


def test_a_word_of_both_parents_stays_whole_and_one_of_a_single_parent_fades():
    X = 1.0 * (np.random.default_rng(0).random((500, 40)) < 0.2)
    sampler = quick(keep_whole=False)
    new = sampler.fit_resample(X, TRAINING.Y)[0][500:]
    parents_with_it = X[sampler.parents_[500:]].sum(axis=1)
    assert set(new[parents_with_it == 2]) == {1} and set(new[parents_with_it == 0]) == {0}
    assert new[parents_with_it == 1].mean() < 0.3  # Mixing alone gives a half.


def test_partly_labelled_rows_teach_and_new_rows_have_every_label():
    Y = np.where(np.arange(500)[:, None] % 6 == np.arange(6), np.nan, TRAINING.Y)
    result = quick().resample(replace(TRAINING, Y=Y))
    np.testing.assert_array_equal(result.Y[:500], Y)
    assert len(result) == 2000 and not np.isnan(result.Y[500:]).any()


def test_a_new_row_has_its_seeds_group():
    sampler, groups = quick(), np.arange(500) // 5
    result = sampler.resample(replace(TRAINING, groups=groups))
    np.testing.assert_array_equal(result.groups, groups[sampler.parents_[:, 0]])


def test_thresholds_tuned_on_taught_rows_are_not_flattered_by_the_teachers_memory():
    """The labels are noise, which only a leak into the inner folds could predict."""
    rng = np.random.default_rng(0)
    noise = lm.Dataset.from_arrays(rng.random((300, 10)), rng.random((300, 3)) < 0.2)
    taught = TaughtSampler(ExtraTreesClassifier(20), None).resample(noise)
    for tuned in (lm.TunedThresholds(), lm.ResamplingEnsemble(), lm.RareLabelClassifier()):
        with pytest.raises(lm.DataError, match=r"teacher has seen every.*TaughtClassifier"):
            tuned.fit(taught)


def test_text_is_taught_inside_a_model_that_is_saved_and_opened(tmp_path):
    training, test = tickets(200), tickets(200, seed=1)
    model = lm.ResampledClassifier(lm.LinearSVM(), quick()).fit(training[["body"]], training.iloc[:, 1:])
    lm.save_model(model, tmp_path / "tickets.model")
    labels = lm.load_model(tmp_path / "tickets.model").predict(test[["body"]])
    assert f1_score(test.iloc[:, 1:], pd.DataFrame(labels), average="macro") > 0.9


def test_an_unknown_teacher_is_named_before_any_work():
    with pytest.raises(lm.ParameterError, match="learner 'atuo'"):
        lm.make_sampler("taught(teacher=atuo)")


def test_the_command_keeps_the_weights_in_a_table_and_asks_for_none_in_libsvm(tmp_path):
    lm.save(TRAINING, tmp_path / "in.arff")
    for name, labels, is_weighted in (("out.csv", TRAINING.label_names, True), ("out.svm", None, False)):
        done = cli("resample", "in.arff", "-o", name, "--sampler", "taught(teacher=Logistic)", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert (lm.load(tmp_path / name, labels).weights[-1] > 1) == is_weighted


def test_the_default_is_seeded():
    assert_same_rows(quick().resample(mixed()), quick().resample(mixed()))
