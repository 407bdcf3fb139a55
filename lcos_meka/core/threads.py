"""Run blocks of array work on all cores."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from lcos_meka.core.progress import track

# BLAS's thread count belongs to the process, so two callers must not change it at once.
_blas_lock = threading.Lock()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def run_blocks(work: Callable[[slice], None], blocks: Sequence[slice], description: str | None) -> None:
    """Give each thread whole blocks, so that the passes after a product run in parallel too.

    There are as many threads as BLAS would use, which OMP_NUM_THREADS and threadpoolctl set.
    """
    with _blas_lock:
        threads = min((library.num_threads for library in _blas().lib_controllers), default=1)
        with _blas().limit(limits=1):
            if min(threads, len(blocks)) < 2:
                for block in track(blocks, description):
                    work(block)
                return
            pool = ThreadPoolExecutor(threads)
            try:
                for _ in track(pool.map(work, blocks), description, len(blocks)):
                    pass
            finally:
                pool.shutdown(cancel_futures=True)
