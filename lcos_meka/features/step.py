"""The first step of every model: from a Dataset's carried columns to numeric features."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, reduce
from typing import NamedTuple

from lcos_meka._utils.records import Record
from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, beside
from lcos_meka.data.table import LEARNED_FROM, Column, unused_name
from lcos_meka.features.dates import Dates
from lcos_meka.features.embedding import Embedded
from lcos_meka.features.maker import Cells, Maker
from lcos_meka.features.old_words import OldWords
from lcos_meka.features.terms import CharacterGrams, Values, Words
from lcos_meka.schema.giveaways import check_settled


class Vocabulary(NamedTuple):
    """The most terms that are made of one column."""

    words: int
    """Or values of a list or a category."""
    grams: int


# Distances, SMO and trees do no better with more, and take far longer.
COMPACT = Vocabulary(words=1000, grams=3000)
FULL = Vocabulary(words=30_000, grams=30_000)


class FeatureStep(Stored):
    """It learns from the cells of its training rows. Their labels only show which date is a clock."""

    _kind = "feature-step"
    _state = named_alike("inputs", "makers", "label_names")

    def __init__(self, inputs: Sequence[Column], makers: list[Maker], label_names: Sequence[str]) -> None:
        """`inputs` are the features and the sources, in their table's order."""
        # A source's values are the training texts themselves.
        self.inputs = tuple(c if c.role == "feature" else replace(c, values=()) for c in inputs)
        self.makers = makers
        self.label_names = list(label_names)

    @classmethod
    def fitted_to(cls, data: Dataset, vocabulary: Vocabulary = COMPACT) -> "FeatureStep":
        makers = [maker for source in data.sources for maker in _makers(source, data, vocabulary)]
        if data.embeddings is not None and data.text_columns:
            makers.append(Embedded(data))
        inputs = [c for c in data.columns if c.role == "feature" or c.content in LEARNED_FROM]
        return cls(inputs, makers, data.label_names)

    @classmethod
    def of_old_words(
        cls, features: Sequence[Column], sources: Sequence[Column], words: Sequence[list[str]]
    ) -> "FeatureStep":
        """What a text model of release 0.1 did by itself."""
        makers: list[Maker] = [OldWords(c.name, of_c) for c, of_c in zip(sources, words, strict=True)]
        return cls([*features, *sources], makers, [])

    @property
    def sources(self) -> list[Column]:
        return [column for column in self.inputs if column.role == "carried"]

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """Those that it makes."""
        taken = {*self.label_names, *(column.name for column in self.inputs)}
        return tuple(
            Column(unused_name(name, taken), source=maker.source, made_of=maker.made_of)
            for maker in self.makers
            for name in maker.names()
        )

    def made(self, rows: Dataset) -> Matrix:
        """The new columns of rows that have its sources."""
        return self.made_from(self.cells_of(rows))

    def cells_of(self, rows: Dataset) -> Cells:
        own = {column.name: column for column in rows.columns if column.role == "carried"}
        return Cells({source.name: rows.texts(own[source.name]) for source in self.sources}, rows.embeddings)

    def made_from(self, cells: Cells) -> Matrix:
        return reduce(beside, [maker.make(cells) for maker in self.makers])

    def encoded(self, data: Dataset) -> Dataset:
        """With the new columns after its own features, and nothing left to make features of."""
        return data.with_features(self.made(data), self.columns).without(data.carried_names)

    def __getstate__(self) -> Record:
        return {name: getattr(self, name) for name in self._state}


def encoded(data: Dataset) -> Dataset:
    """A Dataset of numbers and nominals, by a step that is fitted to it."""
    check_settled(data.columns)
    if data.sources:
        return FeatureStep.fitted_to(data).encoded(data)
    return data


def _makers(source: Column, data: Dataset, vocabulary: Vocabulary) -> list[Maker]:
    if source.content == "date":
        return [Dates(source, data)]
    cells = data.texts(source)
    if source.content == "text":
        return [
            Words(source.name, cells, vocabulary.words),
            CharacterGrams(source.name, cells, vocabulary.grams),
        ]
    return [Values(source.name, cells, vocabulary.words, separator=source.notation or None)]
