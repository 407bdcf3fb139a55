"""Multi-label LIBSVM text: each line has its labels' numbers, then `index:value` for what is not 0."""

import io
import re
from pathlib import Path

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, listing
from lcos_meka._utils.resources import check_fits
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import MARK, mark_of
from lcos_meka.data.matrices import stored, tidy
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import Column, Table, label_column, number_text
from lcos_meka.formats.compression import as_utf8, writing
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.schema.cells import Declared

# Every index up to the highest becomes a column, so one stray number could fill the memory.
MOST_FEATURES = 2_000_000
_FEATURE = re.compile(r"f(\d+)")
_SIZES = re.compile(rb"(\d+) \d+ \d+[ \r]*\n")


def read_libsvm(
    content: bytes, path: Path, reading: Reading, remarks: Remarks, name: str, schema: Schema
) -> Declared:
    """Features named f1, f2 and so on by their index, then the labels.

    The relation has the mark of resampled data, if the first line's comment has one.
    The format leaves out zeros, so the `schema`'s features and labels get a column even if no line has them.
    """
    from sklearn.datasets import load_svmlight_file

    content = as_utf8(content, path, reading.encoding)
    if sizes := _SIZES.match(content):
        content = content[sizes.end() :]
        remarks.notes.append("Skipped line 1, which gives the numbers of rows, features and labels.")
    try:
        X, label_sets = load_svmlight_file(io.BytesIO(content), multilabel=True, zero_based=True)
    except (ValueError, OverflowError) as error:
        raise DataError(
            f"{path} is not multi-label LIBSVM text ({error}). A line is like: 0,3 1:0.5 7:2"
        ) from None
    skipped = len(content.splitlines()) - X.shape[0]
    if sizes and not X.shape[0] <= int(sizes[1]) <= X.shape[0] + skipped:
        raise DataError(
            f"Line 1 of {path} gives {int(sizes[1])} rows, and the file has {X.shape[0]}. "
            "Check that it is whole, or delete that line."
        )
    if skipped:
        remarks.notes.append(f"Skipped {skipped} line(s) that are empty or hold only a comment.")
    needed = [int(match[1]) for name in schema.used_names if (match := _FEATURE.fullmatch(name))]
    first = int(0 not in X.indices and 0 not in needed)
    end = max(X.shape[1], max(needed, default=0) + 1)
    if end > MOST_FEATURES:
        raise DataError(f"{path} numbers features up to {end - 1:,}, past the limit of {MOST_FEATURES:,}.")
    X.resize(X.shape[0], end)

    found = {label for row in label_sets for label in row}
    numbers = sorted(found | {float(name) for name in schema.label_names if re.fullmatch(r"-?\d+", name)})
    if not numbers and not schema.columns:
        raise DataError(f"No line of {path} has a label. A line is like: 0,3 1:0.5 7:2")
    check_fits(f"A table of {X.shape[0]:,} rows and {len(numbers):,} labels", 11 * X.shape[0] * len(numbers))
    places = np.searchsorted(numbers, [label for row in label_sets for label in set(row)])
    starts = np.cumsum([0, *(len(set(row)) for row in label_sets)])
    Y = sparse.csr_matrix((np.ones(len(places)), places, starts), (X.shape[0], len(numbers)))
    columns = (
        *(Column(f"f{j}") for j in range(first, end)),
        *(label_column(number_text(n)) for n in numbers),
    )
    mark = MARK.search(content.partition(b"\n")[0].decode())
    relation = f"{name}{mark[0] if mark else ''}: -C {-len(numbers)}"
    return Declared(Table.of(columns, tidy(sparse.hstack([X[:, first:], Y])), relation))


def check_libsvm(data: Dataset, path: Path) -> None:
    if np.isnan(stored(data.X)).any() or np.isnan(data.Y).any():
        lost = ["missing values or unknown labels"]
    else:
        lost = []
    lost += ["row weights"] if np.any(data.weights != 1) else []
    lost += [f"the column {c.name!r}" for c in data.columns if c.role == "carried"]
    lost += [f"the nominal column {c.name!r}" for c in data.features if len(c.values) > 2]
    if lost:
        raise DataError(f"LIBSVM text cannot hold {', '.join(lost[:3])}. Write {path.stem} as .arff or .csv.")


def write_libsvm(data: Dataset, path: Path) -> list[str]:
    """scikit-learn's writer is not used, since it rounds to 16 digits and renumbers the labels."""
    check_libsvm(data, path)
    notes = []
    labels = data.label_names
    indices = [int(match[1]) for name in data.feature_names if (match := _FEATURE.fullmatch(name))]
    if len(indices) < len(data.features) or indices != sorted(set(indices)):
        indices = list(range(1, len(data.features) + 1))
        notes.append("LIBSVM text has no names, so the features are numbered from 1.")
    if not all(re.fullmatch(r"0|-?[1-9]\d*", name) for name in labels):
        notes.append(f"The labels are numbered from 0, in the order {listing(labels)}.")
        labels = [str(j) for j in range(len(labels))]
    X = tidy(data.X)
    with writing(path, "ascii") as stream:
        for row, has in enumerate(data.Y):
            part = slice(*X.indptr[row : row + 2])
            cells = [
                f"{indices[j]}:{number_text(v)}" for j, v in zip(X.indices[part], X.data[part], strict=True)
            ]
            # A stated zero keeps a line from being empty, and the first line says how wide the table is.
            if indices and (not cells or (row == 0 and X.indices[part][-1] < len(indices) - 1)):
                cells.append(f"{indices[-1]}:0")
            if row == 0 and data.lineage is not None:
                cells.append(f"# {mark_of(data.lineage, data.Y)}")
            stream.write(f"{','.join(labels[j] for j in np.flatnonzero(has))} {' '.join(cells)}\n")
    return notes
