"""From Java's request to its reply, in the hosting process and in the worker alike."""

from pkgutil import resolve_name

from lcos_meka._utils.errors import explain
from lcos_meka.messages.message import pack, unpack

# Each is imported when it is first asked for.
_OPERATIONS = {
    "resample": "resampling:resample",
    "members": "plans:members",
    "thresholds": "plans:thresholds",
    "course": "plans:course",
    "choice": "plans:choice",
    "topics": "plans:topics",
    "best_f1_thresholds": "plans:best_f1_thresholds",
    "fit_features": "features:fit_features",
    "encode": "features:encode",
    "train": "models:train",
    "predict": "models:predict",
}


def answer(payload: object) -> bytes:
    try:
        request = unpack(payload)
        operation = resolve_name(f"{__package__}.{_OPERATIONS[request['operation'][0]]}")
        return pack(operation(request))
    except Exception as error:  # Java raises it again, with the interpreter's name.
        return pack({"error": [explain(error)]})
