"""The options that several commands share."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from lcos_meka.formats.reading import FORMATS, Reading


def _set_heap(heap: str | None) -> None:
    if heap is not None:
        from lcos_meka.java.installation import HEAP_VARIABLE, jvm_flags

        jvm_flags(heap)
        os.environ[HEAP_VARIABLE] = heap  # Worker processes inherit it.


DataFile = Annotated[
    Path,
    Argument(
        metavar="FILE", help="An ARFF, CSV, Excel, Parquet, JSON, LIBSVM or MATLAB file, also compressed."
    ),
]
Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the results.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
DataFolder = Annotated[
    Path | None,
    Option("--data", metavar="DIR", help="Where the public data sets are; by default LCOS_MEKA_DATA."),
]
BaseLearner = Annotated[
    str | None,
    Option(
        metavar="CLASS", help="The Weka classifier in Mulan's learners: FastSMO (the default), SMO or any."
    ),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="A parameter of the sampler; repeat for more."),
]
Heap = Annotated[str | None, Option(metavar="SIZE", callback=_set_heap, help="Java's memory, such as 4g.")]
Jobs = Annotated[int, Option(help="Local processes, each with its own JVM.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")]

_READING_FLAGS = {
    "labels": (
        "LABELS",
        "A count of label columns (negative if they come last), their names, a pattern such as 'genre_*', "
        "a Mulan XML file, or a second table that holds the labels.",
    ),
    "tags": ("COLUMNS", "One or more columns of tags, each of which is a label."),
    "min_label_rows": ("N", "Leave out the labels that fewer rows have."),
    "tag_separator": ("TEXT", "What stands between tags, such as '|', space or newline."),
    "join_by": (
        "COLUMNS|none",
        "Lines that agree in these and in every feature are one row, with all their tags.",
    ),
    "ignore": ("COLUMNS", "Columns to carry along unused, with commas between."),
    "nominal": ("COLUMNS", "Columns of categories, even if they look like numbers."),
    "numeric": ("COLUMNS", "Columns of numbers, even if they look like IDs."),
    "text": ("COLUMNS", "Columns of free text to learn from."),
    "groups": ("COLUMN", "Rows with the same value, such as one patient's, are never tested apart."),
    "time": ("COLUMN", "Dates or numbers that say which rows are later. Only later rows are tested."),
    "encoder": (
        "NAME_OR_FOLDER",
        "A pretrained sentence encoder for the free text, such as all-MiniLM-L6-v2. A name is downloaded.",
    ),
    "empty_label": ("absent|unknown", "What an empty label means."),
    "minus_one_label": ("absent|unknown|present", "What a label of -1 means."),
    "header": (None, "The first line names the columns, whatever it looks like."),
    "header_rows": ("N", "The header takes this many lines, of which the first names the columns."),
    "no_header": (None, "The first line is a row; the columns are column1, column2 and so on."),
    "independent_rows": (
        None,
        "Draw folds row by row, even where rows are near copies, form runs or share an ID.",
    ),
    "separator": ("CHARACTER", "What stands between a CSV file's cells, such as ';' or tab."),
    "decimal": ("point|comma", "The decimal mark, where numbers such as 1,234 leave it open."),
    "encoding": ("NAME", "That of a file which is not UTF-8, such as cp1252."),
    "sheet": (
        "NAME",
        "The sheet of a workbook, by default the first; or a MATLAB file's part, such as train.",
    ),
    "format": ("FORMAT", f"Where the file's name does not say it: {', '.join(FORMATS)}."),
}
_REPEATABLE = ("ignore", "nominal", "numeric", "text")
"""So that what a message offers can be pasted after the flags that were given."""


def reads_file(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every flag for reading a file, which it receives as its parameter `reading`."""

    @wraps(command)
    def run(*arguments: Any, **options: Any) -> None:
        given = {name: value for name in _READING_FLAGS if (value := options.pop(name, None)) is not None}
        given |= {name: ",".join(given[name]) for name in _REPEATABLE if given.get(name)}
        command(*arguments, reading=Reading(**given), **options)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
    parameters = own + [_flag(name, *described) for name, described in _READING_FLAGS.items()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flag(name: str, metavar: str | None, text: str) -> inspect.Parameter:
    option = Option(f"--{name.replace('_', '-')}", metavar=metavar, help=text)
    kind: Any = {None: bool, "N": int | None}.get(metavar, str | None)
    if name in _REPEATABLE:
        kind = list[str] | None
    default = None if metavar else False
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )
