"""Each sampler does what it is for, and each test of that fails without the sampler."""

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


def does_its_job(name, rows):
    """Rows that lower their measure by wrecking the data would teach no more than a constant knows.

    A constant's AUC is 0.5, and its average precision is the label's share of the rows.
    """
    scores = MLkNN().fit(rows).predict_proba(TEST)
    return (
        LOWERED_BY[name](rows) < 0.95 * LOWERED_BY[name](TRAINING)
        and roc_auc_score(TEST.Y, scores) > 0.8
        and average_precision_score(TEST.Y, scores) > 2 * TEST.Y.mean()
    )


def finds_more_rare_labels(rows):
    """By more than rounding, and without saying yes to all."""
    rare = TEST.Y[:, 3:]
    plain, ours = (MLkNN().fit(training).predict(TEST)[:, 3:] for training in (TRAINING, rows))
    best_other = max(f1_score(rare, other, average="macro") for other in (plain, np.ones_like(rare)))
    recall_gain = recall_score(rare, ours, average="macro") - recall_score(rare, plain, average="macro")
    return recall_gain > 0.02 and f1_score(rare, ours, average="macro") > best_other + 0.01


@pytest.mark.parametrize("name", SAMPLERS)
def test_it_does_its_job_and_no_sampler_at_all_does_not(name):
    assert does_its_job(name, resampled(name))
    assert not does_its_job(name, TRAINING)


@pytest.mark.parametrize("name", ["lcos", "lcos-extended", "mlsol", "mlsmote", "mlros", "taught"])
def test_oversampling_finds_more_of_the_rare_labels(name):
    assert finds_more_rare_labels(resampled(name))
    assert not finds_more_rare_labels(TRAINING)
