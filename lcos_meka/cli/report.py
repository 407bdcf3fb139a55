from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli.output import print_results


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that study or compare wrote.")],
) -> None:
    """Draw a study's report again. It uses the stored results, finished or not."""
    from lcos_meka import open_study, write_report

    results = open_study(folder)
    write_report(results)
    print_results(results)
