"""Excel workbooks, of which calamine reads one sheet and openpyxl writes one."""

import io
import math
import re
import zipfile
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from lcos_meka._utils.errors import DataError, TooLargeError, listing
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.names import columns_among, find_columns
from lcos_meka.formats.compression import check_size, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.header import under_its_header
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.texts import text_of

# Excel's own limits.
_MOST_ROWS = 2**20
_MOST_COLUMNS = 2**14
_LONGEST_TEXT = 2**15 - 1
_EXACT_INTEGERS = 10**15  # Excel keeps 15 digits.
_BYTES_PER_CELL = 100  # About what reading takes, for the check that a sheet fits in memory.
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")


def read_excel(content: bytes, path: Path, reading: Reading, remarks: Remarks) -> Sheet:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        check_size(path, sum(member.file_size for member in archive.infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        page = book.get_sheet_by_name(_chosen(book, reading.sheet, remarks), load_merged_cells=True)
        if any(b"</f>" in archive.read(name) for name in archive.namelist() if "worksheets/" in name):
            _check_formulas(content, page.name, path)
    except DataError:
        raise
    except (zipfile.BadZipFile, CalamineError, LookupError, OSError, TypeError, ValueError) as error:
        if "limit exceeded" in str(error):
            raise TooLargeError(
                f"{path} is too large ({error}). Delete any stray cell far from the table."
            ) from None
        raise DataError(f"{path} is not a whole .xlsx workbook ({error}). Save it as .xlsx again.") from None
    check_fits(path, _BYTES_PER_CELL * page.total_height * page.total_width)
    grid = pd.DataFrame(page.to_python(skip_empty_area=False, preserve_errors=True), dtype=object)
    is_error = grid.map(type).eq(CellError)
    if n_errors := is_error.to_numpy().sum():
        remarks.notes.append(f"{n_errors} cell(s) show an error, such as #DIV/0!, and were taken as empty.")
        grid = grid.mask(is_error, "")
    for (top, left), (bottom, _) in page.merged_cell_ranges or ():
        if top < len(grid) and left < grid.shape[1]:
            grid.iloc[top : bottom + 1, left] = grid.iat[top, left]
    sheet = under_its_header(grid.set_axis(grid.index + 1), path, reading, remarks)
    return replace(sheet, frame=sheet.frame.mask(sheet.frame == "").convert_dtypes())


def has_sheet(content: bytes, name: str) -> bool:
    with suppress(CalamineError):
        return bool(columns_among(CalamineWorkbook.from_filelike(io.BytesIO(content)).sheet_names, [name]))
    return False


def _chosen(book: CalamineWorkbook, wanted: str | int | None, remarks: Remarks) -> str:
    """By default the first that the user sees."""
    if wanted is not None:
        return book.sheet_names[find_columns(book.sheet_names, [str(wanted)], "sheet")[0]]
    first, *others = (page.name for page in book.sheets_metadata if page.visible == SheetVisibleEnum.Visible)
    if others:
        remarks.doubts.append(f"Read the first sheet, {first!r}. --sheet names another: {listing(others)}.")
    return first


def _check_formulas(content: bytes, title: str, path: Path) -> None:
    """Programs that do not calculate write no value, or 0 and ask Excel to. Calamine cannot tell."""
    import openpyxl

    formulas, values = (
        openpyxl.load_workbook(io.BytesIO(content), True, data_only=only) for only in (False, True)
    )
    awaits_excel = b'fullCalcOnLoad="1"' in zipfile.ZipFile(io.BytesIO(content)).read("xl/workbook.xml")
    cells = (chain.from_iterable(book[title].rows) for book in (formulas, values))
    for formula, saved in zip(*cells, strict=True):
        is_text = saved.data_type == "str"  # Then no value is the empty text.
        if awaits_excel:
            is_lacking = saved.value in (None, 0)
        else:
            is_lacking = saved.value is None and not is_text
        if formula.data_type == "f" and is_lacking:
            raise DataError(
                f"The formula in cell {formula.coordinate} of {path} has no saved value. "
                "Open the workbook in Excel or LibreOffice, recalculate it, and save it."
            )


def write_excel(frame: pd.DataFrame, path: Path, like: Sheet) -> None:
    import openpyxl

    if len(frame) >= _MOST_ROWS or frame.shape[1] > _MOST_COLUMNS:
        raise DataError(
            f"{path} would have {len(frame):,} rows and {frame.shape[1]:,} columns, and Excel takes "
            f"{_MOST_ROWS - 1:,} and {_MOST_COLUMNS:,}. Write .csv or .parquet."
        )
    book = openpyxl.Workbook(write_only=True)
    rows = list(zip(*(cells.tolist() for _, cells in frame.items()), strict=True))
    with writing(path) as stream:
        with closing(book.create_sheet("data")) as page:
            for row in rows if like.header is None else [frame.columns, *rows]:
                page.append([_cell(page, value, path, openpyxl.cell.WriteOnlyCell) for value in row])
        book.save(packed := io.BytesIO())
        stream.write(packed.getvalue())


def _cell(page: Any, value: object, path: Path, make_cell: Any) -> object:
    text = text_of(value)
    if not text:
        return None
    if isinstance(value, bool) or (isinstance(value, date) and not getattr(value, "tzinfo", None)):
        return value
    if len(text) > _LONGEST_TEXT or _CONTROL_CHARACTER.search(text):
        raise DataError(
            f"{path} cannot hold the text {text[:40]!r}: Excel takes no control characters, and at most "
            f"{_LONGEST_TEXT:,} characters a cell. Write .csv or .parquet."
        )
    cell = make_cell(page, re.sub(r"_(?=x[\dA-Fa-f]{4}_)", "_x005F_", text))
    # Stating the type keeps a number's every digit, and keeps text from becoming a formula.
    is_real = isinstance(value, float) and math.isfinite(value)
    if is_real or (isinstance(value, int) and abs(value) < _EXACT_INTEGERS):
        cell.data_type = "n"
    else:
        cell.data_type = "s"
    return cell
