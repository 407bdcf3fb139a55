"""A study's tables as text, for HTML and LaTeX alike."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lcos_meka.report.comparisons import Comparison, slug
from lcos_meka.report.frames import datasets_frame, ranks_within, sampler_ranks_frame
from lcos_meka.report.statistics import DIGITS, Gain, average_ranks, p_text, ranks
from lcos_meka.study.results import IMBALANCE, StudyResults

_MARKS = {1: "•", 0: "", -1: "◦"}
_LABEL_TITLES = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "average_precision": "Average precision",
}


class Entry(NamedTuple):
    text: str
    best: bool = False
    detail: str = ""
    """Set smaller, and on a line of its own where space is short."""
    rank: str = ""
    mark: str = ""


Row = tuple[str, list[Entry]]
_ABSENT = Entry("n/a")


@dataclass(frozen=True)
class TextTable:
    caption: str
    header: list[str]
    rows: list[Row]
    label: str = ""
    footer: list[Row] = field(default_factory=list)
    layout: str = ""
    """On a page: "prose" wraps its cells, and "stacked" gives each detail a line."""

    @property
    def is_annotated(self) -> bool:
        """Its numbers are followed by more, so they line up on the left."""
        return any(any(entry[2:]) for _, entries in self.rows for entry in entries)


def datasets_table(results: StudyResults) -> TextTable:
    header = ["Data set", "Rows", "Features", "Labels", "Cardinality", "Density", "MeanIR", "MaxIR", "Split"]
    rows = [
        (
            name,
            [*(Entry(f"{v:.3f}" if isinstance(v, float) else str(v)) for v in values), _split(results, name)],
        )
        for name, *values in datasets_frame(results).itertuples(index=False)
    ]
    return TextTable("The data sets, as the learners got them.", header, rows, "datasets")


def overview_table(pipelines: Comparison, shown: list[str]) -> TextTable:
    """The pipelines `shown`, with their means and costs."""
    results = pipelines.results
    standings = pipelines.standings()
    n_ranked = len(pipelines.scores(results.metrics[0]))
    columns = {"Average rank": _marked(standings, -1, ".2f")} if n_ranked > 1 else {}
    columns |= {results.title(m): _marked(pipelines.overall(m), results.sign(m)) for m in results.metrics}
    columns["Seconds to train"] = _plain(pipelines.overall("seconds"), ".2f")
    columns["Rows added"] = _plain(pipelines.overall("rows_added"), "+,.0f")
    which = "The pipelines"
    if len(shown) < len(standings):
        which = f"The leading pipelines of {len(standings)}, and the best without resampling,"
    caption = (
        f"{which} in the order of their {'average rank by ' if n_ranked > 1 else ''}"
        f"{results.title(results.metrics[0])}. Scores and costs are means over the folds"
        f"{f' of {n_ranked} data sets' if n_ranked > 1 else ''}; the seconds include resampling and tuning."
    )
    rows = [(name, [column[name] for column in columns.values()]) for name in shown]
    return TextTable(caption, ["Pipeline", *columns], rows, "overview")


def scores_table(comparison: Comparison, metric: str) -> TextTable:
    results = comparison.results
    reference = comparison.reference
    means = comparison.means(metric)
    spreads = comparison.means(metric, "std")
    sign = results.sign(metric)
    places = ranks(sign * means)
    samples = comparison.fold_samples(metric)
    rows = []
    for dataset in means.index:
        gains = samples[dataset].against(reference) if dataset in samples else {}
        entries = _marked(means.loc[dataset], sign, gains=gains)
        for name, place in places.loc[dataset].dropna().items():
            spread = spreads.at[dataset, name]
            entries[name] = entries[name]._replace(
                detail="" if np.isnan(spread) else f"±{spread:.3f}", rank=f"({place:g})" if gains else ""
            )
        rows.append((dataset, list(entries.values())))
    caption = (
        f"{comparison.title}: {results.title(metric)} ({'higher' if sign > 0 else 'lower'} is better), "
        "as mean ± standard deviation over the folds"
    )
    if len(comparison.names) > 1:
        caption += (
            f", with the rank in brackets. • is significantly better than {reference} and ◦ worse, "
            "at 5% with Holm's correction along the row"
        )
    label = f"{comparison.key}-{slug(metric)}"
    return TextTable(
        f"{caption}.", ["Data set", *means.columns], rows, label, _summary_rows(comparison, metric)
    )


def _summary_rows(comparison: Comparison, metric: str) -> list[Row]:
    scores = comparison.scores(metric)
    sign = comparison.results.sign(metric)
    names = comparison.names
    if len(scores) < 2:
        return []
    sample = comparison.sample(metric)
    gains = sample.against(comparison.reference)
    rows = {f"Mean of {len(scores)}": _marked((sign * scores).mean().reindex(names), sign, gains=gains)}
    if scores.shape[1] > 1:
        rows["Average rank"] = _marked(average_ranks(scores).reindex(names), -1, ".2f")
    if gains and not sample.too_few(len(gains)):
        rows["Holm's p"] = {name: Entry(_p(gain.holm_p)) for name, gain in gains.items()}
    return [(title, [entries.get(name, Entry("")) for name in names]) for title, entries in rows.items()]


def ranks_table(comparison: Comparison) -> TextTable:
    """A row for each method, best first, so that any number of them fits."""
    results = comparison.results
    frame = ranks_within([comparison])
    columns = {}
    friedman = []
    for metric, of_metric in frame.groupby("metric", sort=False):
        gains = comparison.sample(metric).against(comparison.reference)
        entries = _marked(of_metric.set_index("method")["rank"], -1, ".2f", gains)
        columns[results.title(metric)] = {
            r.method: entries[r.method]._replace(detail=_wins_and_losses(r)) for r in of_metric.itertuples()
        }
        friedman.append(Entry(_p(of_metric["friedman_p"].iloc[0])))
    caption = (
        f"{comparison.title}: average rank, then wins/losses in Wilcoxon's tests of all pairs at 5%, "
        "uncorrected [and the significant ones, after Holm's correction]. "
        f"• is significantly better than {comparison.reference} and ◦ worse."
    )
    rows = [
        (name, [column.get(name, _ABSENT) for column in columns.values()])
        for name in comparison.standings().index
    ]
    return TextTable(
        caption, ["Method", *columns], rows, f"{comparison.key}-ranks", [("Friedman's p", friedman)]
    )


def sampler_ranks_table(results: StudyResults) -> TextTable | None:
    frame = sampler_ranks_frame(results)
    if frame.empty or frame["learners"].min() < 2:
        return None
    columns = {}
    for metric, of_metric in frame.groupby("metric", sort=False):
        entries = _marked(of_metric.set_index("method")["rank"], -1, ".2f")
        if len(results.manifest["datasets"]) > 1:
            entries = {
                r.method: entries[r.method]._replace(detail=_wins_and_losses(r))
                for r in of_metric.itertuples()
            }
        columns[results.title(metric)] = entries
    order = frame[frame["metric"] == frame["metric"].iloc[0]].sort_values("rank", kind="stable")["method"]
    caption = f"The samplers' average ranks, as the mean over {frame['learners'].iloc[0]} learners."
    if len(results.manifest["datasets"]) > 1:
        caption += " Then the sums of their wins/losses in Wilcoxon's tests [with Holm's correction]."
    rows = [(name, [column[name] for column in columns.values()]) for name in order]
    return TextTable(caption, ["Sampler", *columns], rows, "sampler-ranks")


def _wins_and_losses(row: Any) -> str:
    return f"{row.wins}/{row.losses} [{row.holm_wins}/{row.holm_losses}]"


def imbalance_table(results: StudyResults) -> TextTable | None:
    """None for cells that were stored without the measures."""
    means = results.complete.groupby(["dataset", "sampler"])[list(IMBALANCE)].mean().dropna()
    if means.empty:
        return None
    entries = {
        place: Entry(f"{mean_ir:.2f}", detail=f"{scumble:.3f}")
        for place, mean_ir, scumble in means.itertuples()
    }
    samplers = list(results.manifest["samplers"])
    rows = [
        (dataset, [entries.get((dataset, name), _ABSENT) for name in samplers])
        for dataset in results.manifest["datasets"]
    ]
    caption = (
        "The training rows after each sampler: MeanIR, which is 1 where all labels are equally common, and "
        "then SCUMBLE, which is 0 where no row mixes rare and common labels. Both count rows, not weights."
    )
    return TextTable(caption, ["Data set", *samplers], rows, "imbalance")


def reference_table(comparison: Comparison) -> TextTable:
    """Every method against the reference."""
    results = comparison.results
    columns = {}
    unit = ""
    for metric in results.metrics:
        sample = comparison.sample(metric)
        unit = unit or sample.unit
        columns[results.title(metric)] = {
            name: Entry(
                f"{results.sign(metric) * (gain.after - gain.before):+z.3f}",
                detail=f"{gain.better}/{gain.worse}, {p_text(gain.holm_p)}" if sample.n_folds != 1 else "",
                mark=_MARKS[gain.outcome],
            )
            for name, gain in sample.against(comparison.reference).items()
        }
    if unit == "data sets":
        test = "Wilcoxon's signed-rank test"
    else:
        test = "the corrected resampled t-test"
    caption = (
        f"{comparison.title}: each method against {comparison.reference}. The difference of the means, "
        f"the {unit} on which it is better/worse, and the p of {test} with Holm's correction. "
        "• is significantly better at 5% and ◦ worse."
    )
    rows = [
        (name, [column.get(name, _ABSENT) for column in columns.values()])
        for name in comparison.names
        if name != comparison.reference
    ]
    return TextTable(caption, ["Method", *columns], rows, f"{comparison.key}-tests")


def costs_table(comparison: Comparison) -> TextTable:
    costs = {
        "Rows added": ("rows_added", "+,.0f"),
        "Seconds to resample": ("resample_seconds", ".2f"),
        "Seconds to train": ("fit_seconds", ".2f"),
        "Seconds to predict": ("predict_seconds", ".2f"),
    }
    rows = [
        (title, list(_plain(comparison.overall(column), style).values()))
        for title, (column, style) in costs.items()
    ]
    caption = f"{comparison.title}: the cost of one fold, averaged over the data sets."
    return TextTable(caption, ["Cost", *comparison.names], rows, f"{comparison.key}-costs")


def labels_table(labels: pd.DataFrame, pipeline: str) -> TextTable:
    """From one data set's and pipeline's rows of `StudyResults.label_scores`."""
    labels = labels.sort_values("rows", kind="stable").set_index("label")
    columns = {"Rows": _plain(labels["rows"], "d")}
    columns |= {
        title: _plain(labels[name]) for name, title in _LABEL_TITLES.items() if labels[name].notna().any()
    }
    rows = [(label, [column[label] for column in columns.values()]) for label in labels.index]
    return TextTable(f"{pipeline}: means over the folds, the rarest label first.", ["Label", *columns], rows)


def _split(results: StudyResults, dataset: str) -> Entry:
    split = results.split(dataset)
    if split["by"] == "test":
        return Entry("test file" if split["repeats"] == 1 else f"test file, {split['repeats']} runs")
    kind = {"labels": "stratified", "groups": "grouped", "fold_column": "given", "time": "forward"}[
        split["by"]
    ]
    return Entry(f"{split['repeats']} \N{MULTIPLICATION SIGN} {split['folds']} {kind}")


def _plain(values: pd.Series, style: str = ".3f") -> dict[str, Entry]:
    return {
        name: _ABSENT if np.isnan(value) else Entry(format(value, style)) for name, value in values.items()
    }


def _marked(
    values: pd.Series, sign: int, style: str = ".3f", gains: dict[str, Gain] | None = None
) -> dict[str, Entry]:
    """With the best in bold, and a mark for a significant gain or loss."""
    merits = (sign * values).round(DIGITS)
    marks = {name: _MARKS[gain.outcome] for name, gain in (gains or {}).items()}
    return {
        name: entry._replace(best=len(values) > 1 and merits[name] == merits.max(), mark=marks.get(name, ""))
        for name, entry in _plain(values, style).items()
    }


def _p(p: float | None) -> str:
    if p is None or np.isnan(p):
        return "n/a"
    if p < 0.001:
        return "<0.001"
    return f"{p:.3f}"
