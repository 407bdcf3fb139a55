"""What a user should be told of how a table was taken, whether it came from a file or a frame."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import listing
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.table import EXACT_INTEGERS, Column

_COUNTED_ROWS = 60
_STRAY_MARKS = " .,;*_'\"\0\u200b\ufeff"
_USES = {
    "text": "free text",
    "list": "lists",
    "date": "dates",
    "vector": "vectors of numbers",
    "category": "categories",
    "numeric": "numbers",
}
_REASONS = {
    "id": "IDs, row numbers or values that hardly recur",
    "labels": "only spelling out the labels",
    "ignored": "ignored",
}
_MOST_NAMED = 20
_HOW_TO_OVERRULE = "--text, --nominal, --numeric and --ignore overrule this."


def column_uses(
    columns: Sequence[Column], guessed: bool = False, advice: str = _HOW_TO_OVERRULE
) -> list[str]:
    """The one note on what each column is used as. None is needed where all are features as declared.

    `guessed` says that the nominal columns were found by a rule.
    """
    names: dict[str, list[str]] = {}
    for column in columns:
        if column.role != "label" and column.made_of is None:
            use = column.content or ("category" if column.kind == "nominal" else "numeric")
            names.setdefault(use, []).append(column.name)
    if not any(column.role == "carried" for column in columns) and not (guessed and "category" in names):
        return []
    used = [f"as {_USES[use]}: {listing(names[use], _MOST_NAMED)}" for use in _USES if use in names]
    unused = [f"as {_REASONS[use]}: {listing(names[use], _MOST_NAMED)}" for use in _REASONS if use in names]
    sentences = [
        f"{verb} {'; '.join(parts)}." for verb, parts in (("Used", used), ("Not used,", unused)) if parts
    ]
    return [" ".join([*sentences, advice]).strip()]


def odd_features(X: Matrix, features: Sequence[Column], stated: Collection[str] = ()) -> list[str]:
    """Features that are used as they are, but may not be what the user meant. `stated` have had a word."""
    notes = _row_numbers(X, features, stated)
    if not sparse.issparse(X) and len(X):
        candidates = np.flatnonzero(np.isnan(X[0]))
        if empty := [features[j].name for j in candidates.tolist() if np.isnan(X[:, j]).all()]:
            notes.append(f"Missing in every row: {listing(empty)}.")
    alike = {c.name: look_alikes(c.values) for c in features if c.kind == "nominal" and len(c.values) > 2}
    spellings = [
        f"In {name!r}, these are different values: {listing(values)}. If they are one, spell them alike."
        for name, values in alike.items()
        if values
    ]
    return notes + spellings[:5]


def other_orders(of_X: Any, of_Y: Any) -> list[str]:
    """A note if two pandas indexes name the same rows, but not in the same order."""
    are_indexes = hasattr(of_X, "equals") and hasattr(of_Y, "equals")
    if not are_indexes or of_X.equals(of_Y) or set(of_X) != set(of_Y):
        return []
    return ["X and Y have their indexes in different orders, and were paired by position, not index."]


def look_alikes(texts: Iterable[str]) -> list[str]:
    """The first texts that differ only in letter case, width or stray marks at their ends."""
    groups: dict[str, list[str]] = {}
    for text in texts:
        key = " ".join(unicodedata.normalize("NFKC", text).casefold().strip(_STRAY_MARKS).split())
        groups.setdefault(key, []).append(text)
    return next((group for key, group in groups.items() if len(key) > 1 and len(group) > 1), [])


def unknown_labels(Y: np.ndarray, names: Sequence[str], advice: str) -> list[str]:
    unknown = np.isnan(Y)
    if not unknown.any():
        return []
    cells, rows = np.count_nonzero(unknown), np.count_nonzero(unknown.any(axis=1))
    labels = listing(names[j] for j in np.flatnonzero(unknown.any(axis=0)).tolist())
    return [f"{cells} label cell(s) in {rows} row(s) were taken as unknown, in {labels}. {advice}".strip()]


def left_out(labels: Sequence[str], fewest_rows: int) -> list[str]:
    note = f"Left out {len(labels)} label(s) with fewer than {fewest_rows} rows: {listing(labels, 5)}."
    return [note] if labels else []


def _row_numbers(X: Matrix, features: Sequence[Column], stated: Collection[str]) -> list[str]:
    """Features that look like row numbers in any order, perhaps with gaps."""
    if sparse.issparse(X) or len(X) < 20:
        return []
    head = np.sort(X[:_COUNTED_ROWS], axis=0)
    candidates = np.flatnonzero((head == np.floor(head)).all(axis=0) & (head[1:] > head[:-1]).all(axis=0))
    names = [features[j].name for j in candidates.tolist() if _never_repeats(X[:, j])]
    if not (names := [name for name in names if name not in stated]):
        return []
    return [
        f"Used as a feature, but it looks like a row number: {listing(names)}. "
        "If it is one, give it to --ignore."
    ]


def _never_repeats(values: np.ndarray) -> bool:
    """Whether whole numbers are all different, though so close that chance would have made five pairs."""
    crowded = len(values) ** 2 / 10 >= float(values.max()) - float(values.min())
    return bool(crowded and np.all(values == np.floor(values)) and len(np.unique(values)) == len(values))


def past_exact_integers(columns: Collection[Column], matrix: Matrix) -> list[str]:
    """The names of the numeric columns in which a whole number may have lost its last digits."""
    if sparse.issparse(matrix):
        large = np.zeros(matrix.shape[1], dtype=bool)
        large[matrix.indices[np.abs(matrix.data) >= EXACT_INTEGERS]] = True
    else:
        large = ((matrix >= EXACT_INTEGERS) | (matrix <= -EXACT_INTEGERS)).any(axis=0)
    return [c.name for c, is_large in zip(columns, large, strict=True) if is_large and c.kind == "numeric"]
