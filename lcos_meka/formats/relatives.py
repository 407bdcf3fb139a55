"""Groups and times in a file: as columns of a table, and as comments of ARFF, lest Weka learn from them."""

import re
import zlib
from dataclasses import replace

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.groups import group_numbers
from lcos_meka.data.matrices import stack_columns
from lcos_meka.data.table import GROUP_COLUMN, TIME_COLUMN, Column, Table, number_text

_COMMENT = re.compile(rf"^% ({GROUP_COLUMN}|{TIME_COLUMN}) ([0-9a-f]{{8}}):(.*)$".encode(), re.MULTILINE)
_DATA = re.compile(rb"^@data\s*$", re.MULTILINE | re.IGNORECASE)


def relatives(data: Dataset) -> dict[str, np.ndarray]:
    """By column name, what reading the data's own columns again would not find."""
    found = {}
    ids = data.read_by.grouped_by
    if data.groups is not None and not (ids and {column.name for column in data.columns}.issuperset(ids)):
        found[GROUP_COLUMN] = group_numbers(data.groups, len(data)) + 1.0
    if data.times is not None:
        found[TIME_COLUMN] = data.times
    return found


def as_comments(columns: dict[str, np.ndarray], arff: bytes) -> bytes:
    """The lines to stand before this text. Each has a checksum of its rows."""
    checksum = _checksum(arff) if columns else ""
    lines = (f"% {name} {checksum}: {' '.join(map(number_text, cells))}\n" for name, cells in columns.items())
    return "".join(lines).encode()


def with_commented_columns(table: Table, content: bytes, file: str) -> Table:
    for name, checksum, cells in _COMMENT.findall(content) if content.startswith(b"% lcos_") else ():
        if checksum.decode() != _checksum(content):
            raise DataError(
                f"The rows of {file} have changed since its comment {name.decode()} was written, which has a "
                "value for each row. Write the file again, or delete that line."
            )
        column = np.array(cells.split(), dtype=float)[:, None]
        table = replace(
            table,
            columns=(*table.columns, Column(name.decode())),
            matrix=stack_columns([table.matrix, column]),
        )
    return table


def _checksum(arff: bytes) -> str:
    """Of the data lines, however they end."""
    return f"{zlib.crc32(b''.join(_DATA.split(arff, maxsplit=1)[-1].split())):08x}"
