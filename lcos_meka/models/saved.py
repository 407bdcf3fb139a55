"""Saved models: a zip of a JSON manifest, arrays and Java learners as Weka serialises them. No pickles.

The manifest holds each object's parameters and the state that its class declares; see `Stored`.
"""

import io
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.atomic import check_output, replacing
from lcos_meka._utils.errors import DataError, JavaError, ParameterError, explain, listing
from lcos_meka._utils.expressions import names_a_class
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import KINDS, Stored, kind_of
from lcos_meka._utils.types import Estimator
from lcos_meka._utils.versions import versions
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.table import Column
from lcos_meka.java.model import JavaModel
from lcos_meka.methods.registry import needs_java
from lcos_meka.models.card import card_of
from lcos_meka.models.new_rows import schema_of_card
from lcos_meka.models.training_rows import marks_of
from lcos_meka.teaching import classifier, sampler  # noqa: F401  (a model may hold their kinds)

VERSION = 4
"""All are laid out alike. Version 1 holds undeclared attributes too, 3 the feature step, and 4 the schema."""
# A small zip can expand without bound, so sizes are checked before anything is read.
MOST_BYTES = 4 * 2**30
MOST_MANIFEST_BYTES = 256 * 2**20
_MANIFEST = "manifest.json"
_ARRAYS = "arrays.npz"
_PART = "A part of the model"


def save_model(
    model: MultiLabelClassifier,
    path: str | Path,
    inputs: Iterable[Path] = (),
    *,
    trained_on: Dataset | None = None,
) -> None:
    """Write a fitted classifier of this package to a file that later releases can open.

    Parameters
    ----------
    model : classifier
        Made only of this package's samplers and classifiers. Store others with joblib.
    path : str or path
        The file, which is written whole or not at all.
    inputs : list of paths, optional
        Files that must not be written over.
    trained_on : Dataset, optional
        The file keeps its name and size, any out-of-fold scores, and a coarse sketch of its original rows,
        by which `lcos-meka evaluate` knows them again.

    Examples
    --------
    >>> from lcos_meka import MLkNN, load_model, make_imbalanced, save_model
    >>> save_model(MLkNN(k_neighbors=5).fit(make_imbalanced(100, random_state=0)), "my.model")
    >>> load_model("my.model")
    MLkNN(k_neighbors=5)
    """
    check_savable(model)
    check_is_fitted(model)
    check_output(Path(path), inputs)
    stated: Record = {"labels": model.label_names_}
    if trained_on is not None:
        stated |= marks_of(model, trained_on.take(trained_on.original_rows))
        stated |= card_of(model, trained_on)
    with replacing(Path(path)) as temporary:
        _write(model, temporary, path, **stated)


def part_from_bytes(content: bytes) -> Any:
    """The feature step in a Weka model of release 0.2, which is laid out as a saved model is."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return _read(archive, _PART)


def _write(value: Stored, target: Path, name: str | Path, **stated: object) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        writer = _Writer(archive)
        manifest = {"version": VERSION, "libraries": versions(), "model": writer.write(value)}
        manifest |= {**stated, "columns": list(map(_stated_fields, writer.columns))}
        archive.writestr(_MANIFEST, json.dumps(manifest))
        with archive.open(_ARRAYS, "w", force_zip64=True) as stream:
            np.savez(stream, allow_pickle=False, **writer.arrays)
        _check_size(archive, name)


def check_savable(model: Estimator) -> None:
    """Refuse a model, fitted or not, that holds anyone else's method."""
    if isinstance(model, list | tuple):
        for part in model:
            check_savable(part)
    elif kind_of(model):
        check_savable(list(_parameters(model).values()))
    elif hasattr(model, "fit") or hasattr(model, "fit_resample") or _is_import_path(model):
        raise _not_ours(model)


def load_model(path: str | Path) -> MultiLabelClassifier:
    """Open a model that `save_model` or `lcos-meka train` wrote, in this release or an earlier one.

    Nothing that the file names is imported or run. Java learners are read through a filter that allows
    only the classes that learners need.

    Parameters
    ----------
    path : str or path
        A model that expands to at most 4 GiB.

    Returns
    -------
    classifier
        Fitted, and ready to predict.

    Examples
    --------
    >>> from lcos_meka import MLkNN, load_model, make_imbalanced, save_model
    >>> data = make_imbalanced(100, random_state=0)
    >>> save_model(MLkNN().fit(data), "my.model")
    >>> load_model("my.model").predict(data).shape
    (100, 6)
    """
    try:
        with zipfile.ZipFile(path) as archive:
            return _read_model(archive, path)
    except (_Refusal, JavaError):
        raise
    except Exception as error:  # Damage can show as nearly any error of zipfile, json or NumPy.
        raise DataError(
            f"{path} is not a whole lcos-meka model ({explain(error)}). Make one with lcos-meka train."
        ) from None


def read_card(path: str | Path) -> Record:
    """What the file of a model that has been opened states beside it. Earlier releases stated less."""
    with zipfile.ZipFile(path) as archive:
        manifest = json.loads(archive.read(_MANIFEST))
    return {name: value for name, value in manifest.items() if name not in ("model", "columns")}


class _Refusal(DataError):
    """The file is sound, but cannot be used."""


def _read(archive: zipfile.ZipFile, path: str | Path) -> Any:
    _check_size(archive, path)
    manifest = json.loads(archive.read(_MANIFEST))
    version = manifest["version"]
    if version not in range(1, VERSION + 1):
        raise _Refusal(
            f"{path} is of format version {version}, and this lcos-meka reads up to {VERSION}. Upgrade it."
        )
    with np.load(io.BytesIO(archive.read(_ARRAYS)), allow_pickle=False) as arrays:
        _check_size(arrays.zip, path)
        return _Reader(archive, arrays, manifest["columns"]).read(manifest["model"])


def _read_model(archive: zipfile.ZipFile, path: str | Path) -> MultiLabelClassifier:
    model = _read(archive, path)
    if not isinstance(model, MultiLabelClassifier):
        raise DataError("it holds no classifier")
    check_is_fitted(model)
    if model._schema is None:
        model._schema = schema_of_card(model.schema_, json.loads(archive.read(_MANIFEST)))
    if not needs_java(model):  # Shows arrays that do not fit each other.
        model.answer(np.zeros((1, len(model._learned_columns))))
    return model


def _check_size(archive: zipfile.ZipFile, path: str | Path) -> None:
    """zipfile expands no member past the size that it states."""
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes.values()) > MOST_BYTES or sizes.get(_MANIFEST, 0) > MOST_MANIFEST_BYTES:
        raise _Refusal(
            f"{path} expands to {sum(sizes.values()) >> 20:,} MiB. The limit for a model is "
            f"{MOST_BYTES >> 20:,} MiB, of which {MOST_MANIFEST_BYTES >> 20} for its manifest. "
            "Train a smaller one, or store it with joblib."
        )


def _parameters(value: object) -> Record:
    if isinstance(value, BaseEstimator):
        return value.get_params(deep=False)
    return {}


def _stated_fields(column: Column) -> Record:
    """Those that are not at their defaults, since a text makes tens of thousands of columns."""
    return {name: value for name, value in vars(column).items() if value != getattr(Column, name, None)}


def _column(stored: Record) -> Column:
    column = Column(stored["name"])
    column.__setstate__(
        {name: tuple(part) if isinstance(part, list) else part for name, part in stored.items()}
    )
    return column


def _is_import_path(value: object) -> bool:
    return isinstance(value, str) and names_a_class(value)


def _not_ours(value: object) -> ParameterError:
    name = value if isinstance(value, str) else type(value).__name__
    return ParameterError(
        f"A saved model holds no pickles and imports nothing by name, so it cannot hold {name}. "
        "Store the model from Python with joblib.dump."
    )


class _Writer:
    """Turns a value into JSON in which every dict is one tag and its content."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.arrays: Record = {}
        self.columns: dict[Column, int] = {}

    def write(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, np.random.Generator | np.random.RandomState):
            return None
        if isinstance(value, tuple) and value and isinstance(value[0], Column):
            return {"columns": [self.columns.setdefault(column, len(self.columns)) for column in value]}
        if isinstance(value, list | tuple | range):
            return [self.write(item) for item in value]
        if isinstance(value, dict):
            return {"pairs": self.write(list(value.items()))}
        if isinstance(value, np.ndarray):
            self.arrays[name := f"array{len(self.arrays)}"] = value
            return {"array": name}
        if sparse.issparse(value):
            rows = value.tocsr()
            return {"csr": self.write([rows.data, rows.indices, rows.indptr, rows.shape])}
        if isinstance(value, JavaModel):
            self._archive.writestr(name := f"java/{len(self._archive.filelist)}.model", value.to_bytes())
            return {"java": name}
        kind = kind_of(value)
        if kind is None:
            raise _not_ours(value)
        state = {name: getattr(value, held) for name, held in value._state.items() if hasattr(value, held)}
        return {kind: {name: self.write(part) for name, part in (_parameters(value) | state).items()}}


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, arrays: Any, columns: list[Record]) -> None:
        self._archive = archive
        self._arrays = arrays
        self._columns = list(map(_column, columns))

    def read(self, stored: object) -> Any:
        if not isinstance(stored, dict):
            if isinstance(stored, list):
                return [self.read(item) for item in stored]
            return stored
        ((tag, content),) = stored.items()
        if tag == "columns":
            return tuple(self._columns[number] for number in content)
        if tag == "pairs":
            return dict(self.read(content))
        if tag == "array":
            return self._arrays[content]
        if tag == "csr":
            *parts, shape = self.read(content)
            rows = sparse.csr_matrix(tuple(parts), shape=tuple(shape))
            rows.check_format()  # An index out of range would crash a product.
            return rows
        if tag == "java":
            return JavaModel.from_bytes(self._archive.read(content))
        return _restored(tag, {name: self.read(part) for name, part in content.items()})


def _restored(kind: str, state: Record) -> Any:
    if kind not in KINDS:
        raise DataError(f"it holds a {kind!r}, which this release does not know")
    value = object.__new__(KINDS[kind])
    value.__setstate__(state)
    _parameters(value)  # Fails if one is absent.
    is_fitted = any(name in state for name in value._state if name not in value._added)
    if is_fitted and (absent := [name for name, held in value._state.items() if not hasattr(value, held)]):
        raise DataError(f"its {kind} lacks {listing(absent)}")
    return value
