"""A file's sheet, with the columns of any second file beside it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.cells.sheet import Sheet
from lcos_meka.data.cells.texts import text_series, texts_of
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets import csv, excel, json, parquet
from lcos_meka.formats.sheets.rows import without_totals

_READERS = {
    "csv": csv.read_csv,
    "excel": excel.read_excel,
    "parquet": parquet.read_parquet,
    "json": json.read_json,
}


def read_sheet(path: Path, reading: Reading, remarks: Remarks) -> tuple[Sheet, Reading]:
    """Also the options as they hold for the sheet: a second file's columns are then its `labels`."""
    sheet = _one_sheet(path, reading, remarks)
    second = reading.labels_file
    if second is None:
        return sheet, reading
    encoding = reading.encoding if Reading().format_of(second) == "csv" else None
    own = Reading(tags=reading.tags, no_header=reading.no_header, encoding=encoding)
    labels = _one_sheet(second, own, remarks).frame
    if own.no_header:
        labels.columns = labels.columns.str.replace("column", "label")
    frame = _beside(sheet.frame, labels, second, reading.tags is not None, remarks)
    added = None if reading.tags else frame.columns.drop(sheet.frame.columns)
    return replace(sheet, frame=frame), replace(reading, labels=added)


def _one_sheet(path: Path, reading: Reading, remarks: Remarks) -> Sheet:
    kind = reading.format_of(path)
    if kind not in _READERS:
        raise DataError(
            f"{path} is read as {kind}, but two files go together only as CSV, Excel, Parquet or JSON."
        )
    sheet = _READERS[kind](path, reading, remarks)
    if sheet.frame.empty:
        raise DataError(f"{path} has no rows. Add some.")
    return replace(sheet, frame=without_totals(sheet.frame, remarks))


def _beside(
    frame: pd.DataFrame, labels: pd.DataFrame, path: Path, are_tags: bool, remarks: Remarks
) -> pd.DataFrame:
    """Rows are matched by the columns that both have, or else in their order. Tags may take several lines."""
    keys = [name for name in labels if name in frame]
    if not keys and len(frame) != len(labels):
        raise DataError(
            f"{path} has {len(labels)} rows of labels for {len(frame)} rows. Give both files the same rows, "
            "or a column of IDs with the same name."
        )
    left = pd.DataFrame({name: text_series(texts_of(frame[name])) for name in keys})
    right = pd.DataFrame({name: text_series(texts_of(labels[name])) for name in keys})
    rows = partners = np.arange(len(frame))
    if not left.equals(right):
        pairs = left.assign(_row=rows).merge(right.assign(_partner=np.arange(len(labels))), "left", keys)
        rows = pairs["_row"].to_numpy()
        partners = pairs["_partner"].fillna(-1).to_numpy(int)
    if partners.max() < 0 or (len(rows) > len(frame) and not are_tags):
        raise DataError(f"{listing(keys)} must lead each row to one line of {path}. Mend or rename that.")
    remarks.notes.append(
        f"The labels in {path} were matched {f'by {listing(keys)}' if keys else 'in order'}."
    )
    if lacking := np.sum(partners < 0):
        remarks.notes.append(f"{lacking} row(s) have no line in {path.name}, and so have empty labels.")
    added = labels.drop(columns=keys).reset_index(drop=True).reindex(partners)
    return pd.concat([frame.iloc[rows], added.set_axis(frame.index[rows])], axis=1)
