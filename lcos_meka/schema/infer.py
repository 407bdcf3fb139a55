"""The one step that guesses: from cells and flags to a schema. It changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.groups import grouping_columns
from lcos_meka.data.label_xml import Hierarchy
from lcos_meka.data.names import find_columns
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import WEIGHT_COLUMN, Column, label_column
from lcos_meka.schema import kinds, remarks, values
from lcos_meka.schema.cells import Cells, Frame
from lcos_meka.schema.contents import is_id_name
from lcos_meka.schema.dates import AS_NUMBERS
from lcos_meka.schema.flags import Flags
from lcos_meka.schema.giveaways import MAY_GIVE_AWAY, with_giveaways_marked
from lcos_meka.schema.items import item_key, joined
from lcos_meka.schema.label_columns import find_labels, own_columns
from lcos_meka.schema.label_values import read_label, tick_of, with_meanings
from lcos_meka.schema.read import lineage_of, read, read_labels
from lcos_meka.schema.tag_forms import with_tag_form, with_tags
from lcos_meka.schema.vectors import vector_columns


class Inferred(NamedTuple):
    schema: Schema
    notes: list[str]
    hierarchy: Hierarchy

    def read(self, cells: Cells) -> Dataset:
        data = read(cells, self.schema)
        return replace(data, hierarchy=self.hierarchy, notes=(*self.notes, *data.notes))


def infer(
    cells: Cells, flags: Flags, xml: Path | None = None, given: Dataset | None = None, is_asked: bool = False
) -> Inferred:
    """`xml` is the Mulan file beside the table. A frame's labels may be `given` apart from it.

    `is_asked` keeps a doubtful column as what it seems to be, with a note.
    """
    stated = _stated_kinds(cells.names, flags)
    schema = Schema(empty_label=flags.empty_label, minus_one_label=flags.minus_one_label)
    notes: list[str] = []
    hierarchy: Hierarchy = {}
    if given is None and flags.tags is not None:
        cells, schema, notes = _with_tag_columns(cells, schema, flags)
    elif given is None:
        schema, notes, hierarchy = _with_label_columns(cells, schema, flags, xml)
    labels = schema.labels
    of_labels = set(schema.tag_columns or [*(label.name for label in labels), *schema.left_out])
    if both := [name for name in of_labels if stated.get(name) in ("ignore", "text")]:
        raise DataError(
            f"{listing(both)} cannot be both a label and given to --{stated[both[0]]}. Choose one."
        )

    def labels_of(rows: np.ndarray) -> np.ndarray:
        if given is None:
            return read_labels(cells.take(rows), schema)[0]
        return given.Y[rows]

    rows = _original_rows(cells, labels_of)
    originals = cells if len(rows) == len(cells) else cells.take(rows)
    groups, time = (_one_column(cells.names, flags, name, of_labels) for name in ("groups", "time"))
    if groups:
        stated[groups] = "groups"
    if time:
        stated[time] = "unused time" if stated.get(time) == "ignore" else "time"
    own = own_columns(cells.names)
    unread = {own.get(WEIGHT_COLUMN)}.difference(stated)
    stated = dict.fromkeys(own.values(), "ignore") | stated
    others = {
        j: _column(cells, originals, j, stated.get(name))
        for j, name in enumerate(cells.names)
        if name not in of_labels and name not in unread
    }
    grouped_by = () if groups else _grouping(originals, others, stated)
    guessed = {j: column for j, column in others.items() if column.name not in stated}
    label_names = schema.label_names if given is None else given.label_names
    for j, column in with_giveaways_marked(
        originals, guessed, lambda some: labels_of(rows[some]), label_names
    ).items():
        if is_asked and column.content == "doubtful":
            notes.append(f"{column.name!r} {MAY_GIVE_AWAY}: {column.reason}. If so, remove it.")
        else:
            others[j] = column

    numeric = [j for j, column in others.items() if _is_parsed_as_numbers(cells, j, column)]
    numeric += [cells.names.index(name) for name in unread if name]
    decimal = flags.decimal or kinds.decimal_mark([cells[j] for j in numeric], None, cells.favours_comma)
    notes += remarks.on_numbers([cells[j] for j in numeric if j in guessed], decimal)
    columns = _in_order(cells.names, others, labels, bool(schema.tag_columns))
    is_guessed = isinstance(cells, Frame) and any(column.kind == "nominal" for column in guessed.values())
    if is_guessed or any(column.role == "carried" for column in columns):
        notes.append(remarks.column_uses(columns))
    notes += remarks.on_spellings(others.values())
    schema = replace(
        schema, columns=columns, decimal=decimal, grouped_by=grouped_by, groups=groups, time=time
    )
    return Inferred(schema, notes, hierarchy)


def _one_column(names: Sequence[str], flags: Flags, option: str, of_labels: set[str]) -> str | None:
    wanted = getattr(flags, option)
    if wanted is None:
        return None
    first, *others = (names[position] for position in find_columns(names, [wanted]))
    if others:
        raise ParameterError(f"--{option} takes one column, and {wanted!r} names several. Name one.")
    if first in of_labels:
        raise DataError(f"{first!r} is a label, so it cannot be the {option} too. Name another column.")
    return first


def _stated_kinds(names: Sequence[str], flags: Flags) -> dict[str, str]:
    """For each column that a flag such as --nominal names, that flag."""
    stated: dict[str, str] = {}
    for kind in ("ignore", "nominal", "numeric", "text"):
        for name in (names[position] for position in find_columns(names, getattr(flags, kind))):
            if stated.setdefault(name, kind) != kind:
                raise ParameterError(f"{name!r} is given to both --{stated[name]} and --{kind}. Choose one.")
    return stated


def _with_tag_columns(cells: Cells, schema: Schema, flags: Flags) -> tuple[Cells, Schema, list[str]]:
    """Also the cells as they are to be judged: an item's lines as one row."""
    positions = sorted(set(find_columns(cells.names, flags.tags)))
    schema = replace(schema, tag_columns=tuple(cells.names[j] for j in positions))
    if len(positions) == 1:
        schema = replace(schema, joined_by=item_key(cells, cells[positions[0]], flags))
    schema = with_tag_form(schema, [cells[j] for j in positions], flags)
    unused = {*positions, *find_columns(cells.names, flags.ignore)}
    items = joined(
        cells, schema, [n for j, n in enumerate(cells.names) if j not in unused and not is_id_name(n)]
    )
    schema, notes = with_tags(schema, [items[j] for j in positions], flags, cells.names)
    if items is not cells:
        counts = f"{len(cells)} gave {len(items)} rows"
        notes.insert(0, f"Lines with the same {listing(schema.joined_by)} were joined: {counts}.")
    return items, schema, notes


def _with_label_columns(cells: Cells, schema: Schema, flags: Flags, xml: Path | None) -> Inferred:
    positions, hierarchy, notes = find_labels(cells, flags.labels, xml)
    columns = [cells[j] for j in positions]
    labels = tuple(replace(label_column(raw.name), notation=tick_of(raw)) for raw in columns)
    schema, of_values = with_meanings(replace(schema, columns=labels), columns, isinstance(cells, Frame))
    rare = [
        label.name
        for label, raw in zip(labels, columns, strict=True)
        if flags.min_label_rows and np.sum(read_label(raw, label, schema) == 1) < flags.min_label_rows
    ]
    if len(rare) == len(labels):
        raise DataError(f"No label has {flags.min_label_rows} rows. Give a lower --min-label-rows.")
    schema = replace(schema, columns=tuple(c for c in labels if c.name not in rare), left_out=tuple(rare))
    hierarchy = {child: up for child, up in hierarchy.items() if child not in rare and up not in rare}
    return Inferred(schema, notes + of_values + remarks.left_out(rare, flags.min_label_rows), hierarchy)


def _original_rows(cells: Cells, labels_of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Added rows repeat their seeds' texts and IDs, so columns are judged without them."""
    rows = np.arange(len(cells))
    lineage = lineage_of(cells, lambda: labels_of(rows))
    if lineage is None or lineage.added.all():
        return rows
    return rows[~lineage.added]


def _column(cells: Cells, originals: Cells, position: int, stated: str | None) -> Column:
    if stated:
        return kinds.stated_column(cells, position, stated)
    column = kinds.guessed_column(originals, position)
    if column.kind == "nominal" and originals is not cells and cells.declared(position) is None:
        return kinds.nominal_column(cells[position], column.reason)  # An added row may outlive its parents.
    return column


def _is_parsed_as_numbers(cells: Cells, position: int, column: Column) -> bool:
    declared = cells.declared(position)
    is_numeric = column.kind == "numeric" or column.notation == AS_NUMBERS
    return is_numeric and (declared is None or declared.kind != "numeric")


def _grouping(cells: Cells, columns: dict[int, Column], stated: dict[str, str]) -> tuple[str, ...]:
    """The IDs whose values repeat, ignored or not, unless the user has made features of them."""
    numbered = {}
    for position, column in columns.items():
        is_id = column.content == "id" or is_id_name(column.name)
        if is_id and stated.get(column.name, "ignore") == "ignore" and not cells[position].is_unique:
            numbered[column.name] = values.groups(cells[position])
    return grouping_columns(numbered)


def _in_order(
    names: Sequence[str], others: dict[int, Column], labels: Sequence[Column], are_tags: bool
) -> tuple[Column, ...]:
    """The table's own, then the places of its vectors, then its tags."""
    by_name = {column.name: column for column in (*others.values(), *(() if are_tags else labels))}
    vectors = (vector_columns(c.name, int(c.notation)) for c in others.values() if c.content == "vector")
    places = (place for of_vector in vectors for place in of_vector)
    return (*(by_name[name] for name in names if name in by_name), *places, *(labels if are_tags else ()))
