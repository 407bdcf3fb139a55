"""Numbers as people write them: with either decimal mark, grouped thousands, a currency or a percent sign."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka.data.table import MISSING_WORDS

_SPACE = " \u00a0\u202f"
_MISSING, _USUAL_MISSING = pa.array(MISSING_WORDS), pa.array(["", "?", "NA", "NULL"])
_NULL = pa.scalar(None, pa.string())
_LONGEST_MISSING = max(map(len, MISSING_WORDS))
_UNCHECKED_TEXT = pc.CastOptions(pa.string(), allow_invalid_utf8=True)
_UNIT = "[$€£¥₹₩%]"


def _pattern(mark: str) -> str:
    other = "," if mark == "." else "."
    grouped = rf"[1-9]\d{{0,2}}([{other}'\u2019{_SPACE}]\d{{3}})+|[1-9]\d?([{other}]\d\d)+[{other}]\d{{3}}"
    digits = rf"(({grouped}|\d+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?".replace(r"\u2019", "\u2019")
    sign, unit = "[-+\u2212]?", f"({_UNIT}[{_SPACE}]?)"
    return rf"^({sign}{unit}?|{unit}{sign})({digits}|(?i:inf|infinity))([{_SPACE}]?{_UNIT})?$"


_PATTERNS = {mark: _pattern(mark) for mark in ".,"}


def mask(flags: pa.Array) -> np.ndarray:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def is_missing(trimmed: pa.Array) -> pa.Array:
    start = pc.binary_slice(trimmed.cast(pa.binary()), 0, _LONGEST_MISSING + 1)  # Long texts are not copied.
    return pc.is_in(pc.ascii_lower(start.cast(options=_UNCHECKED_TEXT)), _MISSING)


def plain_numbers(cells: pa.ChunkedArray) -> np.ndarray | None:
    """The column's values, if each cell is missing or a number as programs write them."""
    if len(cells) and _is_word(cells[0].as_py()):
        return None
    for prepare in (lambda texts: texts, _usual_missing_as_null, _missing_as_null):
        with suppress(pa.ArrowInvalid):
            pc.cast(prepare(cells[:200]), pa.float64())  # A cast is slow to fail, so a few cells go first.
            return pc.cast(prepare(cells), pa.float64()).to_numpy()
    return None


def _is_word(text: str) -> bool:
    text = text.strip().lower()
    return text[:1].isalpha() and text not in (*MISSING_WORDS, "inf", "infinity")


def comma_numbers(cells: pa.ChunkedArray) -> np.ndarray | None:
    """`plain_numbers` for cells that have a comma where programs write a point."""
    for part in (cells[:200], cells):
        if (values := plain_numbers(pc.replace_substring(part, ",", "."))) is None:
            return None
    return None if pc.any(pc.match_substring(cells, ".")).as_py() else values


def _usual_missing_as_null(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(pc.is_in(cells, _USUAL_MISSING), _NULL, cells)


def _missing_as_null(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.ascii_trim_whitespace(cells)
    return pc.if_else(is_missing(trimmed), _NULL, trimmed)


class Numerals:
    """Trimmed texts, and which of them are numbers under each decimal mark."""

    def __init__(self, texts: pa.Array) -> None:
        self.texts = texts
        self.fits = {mark: mask(pc.match_substring_regex(texts, rule)) for mark, rule in _PATTERNS.items()}
        if self.is_number.any():
            with_unit = self.is_number & mask(pc.match_substring_regex(texts, _UNIT))
            if with_unit.any() and not self._share_one_unit():
                self.fits = {mark: fits & ~with_unit for mark, fits in self.fits.items()}

    @property
    def is_number(self) -> np.ndarray:
        return self.fits["."] | self.fits[","]

    def _share_one_unit(self) -> bool:
        """12% beside 0.3, or dollars beside euros, are not on one scale."""
        units = pc.replace_substring_regex(self.texts.filter(self.is_number), f"[^{_UNIT[1:]}", "")
        return len(pc.unique(units)) == 1

    def needing(self, mark: str) -> np.ndarray:
        """Which texts are numbers only if `mark` is the decimal mark."""
        return self.fits[mark] & ~self.fits["," if mark == "." else "."]

    def ambiguous(self, mark: str) -> np.ndarray:
        """Which texts, like 1,234, have a `mark` that may part decimals or thousands."""
        return self.fits["."] & self.fits[","] & mask(pc.match_substring(self.texts, mark))

    def values(self, mark: str) -> np.ndarray:
        """NaN for what is no number with this decimal mark."""
        texts = pc.replace_substring(pc.if_else(self.fits[mark], self.texts, None), "\u2212", "-")
        bare = pc.replace_substring_regex(texts, rf"[^-+\da-zA-Z{mark}]", "")
        return pc.cast(pc.replace_substring(bare, ",", "."), pa.float64()).to_numpy(zero_copy_only=False)


def unit_of(text: str) -> tuple[str, str]:
    """What stands before and after the digits, such as ("$", "") or ("", " %")."""
    before = re.match(rf"\s*[-+\u2212]?({_UNIT}[{_SPACE}]?)", text)
    after = re.search(rf"\d([{_SPACE}]?{_UNIT})\s*$", text)
    return before[1] if before else "", after[1] if after else ""
