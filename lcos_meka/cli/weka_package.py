from pathlib import Path
from typing import Annotated

import typer


def run(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.zip", help="The zip to write.")],
) -> None:
    """Write a package for Weka's package manager. It remembers this Python."""
    from lcos_meka.java.weka_package import write_package

    write_package(output)
    typer.echo(f"Wrote {output}. Install it in Weka with Tools > Package manager > File/URL.")
