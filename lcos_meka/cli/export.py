from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options


def run(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A model that train wrote.", exists=True)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The Weka model to write.")],
    heap: options.Heap = None,
) -> None:
    """Turn a model over a MEKA or Mulan learner into a Weka model, which needs no Python."""
    from lcos_meka import export_model, load_model
    from lcos_meka._utils.atomic import check_output

    check_output(output, [model])
    export_model(load_model(model), output)
    typer.echo(
        f"Wrote {output}. Java opens it with lcosmeka.export.ExportedModel.open, and MEKA as any model."
    )
