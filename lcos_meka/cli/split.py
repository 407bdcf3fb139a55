from pathlib import Path
from typing import Annotated

import typer

from lcos_meka._utils.errors import ParameterError, listing
from lcos_meka.cli import options
from lcos_meka.cli.output import note, print_table, read, start_java_for
from lcos_meka.cli.resampled import HONEST_TEST, refusal


@options.reads_file
def run(
    file: options.DataFile,
    train: Annotated[Path, typer.Option(metavar="OUT", help="The file for the training rows.")],
    test: Annotated[Path, typer.Option(metavar="OUT", help="The file for the test rows.")],
    test_size: Annotated[
        float, typer.Option(metavar="SHARE", help="The share of the rows to test on.")
    ] = 0.2,
    seed: options.Seed = 0,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Split a file into training and test rows, with about the same share of each label in both."""
    if not 0 < test_size < 1:
        raise ParameterError(f"--test-size must be above 0 and below 1, such as 0.2; got {test_size:g}.")
    if train.resolve() == test.resolve():
        raise ParameterError(f"--train and --test both name {train}. Give each a file of its own.")
    start_java_for(reading, file, train, test)
    from lcos_meka._utils.atomic import together
    from lcos_meka.folds.related import related
    from lcos_meka.folds.splitting import fold_notes, stratified_split
    from lcos_meka.formats.saving import check_destination, save, unmarked_columns

    data = read(file, reading)
    if data.lineage is not None:
        raise refusal(file, reading, *HONEST_TEST)
    for path in (train, test):
        check_destination(path, data.origin.files, data)
    data = related(data)
    parts = stratified_split(data, test_size, random_state=seed)
    with together():  # New training rows beside old test rows would overlap.
        notes = [*fold_notes(data), *save(parts[0], train), *save(parts[1], test)]
    notes += unmarked_columns(parts[0], train)

    counts = [(part.Y == 1).sum(axis=0).tolist() for part in parts]
    rows = list(zip(data.label_names, *counts, strict=True))
    print_table(["Label", "Training rows", "Test rows"], rows)
    if one_sided := [name for name, *sides in rows if any(sides) and not all(sides)]:
        notes.append(f"Too few rows or groups have {listing(one_sided)} for both files to get some.")
    for text in dict.fromkeys(notes):
        note(text)
    typer.echo(f"Wrote {train} with {len(parts[0])} rows and {test} with {len(parts[1])}.")
