"""Numbers as people write them: with either decimal mark, grouped thousands, a unit, or as a duration."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lcos_meka.data.table import MISSING_WORDS, number_text

_SPACE = " \u00a0\u202f"
_MISSING = pa.array(MISSING_WORDS)
_USUAL_MISSING = pa.array(["", "?", "NA", "NULL"])
_NULL = pa.scalar(None, pa.string())
_UNIT = "[$€£¥₹₩%]"
# As 1:23:45, 23:45, or pandas' "2 days 01:23:45".
DURATION = r"^(?:(-?\d+) days?,? ?\+?)?(?:(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?))?$"
_SECONDS = (86_400, 3_600, 60, 1)


def _pattern(mark: str) -> str:
    other = "," if mark == "." else "."
    grouped = rf"[1-9]\d{{0,2}}([{other}'\u2019{_SPACE}]\d{{3}})+|[1-9]\d?([{other}]\d\d)+[{other}]\d{{3}}"
    digits = rf"(({grouped}|\d+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?".replace(r"\u2019", "\u2019")
    sign = "[-+\u2212]?"
    unit = f"({_UNIT}[{_SPACE}]?)"
    return rf"^({sign}{unit}?|{unit}{sign})({digits}|(?i:inf|infinity))([{_SPACE}]?{_UNIT})?$"


PATTERNS = {mark: _pattern(mark) for mark in ".,"}


def mask(flags: pa.Array) -> np.ndarray:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    return mask(pc.match_substring_regex(texts, pattern))


def plain_numbers(cells: pa.ChunkedArray) -> np.ndarray | None:
    """The column's values, if each cell is missing or a number as programs write them."""
    for prepare in (lambda texts: texts, _usual_missing_as_null, _missing_as_null):
        with suppress(pa.ArrowInvalid):
            pc.cast(prepare(cells[:200]), pa.float64())  # A cast is slow to fail, so a few cells go first.
            return pc.cast(prepare(cells), pa.float64()).to_numpy()
    return None


def _usual_missing_as_null(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(pc.is_in(cells, _USUAL_MISSING), _NULL, cells)


def _missing_as_null(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.ascii_trim_whitespace(cells)
    return pc.if_else(pc.is_in(pc.ascii_lower(trimmed), _MISSING), _NULL, trimmed)


class Numerals:
    """Trimmed texts, and which of them are numbers under each decimal mark."""

    def __init__(self, texts: pa.Array) -> None:
        self.texts = texts
        self.is_known = ~mask(pc.is_in(pc.ascii_lower(texts), _MISSING))
        self.is_duration = self.is_known & matches(texts, DURATION)
        self.fits = {mark: matches(texts, rule) | self.is_duration for mark, rule in PATTERNS.items()}
        self.is_number = self.fits["."] | self.fits[","]

    def share_one_unit(self) -> bool:
        """12% beside 0.3, or dollars beside euros, are not on one scale."""
        units = pc.replace_substring_regex(self.texts.filter(self.is_number), f"[^{_UNIT[1:]}", "")
        return len(pc.unique(units)) <= 1

    def needing(self, mark: str) -> np.ndarray:
        """Which texts are numbers only if `mark` is the decimal mark."""
        return self.fits[mark] & ~self.fits["," if mark == "." else "."]

    def ambiguous(self, mark: str) -> np.ndarray:
        """Which texts, like 1,234, have a `mark` that may part decimals or thousands."""
        return (
            self.fits["."] & self.fits[","] & ~self.is_duration & mask(pc.match_substring(self.texts, mark))
        )

    def values(self, mark: str) -> np.ndarray:
        """NaN for what is no number with this decimal mark. A duration is its seconds."""
        texts = pc.if_else(self.fits[mark] & ~self.is_duration, self.texts, None)
        bare = pc.replace_substring_regex(
            pc.replace_substring(texts, "\u2212", "-"), rf"[^-+\da-zA-Z{mark}]", ""
        )
        values = np.array(pc.cast(pc.replace_substring(bare, ",", "."), pa.float64()))
        values[self.is_duration] = list(map(_seconds, self.texts.filter(self.is_duration).to_pylist()))
        return values


def _seconds(duration: str) -> float:
    parts = re.findall(DURATION, duration)[0]
    return sum(float(part or 0) * seconds for part, seconds in zip(parts, _SECONDS, strict=True))


def written_like(example: str, value: float, mark: str) -> str:
    """A number with the example's unit, or as a duration if that is one."""
    if re.fullmatch(DURATION, example.strip()) and value >= 0:
        minutes, seconds = divmod(round(float(value), 3), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
        return clock.rstrip("0").removesuffix(".")
    before = re.match(rf"\s*[-+\u2212]?({_UNIT}[{_SPACE}]?)?", example)
    after = re.search(rf"(?:\d([{_SPACE}]?{_UNIT}))?\s*$", example)
    assert before and after
    return (before[1] or "") + number_text(value).replace(".", mark) + (after[1] or "")
