"""From Java's request to its reply, in the hosting process and in the worker alike."""

from pkgutil import resolve_name
from typing import Any

from lcos_meka._utils.errors import JavaError, explain
from lcos_meka.messages.message import Message, pack, unpack

# Each is imported when it is first asked for. Released jars name none, and mean "resample".
_OPERATIONS = {
    "resample": "resampling:resample",
    "plan_folds": "plans:plan_folds",
    "fold_thresholds": "plans:fold_thresholds",
    "plan_members": "plans:plan_members",
    "member_thresholds": "plans:member_thresholds",
    "topics": "plans:topics",
    "coupled_topics": "plans:coupled_topics",
    "best_f1_thresholds": "plans:best_f1_thresholds",
    "fit_features": "features:fit_features",
    "encode": "features:encode",
    "train": "models:train",
    "predict": "models:predict",
}


def answer(payload: Any) -> bytes:
    """The reply names the request's operation, by which Java knows that this Python has operations."""
    named: Message = {}
    try:
        request = unpack(payload)
        named = {"operation": request["operation"]} if "operation" in request else {}
        return pack({**_reply(request), **named})
    except Exception as error:  # Java raises it again, with the interpreter's name.
        return pack({"error": [explain(error)], **named})


def _reply(request: Message) -> Message:
    (operation,) = request.get("operation", ["resample"])
    if operation not in _OPERATIONS:
        raise JavaError(f"Its lcos-meka is older than the jar, and cannot do {operation!r}. Upgrade it.")
    return resolve_name(f"{__package__}.{_OPERATIONS[operation]}")(request)
