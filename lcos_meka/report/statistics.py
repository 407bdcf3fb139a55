"""Ranks and tests of significance over a frame of data sets x methods, in which higher is better."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, count

import numpy as np
import pandas as pd
from scipy import stats

LEVEL = 0.05
DIGITS = 12
"""Scores that agree to this many places are tied."""


def comparable(scores: pd.DataFrame) -> pd.DataFrame:
    """Without the methods that have no score, and then the data sets on which any other has none."""
    return scores.dropna(axis=1, how="all").dropna()


def ranks(scores: pd.DataFrame) -> pd.DataFrame:
    """On each data set, 1 for the best. Tied methods share the mean of their ranks."""
    return scores.round(DIGITS).rank(axis=1, ascending=False)


def average_ranks(scores: pd.DataFrame) -> pd.Series:
    return ranks(scores).mean()


def wilcoxon(differences: np.ndarray) -> tuple[float, int]:
    """The two-sided p of the signed-rank test, and the sign of the side with the larger rank sum.

    Zeros are dropped, equal sizes share the mean of their ranks, and p is exact given those ranks.
    SciPy's choice between an exact and an approximate p depends on the ties and on its version.
    """
    differences = np.round(differences, DIGITS)
    differences = differences[differences != 0]
    doubled = (2 * stats.rankdata(np.abs(differences))).astype(int)  # Shared ranks end in a half.
    chance_of_sum = np.zeros(doubled.sum() + 1)
    chance_of_sum[0] = 1
    for rank in doubled:
        chance_of_sum[rank:] += chance_of_sum[:-rank].copy()
        chance_of_sum /= 2
    above = doubled[differences > 0].sum()
    below = doubled[differences < 0].sum()
    return min(1.0, 2 * float(chance_of_sum[: min(above, below) + 1].sum())), int(np.sign(above - below))


def fewest_datasets(n_tests: int = 1) -> int:
    """With fewer, even a win on every data set is not significant after Holm's correction."""
    return next(n for n in count(1) if n_tests * 2 / 2**n < LEVEL)


def holm(p_values: np.ndarray) -> np.ndarray:
    order = np.argsort(p_values)
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def friedman(scores: pd.DataFrame) -> float:
    """The p of Friedman's test that all methods rank alike, corrected for ties.

    For two methods it is the sign test, whose exact p is given: the usual one is too small there.
    """
    n_methods = scores.shape[1]
    centred = ranks(scores).to_numpy() - (n_methods + 1) / 2
    if not centred.any():
        return 1.0
    if n_methods == 2:
        return float(stats.binomtest(int((centred[:, 0] > 0).sum()), np.count_nonzero(centred[:, 0])).pvalue)
    statistic = (n_methods - 1) * (centred.sum(axis=0) ** 2).sum() / (centred**2).sum()
    return float(stats.chi2.sf(statistic, n_methods - 1))


def critical_difference(n_methods: int, n_datasets: int) -> float:
    """Nemenyi's: average ranks that are further apart differ at the 5% level (Demsar, 2006)."""
    q = stats.studentized_range.ppf(1 - LEVEL, n_methods, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(n_methods * (n_methods + 1) / (6 * n_datasets)))


def corrected_t_test(differences: np.ndarray, n_folds: int) -> float:
    """The p of a mean difference over folds that share training rows (Nadeau and Bengio, 2003)."""
    differences = np.round(differences, DIGITS)
    if not np.ptp(differences):  # No spread to estimate, so only the signs of one repeat count.
        if differences.any():
            return 2 / 2**n_folds
        return 1.0
    variance = differences.var(ddof=1) * (1 / len(differences) + 1 / (n_folds - 1))
    return float(2 * stats.t.sf(abs(differences.mean()) / np.sqrt(variance), len(differences) - 1))


@dataclass(frozen=True)
class Gain:
    """One method against another. `p` is NaN where nothing can be tested."""

    before: float
    after: float
    better: int
    worse: int
    of: int
    side: int
    p: float
    holm_p: float = np.nan
    n_tests: int = 1
    """How many were corrected together."""

    @property
    def outcome(self) -> int:
        """1 for significantly better after Holm's correction, -1 for worse, and otherwise 0."""
        if self.holm_p < LEVEL:
            return self.side
        return 0


@dataclass(frozen=True, eq=False)
class Sample:
    """The methods' scores on several data sets, or on the folds of one."""

    scores: pd.DataFrame
    n_folds: int | None = None
    """Of one repeat. None where the rows are data sets."""
    settled: Mapping[frozenset[str], Gain] = field(default_factory=dict)
    """Pairs whose corrected p is given, so that it is the same wherever a report speaks of them."""

    @property
    def unit(self) -> str:
        if self.n_folds is None:
            return "data sets"
        return "folds"

    def too_few(self, n_tests: int) -> bool:
        """Whether no scores at all could make one of this many tests significant."""
        if self.n_folds is None:
            return len(self.scores) < fewest_datasets(n_tests)
        return self.n_folds < 2

    def gains(self, pairs: Sequence[tuple[str, str]]) -> list[Gain]:
        """Of each pair's second method over its first, corrected as one family of tests."""
        columns = dict(zip(self.scores.columns, self.scores.to_numpy().T, strict=True))
        gains = [self._gain(columns[before], columns[after]) for before, after in pairs]
        corrected = holm(np.array([gain.p for gain in gains]))
        answers = []
        for pair, gain, holm_p in zip(pairs, gains, corrected, strict=True):
            given = self.settled.get(frozenset(pair), replace(gain, holm_p=holm_p, n_tests=len(pairs)))
            answers.append(replace(gain, holm_p=given.holm_p, n_tests=given.n_tests))
        return answers

    def settling(self, pairs: Sequence[tuple[str, str]]) -> "Sample":
        """With these pairs corrected as one family, but for those that are settled already."""
        gains = dict(zip(map(frozenset, pairs), self.gains(pairs), strict=True))
        return replace(self, settled={**self.settled, **gains})

    def against(self, reference: str, methods: Sequence[str] | None = None) -> dict[str, Gain]:
        """The gain of each of `methods`, by default all the others, over the reference."""
        if reference not in self.scores or self.scores.empty:
            return {}
        others = [name for name in self.scores if name != reference and (methods is None or name in methods)]
        return dict(zip(others, self.gains([(reference, name) for name in others]), strict=True))

    def ranking(self) -> pd.DataFrame:
        """Each method's average rank, and its significant wins and losses in the tests of all pairs."""
        pairs = list(combinations(self.scores.columns, 2))
        counts = {
            name: dict.fromkeys(self.scores, 0) for name in ("wins", "losses", "holm_wins", "holm_losses")
        }
        for (first, second), gain in zip(pairs, self.gains(pairs), strict=True):
            winner, loser = (second, first) if gain.side > 0 else (first, second)
            for prefix, p in (("", gain.p), ("holm_", gain.holm_p)):
                if p < LEVEL:
                    counts[f"{prefix}wins"][winner] += 1
                    counts[f"{prefix}losses"][loser] += 1
        return pd.DataFrame({"rank": average_ranks(self.scores), **counts}, self.scores.columns)

    def _gain(self, before: np.ndarray, after: np.ndarray) -> Gain:
        differences = np.round(after - before, DIGITS)
        if self.n_folds is None:
            p, side = wilcoxon(differences)
        else:
            p = corrected_t_test(differences, self.n_folds) if self.n_folds > 1 else np.nan
            side = int(np.sign(differences.mean()))
        better = int((differences > 0).sum())
        worse = int((differences < 0).sum())
        return Gain(before.mean(), after.mean(), better, worse, len(differences), side, p)


def ranking_over(by_learner: Sequence[Sample]) -> pd.DataFrame:
    """The mean of each learner's average ranks, and the sums of the wins and losses, as in the LCOS paper."""
    total = pd.concat(map(Sample.ranking, by_learner)).groupby(level=0, sort=False).sum()
    return total.assign(rank=total["rank"] / len(by_learner))


def p_text(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.3f}"
