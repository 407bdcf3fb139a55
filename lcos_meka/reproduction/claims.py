"""The papers' claims, each judged by a rule from the results."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from lcos_meka.classifiers.metrics import sign
from lcos_meka.report.statistics import LEVEL, fewest_datasets
from lcos_meka.reproduction import lcos_figures, lcos_tables, ldaml_tables
from lcos_meka.reproduction.findings import METRICS, PUBLISHED, Findings
from lcos_meka.reproduction.lcos_tables import TABLE_3, TABLE_7

Claims = Iterator["Claim"]
TITLES = dict(zip(METRICS, ("macro-F1", "macro-AUC", "Hamming loss", "ranking loss"), strict=True))


class Claim(NamedTuple):
    text: str
    checks: Sequence[bool]
    """One for each case that it covers, and none if the results cannot decide it."""
    evidence: str = ""

    @property
    def verdict(self) -> str:
        held = sum(self.checks)
        cases = len(self.checks)
        if not cases:
            return "undecided"
        if 0 < held < cases:
            return f"in {held} of {cases} cases"
        if held:
            return "yes"
        return "no"


def _ranks(found: Findings, study: str, metric: str) -> pd.Series:
    ranks = found.ranking(study, metric)["rank"].round(9).rename(TABLE_3)
    return ranks.rename(lambda name: name.replace(" guidance=", " with "))


def _listed(values: pd.Series, style: str = ".2f") -> str:
    return ", ".join(f"{name} {value:{style}}" for name, value in values.items())


def _first(found: Findings, study: str, metric: str, sampler: str, text: str) -> Claim:
    ranks = _ranks(found, study, metric)
    rival = ranks.drop(sampler).idxmin()
    evidence = f"It ranks {ranks[sampler]:.2f}, and {rival} {ranks[rival]:.2f}."
    return Claim(f"{text} on {TITLES[metric]}", [ranks[sampler] < ranks[rival]], evidence)


def _in_order(ranks: pd.Series, tiers: list[list[str]], text: str) -> Claim:
    checks = [
        ranks[better] < ranks[worse]
        for above, below in pairwise(tiers)
        for better in above
        for worse in below
    ]
    return Claim(
        text, checks, f"Ranks by macro-F1: {_listed(ranks[[name for tier in tiers for name in tier]])}."
    )


def table1(found: Findings) -> Claims:
    shapes = found.table("table1").set_index("dataset")[["rows", "features", "labels"]]
    published = np.array([PUBLISHED["table1"][name][:3] for name in shapes.index])
    gaps = (shapes - published).abs().max(axis=1)
    evidence = f"{(gaps == 0).sum()} of {len(gaps)} have exactly those."
    yield Claim(
        "The data sets have Table 1's rows, features and labels, to within one", list(gaps <= 1), evidence
    )


def table3(found: Findings, study: str) -> Claims:
    for metric in METRICS:
        yield _first(found, study, metric, "LCOS", "LCOS ranks first")
    losses = pd.Series({TITLES[m]: found.ranking(study, m).at["lcos", "losses"] for m in METRICS})
    if len(found.overall(study, "macro_f1")) < fewest_datasets():
        yield Claim("LCOS has no significant loss", [], f"The test needs {fewest_datasets()} data sets.")
    else:
        yield Claim("LCOS has no significant loss", list(losses == 0), f"Losses: {_listed(losses, 'd')}.")
    ranks = _ranks(found, study, "macro_f1")
    tiers = [["LCOS", "MLSOL"], ["MLSMOTE"], ["MLROS"]]
    yield _in_order(ranks, tiers, "LCOS and MLSOL beat MLSMOTE, which beats MLROS")
    yield _in_order(ranks, [["Original"], ["MLRUS", "MLTL"]], "Undersampling is worse than no resampling")
    by_learner = found.by_learner(study, "macro_f1")
    gains = pd.Series({name: (f1["lcos"] - f1["none"]).mean() for name, f1 in by_learner.items()})
    yield Claim(
        "CC gains the most from LCOS", [gains.idxmax() == "CC"], f"In macro-F1: {_listed(gains, '+.3f')}."
    )


def table4(found: Findings) -> Claims:
    for metric in METRICS[:2]:
        yield _first(found, "table4", metric, "LCOS", "With equal numbers of new rows, LCOS ranks first")


def table5(found: Findings) -> Claims:
    scores = pd.concat(sign(metric) * found.overall("table5", metric) for metric in METRICS).round(4)
    leads = scores["LCOS-CL"] - scores.drop(columns="LCOS-CL").max(axis=1)
    evidence = f"It is never more than {leads.abs().max():.4f} from the better of the other two."
    yield Claim(
        "Learned correlation beats both counted kinds, on each set and metric", list(leads > 0), evidence
    )


def table6(found: Findings) -> Claims:
    for metric in METRICS[:2]:
        yield _first(found, "table6", metric, "LCOS", "LCOS beats each of its ablations")
    ranks = _ranks(found, "table6", "macro_f1")
    yield _in_order(ranks, [["LCOS-I"], ["LCOS-O"]], "The outer boundary matters more than the inner one")


def table7(found: Findings) -> Claims:
    for metric in METRICS[:2]:
        yield _first(found, "table7", metric, "learning with strong-weak", "LCOS's guidance ranks first")
    counted, learned = found.ranking("table7", "macro_f1", TABLE_7)["rank"].to_numpy().reshape(2, -1)
    evidence = f"Mean ranks by macro-F1: learned {learned.mean():.2f}, counted {counted.mean():.2f}."
    yield Claim("Learned correlation is better under every rule", list(learned < counted), evidence)


def table8(found: Findings) -> Claims:
    boundaries = lcos_tables.outer_boundaries(found).values()
    yield Claim("Flags has Table 8's outer boundaries", [ours == theirs for ours, theirs in boundaries])


def figure3(found: Findings) -> Claims:
    tests = lcos_figures.boundary_correlations(found)
    checks = list((tests["rho"] > 0) & (tests["p"] < LEVEL))
    yield Claim(
        "Correlated labels share more boundary rows", checks, f"Spearman's rho: {_listed(tests['rho'])}."
    )


def figure8(found: Findings) -> Claims:
    ranks = lcos_figures.parameter_ranks(found, "macro_f1")
    best = pd.Series({"p": ranks["sampling_ratio"].idxmin(), "k": ranks["k_neighbors"].idxmin()})
    yield Claim("p = 5 and k = 5 are best", list(best == "5"), f"Best by macro-F1: {_listed(best, 's')}.")


def figure9(found: Findings) -> Claims:
    means = lcos_figures.gains(found, "mean_ir")[1]["gain"]
    checks = [0 < means.argmax() < len(means) - 1] if len(means) > 2 else []
    evidence = f"By MeanIR: {_listed(means.rename(lambda span: f'from {span.left:g}'), '+.3f')}."
    yield Claim("LCOS's gain is highest at a middling imbalance", checks, evidence)


def figure11(found: Findings) -> Claims:
    means = lcos_figures.label_f1(found).mean()
    checks = [means["learning"] > means["statistics"]]
    yield Claim(
        "On flags, learned correlation gives the better F1", checks, f"Means: {_listed(means, '.3f')}."
    )


def ldaml_learners(found: Findings) -> Claims:
    means = ldaml_tables.framed(found)
    f1 = means["macro_f1"].unstack()
    pairs = f1.dropna()
    for frame in ldaml_tables.FRAMES:
        gains = pairs[frame] - pairs["alone"]
        yield Claim(
            f"{frame} raises any learner's macro-F1", list(gains > 0), f"By {gains.mean():.3f} on average."
        )
    yield Claim("LDAML-IMB gains more than LDAML", list(pairs["LDAML-IMB"] > pairs["LDAML"]))
    seconds = means["fit_seconds"].unstack().dropna()
    yield Claim("LDAML-IMB takes longer than LDAML", list(seconds["LDAML-IMB"] > seconds["LDAML"]))
    best = f1.groupby("dataset").max()
    leads = best[list(ldaml_tables.FRAMES)].max(axis=1) - best["alone"]
    evidence = f"The best framed macro-F1, less the best other: {_listed(leads, '+.3f')}."
    yield Claim("The frameworks beat the state of the art", list(leads > 0), evidence)


def ldaml_topics(found: Findings) -> Claims:
    f1 = ldaml_tables.by_topics(found).pivot_table("macro_f1", "topics", "frame", sort=False)
    checks = [0 < f1[frame].argmax() < len(f1) - 1 for frame in f1]
    evidence = f"The best number of topics by macro-F1: {_listed(f1.idxmax(), 's')}."
    yield Claim("More topics help at first, and then no longer", checks, evidence)
