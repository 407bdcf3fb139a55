"""The classifier that labels rows, and the labels that it can answer for."""

import numpy as np

from lcos_meka._utils.parameters import TEXT
from lcos_meka._utils.types import Estimator, Method
from lcos_meka.classifiers.thresholds import TunedThresholds
from lcos_meka.classifiers.wrapping import ESTIMATOR
from lcos_meka.data.measures import has_both_values
from lcos_meka.methods.models import sets_thresholds
from lcos_meka.methods.registry import learner_object

TEACHER = ESTIMATOR | TEXT
USUAL_OBJECTIVE = "macro_f1"


def untrained_teacher(given: Method, objective: str | None) -> Estimator:
    """With thresholds for the objective. One that was given another keeps it under the usual one."""
    teacher = learner_object(given)
    if objective is None:
        return teacher
    if not sets_thresholds(teacher):
        return TunedThresholds(teacher, objective=objective)
    if objective == USUAL_OBJECTIVE:
        return teacher
    return teacher.set_params(objective=objective)


def as_far_as_known(labels: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """A teacher's labels, but unknown where its training labels `Y` gave it nothing to go by.

    If only some rows that have a label were marked, it would give that label to every row.
    """
    Y = Y[~np.isnan(Y).all(axis=1)]
    return np.where(has_both_values(Y) | ~np.isnan(Y).any(axis=0), labels, np.nan)
