"""The one rule for finding columns and labels by name."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np

from lcos_meka._utils.errors import DataError, listing, unknown

_MOST_COMMAS_IN_A_NAME = 7


def fold(name: object) -> str:
    """A name without the differences that do not count."""
    return unicodedata.normalize("NFC", str(name).strip().casefold())


def fold_label(name: object) -> str:
    """Nor do the underscores count that keep a tag's name apart from a column's."""
    return fold(name).rstrip("_")


def places_of(
    names: Sequence[str], wanted: Sequence[str], key: Callable[[str], str] = fold
) -> list[int | None]:
    """Where each wanted name is, or None. Letter case counts only where it must."""
    exact = {name: place for place, name in enumerate(names)}
    if all(name in exact for name in wanted):
        return [exact[name] for name in wanted]
    taken = set(wanted)
    loose = {key(name): place for place, name in enumerate(names) if name not in taken}
    return [exact.get(name, loose.get(key(name))) for name in wanted]


def find_columns(names: Sequence[str], wanted: str | Sequence[str] | None, what: str = "column") -> list[int]:
    """The positions of names in a list or with commas between. A * in one may stand for any text."""
    if isinstance(wanted, str):
        wanted = _split_names(wanted, set(names))
    wanted = list(map(str, wanted or ()))
    positions = []
    for name, place in zip(wanted, places_of(names, wanted) if wanted else (), strict=True):
        found = _matching(names, name) if place is None else [place]
        if not found:
            raise DataError(unknown(what, name, names))
        positions += found
    return positions


def columns_among(names: Sequence[str], wanted: str | Sequence[str] | None) -> list[int]:
    """`find_columns`, with none where one is missing."""
    try:
        return find_columns(names, wanted)
    except DataError:
        return []


def _matching(names: Sequence[str], pattern: str) -> list[int]:
    rule = re.compile(".*".join(map(re.escape, re.split(r"\*+", fold(pattern)))), re.DOTALL)
    return [position for position, name in enumerate(names) if rule.fullmatch(fold(name))]


def _split_names(text: str, known: set[str]) -> list[str]:
    """Split at commas, except those inside a known name."""
    parts = text.split(",")
    names = []
    while parts:
        lengths = range(min(len(parts), _MOST_COMMAS_IN_A_NAME + 1), 1, -1)
        length = next((n for n in lengths if ",".join(parts[:n]).strip() in known), 1)
        names.append(",".join(parts[:length]).strip())
        parts = parts[length:]
    return [name for name in names if name]


def default_label_names(count: int) -> list[str]:
    """Those of an array's labels."""
    return [f"y{j}" for j in range(count)]


def label_places(names: Sequence[str], wanted: Sequence[str]) -> tuple[list[int], list[str]]:
    """Where a model's labels are, and notes. As many labels, all of other names, are taken in order."""
    places = places_of(names, wanted, fold_label)
    found = [place for place in places if place is not None]
    if not found and len(wanted) == len(names):
        note = f"The labels {listing(names)} were taken, in order, as the model's {listing(wanted)}."
        return list(range(len(names))), [note]
    if len(found) < len(wanted):
        missing = listing(name for name, place in zip(wanted, places, strict=True) if place is None)
        raise DataError(
            f"The rows lack the labels {missing}. Add them, or name a column of tags with --tags."
        )
    return found, unknown_to_the_model(np.delete(np.array(names, dtype=object), found).tolist())


def unknown_to_the_model(labels: Sequence[str]) -> list[str]:
    note = f"The model was not trained on these labels, which were left out: {listing(labels)}."
    if labels:
        return [note]
    return []
