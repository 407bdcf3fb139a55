"""A row's free text as the vector of a pretrained sentence encoder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import ClassVar

import numpy as np
from sklearn.preprocessing import normalize

from lcos_meka._utils.errors import ParameterError
from lcos_meka._utils.progress import track
from lcos_meka._utils.state import named_alike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import chunks
from lcos_meka.features import pretrained
from lcos_meka.features.maker import Cells, Maker

_TEXTS_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class Embeddings:
    """An encoder and the vectors that it has made. A Dataset's parts share one, so none is made twice."""

    name: str
    revision: str
    vectors: dict[str, np.ndarray] = field(default_factory=dict, repr=False)
    reads_whole_texts: bool = True

    @classmethod
    def by(cls, encoder: str | Path) -> "Embeddings":
        return cls(*pretrained.identified(encoder))

    def of(self, texts: np.ndarray) -> np.ndarray:
        """Rows of length 1."""
        new = sorted(set(texts).difference(self.vectors), key=lambda text: (len(text), text))
        for piece in track(chunks(len(new), _TEXTS_AT_ONCE), "Encoding the texts"):
            self.vectors.update(zip(new[piece], self._encoded(new[piece]), strict=True))
        return np.array([self.vectors[text] for text in texts], dtype=np.float64)

    def _encoded(self, texts: list[str]) -> np.ndarray:
        """A text that is too long for the encoder gets the mean direction of its pieces."""
        encoder = pretrained.opened(self.name, self.revision)
        pieces = [pretrained.pieces(encoder, text) if self.reads_whole_texts else [text] for text in texts]
        vectors = encoder.encode(list(chain(*pieces)), normalize_embeddings=True, show_progress_bar=False)
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        return normalize(np.add.reduceat(vectors, starts))


class Embedded(Maker):
    """All of a row's free text is read as one. It holds the encoder's name and revision, and no text."""

    _kind = "embedded"
    made_of = "embedding"
    _state = named_alike("columns", "encoder", "revision", "width", "reads_whole_texts")
    _added: ClassVar[Mapping[str, object]] = {"reads_whole_texts": False}
    _revision = 2

    def __init__(self, data: Dataset) -> None:
        self.source = "embedding"
        self.columns = [column.name for column in data.text_columns]
        self.encoder = data.embeddings.name
        self.revision = data.embeddings.revision
        self.reads_whole_texts = True
        self.width = embed(data).shape[1]

    def names(self) -> list[str]:
        return [f"{self.source}[{j}]" for j in range(self.width)]

    def make(self, cells: Cells) -> np.ndarray:
        embeddings = cells.embeddings
        if embeddings is None or embeddings.revision != self.revision or not self.reads_whole_texts:
            embeddings = Embeddings(self.encoder, self.revision, reads_whole_texts=self.reads_whole_texts)
        texts = _joined([cells.texts[name] for name in self.columns])
        return embeddings.of(texts).reshape(len(texts), self.width)

    def find_at(self, encoder: str | Path) -> None:
        """For an encoder whose folder has moved."""
        name, revision = pretrained.identified(encoder)
        if revision != self.revision:
            raise ParameterError(
                f"The model was trained with the encoder {self.encoder} at revision {self.revision}, and "
                f"{name} is another. Leave out --encoder, or name that one."
            )
        self.encoder = name


def embed(data: Dataset) -> np.ndarray:
    """Each row's vector. The data's `embeddings` then keep those, and those of the labels' names."""
    label_vectors(data)
    return data.embeddings.of(_joined([data.texts(column) for column in data.text_columns]))


def label_vectors(data: Dataset) -> np.ndarray:
    """Those of the labels' own names, read as words."""
    return data.embeddings.of(np.array([name.replace("_", " ") for name in data.label_names], dtype=object))


def _joined(columns: list[np.ndarray]) -> np.ndarray:
    """A row's shorter texts come first, so that a title leads its body."""
    return np.array(
        ["\n".join(sorted(filter(None, row), key=len)) for row in zip(*columns, strict=True)], object
    )
