"""New rows between old ones, labelled by a classifier."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.errors import listing
from lcos_meka._utils.parameters import NONE, Rule, draw_seed, number, one_of
from lcos_meka._utils.types import Columns, Estimator, Method, Seed
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.classifiers.cutoffs import OBJECTIVE
from lcos_meka.classifiers.wrapping import train
from lcos_meka.data.kinship.lineage import UNKNOWN
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.measures import has_both_values
from lcos_meka.samplers.base import Sampler, check_room
from lcos_meka.samplers.docstrings import documented_sampler
from lcos_meka.samplers.problem import NothingToDo, Plan, Problem
from lcos_meka.teaching.rows import SAME_LABEL, draw_parents, rows_between, weight_for
from lcos_meka.teaching.teacher import TEACHER, USUAL_OBJECTIVE, as_far_as_known, untrained_teacher


@documented_sampler
class TaughtSampler(Sampler):
    """The sampler that gains most, `taught` by name: a strong classifier labels the new rows.

    It trains a teacher on the rows that it is given, makes new rows between them, as many for a rare label
    as for a common one, and gives those the teacher's labels. The originals stay as they are. The result is
    plain rows, so what learns from them needs no teacher to predict. They harm some learners, which
    `TaughtClassifier` finds out. docs/evidence/gains.md has the measurements.

    Parameters
    ----------
    teacher : classifier or str, default="auto"
        One of this package's or scikit-learn's, or text as `make_learner` takes it. One that sets no
        thresholds of its own gets `TunedThresholds`, and is then trained four times.
    objective : {"macro_f1", "micro_f1", "hamming_loss"} or None, default="macro_f1"
        What the teacher's thresholds optimise; "hamming_loss" is the careful one. A teacher that was given
        another objective keeps it under the default. None takes any teacher's labels as they come.
    {random_state}
    sampling_ratio : float, default=3
        The new rows for each original.
    {n_new_rows}
    row_weight : float, optional
        A new row weighs this many times its seed. By default that is 1, or up to 16 where the rows lie so
        close together that SMO would learn little from them.
    unknown_labels : {"mask", "skip"}, default="mask"
        "mask" uses partly labelled rows too, for the teacher and as parents.
    {keep_whole}
    {categorical_features}

    Attributes
    ----------
    teacher_ : classifier
        The trained teacher; None if there was nothing to do.
    {fitted}

    References
    ----------
    Bucilua, Caruana and Niculescu-Mizil, "Model compression", KDD 2006.

    Examples
    --------
    >>> from lcos_meka import TaughtSampler, make_imbalanced
    >>> len(TaughtSampler().resample(make_imbalanced(300, random_state=0)))
    1200
    """

    _kind = "taught"
    _revision = 2
    _rules: ClassVar[Mapping[str, Rule]] = {
        "teacher": TEACHER,
        "objective": OBJECTIVE | NONE,
        "sampling_ratio": number(0),
        "row_weight": number(0, strict=True) | NONE,
        "unknown_labels": one_of("mask", "skip"),
    }

    def __init__(
        self,
        teacher: Method = "auto",
        objective: str | None = USUAL_OBJECTIVE,
        random_state: Seed = 0,
        *,
        sampling_ratio: float = 3,
        n_new_rows: int | None = None,
        row_weight: float | None = None,
        unknown_labels: str = "mask",
        keep_whole: bool | None = None,
        categorical_features: Columns = None,
    ) -> None:
        self.teacher = teacher
        self.objective = objective
        self.random_state = random_state
        self.sampling_ratio = sampling_ratio
        self.n_new_rows = n_new_rows
        self.row_weight = row_weight
        self.unknown_labels = unknown_labels
        self.keep_whole = keep_whole
        self.categorical_features = categorical_features

    def check_parameters(self) -> None:
        """Raise `ParameterError` for the first parameter that is out of range, or an unknown teacher."""
        super().check_parameters()
        self._untrained_teacher()

    def plan(self, problem: Problem) -> Plan:
        count = self._budget(problem, self.sampling_ratio)
        check_room(problem, count)
        _check_learnable(problem)
        if not count:
            return Plan()
        self.teacher_: Estimator = self._trained_teacher(problem)
        seeds, references = self._parents(problem, count)
        new_X = self._features(problem, seeds, references)
        new_rows = problem.data.with_rows(problem.rows[seeds], new_X, problem.Y[seeds])
        new_Y = as_far_as_known(self.teacher_.predict(new_rows), problem.Y[problem.weights > 0])
        weight = self.row_weight or weight_for(problem)
        problem.notes += _remarks(problem, new_Y, weight)
        return Plan(
            seeds=seeds,
            references=references,
            new_X=new_X,
            new_Y=new_Y,
            new_weights=weight * problem.weights[seeds],
        )

    def _untrained_teacher(self) -> Estimator:
        return untrained_teacher(self.teacher, self.objective)

    def _trained_teacher(self, problem: Problem) -> MultiLabelClassifier:
        return train(self._untrained_teacher(), problem.data.take(problem.rows), draw_seed(problem.rng))

    def _parents(self, problem: Problem, count: int) -> tuple[np.ndarray, np.ndarray]:
        return draw_parents(problem, count, SAME_LABEL)

    def _features(self, problem: Problem, seeds: np.ndarray, references: np.ndarray) -> Matrix:
        return rows_between(problem, seeds, references)

    def _reset(self, problem: Problem) -> None:
        self.teacher_ = None

    def _certain_parents(self) -> np.ndarray:
        """The teacher has seen every row, so no fold that holds a row out may learn from a new one."""
        seeds, references = self.parents_.T
        return np.column_stack([seeds, np.where(self.is_synthetic_, UNKNOWN, references)])


def _check_learnable(problem: Problem) -> None:
    if not has_both_values(problem.Y[problem.weights > 0]).any():
        raise NothingToDo("no label has both a row with it and a row without")
    if not problem.encoded.features:
        raise NothingToDo("there is no feature for a teacher to learn from")


def _remarks(problem: Problem, new_Y: np.ndarray, weight: float) -> list[str]:
    remarks = []
    if weight != 1:
        remarks.append(
            f"A new row weighs {weight:g} times its seed. row_weight=1 gives rows of equal weight."
        )
    unused = np.flatnonzero(problem.has.any(axis=0) & (new_Y == 0).all(axis=0))
    if len(unused):
        names = listing(problem.data.label_names[j] for j in unused)
        remarks.append(f"The teacher gave no new row these labels: {names}.")
    unknown = np.flatnonzero(np.isnan(new_Y).any(axis=0))
    if len(unknown):
        names = listing(problem.data.label_names[j] for j in unknown)
        remarks.append(f"The rows state only one value of {names}, or none, so that is unknown in new rows.")
    return remarks
