import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note, print_table, start_java_for
from lcos_meka.cli.resampled import HONEST_TEST, refusal


@options.reads_file
def run(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="From train.")],
    file: options.DataFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Write a page with precision-recall curves here."),
    ] = None,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Score a model on a labelled file that it was not trained on."""
    start_java_for(reading, file)
    from lcos_meka import load_model
    from lcos_meka._utils.atomic import check_output
    from lcos_meka.classifiers.metrics import METRICS
    from lcos_meka.models.new_rows import read_for_model
    from lcos_meka.models.predictions import doubtful_features
    from lcos_meka.models.saved import training_digest
    from lcos_meka.models.training_rows import rows_digest
    from lcos_meka.report.evaluation import OUTPUTS, absent_labels, evaluation

    for path in [output / name for name in OUTPUTS] if output else ():
        check_output(path, [model, file])
    fitted = load_model(model)
    rows = read_for_model(fitted, file, reading, with_labels=True)
    if rows.is_resampled:
        raise refusal(file, reading, *HONEST_TEST)
    assert rows.Y is not None
    prediction = fitted.predict_with_confidences(rows.table)
    found = evaluation(rows.Y, prediction, fitted.label_names_)
    notes = [*rows.notes, *doubtful_features(fitted, rows.table), *absent_labels(found)]
    title = f"{model.name} on {file.name}"
    heading = f"{found['rows']} rows"
    if training_digest(model) == rows_digest(fitted, rows.table):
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
        print_labels(found)
    if output is not None:
        from lcos_meka.report.evaluation_page import write_evaluation

        write_evaluation(output, title, found, rows.Y, prediction.confidences, notes)
        typer.echo(f"\nWrote {output / OUTPUTS[0]}, and {' and '.join(OUTPUTS[1:])} beside it.", err=as_json)


def print_labels(found: Mapping[str, Any], more: Mapping[str, Iterable[float]] | None = None) -> None:
    """A line for each label of an evaluation, with `more` columns by title."""
    from lcos_meka.report.evaluation import LABEL_COLUMNS

    more = more or {}
    lines = zip(found["labels"].items(), *more.values(), strict=True)
    print_table(
        ["Label", *LABEL_COLUMNS.values(), *more],
        ([name, *(figures[key] for key in LABEL_COLUMNS), *rest] for (name, figures), *rest in lines),
    )
