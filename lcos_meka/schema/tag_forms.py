"""Finding how columns write their tags, and which tags there are."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.names import fold
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import label_column, truth_of, unused_name
from lcos_meka.schema import remarks
from lcos_meka.schema.cells import RawColumn
from lcos_meka.schema.flags import Flags, flag
from lcos_meka.schema.separators import LINE_BREAKS, check_one_separator, firm_separators, weak_separator
from lcos_meka.schema.tag_cells import Content, bits_of, tags_in
from lcos_meka.schema.tags import NO_TAG, each_cell
from lcos_meka.schema.texts import text_of

MOST_TAGS = 5000  # Labels are a dense array, and more usually mean a wrong separator or column.
_SYNTAX = re.compile(r"""[\[\]{}<>"\\]|^['(]|['=:]$|\(\s*'|:\s*[\d.]+$""")
_SCORE = re.compile(r"[01](\.\d*)?|[\d.]+e-\d+")
# Two real tags may well go together in fewer rows than this, or in a smaller share.
_FEWEST_ROWS_OF_PIECES = 5
_SHARE_OF_PIECES = 0.02


def with_tag_form(schema: Schema, columns: Sequence[RawColumn], flags: Flags) -> Schema:
    """With the separators and the layout. The tags of a schema that has labels settle the weak separators."""
    contents = [content for raw in columns for content in each_cell(raw)]
    texts = [text for text in contents if isinstance(text, str) and text.lower() not in NO_TAG]
    separators = (flags.tag_separator,) if flags.tag_separator else firm_separators(texts)
    # A row's tags stand in several columns or lines, one in each, so a cell is not several.
    if not (separators or schema.labels or schema.joined_by or len(columns) > 1):
        separators = weak_separator(texts, columns[0].name)
    separators = separators or ("|", *LINE_BREAKS)
    filled = [content for content in contents if content and str(content).lower() not in NO_TAG]
    return replace(schema, tag_separators=separators, tag_layout=_layout(filled, separators, columns[0].name))


def _layout(contents: list[Content], separators: tuple[str, ...], name: str) -> str:
    mappings = [content for content in contents if isinstance(content, dict)]
    if mappings:
        return _mapping_layout(mappings, name)
    lengths = set()
    items: set[str] = set()
    for content in contents:
        cell = bits_of(
            tags_in(content, separators, "names") if isinstance(content, str) else [*map(text_of, content)]
        )
        if not all(_SCORE.fullmatch(item) or item.lower() in ("true", "false", "-1") for item in cell):
            return "names"
        lengths.add(len(cell))
        items.update(cell)
    if max(lengths, default=0) < 2:
        return "names"
    if any(truth_of(item.removeprefix("-")) is None for item in items):
        raise DataError(f"{name!r} holds vectors of scores, not of 0 and 1. Turn them into 0 and 1 first.")
    if len(lengths) > 1 and max(lengths) > 2:
        raise DataError(
            f"{name!r} holds 0/1 vectors of {min(lengths)} to {max(lengths)} places. Give them one length."
        )
    if len(lengths) == 1:
        return "places"
    return "names"


def _mapping_layout(cells: list[dict[object, object]], name: str) -> str:
    """Values that are all 0 or 1 say which keys a row has. Under any others it has all its keys."""
    keys = set().union(*cells)
    truths = {truth_of(text_of(value) or "0") for cell in cells for value in cell.values()}
    share_keys = all(len(cell) == len(keys) for cell in cells)
    if None not in truths and (1 in truths or share_keys):
        return "flags"
    if share_keys and len(cells) > 1:
        raise DataError(
            f"Every cell of {name!r} has the same keys, {listing(cells[0], 5)}, and their values do not say "
            "which are the row's. Write 0 and 1 as the values, or a list of each row's tags."
        )
    return "names"


def with_tags(
    schema: Schema, columns: Sequence[RawColumn], flags: Flags, taken: Collection[str]
) -> tuple[Schema, list[str]]:
    """With a label for each tag, named by its commonest spelling unless that is `taken`; and notes."""
    cells = [
        (tags, count)
        for raw in columns
        for tags, count in zip(
            each_cell(raw, lambda content: _tags(content, schema)), raw.uses.tolist(), strict=True
        )
    ]
    spellings: Counter[str] = Counter()
    for tags, count in cells:
        if len(tags) > 1 or "".join(tags).lower() not in NO_TAG:
            spellings.update(dict.fromkeys(tags, count))
    spelled = {fold(tag): tag for tag, _ in reversed(spellings.most_common())}
    rows: Counter[str] = Counter()
    for tag, count in spellings.items():
        rows[spelled[fold(tag)]] += count
    every_tag = _every_place(columns[0], schema) or [spelled[folded] for folded in sorted(spelled)]

    tags = [tag for tag in every_tag if rows[tag] >= flags.min_label_rows]
    where = listing(raw.name for raw in columns)
    if not 0 < len(tags) <= MOST_TAGS:
        raise DataError(
            f"There are {len(tags)} different tags in {where}, and from 1 to {MOST_TAGS} are allowed. "
            "Check --tags and --tag-separator. --min-label-rows leaves out the rare ones."
        )
    _check_header(columns[0].name, schema, spelled)
    separator = schema.tag_separators[0]
    is_cut = any(isinstance(content, str) and content for content in each_cell(columns[0])[:100])
    doubts = _doubts(tags)
    if is_cut and not flags.tag_separator and len(columns) == 1 and not schema.joined_by:
        doubts += check_one_separator(list(spelled), separator, columns[0].name)
        _check_pieces(cells, spellings, separator)

    rare = [tag for tag in every_tag if rows[tag] < flags.min_label_rows]
    names = set(taken)
    labels = tuple(replace(label_column(unused_name(tag, names)), source=tag) for tag in tags)
    commonest = listing(sorted(tags, key=lambda tag: -rows[tag])[:5])
    has_pairs = any(len(of_cell) > 1 for of_cell, _ in cells)
    if is_cut and has_pairs:
        how = f" (parted by {'spaces' if separator == ' ' else repr(separator)})"
    else:
        how = ""
    notes = [f"The {len(tags)} labels are the tags in {where}{how}, such as {commonest}."]
    notes += remarks.left_out(rare, flags.min_label_rows) + doubts
    if is_cut and not (has_pairs or flags.tag_separator or len(columns) > 1):
        notes.append(
            "No row has two tags. If a cell does hold several, name what parts them with --tag-separator."
        )
    return replace(schema, columns=(*schema.columns, *labels), left_out=tuple(rare)), notes


def _tags(content: Content, schema: Schema) -> list[str]:
    return tags_in(content, schema.tag_separators, schema.tag_layout)


def _every_place(raw: RawColumn, schema: Schema) -> list[str]:
    """Where a cell has a place for every tag, one that no row has is a label too."""
    if schema.tag_layout == "names":
        return []
    cells = each_cell(raw, lambda content: _tags(content, replace(schema, tag_layout="names")))
    if schema.tag_layout == "places":
        return list(map(str, range(max(len(bits_of(cell)) for cell in cells))))
    return list({fold(tag): tag for cell in cells for tag in cell if tag.lower() not in NO_TAG}.values())


def _check_header(name: str, schema: Schema, known: Collection[str]) -> None:
    parts = list(map(fold, name.split(schema.tag_separators[0])))
    if all(part in known for part in parts) and (len(parts) > 1 or name.isdigit()):
        raise DataError(
            f"The column's name {name!r} is made of its tags, so the file seems to have no header. Add one, "
            "or give --no-header, which names the columns column1, column2 and so on."
        )


def _check_pieces(cells: list[tuple[list[str], int]], rows_of: Counter[str], separator: str) -> None:
    """Refuse the halves of a tag that has a comma in it."""
    pairs: Counter[tuple[str, str]] = Counter()
    for tags, count in cells if separator == "," else ():
        pairs.update(dict.fromkeys(pairwise(tags), count))
    fewest = max(_FEWEST_ROWS_OF_PIECES, _SHARE_OF_PIECES * sum(count for _, count in cells))
    for (first, second), count in pairs.items():
        if count >= fewest and count == rows_of[first] == rows_of[second]:
            raise DataError(
                f"{first!r} and {second!r} always stand together, so they seem to be pieces of one tag with "
                f"a comma inside. Part the tags by ; or |. If they are two, give {flag(tag_separator=',')}."
            )


def _doubts(tags: list[str]) -> list[str]:
    notes = []
    if odd := [tag for tag in tags if _SYNTAX.search(tag)]:
        notes.append(
            f"These labels hold brackets, quotes or scores: {listing(odd, 5)}. "
            "If they are not tags, mend the cells or give --tag-separator."
        )
    if alike := remarks.look_alikes(tags):
        notes.append(f"These are different labels: {listing(alike)}. If they are one, spell them alike.")
    return notes
