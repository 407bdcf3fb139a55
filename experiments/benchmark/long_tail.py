"""Generated documents with many tags, most of which are rare."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lcos_meka.data.dataset import Dataset

_FEWEST_ROWS = 3  # Tuned logistic regression needs one in each of its inner folds.
_TAGS_A_TOPIC, _WORDS_A_TAG = 20, 12
_OF_TAGS, _OF_TOPIC = 0.15, 0.25
"""The shares of a document's words. The rest say nothing."""


class Shape(NamedTuple):
    rows: int
    words: int
    labels: int
    tags_a_row: float
    length: int


def documents(n_labels: int) -> Shape:
    """With as many tags a row as bibtex."""
    return Shape(rows=2000, words=2000, labels=n_labels, tags_a_row=2.4, length=100)


EUR_LEX = Shape(rows=19_000, words=5000, labels=4000, tags_a_row=5.3, length=300)


def long_tail(shape: Shape, seed: int = 0) -> tuple[Dataset, Dataset]:
    """Word counts of so many documents to train on, and of a quarter as many to test.

    Tags follow Zipf's law. A document has one topic, whose tags are the likelier and whose words it uses.
    """
    n_rows, n_words, n_labels, _, length = shape
    rng = np.random.default_rng(seed)
    n_all, n_topics = n_rows + n_rows // 4, max(n_labels // _TAGS_A_TOPIC, 1)
    topic_of_row, topic_of_tag = rng.integers(n_topics, size=n_all), rng.integers(n_topics, size=n_labels)
    shares = _zipf(n_labels) * shape.tags_a_row
    Y = np.zeros((n_all, n_labels))
    for tag, share in enumerate(shares):
        chances = np.where(topic_of_row == topic_of_tag[tag], n_topics, 1.0)
        for rows, fewest in ((np.arange(n_rows), _FEWEST_ROWS), (np.arange(n_rows, n_all), 0)):
            count = max(rng.binomial(len(rows), min(share, 0.5)), fewest)
            Y[rng.choice(rows, count, replace=False, p=chances[rows] / chances[rows].sum()), tag] = 1

    words = rng.choice(n_words, (n_all, length), p=_zipf(n_words))
    of_topic = rng.integers(n_words, size=(n_topics, 5 * _WORDS_A_TAG))
    of_tag = rng.integers(n_words, size=(n_labels, _WORDS_A_TAG))
    n_topical, n_tagged = int(_OF_TOPIC * length), int(_OF_TAGS * length)
    for row in range(n_all):
        words[row, :n_topical] = rng.choice(of_topic[topic_of_row[row]], n_topical)
        if Y[row].any():
            words[row, -n_tagged:] = rng.choice(of_tag[Y[row] == 1].ravel(), n_tagged)
    cells = np.ones(words.size), (np.repeat(np.arange(n_all), length), words.ravel())
    X = sparse.csr_matrix(cells, shape=(n_all, n_words))
    return Dataset.from_arrays(X[:n_rows], Y[:n_rows]), Dataset.from_arrays(X[n_rows:], Y[n_rows:])


def _zipf(count: int) -> np.ndarray:
    weights = 1 / np.arange(10, count + 10)
    return weights / weights.sum()
