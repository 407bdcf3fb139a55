"""A study's summaries as data frames, for its CSV files."""

import json
from dataclasses import asdict

import pandas as pd

from lcos_meka.report.comparisons import Comparison, by_group
from lcos_meka.report.statistics import friedman, ranking_over
from lcos_meka.study.results import BY_LABEL, StudyResults

_COUNTS = ["wins", "losses", "holm_wins", "holm_losses"]


def cells_frame(results: StudyResults) -> pd.DataFrame:
    cells = results.table.drop(columns=[*BY_LABEL, "versions", "command"]).assign(
        tuned=results.table["tuned"].map(
            lambda tuned: json.dumps(tuned) if tuned else "", na_action="ignore"
        ),
        notes=results.table["notes"].map(" ".join, na_action="ignore"),
    )
    return cells.astype(dict.fromkeys(("labels_without_auc", "training_rows", "rows_added"), "Int64"))


def datasets_frame(results: StudyResults) -> pd.DataFrame:
    facts = pd.DataFrame(results.manifest["datasets"].values())
    facts = facts.assign(dataset=list(results.manifest["datasets"]), labels=facts["labels"].map(len))
    return facts[["dataset", "rows", "features", "labels", "cardinality", "density", "mean_ir", "max_ir"]]


def ranks_within(comparisons: list[Comparison]) -> pd.DataFrame:
    rows = []
    for comparison in comparisons:
        for metric in comparison.results.metrics:
            scores = comparison.scores(metric)
            if scores.empty:
                continue
            shared = {"within": comparison.name, "metric": metric, "datasets": len(scores)}
            if len(scores) > 1:
                shared["friedman_p"] = friedman(scores)
            for method, row in comparison.sample_of_datasets(metric).ranking().to_dict("index").items():
                rows.append({"method": method, **row, **shared})
    return pd.DataFrame(
        rows, columns=["within", "metric", "method", "rank", *_COUNTS, "datasets", "friedman_p"]
    )


def sampler_ranks_frame(results: StudyResults) -> pd.DataFrame:
    """The samplers' ranks over all the learners under which each of them has results."""
    rows = []
    for metric in results.metrics if results.compared == "sampler" else ():
        samples = [group.sample_of_datasets(metric) for group in by_group(results)]
        n_samplers = len(results.manifest["samplers"])
        whole = [sample for sample in samples if len(sample.scores) and sample.scores.shape[1] == n_samplers]
        for sampler, row in ranking_over(whole).to_dict("index").items() if whole else ():
            rows.append({"metric": metric, "method": sampler, **row, "learners": len(whole)})
    return pd.DataFrame(rows, columns=["metric", "method", "rank", *_COUNTS, "learners"])


def significance_frame(comparisons: list[Comparison]) -> pd.DataFrame:
    """Every method against the reference, with Holm's correction within a comparison and metric."""
    rows = []
    for comparison in comparisons:
        for metric in comparison.results.metrics:
            sample = comparison.sample(metric)
            sign = comparison.results.sign(metric)
            place = {"within": comparison.name, "metric": metric, "reference": comparison.reference}
            for method, gain in sample.against(comparison.reference).items():
                means = {"reference_mean": sign * gain.before, "mean": sign * gain.after}
                rows.append({**place, "method": method, **means, **asdict(gain), "unit": sample.unit})
    names = ["within", "metric", "reference", "method"]
    counts = ["better", "worse", "of", "unit"]
    return pd.DataFrame(rows, columns=[*names, "reference_mean", "mean", *counts, "p", "holm_p"])
