"""A model over a MEKA or Mulan learner as a Weka model, which plain Java opens with our jar."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.atomic import check_output, write_atomically
from lcos_meka._utils.errors import ParameterError
from lcos_meka._utils.types import Estimator, JavaObject
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.classifiers.cutoffs import PLAIN_THRESHOLD
from lcos_meka.classifiers.ensemble import ResamplingEnsemble
from lcos_meka.classifiers.ldaml import LDAML
from lcos_meka.classifiers.resampled import ResampledClassifier
from lcos_meka.classifiers.thresholds import TunedThresholds
from lcos_meka.java.instances import java_message, to_java
from lcos_meka.java.jvm import call, java_class
from lcos_meka.java.meka import MekaClassifier
from lcos_meka.java.mulan import MulanClassifier
from lcos_meka.messages.features import input_table, step_fields
from lcos_meka.methods.spelling import method_text
from lcos_meka.teaching.classifier import TaughtClassifier
from lcos_meka.teaching.hints import hint_fields

_PACKAGE = "lcosmeka.export"


def export_model(model: MultiLabelClassifier, path: str | Path) -> None:
    """Write a fitted model as a Weka model, with its features and thresholds. It then needs no Python.

    Java opens the file with `lcosmeka.export.ExportedModel.open`, and MEKA as it opens any model.

    Parameters
    ----------
    model : classifier
        A `MekaClassifier` or `MulanClassifier`, alone or inside `TaughtClassifier`, `TunedThresholds`,
        `ResamplingEnsemble`, `ResampledClassifier` or `LDAML`. Any other is refused.
    path : str or path
        The file, which is written whole or not at all.

    Examples
    --------
    >>> from lcos_meka import MulanClassifier, export_model, make_imbalanced
    >>> model = MulanClassifier("BR", "FastSMO").fit(make_imbalanced(100, random_state=0))
    >>> export_model(model, "my.weka.model")
    """
    check_is_fitted(model)
    check_output(Path(path), ())
    header = input_table(model.schema_, model.label_names_)
    step = step_fields(model.features_, model.feature_step_, header.names, model.schema_.decimal)
    n_labels = len(model.label_names_)
    implied = model.with_implied_labels(np.eye(n_labels, dtype=int))
    thresholds = getattr(model, "thresholds_", np.full(n_labels, PLAIN_THRESHOLD))
    is_sparse = any(column.made_of in ("words", "values") for column in model._learned_columns)

    def serialised() -> bytes:
        rows = to_java(header)
        exported = java_class(f"{_PACKAGE}.ExportedModel")(
            method_text(model),
            rows,
            java_class("lcosmeka.features.FeatureStep")(java_message(step)),
            _answerer(model, is_sparse),
            thresholds,
            [np.flatnonzero(row).tolist() for row in implied],
        )
        return bytes(memoryview(java_class("lcosmeka.data.Models").serialiseAll([exported, rows])))

    write_atomically(Path(path), call("The model cannot be exported", serialised))


def _answerer(model: Estimator, is_sparse: bool, decides: bool = True) -> JavaObject:
    """`decides` is false where only its confidences are used."""

    def part(name: str, *arguments: object) -> JavaObject:
        return java_class(f"{_PACKAGE}.{name}")(*arguments)

    def tuned(members: Sequence[Estimator]) -> JavaObject:
        return part("Answerer$Tuned", list(members), model.thresholds_)

    kind = type(model)
    if kind is MulanClassifier:
        return part("MulanAnswerer", model.model_.jobject, model.header(), is_sparse, len(model.label_names_))
    if kind is MekaClassifier:
        return part(
            "MekaAnswerer", model.model_.jobject, model.header(), is_sparse, *_reading(model, decides)
        )
    if kind is ResampledClassifier:
        return _answerer(model.model_, is_sparse, decides)
    if kind is TunedThresholds:
        return tuned([_answerer(model.model_, is_sparse, decides=False)])
    if kind is ResamplingEnsemble:
        return tuned([_answerer(member, is_sparse, decides=False) for member in model.estimators_])
    if kind is LDAML:
        of_topics = _answerer(model.topic_model_, is_sparse)
        return part("Answerer$WithTopics", of_topics, _answerer(model.label_model_, is_sparse, decides))
    if kind is TaughtClassifier:
        learner = _answerer(model.model_, is_sparse, decides and not model.has_thresholds)
        if model.hints_ is not None:
            fields = hint_fields(model.hints_, np.arange(len(model._learned_columns)))
            learner = part(
                "Answerer$Hinted", java_class("lcosmeka.meka.Hints")(java_message(fields)), learner
            )
        if model.has_thresholds:
            return tuned([learner])
        return learner
    raise _only_in_python(method_text(model, modules=False))


def _only_in_python(name: str) -> ParameterError:
    return ParameterError(
        f"{name} predicts only in Python, so it cannot be exported. Train one of Java's learners, which auto "
        "then teaches, as in: lcos-meka train FILE --learner BR -o MODEL"
    )


def _reading(model: MekaClassifier, decides: bool) -> tuple[np.ndarray, float]:
    """The scores that become the confidences 0, 0.5 and 1, and the one from which a label is chosen."""
    if java_class("lcosmeka.meka.Traits").needsPython(model.model_.jobject):
        raise _only_in_python("PythonClassifier")
    confidences = np.array([0, 0.5, 1])
    scale = confidences if model.scale_ is None else model.scale_
    if not isinstance(model.threshold, str):
        return scale, float(np.interp(model.threshold, confidences, scale))
    if decides:
        raise ParameterError(
            f"With {model.threshold}, a row's labels depend on the rows that are predicted with it, so "
            "it cannot be exported. Train it with a number as its threshold, or with --sampler thresholds."
        )
    return scale, scale[1]
