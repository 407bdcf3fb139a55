"""The one parser of methods as users type them: NAME, NAME(INNER, parameter=value, ...), or a+b."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lcos_meka._utils.errors import ParameterError
from lcos_meka._utils.records import Record

_CALL = re.compile(r"([\w.:-]+)\s*\((.*)\)", re.DOTALL)
CHAIN = "chain"
_METHOD = re.compile(r"[\w.:-]+(\s*\(.*\))?", re.DOTALL)
_CLASS = re.compile(r"\s*(?!\d)[\w.]+:(?:[A-Z][\w.]*\s*|(?!\d)[\w.]+\s*\(.*\)\s*)", re.DOTALL)
_PIECE = re.compile(r"""(?<![\w'"])(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|.""", re.DOTALL)
_WORDS = {"true": True, "false": False, "none": None}
_MOST_NESTING = 8  # Deeper brackets are a mistake, and would only end in Python's recursion limit.


@dataclass(frozen=True)
class Expression:
    """A method's name, what it wraps, and its settings. A setting that is a method stays text."""

    name: str
    inner: "Expression | None" = None
    settings: Record = field(default_factory=dict)

    def __str__(self) -> str:
        parts = [str(self.inner)] if self.inner else []
        parts += [f"{name}={value!r}" for name, value in sorted(self.settings.items())]
        if parts:
            return f"{self.name}({', '.join(parts)})"
        return self.name


def parse(text: str) -> Expression:
    arguments = split_list(text)  # Refuses brackets that do not match, wherever they are.
    steps = split_list(text, "+")
    if len(steps) > 1 and all(map(_METHOD.fullmatch, steps)):
        return Expression(CHAIN, settings={"samplers": steps})
    call = _CALL.fullmatch(text.strip())
    if call is None or len(arguments) > 1:
        return Expression(text.strip())
    arguments = split_list(call[2])
    has_inner = bool(arguments) and not re.match(r"\w+\s*=", arguments[0])
    return Expression(call[1], parse(arguments.pop(0)) if has_inner else None, parse_settings(arguments))


def names_a_class(text: str) -> bool:
    """Whether a value is `package.module:Class` or a call of it, unlike "cuda:0" or "binary:logistic"."""
    return bool(_CLASS.fullmatch(text))


def split_list(text: str, separator: str = ",") -> list[str]:
    """Split at the separators that are outside brackets and quotes."""
    items = [""]
    depth = 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if not 0 <= depth <= _MOST_NESTING:
            break
        if piece == separator and not depth:
            items.append("")
        else:
            items[-1] += piece
    if depth:
        raise ParameterError(
            f"The brackets in {text!r} do not match. Write a method as in LDAML(BR, n_topics=3), "
            "and put quotes round a value that has a lone bracket."
        )
    return [item.strip() for item in items if item.strip()]


def parse_value(text: str) -> object:
    """Read a Python literal, true, false, none, or a list of any of these; anything else is text."""
    text = text.strip()
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        pass
    if text.startswith("[") and text.endswith("]"):
        return list(map(parse_value, split_list(text[1:-1])))
    items = split_list(text) if "," in text else [text]
    if items == [text]:
        return text
    return list(map(parse_value, items))


def parse_settings(assignments: Iterable[str]) -> Record:
    """Read NAME=VALUE pairs."""
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise ParameterError(f"Expected NAME=VALUE, such as k_neighbors=3; got {assignment!r}.")
        settings[name.strip()] = parse_value(value)
    return settings
