"""A learner and what is done about the imbalance, as one model."""

from collections.abc import Mapping
from typing import Any

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.estimators import set_up
from lcos_meka._utils.expressions import parse
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.classifiers.ensemble import ResamplingEnsemble
from lcos_meka.classifiers.foreign import as_classifier
from lcos_meka.classifiers.resampled import ResampledClassifier
from lcos_meka.classifiers.thresholds import TunedThresholds
from lcos_meka.methods.registry import learner_object, wrapper_object
from lcos_meka.samplers.registry import SAMPLERS, sampler_object

BASELINE, CONTROL, ENSEMBLE = "none", "thresholds", "ensemble"


def treatment_object(
    method: Any, settings: Mapping[str, Any], base_learner: str | None = None
) -> tuple[str | None, Any]:
    """What a list of samplers may name: `none`, `thresholds` or `ensemble` with its wrapper, or a sampler."""
    if isinstance(method, TunedThresholds | ResamplingEnsemble) and method.estimator is None:
        return CONTROL if isinstance(method, TunedThresholds) else ENSEMBLE, learner_object(method, settings)
    if not isinstance(method, str):
        return None, sampler_object(method, settings)
    expression = parse(method)
    name, settings = expression.name.lower(), {**expression.settings, **settings}
    if name not in (BASELINE, CONTROL, ENSEMBLE):
        if ":" not in name and name not in map(str.lower, SAMPLERS):
            raise ParameterError(
                unknown("sampler", expression.name, [BASELINE, *SAMPLERS, CONTROL, ENSEMBLE])
            )
        return None, sampler_object(expression, settings)
    if expression.inner is not None:
        raise ParameterError(
            f"The sampler {expression} takes only parameter=value. Learners go in their own list."
        )
    if name == BASELINE and settings:
        raise ParameterError(f"{BASELINE!r} is no sampler and cannot be set up so. Remove its options.")
    return name, None if name == BASELINE else wrapper_object(name, settings, base_learner)


def make_model(
    learner: str,
    sampler: str | None,
    settings: Mapping[str, Any],
    objective: str | None,
    seed: int,
    base_learner: str | None = None,
) -> MultiLabelClassifier:
    """One learner under one treatment, for `train`: by default the ensemble, unless it sets thresholds."""
    inner = learner_object(learner, base_learner=base_learner)
    sampler = sampler or (BASELINE if sets_thresholds(inner) else ENSEMBLE)
    kind, treatment = treatment_object(sampler, settings, base_learner)
    model = inner if kind in (None, BASELINE) else treatment.set_params(estimator=inner)
    if objective is not None and not sets_thresholds(model):
        raise ParameterError("--objective is for thresholds. Use it with --sampler ensemble or thresholds.")
    model = set_up(model, {} if objective is None else {"objective": objective}, seed)
    if kind is not None:
        return as_classifier(model)
    resampler = sampler_object(treatment, seed=seed)
    if sets_thresholds(model):
        return model.with_sampler_inside(resampler)
    return ResampledClassifier(model, resampler, random_state=seed)


def sets_thresholds(model: Any) -> bool:
    """Whether it sets them on held-out rows, which must be original ones."""
    return hasattr(model, "with_sampler_inside")
