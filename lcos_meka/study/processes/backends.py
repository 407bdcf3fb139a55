"""Where jobs run: in local processes, or on a Dask cluster. Both yield outcomes as they come."""

import logging
import pickle
import queue
import threading
import warnings
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor

from lcos_meka._utils.errors import LcosMekaError, explain
from lcos_meka._utils.threads import thread_count
from lcos_meka._utils.versions import versions
from lcos_meka.data.dataset import Dataset
from lcos_meka.study.evaluation import Job
from lcos_meka.study.processes.worker import Outcome, Worker

Outcomes = Generator[tuple[str, Outcome], None, None]
_on_this_thread = threading.local()


def run_locally(
    jobs: list[Job],
    data: Mapping[str, Dataset],
    timeout: float | None,
    n_jobs: int,
    on_start: Callable[[str], None],
) -> Outcomes:
    """`data` is by fingerprint. `on_start` hears each cell's key, on another thread."""
    workers = [Worker(max(1, thread_count() // n_jobs)) for _ in range(n_jobs)]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)
    finished: queue.SimpleQueue[tuple[str, Outcome] | Exception] = queue.SimpleQueue()

    def run(job: Job) -> None:
        """A job has several cells, and each is stored as soon as it ends."""
        worker = idle.get()
        try:
            for outcome in worker.run(data[job.fingerprint], job, timeout, on_start):
                finished.put(outcome)
        except Exception as error:
            finished.put(error)
        idle.put(worker)

    pool = ThreadPoolExecutor(n_jobs)
    try:
        pool.map(run, jobs)
        for _ in range(sum(len(job.learners) for job in jobs)):
            outcome = finished.get()
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()


def run_on_cluster(
    jobs: list[Job], data: Mapping[str, Dataset], timeout: float | None, address: str
) -> Outcomes:
    """Data and results travel through the scheduler, so the workers need share no disk."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise LcosMekaError("--scheduler needs Dask. Install lcos-meka with its [cluster] extra.") from None
    try:
        client = Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LcosMekaError(f"No Dask scheduler answers at {address}: {error}. Check the address.") from None
    logging.getLogger("distributed").setLevel(logging.ERROR)
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        # A task, unlike scattered data, is made again if the worker that held it dies.
        needed = {job.fingerprint for job in jobs}
        remote = {
            key: client.submit(pickle.loads, pickle.dumps(data[key]), key=f"data-{key}") for key in needed
        }
        pending = {
            client.submit(_run_remotely, remote[j.fingerprint], j, timeout, pure=False): j for j in jobs
        }
        for future in as_completed(pending, loop=client.loop):
            job = pending.pop(future)
            try:
                outcomes = future.result()
            except Exception as error:
                outcomes = [(key, {"status": "failed", "error": explain(error)}) for key in job.learners]
            yield from outcomes


def _run_remotely(data: Dataset, job: Job, timeout: float | None) -> list[tuple[str, Outcome]]:
    if not hasattr(_on_this_thread, "worker"):
        _on_this_thread.worker = Worker(threads=1)
    outcomes = _on_this_thread.worker.run(data, job, timeout)
    return [(key, {**outcome, "versions": versions()}) for key, outcome in outcomes]
