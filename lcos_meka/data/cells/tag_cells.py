"""The tags in each cell of a column, and the way in which the column writes them."""

import ast
import csv
import json
import re
import warnings
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import regex

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.cells.texts import text_of
from lcos_meka.data.labels import truth_of

SEPARATORS = "|;,\t"
"""These part tags wherever they occur; the first that does is the column's."""
WEAK_SEPARATORS = ("::", "/", "+", " ", "#")
"""These also occur inside tags, and part them only if the pieces look like tags."""
_AS_ASCII = str.maketrans("\uff0c\u3001\uff1b\uff5c\u3000", ",,;| ")
_NO_TAG = {"", "nan", "na", "n/a", "null"}
_NAME_KEYS = ("name", "label", "tag", "title", "term", "text", "value")

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_NUMBERS = r"[-+\d\s.,]*"
_CONTAINER = re.compile(rf"""\[.*\]|\{{.*\}}|\(({_NUMBERS}|\s*[('"].*)\)""", re.DOTALL)
_CONSTRUCTOR = re.compile(
    r"(?:np\.)?(?:array|tensor|list|set|frozenset)\((.*?)(?:,\s*dtype=[^,]*)?\)", re.DOTALL
)
_NUMPY_SCALAR = re.compile(rf"({_QUOTED})|np\.\w+\(({_QUOTED}|[^()]*)\)")
_BRACKETED = {"<": re.compile(r"\s*<([^<>]*)>[\s,]*"), "[": re.compile(r"\s*\[([^\[\]]*)\][\s,]*")}
_UNDER_ONE_KEY = re.compile(rf"""(\{{\s*(?:{_QUOTED})\s*:\s*)(\[(?:{_QUOTED}|[^\[\]'"])*\])\s*\}}""")
_BITS = {"0": False, "-1": False, "false": False, "1": True, "true": True}


@dataclass
class Split:
    """Each cell's tags. A cell is `opening`, its tags' `pieces` parted by `separator`, and `closing`."""

    tags: list[list[str]]
    separator: str
    opening: str = ""
    closing: str = ""
    pieces: dict[str, str] = field(default_factory=dict)
    """How a tag is written, where that is not the tag alone."""
    how: str = ""
    """The form in words, for the note."""
    absent: dict[str, str] = field(default_factory=dict)
    """Where each cell has a place for every tag: how one that it lacks is written."""


def split_cells(texts: list[str], name: str, separator: str | None, known: Collection[str] = ()) -> Split:
    """`known` holds a model's tags in folded case, which settle what a few cells cannot."""
    texts = [text.strip() for text in texts]
    split = _split(["" if text.lower() in _NO_TAG else text for text in texts], name, separator, known)
    # A word such as NA is a tag if it also stands beside others.
    tags = _NO_TAG.intersection([*known, *(tag.lower() for cell in split.tags for tag in cell)])
    split.tags = [
        [text] if text.lower() in tags else cell for text, cell in zip(texts, split.tags, strict=True)
    ]
    return split


def _split(texts: list[str], name: str, separator: str | None, known: Collection[str]) -> Split:
    keyed = list(map(_UNDER_ONE_KEY.fullmatch, texts))
    if len(openings := {found[1] for found in keyed if found}) == 1:
        # As in {"choices": [...]}, where Label Studio writes a lone choice as bare text.
        lists = [text if text[:1] in "[{" else json.dumps([text]) for text in texts]
        lists = [found[2] if found else text for found, text in zip(keyed, lists, strict=True)]
        return replace(
            _split_containers(lists, name, separator, known), opening=f"{min(openings)}[", closing="]}"
        )
    filled = [text for text in texts if text]
    if separator is None:
        for opening, pattern in _BRACKETED.items():
            several = opening == "<" or any(text.count("[") > 1 for text in filled)
            if filled and several and not any(pattern.sub("", text) for text in filled):
                closing = ">" if opening == "<" else "]"
                tags = [_clean(pattern.findall(text)) for text in texts]
                return Split(tags, closing + opening, opening, closing, how=f"each in {opening}{closing}")
    texts = [_as_container(text) for text in texts]
    others = [text for text in texts if text and not _CONTAINER.fullmatch(text)]
    if len(others) < len(filled) and not others:
        return _as_vectors(_split_containers(texts, name, separator, known), name)
    if others and (lists := [text for text in texts if re.match(r"""[\[{(]\s*[{('"]""", text)]):
        odd = others[0] if len(others) < len(filled) else lists[0]
        if separator is None or len(others) < len(filled):
            raise DataError(f"{name!r} holds lists, but the cell {odd[:80]!r} is none. Write it as one.")
    if separator is None and filled and all(re.fullmatch("[01]{3,}", text) for text in filled):
        return _as_vectors(Split([list(text) for text in texts], ""), name)
    return _as_vectors(_split_plain(texts, name, separator, known), name)


def _as_container(text: str) -> str:
    """A plain list, for NumPy's and R's ways of printing one and for quoted tags without brackets."""
    if "np." in text:
        text = _NUMPY_SCALAR.sub(lambda match: match[1] or match[2], text)
    if text.endswith(")"):
        if match := _CONSTRUCTOR.fullmatch(text):
            return match[1] or "[]"
        if text.startswith('c("') or text == "character(0)":
            return f"[{text[2:-1]}]" if text[1] == "(" else "[]"
    if text[:1] in ("'", '"') and not re.sub(_QUOTED, "", text).strip(", "):
        return f"[{text}]"
    return text


def _split_containers(texts: list[str], name: str, separator: str | None, known: Collection[str]) -> Split:
    if not any(re.match(r"""[\[{(]\s*(?:[\[{(]|u?['"])|\{\s*\d+:|.*,\s*['"]""", text) for text in texts):
        insides = [text[1:-1].strip() for text in texts]
        if any("..." in inside.replace(",", " ").split() for inside in insides):
            raise DataError(
                f"Lists in {name!r} were cut short with '...'. Write the file again with them whole."
            )
        if all(re.fullmatch(rf"{_NUMBERS}|(True|False|\s)*", inside) for inside in insides):
            mark = ", " if any("," in inside for inside in insides) else " "
            split = Split([inside.replace(",", " ").split() for inside in insides], mark)
        else:
            split = _split_plain(insides, name, separator, known)
        split.opening, split.closing, split.how = "[", "]", "written as lists"
        return split

    values: list[Any] = [_parse(text, name) if text else [] for text in texts]
    write = partial(json.dumps, ensure_ascii=False) if any('"' in text[:3] for text in texts) else repr
    if any(map(_is_mapping, values)) and all(_is_mapping(value) for value in values if value):
        return _split_mappings([dict(value) for value in values], name, write, known)
    split = Split([], ", ", "[", "]", how="written as lists")
    for text, value in zip(texts, values, strict=True):
        items = [value] if isinstance(value, dict) and value else list(value)
        tags = [_tag_of(item, text, name).strip() for item in items]
        split.pieces |= {
            tag: write(item) for tag, item in zip(tags, items, strict=True) if tag not in split.pieces
        }
        split.tags.append(_clean(tags))
    return split


def _is_mapping(value: Any) -> bool:
    """Whether its keys are tags, and it is no object that names one."""
    return isinstance(value, dict) and not any(isinstance(value.get(key), str) for key in _NAME_KEYS[:3])


def _split_mappings(
    cells: list[dict[Any, Any]], name: str, write: Callable[[Any], str], known: Collection[str]
) -> Split:
    """Values that are all 0 or 1 say which keys a row has. Under any others it has all its keys."""
    scores = {key: score for cell in cells for key, score in cell.items()}
    truths = {truth_of(text_of(score) or "0"): score for cell in cells for score in cell.values()}
    n_full = sum(len(cell) == len(scores) for cell in cells)
    share_keys = n_full == sum(map(bool, cells))

    def pieces(mapping: dict[Any, Any]) -> dict[str, str]:
        return {text_of(key).strip(): write({key: score})[1:-1] for key, score in mapping.items()}

    if None not in truths and (1 in truths or share_keys):
        tags = [_clean([text_of(key) for key in cell if truth_of(text_of(cell[key]))]) for cell in cells]
        present, absent = (pieces(dict.fromkeys(scores, truths.get(truth, truth))) for truth in (1, 0))
        return Split(tags, ", ", "{", "}", present, "the keys of a mapping that are on", absent)
    if share_keys and n_full > 1 and not any(text_of(key).casefold() in known for key in scores):
        raise DataError(
            f"Every cell of {name!r} has the same keys, {listing(scores, 5)}, and their values do not say "
            "which are the row's. Write 0 and 1 as the values, or a list of each row's tags."
        )
    tags = [_clean(list(map(text_of, cell))) for cell in cells]
    return Split(tags, ", ", "{", "}", pieces(scores), "every key of a mapping, whatever its value")


def _parse(text: str, name: str) -> Any:
    """By the parsers of JSON and of Python. NumPy prints no commas, and PostgreSQL few quotes."""
    if not re.sub(_QUOTED, "", text[1:-1]).strip():
        text = f"[{', '.join(re.findall(_QUOTED, text))}]"
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # Of a backslash that escapes nothing.
                value = parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return value if isinstance(value, list | tuple | set | dict) else [value]
    if not re.search(r"""[\[\]{}:]|\.\.\.|['"]\s+['"]""", re.sub(_QUOTED, "''", text[1:-1])):
        items = _clean(next(csv.reader([" ".join(text[1:-1].splitlines())], skipinitialspace=True), []))
        if not any(item[0] in "'\"" for item in items):
            return items
    raise DataError(f"The cell {text[:80]!r} of {name!r} is neither JSON nor a Python list. Mend it.")


def _tag_of(item: Any, cell: str, name: str) -> str:
    """The tag that one item of a list names: itself, an object's name, or the text of a (tag, score) pair."""
    if isinstance(item, dict):
        by_key = {str(key).lower(): value for key, value in item.items() if isinstance(value, str)}
        names = [by_key[key] for key in _NAME_KEYS if key in by_key][:1] or list(by_key.values())
    elif isinstance(item, list | tuple | set):
        names = [part for part in item if isinstance(part, str)]
    else:
        return text_of(item)
    if len(names) != 1:
        raise DataError(
            f"In the cell {cell[:80]!r} of {name!r}, it is not clear which part names the tag. "
            'Write a list of tags, or of objects that have a "name".'
        )
    return names[0]


def _split_plain(texts: list[str], name: str, separator: str | None, known: Collection[str]) -> Split:
    if separator is not None:
        return Split([_clean(_cut(text, separator)) for text in texts], separator, how=_parted_by(separator))
    texts = [text if text.isascii() else text.translate(_AS_ASCII) for text in texts]
    lines = [text.splitlines() for text in texts]

    def split_at(mark: str | None) -> list[list[str]]:
        parts = ([part for line in cell for part in _cut(line, mark)] if mark else cell for cell in lines)
        return list(map(_clean, parts))

    whole = "\0".join(texts)
    present = [mark for mark in (*SEPARATORS, *WEAK_SEPARATORS) if mark in whole]
    mark = present[0] if present and present[0] in SEPARATORS else None
    broken = any(len(cell) > 1 for cell in lines)
    if known:
        mark = min(
            [mark, *present, None],
            key=lambda m: sum(
                len(tag) for tags in split_at(m) for tag in tags if tag.casefold() not in known
            ),
        )
    elif mark is None and not broken:
        cells = {text.casefold() for text in texts if text}
        mark = next((weak for weak in present if _parts_tags(weak, cells)), None)
    tags = split_at(mark)
    distinct = {tag.casefold() for cell in tags for tag in cell}
    for other in SEPARATORS:
        if not known and (joined := joined_by(other, distinct)):
            raise DataError(
                f"{name!r} parts tags by {mark!r} and by {other!r} ({joined!r}). "
                "Use one, or name the only one with --tag-separator."
            )
    mark = mark or ("\n" if broken else None)
    return Split(tags, mark or "|", how=_parted_by(mark) if mark else "")


def _cut(text: str, mark: str) -> list[str]:
    """Not inside brackets, as in a form's option "Pests (mice, wasps)"."""
    if "(" not in text:
        return text.split(mark)
    return regex.split(rf"\([^()]*\)(*SKIP)(*FAIL)|{regex.escape(mark)}", text)


def _parted_by(mark: str) -> str:
    return "parted by " + {" ": "spaces", "\n": "line breaks", "\t": "tabs"}.get(mark, repr(mark))


def joined_by(mark: str, tags: set[str]) -> str | None:
    """An example, if most tags that hold the mark are made of parts that also occur elsewhere."""
    if not (compound := sorted(tag for tag in tags if mark in tag.strip(mark))):
        return None
    uses = Counter(part for tag in tags for part in set(_clean(tag.split(mark))))
    joined = [tag for tag in compound if all(uses[part] > 1 for part in _clean(tag.split(mark)))]
    return joined[0] if 2 * len(joined) > len(compound) else None


def _parts_tags(mark: str, cells: set[str]) -> bool:
    """Whether the cells that hold the mark are combinations, and not names such as "science fiction"."""
    compound = [_clean(cell.split(mark)) for cell in cells if mark in cell]
    uses = Counter(part for parts in compound for part in set(parts))
    with_a_lone_tag = sum(any(part in cells for part in parts) for parts in compound)
    with_a_common_tag = sum(any(uses[part] > 2 for part in parts) for parts in compound)
    return (
        joined_by(mark, cells) is not None
        or (len(compound) >= 5 and 2 * with_a_lone_tag > len(compound))
        or (len(compound) >= 20 and with_a_common_tag > 0.75 * len(compound))
    )


def _as_vectors(split: Split, name: str) -> Split:
    """If each cell is a 0/1 vector, its tags are the positions of the ones."""
    filled = [tags for tags in split.tags if tags and split.opening != "{"]
    bits: dict[str, bool | None] = {}
    for item in {item for tags in filled for item in tags}:
        bits[item] = _BITS.get(re.sub(r"\.0*$", "", item.lower()))
    lengths = {len(tags) for tags in filled}
    if None in bits.values():
        if len(lengths) == 1 < min(lengths) and all(
            re.fullmatch(r"[01](\.\d*)?|[\d.]+e-\d+", b) for b in bits
        ):
            raise DataError(
                f"{name!r} holds vectors of scores, not of 0 and 1. Turn them into 0 and 1 first."
            )
        return split
    if len(lengths) > 1 and any(len(set(tags)) < len(tags) for tags in filled):
        raise DataError(
            f"{name!r} holds 0/1 vectors of {min(lengths)} to {max(lengths)} places. Give them one length."
        )
    if len(lengths) != 1 or lengths == {1}:
        return split
    spelled = {truth: item for item, truth in sorted(bits.items())}
    split.tags = [[str(place) for place, item in enumerate(tags) if bits[item]] for tags in split.tags]
    places = list(map(str, range(min(lengths))))
    split.pieces = dict.fromkeys(places, spelled.get(True, "1"))
    split.absent = dict.fromkeys(places, spelled.get(False, "0"))
    split.how = "the places of a 0/1 vector"
    return split


def _clean(tags: list[str]) -> list[str]:
    return [tag for tag in map(str.strip, tags) if tag]
