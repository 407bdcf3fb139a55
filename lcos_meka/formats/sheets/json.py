"""JSON and JSON Lines: an object for each row."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Record
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.names import columns_among
from lcos_meka.formats.compression import as_utf8, plain_name, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.cells import check_names
from lcos_meka.schema.texts import for_json

# About what parsing takes, for the check that a file fits in memory.
_BYTES_PER_BYTE = 12
_BYTES_PER_CELL = 40


def read_json(content: bytes, path: Path, reading: Reading, _remarks: Remarks) -> Sheet:
    """An object inside a row gives columns such as data.text, unless it holds the tags."""
    content = as_utf8(content, path, reading.encoding)
    check_fits(path, _BYTES_PER_BYTE * len(content))
    try:
        records = _records(_parsed(content, path))
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise DataError(f"{path} must hold an object for each row: in one list, or one in each line.")
        frame = _columns(records, "", path, reading)
    except RecursionError:
        raise DataError(f"{path} is nested too deeply to be a table. Check that it is not damaged.") from None
    check_names(list(frame), str(path))
    return Sheet(frame.set_axis(frame.index + 1))


def _parsed(content: bytes, path: Path) -> object:
    lines = {number: line for number, line in enumerate(content.splitlines(), 1) if line.strip()}
    is_by_line = len(lines) > 1 and all(line.startswith(b"{") for line in list(lines.values())[:2])
    values = []
    for number, text in lines.items() if is_by_line else [(1, content)]:
        try:
            values.append(json.loads(text))
            if b"\\ud" in text.lower():
                json.dumps(values[-1], ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise DataError(
                f"Line {number} of {path} has half of a character, as where an emoji was cut in two: "
                f"{error.object[: error.end][-40:]!a}. Mend or delete it."
            ) from None
        except json.JSONDecodeError as error:
            raise DataError(
                f"Line {number + error.lineno - 1} of {path} is not JSON ({error.msg}). Mend it."
            ) from None
    is_one_row = isinstance(values[0], dict) and plain_name(path).suffix.lower() != ".json"
    if is_by_line or is_one_row:
        return values
    return values[0]


def _records(value: object) -> Any:
    """Also of an object with one list of them, and of pandas' object of columns."""
    if not isinstance(value, dict):
        return value
    lists = [part for part in value.values() if isinstance(part, list) and part and isinstance(part[0], dict)]
    if len(lists) == 1:
        return lists[0]
    is_by_column = all(isinstance(part, dict) for part in value.values())
    if is_by_column:
        return pd.DataFrame(value, dtype=object).to_dict("records")
    return [value]


def _columns(records: list[Record], prefix: str, path: Path, reading: Reading) -> pd.DataFrame:
    check_fits(path, _BYTES_PER_CELL * len(records) * len(set().union(*records)))
    frame = pd.DataFrame(records, dtype=object).add_prefix(prefix)
    tags = columns_among(list(frame), reading.tags)
    parts = [frame.iloc[:, :0]]
    for j, (name, cells) in enumerate(frame.items()):
        if j not in tags and set(map(type, cells.dropna())) == {dict}:
            inner = [cell if isinstance(cell, dict) else {} for cell in cells]
            cells = _columns(inner, f"{name}.", path, reading)
        elif pd.api.types.infer_dtype(cells) != "integer":
            cells = cells.convert_dtypes()
        elif cells.dropna().abs().max() < 2**63:
            cells = cells.astype("Int64")  # Not by way of floats, which would round an ID.
        parts.append(cells)
    return pd.concat(parts, axis=1)


def write_json(frame: pd.DataFrame, path: Path, _like: Sheet) -> None:
    """pandas' own writer rounds to 15 digits."""
    records = frame.astype(object).where(frame.notna(), None).to_dict("records")
    lines = [json.dumps(record, ensure_ascii=False, default=for_json) for record in records]
    is_list = plain_name(path).suffix.lower() == ".json"
    with writing(path, "utf-8") as stream:
        stream.write("[\n" + ",\n".join(lines) + "\n]\n" if is_list else "\n".join([*lines, ""]))
