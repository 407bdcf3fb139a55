"""Labels that imply or exclude each other, and answers that keep to that."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse

from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import in_blocks

# The chance that any rule at all is found among labels that are independent.
_DOUBT = 0.01
# With no exception in this many rows, exceptions are under 10% with 95% confidence (the rule of three).
_FEWEST_ROWS_TO_IMPLY = 30


class LabelRules(Stored):
    """Two sparse tables of labels x labels: a row's label `implies`, or `excludes`, a column's.

    Both are closed: what an implied label implies or excludes is listed too.
    """

    _kind = "label-rules"
    _state = named_alike("implies", "excludes")

    def __init__(self, implies: np.ndarray, excludes: np.ndarray) -> None:
        itself = sparse.identity(len(implies), format="csr")
        brings = _closed(sparse.csr_matrix(implies, dtype=float) + itself)
        clashes = brings @ sparse.csr_matrix(excludes | excludes.T, dtype=float) @ brings.T
        self.implies = sparse.csr_matrix(brings > itself, dtype=np.float32)
        self.excludes = sparse.csr_matrix(clashes > 0, dtype=np.float32)

    @classmethod
    def declared(cls, data: Dataset) -> Self | None:
        """Those of the data's hierarchy, if it has one."""
        if not any(data.hierarchy.values()):
            return None
        implies = _parents(data)
        return cls(implies, np.zeros_like(implies))

    @classmethod
    def shown_by(cls, data: Dataset) -> Self:
        """The hierarchy, and the rules that no row breaks and that chance cannot explain."""
        has = data.Y == 1
        lacks = data.Y == 0
        by_label = sparse.csr_matrix(has.T, dtype=np.float32)
        together = by_label @ has
        without = by_label @ lacks
        shares = (has.sum(axis=0) + 1) / ((has | lacks).sum(axis=0) + 2)
        # Evidence is minus the logarithm of the chance that an independent label shows no exception.
        enough = np.log(len(shares) ** 2 / _DOUBT)
        implies = (without == 0) & (together >= _FEWEST_ROWS_TO_IMPLY) & (-together * np.log(shares) > enough)
        excludes = (together == 0) & (-without * np.log1p(-shares) > enough)
        excludes[_standing_alone(has, lacks, enough)] = True
        np.fill_diagonal(implies, False)
        np.fill_diagonal(excludes, False)
        implies |= _parents(data)
        return cls(implies, excludes & ~implies & ~implies.T)

    def completed(self, labels: np.ndarray) -> np.ndarray:
        """With every label that these imply."""
        return np.where(labels @ self.implies > 0, 1, labels)

    def decided(self, probabilities: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
        """The labels above their thresholds. Of two that clash, the one that is further above it stays."""
        return in_blocks(
            lambda rows: self._decided(probabilities[rows], thresholds), probabilities.shape, int
        )

    def _decided(self, probabilities: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
        labels = (probabilities > thresholds).astype(int)
        clashing = np.flatnonzero((labels * (labels @ self.excludes)).any(axis=1))
        margins = probabilities[clashing] / np.maximum(thresholds, 1e-12)
        labels[clashing] = self._strongest(labels[clashing], margins)
        return self.completed(labels)

    def described(self, names: Sequence[str]) -> list[tuple[str, str, list[str]]]:
        """A label, a relation, and the labels to which it has that. Each pair stands once."""
        found = [
            (name, "always has", [names[j] for j in row.indices])
            for name, row in zip(names, self.implies, strict=True)
        ]
        listed = np.zeros(len(names), dtype=bool)
        for j in np.argsort(-self.excludes.getnnz(axis=1), kind="stable"):
            others = [names[other] for other in self.excludes[j].indices if not listed[other]]
            found.append((names[j], "never has", others))
            listed[j] = True
        return [rule for rule in found if rule[2]]

    def _strongest(self, labels: np.ndarray, margins: np.ndarray) -> np.ndarray:
        kept = np.zeros_like(labels)
        rows = np.arange(len(labels))
        order = np.argsort(-margins * labels, axis=1, kind="stable")
        for candidates in order.T[: labels.sum(axis=1).max(initial=0)]:
            is_free = (kept @ self.excludes)[rows, candidates] == 0
            kept[rows, candidates] = labels[rows, candidates] * is_free
        return kept


def _parents(data: Dataset) -> np.ndarray:
    number = {name: j for j, name in enumerate(data.label_names)}
    implies = np.zeros((len(number), len(number)), dtype=bool)
    for child, parent in data.hierarchy.items():
        if parent is not None:
            implies[number[child], number[parent]] = True
    return implies


def _closed(brings: sparse.csr_matrix) -> sparse.csr_matrix:
    while True:
        further = (brings @ brings > 0).astype(float)
        if further.nnz == brings.nnz:
            return further
        brings = further


def _standing_alone(has: np.ndarray, lacks: np.ndarray, enough: float) -> np.ndarray:
    """A mask of labels such as "no finding", which exclude even those too rare to show it themselves."""
    counts = has.sum(axis=1, keepdims=True)
    is_beside_another = counts > has
    share_with_another = (is_beside_another.sum(axis=0) + 1) / (len(has) + 2)
    surely_alone = np.sum(has & (lacks.sum(axis=1, keepdims=True) == has.shape[1] - 1), axis=0)
    is_never_beside = ~(has & is_beside_another).any(axis=0)
    return is_never_beside & (-surely_alone * np.log1p(-share_with_another) > enough)
