"""The hook that users write, and the checks that they run on the result."""

import numpy as np
import pytest
from support import literal_distances, literal_nearest, mixed

from lcos_meka import MLROS, DataError
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.checks import check_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan


class Halfway(Sampler):
    def __init__(self, keep_whole=False, random_state=None):
        self.keep_whole = keep_whole
        self.random_state = random_state

    def plan(self, problem):
        seeds = problem.rows_with(4 % problem.Y.shape[1])
        if len(seeds) < 2:
            raise NothingToDo("too few rows")
        references = problem.neighbors(1, seeds, among=seeds)[:, 0]
        return Plan(seeds=seeds, references=references, new_X=problem.between(seeds, references, 0.5))


class Given(Sampler):
    def __init__(self, answer):
        self.answer = answer

    def plan(self, problem):
        return self.answer


class Plain:
    """Not a `Sampler`. It doubles ten random rows, with one fault if asked."""

    def __init__(self, fault=None, random_state=None):
        self.fault, self.random_state = fault, random_state

    def fit_resample(self, X, Y):
        rng = np.random.default_rng(None if self.fault == "unseeded" else self.random_state)
        rows = np.r_[: len(X), rng.integers(len(X), size=10)]
        if self.fault == "in place":
            X += 1
        if self.fault == "needs positives":
            rng.choice(np.flatnonzero(Y[:, -1]))
        return X[rows], Y[rows] / 2 if self.fault == "soft labels" else Y[rows]


def test_a_plan_becomes_rows_and_passes_the_checks():
    data, sampler = mixed(), Halfway()
    new = sampler.resample(data).take(sampler.is_synthetic_)
    seeds, distances = np.flatnonzero(data.Y[:, 4]), literal_distances(data.X, data.categorical_features)
    references = [literal_nearest(distances, seed, seeds, 1)[0] for seed in seeds]
    middle = (data.X[seeds] + data.X[references]) / 2
    np.testing.assert_allclose(new.X[:, :5], np.where(np.isnan(middle), data.X[seeds], middle)[:, :5])
    np.testing.assert_array_equal(new.Y, data.Y[seeds])
    assert "treats sparse and dense alike" in check_sampler(sampler)


def test_a_subclass_can_add_to_a_built_in_samplers_plan():
    class AlsoDeletes(MLROS):
        def plan(self, problem):
            plan = super().plan(problem)
            plan.removed = np.array([0])
            return plan

    assert AlsoDeletes(n_new_rows=5).fit(mixed()).is_synthetic_.tolist() == [False] * 149 + [True] * 5


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "must return a Plan; got NoneType"),
        (Plan(removed=[150]), "row numbers below 150"),
        (Plan(seeds=[0.5]), "row numbers below 150"),
        (Plan(new_X=np.zeros((2, 7))), r"new_X has shape \(2, 7\)"),
        (Plan(seeds=[1], new_X=np.full((1, 7), np.inf)), "infinity"),
        (Plan(seeds=[1], references=[1, 2]), "references has shape"),
        (Plan(seeds=[1], new_Y=np.full((1, 6), 0.5)), "only 0 and 1"),
        (Plan(seeds=[1], new_weights=[1, 2]), "new_weights has shape"),
        (Plan(seeds=[1], new_weights=[-1]), "at least 0"),
    ],
)
def test_a_faulty_plan_is_named(answer, cause):
    with pytest.raises(DataError, match=f"Given.plan.*{cause}"):
        Given(answer).resample(mixed())


@pytest.mark.parametrize(
    ("fault", "check"),
    [
        ("unseeded", "repeats itself with a seed"),
        ("in place", "leaves its input alone"),
        ("soft labels", "returns rows and labels: Y came back with values other"),
        ("needs positives", "takes labels with no row or one: ValueError"),
    ],
)
def test_the_checks_find_a_fault_in_any_object(fault, check):
    assert len(check_sampler(Plain())) == 5
    with pytest.raises(AssertionError, match=check):
        check_sampler(Plain(fault))


def test_the_checks_find_a_subclass_that_averages_nominal_values():
    class Averages(Sampler):
        def plan(self, problem):
            return Plan(seeds=np.arange(20), new_X=(problem.X[:20] + problem.X[20:40]) / 2)

    with pytest.raises(AssertionError, match=r"fails 1 of 9 checks:\n- keeps nominal values declared"):
        check_sampler(Averages())
