"""Text to sampler or learner, for Python, the command line, the studies and the Java side.

A new learner is one line in `LEARNERS`, and a new sampler one in `samplers.names`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib import import_module

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.estimators import parameters_of, set_up
from lcos_meka._utils.expressions import Expression, parse
from lcos_meka._utils.importing import instantiate
from lcos_meka._utils.records import Record
from lcos_meka._utils.types import Estimator, Method
from lcos_meka.classifiers.auto.classifier import RareLabelClassifier
from lcos_meka.classifiers.auto.single import (
    BoostingClassifier,
    ForestClassifier,
    KernelClassifier,
    LogisticClassifier,
)
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.classifiers.cocoa import COCOA
from lcos_meka.classifiers.ensemble import ResamplingEnsemble
from lcos_meka.classifiers.foreign import as_classifier
from lcos_meka.classifiers.ldaml import LDAML, LDAMLIMB
from lcos_meka.classifiers.linear import LinearSVM, MulticlassSVM
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.classifiers.resampled import ResampledClassifier
from lcos_meka.classifiers.thresholds import TunedThresholds
from lcos_meka.java.meka import MekaClassifier
from lcos_meka.java.mulan import MULAN_METHODS, MulanClassifier
from lcos_meka.java.options import FAST_SMO, SMO, command_of
from lcos_meka.java.weka import WekaClassifier
from lcos_meka.samplers.registry import sampler_object


def _taught(estimator: Estimator) -> Estimator:
    """Its teacher is named as any learner is, so like the sampler `taught` it stands above here."""
    return import_module("lcos_meka").TaughtClassifier(estimator, random_state=None)


_SMO_ONLY = re.compile(r"-(K|calibrator)\b")
LEARNERS: dict[str, Callable[[], Estimator]] = {
    "auto": partial(RareLabelClassifier, random_state=None),  # So that it takes a command's or a fold's seed.
    **{method: partial(MulanClassifier, method) for method in MULAN_METHODS},
    "FastMLkNN": MLkNN,
    "LinearSVM": LinearSVM,
    "Logistic": LogisticClassifier,
    "Kernel": KernelClassifier,
    "Forest": ForestClassifier,
    "Boosting": BoostingClassifier,
    "COCOA": COCOA,
    "MEKA": MekaClassifier,
    "Mulan": MulanClassifier,
}
WRAPPERS: dict[str, Callable[[Estimator], Estimator]] = {
    "Taught": _taught,
    "LDAML": LDAML,
    "LDAML-IMB": LDAMLIMB,
    "Thresholds": TunedThresholds,
    "Ensemble": ResamplingEnsemble,
    "Resampled": ResampledClassifier,
}
MULTI_CLASS_LEARNERS: dict[str, Callable[[], Estimator]] = {
    "LinearSVM": MulticlassSVM,
    "Weka": WekaClassifier,
}
"""For the `learner` of COCOA and LDAML-IMB, where any other name is a Weka class's."""


def make_learner(
    learner: Method, seed: int | None = None, base_learner: str | None = None
) -> MultiLabelClassifier:
    """Make an unfitted classifier from text, or from any scikit-learn classifier.

    Parameters
    ----------
    learner : str or classifier
        A name in any letter case, such as "BR", "FastMLkNN(k_neighbors=5)" or
        "Ensemble(BR, samplers=[mlsol, lcos(k_neighbors=3)])"; a MEKA class with its options; or
        "package.module:Class(a=1)", which imports that module and so runs its code; or an object,
        which is copied.
    seed : int, optional
        The `random_state` of a learner that draws and was given none.
    base_learner : str, optional
        The Weka classifier that takes SMO's place wherever the text names none, such as "FastSMO".

    Returns
    -------
    MultiLabelClassifier
        With checked parameters. Anyone else's classifier is wrapped so that it takes a `Dataset` too.

    Examples
    --------
    >>> from lcos_meka import make_learner
    >>> make_learner("Thresholds(LinearSVM(C=2))", seed=0)
    TunedThresholds(estimator=LinearSVM(C=2), random_state=0)
    """
    return as_classifier(learner_object(learner, seed=seed, base_learner=base_learner))


def learner_object(
    learner: Method,
    settings: Mapping[str, object] | None = None,
    seed: int | None = None,
    base_learner: str | None = None,
) -> Estimator:
    """`make_learner` with further settings, leaving anyone else's classifier as it is."""
    if isinstance(learner, str):
        learner = parse(learner)
    settings = dict(settings or {})
    if not isinstance(learner, Expression):
        as_classifier(learner)
        is_ours = isinstance(learner, MultiLabelClassifier)
        return set_up(learner, _with_methods(settings, base_learner) if is_ours else settings, seed)
    settings = learner.settings | settings
    if ":" in learner.name and not learner.name.startswith("meka."):
        return learner_object(instantiate(Expression(learner.name, learner.inner, settings)), seed=seed)
    estimator = _named(learner, base_learner)
    if base_learner == FAST_SMO and _SMO_ONLY.search(str(settings.get("base_options"))):
        base_learner = None
    return learner_object(estimator, _base_settings(estimator, base_learner) | settings, seed, base_learner)


def wrapper_object(name: str, settings: Mapping[str, object], base_learner: str | None = None) -> Estimator:
    """A wrapper whose `estimator` is yet to be set."""
    return learner_object(WRAPPERS[own_spelling(name)](None), settings, base_learner=base_learner)


def own_spelling(name: str) -> str:
    """A learner's name as the registry has it, or the text itself if it has none such."""
    return {known.lower(): known for known in (*LEARNERS, *WRAPPERS)}.get(name.lower(), name)


def needs_java(estimator: Estimator) -> bool:
    parts = (estimator, *parameters_of(estimator, deep=True).values())
    return any(isinstance(part, MulanClassifier | MekaClassifier | WekaClassifier) for part in parts)


def base_learner_for_commands(given: object) -> str | None:
    """`compare` and `train` take FastSMO unless told otherwise. None leaves each learner its SMO."""
    if given in ("SMO", SMO):
        return None
    return command_of(given) or FAST_SMO


def fast_smo_note(learners: Iterable[Estimator]) -> str | None:
    """What to say where FastSMO was not asked for, if a learner got it."""
    values = (value for learner in learners for value in parameters_of(learner, deep=True).values())
    if FAST_SMO not in (value for value in values if isinstance(value, str)):
        return None
    return (
        "The base learner is FastSMO, which solves SMO's problem far sooner. "
        "--base-learner SMO (base_learner='SMO') uses Weka's own."
    )


def _named(learner: Expression, base_learner: str | None) -> Estimator:
    name = own_spelling(learner.name)
    if name not in LEARNERS | WRAPPERS and not name.startswith(("meka.", "mulan.")):
        others = "meka.classifiers.multilabel.CC", "Mulan(method=IBLR_ML)", "package.module:Class"
        raise ParameterError(unknown("learner", name, [*LEARNERS, *(f"{w}(BR)" for w in WRAPPERS), *others]))
    if (name in WRAPPERS) != (learner.inner is not None):
        example = f"{name}(BR)" if name in WRAPPERS else f"{name} or {name}(parameter=value)"
        raise ParameterError(f"The learner {learner} must be written as in {example}.")
    if name in WRAPPERS:
        return WRAPPERS[name](learner_object(learner.inner, base_learner=base_learner))
    if name in LEARNERS:
        return LEARNERS[name]()
    if name.startswith("meka."):
        return MekaClassifier(name)
    return MulanClassifier(name)


def _base_settings(estimator: Estimator, base_learner: str | None) -> Record:
    """COCOA and LDAML-IMB use SMO as in the paper, unless what is wrapped needs no Java."""
    if isinstance(estimator, COCOA) or (isinstance(estimator, LDAMLIMB) and needs_java(estimator)):
        return {"learner": base_learner or "SMO"}
    if base_learner and isinstance(estimator, MulanClassifier) and estimator.method != "MLkNN":
        return {"base_learner": base_learner}
    return {}


def _with_methods(settings: Mapping[str, object], base_learner: str | None) -> Record:
    """The settings, with an object for each text that stands for a sampler or learner."""

    def made(name: str, value: object) -> object:
        role = name.rpartition("__")[2]
        if role == "samplers" and isinstance(value, str | list | tuple):
            return [sampler_object(item) for item in ([value] if isinstance(value, str) else value)]
        if not isinstance(value, str):
            return value
        if role in ("estimator", "topic_estimator"):
            return learner_object(value, base_learner=base_learner)
        if role == "learner":
            return _multi_class_learner(value)
        if role == "sampler":
            return sampler_object(value)
        return value

    return {name: made(name, value) for name, value in settings.items()}


def _multi_class_learner(text: str) -> Estimator:
    expression = parse(text)
    factory = {name.lower(): made for name, made in MULTI_CLASS_LEARNERS.items()}.get(expression.name.lower())
    if factory is not None:
        learner = set_up(factory(), expression.settings)
        if factory is MulticlassSVM and not expression.settings:
            return None
        return learner
    if ":" in expression.name.split(" ")[0]:
        return instantiate(expression)
    return WekaClassifier(text)
