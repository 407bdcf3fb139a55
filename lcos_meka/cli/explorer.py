import tempfile
from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note, read


@options.reads_file
def run(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A data file to open.")] = None,
    weka: Annotated[bool, typer.Option("--weka", help="Open Weka's Explorer instead.")] = False,
    experimenter: Annotated[
        bool, typer.Option("--experimenter", help="Open MEKA's Experimenter instead.")
    ] = False,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Open MEKA's Explorer with the plugin loaded."""
    from lcos_meka import ParameterError, show_progress
    from lcos_meka.java import windows
    from lcos_meka.models.for_java import files_for_meka

    if experimenter and (weka or file):
        raise ParameterError("--experimenter takes no file and no --weka. Add data sets in its window.")
    tool = windows.MEKA_EXPLORER
    if experimenter:
        tool = windows.MEKA_EXPERIMENTER
    elif weka:
        tool = windows.WEKA_EXPLORER
    windows.check_display()
    with tempfile.TemporaryDirectory() as scratch:
        as_it_stands = reading == options.Reading(reading.labels)
        with show_progress():
            data = None if file is None else read(file, reading)
            if data is None:
                opened = None
                step = None
            else:
                opened, step = files_for_meka(data, Path(scratch), as_it_stands)
        if opened != file:
            note(f"Opening a copy of {file}, with the labels first, text as numbers, and no unused columns.")
        raise typer.Exit(windows.open_window(tool, opened, step))
