"""`TaughtSampler`, with one thing changed at a time."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import joblib
import numpy as np

from lcos_meka import LCOS, Problem, TaughtSampler
from lcos_meka._utils.parameters import draw_seed
from lcos_meka.classifiers.wrapping import train
from lcos_meka.data.matrices import Matrix, stack_rows
from lcos_meka.teaching.rows import draw_parents

Parents = tuple[np.ndarray, np.ndarray]


class Variant(TaughtSampler):
    """The variants of a fold share its teacher, which is kept in `folder`."""

    folder: ClassVar[Path]

    def _trained_teacher(self, problem: Problem) -> Any:
        untrained = self._untrained_teacher()
        file = self.folder / f"{joblib.hash((repr(untrained), problem.Y))}.joblib"
        if not file.exists():
            joblib.dump(train(untrained, problem.data, draw_seed(np.random.default_rng(0))), file)
        return joblib.load(file)


class Unthinned(Variant):
    def _features(self, problem: Problem, seeds: np.ndarray, references: np.ndarray) -> Matrix:
        return problem.between(seeds, references, problem.rng.random(len(seeds)))


class AnyReference(Variant):
    def _parents(self, problem: Problem, count: int) -> Parents:
        return draw_parents(problem, count, same_label=0)


class Plain(Unthinned, AnyReference):
    """Nothing but the teacher's labels on rows between a rare row and any other."""


class EvenSeeds(Variant):
    def _parents(self, problem: Problem, count: int) -> Parents:
        return problem.rng.choice(len(problem), count), problem.rng.choice(len(problem), count)


class BoundarySeeds(Variant):
    """The parents are those that extended LCOS draws from its boundaries."""

    def _parents(self, problem: Problem, count: int) -> Parents:
        lcos = LCOS.extended(n_new_rows=count, random_state=0).fit(problem.data)
        seeds, references = lcos.parents_[lcos.is_synthetic_].T
        return seeds, references


class NearTheBorder(Variant):
    """Of two rows between each pair, it keeps the one of which the teacher is less sure."""

    def _features(self, problem: Problem, seeds: np.ndarray, references: np.ndarray) -> Matrix:
        drawn = partial(super()._features, problem, seeds, references)
        twice = [drawn(), drawn()]
        gaps = [self._gap_to_a_threshold(problem, seeds, X) for X in twice]
        return stack_rows(twice)[np.arange(len(seeds)) + len(seeds) * np.argmin(gaps, axis=0)]

    def _gap_to_a_threshold(self, problem: Problem, seeds: np.ndarray, X: Matrix) -> np.ndarray:
        rows = problem.data.with_rows(seeds, X, problem.Y[seeds])
        return np.abs(self.teacher_.predict_proba(rows) - self.teacher_.thresholds_).min(axis=1)


VARIANTS: dict[str, Callable[[], Any]] = {
    "LCOS": partial(LCOS, random_state=0),
    "the teacher's labels alone": partial(Plain, row_weight=1),
    "taught": Variant,
    "without weights": partial(Variant, row_weight=1),
    "without thinning": Unthinned,
    "with any row as the reference": AnyReference,
    "with seeds drawn evenly": EvenSeeds,
    "with seeds from LCOS's boundaries": BoundarySeeds,
    "with rows near the teacher's border": NearTheBorder,
    "with one new row for each original": partial(Variant, sampling_ratio=1),
    "with logistic regression as the teacher": partial(Variant, teacher="Logistic"),
}
