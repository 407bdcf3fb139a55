"""What a column of many different texts holds: free text, lists, a category, dates, vectors, or IDs."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from lcos_meka.data.table import Column
from lcos_meka.schema.cells import RawColumn
from lcos_meka.schema.dates import DAY_FIRST, day_comes_first, is_plainly_a_date
from lcos_meka.schema.numerals import matches
from lcos_meka.schema.vectors import vector_width

HARDLY_RECURS = "its values hardly recur"
_INDEX_NAME = r"(?i:index|unnamed: \d+|__index_level_\d+__|rownames|row|(s\.? ?)?n[or]\.?|#)"
_ID_NAME = re.compile(rf"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*)|.*[a-z](Id|ID)|{_INDEX_NAME}")
_BETWEEN_WORDS = re.compile(r"[\s|,;]+")
_WORD = re.compile(r"\W*[^\W\d_]\D*[^\d_]")
# Chinese, Japanese and Thai put no spaces between words, so a few characters count as one. So does an emoji.
_UNSPACED_WORD = re.compile(
    r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{3}|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_ADDRESS = re.compile(
    r"\w+://\S*|(?:[A-Za-z]:\\|\.{0,2}/).*|.*\.(?:jpe?g|png|tiff?|wav|mp[34]|txt|pdf)|(?=.*\d)[\da-f-]{16,}",
    re.IGNORECASE,
)
_LIST_SEPARATORS = "|;,\u3001"
AROUND_AN_ITEM = " \t\r\n[]{}'\""

_SAMPLE_SIZE = 1000  # What a column holds shows in a sample, which keeps large files quick.
_LOOKED_AT_CHARACTERS = 200
_FEWEST_WORDS_OF_TEXT = 1.5  # On average. Single words are categories or IDs.
_MOST_WORDS_OF_A_NAME = 4
# A formula such as SMILES is one long word of varied letters, and is still text.
_FEWEST_LETTERS_OF_FORMULAS = 12
_SHORTEST_FORMULAS = 20
_MOST = 0.9
_SOME = 0.2
_ROWS_OF_A_RECURRING_VALUE = 3


def is_id_name(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(name))


def is_index_name(name: str) -> bool:
    """Whether it is one that programs give to the numbers of a table's lines."""
    return bool(re.fullmatch(_INDEX_NAME, name))


def sample_of(raw: RawColumn) -> list[str]:
    """An even one of its distinct texts that are not missing."""
    some = raw.distinct.take(np.arange(0, len(raw.distinct), len(raw.distinct) // _SAMPLE_SIZE + 1))
    return [text for text in map(str.strip, some.to_pylist()) if text not in ("", "?")]


def by_its_texts(raw: RawColumn) -> Column:
    """A carried column."""
    column = Column(raw.name)
    sample = sample_of(raw)
    starts = [text[:_LOOKED_AT_CHARACTERS] for text in sample]
    if not sample:
        return column.carried_as("id", "it is empty")
    if width := vector_width(sample, raw.name):
        return column.carried_as("vector", notation=str(width))
    if are_dates(sample):
        return column.carried_as("date", notation=date_notation(raw))
    if _hold_mostly(map(_ADDRESS.fullmatch, starts), len(starts)):
        return column.carried_as("id", "it holds addresses, file names or hashes")
    if separator := _list_separator(sample):
        return column.carried_as("list", notation=separator)
    uses = raw.uses[raw.is_filled]
    recur = uses[uses >= _ROWS_OF_A_RECURRING_VALUE].sum() >= _SOME * uses.sum()
    words_so_far = accumulate(map(_count_words, starts))  # Prose has enough after its first few texts.
    if any(words >= _FEWEST_WORDS_OF_TEXT * len(starts) for words in words_so_far):
        return column.carried_as("category" if recur and _are_names(starts) else "text")
    if _are_formulas(starts):
        return column.carried_as("text", "it holds long formulas or sequences")
    if recur:
        return column.carried_as("category")
    return column.carried_as("id", HARDLY_RECURS)


def date_notation(raw: RawColumn) -> str:
    has_year_last = matches(raw.trimmed, r"^\d\d?[-/.]")
    if day_comes_first(raw.trimmed.filter(has_year_last).to_pylist()):
        return DAY_FIRST
    return ""


def are_dates(texts: list[str]) -> bool:
    return _hold_mostly(map(is_plainly_a_date, texts), len(texts))


def list_items(text: str, separator: str | None) -> list[str]:
    items = (item.strip(AROUND_AN_ITEM) for item in (text.split(separator) if separator else [text]))
    return [item for item in items if item]


def _list_separator(texts: list[str]) -> str | None:
    """Sentences have commas too, but their pieces are long and do not come again."""
    common = (mark for mark in _LIST_SEPARATORS if sum(mark in text for text in texts) >= _SOME * len(texts))
    separator = next(common, None)
    if separator is None:
        return None
    whole = separator.join(text[: 5 * _LOOKED_AT_CHARACTERS] for text in texts)
    if not _are_short(list_items(whole[: 100 * _LOOKED_AT_CHARACTERS], separator)):
        return None
    items = list_items(whole, separator)
    if sum(uses for uses in Counter(items).values() if uses > 1) >= _SOME * len(items):
        return separator
    return None


def _are_formulas(texts: list[str]) -> bool:
    """Such as SMILES or protein sequences, which are longer than keys and have more letters."""
    letters = np.mean([sum(map(str.isalpha, text)) for text in texts])
    return bool(
        np.mean(list(map(len, texts))) >= _SHORTEST_FORMULAS and letters >= _FEWEST_LETTERS_OF_FORMULAS
    )


def _are_names(texts: list[str]) -> bool:
    """Short, and with so few words in common that those say no more than the whole value does."""
    return _are_short(texts) and len({word for text in texts for word in text.split()}) >= len(texts)


def _are_short(texts: list[str]) -> bool:
    return _hold_mostly((len(text.split()) <= _MOST_WORDS_OF_A_NAME for text in texts), len(texts))


def _count_words(text: str) -> int:
    words = [word for word in _BETWEEN_WORDS.split(text) if _WORD.fullmatch(word)]
    return max(len(words), len(_UNSPACED_WORD.findall(text)))


def _hold_mostly(flags: Iterable[object], count: int) -> bool:
    """It stops at the first miss too many."""
    return all(misses <= (1 - _MOST) * count for misses in accumulate(not flag for flag in flags))
