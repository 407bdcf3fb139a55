"""Any supported file as named columns, before they have kinds or any is a label."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.conform import with_kinds
from lcos_meka.data.label_xml import NoLabelsError, read_label_xml
from lcos_meka.data.labels import columns_among, stated_kinds
from lcos_meka.data.table import WEIGHT_COLUMN, Column, Table
from lcos_meka.formats.arff import read_arff
from lcos_meka.formats.compression import plain_name
from lcos_meka.formats.libsvm import read_libsvm
from lcos_meka.formats.matlab import read_matlab
from lcos_meka.formats.reading import SHEET_FORMATS, Reading, Remarks

if TYPE_CHECKING:
    from lcos_meka.data.cells.sheet import Sheet


@dataclass
class DataFile:
    path: Path
    reading: Reading
    """With a second file, its `labels` are that file's columns."""
    remarks: Remarks
    header: Table
    """The whole table, where the file declares its kinds. A sheet's has no rows."""
    sheet: "Sheet | None" = None
    xml: Path | None = None
    """The Mulan file beside it."""
    files: tuple[Path, ...] = ()

    @property
    def names(self) -> list[str]:
        """With those of a sheet's index and weights, which the header leaves out."""
        return self.header.names if self.sheet is None else list(self.sheet.frame)

    @cached_property
    def kinds(self) -> dict[int, str]:
        """Those that the user stated, by position."""
        return stated_kinds(self.names, self.reading.kinds)

    @cached_property
    def stated(self) -> dict[str, str]:
        return {name: self.kinds[j] for j, name in enumerate(self.names) if j in self.kinds}

    def table(self, stated: Mapping[int, str]) -> Table:
        """`stated` gives kinds by position, as `read_columns` takes them."""
        if self.sheet is None:
            by_user = {j: kind for j, kind in stated.items() if kind in self.reading.kinds}
            return with_kinds(self.header, by_user)
        from lcos_meka.data.cells.kinds import read_columns

        frame, origin = self.sheet.frame, replace(self.sheet.origin, decimal=self.reading.decimal)
        kinds = dict.fromkeys(map(frame.columns.get_loc, self.sheet.index), "id") | dict(stated)
        if WEIGHT_COLUMN in frame:
            kinds[frame.columns.get_loc(WEIGHT_COLUMN)] = "numeric"
        table, mark, notes = read_columns(frame, kinds, origin)
        self.remarks.notes += notes
        self.sheet = replace(self.sheet, origin=replace(origin, decimal=mark))
        if WEIGHT_COLUMN in frame:
            table = replace(table.select(range(frame.shape[1] - 1)), weights=table.matrix[:, -1].copy())
        return replace(table, relation=self.header.relation)


def open_file(
    path: Path, reading: Reading, remarks: Remarks, features: Sequence[str] = (), labels: Sequence[str] = ()
) -> DataFile:
    """`features` and `labels` are a model's, which a LIBSVM file need not mention."""
    kind = reading.format_of(path)
    xml = _xml_beside(path, remarks)
    files = tuple(filter(None, (path, xml, reading.labels_xml, reading.labels_file)))
    relation = re.sub(r":|(?<!\S)-", "_", plain_name(path).stem)  # MEKA would take those for options.
    if kind in SHEET_FORMATS or reading.labels_file:
        from lcos_meka.formats.sheets.readers import read_sheet

        sheet, reading = read_sheet(path, reading, remarks)
        return replace(of_sheet(sheet, path, reading, remarks, relation), xml=xml, files=files)
    if kind == "libsvm":
        table = read_libsvm(path, reading, remarks, relation, features, labels)
    elif kind == "matlab":
        table = read_matlab(path, reading, remarks, relation)
    else:
        table = read_arff(path, reading, remarks)
    if not len(table.weights):
        raise DataError(f"{path} has no rows. Add some.")
    return DataFile(path, reading, remarks, table, None, xml, files)


def of_sheet(
    sheet: "Sheet", path: Path, reading: Reading, remarks: Remarks, relation: str = "data"
) -> DataFile:
    from lcos_meka.formats.sheets.rows import by_item

    # An index and the weights come last, where they count as no column.
    apart = [name for name in (*sheet.index, WEIGHT_COLUMN) if name in sheet.frame]
    names = sheet.frame.columns.drop(apart).tolist()
    frame = sheet.frame[names + apart] if apart else sheet.frame
    if len(tags := columns_among(names, reading.tags)) == 1:
        frame = by_item(frame, names[tags[0]], reading.tag_separator or "|", remarks)
    header = Table.of(map(Column, names), np.empty((0, len(names))), relation)
    return DataFile(path, reading, remarks, header, replace(sheet, frame=frame))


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
