"""`describe` for a saved model."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from lcos_meka import load_model
from lcos_meka._utils.records import Record
from lcos_meka.cli.labels import overall, print_choices, print_labels
from lcos_meka.cli.output import features_text, plain, print_table
from lcos_meka.methods.spelling import method_text
from lcos_meka.models.saved import read_card
from lcos_meka.models.training_rows import holds_training_rows
from lcos_meka.schema.flags import as_flags
from lcos_meka.schema.remarks import column_uses

if TYPE_CHECKING:
    from lcos_meka._utils.types import Estimator


def describe_model(path: Path, as_json: bool) -> None:
    model: Estimator = load_model(path)
    card = read_card(path)
    schema = model.schema_
    facts: Record = card | {
        "method": method_text(model),
        "labels": model.label_names_,
        "features": schema.feature_names,
        "used_features": schema.used_names,
        "reading": dict(schema.options),
        "holds_training_rows": holds_training_rows(model),
    }
    if as_json:
        typer.echo(json.dumps(facts, indent=2))
        return
    if "rows" in card:
        size = f"{card['rows']} rows of {card['file'] or 'a Dataset'}"
    else:
        size = "not recorded"
    lines = {
        "Method": facts["method"],
        "Saved by": f"lcos-meka {card['libraries']['lcos-meka']}",
        "Trained on": size,
        "Read with": " ".join(as_flags(schema.options)),
        "Takes": features_text(schema),
        "Columns": column_uses(schema.columns, ""),
        "Labels": len(facts["labels"]),
        "Holds training rows": "yes" if facts["holds_training_rows"] else "no",
    }
    for title, text in lines.items():
        if text:
            typer.echo(plain(f"{title}: {text}"))
    if found := card.get("out_of_fold"):
        typer.echo(f"\nOut of fold: {overall(found)}")
        print_labels(found, {"Threshold": model.thresholds_})
    else:
        typer.echo("\nIt keeps no scores. lcos-meka evaluate measures them on rows that it has not seen.")
        print_table(
            ["Label", "Training rows"],
            (card.get("label_rows") or dict.fromkeys(facts["labels"], "n/a")).items(),
        )
    typer.echo()
    print_choices(model)
