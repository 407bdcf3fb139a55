"""Cells that each hold a list of numbers of one length, such as an embedding."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.table import Column, number_text

_VECTOR = re.compile(r"\s*\[[-+\d\s.,eE]+\]\s*")


def vector_width(texts: Iterable[str]) -> int:
    """The length of the lists if all have one, of at least two numbers; else 0."""
    widths = set()
    for text in filter(str.strip, texts):
        widths.add(len(_pieces(text)))
        if len(widths) > 1 or min(widths) < 2:
            return 0
    return max(widths, default=0)


def vector_columns(name: str, width: int) -> list[Column]:
    return [Column(f"{name}[{j}]", source=name, made_of="vector") for j in range(width)]


def vector_places(features: Sequence[Column]) -> dict[str, list[int]]:
    """For each column of vectors, the numbers of its features."""
    places: dict[str, list[int]] = {}
    for j, feature in enumerate(features):
        if feature.made_of == "vector":
            places.setdefault(feature.source, []).append(j)
    return places


def read_vectors(texts: np.ndarray, name: str, width: int) -> np.ndarray:
    """A row for each text. An empty one is missing in every place."""
    numbers = np.full((len(texts), width), np.nan)
    for row, text in enumerate(texts):
        try:
            if text:
                numbers[row] = np.array(_pieces(text), dtype=float).reshape(width)
        except ValueError:
            raise DataError(
                f"{name!r} holds lists of {width} numbers, but data row {row + 1} has {text[:40]!r}. "
                "Mend or empty the cell."
            ) from None
    return numbers


def vector_text(numbers: np.ndarray) -> str:
    return "" if np.isnan(numbers).all() else f"[{', '.join(map(number_text, numbers.tolist()))}]"


def _pieces(text: str) -> list[str]:
    return text.strip()[1:-1].replace(",", " ").split() if _VECTOR.fullmatch(text) else []
