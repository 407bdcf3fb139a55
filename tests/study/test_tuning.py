from itertools import product
from unittest.mock import Mock

import pytest
from support import assert_same_rows

from lcos_meka import LCOS, MLkNN, ParameterError, make_imbalanced
from lcos_meka.methods.registry import learner_object
from lcos_meka.samplers.lcos import boundaries
from lcos_meka.samplers.lcos import sampler as lcos
from lcos_meka.samplers.memory import remembering
from lcos_meka.study import evaluation, planning
from lcos_meka.study.specification import read_specification
from lcos_meka.study.tuning import Tuning, combinations, with_candidate

DATA = make_imbalanced(240, random_state=0)


def first_job(learners, **settings):
    table = {"datasets": [DATA], "samplers": ["none"], "learners": learners, "folds": 2}
    spec = read_specification({**table, "tuning": {"folds": 2, "repeats": 1}, **settings})
    return next(planning.plan(spec, {"data": DATA}))[0]


@pytest.mark.parametrize(
    ("method", "fixed"),
    [
        ("LinearSVM", "LinearSVM(C=10)"),
        ("BR", "BR(base_options='-C 10')"),
        ("LDAML(BR(base_learner=FastSMO))", "LDAML(BR(base_learner=FastSMO, base_options='-C 10'))"),
        ("meka.classifiers.multilabel.BR -W weka.classifiers.functions.SMO", None),
        ("sklearn.svm:LinearSVC", "sklearn.svm:LinearSVC(C=10)"),
    ],
)
def test_tuning_finds_the_c_that_learns_and_trains_with_it(method, fixed):
    tuned = {"method": method, "name": "tuned", "tune": {"C": [1e-7, 10, 1e-6]}}
    job = first_job([tuned, fixed or f"{method} -- -C 10"])
    chosen, given = map(evaluation.Fold(DATA, job).score, job.learners.values())
    assert chosen["tuned"] == {"C": 10} and chosen["macro_f1"] == given["macro_f1"] > 0.5


@pytest.mark.parametrize(
    ("method", "candidate", "expected"),
    [
        ("BR(base_learner='SMO -C 3 -N 1')", {"C": 2}, ["-N", "1", "-C", "2"]),
        ("BR(base_options='-M -N 1')", {"-M": False, "base_learner__C": 2}, ["-N", "1", "-C", "2"]),
        ("BR", {"M": True}, ["-M"]),
        (
            "BR(base_learner=Bagging, base_options='-W weka.SMO')",
            {"C": 2},
            ["-W", "weka.SMO", "--", "-C", "2"],
        ),
    ],
)
def test_a_weka_option_replaces_the_one_that_was_given(method, candidate, expected):
    assert with_candidate(learner_object(method), candidate).base_options == expected


def test_a_learner_and_a_sampler_tune_a_parameter_of_one_name():
    grid = {"k_neighbors": [3, 5]}
    job = first_job([{"method": "FastMLkNN", "tune": grid}], samplers=[{"method": "mlsol", "tune": grid}])
    (tuned,) = (evaluation.Fold(DATA, job).score(learner)["tuned"] for learner in job.learners.values())
    assert list(tuned) == ["k_neighbors", "learner__k_neighbors"]


def test_the_grid_and_the_inner_folds_are_in_a_tuned_cells_key_only():
    def keys(values, **settings):
        tuned = {"method": "LinearSVM", "name": "tuned", "tune": {"C": values}}
        return list(first_job(["LinearSVM", tuned], **settings).learners)

    plain, tuned = zip(keys([1, 2]), keys([1, 3]), keys([1, 2], tuning={"folds": 3}), strict=True)
    assert len(set(plain)) == 1 and len(set(tuned)) == 3


def test_a_tuned_ensembles_control_is_tuned_too():
    ensemble = {"method": "Ensemble(LinearSVM)", "tune": {"C": [1, 2], "n_estimators": [3, 6]}}
    assert list(first_job([ensemble]).learners.values())[1].grid == {"C": [1, 2]}


@pytest.mark.parametrize(
    ("method", "grid", "cause"),
    [
        ("FastMLkNN", {"C": [1]}, "no MLkNN parameter 'C'"),
        ("MLkNN", {"C": [1]}, "parameter 'C'"),
        ("LDAML(LinearSVM)", {"C": [1, -1]}, "C must be"),
        ("BR", "paper", "a table of lists"),
    ],
)
def test_a_wrong_grid_is_refused_before_anything_runs(method, grid, cause):
    with pytest.raises(ParameterError, match=cause):
        first_job([{"method": method, "tune": grid}])


def test_one_at_a_time_starts_from_the_methods_own_values_and_keeps_each_gain():
    tried = []

    def fit(settings, rows):
        tried.append(tuple(settings.values()))
        return MLkNN(**settings).fit(rows)

    tuning = Tuning(None, folds=2, repeats=1, search="one_at_a_time")
    grid = {"k_neighbors": [100, 5, 60], "smoothing": [0.1, 1000, 2000]}
    best = tuning.best(grid, MLkNN(100, smoothing=7), DATA, 0, fit)
    assert list(dict.fromkeys(tried)) == [(100, 1000), (5, 1000), (60, 1000), (5, 0.1), (5, 2000)]
    assert best == {"k_neighbors": 5, "smoothing": 0.1} and len(tried) == tuning.n_models(grid)


def test_the_search_is_in_the_key_unless_it_is_the_whole_grid():
    def key(**tuning):
        return list(
            first_job(["LinearSVM"], samplers=[{"method": "mlros", "tune": "paper"}], tuning=tuning).learners
        )

    assert key() == key(search="grid") != key(search="one_at_a_time")
    with pytest.raises(ParameterError, match="max_candidates"):
        key(search="one_at_a_time", max_candidates=3)


def test_candidates_share_the_network_and_the_boundaries_and_get_the_same_rows(monkeypatch):
    grid = {"k_neighbors": [3, 5], "correlation_threshold": [0.2, 0.9], "sampling_ratio": [2, 3]}
    candidates = [LCOS(random_state=0, **settings) for settings in combinations(grid)]
    pairs = list(product([DATA[:200], DATA[40:]], candidates))
    alone = [sampler.resample(rows) for rows, sampler in pairs]
    network, inner = Mock(wraps=lcos.recurrent_weights), Mock(wraps=boundaries.inner_boundary)
    monkeypatch.setattr(lcos, "recurrent_weights", network)
    monkeypatch.setattr(boundaries, "inner_boundary", inner)
    with remembering():
        for (rows, sampler), expected in zip(pairs, alone, strict=True):
            assert_same_rows(sampler.resample(rows), expected)
    assert network.call_count == 2
    assert inner.call_count == 2 * 2 * len(candidates[0].minority_labels_)
