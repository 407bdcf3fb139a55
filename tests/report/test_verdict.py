from dataclasses import replace

import numpy as np
import pytest

from lcos_meka.report.comparisons import by_group, of_pipelines
from lcos_meka.report.frames import ranks_within, significance_frame
from lcos_meka.report.statistics import p_text
from lcos_meka.report.verdict import verdict, winner

HELPED = "Resampling helped."
HARMS = {f"mlrus {n}": -0.01 * n for n in range(1, 5)}


@pytest.mark.parametrize(
    ("gains", "datasets", "opening"),
    [
        ({"lcos": 0.05}, 6, HELPED),
        ({"lcos": 0.05}, 1, HELPED),
        ({"lcos": -0.05}, 6, "Resampling did not help."),
        ({"lcos": 0.05}, 5, "There are too few data sets for any significant result: the test needs 6."),
        ({"lcos": 0.05, **HARMS}, 7, "There are too few data sets for any significant result: 5 corrected"),
        ({"lcos": 0.05, **HARMS}, 8, HELPED),
        ({"lcos": 0.05, "thresholds": 0.06}, 8, "Thresholds alone did at least as well as resampling."),
        ({"ensemble": 0.06, "thresholds": 0.05}, 8, "Thresholds earned most of the gain, and resampling the"),
        ({"ensemble": [0.07, 0.04] * 4, "thresholds": 0.05}, 8, "Thresholds alone earned most of the gain"),
        ({"ensemble": 0.06, "thresholds": 0.01}, 8, HELPED),
        ({"ensemble": 0.06}, 8, "The wrapper helped, but"),
        ({"thresholds": 0.05}, 8, "Nothing was resampled."),
        ({"lcos": 0}, 1, "Resampling changed nothing. lcos changed nothing on 'set 0'"),
    ],
)
def test_the_headline(invented, gains, datasets, opening):
    assert verdict(invented({"none": 0, **gains}, datasets), "BR").startswith(opening)


def test_a_gain_that_is_significant_alone_is_not_as_the_best_of_five(invented):
    gain = [-0.01, *np.linspace(0.03, 0.06, 7)]  # Only the smallest of eight is a loss: p = 4/256.
    assert "p = 0.016" in (alone := verdict(invented({"none": 0, "lcos": gain}), "BR"))
    rivals = dict.fromkeys(HARMS, (0.01, -0.01) * 4)
    chosen = verdict(invented({"none": 0, "lcos": gain, **rivals}), "BR")
    assert alone.startswith(HELPED) and chosen.startswith("The gain from resampling could be chance.")
    assert "the best of 5" in chosen and "after correcting for 5 tests" in chosen


def test_the_data_sets_that_a_sampler_left_alone_are_named(invented):
    said = verdict(invented({"none": 0, "lcos": [0.05] * 7 + [0]}), "BR")
    assert said.startswith(HELPED) and "lcos changed nothing on 'set 7':" in said


def test_pipelines_are_ranked_across_learners(invented):
    results = invented({"none": 0, "mlsol": 0.1}, learners={"BR": 0, "LDAML(BR)": 0.3})
    assert list(of_pipelines(results).standings().index) == [
        "mlsol + LDAML(BR)",
        "LDAML(BR)",
        "mlsol + BR",
        "BR",
    ]
    assert winner(results).startswith("mlsol + LDAML(BR) comes first of 4 pipelines")
    assert "significantly better than 3 of the 3 others" in winner(results)
    assert "The cost" not in winner(results)
    results.table.loc[results.table["sampler"] == "mlsol", "hamming_loss"] += 0.2
    assert "against LDAML(BR) alone: Hamming loss went from" in winner(replace(results))
    chosen = replace(results, manifest={**results.manifest, "reference": "mlsol + BR"})
    tests = significance_frame([of_pipelines(chosen)]).query("metric == 'macro_f1'").set_index("method")
    assert tests.loc["LDAML(BR)", ["better", "p", "holm_p"]].tolist() == [8, 2 / 256, 6 / 256]
    assert [group.reference for group in by_group(chosen)] == ["mlsol", "mlsol"]


def test_a_lead_on_few_data_sets_is_not_called_significant(invented):
    assert "too few data sets" in winner(invented({"none": 0, "mlsol": 0.1, "lcos": 0.2}, datasets=6))


def test_a_winner_by_rank_with_the_lower_mean_has_no_lead(invented):
    said = winner(invented({"none": 0, "lcos": [0.01] * 5 + [-0.2] * 3}))
    assert said.startswith("lcos + BR comes first") and "lead" not in said
    assert "It is first by rank only: BR has the best mean" in said


def test_the_reference_is_spoken_of(invented):
    results = invented({"none": 0, "lcos": 0.03, "mlsol": 0.06})
    assert "reference" not in winner(results) + verdict(results, "BR")
    results = replace(results, manifest={**results.manifest, "reference": "lcos"})
    assert "The reference, lcos + BR, is number 2 of 3" in winner(results)
    assert verdict(results, "BR").endswith(
        "Significantly better than it: 'mlsol'. Significantly worse than it: 'none'."
    )


@pytest.mark.parametrize("reference", [None, "mlsol"])
@pytest.mark.parametrize("losses", range(3))
@pytest.mark.parametrize("datasets", [7, 8, 10])
def test_the_text_and_every_table_agree_on_what_is_significant(invented, datasets, losses, reference):
    gain = np.linspace(0.01, 0.06, datasets) * np.where(np.arange(datasets) < losses, -1, 1)
    swings = np.resize([0.01, -0.01], datasets)
    gains = {"none": 0, "lcos": gain, "mlsol": swings, "mlros": 0, "thresholds": -swings / 2}
    results = invented(gains, datasets, learners={"BR": 0, "CC": -0.001}, noise=0)
    results = replace(results, manifest={**results.manifest, "reference": reference})
    of_br, pipelines = by_group(results)[0], of_pipelines(results)

    test = of_br.sample("macro_f1").against("none")["lcos"]
    assert pipelines.sample("macro_f1").against("BR")["lcos + BR"].holm_p == test.holm_p
    said = verdict(results, "BR")
    assert said.startswith(("The gain from resampling could be chance", "There are too few")) == (
        not test.outcome
    )
    if reference is None:
        (row,) = significance_frame([of_br]).query("metric == 'macro_f1' and method == 'lcos'").itertuples()
        assert row.holm_p == test.holm_p
        assert p_text(row.holm_p) in said or "too few" in said
    wins = (
        ranks_within([pipelines])
        .query("metric == 'macro_f1'")
        .set_index("method")
        .at["lcos + BR", "holm_wins"]
    )
    assert wins >= test.outcome
    assert (f"significantly better than {wins} of" in winner(results)) == (wins > 0)
