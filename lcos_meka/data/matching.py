"""The one rule for matching true labels to a model's, by name."""

from collections.abc import Sequence

import numpy as np

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.labels import fold


def default_label_names(count: int) -> list[str]:
    """Those of an array's labels."""
    return [f"y{j}" for j in range(count)]


def matched_labels(
    Y: np.ndarray, names: Sequence[str], wanted: Sequence[str], are_tags: bool = False
) -> tuple[np.ndarray, list[str]]:
    """The `wanted` labels among those of Y, which have these `names`, and notes.

    A tag that no row has is absent. As many labels, all of other names, are taken in their order.
    """
    places = _places(names, wanted)
    missing = [name for name, place in zip(wanted, places, strict=True) if place is None]
    if missing and not are_tags:
        if len(missing) == len(wanted) == len(names):
            return Y, [f"The labels {listing(names)} were taken, in order, as the model's {listing(wanted)}."]
        raise DataError(
            f"The rows lack the labels {listing(missing)}. Add them, or name a column of tags with --tags."
        )
    absent = np.where(np.isnan(Y).any(axis=1), np.nan, 0.0)
    matched = np.column_stack([absent if place is None else Y[:, place] for place in places])
    others = [names[place] for place in sorted(set(range(len(names))).difference(places))]
    notes = [f"The model was not trained on these labels, which were left out: {listing(others)}."]
    return matched, notes if others else []


def _places(names: Sequence[str], wanted: Sequence[str]) -> list[int | None]:
    """Letter case counts only where it must, and so do the underscores that keep a tag's name apart."""
    exact = {name: place for place, name in enumerate(names)}
    taken = set(wanted)
    loose = {fold(name).rstrip("_"): place for place, name in enumerate(names) if name not in taken}
    return [exact.get(name, loose.get(fold(name).rstrip("_"))) for name in wanted]
