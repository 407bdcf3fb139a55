"""The approximate search, against the exact one."""

import sys

import numpy as np
import pytest
from scipy import sparse
from support import run
from threadpoolctl import threadpool_limits

import lcos_meka as lm
from lcos_meka.neighbors import approximate, space
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.search import marked, nearest
from lcos_meka.neighbors.space import Space

ROWS = 4000


def numbers(rng):
    return rng.normal(size=(ROWS, 6)) @ rng.normal(size=(6, 40)) + rng.normal(size=(ROWS, 40)), []


def noise(rng):
    return rng.normal(size=(ROWS, 60)), []


def nominals_and_gaps(rng):
    X = np.hstack([rng.integers(7, size=(ROWS, 4)), numbers(rng)[0][:, :10]])
    X[rng.random(X.shape) < 0.1] = np.nan
    return X, [0, 1, 2, 3]


def text(rng):
    words = (rng.zipf(1.4, size=(ROWS, 20)) + 40 * rng.integers(20, size=(ROWS, 1))) % 900
    return sparse.csr_matrix((np.ones(words.size), (np.arange(ROWS).repeat(20), words.ravel()))), []


def copies(rng):
    return rng.normal(size=(500, 8))[rng.integers(500, size=ROWS)], []


def spaces(make):
    X, nominal = make(np.random.default_rng(0))
    points = Encoder(X, nominal).encode(X)
    return Space(points), Space(points, search="approximate")


@pytest.fixture
def widened(monkeypatch):
    """For each search that tried the index, whether it kept it."""
    outcomes, widen = [], approximate.ApproximateSearch.widen

    def recorded(search):
        outcomes.append(widen(search))
        return outcomes[-1]

    monkeypatch.setattr(approximate.ApproximateSearch, "widen", recorded)
    return outcomes


@pytest.mark.parametrize("every", [1, 2, 7], ids="every {} row".format)
@pytest.mark.parametrize("make", [numbers, noise, nominals_and_gaps, text, copies])
def test_it_finds_95_percent_of_the_neighbours_with_their_exact_distances(make, every, widened):
    exact, rough = spaces(make)
    candidates = np.arange(0, ROWS, every)
    truth, found = (nearest(each, 5, candidates=candidates) for each in (exact, rough))
    assert widened == [True]
    assert np.mean(found.distances <= truth.distances[:, -1:] + 1e-9) >= 0.95
    assert np.isin(found.rows, candidates).all()
    assert (found.rows != np.arange(ROWS)[:, None]).all()
    distances = np.sqrt(exact.squared_distances(np.arange(ROWS).repeat(5), exact, found.rows.ravel()))
    np.testing.assert_allclose(found.distances.ravel(), distances, atol=1e-9)


def test_an_index_that_cannot_reach_the_recall_gives_way_to_the_exact_search(monkeypatch, widened):
    monkeypatch.setattr(approximate, "_RECALL_OF_SAMPLE", 1.01)
    exact, rough = spaces(numbers)
    candidates = np.arange(300)
    assert np.array_equal(*(nearest(each, 5, candidates=candidates).rows for each in (exact, rough)))
    assert widened == [False]


def test_a_boundary_keeps_95_percent_of_its_rows():
    exact, rough = spaces(numbers)
    is_member = exact.points[:, 0] > np.quantile(exact.points[:, 0], 0.9)
    sides = np.flatnonzero(~is_member), np.flatnonzero(is_member)
    truth, found = (marked(each, 5, *sides) for each in (exact, rough))
    assert len(truth) < is_member.sum()
    assert np.isin(truth, found).mean() >= 0.95
    assert np.isin(found, truth).mean() >= 0.95


def test_the_rows_depend_on_the_seed_and_not_on_the_threads(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    data, results = lm.make_imbalanced(3000, random_state=0), []
    for threads in (1, 2):
        with threadpool_limits(threads):
            results.append(lm.MLSOL(search="approximate", random_state=0).resample(data).X)
    assert np.array_equal(*results)


@pytest.mark.parametrize(
    "name", ["lcos", "mlsol", "mlsmote", "mlul", "mltl", "mlenn", "mlonc", "lsdmlo", "mlbote", "mlrknnos"]
)
def test_every_sampler_that_searches_takes_the_setting(name, widened):
    data = lm.make_imbalanced(6000 if name in ("mlsmote", "mlonc") else 900, random_state=0)
    exact = lm.make_sampler(name, seed=0).resample(data)
    assert not widened
    rough = lm.make_sampler(f"{name}(search=approximate)", seed=0).resample(data)
    assert any(widened)
    assert len(rough) == pytest.approx(len(exact), rel=0.03)
    with pytest.raises(lm.ParameterError, match="'auto', 'exact', 'approximate'"):
        lm.make_sampler(f"{name}(search=quick)")


def test_only_auto_changes_with_the_size(monkeypatch, widened):
    data = lm.make_imbalanced(12_000, random_state=0)
    before = lm.MLSOL(random_state=0).resample(data)
    monkeypatch.setattr(space, "MOST_ROWS_SEARCHED_EXACTLY", 10_000)
    assert np.array_equal(lm.MLSOL(search="exact", random_state=0).resample(data).X, before.X)
    assert not widened
    lm.MLSOL(random_state=0).resample(data)
    assert widened == [True]


def test_small_data_does_not_import_faiss():
    program = (
        "import sys, lcos_meka as lm; lm.LCOS().resample(lm.make_imbalanced()); print('faiss' in sys.modules)"
    )
    assert run(sys.executable, "-c", program).stdout.strip() == "False"
