from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.study_output import print_results


def run(
    specification: Annotated[
        Path, typer.Argument(metavar="SPEC.toml", help="What to run; see docs/reference/studies.md.")
    ],
    output: options.Folder,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    data: options.DataFolder = None,
    heap: options.Heap = None,
) -> None:
    """Run a study, or what is left of it, and write its report."""
    from lcos_meka import run_study, show_progress

    with show_progress():
        results = run_study(specification, output, jobs=jobs, scheduler=scheduler, data_folder=data)
    print_results(results)
