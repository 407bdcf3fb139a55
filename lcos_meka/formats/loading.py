"""`load`: a file or a frame as a `Dataset`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from lcos_meka._utils.errors import DataError, ParameterError, listing
from lcos_meka._utils.types import TableLike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.schema import Schema
from lcos_meka.features.embedding import Embeddings
from lcos_meka.formats.opening import Opened, open_file
from lcos_meka.formats.reading import ONLY_FOR, Reading, Remarks
from lcos_meka.formats.relatives import Relatives
from lcos_meka.schema import remarks
from lcos_meka.schema.adapt import adapted, by_position
from lcos_meka.schema.cells import Frame
from lcos_meka.schema.flags import LabelOption, Names, flag
from lcos_meka.schema.frames import as_frame
from lcos_meka.schema.infer import infer

# The options that a schema keeps. Its columns say the rest.
_KEPT = ("tags", "tag_separator", "empty_label", "minus_one_label", "decimal", "format", *ONLY_FOR)


def load(
    path: str | Path | TableLike,
    labels: LabelOption = None,
    tags: Names | None = None,
    ignore: Names = (),
    *,
    schema: Schema | None = None,
    tag_separator: str | None = None,
    join_by: Names | None = None,
    nominal: Names = (),
    numeric: Names = (),
    text: Names = (),
    groups: str | None = None,
    time: str | None = None,
    header: bool = False,
    header_rows: int = 0,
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
    path : str, Path, pandas or polars frame, or Arrow table
    labels : int, str, path or list of str, optional
        A count (negative for labels at the end), names, a Mulan XML file, or a second table that holds
        the labels. The default is the XML file of the same name, else the relation's -C.
    tags : str or list of str, optional
        Instead of `labels`, one or more columns of tags, each of which becomes a label.
    ignore : str or list of str, optional
        Columns that are carried along but take no part in distances or learning.
    schema : Schema, optional
        An earlier table's, from `Dataset.schema` or a model's `schema_`. This one is then read as that one
        was, and needs no other option. Its columns are found by name; labels that it lacks are unknown.
    tag_separator : str, optional
        What stands between tags. By default it is found from the cells.
    join_by : str or list of str, optional
        Lines that agree in these columns and in every feature are one row, with all their tags. By default
        an ID or a long text that repeats joins them, and "none" keeps every line as a row.
    nominal, numeric, text : str or list of str, optional
        Columns that hold categories, numbers or free text, whatever they look like.
    groups : str, optional
        A column, such as a patient's name. Rows with the same value stay in one fold, and it is no feature.
    time : str, optional
        A column of dates or numbers that says which rows are later. Splits and folds then test on later rows
        only, and no model learns a row's place in time.
    header : bool, default=False
        The first line below any title names the columns, whatever it looks like.
    header_rows : int, optional
        The header takes this many lines, of which the first names the columns.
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
        Draw folds row by row. By default near copies, runs, and rows that share an ID stay together.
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
    options = {name: value for name, value in locals().items() if name not in ("path", "schema")}
    if not isinstance(schema, Schema | None):
        raise ParameterError(
            f"schema takes a Dataset's schema or a model's schema_; got {type(schema).__name__}."
        )
    return read_dataset(path, Reading(**options), schema)


def read_dataset(
    source: object,
    reading: Reading,
    schema: Schema | None = None,
    with_labels: bool = True,
    by_name: bool = True,
) -> Dataset:
    """`load`, with its options in one object. The last two say how a `schema` is applied."""
    with Remarks() as said:
        cells, flags, xml, files = _opened(source, reading, said, schema or Schema())
        is_open = schema is None and files and not (flags.groups or flags.time)
        relatives = Relatives.beside(files[0]) if is_open else None
        if schema is None:
            inferred = infer(cells, replace(flags, **relatives.flags) if relatives else flags, xml)
        else:
            inferred = adapted(schema if by_name else Schema(schema.labels), cells, flags, with_labels)
        if not by_name:
            inferred = inferred._replace(schema=by_position(inferred.schema, cells, flags))
        data = inferred.read(cells)
        if relatives:
            data = relatives.given_to(data)
    options = {name: value for name, value in reading.stated.items() if name in _KEPT}
    is_settled = reading.empty_label or reading.minus_one_label == "unknown" or data.read_by.tag_columns
    advice = "" if is_settled else "If empty means absent, give --empty-label absent."
    data = replace(
        data,
        notes=(
            *said.notes,
            *data.notes,
            *said.doubts,
            *remarks.unknown_labels(data.Y, data.label_names, advice),
        ),
        read_by=replace(data.read_by, options={**data.read_by.options, **options}),
        origin=replace(data.origin, files=files),
    )
    if reading.encoder is not None:
        if not data.text_columns:
            raise ParameterError(f"--encoder reads free text, and {data.name} has none. Name it with --text.")
        data = replace(data, embeddings=Embeddings.by(reading.encoder))
    if reading.independent_rows:
        return data.with_independent_rows()
    return data


def _opened(source: Any, reading: Reading, said: Remarks, schema: Schema) -> Opened:
    frame = as_frame(source)
    if frame is None:
        return open_file(Path(source), reading, said, schema)
    reading.check_suits("a frame", "the frame")
    if frame.empty:
        raise DataError("The frame has no rows. Add some.")
    return Opened(Frame.of(frame), reading)


def check_one_part(data: Dataset) -> None:
    """What trains or scores must not take a file's training and test rows together unasked."""
    if parts := data.origin.parts:
        ways = " or ".join(flag(sheet=part) for part in parts)
        raise DataError(
            f"{data.origin.files[0]} has the parts {listing(parts)}, which are meant to stay apart. "
            f"Give {ways}; or {flag(sheet=parts)} for all their rows."
        )
