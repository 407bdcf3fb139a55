"""A cell is used again exactly when all that it depends on is the same."""

import json
from dataclasses import replace

import numpy as np
import pytest
from support import mixed

import lcos_meka as lm
from lcos_meka.study import planning
from lcos_meka.study.specification import read_specification
from lcos_meka.study.splits import SplitData


def keys(sampler, learner, data=None, **settings):
    data = mixed(40) if data is None else data
    table = {"datasets": [data], "samplers": [sampler], "learners": [learner], "folds": 2, "repeats": 1}
    _, cells = next(planning.plan(read_specification(table | settings), {"plots": data}))
    return cells[0].key


@pytest.mark.parametrize(
    "spellings",
    [
        [("mlsol", "BR"), ("MLSOL(k_neighbors=5)", "br(smoothing=1)"), (lm.MLSOL(), lm.MulanClassifier())],
        [("thresholds", "BR"), ("none", "thresholds(br)"), ("Thresholds(n_folds=3)", "BR")],
        [("ensemble(samplers=mlros)", "BR"), ("none", lm.ResamplingEnsemble(lm.MulanClassifier(), "mlros"))],
    ],
)
def test_every_spelling_of_a_method_has_one_key(spellings):
    assert len({keys(*spelling) for spelling in spellings}) == 1


def test_whole_numbers_change_the_keys_of_only_the_methods_that_interpolate_them():
    declared = replace(mixed(40), X=np.rint(mixed(40).X))
    table = replace(declared, keeps_whole=True)
    assert keys("mlsol", "BR", declared) == keys("mlsol(keep_whole=false)", "BR", table)
    assert (
        keys("mlsol", "BR", declared)
        != keys("mlsol", "BR", table)
        == keys("mlsol(keep_whole=true)", "BR", table)
    )
    assert keys("ensemble", "BR", declared) != keys("ensemble", "BR", table)
    assert keys("mlros", "BR", declared) == keys("mlros", "BR", table)


def test_under_a_given_split_copies_change_the_keys_of_only_the_methods_with_inner_folds():
    data = lm.make_imbalanced(40, random_state=0).take(np.arange(60) % 40)
    together, apart = (SplitData(rows, np.arange(60) // 50) for rows in (data, data.with_independent_rows()))
    for sampler, is_same in (("none", True), ("thresholds", False)):
        spec = read_specification({"datasets": [data], "samplers": [sampler], "learners": ["BR"]})
        found = {next(planning.plan(spec, {"plots": split}))[1][0].key for split in (together, apart)}
        assert (len(found) == 1) == is_same


def test_the_base_learner_is_in_the_key():
    assert (
        keys("none", "BR") != keys("none", "BR", base_learner="J48") == keys("none", "BR(base_learner=J48)")
    )


@pytest.mark.parametrize(
    ("sampler", "learner"),
    [
        ("mlsol", "BR"),
        ("ensemble", "BR"),
        ("none", "Ensemble(BR)"),
        ("none", lm.ResampledClassifier(sampler="mlsol")),
    ],
)
@pytest.mark.parametrize("change", [(lm.MLSOL.__init__, "__defaults__", (0.4,)), (lm.MLSOL, "_revision", 99)])
def test_a_changed_default_or_revision_changes_the_key_however_deep_the_method_lies(
    sampler, learner, change, monkeypatch
):
    before, other = keys(sampler, learner), keys("mlros", "BR")
    monkeypatch.setattr(*change)
    assert keys(sampler, learner) != before and keys("mlros", "BR") == other


@pytest.mark.parametrize(
    "learner",
    [
        "BR(base_learner=FastSMO)",
        "Ensemble(ECC(base_learner=weka.classifiers.functions.FastSMO))",
        lm.COCOA(lm.WekaClassifier("FastSMO")),
        lm.MekaClassifier("CC", "-W FastSMO"),
    ],
)
def test_fast_smos_revision_is_in_the_keys_of_the_methods_that_use_it(learner, monkeypatch):
    before, over_smo = keys("none", learner), keys("none", "BR")
    monkeypatch.setattr("lcos_meka.study.keys.FAST_SMO_REVISION", 99)
    assert keys("none", learner) != before and keys("none", "BR") == over_smo


def test_a_changed_default_serves_no_stale_cell_and_a_damaged_one_is_named(tmp_path, monkeypatch):
    def added():
        return lm.compare(mixed(100), "mlsol", "LinearSVM", output=tmp_path, folds=2, repeats=1).table[
            "rows_added"
        ]

    assert added().sum() in (29, 30)
    monkeypatch.setattr(lm.MLSOL.__init__, "__defaults__", (1,))
    assert added().sum() == 100
    first, second = (
        tmp_path / "cells" / f"{key}.json" for *_, key in lm.open_study(tmp_path).manifest["cells"]
    )
    first.write_bytes(first.read_bytes()[:50])
    second.write_text(
        json.dumps(json.loads(second.read_text(encoding="utf-8")) | {"macro_f1": "high"}), encoding="utf-8"
    )
    assert lm.open_study(tmp_path).table["error"].str.contains("is damaged").all()
    with pytest.warns(lm.LcosMekaWarning, match="2 cell.* damaged"):
        assert added().sum() == 100
