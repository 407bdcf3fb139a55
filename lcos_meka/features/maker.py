"""What turns carried columns into numeric ones."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np

from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.table import MadeOf


class Cells(NamedTuple):
    """Some rows' carried columns, as texts by name."""

    texts: Mapping[str, np.ndarray]
    embeddings: Any = None
    """The `Embeddings` that the rows came with, if any."""

    def take(self, rows: slice) -> "Cells":
        return self._replace(texts={name: cells[rows] for name, cells in self.texts.items()})


class Maker(Stored, ABC):
    """Learns from the training rows' cells as it is made."""

    _state = named_alike("source")
    made_of: ClassVar[MadeOf]
    source: str

    @abstractmethod
    def names(self) -> list[str]:
        """Of the columns that it makes."""

    @abstractmethod
    def make(self, cells: Cells) -> Matrix:
        """A row's numbers depend on that row alone."""
