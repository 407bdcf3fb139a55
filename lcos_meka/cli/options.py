"""The options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def _set_heap(heap: str | None) -> None:
    if heap is not None:
        from lcos_meka.java.installation import HEAP_VARIABLE, jvm_flags

        jvm_flags(heap)
        os.environ[HEAP_VARIABLE] = heap  # Worker processes inherit it.


DataFile = Annotated[Path, Argument(metavar="FILE", help="An ARFF, CSV or TSV file, also as .gz or .bz2.")]
Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the results.")]
Labels = Annotated[
    str | None,
    Option(help="A count of label columns (negative if they come last), their names, or a Mulan XML file."),
]
Tags = Annotated[str | None, Option(metavar="COLUMN", help="A column of tags, each of which is a label.")]
Ignore = Annotated[str, Option(metavar="COLUMNS", help="Columns to carry along unused, with commas between.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="A parameter of the sampler; repeat for more."),
]
Heap = Annotated[str | None, Option(metavar="SIZE", callback=_set_heap, help="Java's memory, such as 4g.")]
Jobs = Annotated[int, Option(help="Local processes, each with its own JVM.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")]
