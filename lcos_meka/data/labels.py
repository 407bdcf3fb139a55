"""The one rule for which columns are labels, and for what their values mean."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError, listing, unknown
from lcos_meka.data.label_xml import Hierarchy, read_label_xml
from lcos_meka.data.matrices import dense, take_columns
from lcos_meka.data.table import MISSING_WORDS, Column, Table, number_text

LabelOption = int | str | Path | Sequence[str] | Hierarchy | None

_COUNT = re.compile(r"(?<![^\s:])-[Cc]\s+(-?\d+)")
_FILTER_TRAIL = re.compile(r"-(?:weka|meka)\.filters\..*", re.DOTALL)
_TRUTHS = {"0": 0, "false": 0, "no": 0, "f": 0, "n": 0, "1": 1, "true": 1, "yes": 1, "t": 1, "y": 1}
_BOXES = {"unchecked": 0, "not selected": 0, "\u2610": 0, "checked": 1, "selected": 1, "\u2611": 1}
_TICKS = ("x", "\u2713", "\u2714")
_MEANINGS = {"absent": 0.0, "present": 1.0, "unknown": np.nan}


@dataclass(frozen=True)
class LabelChoice:
    """The label columns in table order, their hierarchy, and what the user should be told."""

    positions: list[int]
    hierarchy: Hierarchy = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def find_labels(table: Table, option: LabelOption = None, xml: Path | None = None) -> LabelChoice:
    """Take the labels from the option, else the XML file, else the relation's -C."""
    sources: dict[str, LabelOption] = {}
    if option is not None:
        sources["--labels"] = option
    if xml is not None:
        sources[xml.name] = xml
    if (count := declared_count(table.relation)) is not None:
        sources[f"the header's -C {count}"] = count
    if not sources:
        raise DataError(
            "Nothing says which columns are labels. Give --labels (labels= in Python, -labels in Weka) "
            "a count such as 4, or -4 for the last four, their names, a pattern such as 'genre_*', "
            "or a second file; or name a column of tags with --tags."
        )
    winner, *others = sources
    chosen = _resolve(table, sources[winner])
    hierarchy, notes = chosen.hierarchy, []
    for name in others:
        try:
            other = _resolve(table, sources[name])
        except DataError:
            other = LabelChoice([])
        if other.positions == chosen.positions:
            hierarchy = hierarchy or other.hierarchy
        else:
            notes.append(f"The labels were taken from {winner}, which wins over {name}: the two disagree.")
    return LabelChoice(chosen.positions, hierarchy, tuple(notes))


def _resolve(table: Table, option: LabelOption) -> LabelChoice:
    names, moved = table.names, _moved_by_meka(table)
    if isinstance(option, str) and re.fullmatch(r"\s*[-+]?\d+\s*", option):
        option = int(option)
    if isinstance(option, int | Integral):
        count = moved if option == -moved else int(option)
        if not 0 < abs(count) <= len(names):
            raise DataError(
                f"A label count of {count} does not fit {len(names)} columns. Give the right one to --labels."
            )
        return LabelChoice(list(range(count) if count > 0 else range(len(names) + count, len(names))))
    if isinstance(option, Path) or (isinstance(option, str) and option.lower().endswith(".xml")):
        option = read_label_xml(Path(option))
    assert option is not None
    original_names = [name[:-1] for name in names[:moved]] + names[moved:]
    wanted, patterns = (list(option), False) if isinstance(option, dict) else (option, True)
    try:
        positions = find_columns(original_names, wanted, patterns)
    except DataError:
        positions = find_columns(names, wanted, patterns)
    if not positions:
        raise DataError("--labels names no column. Give a count, names with commas, or a Mulan XML file.")
    hierarchy: Hierarchy = {}
    if isinstance(option, dict):
        spelled = {given: names[position] for given, position in zip(option, positions, strict=True)}
        hierarchy = {spelled[child]: spelled[parent] for child, parent in option.items() if parent}
    return LabelChoice(sorted(set(positions)), hierarchy)


def _moved_by_meka(table: Table) -> int:
    """How many labels MEKA brought to the front: it marks their names with "-" but leaves -C negative."""
    count = -(declared_count(table.relation) or 0)
    marked = count > 0 and all(column.name.endswith("-") for column in table.columns[:count])
    return count if marked and not table.columns[-1].name.endswith("-") else 0


def find_columns(names: Sequence[str], wanted: str | Sequence[str], patterns: bool = True) -> list[int]:
    """Positions of the wanted names, given as a list or with commas. Case counts only where it must.

    With `patterns`, a * in a name that no column has stands for any text.
    """
    exact = {name: position for position, name in enumerate(names)}
    if isinstance(wanted, str):
        wanted = _split_names(wanted, set(exact))
    positions = []
    by_folded: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        by_folded.setdefault(fold(name), []).append(position)
    for name in wanted:
        found = [exact[name]] if name in exact else by_folded.get(fold(name), [])
        if not found and patterns and "*" in str(name):
            pattern = re.compile(".*".join(map(re.escape, re.split(r"\*+", fold(name)))), re.DOTALL)
            found = [position for position, other in enumerate(names) if pattern.fullmatch(fold(other))]
        elif len(found) > 1:
            found = []
        if not found:
            raise DataError(unknown("column", name, names))
        positions += found
    return positions


def columns_among(names: Sequence[str], wanted: str | Sequence[str] | None) -> list[int]:
    """`find_columns`, with none where one is missing."""
    try:
        return find_columns(names, wanted or ())
    except DataError:
        return []


def fold(name: object) -> str:
    """A name without the differences that do not count."""
    return unicodedata.normalize("NFC", str(name).strip().casefold())


def stated_kinds(names: Sequence[str], options: Mapping[str, str | Sequence[str]]) -> dict[int, str]:
    """For each column that one of the options, such as "nominal" or "ignore", names: that option."""
    stated: dict[int, str] = {}
    for option, wanted in options.items():
        for position in find_columns(names, wanted) if len(wanted or ()) else ():
            if stated.setdefault(position, option) != option:
                raise ParameterError(
                    f"{names[position]!r} is given to both --{stated[position]} and --{option}. Choose one."
                )
    return stated


def ignored(table: Table, wanted: str | Sequence[str]) -> dict[str, str]:
    """The kinds by name that --ignore alone states."""
    return {table.columns[j].name: "ignore" for j in find_columns(table.names, wanted or ())}


def _split_names(text: str, known: set[str]) -> list[str]:
    """Split at commas, except those inside a known name."""
    parts, names = text.split(","), []
    while parts:
        longest = (n for n in range(min(len(parts), 8), 1, -1) if ",".join(parts[:n]).strip() in known)
        length = next(longest, 1)
        names.append(",".join(parts[:length]).strip())
        parts = parts[length:]
    return [name for name in names if name]


def declared_count(relation: str) -> int | None:
    """The n of MEKA's -C n, wherever it stands before the names of the filters that were applied."""
    match = _COUNT.search(_FILTER_TRAIL.sub("", relation))
    return int(match[1]) if match else None


def meka_count(positions: Sequence[int], n_columns: int) -> int | None:
    """The -C that describes these label columns, if they are all first or all last."""
    count = len(positions)
    if list(positions) == list(range(count)):
        return count
    return -count if list(positions) == list(range(n_columns - count, n_columns)) else None


def relation_with_count(relation: str, count: int | None) -> str:
    """The relation's name and other options, with a -C that MEKA can read, or with none."""
    relation = _FILTER_TRAIL.sub("", relation)
    match = _COUNT.search(relation)
    if match and int(match[1]) == count and 0 < relation.find(":") < match.start():
        after_colon = relation.partition(":")[2].split(" ")
        if match[0].split(" ")[0] in after_colon and match[0].count(" ") == 1 and match[1] in after_colon:
            return relation
    name, _, options = _COUNT.sub("", relation).partition(":")
    words = [*([] if count is None else ["-C", str(count)]), *options.split()]
    name = name.strip() or "data"
    return f"{name}: {' '.join(words)}" if words else name


def truth_of(text: str) -> int | None:
    """0 or 1 for the ways people write them, else None."""
    return _TRUTHS.get(re.sub(r"(?<=^[01])[.,]0*$", "", text.strip().lower()))


def decode_labels(
    table: Table, positions: Sequence[int], empty: str | None = None, minus_one: str | None = None
) -> tuple[np.ndarray, tuple[float, ...], list[str]]:
    """The label columns as 0, 1 and NaN; the codes of 0 and 1 if they are others; and notes.

    `empty` and `minus_one` are "absent", "unknown" or "present". Unless told, -1 is absent where there is
    no 0, and a missing label is unknown, except beside ticks. The text "?" is always unknown.
    """
    Y = dense(take_columns(table.matrix, positions))
    columns = [table.columns[position] for position in positions]
    asked = {j: Y[:, j] == c.values.index("?") for j, c in enumerate(columns) if "?" in c.values}
    ticks = {j: _ticks(c, Y[:, j]) for j, c in enumerate(columns) if c.kind != "numeric"}
    for j, of_column in ticks.items():
        Y[:, j] = _label_numbers(columns[j], Y[:, j], of_column)
    wrong = (Y != 0) & (Y != 1)
    if not wrong.any():
        return Y, (), []
    missing, negative = np.isnan(Y), Y == -1
    if (wrong := wrong & ~missing & ~negative).any():
        j = int(np.argmax(wrong.any(axis=0)))
        raise _not_a_label(columns[j], [number_text(v) for v in np.unique(Y[wrong[:, j], j])])
    if negative.any() and minus_one is None and np.any(Y == 0):
        raise DataError(
            f"The label {columns[np.argmax(negative.any(axis=0))].name!r} has '-1' among its values, and the "
            "labels also hold 0. Say what -1 means with --minus-one-label absent, unknown or present."
        )
    minus_one = minus_one or "absent"
    notes = [f"A label of -1 was taken as {minus_one}."] if negative.any() else []
    if empty is None and any(ticks.values()) and not np.any(Y == 0):
        empty = "absent"
        notes.append("The labels are ticks, so an empty one was taken as absent.")
    Y[negative], Y[missing] = _MEANINGS[minus_one], _MEANINGS[empty or "unknown"]
    for j, rows in asked.items():
        Y[rows, j] = np.nan
    return Y, (-1.0, 1.0) if negative.any() and minus_one == "absent" else (), notes


def _label_number(text: str) -> float | None:
    if fold(text) in MISSING_WORDS:
        return np.nan
    signed = re.fullmatch(r"([-+]1)([.,]0*)?", text.strip())
    return float(signed[1]) if signed else _BOXES.get(fold(text), truth_of(text))


def _ticks(column: Column, cells: np.ndarray) -> set[str]:
    """The one text that means present: a mark such as x, or an option's own text among empty cells."""
    filled = {fold(value) for value in column.values}.difference(MISSING_WORDS)
    ticks = {text for text in filled if _label_number(text) != 0}
    if len(ticks) != 1 or _label_number(tick := min(ticks)) is not None:
        return set()
    is_option = ticks == filled and (np.isnan(cells).any() or fold(column.name).endswith(tick))
    return ticks if tick in _TICKS or (is_option and any(map(str.isalpha, tick))) else set()


def _value_numbers(column: Column, ticks: set[str]) -> list[float | None]:
    return [1 if fold(value) in ticks else _label_number(value) for value in column.values]


def _label_numbers(column: Column, cells: np.ndarray, ticks: set[str]) -> np.ndarray:
    if column.kind not in ("nominal", "string"):
        raise _not_a_label(column, [f"a {column.kind} value"])
    numbers = _value_numbers(column, ticks)
    if None in numbers:
        raise _not_a_label(column, [v for v, n in zip(column.values, numbers, strict=True) if n is None])
    return np.array([*numbers, np.nan])[np.nan_to_num(cells, nan=-1).astype(int)]


def _not_a_label(column: Column, values: list[str]) -> DataError:
    return DataError(
        f"The label {column.name!r} has {listing(values, 4)} among its values, but a label must be 0/1, "
        "-1/1, true/false, yes/no or a tick. Recode it, or choose other columns with --labels."
    )


def encode_label(column: Column, truths: np.ndarray) -> np.ndarray:
    """0, 1 and NaN as the cells of a label column."""
    absent = column.codes[0] if column.codes else 0
    if column.kind == "numeric":
        return np.where(truths == 0, absent, truths)
    numbers = _value_numbers(column, _ticks(column, np.array([np.nan])))
    encoded = np.full(len(truths), np.nan)
    for truth, number in ((0, absent if absent in numbers else -1), (1, 1)):
        if number in numbers:
            encoded[truths == truth] = numbers.index(number)
    return encoded
