"""The kernel part as a sum of waves, so that a model keeps no training row."""

import hashlib
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import ndtri

from lcos_meka._utils.derived import derived
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.threads import run_pieces
from lcos_meka.classifiers.auto.kernel import GAMMA, Kernel, as_logits
from lcos_meka.classifiers.auto.part import Examples, Part, column_spreads
from lcos_meka.data.matrices import Matrix, chunks, dense, squared_norms, take_columns

_MOST_WAVED_COLUMNS = 1000  # A wave has a number for each column, so a whole vocabulary would be slow.
# The error falls with the root of the waves for each training row.
_WAVES_A_ROW = 16
_MOST_WAVES = 4096
_ROWS_AT_ONCE = 200
_SPARSE_BELOW = 0.05  # With fewer cells filled, the sparse product is the quicker.
_NORMAL_OF_BYTE = ndtri((np.arange(256) + 0.5) / 256)
_NORMAL_OF_BYTE /= _NORMAL_OF_BYTE.std()


def most_weights(n_rows: int) -> int:
    """Those of one label's waves and exact terms."""
    return 1 + _MOST_WAVED_COLUMNS + 2 * min(_WAVES_A_ROW * n_rows, _MOST_WAVES)


class FourierKernel(Part):
    """Trains a `Kernel`, and keeps only the sums of its rows' random features (Rahimi and Recht, 2007).

    With a(x) = exp(-|x|^2 / 2), the Gaussian kernel is a(x) a(y) (1 + x.y + higher powers). The first two
    terms are kept exactly. Waves in random directions give the rest, for the most varied columns. That is
    far less noisy than waves for the whole, and does not grow with the vocabulary.
    """

    _kind = "fourier-kernel-part"
    _state = named_alike(
        *("scales", "waved", "centre", "seed", "n_waves", "shares"), *("wave_weights", "other_weights")
    )

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        exact = Kernel().fit(examples, rng)
        stretch = np.sqrt(2 * GAMMA)
        rows = exact.centres * stretch
        self.scales = exact.scales * stretch
        self.shares = exact.shares
        self.waved = np.sort(np.argsort(-column_spreads(rows), kind="stable")[:_MOST_WAVED_COLUMNS])
        self.centre = np.asarray(rows.mean(axis=0)).ravel()[self.waved]
        self.seed = draw_seed(rng)
        self.n_waves = min(_WAVES_A_ROW * rows.shape[0], _MOST_WAVES)

        directions, phases = self._waves(np.float32)
        sums = np.zeros((1 + len(self.waved) + 2 * self.n_waves, len(self.shares)), dtype=np.float32)
        self.other_weights = np.zeros(
            (len(self.scales) - len(self.waved), len(self.shares)), dtype=np.float32
        )
        for piece in chunks(rows.shape[0], _ROWS_AT_ONCE):
            waves, others = self._features(rows[piece], directions, phases)
            sums += waves.T @ exact.coefficients[piece]
            self.other_weights += others.T @ exact.coefficients[piece]
        constant, linear, cosines, sines = self._blocks(sums)
        cosines -= constant / np.sqrt(self.n_waves)
        sines -= directions.T @ linear / np.sqrt(self.n_waves)
        self.wave_weights = sums
        return self

    def logits(self, points: Matrix) -> np.ndarray:
        directions, phases, weights = self._for_answering()
        scaled = points @ sparse.diags(self.scales)

        def add_up(piece: slice) -> np.ndarray:
            waves, others = self._features(scaled[piece], directions, phases)
            return waves @ weights + others @ self.other_weights

        sums = run_pieces(add_up, chunks(points.shape[0], _ROWS_AT_ONCE), None)
        return as_logits(np.vstack(sums) + self.shares, self.shares)

    @derived
    def _for_answering(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """In double precision, so that a row's result does not depend on the rows beside it."""
        directions, phases = self._waves(np.float64)
        weights = self.wave_weights.astype(np.float64)
        constant, linear, cosines, sines = self._blocks(weights)
        constant -= cosines.sum(axis=0) / np.sqrt(self.n_waves)
        linear -= directions @ sines / np.sqrt(self.n_waves)
        return directions, phases, weights

    def _blocks(self, weights: np.ndarray) -> list[np.ndarray]:
        """Views of the weights of the two exact terms, of the cosines and of the sines.

        A wave holds a share of the exact terms, which must not count twice. That share is linear in them,
        so it is taken from the weights, once, and not from every row.
        """
        return np.split(weights, np.cumsum([1, len(self.waved), self.n_waves]))

    def _waves(self, precision: type) -> tuple[np.ndarray, np.ndarray]:
        """Directions and phases. From SHAKE-128, since a library's random numbers may change in a release."""
        stream = hashlib.shake_128(str(self.seed).encode()).digest(len(self.waved) * self.n_waves)
        directions = _NORMAL_OF_BYTE.astype(precision)[
            np.frombuffer(stream, np.uint8).reshape(-1, self.n_waves)
        ]
        return directions, self.centre.astype(precision) @ directions

    def _features(
        self, rows: Matrix, directions: np.ndarray, phases: np.ndarray
    ) -> tuple[np.ndarray, Matrix]:
        """The dense features of the waved columns, and the sparse ones of all others."""
        waved = take_columns(rows, self.waved).astype(directions.dtype)
        varied = dense(waved) - self.centre.astype(directions.dtype)
        others = sparse.csr_matrix(take_columns(rows, np.delete(np.arange(rows.shape[1]), self.waved)))
        fading = np.exp(-squared_norms(others) / 2)[:, None]
        closeness = np.exp(-squared_norms(varied) / 2)[:, None] * fading
        is_thin = sparse.issparse(waved) and waved.nnz < _SPARSE_BELOW * varied.size
        angles = waved @ directions - phases if is_thin else varied @ directions
        angles = angles.astype(np.float32)

        features = np.empty((len(varied), 1 + len(self.waved) + 2 * self.n_waves), dtype=directions.dtype)
        constant, linear, cosines, sines = (block.T for block in self._blocks(features.T))
        height = (fading / np.sqrt(self.n_waves)).astype(np.float32)
        constant[:] = closeness
        linear[:] = closeness * varied
        np.multiply(height, np.cos(angles), out=cosines)
        np.multiply(height, np.sin(angles), out=sines)
        return features, others.multiply(closeness).tocsr()
