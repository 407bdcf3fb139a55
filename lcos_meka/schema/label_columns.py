"""The one rule for which columns are labels."""

import re
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from lcos_meka._utils.errors import DataError
from lcos_meka.data.kinship.marks import PROVENANCE_COLUMNS, snake_case
from lcos_meka.data.label_xml import Hierarchy, read_label_xml
from lcos_meka.data.names import columns_among, find_columns
from lcos_meka.data.relation import declared_count
from lcos_meka.data.table import WEIGHT_COLUMN
from lcos_meka.schema.cells import Cells
from lcos_meka.schema.flags import LabelOption

DISAGREE = "the two disagree"
OWN_COLUMNS = (WEIGHT_COLUMN, *PROVENANCE_COLUMNS)
"""Those that this package adds to a file."""


class LabelChoice(NamedTuple):
    """The label columns in table order, their hierarchy, and what the user should be told."""

    positions: list[int]
    hierarchy: Hierarchy
    notes: list[str]


def find_labels(cells: Cells, option: LabelOption = None, xml: Path | None = None) -> LabelChoice:
    """Take the labels from the option, else the XML file, else the relation's -C."""
    sources: dict[str, LabelOption] = {}
    if option is not None:
        sources["--labels"] = option
    if xml is not None:
        sources[xml.name] = xml
    count = declared_count(cells.relation)
    if count is not None:
        sources[f"the header's -C {count}"] = count
    if not sources:
        raise DataError(
            "Nothing says which columns are labels. Give --labels (labels= in Python, -labels in Weka) "
            "a count such as 4, or -4 for the last four, their names, a pattern such as 'genre_*', "
            "or a second file; or name a column of tags with --tags."
        )
    winner, *others = sources
    positions, hierarchy = _resolve(cells, sources[winner])
    notes = []
    for name in others:
        try:
            of_other, other_hierarchy = _resolve(cells, sources[name])
        except DataError:
            of_other = []
            other_hierarchy = {}
        if of_other == positions:
            hierarchy = hierarchy or other_hierarchy
        else:
            notes.append(f"The labels were taken from {winner}, which wins over {name}: {DISAGREE}.")
    return LabelChoice(positions, hierarchy, notes)


def _resolve(cells: Cells, option: LabelOption) -> tuple[list[int], Hierarchy]:
    names = cells.names
    moved = _moved_by_meka(names, cells.relation)
    if isinstance(option, str) and re.fullmatch(r"\s*[-+]?\d+\s*", option):
        option = int(option)
    if isinstance(option, int | Integral):
        return _counted(cells, moved if option == -moved else int(option)), {}
    if isinstance(option, Path) or (isinstance(option, str) and option.lower().endswith(".xml")):
        option = read_label_xml(Path(option))
    wanted = list(option) if isinstance(option, dict) else option
    original_names = [name[:-1] for name in names[:moved]] + names[moved:]
    positions = columns_among(original_names, wanted) or find_columns(names, wanted)
    if not positions:
        raise DataError("--labels names no column. Give a count, names with commas, or a Mulan XML file.")
    hierarchy: Hierarchy = {}
    if isinstance(option, dict):
        spelled = {given: names[position] for given, position in zip(option, positions, strict=False)}
        hierarchy = {spelled[child]: spelled[parent] for child, parent in option.items() if parent}
    return sorted(set(positions)), hierarchy


def _counted(cells: Cells, count: int) -> list[int]:
    """An index does not count, and nor do our own columns."""
    names = cells.names
    apart = {*cells.index, *own_columns(names).values()}
    counted = [position for position, name in enumerate(names) if name not in apart]
    if not 0 < abs(count) <= len(counted):
        raise DataError(
            f"A label count of {count} does not fit {len(counted)} columns. Give the right one to --labels."
        )
    positions = counted[:count] if count > 0 else counted[count:]
    if cells.declared(0) is None and {names[position] for position in positions} <= {"0", "1"}:
        raise DataError(
            "The labels would be named '0' or '1', so the table seems to have no header. "
            "Add one, or give --no-header. If those are their names, give --labels 0,1."
        )
    return positions


def own_columns(names: Sequence[str]) -> dict[str, str]:
    """How those of `OWN_COLUMNS` that are among the names are spelled there."""
    return {
        own: name for name in names if "lcos" in name.lower() and (own := snake_case(name)) in OWN_COLUMNS
    }


def _moved_by_meka(names: Sequence[str], relation: str) -> int:
    """How many labels MEKA brought to the front: it marks their names with "-" but leaves -C negative."""
    count = -(declared_count(relation) or 0)
    marked = count > 0 and all(name.endswith("-") for name in names[:count])
    if marked and not names[-1].endswith("-"):
        return count
    return 0
