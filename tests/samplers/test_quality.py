"""A learner does better on resampled rows than any constant answer, and finds more of the rare labels."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score, recall_score, roc_auc_score

from lcos_meka import MLkNN, make_imbalanced, make_sampler
from lcos_meka.samplers.names import SAMPLERS

DATA = make_imbalanced(2000, random_state=0)
TRAINING, TEST = DATA.take(slice(800)), DATA.take(slice(800, None))


def trained(name):
    return MLkNN().fit(make_sampler(name, seed=0).resample(TRAINING))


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
