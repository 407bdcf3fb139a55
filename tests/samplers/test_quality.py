"""Each sampler does what it is for, and a learner on its rows does better than any constant answer."""

from functools import cache

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score, recall_score, roc_auc_score
from sklearn.neighbors import NearestNeighbors

from lcos_meka import MLkNN, make_imbalanced, make_sampler
from lcos_meka.samplers.names import SAMPLERS

DATA = make_imbalanced(2000, random_state=0)
TRAINING, TEST = DATA.take(slice(800)), DATA.take(slice(800, None))


# At their defaults these two hardly touch such clean rows.
STRONGER = {"mltl": "mltl(labels_in_distance=false)", "mlul": "mlul(sampling_ratio=0.3)"}


def resampled(name):
    return make_sampler(STRONGER.get(name, name), seed=0).resample(TRAINING)


@cache
def trained(name):
    return MLkNN().fit(resampled(name))


def misses_of_rare_labels(data):
    return 1 - recall_score(TEST.Y[:, 3:], MLkNN().fit(data).predict(TEST)[:, 3:], average="macro")


def disagreement_with_the_nearest_row(data):
    nearest = NearestNeighbors().fit(data.X).kneighbors(n_neighbors=1, return_distance=False)[:, 0]
    return np.mean(data.Y[nearest] != data.Y)


def rows_of_the_commonest_label(data):
    return data.Y.sum(axis=0).max()


def common_labels_for_each_rare_one(data):
    return data.Y[:, :3].sum() / data.Y[:, 3:].sum()


def rare_labels_beside_common_ones(data):
    return np.sum(data.Y[:, :2].any(axis=1) & data.Y[:, 4:].any(axis=1))


LOWERED_BY = {
    **dict.fromkeys(SAMPLERS, misses_of_rare_labels),
    **dict.fromkeys(["mlenn", "mltl"], disagreement_with_the_nearest_row),
    **dict.fromkeys(["mlrus", "lprus"], rows_of_the_commonest_label),
    "mlul": common_labels_for_each_rare_one,
    "remedial": rare_labels_beside_common_ones,
}


@pytest.mark.parametrize("name", SAMPLERS)
def test_it_lowers_what_it_is_meant_to(name):
    assert LOWERED_BY[name](resampled(name)) < 0.95 * LOWERED_BY[name](TRAINING)


@pytest.mark.parametrize("name", SAMPLERS)
def test_the_rows_teach_more_than_a_constant_knows(name):
    scores = trained(name).predict_proba(TEST)
    # A constant's AUC is 0.5, and its average precision is the label's share of the rows.
    assert roc_auc_score(TEST.Y, scores) > 0.8
    assert average_precision_score(TEST.Y, scores) > 2 * TEST.Y.mean()


@pytest.mark.parametrize("name", ["lcos", "lcos-extended", "mlsol", "mlsmote", "mlros"])
def test_oversampling_finds_more_of_the_rare_labels_without_saying_yes_to_all(name):
    plain, ours, rare = (
        MLkNN().fit(TRAINING).predict(TEST)[:, 3:],
        trained(name).predict(TEST)[:, 3:],
        TEST.Y[:, 3:],
    )
    assert recall_score(rare, ours, average="macro") > recall_score(rare, plain, average="macro")
    best_other = max(f1_score(rare, other, average="macro") for other in (plain, np.ones_like(rare)))
    assert f1_score(rare, ours, average="macro") > best_other
