from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier

from lcos_meka import (
    LCOS,
    LcosMekaWarning,
    LinearSVM,
    MLkNN,
    ResamplingEnsemble,
    TunedThresholds,
    make_imbalanced,
    make_learner,
)
from lcos_meka.classifiers import cutoffs
from lcos_meka.classifiers.decisions import DecisionRule
from lcos_meka.classifiers.ensemble import as_mean_of_all
from lcos_meka.classifiers.held_out import HeldOut
from lcos_meka.classifiers.metrics import score, sign


def tuned_thresholds(scores, Y, objective):
    no_demand = np.zeros(Y.shape[1])
    return DecisionRule(objective, no_demand, no_demand, None).thresholds(HeldOut(scores, Y, np.ones(len(Y))))


@pytest.mark.parametrize("objective", ["macro_f1", "micro_f1", "hamming_loss"])
@given(seed=st.integers(0, 1000))
def test_no_thresholds_beat_the_chosen_ones(objective, seed):
    rng = np.random.default_rng(seed)
    scores, Y = rng.integers(4, size=(12, 2)) / 3, rng.choice([0, 0, 1, np.nan], size=(12, 2))

    def merit(thresholds):
        return sign(objective) * score(Y, scores > thresholds, scores)[objective]

    best = max(map(merit, product([-1, 0.2, 0.5, 0.8, 2], repeat=2)))
    chosen = cutoffs._choose(cutoffs.curves(scores, Y, np.ones(12)), objective, false_alarm_cost=0)
    assert merit(chosen) == pytest.approx(best)


@pytest.mark.parametrize("wrapper", [TunedThresholds, ResamplingEnsemble])
def test_thresholds_come_from_rows_that_the_learner_has_not_seen(wrapper):
    # One neighbour is perfect on its own rows and useless on others, where the best is to say no to all.
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(300, 3)), (rng.random((300, 2)) < 0.25).astype(int)
    model = wrapper(KNeighborsClassifier(1), objective="hamming_loss", random_state=0).fit(X, Y)
    assert model.predict(rng.normal(size=(300, 3))).mean() < 0.05


@pytest.mark.parametrize("objective", ["macro_f1", "micro_f1"])
@pytest.mark.parametrize("levels", [2, 1000])
def test_a_label_is_never_given_to_every_row_against_the_learner(objective, levels):
    rng = np.random.default_rng(0)
    Y = (rng.random((2000, 3)) < [0.15, 0.3, 0.45]).astype(float)
    hints = 0.05 * Y + rng.random(Y.shape)
    scores = 1.0 * (hints > 0.97) if levels == 2 else 0.4 * hints
    given_to = scores > tuned_thresholds(scores, Y, objective)
    assert given_to.any() and np.all(given_to.mean(axis=0) < 0.85)


def test_a_label_that_the_learner_gives_to_every_row_stays_on():
    Y = (np.arange(200) % 4 > 0).astype(float)[:, None]
    assert tuned_thresholds(np.ones(Y.shape), Y, "macro_f1") < 1


@pytest.mark.parametrize("name", ["Thresholds", "Ensemble"])
def test_thresholds_over_smo_do_not_turn_labels_on_for_every_row(name):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(900, 6))
    Y = (0.6 * X[:, :4] + rng.normal(size=(900, 4)) > 1.1).astype(int)
    model = make_learner(f"{name}(BR(base_learner=FastSMO))", seed=0).fit(X[:600], Y[:600])
    assert model.predict(X[600:]).mean(axis=0).max() < 0.7


def test_the_ensemble_averages_its_members_and_beats_plain_mlknn():
    data = make_imbalanced(1500, random_state=0)
    training, test = data.take(slice(400)), data.take(slice(400, None))
    ensemble = ResamplingEnsemble(MLkNN(), [LCOS(1, correlation=None), "mlsol"], random_state=0).fit(training)
    members = [member.predict_proba(test) for member in ensemble.estimators_]
    assert len({member.tobytes() for member in members}) == 15
    np.testing.assert_allclose(ensemble.predict_proba(test), np.mean(members, axis=0))
    ours, plain = (
        f1_score(test.Y, m.predict(test), average="macro") for m in (ensemble, MLkNN().fit(training))
    )
    assert ours > plain + 0.03


def test_the_ensemble_gives_a_rare_label_that_it_cannot_learn_to_few_rows():
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(1000, 4)), (rng.random((1000, 8)) < 0.015).astype(int)
    ensemble = ResamplingEnsemble(random_state=0).fit(X[:600], Y[:600])
    shares = ensemble.predict(X[600:]).mean(axis=0)
    assert shares.max() < 0.25
    np.testing.assert_allclose(shares, ensemble.predicted_shares_, atol=0.1)


def test_the_ensembles_thresholds_fit_the_mean_of_all_members():
    # Members that disagree much: the mean of fifteen is far narrower than the mean of five.
    rng = np.random.default_rng(0)
    signal = rng.normal(size=(6000, 1))
    Y = (signal + rng.normal(size=signal.shape) > 2).astype(float)
    members = signal + 3 * rng.normal(size=(15, *signal.shape))
    held_out = [np.arange(number % 3, len(Y), 3) for number in range(15)]
    folds = [(member[rows], rows) for member, rows in zip(members, held_out, strict=True)]
    scores = as_mean_of_all(folds, lambda fold: fold[0])
    thresholds = tuned_thresholds(scores, Y, "macro_f1")
    assert np.mean(members.mean(axis=0) > thresholds) == pytest.approx(np.mean(scores > thresholds), rel=0.1)


@pytest.mark.parametrize("wrapper", [TunedThresholds, ResamplingEnsemble])
def test_a_wrapper_meets_a_demand_on_new_rows_or_names_the_label(wrapper):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 3))
    Y = np.column_stack([X[:, 0] + rng.normal(size=4000) > 1, rng.random(4000) < 0.2]).astype(int)
    with pytest.warns(LcosMekaWarning, match="'y1' cannot be shown to meet min_precision"):
        model = wrapper(LinearSVM(), min_precision=0.75, random_state=0).fit(X[:1500], Y[:1500])
    given = model.predict(X[1500:])[:, 0] == 1
    assert model.unmet_labels_ == ["y1"] and given.sum() > 50 and Y[1500:, 0][given].mean() > 0.72
