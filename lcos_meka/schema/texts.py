"""Cells of any type as text, and the apostrophe that keeps a spreadsheet from running text as a formula."""

import json
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.system import csv_encoding
from lcos_meka.data.table import number_text

_FORMULA = r"'*[=+\-@\t\r]"
# Signed numbers, phone numbers and dashes name no function or cell.
_HARMLESS = r"[-+][\d\s.,()/%$€£-]*(\d[eE][-+]?\d+)?"


def holds_text(cells: pd.Series) -> bool:
    return isinstance(cells.dtype, pd.StringDtype) or cells.dtype.kind == "U"


def texts_of(cells: pd.Series) -> pa.ChunkedArray:
    """With "" for a missing cell. Lists and objects become JSON."""
    try:
        is_plain = holds_text(cells) or cells.dtype.kind in "iufM"
        if is_plain:
            typed = pa.array(cells)
        else:
            typed = pa.array(list(map(text_of, cells.tolist())), pa.string())
    except UnicodeEncodeError as error:
        raise DataError(
            f"The column {cells.name!r} has half of a character, as where an emoji was cut in two: "
            f"{error.object[: error.end][-40:]!a}. Mend or delete it."
        ) from None
    if not (isinstance(typed, pa.ChunkedArray)):
        typed = pa.chunked_array([typed])
    if cells.dtype.kind == "f":
        typed = typed.cast(pa.float64())
    texts = typed if typed.type == pa.string() else typed.cast(pa.string())
    if cells.dtype.kind == "M":
        texts = pc.replace_substring_regex(texts, r"( 00:00:00)?(\.0+)?$", "", max_replacements=1)
    if texts.null_count:
        return texts.fill_null("")
    return texts


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list | tuple | dict | set | frozenset | np.ndarray):
        return json.dumps(cell, ensure_ascii=False, default=for_json)
    if pd.isna(cell):
        return ""
    if isinstance(cell, datetime):
        return cell.isoformat(sep=" ").removesuffix(" 00:00:00")
    if isinstance(cell, timedelta):
        return str(pd.Timedelta(cell))
    if isinstance(cell, float):
        return number_text(cell)
    return str(cell)


def for_json(value: object) -> object:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return text_of(value)


def text_series(texts: pa.ChunkedArray, index: pd.Index | None = None) -> pd.Series:
    return pd.Series(pd.arrays.ArrowExtensionArray(texts), index)


def guarded(texts: pa.ChunkedArray, typed_bare: pa.ChunkedArray | None = None) -> pa.ChunkedArray:
    """Texts that a spreadsheet will not run. Those that the user's own CSV file had stay as they are."""
    risky = pc.match_substring_regex(texts, f"^{_FORMULA}")
    risky = pc.and_not(risky, pc.match_substring_regex(texts, f"^{_HARMLESS}$"))
    if not pc.any(risky).as_py():
        return texts
    if typed_bare is not None:
        risky = pc.and_not(risky, pc.is_in(texts, typed_bare.combine_chunks()))
    return pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)


def guarded_csv(frame: pd.DataFrame) -> bytes:
    texts = {
        name: guarded(texts_of(cells)).to_pylist() for name, cells in frame.items() if cells.dtype.kind == "O"
    }
    content = frame.assign(**texts).to_csv(index=False, lineterminator="\n")
    return content.encode(csv_encoding(content.isascii()))


def unguarded(texts: object) -> Any:
    if not pc.any(pc.starts_with(texts, "'")).as_py():
        return texts
    return pc.replace_substring_regex(texts, f"^'({_FORMULA})", r"\1", max_replacements=1)
