"""A schema for a later table. Its columns stay; only what the first table left open is found anew."""

from dataclasses import replace

from lcos_meka.data.names import columns_among, find_columns, label_places, places_of
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import Column
from lcos_meka.schema.cells import Cells, Frame
from lcos_meka.schema.flags import Flags
from lcos_meka.schema.infer import Inferred
from lcos_meka.schema.items import item_key
from lcos_meka.schema.kinds import decimal_mark
from lcos_meka.schema.label_columns import find_labels, own_columns
from lcos_meka.schema.label_values import tick_of, with_meanings
from lcos_meka.schema.tag_forms import with_tag_form


def adapted(schema: Schema, cells: Cells, flags: Flags, with_labels: bool = True) -> Inferred:
    """The user's flags win. The labels may be tags where they were columns, or the other way round."""
    schema = replace(
        schema,
        decimal=flags.decimal or _decimal_mark(schema, cells),
        empty_label=flags.empty_label or schema.empty_label,
        minus_one_label=flags.minus_one_label or schema.minus_one_label,
    )
    tags = columns_among(cells.names, flags.tags or schema.tag_columns)
    if flags.tags and with_labels:
        tags = find_columns(cells.names, flags.tags)
    if tags and flags.labels is None:
        schema = _with_tags(schema, cells, tags, flags)
        return Inferred(schema if with_labels else schema.for_predicting(), [], {})
    named = places_of(cells.names, schema.label_names)
    positions = [position for position in named if position is not None]
    if flags.labels is not None:
        positions = list(dict.fromkeys(positions + find_labels(cells, flags.labels).positions))
    if not (with_labels and positions):
        schema = replace(schema, left_out=(*schema.left_out, *(cells.names[j] for j in positions)))
        return Inferred(schema if with_labels else schema.for_predicting(), [], {})
    return _with_label_columns(schema, cells, positions)


def by_position(schema: Schema, cells: Cells, flags: Flags) -> Schema:
    """For a model that was trained on an array, and so knows its columns only by their order."""
    labels = (label.source or label.name for label in schema.labels)
    unused = {
        *labels,
        *schema.left_out,
        *schema.tag_columns,
        *own_columns(cells.names).values(),
        *cells.index,
    }
    ignored = find_columns(cells.names, flags.ignore)
    used = [j for j, name in enumerate(cells.names) if name not in unused and j not in ignored]
    features = (cells.declared(j) or Column(cells.names[j]) for j in used)
    schema = replace(schema, columns=(*features, *schema.labels))
    return replace(schema, decimal=flags.decimal or _decimal_mark(schema, cells))


def _decimal_mark(schema: Schema, cells: Cells) -> str | None:
    if not isinstance(cells, Frame):
        return schema.decimal
    places = places_of(cells.names, [column.name for column in schema.features if column.kind == "numeric"])
    return decimal_mark([cells[j] for j in places if j is not None], schema.decimal, cells.favours_comma)


def _with_tags(schema: Schema, cells: Cells, positions: list[int], flags: Flags) -> Schema:
    columns = [cells[j] for j in positions]
    is_open = not schema.tag_separators
    is_another = columns_among(cells.names, schema.tag_columns) != positions
    schema = replace(schema, tag_columns=tuple(raw.name for raw in columns))
    if len(columns) == 1 and (is_open or is_another or flags.join_by):
        schema = replace(schema, joined_by=item_key(cells, columns[0], flags))
    if is_open or is_another or flags.tag_separator:
        return with_tag_form(schema, columns, flags)
    return schema


def _with_label_columns(schema: Schema, cells: Cells, positions: list[int]) -> Inferred:
    places, notes = label_places([cells.names[j] for j in positions], schema.label_names)
    columns = {name: cells[positions[place]] for name, place in zip(schema.label_names, places, strict=True)}

    def found(label: Column) -> Column:
        raw = columns[label.name]
        source = raw.name if raw.name != label.name else ""
        return replace(label, source=source, notation=label.notation or tick_of(raw))

    others = {cells.names[j] for j in positions}.difference(raw.name for raw in columns.values())
    schema = replace(
        schema,
        columns=tuple(found(c) if c.role == "label" else c for c in schema.columns),
        tag_columns=(),
        left_out=(*schema.left_out, *sorted(others)),
    )
    schema, of_values = with_meanings(schema, list(columns.values()), isinstance(cells, Frame))
    return Inferred(schema, notes + of_values, {})
