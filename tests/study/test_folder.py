"""What a study keeps beside its scores, and who may write there."""

import numpy as np
import pytest
from sklearn.metrics import jaccard_score

from lcos_meka import (
    DataError,
    LcosMekaWarning,
    ParameterError,
    compare,
    make_imbalanced,
    open_study,
    write_report,
)
from lcos_meka.classifiers.metrics import METRICS, score_predictions
from lcos_meka.study.predictions import FoldPredictions
from lcos_meka.study.store import Store

DATA = make_imbalanced(150, random_state=0)
DATA.Y[::7, 0] = np.nan


def run(folder, **settings):
    return compare(DATA, "mlros", "LinearSVM", output=folder, folds=2, repeats=1, **settings)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return run(tmp_path_factory.mktemp("kept"))


def test_the_kept_predictions_give_every_stored_score(results):
    for row in results.table.to_dict("records"):
        kept = open_study(results.folder).predictions(*list(row.values())[:5])
        np.testing.assert_array_equal(kept.truth, DATA.Y[kept.rows])
        assert score_predictions(*kept[1:]) == pytest.approx({metric: row[metric] for metric in METRICS})


def test_a_new_metric_reaches_the_report(results):
    def distance(truth, labels, _):
        return 1 - jaccard_score(truth[:, 1:], labels[:, 1:], average="macro")

    rescored = results.with_metric("Jaccard distance", distance, higher_is_better=False)
    folds = [distance(*results.predictions("generated", "mlros", "LinearSVM", 1, n)[1:]) for n in (1, 2)]
    assert rescored.summary()["Jaccard distance"].item() == pytest.approx(np.mean(folds))
    write_report(rescored)
    assert "Jaccard distance (lower is better)" in (results.folder / "report.html").read_text(
        encoding="utf-8"
    )
    with pytest.raises(ParameterError, match="Choose another"):
        results.with_metric("fold", distance)


def test_confidences_are_halved_in_size_unless_that_would_tie_them(tmp_path):
    def stored(confidences):
        kept = FoldPredictions(np.arange(len(confidences)), confidences > 0.5, confidences > 0.5, confidences)
        (tmp_path / "kept.npz").write_bytes(kept.packed())
        return FoldPredictions.read(tmp_path / "kept.npz").confidences

    stored(np.linspace(0, 1, 10_000).reshape(-1, 10))
    assert (tmp_path / "kept.npz").stat().st_size < 5 * 10_000
    assert np.diff(stored(np.array([[1 - 1e-12, 1 - 1e-13]]))) > 0
    (tmp_path / "kept.npz").write_bytes((tmp_path / "kept.npz").read_bytes()[:100])
    with pytest.raises(DataError, match="damaged"):
        FoldPredictions.read(tmp_path / "kept.npz")


def test_predictions_can_be_left_out(tmp_path):
    results = run(tmp_path, keep_predictions=False)
    assert not (tmp_path / "predictions").exists()
    with pytest.raises(DataError, match="keep_predictions = false"):
        results.with_metric("own", lambda *_: 0)


def test_a_folder_in_use_is_refused_and_left_alone(results):
    def contents():
        return {path: path.read_bytes() for path in results.folder.rglob("*.*") if path.is_file()}

    with Store(results.folder).in_use():
        before = contents()
        with pytest.raises(DataError, match="in use by another run"):
            run(results.folder, seed=1)
        assert contents() == before
    assert run(results.folder).failures.empty


@pytest.mark.filterwarnings("error::lcos_meka.LcosMekaWarning")
@pytest.mark.parametrize(
    ("learner", "base_learner", "advice"),
    [
        ("ECC", "SMO", "SMO may need .* FastSMO"),
        ("ECC", None, "The base learner is FastSMO"),
        ("LinearSVM", "FastSMO", "No learner uses the base learner"),
    ],
)
def test_advice_on_the_base_learner_comes_before_any_cell(tmp_path, learner, base_learner, advice):
    with pytest.raises(LcosMekaWarning, match=advice):
        compare(make_imbalanced(4000), "none", learner, output=tmp_path, base_learner=base_learner)
    assert not (tmp_path / "cells").exists()
