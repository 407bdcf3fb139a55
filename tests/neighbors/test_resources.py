"""The threads and the memory are those that the process is allowed."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from support import run
from threadpoolctl import threadpool_limits

from lcos_meka import LCOS, MLROS, TooLargeError, make_imbalanced
from lcos_meka._utils import resources, threads
from lcos_meka.samplers.lcos import backends, network

MB = 10**6


@pytest.fixture
def groups(tmp_path, monkeypatch):
    """Writes control groups' files as Linux shows them."""
    monkeypatch.setattr(resources, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(resources, "_GROUPS", tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n", encoding="utf-8")

    return write


def test_a_limit_on_an_outer_group_counts_and_its_file_cache_is_free(groups):
    groups({"membership": "0::/job/step", "job/step/memory.max": "max", "job/step/memory.current": MB})
    groups({"job/memory.max": 50 * MB, "job/memory.current": 45 * MB})
    groups({"job/memory.stat": f"anon 1\ninactive_file {15 * MB}"})
    assert resources.free_memory() == 20 * MB
    with pytest.raises(TooLargeError):
        MLROS(n_new_rows=10**6).resample(make_imbalanced(100, random_state=0))


def test_a_container_of_the_older_kind_sees_its_group_as_the_root(groups):
    groups({"membership": "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f"})
    groups({"memory/memory.limit_in_bytes": 30 * MB, "memory/memory.usage_in_bytes": 10 * MB})
    groups({"memory/memory.stat": f"total_inactive_file {MB}"})
    assert resources.free_memory() == 21 * MB


def test_without_groups_the_machines_memory_counts(groups):
    assert 100 * MB < resources.free_memory() < sys.maxsize


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces these limits")
def test_ulimit_and_affinity_count():
    program = """
import os, resource
from lcos_meka._utils.resources import free_memory, usable_cores
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
cores = usable_cores()
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
print(cores, 0 < free_memory() < 10**9)"""
    assert run(sys.executable, "-c", program).stdout.split() == ["1", "True"]


@pytest.mark.parametrize(
    ("blas", "asked", "expected"), [([64], "", 4), ([2], "", 2), ([], "", 4), ([], "3", 3)]
)
def test_threads_follow_the_quota_also_where_blas_is_silent_as_on_macos(monkeypatch, blas, asked, expected):
    libraries = [SimpleNamespace(num_threads=count) for count in blas]
    monkeypatch.setattr(threads, "_blas", lambda: SimpleNamespace(lib_controllers=libraries))
    monkeypatch.setattr(threads, "usable_cores", lambda: 4)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert threads.thread_count() == expected


def test_the_network_gives_the_same_bits_on_any_threads_and_nearly_in_any_blocks_or_library(monkeypatch):
    data = make_imbalanced(400, random_state=0)
    X = np.hstack([data.X, np.random.default_rng(0).random((400, 150))])
    X[np.random.default_rng(1).random(X.shape) < 0.85] = 0

    def correlation(n_threads):
        with threadpool_limits(n_threads):
            return LCOS(n_epochs=20).fit(X, data.Y).correlation_

    whole = correlation(1)
    monkeypatch.setattr(backends.Backend, "block_cells", 600)
    monkeypatch.setattr(network, "_FEWEST_BLOCK_ROWS", 1)
    np.testing.assert_array_equal(correlation(1), correlation(2))
    np.testing.assert_allclose(correlation(2), whole, atol=1e-2)
