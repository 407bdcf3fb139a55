"""Labels that stand in a table of their own."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.formats.sheets.sheet import Sheet
from lcos_meka.schema.texts import text_series, texts_of


def beside(sheet: Sheet, second: Sheet, path: Path, reading: Reading, remarks: Remarks) -> Sheet:
    """Rows are matched by the columns that both have, or else in their order. Tags may take several lines."""
    frame = sheet.frame
    labels = second.frame
    if reading.no_header:
        labels = labels.set_axis(labels.columns.str.replace("column", "label"), axis=1)
    keys = [name for name in labels if name in frame]
    if not keys and (len(frame) != len(labels) or sheet.index or second.index):
        cause = f"{len(labels)} rows of labels for {len(frame)} rows"
        if len(frame) == len(labels):
            cause = f"another index than the rows: only one file has {listing(sheet.index + second.index)}"
        raise DataError(f"{path} has {cause}. Give both files the same rows, or IDs under the same name.")
    left = pd.DataFrame({name: text_series(texts_of(frame[name])) for name in keys})
    right = pd.DataFrame({name: text_series(texts_of(labels[name])) for name in keys})
    rows = partners = np.arange(len(frame))
    if not left.equals(right):
        pairs = left.assign(_row=rows).merge(right.assign(_partner=np.arange(len(labels))), "left", keys)
        rows = pairs["_row"].to_numpy()
        partners = pairs["_partner"].fillna(-1).to_numpy(int)
    if partners.max() < 0 or (len(rows) > len(frame) and not reading.tags):
        raise DataError(f"{listing(keys)} must lead each row to one line of {path}. Mend or rename that.")
    how = f"by {listing(keys)}" if keys else "in order"
    remarks.notes.append(f"The labels in {path} were matched {how}.")
    if lacking := np.sum(partners < 0):
        remarks.notes.append(f"{lacking} row(s) have no line in {path.name}, and so have empty labels.")
    added = labels.drop(columns=[*keys, *second.index]).reset_index(drop=True).reindex(partners)
    return replace(sheet, frame=pd.concat([frame.iloc[rows], added.set_axis(frame.index[rows])], axis=1))
