"""What the cells of a label's column mean."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.names import fold
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import MISSING_WORDS, Column, truth_of
from lcos_meka.schema.cells import RawColumn

_BOXES = {"unchecked": 0, "not selected": 0, "\u2610": 0, "checked": 1, "selected": 1, "\u2611": 1}
_TICKS = ("x", "\u2713", "\u2714")
_VALUES = {"absent": 0.0, "present": 1.0, "unknown": np.nan}
_MOST_SPELLINGS = 50


def _saying(text: str, tick: str = "") -> str | None:
    """One of `_VALUES`, "empty" or "minus one"; None for what no label holds."""
    text = fold(text)
    if text in MISSING_WORDS:
        if text == "?":
            return "unknown"
        return "empty"
    if signed := re.fullmatch(r"([-+])1([.,]0*)?", text):
        if signed[1] == "-":
            return "minus one"
        return "present"
    truth = 1 if text == tick else _BOXES.get(text, truth_of(text))
    if truth is None:
        return None
    return ("absent", "present")[truth]


def _spellings(raw: RawColumn) -> list[str]:
    if len(raw.distinct) > _MOST_SPELLINGS:
        raise _not_a_label(
            raw, [text for text in raw.distinct[:_MOST_SPELLINGS].to_pylist() if not _saying(text)]
        )
    return raw.distinct.to_pylist()


def tick_of(raw: RawColumn) -> str:
    """The one text that means present: a mark such as x, or an option's own text among empty cells."""
    sayings = {fold(text): _saying(text) for text in _spellings(raw)}
    others = [text for text, saying in sayings.items() if saying is None]
    if len(others) != 1 or "present" in sayings.values():
        return ""
    (tick,) = others
    is_option = "empty" in sayings.values() or fold(raw.name).endswith(tick)
    is_option &= "absent" not in sayings.values() and any(map(str.isalpha, tick))
    if is_option or tick in _TICKS:
        return tick
    return ""


def with_meanings(schema: Schema, columns: Sequence[RawColumn], is_sheet: bool) -> tuple[Schema, list[str]]:
    """With what an empty label and -1 mean, where the cells have them and the schema does not say."""
    labels = list(zip(schema.labels, columns, strict=True))
    said = {_saying(text, label.notation) for label, raw in labels for text in _spellings(raw)}
    notes = []
    if "minus one" in said and schema.minus_one_label is None and "absent" not in said:
        schema = replace(schema, minus_one_label="absent")
        notes.append("A label of -1 was taken as absent.")
    if "empty" not in said or schema.empty_label:
        return schema, notes
    if said.isdisjoint(("absent", "minus one")) and "present" in said:
        if any(label.notation for label, _ in labels):
            notes.append("The labels are ticks, so an empty one was taken as absent.")
            return replace(schema, empty_label="absent"), notes
        if is_sheet:  # Other formats tell missing from empty.
            raise DataError(
                f"The labels {listing(raw.name for raw in columns)} are all 1 or empty. If empty means "
                "absent, give --empty-label absent; if it means unknown, --empty-label unknown."
            )
    return replace(schema, empty_label="unknown"), notes


def _values(texts: Sequence[str], label: Column, schema: Schema) -> list[float | None]:
    meanings = {"empty": schema.empty_label or "unknown", "minus one": schema.minus_one_label}
    sayings = (_saying(text, label.notation) for text in texts)
    return [_VALUES.get(meanings.get(saying or "", saying) or "") for saying in sayings]


def read_label(raw: RawColumn, label: Column, schema: Schema) -> np.ndarray:
    """0, 1 and NaN."""
    texts = _spellings(raw)
    values = _values(texts, label, schema)
    wrong = [text for text, value in zip(texts, values, strict=True) if value is None]
    if wrong and all(map(_saying, wrong)):
        raise DataError(
            f"The label {raw.name!r} has '-1' among its values, and the labels also hold 0. "
            "Say what -1 means with --minus-one-label absent, unknown or present."
        )
    if wrong:
        raise _not_a_label(raw, wrong)
    return np.array(values, dtype=float)[raw.codes]


def _not_a_label(raw: RawColumn, values: list[str]) -> DataError:
    return DataError(
        f"The label {raw.name!r} has {listing(values, 4)} among its values, but a label must be 0/1, "
        "-1/1, true/false, yes/no or a tick. Recode it, or choose other columns with --labels."
    )


def declared_cells(truths: np.ndarray, label: Column, schema: Schema) -> np.ndarray:
    """0, 1 and NaN as the cells of a label that Weka declares."""
    if label.kind == "numeric":
        return np.where(truths == 0, -1 if schema.minus_one_label == "absent" else 0, truths)
    values = _values(label.values, label, schema)
    cells = np.full(len(truths), np.nan)
    for truth in {0, 1}.intersection(values):
        cells[truths == truth] = values.index(truth)
    return cells
