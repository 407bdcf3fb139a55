from typing import Annotated

import typer

from lcos_meka._utils.errors import ParameterError
from lcos_meka.cli import options
from lcos_meka.cli.output import note


def run(
    output: options.Folder,
    only: Annotated[
        str,
        typer.Option(
            metavar="PARTS",
            help="With commas: table1 to table8, table3-tuned, figure3, figure6 to figure11, and "
            "ldaml-table1 to ldaml-table3. By default all those. table3-grid tunes over the whole grid.",
        ),
    ] = "",
    datasets: Annotated[
        str, typer.Option(metavar="NAMES", help="With commas, as in flags,birds. By default the papers'.")
    ] = "",
    repeats: Annotated[
        int, typer.Option(min=1, help="Of the five folds, in tuning too. The LCOS paper has 2.")
    ] = 1,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would cost.")] = False,
    data: options.DataFolder = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    heap: options.Heap = None,
) -> None:
    """Run the tables and figures of the LCOS and LDAML papers, or what is left of them."""
    from lcos_meka import show_progress
    from lcos_meka._utils.expressions import split_list
    from lcos_meka._utils.parameters import whole
    from lcos_meka.java.runtime import jvm_library
    from lcos_meka.reproduction import page
    from lcos_meka.reproduction.reproduction import Reproduction
    from lcos_meka.study.store import MANIFEST, Store

    whole(1).check("--jobs", jobs)
    if (output / MANIFEST).exists():
        raise ParameterError(f"{output} holds a study, whose report would be lost. Name another folder.")
    jvm_library()
    store = Store(output)
    parts, names = (split_list(text.lower()) if text.strip() else [] for text in (only, datasets))
    reproduction = Reproduction(store, parts, names, repeats, data)
    typer.echo(reproduction.cost())
    if dry_run:
        return
    with store.in_use(), show_progress():
        found = reproduction.run(jobs, scheduler)
        written = page.write(found)
    for heading, claim in page.verdicts(found):
        if heading:
            typer.echo(f"\n{heading}")
        typer.echo(f"  {claim.text}: {claim.verdict}. {claim.evidence}".rstrip())
    typer.echo(f"\nWrote {written}.")
    for failure in reproduction.failures:
        note(failure)
    if reproduction.failures:
        raise typer.Exit(1)
