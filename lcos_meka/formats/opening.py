"""Any supported file as cells, before any column has a meaning."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Fields, Record
from lcos_meka.data.label_xml import NoLabelsError, read_label_xml
from lcos_meka.data.schema import Schema
from lcos_meka.formats import arff, libsvm, matlab
from lcos_meka.formats.compression import is_utf8, plain_name, read_bytes
from lcos_meka.formats.reading import ONLY_FOR, Reading, Remarks, format_named
from lcos_meka.formats.sheets import csv, excel, json, parquet
from lcos_meka.formats.sheets.second_file import beside
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.formats.sheets.totals import without_totals
from lcos_meka.schema.cells import Cells
from lcos_meka.schema.flags import flag

_SHEET_READERS = {
    "csv": csv.read_csv,
    "excel": excel.read_excel,
    "parquet": parquet.read_parquet,
    "json": json.read_json,
}


class Opened(NamedTuple):
    cells: Cells
    reading: Reading
    """With a second file, its `labels` are that file's columns."""
    xml: Path | None = None
    """The Mulan file beside it."""
    files: tuple[Path, ...] = ()


def open_file(path: Path, reading: Reading, remarks: Remarks, schema: Schema) -> Opened:
    """`schema` is that of an earlier file, or else empty."""
    cells = _cells(path, reading, remarks, schema)
    has_names = (reading.format or format_named(path)) not in ("matlab", "libsvm")
    xml = _xml_beside(path, remarks) if has_names else None
    files = tuple(filter(None, (path, xml, reading.labels_xml, reading.labels_file)))
    second = reading.labels_file
    if second is None:
        return Opened(cells, reading, xml, files)
    encoding = reading.encoding if Reading().format_of(second) == "csv" else None
    own = Reading(tags=reading.tags, no_header=reading.no_header, encoding=encoding)
    labels = _cells(second, own, remarks, Schema())
    if not (isinstance(cells, Sheet) and isinstance(labels, Sheet)):
        raise DataError(f"{path} and {second} go together only as CSV, Excel, Parquet or JSON. Convert them.")
    both = beside(cells, labels, second, own, remarks)
    if reading.tags:
        added = None
    else:
        added = [name for name in both.names if name not in cells.names]
    return Opened(both, replace(reading, labels=added), xml, files)


def _cells(path: Path, reading: Reading, remarks: Remarks, schema: Schema) -> Cells:
    if "format" in schema.options and (format_named(path) is None or path.suffix.lower() == ".txt"):
        reading = replace(reading, format=reading.format or schema.options["format"])
    kind = reading.format_of(path)
    content = read_bytes(path)
    if kept := _options_that_fit(schema.options, reading, kind, content):
        remarks.notes.append(f"Read as the training file was, with {flag(**kept)}.")
        reading = replace(reading, **kept)
    relation = re.sub(r":|(?<!\S)-", "_", plain_name(path).stem)  # MEKA would take those for options.
    cells: Cells
    if kind == "arff":
        cells = arff.read_arff(content, path, reading, remarks)
    elif kind == "libsvm":
        cells = libsvm.read_libsvm(content, path, reading, remarks, relation, schema)
    elif kind == "matlab":
        cells = matlab.read_matlab(content, path, reading, remarks, relation)
    else:
        sheet = _SHEET_READERS[kind](content, path, reading, remarks)
        cells = without_totals(replace(sheet, relation=relation), remarks)
    if not (len(cells) and cells.names):
        raise DataError(f"{path} has no rows. Add some.")
    return cells


def _options_that_fit(kept: Fields, reading: Reading, kind: str, content: bytes) -> Record:
    """Those of an earlier file that the user has not overruled, and that this one does not contradict."""
    has_own_header = reading.header or reading.header_rows or reading.no_header
    fits = {
        "encoding": lambda _: not is_utf8(content),  # Most other encodings take any bytes.
        "separator": lambda mark: 2 * content.count(mark.encode()) >= content.count(b"\n"),
        "sheet": lambda name: kind == "excel" and excel.has_sheet(content, name),
        "header": lambda _: not has_own_header,
        "header_rows": lambda _: not has_own_header,
        "no_header": lambda _: not has_own_header and b"column1" not in content[:1000],
    }
    return {
        name: value
        for name, value in kept.items()
        if name in fits and name not in reading.stated and kind in ONLY_FOR[name] and fits[name](value)
    }


def _xml_beside(path: Path, remarks: Remarks) -> Path | None:
    stem = plain_name(path).stem
    stems = stem, re.sub(r"(-(train|test|sparse))+$", "", stem, flags=re.IGNORECASE)
    names = (path.with_name(name + suffix) for name in stems for suffix in (".xml", ".XML"))
    xml = next((xml for xml in names if xml.is_file()), None)
    try:
        if xml:
            read_label_xml(xml)
    except NoLabelsError:
        remarks.notes.append(f"{xml} was not used, as it is not a Mulan label file.")
        return None
    except DataError:
        pass  # Finding the labels reports it, if nothing wins over the file.
    return xml
