"""Specifications of earlier releases: a learner by its class, a format by its ending, and auto's trial."""

import re
from collections.abc import Mapping
from typing import Any

_METHODS = {
    "rarelabelclassifier": "auto",
    "ldamlimb": "LDAML-IMB",
    "tunedthresholds": "Thresholds",
    "resamplingensemble": "Ensemble",
    "resampledclassifier": "Resampled",
}
_METHOD = re.compile(rf"(^\s*|\(\s*|estimator\s*=\s*)({'|'.join(_METHODS)})\b", re.IGNORECASE)
_TRIAL = re.compile(r"""resampling\s*=\s*(["']?)trial\1""")
_FORMATS = {"xlsx": "excel", "svm": "libsvm", "svmlight": "libsvm"}


def respelled(value: object, key: str = "") -> Any:
    """A specification's table, or its `value` under `key`, in today's spellings."""
    if isinstance(value, Mapping):
        return {name: respelled(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [respelled(item, key) for item in value]
    if not isinstance(value, str):
        return value
    if key == "format":
        return _FORMATS.get(value.lower(), value)
    if (key, value) == ("resampling", "trial"):
        return "none"
    method = _METHOD.sub(lambda found: found[1] + _METHODS[found[2].lower()], value)
    method = _TRIAL.sub("resampling=none", method)
    if key in ("samplers", "learners") and method != value:
        return {"name": value.strip(), "method": method}  # Reports keep the name as it was typed.
    if key in ("method", "learner", "estimator", "topic_estimator"):
        return method
    return value
