"""faiss's inverted file over 4-bit codes, which finds rows that are probably near."""

import math

import faiss
import numpy as np
from scipy.stats import ortho_group
from sklearn.utils.extmath import randomized_svd

from lcos_meka._utils.threads import thread_count
from lcos_meka.data.matrices import Matrix, chunks, dense, squared_norms

_SEED = 0  # Not the sampler's, so that the neighbours follow from the data alone.
_MOST_COLUMNS = 256  # A row's code has four bits a column, so wider points are projected first.
_ROWS_AT_ONCE = 2**15
# Little training is enough, since the lists only have to be even and the search measures what it finds.
_TRAINING_ROWS_A_LIST = 32
_FEWEST_TRAINING_ROWS = 4096
_TRAINING_ROUNDS = 6


class Projection:
    """Points as float32 vectors that are narrow enough for an index.

    Wide points, such as text, keep their main directions. What is left of two rows is nearly orthogonal, so
    it adds the sum of their squared lengths to a distance. A candidate has its length in a last column.
    """

    def __init__(self, sample: Matrix) -> None:
        self._directions = None
        if sample.shape[1] > _MOST_COLUMNS:
            _, _, directions = randomized_svd(sample, _MOST_COLUMNS - 1, n_iter=2, random_state=_SEED)
            # Every column gets four bits, so a rotation spreads the variance evenly over them.
            self._directions = directions.T @ ortho_group.rvs(len(directions), random_state=_SEED)

    def vectors(self, points: Matrix, *, as_queries: bool) -> np.ndarray:
        if self._directions is None:
            return dense(points).astype(np.float32)
        kept = points @ self._directions
        left = np.zeros(len(kept))
        if not as_queries:
            left = np.sqrt(np.maximum(squared_norms(points) - squared_norms(kept), 0))
        return np.column_stack([kept, left]).astype(np.float32)


class Index:
    """Some rows of the points, in lists of rows that lie together."""

    def __init__(self, points: Matrix, rows: np.ndarray) -> None:
        self._n_points = points.shape[0]
        self.n_lists = math.isqrt(len(rows))
        n_training = max(_TRAINING_ROWS_A_LIST * self.n_lists, _FEWEST_TRAINING_ROWS)
        sample = points[np.sort(np.random.default_rng(_SEED).permutation(rows)[:n_training])]
        self._projection = Projection(sample)
        training = self._projection.vectors(sample, as_queries=False)

        faiss.omp_set_num_threads(thread_count())
        width = training.shape[1]
        self._index = faiss.index_factory(width, f"IVF{self.n_lists},PQ{width}x4fs")
        for clustering in (self._index.cp, self._index.pq.cp):
            clustering.niter = _TRAINING_ROUNDS
            clustering.seed = _SEED
            clustering.min_points_per_centroid = 1  # Otherwise it prints advice.
        self._index.train(training)
        for part in chunks(len(rows), _ROWS_AT_ONCE):
            vectors = self._projection.vectors(points[rows[part]], as_queries=False)
            self._index.add_with_ids(vectors, rows[part])

    def mask(self, rows: np.ndarray) -> np.ndarray:
        """For `near`, to allow only these rows."""
        return np.packbits(np.isin(np.arange(self._n_points), rows), bitorder="little")

    def near(self, points: Matrix, count: int, n_lists: int, mask: np.ndarray) -> np.ndarray:
        """For each point, up to `count` rows from the nearest lists, and then -1."""
        faiss.omp_set_num_threads(1)  # Each of the caller's threads has its own block of points.
        allowed = faiss.IDSelectorBitmap(mask)
        settings = faiss.SearchParametersIVF(nprobe=n_lists, sel=allowed)
        _, rows = self._index.search(
            self._projection.vectors(points, as_queries=True), count, params=settings
        )
        return rows
