"""What the network needs that NumPy and torch spell differently."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import Matrix, chunks

if TYPE_CHECKING:
    from torch import Tensor

Array: TypeAlias = Union[np.ndarray, "Tensor"]
# With few labels, BLAS spends more on repacking a large matrix than on the product. It leaves small ones be.
_FEW_LABELS = 24
_SMALL_SIDE = 384


class Backend:
    """NumPy, in float32."""

    xp: ModuleType = np
    block_cells = 2**16
    """Rows x labels of one block, so that its arrays stay in a core's cache."""

    def array(self, values: np.ndarray) -> Any:
        return np.ascontiguousarray(values, dtype=np.float32)

    def to_numpy(self, array: Array) -> np.ndarray:
        return array

    def multiplier(self, matrix: Matrix) -> Callable[[Array], Array]:
        """A function that multiplies an array by the matrix, from the left."""
        if sparse.issparse(matrix):
            return matrix.dot
        return partial(_dense_product, matrix)

    def sigmoid(self, z: Array, out: Array) -> Array:
        np.negative(z, out=out)  # Written out, it is several times as fast as scipy.special.expit.
        with np.errstate(over="ignore"):
            np.exp(out, out=out)
        out += 1
        return np.divide(1, out, out=out)

    @contextmanager
    def without_own_threads(self) -> Iterator[None]:
        """For work in `run_pieces`, which by itself sees to NumPy's."""
        yield


class TorchBackend(Backend):
    """torch on a device, in float32."""

    def __init__(self, device: str) -> None:
        import torch

        self.xp = torch
        self._device = device
        if torch.device(device).type != "cpu":
            self.block_cells = sys.maxsize

    def array(self, values: np.ndarray) -> Any:
        return self.xp.tensor(super().array(values), device=self._device)

    def to_numpy(self, array: Any) -> np.ndarray:
        return array.cpu().numpy()

    def multiplier(self, matrix: Matrix) -> Callable[[Array], Array]:
        from lcos_meka.neighbors.torch_screen import multiplier

        return multiplier(matrix, self.xp.float32, self._device)

    def sigmoid(self, z: Array, out: Array) -> Array:
        return self.xp.sigmoid(z, out=out)

    @contextmanager
    def without_own_threads(self) -> Iterator[None]:
        threads = self.xp.get_num_threads()
        self.xp.set_num_threads(1)
        try:
            yield
        finally:
            self.xp.set_num_threads(threads)


def _dense_product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    if right.shape[1] > _FEW_LABELS:
        return left @ right
    if left.shape[0] >= left.shape[1]:
        return np.concatenate([left[part] @ right for part in chunks(len(left), _SMALL_SIDE)])
    return reduce(np.add, (left[:, part] @ right[part] for part in chunks(len(right), _SMALL_SIDE)))
