"""ARFF files, with the header that MEKA reads and the XML file that Mulan reads."""

import codecs
from pathlib import Path

import numpy as np

from lcos_meka._utils.atomic import check_output, write_atomically
from lcos_meka._utils.errors import DataError, JavaError, listing
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.label_xml import label_xml, read_label_xml
from lcos_meka.data.layout import meka_table
from lcos_meka.data.table import Table
from lcos_meka.formats.compression import as_utf8, not_utf8, plain_name, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.schema.cells import Declared
from lcos_meka.schema.remarks import past_exact_integers


def read_arff(content: bytes, path: Path, reading: Reading, remarks: Remarks) -> Declared:
    from lcos_meka.java.arff import parse_arff
    from lcos_meka.java.jvm import start_jvm

    if reading.encoding:
        content = as_utf8(content, path, reading.encoding)
    start_jvm()
    if b"\0" in content[:1000]:
        raise not_utf8(path)
    try:
        table = parse_arff(content.removeprefix(codecs.BOM_UTF8), str(path))
    except JavaError as error:
        if "out of memory" in str(error):
            raise
        raise DataError(f"{str(error).rstrip('.')}. Mend the file there.") from None
    # Weka turns bytes that are not UTF-8 into U+FFFD, which does no harm in a comment.
    texts = (text for column in table.columns for text in (column.name, *column.values))
    if any("\ufffd" in text for text in texts) and "\ufffd".encode() not in content:
        raise not_utf8(path)
    remarks.notes += _rounded(table)
    return Declared(table)


def _rounded(table: Table) -> list[str]:
    names = past_exact_integers(table.columns, table.matrix)
    note = (
        f"ARFF numbers have about 16 digits, so whole numbers past 2^53 are rounded in {listing(names)}. "
        "CSV and Parquet keep them, and so does a string column, which --ignore makes of a CSV file's."
    )
    if names:
        return [note]
    return []


def write_arff(data: Dataset, path: Path) -> list[str]:
    from lcos_meka.java.arff import arff_text

    notes = []
    table = meka_table(data)
    if table.names != [column.name for column in data.columns]:
        notes.append("The labels were moved to the front, because MEKA needs them all first or all last.")
    if recoded := [c.name for c in data.columns if c.role == "label" and c.values != ("0", "1")]:
        notes.append(f"These labels are now declared {{0,1}}, as MEKA and Mulan need: {listing(recoded)}.")
    if orphans := _without_their_parents(data):
        notes.append(
            f"Mulan will refuse the hierarchy: rows have {listing(orphans)} without the parent label."
        )
    xml = xml_to_write(data, path)
    text = arff_text(table)
    with writing(path) as stream:
        stream.write(text)
        stream.flush()  # A full disk shows before the XML file is written.
        if xml:
            write_atomically(*xml)
    return notes + _rounded(table)


def xml_to_write(data: Dataset, path: Path) -> tuple[Path, bytes] | None:
    """The Mulan file that goes with `path`, unless it is there. Only an earlier `path`'s is replaced."""
    hierarchy = {name: data.hierarchy.get(name) for name in data.label_names}
    xml = plain_name(path).with_suffix(".xml")
    try:
        present = read_label_xml(xml)
    except DataError:
        present = None
    if present == hierarchy:
        return None
    check_output(xml, data.origin.files)
    if xml.exists() and not (present and path.exists()):
        raise DataError(
            f"The labels of {path.name} belong in {xml}, which holds something else and is never written "
            "over. Move it, or choose another name."
        )
    return xml, label_xml(hierarchy)


def _without_their_parents(data: Dataset) -> list[str]:
    of = dict(zip(data.label_names, data.Y.T, strict=True))
    return [child for child, up in data.hierarchy.items() if up and np.any((of[child] == 1) & (of[up] == 0))]
