from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note, start_java_for


@options.reads_file
def run(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="From train.")],
    file: options.DataFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .csv, .tsv, .xlsx, .parquet or .arff file to write.")
    ],
    keep_labels: Annotated[
        bool, typer.Option("--keep-labels", help="Copy the file's own labels too, as NAME_true.")
    ] = False,
    at_least_one: Annotated[
        bool, typer.Option("--at-least-one", help="Give a row that has no label its likeliest one.")
    ] = False,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Write labels and confidences for new rows. Columns are matched by name; labels may be absent."""
    start_java_for(reading, file, output)
    from lcos_meka import load_model, save
    from lcos_meka.formats.files import check_destination
    from lcos_meka.models.predictions import predict_file

    check_destination(output, [model, file])
    predictions = predict_file(load_model(model), file, reading, keep_labels, at_least_one)
    for text in (*predictions.notes, *save(predictions, output)):
        note(text)
    typer.echo(
        f"Wrote {output}: {predictions.Y.shape[1]} labels and their confidences for {len(predictions)} rows."
    )
