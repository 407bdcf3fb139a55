"""Printing. Users' text is never read as markup or as terminal codes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from lcos_meka.formats.reading import Reading, format_named

if TYPE_CHECKING:
    from lcos_meka.data.dataset import Dataset
    from lcos_meka.data.schema import Schema


def plain(text: object) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(text))


def note(text: str) -> None:
    typer.echo(f"Note: {plain(text)}", err=True)


def start_java_for(reading: Reading, file: Path, *outputs: Path) -> None:
    """If a file is ARFF, let the JVM start while Python imports. Call it before the heavy imports."""
    if "arff" in (reading.format or format_named(file), *map(format_named, outputs)):
        from lcos_meka.java.jvm import start_jvm_early

        start_jvm_early()


def read(file: Path, reading: Reading) -> "Dataset":
    """Load a file, and say what was decided about it."""
    from lcos_meka.formats.loading import read_dataset

    data = read_dataset(file, reading)
    for text in data.notes:
        note(text)
    return data


def features_text(schema: "Schema") -> str:
    """Counted as `describe` counts them."""
    return f"{len(schema.feature_names)} features ({len(schema.used_names)} used)"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], names: int = 1) -> None:
    """The first `names` columns are text, and the rest numbers."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, title in enumerate(header):
        table.add_column(Text(plain(title)), justify="left" if place < names else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(f"{cell:.3f}" if isinstance(cell, float) else plain(cell)) for cell in row))
    console = Console()
    (console if console.is_terminal else Console(width=400)).print(table)
