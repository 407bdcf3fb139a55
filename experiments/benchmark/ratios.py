"""Each function sets one thing of ours against its baseline, on one prepared data set."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.neighbors import NearestNeighbors

from experiments.benchmark.timing import Comparison, seconds, side_by_side
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import dense
from lcos_meka.data.table import Table
from lcos_meka.java.instances import to_java
from lcos_meka.java.jvm import java_class
from lcos_meka.java.mulan import MulanClassifier
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.search import nearest
from lcos_meka.neighbors.space import Space
from lcos_meka.samplers.lcos import boundaries
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.memory import Memory
from lcos_meka.samplers.mlsmote import MLSMOTE
from lcos_meka.samplers.mlsol import MLSOL
from lcos_meka.samplers.problem import Problem
from lcos_meka.samplers.registry import make_sampler
from lcos_meka.teaching.sampler import TaughtSampler

_SAMPLED_PAIRS, _CONVERTED_ROWS = 750_000, 200


def _against_linear_search(work: Callable[[], object], data: Dataset) -> Comparison:
    rows = to_java(Table.of(data.features, data.X))
    search = java_class("weka.core.neighboursearch.LinearNNSearch")(rows)
    count = _SAMPLED_PAIRS // len(data)
    queries = [rows.instance(int(row)) for row in np.linspace(0, len(data) - 1, count)]
    ours, sample = side_by_side(work, lambda: [search.kNearestNeighbours(query, 5) for query in queries])
    return Comparison(ours, sample * len(data) / count, f"baseline scaled up from {count} queries")


def lcos(data: Dataset) -> Comparison:
    return _against_linear_search(lambda: LCOS(random_state=0).resample(data), data)


def mlsol(data: Dataset) -> Comparison:
    return _against_linear_search(lambda: MLSOL(random_state=0).resample(data), data)


def search(data: Dataset) -> Comparison:
    """scikit-learn gets dense points, on which it is faster for all four data sets."""
    points = Encoder(data.X, data.categorical_features).encode(data.X)
    full, brute = dense(points), NearestNeighbors(n_neighbors=5, algorithm="brute")
    return Comparison(*side_by_side(lambda: nearest(Space(points), 5), lambda: brute.fit(full).kneighbors()))


def boundaries_and_weights(data: Dataset) -> Comparison:
    """The bare products are float64, which exact neighbours need, of rows that are already gathered."""
    sampler, problem = LCOS().fit(data), Problem(data, np.arange(len(data)), np.random.default_rng(0), None)
    points, usable = dense(problem.space.points), problem.counts >= 2
    pairs = [
        (points[a], points[b].T)
        for p in sampler.minority_labels_.tolist()
        for a, b in _searches(sampler, problem, p)
    ]

    def products() -> None:
        for queries, candidates in pairs:
            queries @ candidates

    def ours() -> None:
        problem.memory = Memory(data)  # Or later rounds would only look up the first one's boundaries.
        sampler._seed_pools(problem, sampler.minority_labels_, usable)

    return Comparison(*side_by_side(ours, products))


def _searches(sampler: LCOS, problem: Problem, p: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """The queries and candidates of one label, counting no distance twice."""
    has, space, chosen = problem.has, problem.space, sampler._chosen_labels(problem)[p]
    members, lacking, related = (
        np.flatnonzero(has[:, p]),
        np.flatnonzero(~has[:, p]),
        boundaries.related_rows(has, p),
    )
    inner = boundaries.inner_boundary(space, 5, has, ~has, p)
    markers = has[lacking][:, chosen].any(axis=1)
    outer = boundaries.outer_boundary(space, 5, has, ~has, p, chosen)
    opposites = np.setdiff1d(nearest(space, 1, inner, related).rows, members)
    return [
        (members, members),
        (members, lacking[markers]),
        (np.union1d(outer, inner), lacking[~markers]),
        (opposites, related),
    ]


def mlknn(data: Dataset) -> Comparison:
    training, test = data.take(np.arange(len(data)) % 5 > 0), data.take(slice(None, None, 5))
    warm_up = training.take(slice(500))
    ours, _ = side_by_side(
        lambda: MLkNN().fit(training).predict(test), lambda: MulanClassifier("MLkNN").fit(warm_up)
    )
    return Comparison(
        ours, seconds(lambda: MulanClassifier("MLkNN").fit(training).predict(test)), "baseline run once"
    )


def transfer(data: Dataset) -> Comparison:
    X = dense(data.X)
    Dataset.from_arrays(X[:1], data.Y[:1]).to_instances()
    from weka.core.dataset import create_instances_from_matrices

    sample = np.hstack([X, data.Y])[:_CONVERTED_ROWS]
    ours, wrapper = side_by_side(
        lambda: Dataset.from_instances(Dataset.from_arrays(X, data.Y).to_instances()),
        lambda: create_instances_from_matrices(sample).to_numpy(internal=True),
    )
    return Comparison(ours, wrapper * len(data) / len(sample), f"baseline scaled up from {len(sample)} rows")


def in_process_filter(data: Dataset) -> Comparison:
    rows = data.to_instances()
    from weka.filters import Filter

    def filtered() -> Any:
        weka_filter = Filter("weka.filters.supervised.instance.LCOS")
        weka_filter.inputformat(rows)
        return weka_filter.filter(rows)

    for _ in range(10 if len(data) < 3000 else 1):  # Java compiles what runs often.
        filtered()
    return Comparison(*side_by_side(filtered, lambda: LCOS(random_state=1).resample(data)))


def mlsmote(data: Dataset) -> Comparison:
    from multismote import MultiSMOTE

    X, Y = dense(data.X), data.Y.astype(int)
    methods = MLSMOTE(random_state=0), MultiSMOTE(random_state=0)
    added = [len(method.fit_resample(X, Y)[0]) - len(X) for method in methods]
    times = side_by_side(lambda: methods[0].resample(data), lambda: methods[1].fit_resample(X, Y))
    return Comparison(*times, f"{added[0]} new rows against {added[1]}")


def _against_mlsol(name: str, data: Dataset) -> Comparison:
    ours, baseline = make_sampler(name, seed=0), MLSOL(random_state=0)
    return Comparison(*side_by_side(lambda: ours.resample(data), lambda: baseline.resample(data)))


class _TimedTeacher(TaughtSampler):
    def _trained_teacher(self, problem: Problem) -> Any:
        start = time.perf_counter()
        teacher = super()._trained_teacher(problem)
        self.training_seconds = time.perf_counter() - start
        return teacher


def taught(data: Dataset) -> Comparison:
    sampler = _TimedTeacher().fit(data[:200])  # Its imports are neither side's time.
    whole = seconds(lambda: sampler.resample(data))
    return Comparison(whole, sampler.training_seconds, "both from one run")


RATIOS: dict[str, tuple[Callable[[Dataset], Comparison], str, float | None]] = {
    # Ours, its baseline, and how many times faster it is meant to be.
    "lcos": (lcos, "one LinearNNSearch pass", 15),
    "mlsol": (mlsol, "one LinearNNSearch pass", 25),
    "search": (search, "scikit-learn's brute force", 1),
    "boundaries": (boundaries_and_weights, "the bare products", 1 / 3),
    "mlknn": (mlknn, "Mulan's MLkNN", 20),
    "transfer": (transfer, "the wrapper's converters", 50),
    "filter": (in_process_filter, "LCOS called directly", 1 / 1.25),
    "taught": (taught, "its teacher's training", 1 / 1.5),
    "mlsmote": (mlsmote, "multismote", 2),
    "mlbote": (partial(_against_mlsol, "mlbote"), "MLSOL", 1 / 10),
    "mlrknnos": (partial(_against_mlsol, "mlrknnos"), "MLSOL", 1 / 100),
}
