"""The `lcos-meka` program. Commands import what they need as they run, so that --help is instant."""

import atexit
import gc
import io
import sys
import warnings
from typing import Annotated

import typer

from lcos_meka import __version__
from lcos_meka._utils.errors import LcosMekaError, LcosMekaWarning
from lcos_meka._utils.system import end_now
from lcos_meka.cli import (
    classpath,
    compare,
    demo,
    describe,
    doctor,
    encode,
    evaluate,
    explorer,
    export,
    predict,
    report,
    reproduce,
    resample,
    split,
    study,
    train,
    weka_package,
)
from lcos_meka.cli.output import note

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
for module in (
    demo,
    describe,
    resample,
    compare,
    study,
    report,
    reproduce,
    split,
    train,
    evaluate,
    predict,
    export,
    encode,
    explorer,
    classpath,
    weka_package,
    doctor,
):
    app.command(module.__name__.rpartition(".")[2].replace("_", "-"))(module.run)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Resampling for imbalanced multi-label data, with Weka, MEKA and Mulan."""


def main() -> None:
    gc.set_threshold(100_000)  # Importing scikit-learn makes many objects and no garbage.
    atexit.register(_skip_the_last_collection)
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a file or a pipe its code page, which lacks most letters.
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    warnings.simplefilter("once", LcosMekaWarning)
    warnings.showwarning = lambda message, *_, **__: note(str(message))
    try:
        app(prog_name="lcos-meka")
    except (LcosMekaError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.strerror}: {error.filename}"
        else:
            cause = str(error)
        raise SystemExit(f"Error: {cause}") from None
    except MemoryError:
        raise SystemExit(
            "Error: The machine ran out of memory. Use fewer rows, or ask for fewer new ones."
        ) from None
    except SystemExit as leaving:
        if leaving.code == 130:  # Ctrl-C. A Java call may still be running, so do not wait for it.
            print("Interrupted.", file=sys.stderr, flush=True)
            end_now(130)
        raise


def _skip_the_last_collection() -> None:
    """The search for garbage at exit takes longer than most commands. Without it, torch reports leaks."""
    if "torch" not in sys.modules:
        gc.freeze()
