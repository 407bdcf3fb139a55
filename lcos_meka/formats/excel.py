"""Excel workbooks, of which one sheet is read as a CSV file would be."""

import io
import re
import warnings
import zipfile
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pyarrow as pa
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from lcos_meka._utils.atomic import replacing
from lcos_meka._utils.errors import DataError, listing, unknown
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.table import number_text
from lcos_meka.formats.compression import check_size, opener, read_bytes
from lcos_meka.formats.csv.output import cells_of
from lcos_meka.formats.csv.sheet import (
    HEAD_ROWS,
    Grid,
    Sheet,
    count_titles,
    guarded,
    is_blank,
    sheet_of,
    unguarded,
)
from lcos_meka.formats.reading import Reading

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 2**20, 2**14, 2**15 - 1
# Excel keeps 15 digits of a whole number, and no leading zeros.
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)
_MOMENT = re.compile(r"(19|2\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?", re.ASCII)


def read_excel(path: Path, reading: Reading) -> tuple[Sheet, list[str], list[str]]:
    """The cells of one sheet, notes, and doubts that may explain a later error."""
    content = io.BytesIO(read_bytes(path))
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
        check_size(path, unpacked)
        check_fits(path, 4 * unpacked)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = openpyxl.load_workbook(content, read_only=True, data_only=True)
            page, doubts = _choose(book.worksheets, reading.sheet)
            page.reset_dimensions()
            rows = [[_text(value) for value in row] for row in page.iter_rows(values_only=True)]
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise DataError(f"{path} is not a whole .xlsx workbook ({error}). Save it as .xlsx again.") from None
    filled = [number for number, cells in enumerate(rows) if not is_blank(cells)]
    if not filled:
        raise DataError(" ".join([f"The sheet {page.title!r} of {path} is empty.", *doubts]))
    width = max(len(rows[number]) for number in filled)
    check_fits(path, 40 * width * filled[-1])
    rows = [(cells + [""] * width)[:width] for cells in rows[: filled[-1] + 1]]
    titles = count_titles([rows[number] for number in filled[:HEAD_ROWS]], reading.no_header)
    start = filled[min(titles, len(filled) - 1)]
    columns = [pa.chunked_array([cells], pa.string()) for cells in zip(*rows[start:], strict=True)]
    grid = Grid(columns, np.arange(start, len(rows)) + 1, [number + 1 for number in filled[:titles]], [])
    try:
        sheet, notes, more = sheet_of(grid, path, reading.no_header)
    except DataError as error:
        raise DataError(" ".join([str(error), *doubts])) from None
    return sheet, notes, doubts + more


def _choose(pages: list[Any], wanted: str | int | None) -> tuple[Any, list[str]]:
    titles = [page.title for page in pages]
    if wanted is None:
        others = f"Read the first sheet, {titles[0]!r}. --sheet names another: {listing(titles[1:])}."
        return pages[0], [others] if len(pages) > 1 else []
    folded = [title.strip().casefold() for title in titles]
    if (name := str(wanted).strip().casefold()) not in folded:
        raise DataError(unknown("sheet", wanted, titles))
    return pages[folded.index(name)], []


def _text(value: object) -> str:
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, datetime):
        return value.isoformat(sep=" ").removesuffix(" 00:00:00")
    return "" if value is None else guarded(str(value))


def write_excel(data: Dataset, path: Path) -> list[str]:
    cells = cells_of(data)
    if len(data) >= _MOST_ROWS or len(cells.header) > _MOST_COLUMNS:
        raise DataError(
            f"{path} would have {len(data):,} rows and {len(cells.header):,} columns, and Excel takes "
            f"{_MOST_ROWS - 1:,} and {_MOST_COLUMNS:,}. Write .csv or .parquet."
        )
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet("data")
    commas = data.sheet is not None and data.sheet.decimal_comma
    with closing(page):
        if cells.has_header:
            page.append([_cell(page, name, False, commas, path) for name in cells.header])
        for columns in cells.batches():
            for row in zip(*columns, strict=True):
                page.append(
                    [_cell(page, *cell, commas, path) for cell in zip(row, cells.numeric, strict=True)]
                )
    with replacing(path) as temporary, opener(path)(temporary, "wb") as stream:
        book.save(packed := io.BytesIO())
        stream.write(packed.getvalue())
    return cells.notes


def _cell(page: Any, text: str, is_number: bool, commas: bool, path: Path) -> Any:
    if not text:
        return None
    if len(text) > _LONGEST_TEXT or ILLEGAL_CHARACTERS_RE.search(text):
        raise DataError(
            f"{path} cannot hold the text {text[:40]!r}: Excel takes no control characters, and at most "
            f"{_LONGEST_TEXT:,} characters a cell. Write .csv or .parquet."
        )
    if is_number:
        text = text.strip().replace(".", "").replace(",", ".") if commas else text.strip()
    elif _MOMENT.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text) if " " in text else date.fromisoformat(text)
    cell = WriteOnlyCell(page, unguarded(text))
    # Stating the type keeps a number's every digit, and keeps text from becoming a formula.
    cell.data_type = "n" if is_number and _NUMBER.fullmatch(text) else "s"
    return cell
