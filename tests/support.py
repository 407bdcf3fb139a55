"""What several test files need."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from scipy import sparse

from lcos_meka import Dataset, classpath, make_imbalanced
from lcos_meka.data.matrices import dense
from lcos_meka.data.origin import Origin
from lcos_meka.data.table import Column
from lcos_meka.java.installation import java_program, jvm_flags
from lcos_meka.java.jvm import call
from lcos_meka.java.options import meka_classifier

TESTS = Path(__file__).parent
CASES = TESTS / "cases"
LCOS_FILTER = "weka.filters.supervised.instance.LCOS"
ANY_FILTER = "weka.filters.supervised.instance.MultiLabelResample"
TAUGHT_FILTER = "weka.filters.supervised.instance.TaughtSampler"
META = "meka.classifiers.multilabel.meta.ResampledClassifier"
only_on_unix = pytest.mark.skipif(
    sys.platform == "win32", reason="needs Unix's signals, links, shell or names"
)


def mixed(n_rows=150, seed=0, as_sparse=False):
    """Numeric, nominal and missing features with many zeros, and imbalanced labels at the end."""
    base, rng = make_imbalanced(n_rows, random_state=seed), np.random.default_rng(seed)
    X = np.column_stack([np.maximum(base.X[:, :5], 0), rng.integers(3, size=n_rows), base.X[:, 5] > 0])
    X[rng.random(X.shape) < 0.03] = np.nan
    nominal = [Column("soil", "nominal", ("clay", "loam", "sand")), Column("wet", "nominal", ("no", "yes"))]
    X = sparse.csr_matrix(X) if as_sparse else X
    return replace(
        Dataset.from_columns(X, base.Y, [*base.features[:5], *nominal], base.label_names),
        origin=Origin("plots"),
    )


def first_columns(data, n_features, n_labels):
    return data.without([*data.feature_names[n_features:], *data.label_names[n_labels:]])


def assert_same_rows(a, b):
    np.testing.assert_array_equal(dense(a.X), dense(b.X))
    np.testing.assert_array_equal(a.Y, b.Y)
    np.testing.assert_array_equal(a.weights, b.weights)


def assert_beats_a_constant(Y, labels, confidences):
    """Any constant has a macro-AUC of 0.5, and predicting every label always has the best constant F1."""
    from sklearn.metrics import f1_score, roc_auc_score

    varied = [j for j in range(Y.shape[1]) if 0 < Y[:, j].sum() < len(Y)]
    assert np.mean([roc_auc_score(Y[:, j], confidences[:, j]) for j in varied]) > 0.56
    always, reached = (f1_score(Y.ravel(), answer.ravel()) for answer in (np.ones(Y.shape), labels))
    assert reached > always


def centred(confidences, thresholds):
    with np.errstate(divide="ignore", invalid="ignore"):
        above, below = (confidences - thresholds) / (1 - thresholds), confidences / thresholds
    return np.where(confidences > thresholds, 0.5 + 0.5 * above, 0.5 * np.nan_to_num(below))


def trained(command, rows):
    classifier = meka_classifier(command, None)
    call("training", lambda: classifier.buildClassifier(rows))
    return classifier


def literal_distances(X, nominal=(), new=None):
    """Weka's distance from each row of `new` to each of X, one feature at a time."""
    new = X if new is None else new
    total = np.zeros((len(new), len(X)))
    for j, (a, b) in enumerate(zip(new.T, X.T, strict=True)):
        if j in nominal:
            total += np.nan_to_num(a, nan=-1)[:, None] != np.nan_to_num(b, nan=-1)
        elif not np.isnan(b).all() and (spread := np.nanmax(b) - np.nanmin(b)):
            mean = np.nanmean(b)
            total += ((np.nan_to_num(a, nan=mean)[:, None] - np.nan_to_num(b, nan=mean)) / spread) ** 2
    return np.sqrt(total)


def literal_nearest(distances, row, candidates, k):
    others = [other for other in candidates if other != row]
    return sorted(others, key=lambda other: (round(distances[row, other] ** 2, 10), other))[:k]


def run(*command, env=None, cwd=None):
    environment = {**os.environ, **(env or {})}
    return subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", env=environment, cwd=cwd, timeout=300
    )


def cli_command(*arguments):
    return [sys.executable, "-m", "lcos_meka", *map(str, arguments)]


def cli(*arguments, **options):
    return run(*cli_command(*arguments), **options)


def java_command(*arguments, path=None):
    home = f"-Duser.home={Path(os.environ['WEKA_HOME']).parent}"  # MEKA writes there.
    paths = os.pathsep.join(map(str, path or classpath()))
    return [str(java_program()), *jvm_flags(), home, "-cp", paths, *map(str, arguments)]


def java(*arguments, path=None, env=None, cwd=None):
    return run(*java_command(*arguments, path=path), env={"LC_ALL": "C.UTF-8", **(env or {})}, cwd=cwd)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


ENGLISH = ("please refund", "it is broken", "hello team thanks today order again very sorry soon")


def tickets(n_rows, seed=0, words=ENGLISH, between=" "):
    """Short texts whose labels follow their words."""
    rng = np.random.default_rng(seed)
    Y = rng.random((n_rows, 2)) < [0.35, 0.15]
    fillers = rng.choice(words[2].split(), (n_rows, 5))
    texts = [
        between.join([*filler, *np.array(words[:2])[has]]) for filler, has in zip(fillers, Y, strict=True)
    ]
    return pd.DataFrame({"body": texts, "billing": 1 * Y[:, 0], "fault": 1 * Y[:, 1]})
