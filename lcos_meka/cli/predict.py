from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note


def run(
    model: Annotated[
        Path, typer.Argument(metavar="MODEL", help="From train. Open only models that you trust.")
    ],
    file: options.DataFile,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .csv, .tsv or .arff file to write.")],
    labels: options.Labels = None,
    tags: options.Tags = None,
    ignore: options.Ignore = "",
    heap: options.Heap = None,
) -> None:
    """Write labels and confidences for new rows. Columns are matched by name; labels may be absent."""
    from lcos_meka import load_model, save
    from lcos_meka.formats.files import check_destination
    from lcos_meka.formats.predictions import predict_file

    check_destination(output, [model, file])
    predictions = predict_file(load_model(model), file, labels, tags, ignore)
    for text in predictions.notes:
        note(text)
    save(predictions, output)
    typer.echo(
        f"Wrote {output}: {predictions.Y.shape[1]} labels and their confidences for {len(predictions)} rows."
    )
