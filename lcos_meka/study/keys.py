"""What a cell's result depends on, and the key that stands for it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from lcos_meka.study.recipes import Recipe
from lcos_meka.study.treatments import Treatment
from lcos_meka.study.tuning import TunedLearner, Tuning

FAST_SMO_REVISION = 2


def cell_key(inputs: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True, default=plain).encode()).hexdigest()[:32]


def method_inputs(treatment: Treatment, learner: Recipe, tuning: Tuning) -> dict[str, Any]:
    """The same however the methods are spelled: `thresholds` with BR is `none` with Thresholds(BR)."""
    model = learner.identity
    if treatment.wrapper is not None:
        wrapper = treatment.wrapper.identity
        model = {**wrapper, "parameters": {**wrapper.get("parameters", {}), "estimator": model}}
    inputs = {
        "sampler": _sampler_inputs(treatment),
        "unknown_as_absent": treatment.unknown_as_absent,
        "tuning": {**vars(tuning), "learner": tuning.learner.identity} if treatment.is_tuned else None,
        "learner": model,
    }
    if isinstance(learner, TunedLearner):
        inputs["learner_tuning"] = {**vars(tuning), "learner": learner.choices}
    return inputs


def with_java_revisions(inputs: dict[str, Any]) -> dict[str, Any]:
    """FastSMO has no Python class to hold a `_revision`. A method names it in a text, at any depth."""
    if "fastsmo" in json.dumps(inputs, default=plain).lower():
        return inputs | {"fast_smo_revision": FAST_SMO_REVISION}
    return inputs


def _sampler_inputs(treatment: Treatment | None) -> dict[str, Any] | None:
    if treatment is None or treatment.sampler is None:
        return None
    return {
        "identity": treatment.sampler.identity,
        "tune": treatment.tune,
        "rows_like": _sampler_inputs(treatment.rows_like),
    }


def plain(value: Any) -> Any:
    """For what JSON has no form of."""
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)
