"""Samplers that run in turn."""

import numpy as np
import pytest
from support import assert_same_rows, mixed

import lcos_meka as lm
from lcos_meka import MLROS, MLRUS, MLSMOTE, REMEDIAL, SamplerChain, make_sampler


def test_a_chain_gives_the_rows_of_its_steps_run_by_hand():
    steps = [REMEDIAL(), MLSMOTE(random_state=1), MLRUS(random_state=2)]
    by_hand = mixed()
    for step in steps:
        before, by_hand = by_hand, step.resample(by_hand)
        assert len(by_hand) != len(before)
    assert_same_rows(SamplerChain(steps).resample(mixed()), by_hand)
    text = "remedial + mlsmote(random_state=1) + mlrus(random_state=2)"
    assert_same_rows(make_sampler(text).resample(mixed()), by_hand)


def test_parents_are_rows_of_the_input():
    chain = SamplerChain([MLRUS(), MLROS(n_new_rows=30), MLROS(n_new_rows=40)], random_state=0)
    result = chain.resample(mixed())
    np.testing.assert_array_equal(result.X, mixed().X[chain.sample_indices_])
    assert chain.is_synthetic_.sum() == 70 and chain.is_synthetic_[-70:].all()


def test_it_keeps_the_contract():
    assert len(lm.check_sampler(make_sampler("mlros+mlsol", seed=0))) == 9


def test_a_plus_in_a_number_parts_nothing_and_the_text_comes_back():
    chain = make_sampler("remedial+mlros(sampling_ratio=1e+0)")
    assert len(chain.samplers) == 2
    assert_same_rows(*(make_sampler(m, seed=0).resample(mixed()) for m in (chain, lm.method_text(chain))))


@pytest.mark.parametrize(("text", "cause"), [("remedial+mlrso", "mlrso"), ("remedial+", "remedial")])
def test_a_bad_step_is_named(text, cause):
    with pytest.raises(lm.ParameterError, match=cause):
        make_sampler(text)


def test_a_chain_runs_in_a_study_and_in_a_saved_model(tmp_path):
    results = lm.compare(mixed(), "none,remedial+mlros", "FastMLkNN", folds=2, repeats=1)
    added = results.summary().set_index("sampler")["rows_added"]
    assert added["remedial+mlros"] > added["none"] == 0
    model = lm.make_learner("Resampled(FastMLkNN, sampler=remedial+mlros)", seed=0).fit(mixed())
    lm.save_model(model, tmp_path / "chain.model")
    opened = lm.load_model(tmp_path / "chain.model")
    np.testing.assert_array_equal(opened.predict_proba(mixed()), model.predict_proba(mixed()))
