"""Excel workbooks, of which calamine reads one sheet and openpyxl writes one."""

import io
import math
import re
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from lcos_meka._utils.errors import DataError, listing, unknown
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.cells.sheet import Sheet
from lcos_meka.data.cells.texts import text_of
from lcos_meka.formats.compression import check_size, read_bytes, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.header import under_its_header

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 2**20, 2**14, 2**15 - 1
_EXACT_INTEGERS = 10**15
_BYTES_PER_CELL = 100
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><')
_FORMULA = re.compile(rb'<c r="(\w+)"[^>]*><f(?:[^>/]*>[^<]*</f>|[^>]*/>)(<v>[^<]+|<v></v>)?')
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")


def read_excel(path: Path, reading: Reading, remarks: Remarks) -> Sheet:
    content = io.BytesIO(read_bytes(path))
    try:
        archive = zipfile.ZipFile(content)
        check_size(path, sum(member.file_size for member in archive.infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content.getvalue()))
        number = _chosen(book.sheet_names, reading.sheet, remarks)
        _check_cells(archive, number, path, remarks)
        page = book.get_sheet_by_index(number)
    except (zipfile.BadZipFile, CalamineError, KeyError, IndexError) as error:
        raise DataError(f"{path} is not a whole .xlsx workbook ({error}). Save it as .xlsx again.") from None
    grid = pd.DataFrame(page.to_python(skip_empty_area=False), dtype=object)
    for (top, left), (bottom, _) in page.merged_cell_ranges or ():
        if top < len(grid) and left < grid.shape[1]:
            grid.iloc[top : bottom + 1, left] = grid.iat[top, left]
    sheet = under_its_header(grid.set_axis(grid.index + 1), path, reading.no_header, remarks)
    return replace(sheet, frame=sheet.frame.mask(sheet.frame == "").convert_dtypes())


def _chosen(titles: list[str], wanted: str | int | None, remarks: Remarks) -> int:
    if wanted is None:
        others = f"Read the first sheet, {titles[0]!r}. --sheet names another: {listing(titles[1:])}."
        remarks.doubts += [others] if len(titles) > 1 else []
        return 0
    folded = [title.strip().casefold() for title in titles]
    if (name := str(wanted).strip().casefold()) not in folded:
        raise DataError(unknown("sheet", wanted, titles))
    return folded.index(name)


def _check_cells(archive: zipfile.ZipFile, number: int, path: Path, remarks: Remarks) -> None:
    """Calamine fills a sheet's whole rectangle, and gives errors and unsaved formulas as empty."""
    member = f"xl/worksheets/sheet{number + 1}.xml"
    cells = archive.read(member) if member in archive.namelist() else b""
    places = _FILLED_CELL.findall(cells) or [(b"A", b"1")]
    width = max(sum((letter - 64) * 26**i for i, letter in enumerate(name[::-1])) for name in dict(places))
    check_fits(path, _BYTES_PER_CELL * width * int(places[-1][1]))
    # Programs that do not calculate write no value, or 0 and ask Excel to.
    awaits_excel = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    for place, value in _FORMULA.findall(cells):
        if not value or (awaits_excel and value in (b"<v>0", b"<v></v>")):
            raise DataError(
                f"The formula in cell {place.decode()} of {path} has no saved value. "
                "Open the workbook in Excel or LibreOffice, recalculate it, and save it."
            )
    if errors := cells.count(b' t="e"'):
        remarks.notes.append(f"{errors} cell(s) show an error, such as #DIV/0!, and were taken as empty.")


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


def _cell(page: Any, value: Any, path: Path, make_cell: Any) -> Any:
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
    cell.data_type = "n" if is_real or (isinstance(value, int) and abs(value) < _EXACT_INTEGERS) else "s"
    return cell
