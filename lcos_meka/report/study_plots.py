"""The figures of a study's report, each as SVG and as PDF."""

from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from lcos_meka.report.canvas import BLUE, GREY, ORANGE, drawing, image, shortened
from lcos_meka.report.comparisons import Comparison
from lcos_meka.report.statistics import LEVEL, average_ranks, critical_difference, friedman, p_text

Files = dict[str, bytes]
"""A figure's content, by the extension of its file."""


def overview(pipelines: Comparison, shown: list[str], plain: set[str]) -> Files:
    """The pipelines `shown`: their score, beside their time. Those in `plain` do not resample."""
    results = pipelines.results
    metric = pipelines.results.metrics[0]
    sample = pipelines.sample(metric)
    sign = results.sign(metric)
    scores = sign * sample.scores[shown]
    places = np.arange(len(shown))
    # Data sets and folds differ far more than methods do, so each one's own level is taken out.
    levelled = scores.sub(scores.mean(axis=1), axis=0) + scores.mean(axis=None)
    means = pipelines.overall(metric)[shown]
    seconds = pipelines.overall("seconds")[shown]
    colours = ["#555" if name in plain else BLUE for name in shown]
    with drawing(7, 0.85 + 0.25 * len(shown)) as figure:
        left, right = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        dots = levelled if len(shown) > 1 else scores
        left.scatter(dots.to_numpy().ravel(), np.tile(places, len(dots)), 9, GREY, linewidths=0)
        left.scatter(means, places, 42, colours, marker="D", linewidths=0, zorder=3)
        for place, mean in zip(places, means, strict=True):
            left.text(1.01, place, f"{mean:.3f}", transform=left.get_yaxis_transform(), va="center")
        left.set_yticks(places, [shortened(name) for name in shown])
        left.grid(axis="y", color="#eee")
        direction = "higher" if sign > 0 else "lower"
        left.set(xlabel=f"{results.title(metric)} ({direction} is better)", ylim=(len(shown) - 0.5, -0.5))
        left.set_axisbelow(True)
        left.locator_params(axis="x", nbins=5)
        right.bar_label(right.barh(places, seconds, 0.55, color=colours), fmt="%.2f", padding=3)
        right.set(xlabel="Seconds to train", xlim=(0, 1.3 * max(seconds.max(), 0.01)))
        right.tick_params(axis="y", left=False)
        right.locator_params(axis="x", nbins=4)
        return _files(figure)


def critical_difference_diagram(scores: pd.DataFrame, title: str) -> Files:
    """Methods that a bar joins do not differ significantly: all of them, if Friedman's test finds nothing."""
    ranks = average_ranks(scores).sort_values(kind="stable")
    count = scores.shape[1]
    p = friedman(scores)
    distance = critical_difference(count, len(scores))
    values = ranks.to_numpy()
    bars = joined(values, distance if p < LEVEL else np.inf)
    top = -1 - 0.45 * len(bars)
    half = ceil(count / 2)
    with drawing(7, 0.75 + 0.19 * (half - top)) as figure:
        axes = figure.subplots()
        for place, (name, rank) in enumerate(ranks.items()):
            left = place < half
            y = top - (place if left else count - 1 - place)
            edge = 1 if left else count
            axes.plot([rank, rank, edge], [0, y, y], color="#444", linewidth=0.8, clip_on=False)
            offset, side = (-4, "right") if left else (4, "left")
            text = f"{shortened(name, 28)} ({rank:.2f})"
            axes.annotate(text, (edge, y), (offset, 0), textcoords="offset points", ha=side, va="center")
        for level, (first, last) in enumerate(bars):
            axes.plot(
                values[[first, last]], [-0.5 - 0.45 * level] * 2, color=BLUE, linewidth=3.5, clip_on=False
            )
        ticks = range(1, count + 1, ceil(count / 12))
        axes.set(xlim=(1, count), ylim=(top - half + 0.5, 0), yticks=[], xticks=ticks)
        axes.xaxis.tick_top()
        axes.spines[["left", "bottom"]].set_visible(False)
        axes.spines["top"].set_visible(True)
        figure.suptitle(
            f"{shortened(title)}: average rank on {len(scores)} data sets. "
            f"Friedman {p_text(p)}, critical difference {distance:.2f}",
            fontsize=9,
        )
        return _files(figure)


def joined(ranks: np.ndarray, distance: float) -> list[tuple[int, int]]:
    """The first and last of each longest run of sorted ranks that lie within `distance`."""
    reach = np.searchsorted(ranks, ranks + distance, side="right") - 1
    return [(i, int(end)) for i, end in enumerate(reach) if end > i and (i == 0 or end > reach[i - 1])]


def label_gains(comparison: Comparison, labels: pd.DataFrame) -> pd.DataFrame:
    """For each sampler, data set and label: its share of the rows, and its gain in F1 over no resampling."""
    results = comparison.results
    labels = labels[labels["learner"] == comparison.name]
    is_baseline = labels["sampler"] == results.baseline
    pairs = labels[~is_baseline].merge(labels[is_baseline], on=["dataset", "label"], suffixes=("", "_before"))
    sizes = pairs["dataset"].map(
        {name: facts["rows"] for name, facts in results.manifest["datasets"].items()}
    )
    gains = pairs.assign(
        share_of_rows=pairs["rows"] / sizes.astype(float), f1_gain=pairs["f1"] - pairs["f1_before"]
    )
    return gains[gains["rows"] > 0]


def gain_against_rarity(gains: pd.DataFrame) -> Files:
    groups = list(gains.groupby("sampler", sort=False))
    narrow = gains["share_of_rows"].max() < 20 * gains["share_of_rows"].min()
    lines = ceil(len(groups) / 3)
    columns = ceil(len(groups) / lines)
    with drawing(min(7, 2 + 2.5 * columns), 0.5 + 1.8 * lines) as figure:
        first: Any = None
        for place, (sampler, labels) in enumerate(groups, 1):
            axes = figure.add_subplot(lines, columns, place, sharex=first, sharey=first)
            first = first or axes
            size = 7 if len(labels) > 60 else 22
            colours = np.where(labels["f1_gain"] < 0, ORANGE, BLUE)
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.scatter(labels["share_of_rows"], labels["f1_gain"], size, colours, alpha=0.7, linewidths=0)
            axes.set_title(shortened(sampler, 28), fontsize=9)
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if narrow else (1,)))
            axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            axes.xaxis.set_minor_formatter(NullFormatter())
        figure.supxlabel("Share of the rows that have the label (rarer to the left)", fontsize=9)
        figure.supylabel("Gain in the label's F1", fontsize=9)
        return _files(figure)


def _files(figure: Figure) -> Files:
    return {kind: image(figure, kind) for kind in ("svg", "pdf")}
