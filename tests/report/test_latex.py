"""The LaTeX compiles, and nothing runs off a page that is 7 inches wide."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from support import TESTS

from lcos_meka import open_study, write_report
from lcos_meka.classifiers.metrics import METRICS
from lcos_meka.report import tables
from lcos_meka.report.comparisons import by_group, of_pipelines
from lcos_meka.report.latex import latex_table

pytestmark = pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.environ.get("CI"), reason="needs pdflatex, from TeX Live"
)
TEN = ["none", "mlros", "mlrus", "mlsmote", "MLWWW", "mlsol", "remedial", "thresholds", "lcos(k_neighbors=3)"]
TEN.append("my_package.samplers:NoisyCopies(sampling_ratio=0.25)")
SETS = ["stackex-philosophy", "yahoo-education", "a_very_long_file_name_without_spaces_2024", "rcv1subset1"]


def compiled(folder, name):
    """The log's complaints."""
    for _ in range(2):
        command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "-no-shell-escape", name]
        status = subprocess.run(command, cwd=folder, capture_output=True).returncode
        log = (folder / f"{name}.log").read_text(errors="replace")
        assert status == 0, log[-1500:]
    return re.findall(r"Overfull \\[hv]box.*|.*Float too large.*|.*undefined.*|.*multiply.defined.*", log)


def compiled_alone(folder, body):
    preamble = (
        r"\documentclass[12pt]{article}\setlength{\textwidth}{7in}\hoffset-0.8in\setlength{\textheight}{9in}"
    )
    (folder / "alone.tex").write_text(
        rf"{preamble}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}", encoding="utf-8"
    )
    return compiled(folder, "alone")


def test_ten_methods_fit_one_table_with_ranks_and_marks(invented):
    gains = {name: 0.03 * (n // 2 * (-1) ** n) for n, name in enumerate(TEN)}
    results = invented(gains, SETS + [f"set {n}" for n in range(12)])
    (comparison,) = by_group(results)
    scores = latex_table(tables.scores_table(comparison, "macro_f1"))
    assert scores.count(r"\begin{table*}") == 1 and r"\label{tab:br-macro-f1}" in scores
    body = scores.partition(r"\midrule")[2]
    assert all(
        part in body for part in (r"\bullet", r"\circ", "(5.5)", r"$\pm$0.0", "Average rank", "Holm's p")
    )
    others = (tables.ranks_table, tables.reference_table, tables.costs_table)
    assert compiled_alone(results.folder, scores + "".join(latex_table(t(comparison)) for t in others)) == []


def test_more_than_a_page_holds_is_split(invented):
    results = invented({f"mlros {n}": n / 100 for n in range(16)}, 2, dict.fromkeys("AB", 0), folds=2)
    results = replace(results, manifest={**results.manifest, "metrics": list(METRICS)[:12]})
    wide = latex_table(tables.scores_table(by_group(results)[0], "coverage"))
    long = latex_table(tables.ranks_table(of_pipelines(results)))
    assert "part2" in wide and "part2" in long and compiled_alone(results.folder, wide + long) == []


def test_the_check_notices_a_table_that_is_too_wide(tmp_path):
    assert compiled_alone(tmp_path, r"\noindent\begin{tabular}{l}\rule{7.1in}{1pt}\end{tabular}")


@pytest.mark.filterwarnings("ignore:No installed font")
def test_the_results_section_compiles_with_any_names(invented):
    names = {"none": 0, "$\\input{x}$ & 50%_ #^~ [a]*": 0.05, "樹 Ж é ą": 0.02}
    results = invented(names, ["*", "[x]", "ü\n\n"], {"B_R": 0}, folds=2)
    write_report(results, metrics=["macro_f1"])
    assert compiled(results.folder, "report") == []


def test_the_example_takes_a_users_sampler_to_a_compiled_section(tmp_path, named_data_folder, monkeypatch):
    examples = shutil.copytree(TESTS.parent / "examples", tmp_path / "examples")
    study = (examples / "paper.toml").read_text(encoding="utf-8")
    smaller = {
        "datasets": '["flags", "emotions"]',
        "learners": '["BR"]',
        "metrics": '["macro_f1"]',
        "folds": 2,
    }
    for key, value in smaller.items():
        study = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", study)
    (examples / "paper.toml").write_text(study, encoding="utf-8")
    monkeypatch.setattr(sys, "argv", ["paper.py", str(tmp_path / "paper")])
    runpy.run_path(str(examples / "paper.py"))
    results = open_study(tmp_path / "paper")
    assert results.failures.empty and results.means("BR", "rows_added")["JitterRare"].min() > 40
    assert "each method against JitterRare" in (results.folder / "section.tex").read_text(encoding="utf-8")
    assert (results.folder / "report.pdf").exists() and compiled(results.folder, "report") == []
