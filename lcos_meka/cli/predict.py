from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note, start_java_for

_FEW_TAGS = 20  # With more, two columns for each tag would bury the answer.


@options.reads_file
def run(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="From train.")],
    file: options.DataFile,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A .csv, .tsv, .xlsx, .parquet, .json, .jsonl or .arff file."),
    ],
    keep_labels: Annotated[
        bool, typer.Option("--keep-labels", help="Copy the file's own labels too, as NAME_true.")
    ] = False,
    at_least_one: Annotated[
        bool, typer.Option("--at-least-one", help="Give a row that has no label its likeliest one.")
    ] = False,
    top: Annotated[
        int | None, typer.Option(metavar="K", min=1, help="Give each row its K likeliest labels, as tags.")
    ] = None,
    label_columns: Annotated[
        bool,
        typer.Option("--label-columns", help=f"Write columns for each tag, even of more than {_FEW_TAGS}."),
    ] = False,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Write labels and confidences for new rows. Columns are matched by name; labels may be absent."""
    start_java_for(reading, file, output)
    from lcos_meka import load_model
    from lcos_meka.formats.reading import SHEET_FORMATS, format_named
    from lcos_meka.formats.saving import check_destination
    from lcos_meka.models.new_rows import read_for_model
    from lcos_meka.models.predictions import answered, tag_columns, write_predictions
    from lcos_meka.models.saved import read_card

    check_destination(output, [model, file])
    fitted = load_model(model)
    card = read_card(model)
    rows = read_for_model(fitted, file, reading, with_labels=keep_labels)
    check_destination(output, rows.origin.files)
    prediction, notes = answered(fitted, rows, at_least_one, top)

    names = fitted.label_names_
    tags = {}
    if format_named(output) in SHEET_FORMATS and (top or "tags" in card):
        style = card.get("tags", {"column": "labels", "names": names, "separator": "|"})
        tags = tag_columns(prediction, rows.Y, style)
    if tags and len(names) > _FEW_TAGS and not label_columns:
        notes.append(f"--label-columns adds a column and a confidence for each of the {len(names)} labels.")
        names = []
    notes += write_predictions(output, rows, tags, names, prediction)
    for text in (*rows.notes, *notes):
        note(text)
    what = f"the column {next(iter(tags))!r}" if tags else f"{len(names)} labels"
    typer.echo(f"Wrote {output}: {what} and the confidences for {len(prediction.labels)} rows.")
