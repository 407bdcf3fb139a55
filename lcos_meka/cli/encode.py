from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note, read


@options.reads_file
def run(
    training: Annotated[Path, typer.Argument(metavar="TRAIN", help="The file to learn the columns from.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write into.")],
    others: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[OTHER]...", help="Test or new rows; labels may be absent."),
    ] = None,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Write numeric ARFF files with one header, for plain Weka, MEKA and Mulan."""
    from lcos_meka import save, show_progress
    from lcos_meka._utils.atomic import together
    from lcos_meka.formats.saving import check_destination
    from lcos_meka.models.for_java import encoded_alike, encoded_paths

    files = [training, *(others or ())]
    paths = encoded_paths(files, output)
    for path in paths:
        check_destination(path, files)
    data = read(training, reading)
    with show_progress():
        parts = list(encoded_alike(data, files[1:], reading))
    with together():
        for part, path in zip(parts, paths, strict=True):
            save(part, path)
    for part, path in zip(parts, paths, strict=True):
        for text in part.notes:
            note(text)
        typer.echo(
            f"Wrote {path}: {len(part)} rows, {part.Y.shape[1]} labels and {part.X.shape[1]} features."
        )
