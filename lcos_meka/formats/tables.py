"""Any supported file as a table of typed columns, before any of them is a label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka.data.conform import find_needed, own_columns, with_kinds
from lcos_meka.data.label_xml import NoLabelsError, read_label_xml
from lcos_meka.data.labels import fold, stated_kinds
from lcos_meka.data.table import Column, Table
from lcos_meka.formats.arff import read_arff
from lcos_meka.formats.compression import plain_name
from lcos_meka.formats.csv.sheet import Sheet
from lcos_meka.formats.reading import FORMATS, Reading, format_named

_ONLY_FOR = {
    "sheet": ("excel",),
    "separator": ("csv", "tsv"),
    "no_header": ("csv", "tsv", "excel", "libsvm"),
    "encoding": ("arff", "csv", "tsv", "libsvm"),
}


@dataclass
class DataFile:
    """One file as it is read. As a context, it adds its doubts to any `DataError`, which they may explain."""

    path: Path
    reading: Reading
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    sheet: Sheet | None = None
    xml: Path | None = None
    """The Mulan file beside it."""
    stated: list[str] = field(default_factory=list)
    """The columns whose kinds the user gave."""
    features: list[str] = field(default_factory=list)
    """Those of them that are numeric or nominal."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, DataError) and self.doubts:
            error.args = (" ".join([str(error), *self.doubts]),)

    @property
    def files(self) -> tuple[Path, ...]:
        labels = self.reading.labels
        given = (
            Path(labels) if isinstance(labels, str | Path) and str(labels).lower().endswith(".xml") else None
        )
        return tuple(file for file in (self.path, self.xml, given) if file)

    def table(self, features: Sequence[Column] | None = None, labels: Sequence[str] = ()) -> Table:
        """The file's columns. Given a model's `features`, no kind is guessed: other cells stay as typed."""
        path, reading, kind = self.path, self.reading, self._format()
        self._find_xml()
        # Nothing in the name that MEKA would take for an option.
        relation = re.sub(r":|(?<!\S)-", "_", plain_name(path).stem)
        if kind == "arff":
            table, notes = read_arff(path, reading.encoding)
        elif kind == "libsvm":
            from lcos_meka.formats.libsvm import read_libsvm

            table, n_labels, notes = read_libsvm(path, reading, [f.name for f in features or ()], labels)
            table = replace(table, relation=f"{relation}{table.relation}: -C {-n_labels}")
        else:
            return replace(self._sheet_table(kind, features), relation=relation)
        self.notes += notes
        return table if features is not None else with_kinds(table, self._stated(table.names))

    def frame_table(self, frame: Any) -> Table:
        """For a frame that stands in the file's place."""
        from lcos_meka.data.cells.frames import frame_names, frame_table

        self._check_options("a frame")
        names = frame_names(frame)
        table, notes = frame_table(frame, self._stated(names) | self._tags(names))
        self.notes += notes
        return table

    def _format(self) -> str:
        path = self.path
        if path.is_dir() or not path.exists():
            raise DataError(
                f"{path} {'is a folder' if path.is_dir() else 'does not exist'}. Name a data file."
            )
        if not (kind := self.reading.format or format_named(path)):
            raise DataError(
                f"{path.name} is not in a supported format. Convert it, or if it is one of "
                f"{', '.join(FORMATS)}, say which with --format. Excel's must be .xlsx."
            )
        self._check_options(kind)
        return kind

    def _check_options(self, kind: str) -> None:
        for option, kinds in _ONLY_FOR.items():
            if getattr(self.reading, option) not in (None, False) and kind not in kinds:
                raise ParameterError(
                    f"--{option.replace('_', '-')} is not for {self.path.name}, which is read as {kind}. "
                    "Leave it out."
                )

    def _tags(self, names: Sequence[str]) -> dict[int, str]:
        tags = self.reading.tags
        return {j: "tags" for j, name in enumerate(names) if tags is not None and fold(name) == fold(tags)}

    def _find_xml(self) -> None:
        self.xml = xml_beside(self.path)
        try:
            if self.xml:
                read_label_xml(self.xml)
        except NoLabelsError:
            self.notes.append(f"{self.xml} was not used, as it is not a Mulan label file.")
            self.xml = None
        except DataError:
            pass  # Finding the labels reports it, if nothing wins over the file.

    def _stated(self, names: Sequence[str]) -> dict[int, str]:
        stated = stated_kinds(names, self.reading.kinds)
        self.stated = [names[position] for position in stated]
        self.features = [names[j] for j, kind in stated.items() if kind in ("numeric", "nominal")]
        return stated

    def _sheet_table(self, kind: str, features: Sequence[Column] | None) -> Table:
        from lcos_meka.formats.csv.columns import read_csv, sheet_table
        from lcos_meka.formats.csv.totals import without_totals

        if kind == "excel":
            from lcos_meka.formats.excel import read_excel as read
        elif kind == "parquet":
            from lcos_meka.formats.parquet import read_parquet as read
        else:
            read = read_csv
        sheet, notes, doubts = read(self.path, self.reading)
        sheet, skipped, pointed_out = without_totals(sheet)
        self.notes += notes + skipped
        self.doubts += doubts + pointed_out
        names = sheet.names
        if features is None:
            stated = self._stated(names)
        else:
            numeric = find_needed(names, [f for f in own_columns(features, names) if f.kind == "numeric"])
            stated = dict.fromkeys(range(len(names)), "verbatim") | dict.fromkeys(numeric, "numeric")
        table, mark, notes = sheet_table(sheet, stated | self._tags(names), self.reading.decimal)
        self.notes += notes
        self.sheet = replace(sheet, decimal_comma=mark == ",")
        return table


def xml_beside(path: Path) -> Path | None:
    stem = plain_name(path).stem
    stems = stem, re.sub(r"(-(train|test|sparse))+$", "", stem, flags=re.IGNORECASE)
    names = (path.with_name(name + suffix) for name in stems for suffix in (".xml", ".XML"))
    return next((xml for xml in names if xml.is_file()), None)
