"""The plans of the MEKA classifiers that train in Java, and the decisions from their held-out scores.

Each has a Python twin, whose `plan` is sent as it is. Python keeps nothing between requests.
"""

from collections.abc import Sequence

import numpy as np

from lcos_meka._utils.expressions import parse_settings
from lcos_meka._utils.records import Record
from lcos_meka._utils.types import Estimator
from lcos_meka.bridge.lessons import lesson_fields
from lcos_meka.bridge.meka_data import meka_data
from lcos_meka.classifiers import cutoffs
from lcos_meka.classifiers.coupling import ON, Coupling
from lcos_meka.classifiers.ensemble import as_mean_of_all
from lcos_meka.classifiers.held_out import HeldOut, original_weights, out_of_fold, scored_rows
from lcos_meka.classifiers.wrapping import Member
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import marked_relation
from lcos_meka.folds.related import related
from lcos_meka.messages.kinship import kinship_bytes
from lcos_meka.messages.message import Message, int_lists, pack
from lcos_meka.methods.registry import wrapper_object
from lcos_meka.methods.spelling import method_text
from lcos_meka.teaching.verdict import ALONE, TAUGHT, in_words, verdict

_Answered = tuple[np.ndarray, np.ndarray]
"""A member's confidences, and the rows that they are of."""


def members(request: Message) -> Message:
    data = related(meka_data(request))
    return _numbered([_member_fields(member, data) for member in _twin(request).plan(data)])


def course(request: Message) -> Message:
    data = related(meka_data(request))
    twin = _twin(request)
    if data.sources:  # Its learner reads the text itself, and so picks its own columns.
        twin.set_params(hints=False)
    planned = twin.plan(data)
    fields = [_member_fields(member, data) for member in planned.members]
    for of_member, lesson in zip(fields, planned.lessons, strict=False):
        of_member["lesson"] = pack(lesson_fields(lesson, data))
    return _numbered(fields)


def thresholds(request: Message) -> Message:
    data = meka_data(request)
    folds = _answered(request, "scores", data)
    pooled = as_mean_of_all if request["wrapper"] == ["Ensemble"] else out_of_fold
    scored = scored_rows(folds)
    held_out = HeldOut(pooled(folds, _confidences), data.Y[scored], data.weights[scored])
    return {"thresholds": _twin(request).decision_rule(data).thresholds(held_out)}


def choice(request: Message) -> Message:
    """Without thresholds in the reply, the learner decides for itself."""
    data = meka_data(request)
    answers = {}
    for training in (name for name in (ALONE, TAUGHT) if name in request):
        folds = _answered(request, training, data)
        confidences = out_of_fold(folds, _confidences)
        answers[training] = np.array([confidences >= cutoffs.PLAIN_THRESHOLD, confidences])
    scored = scored_rows(folds)
    best, choices = verdict(_twin(request).decision_rule(data), answers, data.Y[scored], data.weights[scored])
    reply = {"training": [best.training], "summary": [in_words(choices, bool(request["has_hints"][0]))]}
    if best.thresholds is None:
        return reply
    return {**reply, "thresholds": best.thresholds}


def topics(request: Message) -> Message:
    data = meka_data(request)
    plan = _twin(request).plan(data)
    relation = marked_relation(f"topics: -C {plan.bits.shape[1]}", data.lineage, plan.bits)
    reply = {"topic_bits": plan.bits, "topic_relation": [relation]}
    if plan.couplings:
        rows, classes = zip(
            *(_coupled(each) for of_label in plan.couplings for each in of_label), strict=True
        )
        reply |= {**int_lists("coupled_rows", rows), **int_lists("coupled_classes", classes)}
    return reply


def best_f1_thresholds(request: Message) -> Message:
    data = meka_data(request)
    scores = request["scores"].reshape(data.Y.shape)
    return {"thresholds": cutoffs.best_f1_thresholds(scores, data.Y, original_weights(data))}


def _twin(request: Message) -> Estimator:
    """The Python classifier with the Java one's options."""
    settings = {**parse_settings(request["settings"]), "random_state": request["seed"].item()}
    return wrapper_object(request["wrapper"][0], settings)


def _member_fields(member: Member, data: Dataset) -> Record:
    rows = data.take(member.training)
    fields = {
        "training_rows": member.training,
        "held_out_rows": member.held_out,
        "relation": [marked_relation(data.origin.relation, rows.lineage, rows.Y)],
        "kinship": kinship_bytes(rows),
    }
    if member.sampler is not None:
        fields["sampler"] = [method_text(member.sampler)]
        fields["sampler_seed"] = np.array([getattr(member.sampler, "random_state", 0)])
    return fields


def _numbered(of_members: Sequence[Message]) -> Message:
    return {f"member {number}": pack(fields) for number, fields in enumerate(of_members)}


def _answered(request: Message, field: str, data: Dataset) -> list[_Answered]:
    ends = np.cumsum(request["held_out_lengths"])[:-1]
    confidences = np.split(request[field].reshape(-1, data.Y.shape[1]), ends)
    return list(zip(confidences, np.split(request["held_out"], ends), strict=True))


def _confidences(fold: _Answered) -> np.ndarray:
    return fold[0]


def _coupled(planned: Coupling | float) -> tuple[np.ndarray, np.ndarray]:
    """Where there is no doubt, one class and no row to learn from."""
    if isinstance(planned, float):
        return (np.empty(0), np.array([ON * planned]))
    return planned[:2]
