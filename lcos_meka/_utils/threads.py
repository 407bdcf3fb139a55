"""Run independent pieces of array work on the cores that the process may use."""

import math
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from lcos_meka._utils.progress import track
from lcos_meka._utils.resources import usable_cores

Piece = TypeVar("Piece")
Result = TypeVar("Result")
# BLAS's thread count belongs to the process, so two callers must not change it at once.
_blas_lock = threading.Lock()
_this_thread = threading.local()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """Kept, because each new thread gets a heap that holds on to its memory. A fork needs its own."""
    return ThreadPoolExecutor(threads)


def thread_count() -> int:
    """The usable cores, or fewer where OMP_NUM_THREADS or threadpoolctl has limited BLAS."""
    limits = [library.num_threads for library in _blas().lib_controllers]
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal():  # BLAS reads it only as it loads, and Apple's does not say what it read.
        limits.append(max(int(asked), 1))
    return min([usable_cores(), *limits])


def even_chunks(count: int, most: int) -> list[slice]:
    """Consecutive slices of at most `most` items, all about as long, that cover `count`."""
    pieces = max(math.ceil(count / max(most, 1)), 1)
    if 1 < pieces < count:
        pieces += pieces % 2  # Threads come in pairs, and with an odd number one of a pair would idle.
    return [slice(*ends) for ends in pairwise(count * piece // pieces for piece in range(pieces + 1))]


def run_pieces(
    work: Callable[[Piece], Result], pieces: Sequence[Piece], description: str | None
) -> list[Result]:
    """Give each thread whole pieces, and BLAS one thread in each.

    The passes after a product then run in parallel too, and no thread spins while it waits for another,
    as BLAS's own do on a busy machine. A call from inside a piece stays on its thread.
    """
    if getattr(_this_thread, "in_piece", False):
        return list(map(work, pieces))

    def run(piece: Piece) -> Result:
        _this_thread.in_piece = True
        try:
            return work(piece)
        finally:
            _this_thread.in_piece = False

    with _blas_lock:
        threads = thread_count()
        with _blas().limit(limits=1):
            if min(threads, len(pieces)) < 2:
                return [run(piece) for piece in track(pieces, description)]
            futures = [_pool(threads, os.getpid()).submit(run, piece) for piece in pieces]
            try:
                return [future.result() for future in track(futures, description)]
            finally:
                wait([future for future in futures if not future.cancel()])
