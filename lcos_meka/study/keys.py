"""What a cell's result depends on, and the key that stands for it."""

import copy
import hashlib
import json
from collections.abc import Iterator

import numpy as np

from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.state import KINDS
from lcos_meka.java.options import FAST_SMO
from lcos_meka.methods.models import sets_thresholds
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.treatments import Treatment
from lcos_meka.study.tuning import WHOLE_GRID, TunedLearner, Tuning

FAST_SMO_REVISION = 2

_WHOLE_REVISION = 2
"""Of keeping whole numbers whole. In 1, only adjacent columns could be a one-hot code."""


def cell_key(inputs: Fields) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True, default=plain).encode()).hexdigest()[:32]


def method_inputs(treatment: Treatment, learner: Recipe, tuning: Tuning) -> Record:
    """The same however the methods are spelled: `thresholds` with BR is `none` with Thresholds(BR)."""
    model = learner.identity
    if treatment.wrapper is not None:
        wrapper = treatment.wrapper.identity
        model = {**wrapper, "parameters": {**wrapper.get("parameters", {}), "estimator": model}}
    inputs = {
        "sampler": _sampler_inputs(treatment),
        "unknown_as_absent": treatment.unknown_as_absent,
        "tuning": _tuning_inputs(tuning, tuning.learner.identity) if treatment.is_tuned else None,
        "learner": model,
    }
    if isinstance(learner, TunedLearner):
        inputs["learner_tuning"] = _tuning_inputs(tuning, learner.choices)
    return inputs


def _tuning_inputs(tuning: Tuning, learner: object) -> Record:
    inputs = {**vars(tuning), "learner": learner}
    if tuning.search == WHOLE_GRID:  # Stored cells have it in no key.
        del inputs["search"]
    return inputs


def with_java_revisions(inputs: Record) -> Record:
    """FastSMO has no Python class to hold a `_revision`. A method names it in a text, at any depth."""
    if "fastsmo" in json.dumps(inputs, default=plain).lower():
        return inputs | {"fast_smo_revision": FAST_SMO_REVISION}
    return inputs


def revisions_in(inputs: Record) -> dict[str, int]:
    """The revision of each of this package's methods that the inputs name, by its kind."""
    found = {table["kind"]: table["revision"] for table in _tables(inputs) if "revision" in table}
    if revision := inputs.get("fast_smo_revision"):
        found[FAST_SMO] = revision
    return found


def base_learners_in(identity: object) -> list[str]:
    """The Weka classifiers that a learner trains, each with its options."""
    found = []
    for table in _tables(identity):
        parameters = table.get("parameters", {})
        if table.get("kind") == "mulan" and parameters["method"].lower() != "mlknn":
            found.append(_command(parameters["base_learner"], parameters["base_options"]))
        elif table.get("kind") == "weka":
            found.append(_command(parameters["classname"], parameters["options"]))
        elif table.get("kind") == "meka":
            _, names_one, base = _command(parameters["classname"], parameters["options"]).partition(" -W ")
            found.append(base if names_one else "the class's default")
    return list(dict.fromkeys(found))


def _command(name: str, options: str | list[str] | None) -> str:
    words = [options] if isinstance(options, str) else options or []
    return " ".join(map(str, [name, *words])).strip()


def with_whole_settled(methods: Fields, data_keeps_whole: bool) -> Record:
    """`method_inputs`, with what an unset `keep_whole` means on this data. Off, it is in no key."""
    settled = copy.deepcopy(dict(methods))
    for table in list(_tables(settled)):
        keep_whole = table.get("keep_whole", False)
        if keep_whole is True or (keep_whole is None and data_keeps_whole):
            table["keep_whole"] = _WHOLE_REVISION
        elif keep_whole is None:
            del table["keep_whole"]
    if data_keeps_whole and any("class" in table for table in _tables(settled["sampler"])):
        settled["keep_whole"] = _WHOLE_REVISION  # A user's sampler need not have the parameter.
    return settled


def draws_folds(methods: Fields) -> bool:
    """Whether the methods may have inner folds, as anyone else's class may."""
    if methods["tuning"] or "learner_tuning" in methods:
        return True
    return any(
        "class" in table or sets_thresholds(KINDS.get(str(table.get("kind")))) for table in _tables(methods)
    )


def _tables(value: object) -> Iterator[Record]:
    """Every dict, however deep it lies."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _tables(item)


def _sampler_inputs(treatment: Treatment | None) -> Record | None:
    if treatment is None or treatment.sampler is None:
        return None
    return {
        "identity": treatment.sampler.identity,
        "tune": treatment.tune,
        "rows_like": _sampler_inputs(treatment.rows_like),
    }


def plain(value: object) -> object:
    """For what JSON has no form of."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return str(value)
