"""The one rule for what a carried column holds: text, a list, a category, dates, vectors, or IDs."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from lcos_meka.data.cells.dates import is_date
from lcos_meka.data.cells.vectors import vector_width
from lcos_meka.data.table import Column, Content

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|unnamed: \d+|__index_level_\d+__)|.*[a-z](Id|ID)"
)
_BETWEEN_WORDS = re.compile(r"[\s|,;]+")
_WORD = re.compile(r"\W*[^\W\d_]\D*[^\d_]")
# Chinese, Japanese and Thai put no spaces between words, so a few characters count as one. So does an emoji.
_UNSPACED_WORD = re.compile(
    r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{3}|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_ADDRESS = re.compile(
    r"\w+://\S*|(?:[A-Za-z]:\\|\.{0,2}/).*|.*\.(?:jpe?g|png|tiff?|wav|mp[34]|txt|pdf)", re.IGNORECASE
)
_LIST_SEPARATORS = "|;,\u3001"
_AROUND_AN_ITEM = " \t\r\n[]{}'\""

_SAMPLE_SIZE, _LOOKED_AT_CHARACTERS = 1000, 200
_FEWEST_WORDS_OF_TEXT = 1.5
_MOST_WORDS_OF_A_NAME = 4
_SHORTEST_FORMULAS = 20
_SPREAD_OF_FORMULAS = 0.3
_MOST = 0.9
_SOME = 0.2
_ROWS_OF_A_RECURRING_VALUE = 3
_FEWEST_COUNTED = 10
_FEWEST_SHUFFLED = 30  # Fewer counts may all differ by chance.
_MOST_YEARS = 200


def is_id_name(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(name))


def counts_rows(numbers: np.ndarray) -> bool:
    """Whether they are row numbers, perhaps shuffled or with the gaps that a split or a sampler leaves."""
    if len(numbers) < _FEWEST_COUNTED or len(set(numbers[:_FEWEST_COUNTED].tolist())) < _FEWEST_COUNTED:
        return False
    if len(numbers) < _FEWEST_SHUFFLED and not np.all(np.diff(numbers) > 0):
        return False
    low, high = numbers.min(), numbers.max()
    starts_well = 0 <= low < _FEWEST_COUNTED or (low > 0 and len(numbers) > _MOST_YEARS)
    if not (starts_well and high - low < 2 * len(numbers)):
        return False
    return bool(np.all(numbers % 1 == 0) and len(np.unique(numbers)) == len(numbers))


def content_of(column: Column, cells: np.ndarray) -> Content:
    """Judged by the values that these cells hold, and not by others that the column declares."""
    if column.kind == "date":
        return "date"
    if column.kind == "relational":
        return "ignored"
    if column.kind != "string" or is_id_name(column.name):
        return "id"
    uses = np.bincount(cells[~np.isnan(cells)].astype(np.intp))
    used = np.flatnonzero(uses)
    sample = [column.values[place].strip() for place in used[:: len(used) // _SAMPLE_SIZE + 1]]
    sample = [text for text in sample if text]
    if not sample:
        return "id"
    if vector_width(column.values[place] for place in used):
        return "vector"
    if _share(map(is_date, sample)) >= _MOST:
        return "date"
    starts = [text[:_LOOKED_AT_CHARACTERS] for text in sample]
    if _share(map(_ADDRESS.fullmatch, starts)) >= _MOST:
        return "id"
    if _are_lists(sample):
        return "list"
    recur = uses[uses >= _ROWS_OF_A_RECURRING_VALUE].sum() >= _SOME * uses.sum()
    words_so_far = accumulate(map(_count_words, starts))  # Prose has enough after its first few texts.
    if all(words < _FEWEST_WORDS_OF_TEXT * len(starts) for words in words_so_far):
        if _are_formulas(sample):
            return "text"
        return "category" if recur else "id"
    return "category" if recur and _are_names(starts) else "text"


def list_separator(texts: Iterable[str]) -> str | None:
    filled = [text for text in texts if text]
    return next((mark for mark in _LIST_SEPARATORS if _share(mark in text for text in filled) >= _SOME), None)


def list_items(text: str, separator: str | None) -> list[str]:
    items = (item.strip(_AROUND_AN_ITEM) for item in (text.split(separator) if separator else [text]))
    return [item for item in items if item]


def _are_lists(texts: list[str]) -> bool:
    """Sentences have commas too, but their pieces are long and do not come again."""
    separator = list_separator(texts)
    if separator is None:
        return False
    items = list_items(separator.join(text[: 5 * _LOOKED_AT_CHARACTERS] for text in texts), separator)
    n_recurring = sum(uses for uses in Counter(items).values() if uses > 1)
    if n_recurring < _SOME * len(items):
        return False
    return _share(len(item.split()) <= _MOST_WORDS_OF_A_NAME for item in items) >= _MOST


def _are_formulas(texts: list[str]) -> bool:
    """Such as SMILES or protein sequences: long and of many lengths, where keys are all about as long."""
    lengths = np.array(list(map(len, texts)))
    return lengths.mean() >= _SHORTEST_FORMULAS and lengths.std() >= _SPREAD_OF_FORMULAS * lengths.mean()


def _are_names(texts: list[str]) -> bool:
    """Short, and with so few words in common that those say no more than the whole value does."""
    words = [text.split() for text in texts]
    are_short = _share(len(of_text) <= _MOST_WORDS_OF_A_NAME for of_text in words) >= _MOST
    return are_short and len({word for of_text in words for word in of_text}) >= len(texts)


def _count_words(text: str) -> int:
    words = [word for word in _BETWEEN_WORDS.split(text) if _WORD.fullmatch(word)]
    return max(len(words), len(_UNSPACED_WORD.findall(text)))


def _share(flags: Iterable[object]) -> float:
    truths = list(map(bool, flags))
    return sum(truths) / max(len(truths), 1)
