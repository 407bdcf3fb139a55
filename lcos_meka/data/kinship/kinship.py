"""The one account of which rows are related, which every fold asks."""

from dataclasses import dataclass, replace

import numpy as np

from lcos_meka._utils.types import Rows


@dataclass(frozen=True, eq=False)
class Kinship:
    """It is found once, by `folds.related`, and any subset of the rows keeps its part of it."""

    groups: np.ndarray
    """Rows with one number stay together: stated groups, IDs, copies and blocks of a run, all joined."""
    places: np.ndarray
    """Each row's place in the order in which there are runs."""
    gap: int = 0
    """A fold does not train on rows within so many places of its test rows."""
    notes: tuple[str, ...] = ()

    def __getitem__(self, rows: Rows) -> "Kinship":
        return replace(self, groups=self.groups[rows], places=self.places[rows])

    def apart_from(self, test: np.ndarray, training: np.ndarray) -> np.ndarray:
        """Those of the training rows that lie beyond the gap; or all, if none does."""
        if not self.gap:
            return training
        tested = np.sort(self.places[test])
        places = self.places[training]
        near = np.searchsorted(tested, places + self.gap, "right") - np.searchsorted(
            tested, places - self.gap
        )
        if near.all():
            return training
        return training[near == 0]
