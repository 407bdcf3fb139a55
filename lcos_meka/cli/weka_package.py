from pathlib import Path
from typing import Annotated

import typer


def run(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .zip for Weka, or a .jar for MEKA.")
    ],
) -> None:
    """Write the plugin for a Weka or MEKA of your own. It works on other machines too."""
    from lcos_meka.java.weka_package import write_package

    write_package(output)
    if output.suffix.lower() == ".jar":
        typer.echo(f"Wrote {output}. Put it in MEKA's lib folder, and open the Explorer's Rare labels tab.")
    else:
        typer.echo(f"Wrote {output}. Install it in Weka with Tools > Package manager > File/URL.")
