import numpy as np
import pytest
from imblearn.pipeline import Pipeline
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import GridSearchCV
from support import assert_same_rows, literal_distances, literal_nearest, mixed

from lcos_meka import LCOS, LcosMekaWarning, MLkNN, ParameterError, Problem, make_imbalanced
from lcos_meka.samplers.lcos.boundaries import outer_boundary


def test_a_new_row_lies_between_two_rows_of_one_label_set():
    data, lcos = make_imbalanced(300, random_state=0), LCOS(lone_seeds="copy", random_state=0)
    new = lcos.resample(data).take(lcos.is_synthetic_)
    seeds, references = lcos.parents_[lcos.is_synthetic_].T
    assert len(new) == 5 * len(lcos.outer_boundary_) + np.count_nonzero(lcos.inner_weights_)
    np.testing.assert_array_equal(new.Y, data.Y[seeds])
    np.testing.assert_array_equal(new.Y, data.Y[references])
    paired = seeds != references
    shares = (new.X - data.X[seeds])[paired] / (data.X[references] - data.X[seeds])[paired]
    assert np.ptp(shares, axis=1).max() < 1e-8 and 0.4 < shares.mean() < 0.6
    assert (
        all((data.Y[seed] == data.Y).all(axis=1).sum() == 1 for seed in seeds[~paired]) and not paired.all()
    )
    assert len(LCOS(random_state=0).resample(data)) == len(data) + paired.sum()


def test_seeds_are_drawn_by_their_weights():
    lcos = LCOS(boundaries="outer", lone_seeds="copy", n_new_rows=40_000, random_state=0).fit(mixed())
    drawn = np.bincount(lcos.parents_[lcos.is_synthetic_, 0], minlength=150)[lcos.outer_boundary_] / 40_000
    np.testing.assert_allclose(drawn, lcos.outer_weights_, atol=0.005)
    assert not len(lcos.inner_boundary_)


def test_the_other_correlations():
    data = mixed()
    p, q = data.Y[:, 3], data.Y[:, 1]
    assert LCOS(correlation="cooccurrence").fit(data).correlation_[3, 1] == pytest.approx(q[p == 1].mean())
    off = ~np.eye(6, dtype=bool)
    information = np.array([[mutual_info_score(a, b) for a in data.Y.T] for b in data.Y.T])[off]
    found = LCOS(correlation="mutual_information").fit(data).correlation_[off]
    np.testing.assert_allclose(found, (information - information.min()) / np.ptp(information), atol=1e-12)


def test_guidance_chooses_which_rows_mark_the_boundary():
    def boundary(correlation, guidance):
        return set(
            LCOS(k_neighbors=1, correlation=correlation, guidance=guidance).fit(mixed(400)).outer_boundary_
        )

    strong = np.ones((6, 6))
    assert boundary(strong, "strong-strong") == boundary(None, "weak-weak")
    assert boundary(strong, "strong-weak") < boundary(None, "strong-weak")
    assert boundary(strong, "weak-weak") == set()


def test_without_a_minority_label_the_input_comes_back_with_the_reason():
    X, Y = np.arange(8.0).reshape(4, 2), np.array([[1, 0], [0, 1]] * 2)
    with pytest.warns(LcosMekaWarning, match="no minority label"):
        np.testing.assert_array_equal(LCOS().fit_resample(X, Y)[0], X)


@pytest.mark.parametrize("as_sparse", [False, True])
def test_the_device_path_gives_the_same_rows(as_sparse):
    data = mixed(as_sparse=as_sparse)
    assert_same_rows(LCOS(device="cpu", random_state=0).resample(data), LCOS(random_state=0).resample(data))


@pytest.mark.parametrize(
    "settings",
    [{"k_neighbors": 0}, {"inner_threshold": 2}, {"correlation": np.eye(2)}, {"device": "abacus"}],
    ids=lambda settings: next(iter(settings)),
)
def test_a_parameter_out_of_range_is_named(settings):
    with pytest.raises(ParameterError, match=next(iter(settings))):
        LCOS(**settings).resample(mixed())


def test_it_works_in_a_pipeline_and_a_grid_search():
    data = make_imbalanced(200, random_state=0)
    pipeline = Pipeline([("lcos", LCOS(random_state=0)), ("mlknn", MLkNN())])
    search = GridSearchCV(
        pipeline, {"lcos__sampling_ratio": [0, 5]}, scoring="f1_macro", cv=2, error_score="raise"
    )
    scores = search.fit(data.X, data.Y.astype(int)).cv_results_["mean_test_score"]
    assert scores[0] != scores[1] and search.predict(data.X).shape == data.Y.shape


def test_neighborhood_generation_follows_its_rule():
    data = make_imbalanced(200, random_state=1)
    lcos = LCOS(generation="neighborhood", minority_labels=["rare"], random_state=0)
    new, distances = lcos.resample(data).take(lcos.is_synthetic_), literal_distances(data.X)
    assert len(new) == 5 * len(lcos.outer_boundary_) + np.count_nonzero(
        lcos.inner_weights_
    )  # No seed is lone.
    beyond_parents = 0
    for x, y, (seed, reference) in zip(new.X, new.Y, lcos.parents_[lcos.is_synthetic_], strict=True):
        assert reference in literal_nearest(distances, seed, np.flatnonzero(data.Y[:, 4]), 5)
        share = (x - data.X[seed])[0] / (data.X[reference] - data.X[seed])[0]
        a, b = (
            data.Y[literal_nearest(distances, row, range(200), 5)].mean(axis=0) for row in (seed, reference)
        )
        common = a + share * (b - a) >= np.where(lcos.correlation_[:, 4] > 0.6, 0.25, 0.5)
        np.testing.assert_array_equal(y, data.Y[[seed, reference]].any(axis=0) | common)
        beyond_parents += y.sum() > data.Y[[seed, reference]].any(axis=0).sum()
    assert beyond_parents


def test_uniform_weights_give_every_label_as_many_seeds():
    Y = np.eye(3)[np.repeat([0, 1, 2], [10, 40, 45])]
    X = np.random.default_rng(0).normal(size=(95, 3))
    lcos = LCOS.extended(correlation=None, n_new_rows=6000, random_state=0).fit(X, Y)
    np.testing.assert_allclose(Y[lcos.parents_[lcos.is_synthetic_, 0]].mean(axis=0), 1 / 3, atol=0.03)


def test_a_masked_label_is_neither_present_nor_absent_for_the_boundary():
    X = np.array([[0.0], [1], [2], [3], [10], [11], [12]])
    Y = np.array([[0, 1], [0, 1], [0, 1], [1, 0], [1, 0], [np.nan, 1], [np.nan, 1]])
    settings = {"k_neighbors": 1, "correlation": None, "unknown_labels": "mask"}
    assert LCOS(**settings).fit(X, Y).outer_boundary_.tolist() == [3]
    assert LCOS(**settings).fit(X, np.nan_to_num(Y)).outer_boundary_.tolist() == [3, 4]


def test_the_outer_pairs_are_those_whose_boundaries_make_up_the_outer_one():
    data = make_imbalanced(300, random_state=0)
    lcos = LCOS(k_neighbors=1, correlation="cooccurrence", correlation_threshold=0.2).fit(data)
    problem = Problem(data, np.arange(300), np.random.default_rng(0), None)
    parts = [
        outer_boundary(problem.space, 1, problem.has, ~problem.has, p, [q]) for p, q in lcos.outer_pairs_
    ]
    assert all(map(len, parts)) and set(np.concatenate(parts)) == set(lcos.outer_boundary_)
    assert 0 < len(parts) < len(LCOS(correlation=None).fit(data).outer_pairs_) == 3 * 5
    assert LCOS(boundaries="inner").fit(data).outer_pairs_.shape == (0, 2)


def test_many_rows_whose_label_sets_never_recur_are_found_out_before_the_network(monkeypatch):
    monkeypatch.setattr(LCOS, "_correlate", lambda *_: pytest.fail("The network was trained."))
    rng = np.random.default_rng(0)
    Y = rng.random((4000, 100)) < np.linspace(0.3, 0.02, 100)
    with pytest.warns(LcosMekaWarning, match="only 0 of .* minority rows.*use lcos-extended"):
        X, _ = LCOS().fit_resample(rng.random((4000, 3)), Y)
    assert len(X) == 4000
