"""Weka and MEKA objects from a class name and its options."""

from collections.abc import Callable, Sequence
from typing import Any

import jpype

from lcos_meka._utils.errors import JavaError, ParameterError
from lcos_meka._utils.parameters import NONE, TEXT, Rule
from lcos_meka._utils.types import Estimator, JavaClassifier, JavaObject
from lcos_meka.java.jvm import call, java_class

OPTIONS = TEXT | Rule(lambda v: isinstance(v, list | tuple), "a list of words") | NONE
Options = str | Sequence[str] | None
SMO = "weka.classifiers.functions.SMO"
FAST_SMO = "FastSMO"
_BR = "meka.classifiers.multilabel.BR"


def command_of(classifier: JavaClassifier) -> Any:
    """python-weka-wrapper3's `Classifier` as text, which can be copied, compared and saved."""
    if hasattr(classifier, "to_commandline"):
        return classifier.to_commandline()
    return classifier


class AsCommand:
    """A parameter that is stored as `command_of` its value. Having no `__get__`, it is read as any other."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, estimator: Estimator, value: object) -> None:
        vars(estimator)[self._name] = command_of(value)


class AsBaseLearner(AsCommand):
    """Options, among which a `Classifier` alone stands for the base learner."""

    def __set__(self, estimator: Estimator, value: Any) -> None:
        if hasattr(value, "to_commandline"):
            value = ["-W", value.classname, "--", *value.options]
        super().__set__(estimator, value)


def weka_classifier(command: str, options: Options) -> JavaObject:
    find = java_class("lcosmeka.Options").wekaClass
    return _create("weka.classifiers.Classifier", find, SMO, command, options)


def meka_classifier(command: str, options: Options) -> JavaObject:
    find = java_class("lcosmeka.Options").mekaClass
    created = _create("meka.classifiers.MultiXClassifier", find, _BR, command, options)
    if isinstance(created, java_class("weka.classifiers.meta.FilteredClassifier")):
        created.setDoNotCheckForModifiedClassAttribute(True)  # MEKA's "class" is only the first feature.
    return created


def _create(
    interface: str, full_name_of: Callable[[str], str | None], example: str, command: str, options: Options
) -> JavaObject:
    """`command` is a full or short class name, and may carry options too."""
    utils = java_class("weka.core.Utils")

    def create() -> JavaObject:
        name, *words = list(map(str, utils.splitOptions(command))) or [""]
        words += map(str, utils.splitOptions(options) if isinstance(options, str) else options or ())
        full_name = full_name_of(name)
        if full_name is None:
            raise ParameterError(f"There is no Java class {name!r}. Give a full name, as in {example}.")
        remaining = java_class("lcosmeka.Options").withFullNames(jpype.JArray(jpype.JString)(words))
        created = utils.forName(java_class(interface), full_name, remaining)
        utils.checkForRemainingOptions(remaining)
        return created

    try:
        return call(f"{command!r} cannot be set up", create)
    except JavaError as error:
        raise ParameterError(f"{error} Check the class and its options.") from None
