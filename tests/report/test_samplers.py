"""What a report says of the samplers as such: ranks over all learners, imbalance, grids and sources."""

import os
import re
import shutil

import pandas as pd
import pytest
from support import run

import lcos_meka as lm
from lcos_meka.report import references, sensitivity
from lcos_meka.report.comparisons import by_group, of_pipelines
from lcos_meka.report.frames import ranks_within, sampler_ranks_frame
from lcos_meka.report.references import bibtex
from lcos_meka.samplers.names import SAMPLERS


def test_a_samplers_rank_is_the_mean_over_the_learners_and_its_wins_their_sum(invented):
    results = invented({"none": 0, "lcos": 0.001, "mlsol": 0.05}, learners={"BR": 0, "CC": 0.1}, noise=0.01)
    each = ranks_within(by_group(results)).query("metric == 'macro_f1'").groupby("method")
    total = sampler_ranks_frame(results).query("metric == 'macro_f1'").set_index("method")
    assert each["rank"].nunique().max() == 2
    assert total["rank"].to_dict() == pytest.approx(each["rank"].mean().to_dict())
    assert list(total.loc["mlsol", ["rank", "wins", "losses"]]) == [1, 4, 0]
    lm.write_report(results)
    assert "as the mean over 2 learners" in (results.folder / "report.html").read_text(encoding="utf-8")


def test_each_parameter_of_a_grid_gets_a_curve(invented):
    points = {f"lcos k={k} p={p}": k / 100 + p / 10 for k in (3, 5) for p in (1, 2)}
    results = invented({"none": 0, "mlsol(k=2)": 0, **points}, learners={"BR": 0, "CC": 0.1}, noise=0)
    curves = sensitivity.curves(of_pipelines(results))
    assert list(curves) == [("lcos", "k"), ("lcos", "p")]
    assert list(curves["lcos", "k"].diff().loc["5"]) == pytest.approx([0.02, 0.02])
    lm.write_report(results)
    assert (results.folder / "figures" / "sensitivity.pdf").exists()


def test_the_imbalance_after_each_sampler_is_that_of_its_training_rows(tmp_path):
    data, remedial = lm.make_imbalanced(random_state=0), lm.REMEDIAL()
    lm.compare(data[:300], ["none", remedial], "FastMLkNN", test=data[300:], output=tmp_path)
    table = pd.read_csv(tmp_path / "results.csv")
    for row, rows in zip(table.itertuples(), (data[:300], remedial.resample(data[:300])), strict=True):
        expected = lm.describe(rows)
        assert (row.mean_ir, row.scumble) == pytest.approx((expected["mean_ir"], expected["scumble"]))
    assert f"{table['scumble'][1]:.3f}" in (tmp_path / "report.html").read_text(encoding="utf-8")


def keys(samplers, learners):
    manifest = {"samplers": {s: {"method": s} for s in samplers}, "learners": dict(enumerate(learners))}
    return set(re.findall(r"@\w+\{(\w+),", bibtex(manifest | {"datasets": ["one"]})))


def test_the_references_are_those_of_the_methods_used():
    always = keys([], [])
    assert keys(["remedial+mlsmote"], ["LDAML(FastMLkNN)"]) - always == {
        *("charte2019remedial", "charte2019hwr", "charte2015mlsmote", "peng2019ldaml", "zhang2007mlknn")
    }
    assert keys([], ["meka.classifiers.multilabel.BR"]) - always == {"read2016meka", "hall2009weka"}


@pytest.mark.parametrize("name", SAMPLERS)
def test_every_sampler_has_a_source(name):
    assert keys([name], []) > keys([], [])


@pytest.mark.skipif(not shutil.which("bibtex") and not os.environ.get("CI"), reason="needs TeX Live")
def test_bibtex_reads_every_entry(tmp_path):
    source = references.__file__.removesuffix(".py")
    (tmp_path / "all.aux").write_text(
        f"\\citation{{*}}\n\\bibstyle{{plain}}\n\\bibdata{{{source}}}\n", encoding="utf-8"
    )
    done = run("bibtex", "all", cwd=tmp_path)
    assert done.returncode == 0 and "Warning" not in done.stdout, done.stdout
    assert (tmp_path / "all.bbl").read_text(encoding="utf-8").count("\\bibitem") > 25
