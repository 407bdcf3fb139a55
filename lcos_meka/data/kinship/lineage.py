"""Which rows of resampled data were added, and from which original rows."""

from dataclasses import dataclass

import numpy as np

from lcos_meka._utils.types import Rows

UNKNOWN = -1  # In place of a parent's row number.


@dataclass(frozen=True, eq=False)
class Lineage:
    """Data has one as soon as a sampler has added, removed or relabelled a row.

    Attributes
    ----------
    added : ndarray of bool of shape (rows,)
        The rows that a sampler made, or that cannot be shown to be original.
    parents : ndarray of shape (rows, 2)
        Row numbers in the data as it was before any resampling, or -1. An original names itself twice.
    """

    added: np.ndarray
    parents: np.ndarray

    @classmethod
    def without_parents(cls, added: np.ndarray) -> "Lineage":
        numbers = np.where(added, UNKNOWN, np.arange(len(added)))
        return cls(added, np.column_stack([numbers, numbers]))

    @property
    def taught(self) -> np.ndarray:
        """The added rows that have a seed, and owe the rest to more rows than can be named."""
        return self.added & (self.parents[:, 0] != UNKNOWN) & (self.parents[:, 1] == UNKNOWN)

    def __getitem__(self, rows: Rows) -> "Lineage":
        return Lineage(self.added[rows], self.parents[rows])

    def resampled(self, is_new: np.ndarray, parents: np.ndarray) -> "Lineage":
        """That of a sampler's output, whose `parents` are places among these rows, or -1.

        A row that was made from an added row may have more than two ancestors, so they count as unknown.
        """
        kept = self[parents[:, 0]]
        is_known = (parents != UNKNOWN) & ~self.added[parents]
        of_new = np.where(is_known, self.parents[parents, 0], UNKNOWN)
        return Lineage(kept.added | is_new, np.where(is_new[:, None], of_new, kept.parents))

    def offspring_of(self, originals: np.ndarray) -> np.ndarray:
        """The added rows whose parents are both known and among these original rows."""
        numbers = np.setdiff1d(self.parents[originals, 0], [UNKNOWN])
        return np.flatnonzero(self.added & np.isin(self.parents, numbers).all(axis=1))
