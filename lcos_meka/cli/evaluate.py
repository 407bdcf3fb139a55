import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from lcos_meka._utils.errors import DataError
from lcos_meka.cli import options
from lcos_meka.cli.labels import print_labels
from lcos_meka.cli.output import note, print_table, start_java_for
from lcos_meka.cli.resampled import HONEST_TEST, refusal


@options.reads_file
def run(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="From train.")],
    file: options.DataFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", help="Write a page with each label's curve and mistakes."
        ),
    ] = None,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Score a model on a labelled file that it was not trained on."""
    start_java_for(reading, file)
    from lcos_meka import load_model
    from lcos_meka._utils.atomic import check_output
    from lcos_meka.classifiers.evaluation import absent_labels, evaluation
    from lcos_meka.classifiers.metrics import METRICS
    from lcos_meka.formats.loading import check_one_part
    from lcos_meka.models.new_rows import read_for_model
    from lcos_meka.models.predictions import doubtful_features
    from lcos_meka.models.saved import read_card
    from lcos_meka.models.training_rows import suspected_rows

    if output is not None:
        from lcos_meka.report.evaluation_page import OUTPUTS, write_evaluation

        for name in OUTPUTS:
            check_output(output / name, [model, file, reading.labels_file or file])
    fitted = load_model(model)
    card = read_card(model)
    rows = read_for_model(fitted, file, reading, with_labels=True)
    check_one_part(rows)
    if rows.lineage is not None:
        raise refusal(file, reading, *HONEST_TEST)
    suspected = suspected_rows(fitted, card, rows)
    numbers = (~suspected | suspected.all()).nonzero()[0] + 1
    if len(numbers) < len(rows):
        left_out = (
            f"{file.name} holds rows that the model was trained on. The scores are without the "
            f"{suspected.sum():,} rows that may be such. An eighth of any new rows look so by chance."
        )
        rows = replace(rows.take(~suspected), notes=(*rows.notes, left_out))
    if not (rows.Y == 1).any():
        raise DataError(
            f"No row of {file} has any of the model's labels, so there is nothing to score. "
            "Give labelled rows, or run predict."
        )
    prediction = fitted.predict_with_confidences(rows)
    found = evaluation(rows.Y, prediction, fitted.label_names_)
    notes = [*rows.notes, *doubtful_features(fitted, rows), *absent_labels(found)]
    title = f"{model.name} on {file.name}"
    heading = f"{found['rows']} rows"
    if suspected.all():
        found["training_scores"] = True
        title = f"Training scores of {title}"
        heading = f"Training scores, {heading}"
        notes.append(
            f"These are training scores: the model was trained on the rows of {file.name}, and will do worse "
            "on new ones. Set test rows aside with lcos-meka split before you train."
        )
    for text in notes:
        note(text)
    if as_json:
        typer.echo(json.dumps(found, indent=2))
    else:
        overall = ((name, "n/a" if found[key] is None else found[key]) for key, name in METRICS.items())
        print_table([heading, ""], overall)
        typer.echo()
        print_labels(found, where_all="-o DIR and --json give them all.")
    if output is not None:
        write_evaluation(output, title, found, rows, numbers, prediction, notes)
        typer.echo(f"\nWrote {output / OUTPUTS[0]}, and {' and '.join(OUTPUTS[1:])} beside it.", err=as_json)
