"""The folds, samplers, topics and thresholds of the MEKA classifiers that train in Java.

Python keeps no plan between requests. One seed always gives one plan, so an operation that needs the plan
makes it again.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lcos_meka._utils.expressions import parse_settings
from lcos_meka._utils.parameters import draw_seed
from lcos_meka.bridge.meka_data import meka_data
from lcos_meka.classifiers import cutoffs
from lcos_meka.classifiers.coupling import ON, balanced_rows
from lcos_meka.classifiers.ensemble import ensemble_thresholds
from lcos_meka.classifiers.held_out import learned_rows, original_weights, scored_rows
from lcos_meka.classifiers.ldaml import topic_bits
from lcos_meka.data.dataset import Dataset
from lcos_meka.messages.kinship import inner_relation
from lcos_meka.messages.message import Message, int_lists
from lcos_meka.methods.registry import wrapper_object
from lcos_meka.methods.spelling import method_text

_NUMBERS = ("n_folds", "n_estimators", "n_topics", "doc_topic_prior")


def plan_folds(request: Message) -> Message:
    twin, data, rng = _twin("Thresholds", request)
    folds = twin.plan(data, rng)
    training, held_out = zip(*folds, strict=True)
    return {**_folds(data, training, held_out), **_rows("learned", data, [learned_rows(folds, data)])}


def fold_thresholds(request: Message) -> Message:
    twin, data, rng = _twin("Thresholds", request)
    folds = twin.plan(data, rng)
    scores = np.empty(data.Y.shape)
    scores[np.concatenate([held_out for _, held_out in folds])] = _scores(request, data)
    scored = scored_rows(folds)
    weights = data.weights[scored]
    return {"thresholds": cutoffs.tuned_thresholds(scores[scored], data.Y[scored], twin.objective, weights)}


def plan_members(request: Message) -> Message:
    twin, data, rng = _twin("Ensemble", request)
    training, held_out, samplers = zip(*twin.plan(data, rng), strict=True)
    return {
        **_folds(data, training, held_out),
        "samplers": list(map(method_text, samplers)),
        "sampler_seeds": np.array([getattr(sampler, "random_state", 0) for sampler in samplers]),
    }


def member_thresholds(request: Message) -> Message:
    twin, data, rng = _twin("Ensemble", request)
    held_out = [member.held_out for member in twin.plan(data, rng)]
    scores = np.split(_scores(request, data), np.cumsum(list(map(len, held_out)))[:-1])
    return {"thresholds": ensemble_thresholds(held_out, scores, data.Y, twin.objective, data.weights)[0]}


def topics(request: Message) -> Message:
    twin, data, rng = _twin("LDAML", request)
    return _topics(data, _topic_bits(twin, data, rng))


def coupled_topics(request: Message) -> Message:
    """The topics, and the balanced rows for each label and topic, drawn as `LDAMLIMB` draws them."""
    twin, data, rng = _twin("LDAML", request)
    bits, merge = _topic_bits(twin, data, rng), bool(request["merge_positive"][0])
    for _ in ("topic model", "label model"):
        draw_seed(rng)  # Python draws a seed for each model that it trains.
    rows, classes = [], []
    for label in data.Y.T:
        for bit in bits.T:
            balanced = balanced_rows(label, bit, merge, rng)
            if isinstance(balanced, float):  # No doubt: one class, and no row to learn from.
                balanced = np.empty(0), np.array([ON * balanced])
            else:
                draw_seed(rng)
            rows.append(balanced[0])
            classes.append(balanced[1])
    return {**_topics(data, bits), **int_lists("coupled_rows", rows), **int_lists("coupled_classes", classes)}


def best_f1_thresholds(request: Message) -> Message:
    data = meka_data(request)
    return {"thresholds": cutoffs.best_f1_thresholds(_scores(request, data), data.Y, original_weights(data))}


def _twin(name: str, request: Message) -> tuple[Any, Dataset, np.random.Generator]:
    """The Python classifier with the Java one's options, the rows, and the generator that both use."""
    settings = {number: request[number].item() for number in _NUMBERS if number in request}
    settings["random_state"] = request["seed"].item()
    if "objective" in request:
        settings["objective"] = request["objective"][0]
    if samplers := request.get("samplers", [""])[0].strip():
        settings |= parse_settings([f"samplers={samplers if samplers[0] == '[' else f'[{samplers}]'}"])
    twin = wrapper_object(name, settings)
    return twin, meka_data(request), np.random.default_rng(twin.random_state)


def _topic_bits(twin: Any, data: Dataset, rng: np.random.Generator) -> np.ndarray:
    return topic_bits(data.Y == 1, twin.n_topics, twin.doc_topic_prior, draw_seed(rng))


def _topics(data: Dataset, bits: np.ndarray) -> Message:
    count = bits.shape[1]
    as_labels = data.with_labels(bits, [f"topic{k}" for k in range(count)])
    return {"topic_bits": bits, "topic_relation": [inner_relation(f"topics: -C {count}", as_labels)]}


def _folds(data: Dataset, training: Sequence[np.ndarray], held_out: Sequence[np.ndarray]) -> Message:
    return {**_rows("training", data, training), **int_lists("scored_rows", held_out)}


def _rows(use: str, data: Dataset, parts: Sequence[np.ndarray]) -> Message:
    """Sets of rows to train on, each with the relation's name that tells an inner classifier of them."""
    relations = [inner_relation(data.origin.relation, data.take(rows)) for rows in parts]
    return {**int_lists(f"{use}_rows", parts), f"{use}_relations": relations}


def _scores(request: Message, data: Dataset) -> np.ndarray:
    return request["scores"].reshape(-1, data.Y.shape[1])
