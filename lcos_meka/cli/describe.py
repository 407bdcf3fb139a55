import json
import zipfile
from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options
from lcos_meka.cli.output import note, plain, print_table, read, start_java_for

_FIGURES = {
    "rows": "Rows",
    "features": "Features",
    "used_features": "Features used",
    "cardinality": "Cardinality",
    "density": "Density",
    "label_sets": "Label sets",
    "mean_ir": "MeanIR",
    "max_ir": "MaxIR",
    "cvir": "CVIR",
    "scumble": "SCUMBLE",
    "rows_with_unknown_labels": "Rows with unknown labels",
}


@options.reads_file
def run(
    file: options.DataFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw four pictures into this folder.")
    ] = None,
    plot_label: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose boundaries to draw; by default a minority label's."),
    ] = None,
    seed: options.Seed = 0,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Say how imbalanced a file's labels are, or what a model is, was trained on and scored."""
    if _is_model(file):
        from lcos_meka.cli.model_card import describe_model

        describe_model(file, as_json)
        return
    start_java_for(reading, file)
    from lcos_meka import describe, show_progress
    from lcos_meka._utils.atomic import check_writable

    if plot is not None:
        check_writable(plot)
    data = read(file, reading)
    facts = describe(data)
    if as_json:
        typer.echo(json.dumps(facts, indent=2))
    else:
        figures = ((title, "n/a" if facts[key] is None else facts[key]) for key, title in _FIGURES.items())
        print_table([plain(data.name), ""], figures)
        typer.echo()
        rows = (
            (
                name,
                count,
                facts["irlbl"][name] or "n/a",
                "minority" if name in facts["minority_labels"] else "",
            )
            for name, count in facts["labels"].items()
        )
        print_table(["Label", "Rows", "IRLbl", ""], rows)
    if plot is not None:
        from lcos_meka.report.data_plots import write_pictures

        with show_progress():
            written = write_pictures(data, plot, plot_label, seed)
        note(f"Drew {', '.join(map(str, written))}.")


def _is_model(path: Path) -> bool:
    return path.suffix == ".model" or (zipfile.is_zipfile(path) and zipfile.Path(path, "arrays.npz").exists())
