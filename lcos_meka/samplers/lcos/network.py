"""The simple recurrent network whose weights V are the learned label correlation (section 4.1).

It is written in the operations that NumPy and torch share; `backends` has the few that they do not.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from lcos_meka._utils.progress import track
from lcos_meka._utils.resources import check_fits
from lcos_meka._utils.threads import even_chunks, run_pieces
from lcos_meka.data.matrices import Matrix
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.space import MOST_ROWS_SEARCHED_EXACTLY, Space
from lcos_meka.samplers.lcos.backends import Array, Backend

# Adam's usual settings (Kingma and Ba, 2015).
_FIRST_DECAY = 0.9
_SECOND_DECAY = 0.999
_EPSILON = 1e-8
_FEWEST_BLOCK_FEATURES = 64  # A smaller block costs more to hand to a thread than to compute.
_FEWEST_BLOCK_ROWS = 256
_LABELS_A_BATCH = 200
_Block = tuple[slice, Callable[[Array], Array]]
"""Some rows of a matrix, and a function that multiplies by them."""


def recurrent_weights(
    space: Space,
    encoder: Encoder,
    Y: np.ndarray,
    backend: Backend,
    *,
    n_steps: int,
    n_epochs: int,
    learning_rate: float,
    weight_decay: float,
) -> np.ndarray:
    """Train z(t) = Ux + b + V sigmoid(z(t-1)) by Adam and return V. Unknown labels add no loss."""
    (n_rows, n_columns) = space.points.shape
    n_labels = Y.shape[1]
    # V and U stand with Adam's two means and a gradient, and V once more for each block.
    check_fits(
        f"LCOS's network for {n_rows:,} rows, {n_columns:,} columns and {n_labels:,} labels",
        4 * n_labels * (12 * n_labels + 4 * n_columns + 2 * n_rows),
    )
    with backend.without_own_threads():
        network = _Network(space, encoder, Y, n_steps, backend, _Adam(learning_rate, weight_decay))
        # One batch pulls V its own way, so the answer is the mean over the last step on each.
        averaged = min(len(network.batches), n_epochs)
        total = 0
        for epoch in track(range(1, n_epochs + 1), "Learning label correlation"):
            network.train(epoch)
            if epoch > n_epochs - averaged:
                total = total + network.v.values
        return backend.to_numpy(total).T.astype(np.float64) / averaged


class _Weights:
    """Some weights, and Adam's running means of their gradient and its square."""

    def __init__(self, start: np.ndarray, backend: Backend) -> None:
        self.values = backend.array(start)
        self.first, self.second = (backend.xp.zeros_like(self.values) for _ in range(2))


@dataclass(frozen=True)
class _Adam:
    learning_rate: float
    weight_decay: float

    def step(self, weights: _Weights, gradient: Array, epoch: int, part: slice = slice(None)) -> None:
        values = weights.values[part]
        first = weights.first[part]
        second = weights.second[part]
        gradient += self.weight_decay * values
        first += (1 - _FIRST_DECAY) * (gradient - first)
        second *= _SECOND_DECAY
        second += (1 - _SECOND_DECAY) * gradient * gradient
        spread = (second / (1 - _SECOND_DECAY**epoch)) ** 0.5 + _EPSILON
        values -= self.learning_rate / (1 - _FIRST_DECAY**epoch) * first / spread


def _batch_count(space: Space, n_labels: int) -> int:
    """A row costs the square of the labels. More labels get smaller batches, so time grows as they do."""
    count = math.ceil(n_labels / _LABELS_A_BATCH)
    if space.is_approximate:
        count = max(count, math.ceil(len(space) / MOST_ROWS_SEARCHED_EXACTLY))
    return max(min(count, len(space) // _FEWEST_BLOCK_ROWS), 1)


def _inputs(points: Matrix, encoder: Encoder) -> Matrix:
    if sparse.issparse(points):
        scaled = points @ sparse.diags(encoder.gain)
    else:
        scaled = points * encoder.gain
    return scaled.astype(np.float32)


class _Batch:
    """The rows of one step, in blocks of rows and in blocks of features.

    The blocks depend on the data alone, so the sums are the same on any number of threads.
    """

    def __init__(self, x: Matrix, Y: np.ndarray, backend: Backend) -> None:
        most = max(backend.block_cells // Y.shape[1], _FEWEST_BLOCK_ROWS)
        self.by_rows = _blocks(x, most, backend)
        share = max(math.ceil(x.shape[1] / len(self.by_rows)), _FEWEST_BLOCK_FEATURES)
        self.by_features = _blocks(x.T.tocsr() if sparse.issparse(x) else x.T, min(share, most), backend)
        known = ~np.isnan(Y)
        self.y = backend.array(Y == 1)
        self.loss_weight = float(1 / max(known.sum(), 1))
        self.known = None if known.all() else backend.array(known)
        self.ones = backend.array(np.ones(len(Y)))


class _Network:
    """U and V, both transposed, and b. Nothing here draws a random number."""

    def __init__(
        self, space: Space, encoder: Encoder, Y: np.ndarray, n_steps: int, backend: Backend, adam: _Adam
    ) -> None:
        self._n_steps = n_steps
        self._backend = backend
        self._adam = adam
        n_features = space.points.shape[1]
        n_labels = Y.shape[1]
        self._offset = backend.array(encoder.offset)  # Added inside the product, so that x can stay sparse.
        count = _batch_count(space, n_labels)
        self.batches = [
            _Batch(_inputs(space.points[first::count], encoder), Y[first::count], backend)
            for first in range(count)
        ]
        self._d_drive = backend.xp.empty_like(self.batches[0].y)

        positives, negatives = (np.sum(value == Y, axis=0) for value in (1, 0))
        self._off_diagonal = backend.array(~np.eye(n_labels, dtype=bool))
        self._u, self.v = (_Weights(np.zeros((size, n_labels)), backend) for size in (n_features, n_labels))
        self._b = _Weights(np.log((positives + 0.5) / (negatives + 0.5)), backend)

    def train(self, epoch: int) -> None:
        """One step down the gradient of the last output's mean cross-entropy."""
        batch = self.batches[epoch % len(self.batches)]
        # A matrix product here, outside `run_pieces`, would wake BLAS's threads.
        bias = self._b.values + self._backend.xp.einsum("i,ij->j", self._offset, self._u.values)
        shares = run_pieces(partial(self._backpropagate, batch, bias), batch.by_rows, None)
        dv, db = (sum(terms) for terms in zip(*shares, strict=True))
        run_pieces(partial(self._train_u, self._d_drive[: len(batch.y)], db, epoch), batch.by_features, None)
        self._adam.step(self.v, dv * self._off_diagonal, epoch)
        self._adam.step(self._b, db, epoch)

    def _backpropagate(self, batch: _Batch, bias: Array, block: _Block) -> tuple[Array, Array]:
        """A block's share of the gradients of V and b. That of its drive, Ux + b, is kept for U's."""
        rows, times_x = block
        v = self.v.values
        sigmoid = self._backend.sigmoid
        drive = times_x(self._u.values)
        drive += bias
        outputs = [sigmoid(drive, self._backend.xp.empty_like(drive))]
        for _ in range(self._n_steps - 1):
            z = outputs[-1] @ v
            z += drive
            outputs.append(sigmoid(z, z))

        d_drive = dz = outputs.pop()
        dz -= batch.y[rows]
        dz *= batch.loss_weight if batch.known is None else batch.loss_weight * batch.known[rows]
        dv = 0
        for output in reversed(outputs):
            dv += output.T @ dz
            dz = dz @ v.T
            output -= output * output
            dz *= output
            d_drive += dz
        self._d_drive[rows] = d_drive
        return dv, batch.ones[rows] @ d_drive

    def _train_u(self, d_drive: Array, db: Array, epoch: int, block: _Block) -> None:
        features, times_x_transposed = block
        du = times_x_transposed(d_drive)
        du += self._offset[features, None] * db
        self._adam.step(self._u, du, epoch, features)


def _blocks(matrix: Matrix, most_rows: int, backend: Backend) -> list[_Block]:
    return [(rows, backend.multiplier(matrix[rows])) for rows in even_chunks(matrix.shape[0], most_rows)]
