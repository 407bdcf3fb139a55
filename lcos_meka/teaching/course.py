"""What a learner is taught, in each fold and in the end. Nothing here depends on the learner."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lcos_meka._utils.parameters import draw_seed, share_of
from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.wrapping import Member, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import stack_rows
from lcos_meka.data.measures import has_both_values
from lcos_meka.samplers.base import check_room
from lcos_meka.samplers.problem import Problem
from lcos_meka.teaching.hints import Hints
from lcos_meka.teaching.rows import SAME_LABEL, draw_parents, rows_between, weight_for
from lcos_meka.teaching.stand_in import cuts_for, stand_in
from lcos_meka.teaching.teacher import as_far_as_known


class Lesson(NamedTuple):
    rows: Dataset
    """With their hints."""
    hints: Hints | None = None


class Course(NamedTuple):
    """`TaughtClassifier`'s plan, which Python and Java both follow."""

    members: list[Member]
    """One for each fold, and last the one that learns from all rows."""
    lessons: list[Lesson]
    """One for each member; or none, if no label can be learned."""

    def with_hints(self, data: Dataset) -> "Course":
        lessons = []
        for member, lesson in zip(self.members, self.lessons, strict=False):
            hints = Hints(lesson.rows, data.X[member.training])
            lessons.append(Lesson(hints.added_to(lesson.rows), hints))
        return self._replace(lessons=lessons)


def course(
    data: Dataset, members: list[Member], teacher: Estimator, ratio: float, rng: np.random.Generator
) -> Course:
    *folds, final = members
    originals = data.take(final.training)
    if not has_both_values(originals.Y).any():
        return Course(members, [])
    teacher = train(teacher, originals, draw_seed(rng))
    taught, parents = _taught_rows(originals, teacher, ratio, rng)
    lessons = []
    for fold in track(folds, "Teaching in folds"):
        has_both_parents = np.isin(final.training[parents], fold.training).all(axis=1)
        rows = _relabelled(taught.take(has_both_parents), stand_in(teacher), data.take(fold.training), rng)
        lessons.append(Lesson(rows))
    return Course(members, [*lessons, Lesson(taught)])


def _taught_rows(
    data: Dataset, teacher: Estimator, ratio: float, rng: np.random.Generator
) -> tuple[Dataset, np.ndarray]:
    """The given rows and then new ones, all with the teacher's labels; and each row's two parents.

    The given rows' own labels would contradict the teacher wherever it gives a rare label on a mere chance.
    """
    own = np.arange(len(data))
    of_own = as_far_as_known(teacher.predict(data), data.Y)
    of_own = np.where(np.isnan(of_own), data.Y, of_own)
    problem = Problem(replace(data, Y=np.where(np.isnan(data.Y), of_own, data.Y)), own, rng)
    count = share_of(ratio, np.sum(~np.isnan(data.Y).all(axis=1)))
    check_room(problem, count)
    seeds, references = draw_parents(problem, count, SAME_LABEL)
    new = data.with_rows(seeds, rows_between(problem, seeds, references), data.Y[seeds])
    of_new = as_far_as_known(teacher.predict(new), data.Y) if count else new.Y

    parents = np.column_stack([np.append(own, seeds), np.append(own, references)])
    rows = data.with_rows(parents[:, 0], stack_rows([data.X, new.X]), np.vstack([of_own, of_new]))
    lineage = data.full_lineage.resampled(np.arange(len(rows)) >= len(data), parents)
    return replace(rows, weights=weight_for(problem) * rows.weights, lineage=lineage), parents


def _relabelled(taught: Dataset, learner: Estimator, training: Dataset, rng: np.random.Generator) -> Dataset:
    """By a learner that knows only the training rows. Each label stays on as many rows as it was."""
    labelled = training.take(~np.isnan(training.Y).all(axis=1))
    scores = train(learner, labelled, draw_seed(rng)).predict_proba(taught)
    labels = scores > cuts_for(scores, np.sum(taught.Y == 1, axis=0))
    # A label that only held-out rows have must not reach the fold's learner.
    labels &= (labelled.Y == 1).any(axis=0)
    return replace(taught, Y=np.where(has_both_values(taught.Y), labels, taught.Y))
