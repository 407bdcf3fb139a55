"""TF-IDF of words, of character n-grams, and of a list's or a category's values.

Saved models depend on how a text is cut into terms, so a new rule is a new class, here and in
lcosmeka.features.
"""

import unicodedata
from abc import abstractmethod
from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
import regex
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from lcos_meka._utils.derived import derived
from lcos_meka._utils.state import named_alike
from lcos_meka.data.matrices import Matrix, tidy, unit_rows
from lcos_meka.features.maker import Cells, Maker
from lcos_meka.schema.contents import list_items

_FEWEST_ROWS = 2  # A term of one row can only memorise that row.
# Words and n-grams each get half of a text's squared length of 1.
_HALF = np.sqrt(0.5)
# Unlike that of `re`, this \w matches the vowel signs of Indic scripts and Thai.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
ALONE = rf"[{_UNSPACED}\p{{Extended_Pictographic}}!?]"
IN_A_WORD = rf"[\w--[{_UNSPACED}\ufe0f\u200d]]"
_WORD = regex.compile(f"{ALONE}|{IN_A_WORD}+", regex.V1)
# A long text has words enough, and its n-grams would take most of the time.
MOST_CHARACTERS_FOR_NGRAMS = 1000
_MOST_TEXTS_TO_CHOOSE_NGRAMS = 20_000
_FEWEST_WORDS_OF_A_SPACED_TEXT = 1.5
Places = Mapping[str, int]
"""Each term's column."""


class Terms(Maker):
    """The `most` commonest terms that stand in at least two rows. Each row has the same length."""

    _state = named_alike("terms", "weights")
    length: ClassVar[float] = 1.0

    def __init__(self, source: str, texts: np.ndarray, most: int) -> None:
        self.source = source
        counts, terms = self._counts(texts, None)
        rows = counts.getnnz(axis=0)
        commonest = np.argsort(-rows, kind="stable")[:most]
        kept = np.sort(commonest[rows[commonest] >= _FEWEST_ROWS])
        self.terms = [terms[place] for place in kept]
        # The root of the usual weight, so that rare terms do not drown the others.
        self.weights = np.sqrt(1 + np.log((1 + len(texts)) / (1 + rows[kept])))

    def make(self, cells: Cells) -> Matrix:
        counts, _ = self._counts(cells.texts[self.source], self._places())
        counts.data = np.log1p(counts.data) * self.weights[counts.indices]
        return unit_rows(counts) * self.length

    @derived
    def _places(self) -> Places:
        return places_of(self.terms)

    @abstractmethod
    def _counts(self, texts: np.ndarray, terms: Places | None) -> tuple[Matrix, Sequence[str]]:
        """As `count` gives them."""


class Words(Terms):
    """In any script. An emoji is a word, and so is each Chinese or Japanese character."""

    _kind = "words"
    made_of = "words"
    length = _HALF

    def names(self) -> list[str]:
        return [f"{self.source}:{word}" for word in self.terms]

    def _counts(self, texts: np.ndarray, terms: Places | None) -> tuple[Matrix, Sequence[str]]:
        return count(texts, terms, lambda text: _WORD.findall(_normal(text).casefold()))


class CharacterGrams(Terms):
    """Pieces of words, which find a stem under any ending.

    Where texts have no spaces, as in Chinese or SMILES, pairs count too, and so does letter case.
    """

    _kind = "character-grams"
    made_of = "characters"
    length = _HALF
    _state = named_alike("is_spaced")

    def __init__(self, source: str, texts: np.ndarray, most: int) -> None:
        sample = texts[:: len(texts) // _MOST_TEXTS_TO_CHOOSE_NGRAMS + 1]
        words = [len(text.split()) for text in sample if text]
        self.is_spaced = sum(words) >= _FEWEST_WORDS_OF_A_SPACED_TEXT * len(words)
        super().__init__(source, sample, most)

    def names(self) -> list[str]:
        return [f"{self.source}~{gram.replace(' ', '_')}" for gram in self.terms]

    def _counts(self, texts: np.ndarray, terms: Places | None) -> tuple[Matrix, Sequence[str]]:
        """Each distinct word is cut up once."""
        word_counts, words = count(texts, None, self._words)
        cut = CountVectorizer(analyzer="char_wb", ngram_range=self.sizes, lowercase=False).build_analyzer()
        gram_counts, grams = count(words, terms, cut)
        return tidy(word_counts @ gram_counts), grams

    @property
    def sizes(self) -> tuple[int, int]:
        """Of the shortest and the longest n-grams."""
        if self.is_spaced:
            return (3, 5)
        return (2, 5)

    def _words(self, text: str) -> list[str]:
        start = _normal(text[:MOST_CHARACTERS_FOR_NGRAMS])
        return (start.casefold() if self.is_spaced else start).split()


class Values(Terms):
    """The items of a list, or the one value of a category, which so becomes a column of 0 and 1."""

    _kind = "values"
    made_of = "values"
    _state = named_alike("separator")

    def __init__(self, source: str, texts: np.ndarray, most: int, separator: str | None) -> None:
        self.separator = separator
        super().__init__(source, texts, most)

    def names(self) -> list[str]:
        return [f"{self.source}={value}" for value in self.terms]

    def _counts(self, texts: np.ndarray, terms: Places | None) -> tuple[Matrix, Sequence[str]]:
        return count(texts, terms, lambda text: list_items(_normal(text).casefold(), self.separator))


def count(texts: Any, terms: Places | None, cut: Callable[[str], list[str]]) -> tuple[Matrix, Sequence[str]]:
    """How often each text has each of the `terms`; or, with no `terms`, of all that occur, and those."""
    if terms is not None:
        return _known_counts(texts, terms, cut), ()
    if not any(map(cut, texts)):  # scikit-learn would refuse.
        return sparse.csr_matrix((len(texts), 0)), []
    counter = CountVectorizer(analyzer=cut, lowercase=False, dtype=np.float64)
    counts = sparse.csr_matrix(counter.fit_transform(texts)).sorted_indices()  # It may be a sparse array.
    return counts, counter.get_feature_names_out().tolist()


def places_of(terms: Sequence[str]) -> Places:
    return {term: place for place, term in enumerate(terms)}


def _known_counts(texts: Any, terms: Places, cut: Callable[[str], list[str]]) -> Matrix:
    """scikit-learn would check all the terms again at each call, which for one text is most of the time."""
    columns = array("i")
    starts = [0]
    for text in texts:
        columns.extend(terms[term] for term in cut(text) if term in terms)
        starts.append(len(columns))
    counts = sparse.csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(texts), len(terms)))
    counts.sum_duplicates()
    return counts


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
