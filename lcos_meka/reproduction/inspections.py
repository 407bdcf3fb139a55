"""What the papers show of the data and of LCOS itself. No learner is trained for these."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.measures import describe
from lcos_meka.reproduction.studies import LCOS_SETS, LDAML_SETS
from lcos_meka.samplers.lcos.boundaries import outer_boundary
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.problem import Problem

_CORRELATIONS = {"statistics": "cooccurrence", "learning": "srn"}


class Inspection(NamedTuple):
    rows_of: Callable[[Dataset], pd.DataFrame]
    datasets: list[str]
    prepare: bool = True
    samplers: tuple[str, ...] = ()


def sizes(data: Dataset) -> pd.DataFrame:
    facts = describe(data) | {"features": data.X.shape[1], "labels": data.Y.shape[1]}
    return pd.DataFrame([facts])[
        ["rows", "features", "labels", "cardinality", "density", "mean_ir", "max_ir"]
    ]


def shared_boundary_rows(data: Dataset) -> pd.DataFrame:
    """For each minority label p and other label q: their correlation, and the rows of B_pq that have q."""
    lcos = LCOS(random_state=0).fit(data)
    problem = Problem(data, np.arange(len(data)), np.random.default_rng(0))
    has = problem.has
    correlation = np.asarray(lcos.correlation_)
    pairs = []
    for p in lcos.minority_labels_.tolist():
        for q in np.delete(np.arange(has.shape[1]), p):
            boundary = outer_boundary(problem.space, lcos.k_neighbors, has, ~has, p, np.array([q]))
            pairs.append((correlation[p, q], has[boundary, q].sum()))
    return pd.DataFrame(pairs, columns=["correlation", "rows"])


def label_pairs(data: Dataset) -> pd.DataFrame:
    """By kind of correlation and pair of labels, counted from 1: its value, and whether LCOS chose it."""
    rows = []
    for kind, correlation in _CORRELATIONS.items():
        lcos = LCOS(correlation=correlation, random_state=0).fit(data)
        chosen = set(map(tuple, lcos.outer_pairs_))
        for (p, q), value in np.ndenumerate(np.asarray(lcos.correlation_)):
            rows.append((kind, p + 1, q + 1, value if p != q else np.nan, (p, q) in chosen))
    return pd.DataFrame(rows, columns=["kind", "p", "q", "correlation", "is_outer"])


INSPECTIONS = {
    "table1": Inspection(sizes, LCOS_SETS),
    "figure3": Inspection(
        shared_boundary_rows, ["flags", "birds", "medical", "yeast", "enron", "scene"], samplers=("lcos",)
    ),
    "table8": Inspection(label_pairs, ["flags"], samplers=("lcos",)),
    "ldaml-table1": Inspection(sizes, LDAML_SETS, prepare=False),
}
