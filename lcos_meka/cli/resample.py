from pathlib import Path
from typing import Annotated

import typer

from lcos_meka._utils.errors import listing
from lcos_meka.cli import options
from lcos_meka.cli.output import note, print_table, read, start_java_for


@options.reads_file
def run(
    file: options.DataFile,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="An .arff, .csv, .tsv, .xlsx, .parquet or .svm file to write."),
    ],
    sampler: Annotated[str, typer.Option(help="Such as taught, lcos, mlsol or remedial+mlros.")] = "lcos",
    settings: options.Settings = None,
    seed: options.Seed = 0,
    provenance: Annotated[
        bool, typer.Option("--provenance", help="Add columns that mark new rows and name their parents.")
    ] = False,
    mark: Annotated[
        bool,
        typer.Option(help="Say in the file that it is resampled: in ARFF's relation, or as lcos_synthetic."),
    ] = True,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Resample a training file. To score a sampler, use compare."""
    start_java_for(reading, file, output)
    from lcos_meka import make_sampler, save, show_progress
    from lcos_meka._utils.expressions import parse_settings
    from lcos_meka.data.measures import positives
    from lcos_meka.formats.reading import format_named
    from lcos_meka.formats.saving import check_destination, unmarked_columns
    from lcos_meka.samplers.whole import broken_columns

    method = make_sampler(sampler, parse_settings(settings or ()), seed)
    check_destination(output, [file])
    data = read(file, reading)
    check_destination(output, data.origin.files, data)
    if format_named(output) == "libsvm" and method.get_params().get("row_weight", 1) is None:
        method.set_params(row_weight=1)
        note("LIBSVM text has no row weights, so the new rows get none. They can help more as ARFF.")
    with show_progress():
        result, _ = method.resample_quietly(data)
    method.check_labels_were_known(data, result)
    notes = list(method.notes_)
    broken = broken_columns(data, result) if "keep_whole" in method.get_params() else []
    if broken:
        notes.append(
            "New rows hold fractions, or no single 1, in whole-number or one-hot columns: "
            f"{listing(broken)}. --set keep_whole=true prevents that."
        )
    if provenance:
        result = result.with_provenance()
    for text in (*notes, *save(result, output, mark=mark), *unmarked_columns(result, output)):
        note(text)
    print_table(
        ["Label", "Before", "After"],
        zip(data.label_names, positives(data.Y), positives(result.Y), strict=True),
    )
    added = int(method.is_synthetic_.sum())
    typer.echo(
        f"\nWrote {output}: {len(result)} rows ({added} added, {len(data) + added - len(result)} removed)."
    )
