"""MATLAB files, as the multi-label literature ships them: a matrix of features and one of labels."""

import io
import math
import re
from pathlib import Path

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, listing
from lcos_meka._utils.records import Record
from lcos_meka.data.matrices import Matrix, beside, dense, stack_rows, tidy
from lcos_meka.data.names import find_columns
from lcos_meka.data.table import Column, Table
from lcos_meka.formats.compression import check_size
from lcos_meka.formats.reading import Reading, Remarks
from lcos_meka.schema.cells import Declared

_FEATURES = re.compile(r"data|features?|^x|_x$", re.IGNORECASE)
_LABELS = re.compile(r"targets?|labels?|^y|_y$", re.IGNORECASE)


def read_matlab(content: bytes, path: Path, reading: Reading, remarks: Remarks, name: str) -> Declared:
    """Pairs such as train_data and train_target follow each other, unless `reading.sheet` names some."""
    from scipy.io import loadmat, whosmat

    try:
        shapes = [shape for _, shape, kind in whosmat(io.BytesIO(content)) if kind != "sparse"]
        check_size(path, 8 * sum(map(math.prod, shapes)))
        variables = {key: value for key, value in loadmat(io.BytesIO(content)).items() if key[0] != "_"}
    except DataError:
        raise
    except Exception as error:  # SciPy raises nearly any kind for a damaged file.
        raise DataError(
            f"{path} cannot be read as a MATLAB file ({error}). Save it again with -v7."
        ) from None
    features, labels = (_by_part(variables, pattern) for pattern in (_FEATURES, _LABELS))
    parts = sorted(features.keys() & labels.keys(), key=lambda part: (not part.startswith("tr"), part))
    if not parts:
        raise DataError(
            f"{path} has {listing(variables)}, but no two matrices named as data and target, features and "
            "labels, or X and Y. Rename them."
        )
    if reading.sheet is not None:
        parts = [parts[place] for place in find_columns(parts, str(reading.sheet), "part")]
    elif "" in parts:
        parts = [""]
    unchosen = tuple(parts) if len(parts) > 1 and reading.sheet is None else ()
    if unchosen:
        remarks.notes.append(f"Read the rows of {listing(parts)} in turn. --sheet names one part alone.")
    pairs = [_by_rows(features[part], labels[part], path) for part in parts]
    if len({(X.shape[1], Y.shape[1]) for X, Y in pairs}) > 1:
        raise DataError(
            f"The parts {listing(parts)} of {path} differ in their columns. Name one with --sheet."
        )
    X, Y = map(stack_rows, zip(*pairs, strict=True))
    names = [*(f"x{j + 1}" for j in range(X.shape[1])), *(f"y{j + 1}" for j in range(Y.shape[1]))]
    return Declared(Table.of(map(Column, names), beside(X, Y), f"{name}: -C {-Y.shape[1]}"), unchosen)


def _by_part(variables: Record, pattern: re.Pattern[str]) -> dict[str, Matrix]:
    """The numeric matrices whose names have the pattern, by the rest of the name."""
    numeric = {
        name: value for name, value in variables.items() if value.ndim == 2 and value.dtype.kind in "biuf"
    }
    return {
        pattern.sub("", name).strip("_").lower(): value
        for name, value in numeric.items()
        if pattern.search(name)
    }


def _by_rows(X: Matrix, Y: Matrix, path: Path) -> tuple[Matrix, np.ndarray]:
    for features, labels in ((X, Y), (X, Y.T), (X.T, Y.T), (X.T, Y)):
        if features.shape[0] == labels.shape[0]:
            features = tidy(features) if sparse.issparse(X) else features.astype(float)
            return features, dense(labels).astype(float)
    raise DataError(
        f"In {path}, features of shape {X.shape} do not fit labels of shape {Y.shape}. Mend them."
    )
