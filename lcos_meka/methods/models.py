"""The one way in which a model is put together."""

from collections.abc import Mapping

from sklearn.base import clone

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.expressions import CHAIN, parse
from lcos_meka._utils.types import Estimator, Method
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.classifiers.resampled import ResampledClassifier, TunedWrapper
from lcos_meka.methods.registry import WRAPPERS, learner_object, make_learner, wrapper_object
from lcos_meka.samplers.names import SAMPLERS
from lcos_meka.samplers.registry import sampler_object

BASELINE = "none"
CONTROL = "thresholds"
ENSEMBLE = "ensemble"
WRAPPING = {CONTROL: "Thresholds", ENSEMBLE: "Ensemble", "taught-classifier": "Taught"}
"""The names in a list of samplers that put a wrapper around each learner."""


def treatment_object(
    method: Method, settings: Mapping[str, object], base_learner: str | None = None
) -> tuple[str | None, Estimator]:
    """What a list of samplers may name: `none`, one of `WRAPPING` with its wrapper, or a sampler."""
    if isinstance(method, TunedWrapper) and method.estimator is None:
        for name, wrapper in WRAPPING.items():
            if isinstance(method, type(WRAPPERS[wrapper](None))):
                return name, learner_object(method, settings)
    if not isinstance(method, str):
        return None, sampler_object(method, settings)
    expression = parse(method)
    name = expression.name.lower()
    settings = {**expression.settings, **settings}
    if name not in (BASELINE, *WRAPPING):
        if ":" not in name and name not in map(str.lower, [*SAMPLERS, CHAIN]):
            raise ParameterError(unknown("sampler", expression.name, [BASELINE, *SAMPLERS, *WRAPPING]))
        return None, sampler_object(expression, settings)
    if expression.inner is not None:
        raise ParameterError(
            f"The sampler {expression} takes only parameter=value. Learners go in their own list."
        )
    if name == BASELINE and settings:
        raise ParameterError(f"{BASELINE!r} is no sampler and cannot be set up so. Remove its options.")
    return name, None if name == BASELINE else wrapper_object(WRAPPING[name], settings, base_learner)


def build_model(
    learner: Estimator,
    sampler: Estimator | None = None,
    wrapper: Estimator | None = None,
    seed: int | None = None,
) -> MultiLabelClassifier:
    """Features, then the sampler, then the learner, which `wrapper` may give thresholds or an ensemble.

    The outermost classifier makes the features, so the sampler works on encoded rows. Where thresholds are
    set, it resamples only the rows that do not set them.
    """
    if wrapper is not None:
        learner = clone(wrapper).set_params(estimator=learner)
    model = make_learner(learner, seed)
    if sampler is None:
        return model
    sampler = sampler_object(sampler, seed=seed)
    if sets_thresholds(model):
        return model.with_sampler_inside(sampler)  # type: ignore[attr-defined]
    return ResampledClassifier(model, sampler, random_state=seed)


def named_model(
    learner: str,
    treatment: str | None,
    settings: Mapping[str, object],
    seed: int,
    base_learner: str | None = None,
) -> MultiLabelClassifier:
    """The model of `compare`'s cell with these two names. The settings are the treatment's.

    Without a treatment they are the model's, and a learner that does nothing for rare labels is taught.
    """
    inner = learner_object(learner, base_learner=base_learner)
    if treatment is not None:
        kind, made = treatment_object(treatment, settings, base_learner)
        if kind is None:
            return build_model(inner, made, None, seed)
        return build_model(inner, None, made, seed)
    if not sets_thresholds(inner) and not isinstance(inner, ResampledClassifier):
        inner = WRAPPERS["Taught"](inner)
    return build_model(learner_object(inner, settings, base_learner=base_learner), seed=seed)


def sets_thresholds(model: Estimator) -> bool:
    """Whether it sets them on held-out rows, which must be original ones."""
    return hasattr(model, "with_sampler_inside")
