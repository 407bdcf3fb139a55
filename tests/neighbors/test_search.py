import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from support import literal_distances, literal_nearest
from threadpoolctl import threadpool_limits

from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.ranking import Search
from lcos_meka.neighbors.search import marked, nearest
from lcos_meka.neighbors.space import Space


def space_of(X, nominal=(), device=None):
    return Space(Encoder(X, nominal).encode(X), device)


def awkward(kind, rng, n=70):
    if kind == "binary":
        return (rng.random((n, 40)) < 0.06).astype(float), []
    if kind == "counts":
        return rng.poisson(np.linspace(0.01, 0.3, 60), (n, 60)).astype(float), []
    if kind == "offset":
        return 100 + 1e-3 * rng.normal(size=(n, 8)), []
    if kind == "nominals":
        X = rng.integers([2, 3, 40, 5], size=(n, 4)).astype(float)
        return np.where(rng.random(X.shape) < 0.1 * (np.arange(4) > 0), np.nan, X), [0, 1, 2, 3]
    if kind == "repeats":
        return rng.normal(size=(6, 4))[rng.integers(6, size=n)], []
    X = np.column_stack([rng.normal(size=n), rng.integers(4, size=n), rng.integers(2, size=n), np.ones(n)])
    X[rng.random(X.shape) < 0.1] = np.nan
    return X, [1, 2]


@pytest.mark.parametrize("device", [None, "cpu"])
@given(
    kind=st.sampled_from(["binary", "counts", "offset", "repeats", "mixed", "nominals"]),
    k=st.integers(1, 8),
    as_sparse=st.booleans(),
    seed=st.integers(0, 1000),
)
def test_the_search_equals_the_definition(device, kind, k, as_sparse, seed):
    rng = np.random.default_rng(seed)
    X, nominal = awkward(kind, rng)
    candidates = np.flatnonzero(rng.random(len(X)) < 0.6)
    space, distances = (
        space_of(sparse.csr_matrix(X) if as_sparse else X, nominal, device),
        literal_distances(X, nominal),
    )
    expected = np.array([literal_nearest(distances, row, candidates, k) for row in range(len(X))])
    found = nearest(space, k, None, candidates)
    np.testing.assert_array_equal(found.rows, expected)
    np.testing.assert_allclose(found.distances, np.take_along_axis(distances, expected, axis=1), atol=1e-9)
    np.testing.assert_array_equal(marked(space, k, np.arange(5), candidates), np.unique(expected[:5]))


def test_fewer_rows_than_k_gives_all_the_others():
    found = nearest(space_of(np.array([[0.0], [1.0], [4.0]])), 5)
    assert found.rows.tolist() == [[1, 2, -1], [0, 2, -1], [1, 0, -1]]
    np.testing.assert_allclose(found.mean_distances(), [0.625, 0.5, 0.875])


def test_many_blocks_on_two_threads_agree_with_one_and_never_hold_all_pairs():
    rng = np.random.default_rng(0)
    X = rng.integers(3, size=(12000, 9)).astype(float)
    space = space_of(X)
    tracemalloc.start()
    with threadpool_limits(2):
        found = nearest(space, 5).rows
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(X) ** 2 / 2  # Half a byte a pair.
    distances = literal_distances(X, new=X[:20])
    assert found[:20].tolist() == [literal_nearest(distances, row, range(len(X)), 5) for row in range(20)]
    with threadpool_limits(1):
        np.testing.assert_array_equal(nearest(space, 5).rows, found)


def test_sparse_features_stay_sparse():
    X = sparse.random(200, 50_000, density=1e-3, format="csr", random_state=np.random.default_rng(0))
    space = space_of(X)
    assert sparse.issparse(space.points) and space.coarse.panel.shape[1] < 100


def untidy(kind, rng, n):
    X = rng.normal(size=(n, 4))
    if kind == "outlier":
        X[n // 2] = 88888888
    if kind == "codes":
        X[rng.random(X.shape) < 0.3] = -9999
    if kind == "far group":  # Too few rows for a sample of the queries to notice.
        X[1::12] += 1e5
    if kind == "flags and outlier":
        X = (rng.random((n, 200)) < 0.01).astype(float)
        X[n // 2] = 88888888
    if kind == "flags":
        X = np.eye(n)[rng.integers(n, size=n)]
    if kind == "nominal":
        return np.column_stack([X, rng.integers(1000, size=n)]), [4]
    if kind == "nominals":
        return rng.integers(1000, size=(n, 2)).astype(float), [0, 1]
    return X, []


UNTIDY = ["outlier", "codes", "far group", "flags and outlier", "flags", "nominal", "nominals"]


@pytest.mark.parametrize(("n", "device"), [(300, None), (300, "cpu"), (1500, None)])
@pytest.mark.parametrize("kind", UNTIDY)
def test_untidy_data_is_searched_exactly_and_with_short_lists(kind, n, device, monkeypatch):
    X, nominal = untidy(kind, np.random.default_rng(0), n)
    decide, pairs = Search.decide, []

    def counted(search, block, shortlist):
        pairs.append(len(shortlist.places))
        return decide(search, block, shortlist)

    monkeypatch.setattr(Search, "decide", counted)
    space = space_of(X, nominal, device)
    found = nearest(space, 5).rows
    assert sum(pairs) < 15 * n

    rows = np.arange(1, n, n // 50)
    squared = literal_distances(X, nominal, X[rows]) ** 2
    squared[np.arange(len(rows)), rows] = np.inf
    # Ties are relative here: beside an outlier all squared distances are below 1e-10.
    expected = [sorted(range(n), key=lambda other: float(f"{row[other]:.10e}"))[:5] for row in squared]
    assert found[rows].tolist() == expected
    np.testing.assert_array_equal(marked(space, 5, rows, np.arange(n)), np.unique(expected))


@pytest.mark.parametrize("moved", [0, 0.3])
def test_new_rows_with_unseen_values_find_their_neighbours_among_nominal_rows(moved):
    rng = np.random.default_rng(0)
    X, new = (rng.integers([2, 3, most], size=(200, 3)).astype(float) for most in (60, 70))
    new[:, 0] += moved
    encoder = Encoder(X, [1, 2])
    space = Space(encoder.encode(X))
    found = nearest(space, 4, Space(encoder.encode(new), like=space))
    distances = literal_distances(X, [1, 2], new)
    # A value that training lacks is as far from all of its values, which changes no order.
    assert space.is_exact
    assert found.rows.tolist() == np.argsort(distances.round(9), axis=1, kind="stable")[:, :4].tolist()
