"""Cells that each hold a list of numbers of one length, such as an embedding."""

import re
from collections.abc import Sequence

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.table import Column, number_text
from lcos_meka.schema.cells import RawColumn
from lcos_meka.schema.tag_cells import plain_list

_VECTOR = re.compile(r"\[+((?:[-+\d\s.,eE]|(?i:nan|null))+)\]+")
_CUT = "..."


def vector_width(texts: Sequence[str], name: str) -> int:
    """The length of the lists if all have one, of at least two numbers; else 0."""
    widths = set()
    for text in texts:
        pieces = _pieces(text)
        if _CUT in pieces:
            raise DataError(
                f"The lists of numbers in {name!r} were cut short with '{_CUT}', so most are lost. Write the "
                "file again with them whole, as tolist() gives them, or give the column to --ignore."
            )
        widths.add(len(pieces))
        if len(widths) > 1 or len(pieces) < 2:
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


def read_vectors(raw: RawColumn, width: int) -> np.ndarray:
    """An empty cell is missing in every place."""
    numbers = np.full((len(raw.distinct), width), np.nan)
    for place, text in enumerate(raw.trimmed.to_pylist()):
        try:
            if text not in ("", "?"):
                numbers[place] = np.array(_pieces(text), dtype=float).reshape(width)
        except ValueError:
            cell = raw.where(np.arange(len(numbers)) == place)
            raise DataError(f"{cell} is no list of {width} numbers. Mend or empty the cell.") from None
    return numbers[raw.codes]


def vector_text(numbers: np.ndarray) -> str:
    if np.isnan(numbers).all():
        return ""
    return f"[{', '.join(map(number_text, numbers.tolist()))}]".replace("nan", "NaN")


def _pieces(text: str) -> list[str]:
    found = _VECTOR.fullmatch(plain_list(text))
    if found:
        return found[1].replace(",", " ").replace("null", "nan").split()
    return []
