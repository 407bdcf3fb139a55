"""Figures from the authors' implementations, and the rules that figures cannot show."""

import numpy as np
import pytest
from support import mixed

from lcos_meka import LPROS, LPRUS, MLROS, MLRUS, MLSMOTE, MLSOL, REMEDIAL, make_sampler

ROWS = {
    "flags": {"mlrus": 175, "remedial": 262, "mlsol": 252, "mlul": 175, "mlenn": 189, "mltl": 188},
    "emotions": {
        "mlrus": 534,
        "mlsmote": 1248,
        "remedial": 815,
        "mlsol": 770,
        "mlul": 534,
        "mlenn": 570,
        "mltl": 592,
    },
    "yeast": {"mlrus": 2176, "mlsmote": 2629, "remedial": 3234},
}


@pytest.mark.parametrize("name", ROWS)
def test_row_counts(public, name):
    assert {
        sampler: len(make_sampler(sampler, seed=0).resample(public(name))) for sampler in ROWS[name]
    } == ROWS[name]


def test_mltl_by_features_alone(public):
    sampler = make_sampler("mltl", {"labels_in_distance": False})
    assert [len(sampler.resample(public(name))) for name in ("flags", "emotions")] == [113, 424]


def test_mlsol_type_counts(public):
    assert MLSOL().fit(public("emotions")).type_counts_ == {
        "safe": 491,
        "borderline": 483,
        "rare": 55,
        "outlier": 79,
    }


def test_mlros_stops_when_a_label_reaches_mean_ir():
    Y = np.eye(3)[np.repeat([0, 1, 2], [60, 30, 5])]  # MeanIR is 5, which 12 rows reach.
    assert MLROS(random_state=0).fit_resample(np.zeros((95, 1)), Y)[1].sum(axis=0).tolist() == [60, 30, 12]


def test_mlrus_can_protect_minority_rows():
    data = mixed()
    for protect in (True, False):
        result = MLRUS(0.4, protect_minority=protect, random_state=0).resample(data)
        assert (result.Y[:, 3:].sum() == data.Y[:, 3:].sum()) == protect


def test_the_powerset_samplers_move_groups_toward_the_mean():
    X, Y = np.zeros((40, 1)), np.eye(4)[np.repeat(range(4), [22, 12, 5, 1])]
    assert LPROS(random_state=0).fit_resample(X, Y)[1].sum(axis=0).tolist() == [22, 12, 10, 6]
    assert LPRUS(random_state=0).fit_resample(X, Y)[1].sum(axis=0).tolist() == [14, 10, 5, 1]


@pytest.mark.parametrize(
    ("rule", "labels"), [("ranking", [1, 0, 1]), ("union", [1, 1, 1]), ("intersection", [0, 0, 1])]
)
def test_mlsmote_votes_on_labels_and_nominals(rule, labels):
    Y = np.array([[1, 0, 1], [1, 0, 1], [0, 1, 1]] + [[1, 1, 0]] * 9)
    X = np.column_stack([np.arange(12), [2, 1, 1] + [0] * 9])
    X, Y = MLSMOTE(label_rule=rule, categorical_features=[1], random_state=0).fit_resample(X, Y)
    assert Y[12:].tolist() == [labels] * 3 and X[12:, 1].tolist() == [1] * 3


def test_remedial_splits_a_row_without_losing_a_label():
    data, remedial = mixed(), REMEDIAL()
    result = remedial.resample(data)
    split = remedial.parents_[remedial.is_synthetic_, 0]
    np.testing.assert_array_equal(result.Y[split] + result.Y[len(data) :], data.Y[split])
    assert not result.Y[split, :3].any() and not result.Y[len(data) :, 3:].any()
