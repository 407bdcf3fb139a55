from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lcos_meka.report import statistics
from lcos_meka.report.study_plots import joined


def test_ranks_wins_and_holms_correction():
    base = np.arange(6) / 10
    table = statistics.Sample(pd.DataFrame({"a": base * 1.5 + 0.1, "b": base, "c": base})).ranking()
    assert table["rank"].tolist() == [1, 2.5, 2.5]
    # Six wins of six give p = 1/32, which three comparisons turn into 3/32.
    assert (table["wins"].tolist(), table["losses"].tolist(), table["holm_wins"].sum()) == (
        [2, 0, 0],
        [0, 1, 1],
        0,
    )
    np.testing.assert_allclose(statistics.holm(np.array([0.04, 0.01, 0.03])), [0.06, 0.03, 0.06])


def test_the_critical_difference_is_demsars():
    assert statistics.critical_difference(4, 14) == pytest.approx(1.25, abs=0.005)


def test_folds_that_share_rows_count_for_less():
    differences = np.array([0.02, 0.03, -0.01, 0.04, 0.02])
    assert statistics.corrected_t_test(differences, 5) == pytest.approx(
        0.186, abs=0.001
    )  # Uncorrected: 0.075.


@given(st.lists(st.integers(-3, 3), max_size=9))
def test_wilcoxons_p_drops_zeros_and_is_exact_with_shared_ranks(differences):
    kept = np.array([d for d in differences if d])
    ranks = stats.rankdata(np.abs(kept))
    observed = np.sign(kept) @ ranks
    sums = np.array([np.dot(signs, ranks) for signs in product((-1, 1), repeat=len(kept))])
    # Rounding error must not part equal differences, or make one of zero count.
    blurred = (np.array(differences) / 10 + 0.7) - 0.7 + 1e-15
    assert statistics.wilcoxon(blurred) == (
        pytest.approx(np.mean(abs(sums) >= abs(observed))),
        np.sign(observed),
    )


def test_wilcoxons_p_without_ties_is_scipys():
    differences = np.random.default_rng(0).normal(0.3, size=30)
    assert statistics.wilcoxon(differences)[0] == pytest.approx(
        stats.wilcoxon(differences, method="exact").pvalue
    )


def test_friedmans_test_is_scipys_and_for_two_methods_the_sign_test():
    scores = pd.DataFrame(np.random.default_rng(0).integers(4, size=(12, 4)) + np.array([0, 0, 1, 2]))
    assert statistics.friedman(scores) == pytest.approx(stats.friedmanchisquare(*scores.T.to_numpy()).pvalue)
    assert statistics.friedman(pd.DataFrame({"a": [1] * 5, "b": [0] * 5})) == 2 / 32
    assert statistics.friedman(pd.DataFrame(np.ones((5, 3)))) == 1


def test_two_folds_with_the_same_difference_prove_nothing():
    assert statistics.corrected_t_test(np.array([0.01, 0.01]), 2) == 0.5


def test_the_diagrams_bars_join_the_ranks_within_the_critical_difference():
    assert joined(np.array([1, 1.5, 2.2, 2.4, 4]), 1) == [(0, 1), (1, 3)]
