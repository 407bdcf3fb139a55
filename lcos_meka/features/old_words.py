"""The word counts of the text models that release 0.1 stored. No new model has them."""

import re
import unicodedata

from lcos_meka._utils.state import named_alike
from lcos_meka.data.matrices import Matrix
from lcos_meka.features.maker import Cells, Maker
from lcos_meka.features.terms import count, places_of

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]{{2,}}")


class OldWords(Maker):
    _kind = "old-words"
    made_of = "words"
    _state = named_alike("words")

    def __init__(self, source: str, words: list[str]) -> None:
        self.source = source
        self.words = words

    def names(self) -> list[str]:
        return [f"{self.source}:{word}" for word in self.words]

    def make(self, cells: Cells) -> Matrix:
        return count(cells.texts[self.source], places_of(self.words), _words_of)[0]


def _words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
