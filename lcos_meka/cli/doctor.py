import typer

from lcos_meka.cli import options


def run(heap: options.Heap = None) -> None:
    """Check that Java, the learners, the filter and the default model work."""
    from lcos_meka._utils.errors import explain
    from lcos_meka.cli.checks import CHECKS

    for name, check in CHECKS.items():
        try:
            typer.echo(f"ok      {name}: {check()}")
        except Exception as error:  # Each check needs those before it.
            typer.echo(f"FAILED  {name}: {explain(error)}")
            raise typer.Exit(1) from None
