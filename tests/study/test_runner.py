import json
import os
import subprocess
import threading

import pandas as pd
import psutil
import pytest
from support import cli, cli_command, has_ended, mixed, wait_for
from threadpoolctl import threadpool_limits

import lcos_meka as lm
from examples.my_sampler import JitterRare
from lcos_meka import DataError, ParameterError, compare, open_study, run_study, save
from lcos_meka._utils.resources import usable_cores
from lcos_meka._utils.threads import thread_count
from lcos_meka.classifiers.metrics import METRICS
from lcos_meka.study.planning import PLACE

SPEC = """
version = 1
datasets = ["plots.arff"]
samplers = ["none", "lcos", { method = "mlsol", grid = { k_neighbors = [3, 5] } }]
learners = ["BR", "FastMLkNN"]
folds = 3
repeats = 2
"""


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    save(mixed(), folder / "plots.arff")
    (folder / "spec.toml").write_text(SPEC, encoding="utf-8")
    return folder / "spec.toml"


@pytest.fixture(scope="module")
def unbroken(spec):
    return run_study(spec, spec.parent / "unbroken")


def assert_same_scores(a, b):
    assert a.failures.empty and len(a.table) == 48
    pd.testing.assert_frame_equal(a.table[[*PLACE, *METRICS]], b.table[[*PLACE, *METRICS]], check_exact=True)


def stored(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("cells/*.json")}


def test_a_killed_study_resumes_on_two_jobs_and_equals_an_unbroken_one(spec, unbroken, tmp_path):
    with subprocess.Popen(cli_command("study", spec, "-o", tmp_path)) as process:
        wait_for(lambda: len(stored(tmp_path)) >= 3)
        children = psutil.Process(process.pid).children()
        process.kill()
    wait_for(lambda: all(map(has_ended, children)))
    before = stored(tmp_path)
    assert children and len(before) < 48 and set(open_study(tmp_path).table["status"]) == {"done", "not run"}
    assert_same_scores(run_study(spec, tmp_path, jobs=2), unbroken)
    assert before.items() < stored(tmp_path).items()


def test_a_dask_cluster_gives_the_same_scores_though_a_worker_is_killed(spec, unbroken, tmp_path):
    from distributed import LocalCluster

    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings, local_directory=tmp_path / "dask") as cluster:
        victim = psutil.Process(cluster.workers[0].pid)
        killer = threading.Thread(target=lambda: wait_for(victim.children) and victim.kill())
        killer.start()
        results = run_study(spec, tmp_path, scheduler=cluster.scheduler_address)
        killer.join()
        assert has_ended(victim)
        samplers = [JitterRare(), "absent:Sampler"]
        own = compare(
            mixed(100), samplers, "LinearSVM", folds=2, repeats=1, scheduler=cluster.scheduler_address
        )
    assert_same_scores(results, unbroken)
    assert own.table["status"].tolist() == ["done", "failed"] * 2 and own.table["rows_added"].max() >= 25


def test_only_what_is_new_or_changed_runs_again(tmp_path):
    def cells(data, samplers, **settings):
        compare(data, samplers, "LinearSVM", output=tmp_path, folds=2, repeats=1, **settings)
        return stored(tmp_path)

    first = cells(mixed(), "mlros")
    grown = cells(mixed(), "none,MLROS(sampling_ratio=0.5)")  # That is the default.
    assert first.items() < grown.items() and len(grown) == 4
    assert len(cells(mixed(seed=1), "mlros")) == 6 and len(cells(mixed(), "mlros", seed=1)) == 8
    cell = json.loads((tmp_path / "cells" / next(iter(first))).read_text(encoding="utf-8"))
    assert (
        cell["versions"]["numpy"]
        and cell["command"]
        and cell["inputs"]["sampler"]["identity"]["kind"] == "mlros"
    )


def test_failed_and_slow_cells_are_shown_and_the_rest_go_on(spec, tmp_path):
    endless = "BR(base_learner=MultilayerPerceptron, base_options=-N 100000000)"
    learners = f"BR(base_learner=LinearRegression),{endless},LinearSVM"
    arguments = (
        "--samplers",
        "mlros",
        "--learners",
        learners,
        "--folds",
        2,
        "--repeats",
        1,
        "--timeout",
        8,
        "--jobs",
        2,
    )
    result = cli("compare", spec.with_name("plots.arff"), "-o", tmp_path, *arguments)
    assert result.returncode == 1 and "Cannot handle binary class" in result.stderr
    assert pd.read_csv(tmp_path / "results.csv")["status"].tolist() == ["failed", "timed out", "done"] * 2
    assert "4 of 6 cells have no result" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_folder_of_a_newer_format_is_refused_and_left_alone(spec, tmp_path):
    (tmp_path / "study.json").write_text('{"version": 99}')
    with pytest.raises(DataError, match="format version 99"):
        run_study(spec, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["study.json"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"version": 2}, "newer lcos-meka"),
        ({"fold": 3}, "Did you mean 'folds'"),
        ({"folds": 1}, "folds must be a whole number of at least 2"),
        ({"samplers": ["lcoss"]}, "Did you mean 'lcos'"),
        ({"samplers": [{"method": "lcos", "tune": {"k_neighbors": [0]}}]}, "k_neighbors must be"),
        ({"samplers": ["lcos", "lcos"]}, "twice"),
        ({"learners": ["LDAML"]}, r"as in LDAML\(BR\)"),
        ({"learners": ["LDAML(BR, n_topics=1)"]}, "n_topics must be"),
    ],
)
def test_a_mistake_in_the_specification_stops_it_before_any_work(tmp_path, mistake, cause):
    with pytest.raises(ParameterError, match=cause):
        run_study({"datasets": ["absent.arff"], **mistake}, tmp_path / "out")
    assert not (tmp_path / "out").exists()


class Threads(lm.Sampler):
    def plan(self, problem):
        raise lm.NothingToDo(f"{thread_count()} and {os.environ['OMP_NUM_THREADS']} threads")


@pytest.mark.parametrize("asked", [1, 2])
def test_a_worker_has_the_threads_that_the_user_allows(monkeypatch, asked):
    monkeypatch.setenv("OMP_NUM_THREADS", str(asked))
    with threadpool_limits(2):
        results = lm.compare(lm.make_imbalanced(100), [Threads()], "FastMLkNN", folds=2, repeats=1)
    expected = min(asked, usable_cores())
    assert f"{expected} and {expected} threads" in results.table["notes"][0][0]
