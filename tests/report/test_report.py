import csv
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from support import TESTS

from lcos_meka import ParameterError, make_imbalanced, open_study, run_study, write_report
from lcos_meka.report.verdict import verdict
from lcos_meka.study.results import METHOD

NASTY = "=<script>alert(1)</script> $\\input{x}$ & 50%_"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    datasets = [
        {"name": NASTY if i == 0 else f"set {i}", "data": make_imbalanced(200, random_state=i)}
        for i in range(6)
    ]
    samplers = ["none", {"name": NASTY, "method": "mlrus(sampling_ratio=0.6)"}, "ensemble(n_estimators=6)"]
    spec = {
        "title": NASTY,
        "datasets": datasets,
        "samplers": samplers,
        "learners": ["FastMLkNN"],
        "folds": 2,
        "repeats": 1,
    }
    return run_study(spec, tmp_path_factory.mktemp("report"))


def test_the_page_is_self_contained_and_names_stay_text(results):
    page = (results.folder / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page
    assert page.count("<img") == 6 and all(
        s.startswith(("data:", "#")) for s in re.findall(r'(?:src|href)="(.*?)"', page)
    )
    latex = (results.folder / "tables.tex").read_text(encoding="utf-8")
    assert "\\input" not in latex and r"\$\textbackslash{}input\{x\}\$ \& 50\%\_" in latex
    for path in results.folder.glob("*.csv"):
        with path.open(newline="") as stream:
            cells = {cell for row in csv.reader(stream) for cell in row}
        assert {cell[0] for cell in cells if NASTY in cell} == {"'"}


def test_the_page_opens_with_the_winner_and_its_contents_lead_somewhere(results):
    page = (results.folder / "report.html").read_text(encoding="utf-8")
    opening, best = page.partition("<nav")[0], results.means("FastMLkNN", "macro_f1").mean().idxmax()
    assert (
        opening.count("<img") == opening.count("<table") == 1 and f"{best} + FastMLkNN comes first" in opening
    )
    links = re.findall(r'href="#(.*?)"', page)
    assert len(links) >= 5 and set(links) <= set(re.findall(r'id="(.*?)"', page))
    assert page.index("Friedman&#39;s test finds") < page.index("critical-difference diagram")


def test_every_metric_has_a_diagram_and_every_figure_a_file(results):
    diagrams = [f"fastmlknn-ranks-{metric.replace('_', '-')}" for metric in results.manifest["metrics"]]
    for name in ("overview", "fastmlknn-label-gains", *diagrams):
        pdf, svg = ((results.folder / "figures" / f"{name}.{kind}").read_bytes() for kind in ("pdf", "svg"))
        assert pdf.startswith(b"%PDF") and b"/Type3" not in pdf and b"<svg" in svg


def test_the_labels_scores_average_to_the_macro_scores(results):
    labels = pd.read_csv(results.folder / "label-scores.csv").groupby(METHOD, sort=False)
    summary = pd.read_csv(results.folder / "summary.csv").set_index(METHOD)
    for name in ("precision", "recall", "f1", "average_precision"):
        assert labels[name].mean().to_dict() == pytest.approx(summary[f"macro_{name}"].to_dict())


def test_the_ensemble_brings_its_control_and_the_verdict_follows_the_scores(results):
    assert list(results.manifest["samplers"])[-1] == "thresholds"
    means, said = results.means("FastMLkNN", "macro_f1").mean(), verdict(results, "FastMLkNN")
    assert f"from {means['none']:.3f} to {means.iloc[2]:.3f}" in said
    assert f"Thresholds alone, with no resampling, reached {means['thresholds']:.3f}" in said
    only_harm = {name: results.manifest["samplers"][name] for name in ("none", NASTY)}
    harmed = replace(results, manifest={**results.manifest, "samplers": only_harm})
    assert verdict(harmed, "FastMLkNN").startswith("Resampling did not help.")


def test_a_first_release_folder_shows_the_metrics_it_has(tmp_path):
    old = open_study(shutil.copytree(TESTS / "stored" / "v1" / "study", tmp_path / "old"))
    write_report(replace(old, manifest={**old.manifest, "metrics": ["coverage", "micro_f1"]}))
    page = (old.folder / "report.html").read_text(encoding="utf-8")
    assert "no values of coverage" in page and "Micro-F1" in page and not re.search(r"\bnan\b", page)
    assert old.label_scores()["f1"].notna().all() and "coverage" not in old.summary()
    with pytest.raises(ParameterError, match="no stored metric 'coverage'"):
        write_report(old, metrics=["coverage"])
    with pytest.raises(ParameterError, match="no reference method 'nobody'"):
        write_report(old, reference="nobody")


@pytest.mark.parametrize("kept", [0, 1, 7])
def test_an_unfinished_study_has_a_report(invented, kept):
    folder = invented({"none": 0, "lcos": 0.1}, datasets=2).folder
    for cell in sorted((folder / "cells").iterdir())[kept:]:
        cell.unlink()
    write_report(open_study(folder))
    assert f"{12 - kept} of 12 cells have no result" in (folder / "report.html").read_text(encoding="utf-8")


def test_the_report_is_drawn_again_from_the_folder_alone(results):
    before = (results.folder / "report.html").read_bytes()
    (results.folder / "report.html").unlink()
    write_report(open_study(results.folder))
    assert (results.folder / "report.html").read_bytes() == before
