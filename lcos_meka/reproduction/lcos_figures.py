"""The LCOS paper's figures of results."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import spearmanr

from lcos_meka.classifiers.metrics import METRICS as TITLES
from lcos_meka.report.canvas import BLUE, GREY, ORANGE, drawing, image
from lcos_meka.report.sections import Picture
from lcos_meka.reproduction.findings import Findings
from lcos_meka.reproduction.lcos_tables import TABLE_3

_BINS = {"mean_ir": [0, 3, 6, 9, 12, 15, 30, np.inf], "labels": [0, 10, 20, 30, 40, np.inf]}


def _picture(figure: Figure, name: str, caption: str) -> list[Picture]:
    return [Picture(name, caption, {kind: image(figure, kind) for kind in ("svg", "pdf")})]


def boundary_correlations(found: Findings) -> pd.DataFrame:
    """For each data set, Spearman's rho of a pair's correlation with its shared boundary rows, and its p."""
    groups = found.table("figure3").groupby("dataset", sort=False)
    tests = {name: tuple(spearmanr(pairs["correlation"], pairs["rows"])) for name, pairs in groups}
    return pd.DataFrame(tests, ["rho", "p"]).T


def figure3(found: Findings) -> list[Picture]:
    groups = found.table("figure3").groupby("dataset", sort=False)
    tests = boundary_correlations(found)
    lines = -(-len(groups) // 3)
    with drawing(9, 0.6 + 2.4 * lines) as figure:
        for place, (name, pairs) in enumerate(groups, 1):
            axes = figure.add_subplot(lines, 3, place)
            axes.scatter(pairs["correlation"], pairs["rows"], s=10, color=BLUE, alpha=0.6, linewidths=0)
            axes.set(title=f"{name} (Spearman {tests.at[name, 'rho']:.2f})", xlim=(-0.03, 1.03))
            axes.locator_params(axis="y", integer=True)
        figure.supxlabel("Learned correlation of the pair")
        figure.supylabel("Boundary rows with both")
        return _picture(
            figure, "figure3", "For each pair of labels, the rows of its outer boundary that have both."
        )


def by_dataset(found: Findings, metric: str, name: str) -> list[Picture]:
    by_learner = found.by_learner("table3", metric)
    with drawing(10, 9) as figure:
        for axes, (learner, scores) in zip(
            figure.subplots(3, 2, sharex=True).ravel(), by_learner.items(), strict=True
        ):
            scores[list(TABLE_3)].rename(columns=TABLE_3).plot.bar(ax=axes, width=0.85, legend=False)
            axes.set(title=learner, xlabel="", ylabel=TITLES[metric])
        figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=7, frameon=False)
        return _picture(
            figure, name, f"{TITLES[metric]} of each sampler on each data set, with Table 2's settings."
        )


def parameter_ranks(found: Findings, metric: str) -> dict[str, pd.Series]:
    """For each parameter, its values' average ranks over the data sets and learners."""
    names = pd.Series(found.means("figure8")["sampler"].unique())
    settings = names.str.extract(r"(?P<parameter>\w+)=(?P<value>.*)").set_index(names)
    return {
        parameter: found.ranking("figure8", metric, list(values.index))["rank"].rename(values["value"])
        for parameter, values in settings.groupby("parameter", sort=False)
    }


def figure8(found: Findings) -> list[Picture]:
    with drawing(10, 2.8) as figure:
        panels = figure.subplots(1, 4, sharey=True)
        for metric, colour in (("macro_f1", BLUE), ("macro_auc", ORANGE)):
            for axes, (parameter, ranks) in zip(panels, parameter_ranks(found, metric).items(), strict=True):
                axes.plot(ranks.index, ranks, "o-", color=colour, label=TITLES[metric])
                axes.set(xlabel=parameter)
        panels[0].set(ylabel="Average rank (lower is better)")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
        return _picture(figure, "figure8", "The average rank of each value of LCOS's four parameters.")


def gains(found: Findings, column: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """LCOS's gain in macro-F1 beside a column of Table 1: for each data set, and in the paper's bins."""
    f1 = found.overall("table3", "macro_f1")
    table = found.table("table1").set_index("dataset")[[column]].assign(gain=f1["lcos"] - f1["none"]).dropna()
    return table, table.groupby(pd.cut(table[column], _BINS[column], right=False), observed=True).mean()


def figure9(found: Findings) -> list[Picture]:
    with drawing(9, 3.2) as figure:
        for axes, column in zip(figure.subplots(1, 2, sharey=True), _BINS, strict=True):
            table, means = gains(found, column)
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.scatter(table[column], table["gain"], color=BLUE, s=18, label="data set")
            axes.plot(
                means[column], means["gain"], "o-", color=ORANGE, fillstyle="none", label="mean of a bin"
            )
            axes.set(xlabel="MeanIR" if column == "mean_ir" else "Labels")
        figure.axes[0].set(ylabel="Gain in macro-F1")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
        return _picture(figure, "figure9", "LCOS's gain over no resampling, as the mean of the six learners.")


def figure10(found: Findings) -> list[Picture]:
    kinds = found.table("table8").groupby("kind")
    with drawing(7.5, 3.2) as figure:
        panels = figure.subplots(1, 2)
        for axes, (kind, pairs) in zip(panels, kinds, strict=True):
            matrix = pairs.pivot(index="p", columns="q", values="correlation")
            colours = axes.imshow(matrix, vmin=0, vmax=1)
            names = [f"y{p}" for p in matrix.index]
            axes.set_xticks(range(len(names)), names)
            axes.set_yticks(range(len(names)), names)
            axes.set_title(kind.capitalize())
        figure.colorbar(colours, ax=panels, shrink=0.8)
        return _picture(
            figure, "figure10", "On flags, how strongly each column's label speaks for each row's."
        )


def label_f1(found: Findings) -> pd.DataFrame:
    return found.table("figure11-labels").pivot_table("f1", "label", "sampler", sort=False)


def figure11(found: Findings) -> list[Picture]:
    table = label_f1(found)
    table.index = [f"y{number} {name}" for number, name in enumerate(table.index, 1)]
    with drawing(7.5, 3) as figure:
        axes = table.plot.bar(ax=figure.subplots(), color=[BLUE, ORANGE], ylabel="F1", ylim=(0, 1), rot=0)
        axes.legend(ncols=2, frameon=False)
        return _picture(
            figure, "figure11", "Each label's F1 on flags, by MLkNN after LCOS with either correlation."
        )
