"""From a data set's entry in a specification to its rows and its split."""

import warnings
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

from lcos_meka._utils.errors import DataError, LcosMekaWarning, ParameterError
from lcos_meka._utils.parameters import FLAG, TEXT, Rule, whole
from lcos_meka._utils.records import Fields
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.joining import followed_by
from lcos_meka.data.names import fold
from lcos_meka.datasets.catalogue import CATALOGUE, published_parts, published_preparation
from lcos_meka.datasets.preparation import PAPER_DEFAULTS, Preparation
from lcos_meka.folds.related import related
from lcos_meka.folds.splitting import refuse_resampled
from lcos_meka.formats.compression import plain_name
from lcos_meka.formats.loading import read_dataset
from lcos_meka.formats.reading import Reading
from lcos_meka.schema.giveaways import check_settled
from lcos_meka.schema.inputs import from_weka, new_rows, true_labels
from lcos_meka.study.splits import NEVER_TESTED, SplitData, numbered_folds, taken_out, warn_of_parted_groups
from lcos_meka.study.treatments import TABLE, check_keys

_HONEST = 'name the sampler in the study, as in compare(original, samplers=["none", "lcos"]).'
_NAMES = TEXT | Rule(lambda v: isinstance(v, list | tuple), "a list of names")
_PATH = Rule(lambda v: isinstance(v, str | Path), "a path")
_DATASET = Rule(lambda v: isinstance(v, Dataset), "a Dataset")
_COLUMN = TEXT | Rule(lambda v: np.ndim(v) == 1, "a value for each row")
_READING_KEYS = {field.name: TEXT for field in fields(Reading) if field.name != "groups"} | {
    **dict.fromkeys(("tags", "join_by", "ignore", "nominal", "numeric", "text"), _NAMES),
    "labels": _NAMES | _PATH | Rule(lambda v: isinstance(v, int), "a count"),
    "encoder": _PATH,
    "header": FLAG,
    "header_rows": whole(1),
    "no_header": FLAG,
    "independent_rows": FLAG,
    "sheet": TEXT | whole(0),
    "min_label_rows": whole(0),
}
_KEYS = {
    **{"name": TEXT, "path": _PATH, "data": _DATASET, "prepare": FLAG | TABLE},
    **{"test": _PATH | _DATASET | FLAG, "groups": _COLUMN, "fold_column": _COLUMN, "repeats": whole(1)},
    **_READING_KEYS,
}


def as_entry(given: object) -> Fields:
    given = from_weka(given)
    if isinstance(given, Dataset):
        return {"data": given}
    if isinstance(given, Mapping):
        return given
    return {"path" if Path(str(given)).suffix else "name": str(given)}


def checked_entry(given: object, shared: Fields) -> Fields:
    """A table with a name, and with the study's `shared` keys where it has none of its own."""
    entry = {**shared, **as_entry(given)}
    check_keys(entry, _KEYS, "data set")
    _preparation(entry), _reading(entry, Path())
    if entry.get("test") is False:
        del entry["test"]
    if "test" in entry and "fold_column" in entry:
        raise ParameterError("test and fold_column both say which rows are tested. Give one of them.")
    if entry.get("test") is True and not _is_public(entry):
        raise ParameterError("test = true is for a public data set's own test file. Give the path of yours.")
    if "data" in entry:
        if "time" in entry and entry["data"].times is None:
            raise ParameterError("A Dataset brings its own times. Give time to load instead.")
        files = entry["data"].origin.files
        named_by_file = files and entry["data"].name not in CATALOGUE
        return {"name": plain_name(files[0]).stem if named_by_file else entry["data"].name, **entry}
    if "path" in entry:
        return {"name": plain_name(Path(entry["path"])).stem, **entry}
    if "name" not in entry or (entry.keys() & _READING_KEYS) - {"independent_rows"}:
        raise ParameterError(
            "A data set needs a path, or else the name of a public one and no reading option."
        )
    return entry


def load_entry(entry: Fields, base: Path, public_folder: str | Path | None) -> SplitData:
    """Paths are relative to `base`. The preparation sees training and test rows together."""
    data, test = _training_and_test(entry, base, public_folder)
    if data.lineage is not None:
        raise refuse_resampled(entry["name"], _HONEST)
    if entry.get("independent_rows"):
        data = data.with_independent_rows()
    elif "independent_rows" in entry:
        data = replace(data, independent_rows=False)
    folds = None
    if "fold_column" in entry:
        data, cells = taken_out(data, "fold column", entry["fold_column"])
        folds = numbered_folds(cells)
    if "groups" in entry:
        data, groups = taken_out(data, "groups", entry["groups"])
        data = data.with_groups(groups)
    if test is not None:
        check_settled(data.columns)  # Joining keeps only the columns that are learned from.
        try:
            n_training = len(data)
            data = _with_test_rows(data, test, entry, base)
        except DataError as error:
            raise DataError(f"In the test data of {entry['name']}: {error}") from None
        folds = np.where(np.arange(len(data)) < n_training, NEVER_TESTED, 1)
    if folds is not None:
        warn_of_parted_groups(entry["name"], data, folds)
    as_published = _is_public(entry) and entry.get("prepare", True) is True
    if as_published:
        preparation = published_preparation(entry["name"])
    else:
        preparation = _preparation(entry)
    kept = preparation.kept_rows(data)
    if folds is not None and set(folds[kept]) != set(folds):
        raise DataError(f"drop_unlabelled leaves a fold of {entry['name']!r} without rows. Turn it off.")
    folds = None if folds is None else folds[kept]
    return SplitData(related(preparation.apply(data)), folds, test is not None, kept, entry.get("repeats"))


def _is_public(entry: Fields) -> bool:
    return "data" not in entry and "path" not in entry


def _preparation(entry: Fields) -> Preparation:
    prepare = entry.get("prepare", False)
    return Preparation().configured(PAPER_DEFAULTS if prepare is True else prepare or {})


def _reading(entry: Fields, base: Path) -> Reading:
    options = {key: entry[key] for key in _READING_KEYS if key in entry}
    of_labels = Reading(options.get("labels"))
    if file := of_labels.labels_xml or of_labels.labels_file:
        options["labels"] = base / file
    if "encoder" in options and (base / options["encoder"]).is_dir():
        options["encoder"] = base / options["encoder"]
    return Reading(**options)


def _training_and_test(entry: Fields, base: Path, folder: str | Path | None) -> tuple[Dataset, object]:
    test = entry.get("test")
    if "data" in entry:
        return entry["data"], test
    if "path" in entry:
        return read_dataset(base / entry["path"], _reading(entry, base)), test
    parts = published_parts(entry["name"], folder)
    if test is not True:
        return reduce(followed_by, parts), test
    if len(parts) != 2:
        raise DataError(
            f"{entry['name']} comes as one file, with no test rows of its own. Remove test = true."
        )
    return parts[0], parts[1]


def _with_test_rows(data: Dataset, test: Any, entry: Fields, base: Path) -> Dataset:
    """The test rows follow the training rows, read as a model trained on those would read them."""
    if not isinstance(test, Dataset):
        reading = replace(_reading(entry, base), encoder=None)
        if reading.labels_file:  # It has the training rows' labels.
            reading = replace(reading, labels=None)
        name = test
        test = read_dataset(base / name, reading, data.schema)
        for note in test.notes:
            warnings.warn(f"{name}: {note}", LcosMekaWarning, stacklevel=2)
    if test.lineage is not None:
        raise refuse_resampled("It", _HONEST)
    Y = true_labels(test, None, data.label_names, len(test))
    if np.isnan(Y).all():
        raise DataError("No row has a known label. Give labelled rows.")
    rows = replace(new_rows(test, data.schema, owner="the training data"), Y=Y, weights=test.weights)
    both = followed_by(data, replace(rows, origin=test.origin))
    if data.times is not None:  # Only the training rows' are used, by inner folds.
        both = replace(both, times=np.append(data.times, np.full(len(test), np.inf)))
    if data.groups is None:
        return both
    return replace(both, groups=np.concatenate([data.groups, _groups(test, entry)]))


def _groups(test: Dataset, entry: Fields) -> np.ndarray:
    """The test rows' groups, which they need not have."""
    name = entry.get("groups")
    if isinstance(name, str) and fold(name) in {fold(column.name) for column in test.columns}:
        return taken_out(test, "groups", name)[1]
    return np.full(len(test), None)
