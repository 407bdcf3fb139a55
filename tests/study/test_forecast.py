import re

import numpy as np
import pytest

from lcos_meka import make_imbalanced, run_study, show_progress
from lcos_meka._utils import progress
from lcos_meka.study import costs, planning
from lcos_meka.study.forecast import Forecast, Step
from lcos_meka.study.specification import read_specification


def forecast_of(steps, **options):
    forecast = Forecast(**options)
    for step in steps:
        forecast.expect(step)
    return forecast


def test_a_step_that_has_not_run_is_judged_by_its_data_and_its_method_elsewhere():
    """The efforts are equal, and so all wrong."""
    seconds = {
        Step(data, "", method, 1): size * cost
        for data, size in (("small", 1), ("large", 50))
        for method, cost in (("BR", 1), ("ECC", 10))
    }
    *run, last = seconds
    forecast = forecast_of(seconds)
    forecast.finish(run[0], seconds[run[0]])
    assert forecast.seconds_left(1) is None  # Nothing has run on the large set.
    for step in run[1:]:
        forecast.finish(step, seconds[step])
    assert seconds[last] / 2 < forecast.seconds_left(1) < seconds[last] * 2


def test_after_a_tenth_of_the_work_it_is_within_a_factor_of_two():
    rng = np.random.default_rng(0)
    sizes, prices = np.geomspace(1, 300, 12), rng.lognormal(size=7)
    by_dataset = [[Step(str(size), "", str(price), size**2) for price in prices] for size in sizes]
    steps = [*costs.mixed(by_dataset), *(step for _ in range(4) for some in by_dataset for step in some)]
    seconds = np.array([float(step.data) * float(step.method) for step in steps]) * rng.lognormal(0, 0.3, 420)
    tenth = np.searchsorted(seconds.cumsum(), seconds.sum() / 10) + 1
    forecast = forecast_of(steps)
    for step, taken in zip(steps[:tenth], seconds, strict=False):
        forecast.finish(step, taken)
    assert 0.5 < forecast.seconds_left(1) / seconds[tenth:].sum() < 2


def test_a_resumed_study_knows_its_time_from_the_stored_cells():
    forecast = forecast_of([step := Step("large", "lcos", "BR", 1)] * 8)
    forecast.remember(step, 60)
    assert forecast.seconds_left(4) == pytest.approx(120, rel=0.01)


def test_a_cluster_is_timed():
    now = [0.0]
    forecast = forecast_of([step := Step("large", "lcos", "BR", 1)] * 10, clock=lambda: now[0])
    forecast.finish(step, 10)
    assert forecast.seconds_left(None) is None
    now[0] += 5  # Two machines, say: ten seconds of work took five.
    forecast.finish(step, 10)
    assert forecast.seconds_left(None) == pytest.approx(40, rel=0.01)


def test_tuning_counts_before_any_of_it_has_run():
    data = make_imbalanced(random_state=0)
    table = {"datasets": [data], "learners": ["FastMLkNN"], "samplers": [{"method": "lcos", "tune": "paper"}]}
    planned = list(planning.plan(read_specification(table), {"data": data}))
    job, (cell,) = planned[0]
    resampling, learning = costs.steps(job, cell, data).values()
    assert resampling.effort / learning.effort == 1 + 625 * 10
    (remark,) = costs.remarks([job for job, _ in planned], {job.fingerprint: data})
    assert "62,500 models" in remark and "one_at_a_time" in remark


def test_a_short_run_writes_nothing_to_a_log(capsys):
    with show_progress():
        list(progress.track(range(20), "Cells", status=lambda: "Busy."))
    assert capsys.readouterr().err == ""


def test_a_log_gets_the_clock_and_the_cell_at_work_before_any_cell_has_ended(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(progress, "_FIRST_LINE_SECONDS", 0.05)
    study = {"datasets": [make_imbalanced()], "samplers": ["mlros"], "learners": ["FastMLkNN"], "folds": 2}
    with show_progress():
        run_study(study, tmp_path)
    line = r"Cells: 0 of 4 done at \d\d:\d\d:\d\d\. At work: generated, mlros, FastMLkNN, fold 1\.1\.\n"
    assert re.search(line, capsys.readouterr().err)
