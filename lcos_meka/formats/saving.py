"""`save`: the format follows from the file's name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lcos_meka._utils.atomic import check_output
from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import PARENT_COLUMNS, SYNTHETIC_COLUMN
from lcos_meka.formats import arff, libsvm
from lcos_meka.formats.reading import SHEET_FORMATS, format_named
from lcos_meka.formats.relatives import write_relatives
from lcos_meka.formats.sheets.writing import write_sheet
from lcos_meka.schema.contents import is_id_name
from lcos_meka.schema.kinds import counts_rows
from lcos_meka.schema.label_columns import own_columns
from lcos_meka.schema.rewriting import with_vectors_gathered


def save(data: Dataset, path: str | Path, *, mark: bool = True) -> list[str]:
    """Write a data set whole or not at all, and never over a file that it was read from.

    Parameters
    ----------
    data : Dataset
    path : str or Path
        Its ending chooses the format: .arff (with Mulan's XML file beside it), .csv, .tsv, .xlsx,
        .parquet, .json, .jsonl or .svm. A further .gz or .bz2 compresses it.
    mark : bool, default=True
        Resampled data says so in the file: in ARFF's relation, in a comment of LIBSVM text, and in the
        column lcos_synthetic of other tables. False leaves that out.

    Returns
    -------
    list of str
        Notes on whatever had to change for the format's sake.

    Examples
    --------
    >>> import tempfile
    >>> from lcos_meka import load, make_imbalanced, save
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     notes = save(make_imbalanced(50, random_state=0), f"{folder}/plots.csv")
    ...     len(load(f"{folder}/plots.csv", labels=-6))
    50
    """
    path = Path(path)
    check_destination(path, data.origin.files)
    data = _marked_for(path, data) if mark else replace(data, lineage=None)
    return _write(data, path) + write_relatives(data, path)


def _write(data: Dataset, path: Path) -> list[str]:
    if format_named(path) in SHEET_FORMATS:
        return write_sheet(data, path)
    if format_named(path) == "libsvm":
        return libsvm.write_libsvm(with_vectors_gathered(data), path)
    return arff.write_arff(with_vectors_gathered(data), path)


def _marked_for(path: Path, data: Dataset) -> Dataset:
    """Weka would learn from a column, so formats that have another place for the mark get none unasked."""
    if data.lineage is None:
        return data
    if format_named(path) not in ("arff", "libsvm"):
        return data.with_provenance([SYNTHETIC_COLUMN])
    own = own_columns(data.carried_names)
    if SYNTHETIC_COLUMN in own and own.keys().isdisjoint(PARENT_COLUMNS):
        return data.without([own[SYNTHETIC_COLUMN]])
    return data


def unmarked_columns(data: Dataset, path: Path) -> list[str]:
    """A note on the unused columns that would be features when the file is read, as no format marks them."""
    own = own_columns(data.carried_names).values()
    unused = [
        c for c in data.columns if c.content == "ignored" or (c.content == "id" and c.kind == "numeric")
    ]
    names = [
        column.name
        for column in unused
        if column.name not in (*own, data.read_by.groups, data.read_by.time) and not is_id_name(column.name)
        if not (column.kind == "numeric" and counts_rows(data.cells(column)[data.original_rows]))
    ]
    if names:
        return [f"When you read {path.name}, give {listing(names, 20)} to --ignore."]
    return []


def check_destination(path: Path, inputs: Sequence[Path], data: Dataset | None = None) -> None:
    """Refuse, before the work, an output that could not be written. `data` lets its labels be checked too."""
    kind = format_named(path)
    if kind in (None, "matlab") or path.suffix.lower() in (".xlsm", ".zip"):
        raise DataError(
            f"{path.name} is not in a supported format. End its name with .arff, .csv, .tsv, .xlsx, "
            ".parquet, .json, .jsonl or .svm, and with .gz or .bz2 to compress it."
        )
    check_output(path, inputs)
    if data is not None and kind == "arff":
        arff.xml_to_write(data, path)
    if data is not None and kind == "libsvm":
        libsvm.check_libsvm(_marked_for(path, data), path)
