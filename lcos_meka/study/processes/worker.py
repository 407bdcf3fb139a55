"""Drives one child process through jobs, with a time limit on each step.

No library's pool would do; tests/study/test_pools.py shows why.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any

from lcos_meka._utils.pipes import read_frame, skip_to, write_frame
from lcos_meka.data.dataset import Dataset
from lcos_meka.study.evaluation import Job
from lcos_meka.study.processes.child import GREETING

Outcome = dict[str, Any]
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")


class Worker:
    """The child starts on first use, and again after it was killed or died."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._process: Any = None
        self._errors: IO[bytes] | None = None
        self._fingerprint = ""
        self._closed = False

    def run(
        self,
        data: Dataset,
        job: Job,
        timeout: float | None,
        on_start: Callable[[str], None] = lambda key: None,
    ) -> Iterator[tuple[str, Outcome]]:
        """Each learner's outcome, with its cell key, as soon as it is known."""
        ready: Outcome | None = None
        for key, learner in job.learners.items():
            on_start(key)
            if ready is None or (ready["status"] == "done" and self._process is None):
                ready = self._resample(data, job, timeout)
            outcome = ready
            if outcome["status"] == "done":  # Java's start is no part of a cell's time, or of its limit.
                outcome = self._ask("start Java", learner, None)
            if outcome["status"] == "done":
                outcome = self._ask("score", learner, timeout)
            if self._closed:
                return
            yield key, outcome

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()

    def _resample(self, data: Dataset, job: Job, timeout: float | None) -> Outcome:
        if self._process is None or self._process.poll() is not None:
            self._start()
        if self._fingerprint != job.fingerprint:
            if (sent := self._ask("data", data, None))["status"] != "done":
                return sent
            self._fingerprint = job.fingerprint
        return self._ask("resample", job, timeout)

    def _start(self) -> None:
        threads = dict.fromkeys(_THREAD_VARIABLES, str(self._threads))
        self._errors, self._fingerprint = tempfile.TemporaryFile(), ""  # noqa: SIM115 - lives as the child does.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lcos_meka.study.processes.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env={**os.environ, **threads},
            start_new_session=True,  # Ctrl-C is for the parent, which ends its children.
        )
        if self._closed:  # By another thread, while it was being started.
            self._process.kill()
        skip_to(self._process.stdout, GREETING)

    def _ask(self, step: str, argument: object, timeout: float | None) -> Outcome:
        process = self._process
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            process.kill()

        timer = threading.Timer(timeout or threading.TIMEOUT_MAX, expire)
        timer.daemon = True
        timer.start()
        try:
            write_frame(process.stdin, pickle.dumps((step, argument)))
            reply = read_frame(process.stdout)
        except OSError:
            reply = None
        timer.cancel()
        timer.join()
        if reply is None or expired.is_set():
            process.kill()
            process.communicate()
            self._process = None
        if reply is not None and not expired.is_set():
            return pickle.loads(reply)
        if expired.is_set():
            return {
                "status": "timed out",
                "error": f"It took longer than the timeout of {timeout:g} s.",
                "timeout": timeout,
            }
        return {
            "status": "failed",
            "error": f"Its process ended with status {process.returncode}. {self._last_words()}",
        }

    def _last_words(self) -> str:
        assert self._errors is not None
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        if lines:
            return lines[-1][:300]
        return "It may have run out of memory; try fewer --jobs."
