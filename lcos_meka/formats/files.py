"""`load` and `save`: the format follows from the file's name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lcos_meka._utils.atomic import check_output
from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka.data import remarks
from lcos_meka.data.arrays import is_frame
from lcos_meka.data.cells.contents import is_id_name
from lcos_meka.data.cells.kinds import counts_rows
from lcos_meka.data.cells.tags import Tags, read_tags
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import PARENT_COLUMNS, PROVENANCE_COLUMNS, SYNTHETIC_COLUMN, snake_case
from lcos_meka.data.labels import LabelChoice, LabelOption, find_columns, find_labels
from lcos_meka.data.matrices import column
from lcos_meka.data.outputs import with_vectors_gathered
from lcos_meka.data.table import Table, unused_name
from lcos_meka.formats import arff
from lcos_meka.formats.csv.output import write_csv
from lcos_meka.formats.csv.sheet import compact_labels
from lcos_meka.formats.reading import Reading, format_named
from lcos_meka.formats.tables import DataFile


def load(
    path: Any,
    labels: LabelOption = None,
    tags: str | None = None,
    ignore: str | Sequence[str] = (),
    *,
    tag_separator: str | None = None,
    nominal: str | Sequence[str] = (),
    numeric: str | Sequence[str] = (),
    text: str | Sequence[str] = (),
    no_header: bool = False,
    empty_label: str | None = None,
    minus_one_label: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    format: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoder: str | Path | None = None,
    independent_rows: bool = False,
) -> Dataset:
    """Read an ARFF, CSV, TSV, Excel, Parquet or multi-label LIBSVM file, plain or as .gz or .bz2; or a frame.

    Columns are named in a list or with commas, and a * in a name stands for any text.

    Parameters
    ----------
    path : str, Path or DataFrame
    labels : int, str, path or list of str, optional
        A count (negative for labels at the end), names, or a Mulan XML file. The default is the XML
        file of the same name, else the relation's -C.
    tags : str, optional
        Instead of `labels`, a column of tags, each of which becomes a label.
    ignore : str or list of str, optional
        Columns that are carried along but take no part in distances or learning.
    tag_separator : str, optional
        What stands between tags. By default it is found from the cells.
    nominal, numeric, text : str or list of str, optional
        Columns that hold categories, numbers or free text, whatever they look like.
    no_header : bool, default=False
        The first line is a row. The columns are named column1, column2 and so on.
    empty_label : {"absent", "unknown"}, optional
        What an empty label means. By default an empty label is unknown, and an empty cell of tags has none.
    minus_one_label : {"absent", "unknown", "present"}, optional
        What a label of -1 means. By default it is absent if no label is 0, and is otherwise refused.
    encoding : str, optional
        That of a text file which is not UTF-8, such as "cp1252".
    sheet : str, optional
        The sheet of an Excel workbook. The default is the first.
    format : {"arff", "csv", "tsv", "excel", "parquet", "libsvm"}, optional
        The format, where the file's name does not say it.
    separator : str, optional
        The character between a CSV file's cells. By default it is found from the first rows.
    decimal : {".", ","}, optional
        The decimal mark, where numbers such as 1,234 leave it open.
    encoder : str or Path, optional
        A pretrained sentence encoder, by its name on Hugging Face or its folder. Its vector for a row's
        free text joins the features of every model that is trained on the data. It needs the extra "text".
    independent_rows : bool, default=False
        Draw folds row by row. By default rows that are copies of each other, or share an ID, stay together.

    Returns
    -------
    Dataset
        Its `notes` say what was decided about the file.

    Examples
    --------
    >>> import tempfile
    >>> from pathlib import Path
    >>> from lcos_meka import load
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "plots.csv").write_text("ph,plants\\n4.5,moss|fern\\n6.1,moss\\n")
    ...     data = load(Path(folder, "plots.csv"), tags="plants")
    >>> data.feature_names, data.label_names
    (['ph'], ['fern', 'moss'])
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    reading = Reading(**options)
    return _read_frame(path, reading) if is_frame(path) else read_dataset(Path(path), reading)


def read_dataset(path: Path, reading: Reading) -> Dataset:
    """`load`, with its options in one object."""
    with DataFile(path, reading) as file:
        data = _labelled(file, file.table())
    return replace(
        _with_notes(data, file),
        files=file.files,
        sheet=file.sheet and replace(file.sheet, labels=compact_labels(data.Y)),
        sheet_rows=np.arange(len(data)) if file.sheet else None,
        keeps_whole=file.sheet is not None,
    )


def _read_frame(frame: Any, reading: Reading) -> Dataset:
    file = DataFile(Path("the frame"), reading)
    return replace(_with_notes(_labelled(file, file.frame_table(frame)), file), keeps_whole=True)


def _labelled(file: DataFile, table: Table) -> Dataset:
    data = _with_label_columns(file, table) if file.reading.tags is None else _with_tags(file, table)
    if file.reading.independent_rows:
        data = data.with_independent_rows()
    if file.reading.encoder is None:
        return data
    if not data.text_columns:
        raise ParameterError(f"--encoder reads free text, and {file.path} has none. Name it with --text.")
    from lcos_meka.features.embedding import Embeddings

    return replace(data, embeddings=Embeddings.by(file.reading.encoder))


def _with_notes(data: Dataset, file: DataFile) -> Dataset:
    guessed = any(c.kind == "nominal" and c.name not in file.stated for c in data.features)
    notes = [*file.notes, *data.notes, *file.doubts]
    notes += remarks.column_uses(data.columns, guessed and file.sheet is not None)
    notes += remarks.odd_features(data.X, data.features, file.stated)
    notes += remarks.unknown_labels(data.Y, data.label_names, unknown_label_advice(file.reading))
    return replace(data, notes=tuple(notes))


def tags_in(table: Table, position: int, reading: Reading, known: Sequence[str] = ()) -> Tags:
    cells = column(table.matrix, position)
    return read_tags(table.columns[position], cells, reading.tag_separator, reading.empty_label, known)


def unknown_label_advice(reading: Reading) -> str:
    settled = reading.empty_label or reading.minus_one_label == "unknown" or reading.tags
    return "" if settled else "If empty means absent, give --empty-label absent."


def _with_label_columns(file: DataFile, table: Table) -> Dataset:
    reading = file.reading
    choice = find_labels(table, reading.labels, file.xml)
    options = reading.ignore, reading.text, reading.empty_label, reading.minus_one_label
    data = Dataset.from_table(table, choice, *options, features=file.features)
    settle_empty_labels(file, data.Y, data.label_names)
    return data


def settle_empty_labels(file: DataFile, Y: np.ndarray, names: Sequence[str]) -> None:
    """In a sheet, "?" is unknown whatever empty means. Labels that are never absent are ambiguous."""
    if file.sheet is None:
        return
    if file.reading.empty_label == "absent":
        for j, name in enumerate(names):
            Y[file.sheet.rows_holding(name, "?"), j] = np.nan
    elif (
        not (file.reading.empty_label or file.reading.minus_one_label or np.any(Y == 0)) and np.isnan(Y).any()
    ):
        raise DataError(
            f"The labels in {file.path} are all 1 or empty, and empty means unknown. "
            "Give --empty-label absent, or unknown if that is meant."
        )


def _with_tags(file: DataFile, table: Table) -> Dataset:
    (position,) = find_columns(table.names, [str(file.reading.tags)], patterns=False)
    Y, style, notes = tags_in(table, position, file.reading)
    file.sheet = file.sheet and replace(file.sheet, tags=style)
    others = table.select(j for j in range(len(table.columns)) if j != position)
    ignore, text = (
        _apart_from(style.column, table, named) for named in (file.reading.ignore, file.reading.text)
    )
    data = Dataset.from_table(others, LabelChoice([]), ignore, text, features=file.features)
    taken = set(table.names)
    data = data.with_labels(Y, [unused_name(tag, taken) for tag in style.tags])
    return replace(data.without_giveaways(file.stated), notes=tuple(notes))


def _apart_from(name: str, table: Table, wanted: str | Sequence[str]) -> list[str]:
    names = table.names
    return [names[j] for j in find_columns(names, wanted or ()) if names[j] != name]


def save(data: Dataset, path: str | Path, *, mark: bool = True) -> list[str]:
    """Write a data set whole or not at all, and never over a file that it was read from.

    Parameters
    ----------
    data : Dataset
    path : str or Path
        Its ending chooses the format: .arff (with Mulan's XML file beside it), .csv, .tsv, .xlsx,
        .parquet or .svm. A further .gz or .bz2 compresses it.
    mark : bool, default=True
        Resampled data says so in the file: in ARFF's relation, in a comment of LIBSVM text, and in the
        column lcos_synthetic of other tables. False leaves that out.

    Returns
    -------
    list of str
        Notes on whatever had to change for the format's sake.

    Examples
    --------
    >>> import tempfile
    >>> from lcos_meka import load, make_imbalanced, save
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     notes = save(make_imbalanced(50, random_state=0), f"{folder}/plots.csv")
    ...     len(load(f"{folder}/plots.csv", labels=-6))
    50
    """
    path = Path(path)
    check_destination(path, data.files)
    data = with_vectors_gathered(_marked_for(path, data) if mark else replace(data, lineage=None))
    match format_named(path):
        case "arff":
            return arff.write_arff(data, path)
        case "excel":
            from lcos_meka.formats.excel import write_excel

            return write_excel(data, path)
        case "parquet":
            from lcos_meka.formats.parquet import write_parquet

            return write_parquet(data, path)
        case "libsvm":
            from lcos_meka.formats.libsvm import write_libsvm

            return write_libsvm(data, path)
    return write_csv(data, path)


def _marked_for(path: Path, data: Dataset) -> Dataset:
    """Weka would learn from a column, so formats that have another place for the mark get none unasked."""
    if data.lineage is None:
        return data
    if format_named(path) not in ("arff", "libsvm"):
        return data.with_provenance([SYNTHETIC_COLUMN])
    if any(snake_case(column.name) in PARENT_COLUMNS for column in data.columns):
        return data
    return data.without_carried([c.name for c in data.columns if snake_case(c.name) == SYNTHETIC_COLUMN])


def unmarked_columns(data: Dataset, path: Path) -> list[str]:
    """A note on the carried columns that would be features when the file is read, as no format marks them."""
    originals = data.original_rows
    names = [
        c.name
        for c in data.columns
        if c.role == "carried" and c.kind in ("numeric", "nominal")
        if c.content not in ("text", "labels") and snake_case(c.name) not in PROVENANCE_COLUMNS
        if not is_id_name(c.name) and not (c.kind == "numeric" and counts_rows(data.cells(c)[originals]))
    ]
    return [f"When you read {path.name}, give {listing(names, 20)} to --ignore."] if names else []


def check_destination(path: Path, inputs: Sequence[Path], data: Dataset | None = None) -> None:
    """Refuse, before the work, an output that could not be written. `data` lets its labels be checked too."""
    kind = format_named(path)
    if kind is None or path.suffix.lower() == ".xlsm":
        raise DataError(
            f"{path.name} is not in a supported format. End its name with .arff, .csv, .tsv, .xlsx, .parquet "
            "or .svm, and with .gz or .bz2 to compress it."
        )
    check_output(path, inputs)
    if data is not None and kind == "arff":
        arff.xml_to_write(data, path)
    if data is not None and kind == "libsvm":
        from lcos_meka.formats.libsvm import check_libsvm

        check_libsvm(_marked_for(path, data), path)
