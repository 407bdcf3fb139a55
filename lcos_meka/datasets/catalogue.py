"""The papers' data sets by name: from a local folder, or downloaded and checked by hash."""

import logging
import os
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from pathlib import Path

import platformdirs

from lcos_meka._utils.errors import DataError, unknown
from lcos_meka._utils.records import Record
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.joining import followed_by
from lcos_meka.datasets.preparation import Preparation
from lcos_meka.formats.loading import load

DATA_VARIABLE = "LCOS_MEKA_DATA"
MIRROR_VARIABLE = "LCOS_MEKA_MIRROR"
CATALOGUE: Record = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def load_dataset(name: str, folder: str | Path | None = None, *, prepare: bool = True) -> Dataset:
    """A public data set by name. The train and test files of birds and scene are merged, in that order.

    Parameters
    ----------
    name : str
        flags, birds, medical, scene, yeast, enron, corel5k, bibtex, rcv1subset1, rcv1subset2,
        yahoo-arts, yahoo-education, stackex-chemistry, stackex-chess, stackex-cooking,
        stackex-philosophy, cal500 or emotions.
    folder : path, optional
        Where its files are, directly or in a subfolder of its name; by default LCOS_MEKA_DATA.
        Any that are not there are downloaded once into the user's cache, and checked by SHA-256.
    prepare : bool, default=True
        Keep only the labels, features and rows that the LCOS paper kept.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> from lcos_meka import load_dataset
    >>> load_dataset("flags")  # doctest: +SKIP
    Dataset('flags': 194 rows, 19 features, 7 labels)
    """
    data = reduce(followed_by, published_parts(name, folder))
    if prepare:
        return published_preparation(name).apply(data)
    return data


def published_parts(name: str, folder: str | Path | None = None) -> list[Dataset]:
    """A data set's one file, or its training file and its test file."""
    name = _known(name)
    folder = folder or os.environ.get(DATA_VARIABLE)
    *parts, xml = (_find(name, file, folder) for file in CATALOGUE[name]["files"])
    # The papers draw their folds row by row.
    loaded = (load(part, labels=xml, independent_rows=True) for part in parts)
    return [replace(data, origin=replace(data.origin, relation=name), notes=()) for data in loaded]


def published_preparation(name: str) -> Preparation:
    return Preparation(**CATALOGUE[_known(name)]["prepare"])


def _known(name: str) -> str:
    name = name.strip().lower()
    if name not in CATALOGUE:
        raise DataError(unknown("data set", name, CATALOGUE))
    return name


def _find(dataset: str, file: Mapping[str, str], folder: str | Path | None) -> Path:
    name = file["name"]
    for path in (Path(folder, dataset, name), Path(folder, name)) if folder else ():
        if path.is_file():
            return path
    by_hand = f"Put {name} in a folder, and name that with --data or {DATA_VARIABLE}."
    if "url" not in file:
        raise DataError(
            f"{dataset} has no fixed address. The R package mldr.datasets has it; docs/reference/studies.md "
            f"says how. {by_hand}"
        )
    import pooch

    mirror = os.environ.get(MIRROR_VARIABLE)
    url = f"{mirror.rstrip('/')}/{dataset}/{name}" if mirror else file["url"]
    pooch.get_logger().setLevel(logging.WARNING)
    cache = platformdirs.user_cache_path("lcos-meka") / dataset
    try:
        return Path(pooch.retrieve(url, f"sha256:{file['sha256']}", name, cache))
    except OSError as error:
        raise DataError(f"{url} could not be downloaded ({type(error).__name__}). {by_hand}") from None
    except ValueError:
        raise DataError(f"{url} served a file with the wrong SHA-256, which was deleted. {by_hand}") from None
