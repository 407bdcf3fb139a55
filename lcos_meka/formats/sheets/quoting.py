"""The quotes of a CSV file. Arrow takes any without complaint, and an unclosed one would swallow rows."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka._utils.errors import DataError
from lcos_meka.formats.reading import Remarks

_QUOTED = r'"(?:[^"]|"")*"'
_OF_WEKA = r"'(?:[^'\\\r\n]|\\.)*'"
_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}


def without_quoted_cells(head: bytes, separator: str) -> list[bytes]:
    """In each of the ways in which its quotes may be meant."""
    if b'"' not in head and b"'" not in head:
        return [head]
    quoted = _OF_WEKA if _is_wekas(head, separator) else _QUOTED
    bare = re.sub(_as_a_cell(quoted, separator), b"", head)
    if separator == "\t":
        return [bare, head]
    return [bare]


def standard(content: bytes, separator: str, remarks: Remarks) -> tuple[bytes, bool]:
    """The text with the standard's quotes, and whether a quote is more than a character in it."""
    if _is_wekas(content, separator):
        return re.sub(_as_a_cell(_OF_WEKA, separator), _requoted, content), True
    mark = rf"\x{ord(separator):02x}"
    bare = rf'{"" if separator == " " else " *"}(?:[^" {mark}\r\n][^{mark}\r\n]*)?'
    in_one_line = r'"(?:[^"\r\n]|"")*"' if separator == "\t" else _QUOTED
    if b'"' not in content or _consists_of(content, f"{in_one_line}|{bare}", mark):
        return content, True
    if separator == "\t" and len({line.count(b"\t") for line in content.splitlines() if line}) == 1:
        remarks.notes.append("Quotes were read as text, since each line is a whole row.")
        return content, False
    content = re.sub(_as_a_cell(_QUOTED, separator), rb"\1", content)  # Spaces may stand around one.
    if _consists_of(content, f"{_QUOTED}|{bare}", mark):
        return content, True
    whole_cells = re.match(rf"(?>(?:{_QUOTED}|{bare})[{mark}\r\n])*".encode(), content)
    line = content.count(b"\n", 0, whole_cells.end() if whole_cells else 0) + 1
    raise DataError(f"The row at line {line} has a stray quote. Mend it.")


def first_lines(grid: pd.DataFrame, separator: str, remarks: Remarks) -> np.ndarray:
    """Each row's line, where quoted cells go on over several."""
    breaks, separators = (
        sum(cells.str.count(re.escape(mark)) for _, cells in grid.items()) for mark in ("\n", separator)
    )
    further = np.asarray(breaks, dtype=int)
    lines = np.cumsum(further + 1) - further
    first = np.argmax(further > 0)
    look_like_rows = np.all((np.asarray(separators) == further * (grid.shape[1] - 1))[further > 0])
    advice = " They look like rows. If they are, mend the quotes." if look_like_rows else ""
    remarks.notes.append(
        f"{further.sum()} line(s) continue a quoted cell and give no row, as in lines {lines[first]} to "
        f"{lines[first] + further[first]}.{advice}"
    )
    return lines


def _is_wekas(content: bytes, separator: str) -> bool:
    """Weka puts single quotes around every cell that has a space or a comma."""
    if separator != "," or b"'" not in content:
        return False
    return _consists_of(content, rf"""{_OF_WEKA}|[^ ,'"\r\n]*""", ",")


def _requoted(cell: re.Match[bytes]) -> bytes:
    text = re.sub(rb"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1][1:-1])
    return b'"%s"' % text.replace(b'"', b'""')


def _as_a_cell(quoted: str, separator: str) -> bytes:
    inside = rf"[^\x{ord(separator):02x}\r\n]"
    spaces = "" if separator == " " else " *"
    return rf"(?<!{inside}){spaces}({quoted}){spaces}(?!{inside})".encode()


def _consists_of(content: bytes, cell: str, mark: str) -> bool:
    offsets = pa.py_buffer(np.array([0, len(content)], dtype=np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(content)])  # No copy.
    return bool(pc.match_substring_regex(whole, rf"\A(?:(?:{cell})[{mark}\r\n])*(?:{cell})\z")[0].as_py())
