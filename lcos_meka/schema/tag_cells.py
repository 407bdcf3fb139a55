"""The tags in one cell, and a cell for some tags. Neither depends on any other cell."""

import ast
import csv
import json
import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import regex

from lcos_meka._utils.errors import DataError
from lcos_meka.data.table import truth_of
from lcos_meka.schema.texts import text_of

Content = str | list[Any] | dict[Any, Any]
"""What a cell holds: text that is yet to be cut, a list of tags, or a mapping whose keys are tags."""

_NAME_KEYS = ("name", "label", "tag", "title", "term", "text", "value")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_CONSTRUCTOR = re.compile(
    r"(?:np\.)?(?:array|tensor|list|set|frozenset)\((.*?)(?:,\s*\w+=(?:\([^()]*\)|[^,]*))*\)", re.DOTALL
)
_NUMPY_SCALAR = re.compile(rf"({_QUOTED})|np\.\w+\(({_QUOTED}|[^()]*)\)")
_EACH_IN_BRACKETS = re.compile(r"(?:<[^<>]*>[\s,]*)+|(?:\[[^\[\]]*\][\s,]*){2,}")
_HAS_SYNTAX = re.compile(r"""[\[{(]\s*(?:[\[{(]|u?['"])|\{\s*\d+:|[\[{].*,\s*['"]""")
_BARE_NUMBERS = re.compile(r"[\[{(]((?:[-+\d\s.,e]|True|False)*)[\]})]")
_BARE_WORDS = re.compile(r"\[([^\[\]]*)\]|\{([^{}]*)\}")


def plain_list(text: str) -> str:
    """For the ways in which NumPy, PyTorch and R print one, and for quoted tags without brackets."""
    if "np." in text:
        text = _NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text)
    if found := _CONSTRUCTOR.fullmatch(text):
        return found[1] or "[]"
    if found := re.fullmatch(r'c\((".*)\)|character\(0\)', text):
        return f"[{found[1] or ''}]"
    if text[:1] in ("'", '"') and not re.sub(_QUOTED, "", text).strip(", "):
        return f"[{text}]"
    return text


def content_of(text: str) -> Content:
    text = unicodedata.normalize("NFC", text.strip())
    if not text.endswith(tuple("]})>'\"")) and not _HAS_SYNTAX.match(text):
        return text
    text = plain_list(text)
    if _HAS_SYNTAX.match(text):
        return _unpacked(_parsed(text))
    if _EACH_IN_BRACKETS.fullmatch(text):
        return re.findall("<(.*?)>" if text[0] == "<" else r"\[(.*?)\]", text, re.DOTALL)
    if found := _BARE_NUMBERS.fullmatch(text):
        items = found[1].replace(",", " ").split()
        if "..." in items:
            raise DataError("is cut short with '...'. Write the file again with the lists whole")
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval(f"[{','.join(items)}]")
        return items
    if found := _BARE_WORDS.fullmatch(text):
        return found[1] or found[2] or ""
    return text


def _parsed(text: str) -> object:
    """By the parsers of JSON and of Python. NumPy prints no commas, and PostgreSQL few quotes."""
    if not re.sub(_QUOTED, "", text[1:-1]).strip():
        text = f"[{', '.join(re.findall(_QUOTED, text))}]"
    for parse in (json.loads, ast.literal_eval):
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),  # Of a backslash that escapes nothing.
        ):
            return parse(text)
    if not re.search(r"""[\[\]{}:]|\.\.\.|['"]\s+['"]""", re.sub(_QUOTED, "''", text[1:-1])):
        items = next(csv.reader([" ".join(text[1:-1].splitlines())], skipinitialspace=True), [])
        if not any(item.startswith(("'", '"')) for item in items):
            return items
    raise DataError("is neither JSON nor a Python list. Mend it")


def _unpacked(value: object) -> Content:
    if not isinstance(value, dict):
        if isinstance(value, list | tuple | set):
            return list(value)
        return [value]
    if any(isinstance(value.get(key), str) for key in _NAME_KEYS[:3]):  # An object that names one tag.
        return [value]
    lists = [part for part in value.values() if isinstance(part, list)]
    # As in {"choices": [...]}.
    if len(lists) == len(value) == 1:
        return lists[0]
    return value


def tags_in(content: Content, separators: tuple[str, ...], layout: str) -> list[str]:
    """See `Schema` for the layouts."""
    items: Any = content
    if isinstance(content, str):
        items = cut(content, separators)
    elif isinstance(content, dict) and layout == "flags":
        items = [key for key, value in content.items() if is_on(value)]
    tags = [tag for tag in (_name_of(item).strip() for item in items) if tag]
    if layout != "places":
        return tags
    return [str(place) for place, bit in enumerate(bits_of(tags)) if is_on(bit)]


def bits_of(items: list[str]) -> list[str]:
    """The places of a vector, which may be written as one word, such as 1001."""
    is_word = len(items) == 1 and re.fullmatch("[01]{3,}", items[0])
    if is_word:
        return list(items[0])
    return items


def is_on(value: object) -> bool:
    return truth_of(text_of(value)) == 1


def cut(text: str, separators: tuple[str, ...]) -> list[str]:
    present = [mark for mark in separators if mark in text]
    if len(present) == 1 and "(" not in text:
        return text.split(present[0])
    if present:
        return _between(separators).split(text)
    return [text]


@cache
def _between(separators: tuple[str, ...]) -> regex.Pattern[str]:
    """Not inside brackets, as in a form's option "Pests (mice, wasps)"."""
    return regex.compile(r"\([^()]*\)(*SKIP)(*FAIL)|" + "|".join(map(regex.escape, separators)))


def _name_of(item: object) -> str:
    """The tag that one item of a list names: itself, an object's name, or the text of a (tag, score) pair."""
    if isinstance(item, dict):
        by_key = {str(key).lower(): value for key, value in item.items() if isinstance(value, str)}
        names = [by_key[key] for key in _NAME_KEYS if key in by_key][:1] or list(by_key.values())
    elif isinstance(item, list | tuple | set):
        names = [part for part in item if isinstance(part, str)]
    else:
        return text_of(item)
    if len(names) != 1:
        raise DataError('does not say which part names the tag. Write tags, or objects that have a "name"')
    return names[0]


def tag_writer(
    texts: Sequence[str], every_tag: Sequence[str], separator: str, layout: str
) -> Callable[[list[str]], str]:
    """It writes tags in the way of the longest of a column's `texts`, with the items that those have."""
    contents = list(map(content_of, texts))
    example = max(texts, key=len).strip()
    items = {_name_of(item).strip(): item for cell in contents if isinstance(cell, list) for item in cell}
    scores = {
        text_of(key): value for cell in contents if isinstance(cell, dict) for key, value in cell.items()
    }
    values = [*items.values(), *(v for cell in contents if isinstance(cell, dict) for v in cell.values())]
    bits = {False: 0, True: 1} | {is_on(value): value for value in values}
    under_key = re.match(r'\{\s*("[^"]*")\s*:\s*\[', example)

    def write(tags: list[str]) -> str:
        is_plain = isinstance(content_of(example), str)
        if layout == "places":
            vector = [bits[tag in tags] for tag in every_tag]
            if is_plain:
                return separator.join(map(str, vector))
            return text_of(vector)
        if layout == "flags":
            return text_of({tag: bits[tag in tags] for tag in scores})
        if scores:
            return text_of({tag: scores.get(tag, 1) for tag in tags})
        if is_plain or example[0] == "<":
            if is_plain:
                return separator.join(tags)
            return "".join(f"<{tag}>" for tag in tags)
        listed = text_of([items.get(tag, tag) for tag in tags])
        if under_key:
            return f"{{{under_key[1]}: {listed}}}"
        return listed

    return write
