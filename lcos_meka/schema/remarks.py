"""What a user should be told of how a table was taken."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from lcos_meka._utils.errors import listing
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.schema import USES, use_of
from lcos_meka.data.table import EXACT_INTEGERS, Column, number_text
from lcos_meka.schema.cells import RawColumn
from lcos_meka.schema.numerals import matches

HOW_TO_OVERRULE = "--text, --nominal, --numeric and --ignore overrule this."
_STRAY_MARKS = " .,;*_'\"\0\u200b\ufeff"
_MOST_NAMED = 20
_FIRST_ROWS = 60


def column_uses(columns: Sequence[Column], advice: str = HOW_TO_OVERRULE) -> str:
    """The one note on what each column is used as."""
    names: dict[str, list[str]] = {use: [] for use in USES}
    unused: dict[str, list[str]] = {}
    for column in columns:
        if column.role != "label" and column.made_of is None:
            names.get(use_of(column), unused.setdefault(column.reason or "it is ignored", [])).append(
                column.name
            )
    used = [f"as {USES[use]}: {listing(names[use], _MOST_NAMED)}" for use in USES if names[use]]
    sentences = [f"Used {'; '.join(used)}."] if used else []
    sentences += [f"Not used, since {why}: {listing(of, _MOST_NAMED)}." for why, of in unused.items() if of]
    return " ".join([*sentences, advice]).strip()


def on_numbers(columns: Sequence[RawColumn], mark: str | None) -> list[str]:
    """On the columns that were taken for numbers, where they may not be what the user meant."""
    notes = ["Commas in numbers were read as decimal commas."] if mark == "," else []
    written = [raw for raw in columns if raw.numbers is None and (mark != "," or raw.comma_numbers is None)]
    if examples := list(filter(None, (_example_of_style(raw, mark or ".") for raw in written))):
        notes.append(f"Read as numbers: {', '.join(examples[:8])}.")
    plain = {raw: raw.numbers for raw in columns if raw.numbers is not None}
    whole = [raw for raw, numbers in plain.items() if not np.any(numbers[:_FIRST_ROWS] % 1 > 0)]
    padded = [raw for raw in whole if not raw.is_typed and matches(raw.texts[:100], r"^0\d+$").any()]
    counting = [raw for raw in whole if _never_repeats(plain[raw])]
    empty = [raw for raw in whole if np.isnan(plain[raw][0]) and np.isnan(plain[raw]).all()]
    for found, note in (
        (padded, "Read as numbers in spite of leading zeros: {}. If they are codes, give them to --nominal."),
        (
            counting,
            "Used as a feature, but it looks like a row number: {}. If it is one, give it to --ignore.",
        ),
        (empty, "Missing in every row: {}."),
    ):
        notes += [note.format(listing(raw.name for raw in found))] if found else []
    return notes


def _example_of_style(raw: RawColumn, mark: str) -> str | None:
    """A cell with grouped thousands or a unit, and its value."""
    numerals = raw.numerals
    styled = numerals.fits[mark] & matches(numerals.texts, rf"[^-+\deE{mark}]")
    if not styled.any():
        return None
    place = int(np.argmax(styled))
    return f"{raw.name!r} ({pc.take(raw.trimmed, [place])[0]} is {number_text(numerals.values(mark)[place])})"


def _never_repeats(values: np.ndarray) -> bool:
    """Whether numbers are all different, though so close that chance would have made five pairs."""
    if len(np.unique(values[:_FIRST_ROWS])) < min(len(values), _FIRST_ROWS) or len(values) < 20:
        return False
    is_crowded = len(values) ** 2 / 10 >= float(values.max()) - float(values.min())
    return bool(is_crowded and len(np.unique(values)) == len(values))


def on_spellings(columns: Iterable[Column]) -> list[str]:
    alike = {c.name: look_alikes(c.values) for c in columns if c.kind == "nominal" and len(c.values) > 2}
    return [
        f"In {name!r}, these are different values: {listing(values)}. If they are one, spell them alike."
        for name, values in alike.items()
        if values
    ][:5]


def look_alikes(texts: Iterable[str]) -> list[str]:
    """The first texts that differ only in letter case, width or stray marks at their ends."""
    groups: dict[str, list[str]] = {}
    for text in texts:
        key = " ".join(unicodedata.normalize("NFKC", text).casefold().strip(_STRAY_MARKS).split())
        groups.setdefault(key, []).append(text)
    return next((group for key, group in groups.items() if len(key) > 1 and len(group) > 1), [])


def unknown_labels(Y: np.ndarray, names: Sequence[str], advice: str = "") -> list[str]:
    unknown = np.isnan(Y)
    if not unknown.any():
        return []
    rows = np.count_nonzero(unknown.any(axis=1))
    labels = listing(names[j] for j in np.flatnonzero(unknown.any(axis=0)).tolist())
    return [
        f"{unknown.sum()} label cell(s) in {rows} row(s) were taken as unknown, in {labels}. {advice}".strip()
    ]


def left_out(labels: Sequence[str], fewest_rows: int) -> list[str]:
    note = f"Left out {len(labels)} label(s) with fewer than {fewest_rows} rows: {listing(labels, 5)}."
    if labels:
        return [note]
    return []


def past_exact_integers(columns: Collection[Column], matrix: Matrix) -> list[str]:
    """The names of the numeric columns in which a whole number may have lost its last digits."""
    if sparse.issparse(matrix):
        large = np.zeros(matrix.shape[1], dtype=bool)
        large[matrix.indices[np.abs(matrix.data) >= EXACT_INTEGERS]] = True
    else:
        large = ((matrix >= EXACT_INTEGERS) | (matrix <= -EXACT_INTEGERS)).any(axis=0)
    return [c.name for c, is_large in zip(columns, large, strict=True) if is_large and c.kind == "numeric"]
