from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from lcos_meka import DataError, MLkNN, ParameterError, make_imbalanced
from lcos_meka.folds.splitting import StratifiedFolds, stratified_folds, stratified_split

DATA = make_imbalanced(600, random_state=0)


def test_groups_stay_whole_and_labels_stay_even():
    groups = np.random.default_rng(0).integers(150, size=len(DATA)).astype(str)
    folds = stratified_folds(DATA.Y, 3, 0, groups)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(DATA)))
    for training, test in folds:
        assert not set(groups[training]) & set(groups[test])
        assert abs(len(test) - 200) < 12
        assert np.abs(DATA.Y[test].sum(axis=0) / DATA.Y.sum(axis=0) - 1 / 3).max() < 0.06


@pytest.mark.parametrize("groups", [None, np.arange(600) // 4])
def test_a_split_has_the_asked_size_and_every_label_on_both_sides(groups):
    training, test = stratified_split(replace(DATA, groups=groups), 0.25, random_state=0)
    assert len(training) + len(test) == len(DATA)
    assert abs(len(test) - 150) < 10
    np.testing.assert_allclose(test.Y.sum(axis=0) / DATA.Y.sum(axis=0), 0.25, atol=0.06)
    assert groups is None or not set(training.groups) & set(test.groups)


def test_no_part_is_empty_while_there_are_groups_enough():
    parts = stratified_split(DATA, 0.01, groups=np.arange(600) // 200, random_state=0)
    assert list(map(len, parts)) == [400, 200]
    with pytest.raises(DataError, match="1 group"):
        stratified_split(DATA, groups=np.zeros(600))
    with pytest.raises(DataError, match="each of the 600 rows"):
        stratified_split(DATA, groups=[1, 2])
    with pytest.raises(ParameterError, match="test_size"):
        stratified_split(DATA, 20)


def test_rows_without_a_group_are_dealt_alone():
    groups = np.where(np.arange(600) < 100, 1, np.nan)
    assert [len(test) for _, test in stratified_folds(DATA.Y, 2, 0, groups)] == pytest.approx(
        [300] * 2, abs=9
    )


def test_the_folds_serve_scikit_learn():
    folds = StratifiedFolds(3, random_state=0)
    assert min(cross_val_score(MLkNN(), DATA.X, DATA.Y.astype(int), cv=folds, scoring="f1_micro")) > 0.3
