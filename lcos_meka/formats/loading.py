"""`load`: a file or a frame as a `Dataset`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka.data import remarks
from lcos_meka.data.arrays import is_frame
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.labels import LabelChoice, LabelOption, find_columns, find_labels
from lcos_meka.data.measures import positives
from lcos_meka.data.table import unused_name
from lcos_meka.formats.opening import DataFile, of_sheet, open_file
from lcos_meka.formats.reading import Reading, Remarks


def load(
    path: Any,
    labels: LabelOption = None,
    tags: str | Sequence[str] | None = None,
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
    min_label_rows: int = 0,
) -> Dataset:
    """Read an ARFF, CSV, Excel, Parquet, JSON, LIBSVM or MATLAB file, also as .gz, .bz2 or .zip; or a frame.

    Columns are named in a list or with commas, and a * in a name stands for any text.

    Parameters
    ----------
    path : str, Path or DataFrame
    labels : int, str, path or list of str, optional
        A count (negative for labels at the end), names, a Mulan XML file, or a second table that holds
        the labels. The default is the XML file of the same name, else the relation's -C.
    tags : str or list of str, optional
        Instead of `labels`, one or more columns of tags, each of which becomes a label.
    ignore : str or list of str, optional
        Columns that are carried along but take no part in distances or learning.
    tag_separator : str, optional
        What stands between tags. By default it is found from the cells.
    nominal, numeric, text : str or list of str, optional
        Columns that hold categories, numbers or free text, whatever they look like.
    no_header : bool, default=False
        The first line is a row. The columns are named column1, column2 and so on.
    empty_label : {"absent", "unknown"}, optional
        What an empty label means. By default it is unknown, but an empty tick or cell of tags is absent.
    minus_one_label : {"absent", "unknown", "present"}, optional
        What a label of -1 means. By default it is absent if no label is 0, and is otherwise refused.
    encoding : str, optional
        That of a text file which is not UTF-8, such as "cp1252".
    sheet : str, optional
        The sheet of an Excel workbook, by default the first; or a part of a MATLAB file, such as "train".
    format : {"arff", "csv", "tsv", "excel", "parquet", "json", "libsvm", "matlab"}, optional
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
    min_label_rows : int, default=0
        Labels that fewer rows have are left out.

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
    with Remarks() as said:
        file = open_file(path, reading, said)
        data = replace(_labelled(file), files=file.files, reading=reading)
    if file.sheet is None:
        return data
    return replace(data, sheet=file.sheet.read_as(data), sheet_rows=np.arange(len(data)), keeps_whole=True)


def _read_frame(frame: Any, reading: Reading) -> Dataset:
    from lcos_meka.data.cells.kinds import USERS_FRAME, frame_names
    from lcos_meka.data.cells.sheet import Sheet

    name = Path("the frame")
    reading.check_suits("a frame", name)
    sheet = Sheet(frame.set_axis(frame_names(frame), axis=1), USERS_FRAME)
    return replace(_labelled(of_sheet(sheet, name, reading, Remarks())), keeps_whole=True, reading=reading)


def _labelled(file: DataFile) -> Dataset:
    reading = file.reading
    data = _with_label_columns(file) if reading.tags is None else _with_tags(file)
    if reading.independent_rows:
        data = data.with_independent_rows()
    if reading.encoder is not None:
        if not data.text_columns:
            raise ParameterError(f"--encoder reads free text, and {file.path} has none. Name it with --text.")
        from lcos_meka.features.embedding import Embeddings

        data = replace(data, embeddings=Embeddings.by(reading.encoder))
    guessed = any(c.kind == "nominal" and c.name not in file.stated for c in data.features)
    notes = [*file.remarks.notes, *data.notes, *file.remarks.doubts]
    notes += remarks.column_uses(data.columns, guessed and bool(file.files and file.sheet))
    notes += remarks.odd_features(data.X, data.features, file.stated)
    notes += remarks.unknown_labels(data.Y, data.label_names, unknown_label_advice(reading))
    return replace(data, notes=tuple(notes))


def unknown_label_advice(reading: Reading) -> str:
    settled = reading.empty_label or reading.minus_one_label == "unknown" or reading.tags
    return "" if settled else "If empty means absent, give --empty-label absent."


def check_empty_labels(file: DataFile, Y: np.ndarray) -> None:
    """Labels that are never absent are ambiguous, unless the format tells missing from empty."""
    is_settled = file.reading.empty_label or file.reading.minus_one_label or not (file.files and file.sheet)
    if not is_settled and np.isnan(Y).any() and np.any(Y == 1) and not np.any(Y == 0):
        raise DataError(
            f"The labels in {file.path} are all 1 or empty, and empty means unknown. "
            "Give --empty-label absent, or unknown if that is meant."
        )


def _with_label_columns(file: DataFile) -> Dataset:
    reading = file.reading
    choice = find_labels(file.header, reading.labels, file.xml)
    names = [file.header.columns[j].name for j in choice.positions]
    if file.sheet and set(names) <= {"0", "1"} and re.fullmatch(r"[-+]?\d+", str(reading.labels)):
        raise DataError(
            f"The labels would be named {listing(names)}, so {file.path} seems to have no header. "
            "Add one, or give --no-header. If those are their names, give them to --labels as 0,1."
        )
    table = file.table(dict.fromkeys(choice.positions, "label") | file.kinds)
    data = Dataset.from_table(table, choice, file.stated, reading.empty_label, reading.minus_one_label)
    check_empty_labels(file, data.Y)
    is_kept = positives(data.Y) >= reading.min_label_rows
    if is_kept.all():
        return data
    if not is_kept.any():
        raise DataError(f"No label has {reading.min_label_rows} rows. Give a lower --min-label-rows.")
    rare = [names[j] for j in np.flatnonzero(~is_kept)]
    file.remarks.notes += remarks.left_out(rare, reading.min_label_rows)
    return data.select(np.arange(data.X.shape[1]), np.flatnonzero(is_kept))


def _with_tags(file: DataFile) -> Dataset:
    from lcos_meka.data.cells.tags import read_tags

    reading = file.reading
    positions = sorted(set(find_columns(file.header.names, reading.tags or ())))
    table = file.table(file.kinds | dict.fromkeys(positions, "tags"))
    options = reading.tag_separator, reading.empty_label
    Y, style, notes = read_tags(table.select(positions), *options, fewest_rows=reading.min_label_rows)
    others = table.select(j for j in range(len(table.columns)) if j not in positions)
    taken = set(table.names)
    data = Dataset.from_table(others, LabelChoice([]), file.stated)
    data = data.with_labels(Y, [unused_name(tag, taken) for tag in style.tags])
    return replace(data.without_giveaways(file.stated), notes=tuple(notes), tags=style)
