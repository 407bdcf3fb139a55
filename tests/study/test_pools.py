"""What a study needs of its processes, and the libraries' pools cannot do."""

import os
import subprocess
import sys
import time

import joblib
import pytest
from joblib.externals.loky import ProcessPoolExecutor

import lcos_meka as lm


def run_script(tmp_path, text):
    (tmp_path / "script.py").write_text(text, encoding="utf-8")
    return subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)


def test_the_standard_pool_runs_a_plain_script_again_and_ours_does_not(tmp_path):
    """A JVM does not survive a fork, and a spawned process imports the user's script."""
    theirs = """
import concurrent.futures, multiprocessing
concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")).submit(abs, -1).result()"""
    ours = """
import lcos_meka as lm
assert not len(lm.compare(lm.make_imbalanced(80), "none", "FastMLkNN", repeats=1, jobs=2).failures)"""
    assert "BrokenProcessPool" in run_script(tmp_path, theirs).stderr
    assert run_script(tmp_path, ours).returncode == 0


def test_joblib_loses_the_other_tasks_when_one_crashes_and_ours_does_not():
    with pytest.raises(joblib.externals.loky.BrokenProcessPool):
        joblib.Parallel(2)([joblib.delayed(time.sleep)(0.1), joblib.delayed(os._exit)(1)])

    class Crash(lm.Sampler):
        def plan(self, problem):
            os._exit(1)

    results = lm.compare(lm.make_imbalanced(80), [Crash(), "none"], "FastMLkNN", folds=2, repeats=1, jobs=2)
    assert results.table.groupby("sampler")["status"].first().sort_values().tolist() == ["done", "failed"]


def test_a_joblib_process_that_grows_as_a_jvm_does_is_replaced_and_forgets_its_fold():
    def grow():
        sys.held = b"x" * 400_000_000
        time.sleep(1.1)  # It looks at its memory once a second.

    with ProcessPoolExecutor(1) as pool:
        first = pool.submit(os.getpid).result()
        pool.submit(grow).result()
        assert pool.submit(os.getpid).result() != first
