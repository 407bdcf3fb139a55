"""The neighbour search's first stage in torch, for `device=`."""

from collections.abc import Callable

import numpy as np
import torch
from scipy import sparse

from lcos_meka.data.matrices import Matrix
from lcos_meka.neighbors.screen import BARRED, Barred, Queries, Shortlist
from lcos_meka.neighbors.space import Layout


def multiplier(
    matrix: Matrix, dtype: torch.dtype, device: str | None
) -> Callable[[torch.Tensor], torch.Tensor]:
    """A function that multiplies a dense tensor by the matrix, from the left."""
    if not sparse.issparse(matrix):
        return torch.tensor(matrix, dtype=dtype, device=device).matmul
    rows = matrix.tocsr().sorted_indices()
    columns, starts = (torch.tensor(part, device=device) for part in (rows.indices, rows.indptr[:-1]))
    values = torch.tensor(rows.data, dtype=dtype, device=device)
    # A weighted sum of embeddings is this product, and is two to three times as fast as a CSR tensor's.
    return lambda right: torch.nn.functional.embedding_bag(
        columns, right, starts, mode="sum", per_sample_weights=values
    )


class DeviceScreen:
    """`Screen` on a torch device. It works in float64, which no TF32 setting can make less exact."""

    def __init__(self, layout: Layout, candidates: np.ndarray, k: int, device: str) -> None:
        self._k = k
        self._device = device
        self._panel = self._tensor(layout.panel[candidates])
        if layout.rare is None:
            self._rare = None
        else:
            self._rare = multiplier(layout.rare[candidates], torch.float64, device)

    def _tensor(self, matrix: Matrix) -> torch.Tensor:
        return torch.tensor(matrix, dtype=torch.float64, device=self._device)

    def shortlist(self, queries: Queries, barred: Barred, *, defers: bool) -> tuple[Shortlist, np.ndarray]:
        """Every pair that can be among a query's k nearest. It never has to leave a query out."""
        scores = self._tensor(queries.panel) @ self._panel.T
        if self._rare is not None:
            scores += self._rare(self._tensor(queries.rare.T.toarray(order="C"))).T
        scores[tuple(torch.tensor(part, device=self._device) for part in barred.own)] = BARRED
        if barred.mask is not None:
            scores.masked_fill_(torch.tensor(barred.mask, device=self._device), BARRED)
        kth = scores.topk(self._k, dim=1, largest=False).values[:, -1:]
        bound = kth.cpu().numpy().ravel()
        limits, widths = (self._tensor(each(bound)[:, None]) for each in (queries.limits, queries.tie_widths))
        tied = (scores - kth).abs_() <= widths
        kept = (scores <= limits) & ~(tied & (tied.cumsum(1) > self._k))
        pairs = (*torch.nonzero(kept, as_tuple=True), scores[kept])
        return Shortlist(*(part.cpu().numpy() for part in pairs)), np.empty(0, dtype=np.intp)
