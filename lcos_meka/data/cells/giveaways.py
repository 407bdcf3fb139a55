"""Columns that only say again what the labels say, by their names or as a code for the label set."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from lcos_meka.data.labels import fold

if TYPE_CHECKING:
    from lcos_meka.data.dataset import Dataset

_WORD = re.compile(r"[^\W_]+[+#]*")  # C, C++ and C# are three tags.
_FEWEST_ROWS, _SAMPLED_ROWS = 20, 500
_NEARLY_ALWAYS, _MOST = 0.98, 0.9
# Text says more than the labels if their names are a smaller share of it, and it has more other words.
_SHARE_OF_NAMES, _WORDS_OF_A_TEMPLATE = 1 / 3, 12
# A category with fewer values may well decide the labels by itself.
_FEWEST_CODES, _ROWS_OF_A_CODE = 6, 3

Words = tuple[str, ...]


def found_in(data: "Dataset", judged: np.ndarray) -> set[str]:
    """Their names, by an even sample of the `judged` rows whose labels are known."""
    rows = np.flatnonzero(judged & ~np.isnan(data.Y).any(axis=1))
    if len(rows) < _FEWEST_ROWS or not data.label_names:
        return set()
    if len(data.sources) + len(data.features) == len(data.text_columns) == 1:
        return set()  # Its words are all there is to learn from.
    sample = data.take(rows[:: len(rows) // _SAMPLED_ROWS + 1])
    has = sample.Y == 1
    columns = [column for column in data.columns if column.role == "carried"]
    cells = sample.carried
    if not sparse.issparse(data.X):
        columns += data.features
        cells = np.hstack([cells, sample.X])
    found = [columns[j] for j in np.flatnonzero(_code_the_label_sets(cells, has))]
    label_of = _spellings(data.label_names)
    label_words = {word for words in label_of for word in words}
    nominal = [c for c in data.features if not label_words.isdisjoint(_words(" ".join(c.values)))]
    for column in (*data.sources, *(c for c in nominal if len(c.values) > 2)):
        if _names_the_labels(sample.texts(column), has, label_of, column.content == "text"):
            found.append(column)
    used = {column.name for column in (*data.sources, *data.features) if not column.made_of}
    return used.intersection(column.name for column in found)


def _names_the_labels(
    texts: np.ndarray, has: np.ndarray, label_of: dict[Words, int], is_free_text: bool
) -> bool:
    """Whether most labelled rows name labels, and hardly ever one that they do not have."""
    longest = {words[0]: len(words) for words in sorted(label_of, key=len)}
    named = np.zeros(has.shape, dtype=bool)
    other_words = []
    for row, text in enumerate(texts):
        labels, others = _parted(_words(text), label_of, longest)
        named[row, labels] = True
        other_words += [word for word in others if word.isalpha()]
    if named.sum() < _FEWEST_ROWS or np.count_nonzero(named.any(axis=0)) < min(2, has.shape[1]):
        return False
    right_by_chance = np.average(has.mean(axis=0), weights=named.sum(axis=0))
    if has[named].mean() < _NEARLY_ALWAYS or right_by_chance > _MOST:
        return False
    if named[has.any(axis=1)].any(axis=1).mean() < _MOST:
        return False
    is_mostly_names = named.sum() >= _SHARE_OF_NAMES * (named.sum() + len(other_words))
    return not is_free_text or is_mostly_names or len(set(other_words)) <= _WORDS_OF_A_TEMPLATE


def _code_the_label_sets(cells: np.ndarray, has: np.ndarray) -> np.ndarray:
    """For each column, whether it has one value for each label set, and no value for two."""
    _, firsts, sets = np.unique(has, axis=0, return_index=True, return_inverse=True)
    if not _FEWEST_CODES <= len(firsts) <= len(has) / _ROWS_OF_A_CODE:
        return np.zeros(cells.shape[1], dtype=bool)
    cells = np.where(np.isnan(cells), -np.inf, cells)
    codes = np.sort(cells[firsts], axis=0)
    return (cells == cells[firsts[sets.ravel()]]).all(axis=0) & (codes[1:] != codes[:-1]).all(axis=0)


def _words(text: str) -> Words:
    return tuple(_WORD.findall(fold(text)))


def _spellings(names: Sequence[str]) -> dict[Words, int]:
    """Each label's number by its words, also without those that all begin with, as genre_ in genre_drama."""
    words = list(map(_words, names))
    differs = (len(set(at_place)) > 1 for at_place in zip(*words, strict=False))
    shared = next((place for place, is_own in enumerate(differs) if is_own), 0)
    return {of_name[start:]: j for start in (shared, 0) for j, of_name in enumerate(words) if of_name[start:]}


def _parted(words: Words, label_of: dict[Words, int], longest: dict[str, int]) -> tuple[list[int], list[str]]:
    """The labels that the words name, and the other words. Of two names that fit, the longer counts.

    `longest` has the most words of a name, by its first.
    """
    labels = []
    others = []
    start = 0
    while start < len(words):
        length = longest.get(words[start], 0)
        while length and words[start : start + length] not in label_of:
            length -= 1
        if length:
            labels.append(label_of[words[start : start + length]])
        else:
            others.append(words[start])
        start += max(length, 1)
    return labels, others
