"""MLONC, LSDMLO, MLBOTE and MLRkNNOS, each against its definition written out with loops."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import lcos_meka as lm
from lcos_meka.folds.splitting import stratified_folds
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.recent import borders, label_distances, lsdmlo, mlbote, mlonc, mlrknnos


@pytest.fixture
def rows():
    """Features from 0 to 1, which the distance leaves as they are, and six labels of falling size."""
    rng = np.random.default_rng(0)
    X = rng.random((140, 4))
    X = (X - X.min(axis=0)) / np.ptp(X, axis=0)
    scores = X @ rng.normal(size=(4, 6)) + rng.normal(scale=0.3, size=(140, 6))
    return X, scores.argsort(axis=0).argsort(axis=0) < [60, 50, 40, 30, 12, 9]


def k_nearest(distances, row, among, k):
    return sorted((other for other in among if other != row), key=lambda other: distances[row, other])[:k]


def new_rows(sampler, X, has):
    more_X, more_Y = sampler.fit_resample(X, has.astype(int))
    return more_X[len(X) :], more_Y[len(X) :] == 1, *sampler.parents_[len(X) :].T


def test_mlonc_takes_seeds_in_turn_with_their_natural_neighbours(rows):
    X, has = rows
    distances, expected_seeds, allowed = cdist(X, X), [], set()
    ratios = {4: 128 / 12, 5: 131 / 9}
    for label, ratio in ratios.items():
        bag, lonely_before = np.flatnonzero(has[:, label]), None
        for k in range(1, len(bag)):
            near = {row: k_nearest(distances, row, bag, k) for row in bag}
            lonely = sum(all(row not in others for others in near.values()) for row in bag)
            if lonely == lonely_before:
                break
            lonely_before = lonely
        natural = {row: [other for other in near[row] if row in near[other]] for row in bag}
        turns = sorted((row for row in bag if natural[row]), key=lambda row: (len(natural[row]), row))
        expected_seeds += (turns * 84)[: int(84 * ratio / sum(ratios.values()))]
        allowed |= {(row, other) for row in bag for other in natural[row]}
    _, _, seeds, references = new_rows(lm.MLONC(random_state=0), X, has)
    assert seeds.tolist() == expected_seeds
    assert set(zip(seeds, references, strict=True)) <= allowed


def test_mlonc_lets_a_disputed_label_follow_its_companion():
    has = np.array([[1, 0, 1, 0], [1, 1, 0, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]], dtype=bool)
    companions = mlonc.companions(has)
    assert companions.tolist() == [2, 2, 1, 3]
    seeds = np.array([[0, 0, 1, 0], [1, 0, 0, 1], [0, 0, 0, 0]], dtype=bool)
    references = np.array([[1, 1, 0, 1], [0, 0, 1, 0], [1, 1, 1, 1]], dtype=bool)
    labels = mlonc.inherited_labels(seeds, references, companions)
    assert labels.astype(int).tolist() == [[1, 1, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize(("sampler", "kept"), [(lm.MLONC, [True, True]), (lm.LSDMLO, [False, True])])
def test_nominal_values_that_stay_the_seeds(rows, sampler, kept):
    X, has = rows
    X = np.column_stack([X, np.arange(140) % 2, np.arange(140) % 7])
    made = sampler(k_neighbors=30) if sampler is lm.LSDMLO else sampler()
    new, _, seeds, _ = new_rows(made.set_params(categorical_features=[4, 5], random_state=0), X, has)
    assert (new[:, 4:] == X[seeds, 4:]).all(axis=0).tolist() == kept


def test_lsdmlo_solves_a_lasso_where_labels_are_not_tied(rows, monkeypatch):
    X, has = rows
    monkeypatch.setattr(label_distances, "_MOST_STEPS", 3000)
    monkeypatch.setattr(label_distances, "_SETTLED", 0)
    expected = Lasso(3 / 140, fit_intercept=False, tol=1e-10).fit(X, 1.0 * has).coef_.T
    assert (expected == 0).any()
    np.testing.assert_allclose(label_distances.coefficients(X, 1.0 * has, 0, 3), expected, atol=1e-4)

    tied = label_distances.coefficients(X, 1.0 * has, 0.25, 0)
    cosines = 1 - cdist(has.T, has.T, "cosine")
    gradient = X.T @ (X @ tied - has + 0.25 * X @ tied @ (np.diag(cosines.sum(axis=1)) - cosines))
    np.testing.assert_allclose(gradient, 0, atol=1e-3)


def test_lsdmlo_weighs_seeds_and_labels_rows_by_each_labels_distance(rows):
    X, has = rows
    weights = label_distances.column_weights(X, 1.0 * has, 0.25, 1 / 64)
    cosines = 1 - cdist(has.T, has.T, "cosine")
    related = sorted(combinations(range(6), 2), key=lambda pair: -cosines[pair])[:10]
    expected, neighbors, allowed = np.zeros(140), {}, set()
    for label in (4, 5):
        distances, bag = cdist(X, X, w=weights[:, label]), np.flatnonzero(has[:, label])
        near = {row: k_nearest(distances, row, range(140), 5) for row in bag}
        partners = [sum(pair) - label for pair in related if label in pair]
        C = {row: has[near[row], label].mean() for row in bag}
        H = {row: max((has[[row, *near[row]], j].sum() / 5 for j in partners), default=0) for row in bag}
        mixed = [row for row in bag if 0 < C[row] < 1]
        for row in mixed:
            expected[row] += C[row] / sum(C[other] for other in mixed) + H[row] / sum(H.values())
        neighbors[label] = np.array(list(near.values()))
        allowed |= {(row, other) for row in bag for other in near[row]}
    np.testing.assert_allclose(lsdmlo.seed_weights(has, neighbors), expected)

    new, labels, seeds, references = new_rows(lm.LSDMLO(n_new_rows=3000, random_state=0), X, has)
    np.testing.assert_allclose(np.bincount(seeds, minlength=140) / 3000, expected / expected.sum(), atol=0.02)
    assert set(zip(seeds, references, strict=True)) <= allowed
    nearer_seed = (new - X[seeds]) ** 2 @ weights <= (new - X[references]) ** 2 @ weights
    np.testing.assert_array_equal(labels, np.where(nearer_seed, has[seeds], has[references]))


def test_mlbote_takes_a_label_from_a_far_and_lonely_row():
    X = np.arange(60.0)[:, None]
    for stray, stays in ((14, True), (50, False)):
        has = np.isin(np.arange(60), [*range(8), stray])[:, None]
        assert borders.without_noise(Space(X), has)[:, 0].sum() == 8 + stays


def test_mlbote_weighs_both_borders_with_new_rows_as_neighbours(rows):
    X, has = rows
    grown_X, grown = np.vstack([X, (X[:40] + X[40:80]) / 2]), np.vstack([has, has[:40]])
    distances = cdist(grown_X, grown_X)

    def mean_distance(row, side, k):
        return distances[row, k_nearest(distances, row, np.flatnonzero(side), k)].mean()

    own, cross = np.zeros(140), {}
    for label, column in enumerate(grown.T):
        positives, negatives = np.flatnonzero(has[:, label]), np.flatnonzero(~has[:, label])
        R = {other for row in positives for other in k_nearest(distances, row, negatives, 3)}
        T = sorted({other for row in R for other in k_nearest(distances, row, positives, 3)})
        if label in (4, 5):
            raw = np.array([mean_distance(row, column, 5) / mean_distance(row, ~column, 3) for row in T])
            own[T] = np.maximum(own[T], raw / raw.sum() / (1 + (len(positives) - 9) / (12 - 9 + 0.1)))
        for row in R:
            (facing,) = k_nearest(distances, row, np.flatnonzero(column), 1)
            ratio = (mean_distance(row, ~column, 5) / mean_distance(facing, column, 5)) ** 2
            cross[row] = min(cross.get(row, np.inf), ratio)

    seeds = mlbote.BorderSeeds(Space(X), has, np.arange(6) >= 4, 3, 5)
    seeds.weights(Space(X), has)
    found_own, found_cross = seeds.weights(Space(grown_X), grown)
    np.testing.assert_allclose(found_own, own)
    np.testing.assert_allclose(found_cross, [cross.get(row, 0) for row in range(140)])


def test_mlbote_fills_minority_labels_with_rows_of_one_label_set():
    X = np.random.default_rng(0).random((130, 3))
    has = np.eye(4, dtype=bool)[np.repeat(np.arange(4), [70, 48, 6, 6])]
    new, labels, seeds, references = new_rows(lm.MLBOTE(threshold=1e9, random_state=0), X, has)
    assert (has.sum(axis=0) + labels.sum(axis=0)).tolist() == [70, 48, 48, 48]
    assert np.all(labels == has[seeds]) and np.all(labels == has[references])
    shares = (new - X[seeds]) / (X[references] - X[seeds])
    np.testing.assert_allclose(shares, shares[:, [0, 0, 0]], atol=1e-9)


def test_mlrknnos_balances_each_label_toward_reverse_neighbours_and_asks_an_svm_for_the_rest(rows):
    X, has = rows
    has = np.column_stack([~has[:, 2], has[:, 3]])
    new, labels, seeds, references = new_rows(lm.MLRkNNOS(random_state=0), X, has)
    distances, made_for = cdist(X, X), np.repeat([0, 1], [140 - 2 * 40, 140 - 2 * 30])
    assert len(new) == len(made_for)
    for label, rarer in enumerate([False, True]):
        own, rare = made_for == label, np.flatnonzero(has[:, label] == rarer)
        assert np.all(labels[own, label] == rarer)
        pairs = zip(seeds[own], references[own], strict=True)
        assert all(seed in k_nearest(distances, reference, rare, 3) for seed, reference in pairs)
        scaler = StandardScaler().fit(np.vstack([X, new[own]]))
        truth = np.append(has[:, label], labels[own, label])
        svm = SVC(gamma=1 / 4).fit(scaler.transform(np.vstack([X, new[own]])), truth)
        np.testing.assert_array_equal(labels[~own, label], svm.predict(scaler.transform(new[~own])))


def test_mlrknnos_measures_nominal_values_by_the_labels_share_in_them():
    X = np.array([[0.0, 0], [0, 0], [0, 1], [0, 1], [10, 2], [10, 2]])
    points = mlrknnos.points_for_label(X, [1], np.array([1, 1, 1, 0, 0, 0], dtype=bool))
    np.testing.assert_allclose(cdist(points, points, "sqeuclidean")[0], [0, 0, 0.5, 0.5, 3, 3])


@pytest.mark.parametrize(("name", "added"), [("flags", [92, 46]), ("birds", [306, 154])])
def test_as_many_rows_as_the_authors_code_adds(named_data_folder, name, added):
    data = lm.load_dataset(name)
    training = data.take(stratified_folds(data.Y, 5, seed=0)[0][0])
    samplers = lm.MLONC(random_state=0), lm.LSDMLO(random_state=0)
    assert [len(sampler.resample(training)) - len(training) for sampler in samplers] == added
