"""The LCOS paper's Figures 3 and 8 to 11, each as a table and a picture."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from lcos_meka.data.dataset import Dataset
from lcos_meka.report.canvas import BLUE, GREY, ORANGE, drawing, image
from lcos_meka.report.frames import datasets_frame
from lcos_meka.report.statistics import average_ranks
from lcos_meka.samplers.lcos.boundaries import outer_boundary
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.problem import Problem
from lcos_meka.study.results import StudyResults

Figure = tuple[pd.DataFrame, bytes]
FIGURE_3_SETS = 6
_FIGURE_9_BINS = {"mean_ir": [0, 3, 6, 9, 12, 15, 30, 60], "labels": [0, 10, 20, 30, 40, 51]}


def figure3(datasets: Mapping[str, Dataset]) -> Figure:
    """For each pair of labels, the outer-boundary rows that have both, against the pair's correlation."""
    rows = []
    with drawing(9, 5.4) as figure:
        for axes, (name, data) in zip(
            figure.subplots(2, FIGURE_3_SETS // 2).ravel(), datasets.items(), strict=True
        ):
            lcos, problem = (
                LCOS().fit(data),
                Problem(data, np.arange(len(data)), np.random.default_rng(0), None),
            )
            assert lcos.correlation_ is not None
            has, pairs = problem.has, []
            for p in lcos.minority_labels_.tolist():
                for q in np.delete(np.arange(has.shape[1]), p):
                    boundary = outer_boundary(problem.space, 5, has, ~has, p, np.array([q]))
                    pairs.append((lcos.correlation_[p, q], has[boundary, q].sum()))
            test = spearmanr(pairs)
            rows.append({"dataset": name, "pairs": len(pairs), "spearman": test.statistic, "p": test.pvalue})
            axes.scatter(*np.transpose(pairs), s=10, color=BLUE, alpha=0.6, linewidths=0)
            axes.set(title=f"{name} (Spearman {test.statistic:.2f})", xlim=(-0.03, 1.03))
            axes.locator_params(axis="y", integer=True)
        figure.supxlabel("Learned correlation of the pair")
        figure.supylabel("Outer-boundary rows with both labels")
        return pd.DataFrame(rows), image(figure, "png")


def figure8(results: StudyResults) -> Figure:
    """Each parameter's values, ranked on each data set and learner."""
    names = pd.Series(list(results.manifest["samplers"]))
    settings = names.str.extract(r"(?P<parameter>\w+)=(?P<value>.*)").set_index(names)
    rows = []
    with drawing(10, 2.8) as figure:
        for axes, (parameter, of_it) in zip(
            figure.subplots(1, 4, sharey=True), settings.groupby("parameter"), strict=True
        ):
            for metric, colour in (("macro_f1", BLUE), ("macro_auc", ORANGE)):
                scores = pd.concat(results.means(group, metric)[of_it.index] for group in results.groups)
                ranks = average_ranks(scores)
                axes.plot(of_it["value"], ranks, "o-", color=colour, label=metric)
                rows.append(of_it.assign(metric=metric, rank=ranks, mean=scores.mean()))
            axes.set(xlabel=parameter)
        figure.axes[0].set(ylabel="Average rank (lower is better)")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
        return pd.concat(rows), image(figure, "png")


def figure9(results: StudyResults) -> Figure:
    """LCOS's gain in macro-F1 against MeanIR and the number of labels, with the means of the paper's bins."""
    f1 = pd.concat(results.means(group, "macro_f1") for group in results.groups).groupby(level=0).mean()
    table = datasets_frame(results).set_index("dataset")[["mean_ir", "labels"]]
    table = table.assign(gain=f1["lcos"] - f1["none"])
    with drawing(9, 3.2) as figure:
        for axes, (column, bins) in zip(
            figure.subplots(1, 2, sharey=True), _FIGURE_9_BINS.items(), strict=True
        ):
            means = table.groupby(pd.cut(table[column], bins, right=False), observed=True).mean()
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.scatter(table[column], table["gain"], color=BLUE, s=18, label="data set")
            axes.plot(
                means[column],
                means["gain"],
                "o-",
                color=ORANGE,
                markerfacecolor="none",
                label="mean of a bin",
            )
            axes.set(xlabel="MeanIR" if column == "mean_ir" else "Labels")
        figure.axes[0].set(ylabel="Gain in macro-F1")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
        return table.reset_index(), image(figure, "png")


def figures10and11(flags: Dataset, table7: StudyResults) -> Figure:
    """Learned and statistical correlation on flags, and the F1 that each gives each label."""
    done = table7.complete[
        (table7.complete["dataset"] == "flags") & table7.complete["sampler"].str.endswith("strong-weak")
    ]
    f1 = {
        name.split()[0]: np.mean(list(folds), axis=0) for name, folds in done.groupby("sampler")["label_f1"]
    }
    table, names = pd.DataFrame(f1, index=pd.Index(flags.label_names, name="label")), flags.label_names
    with drawing(11, 3.6) as figure:
        *matrices, bars = figure.subplots(1, 3)
        for axes, title, correlation in zip(
            matrices, ("Learning", "Statistics"), ("srn", "cooccurrence"), strict=True
        ):
            shown = np.where(
                np.eye(len(names)), np.nan, np.asarray(LCOS(correlation=correlation).fit(flags).correlation_)
            )
            colours = axes.imshow(shown, vmin=0, vmax=1)
            axes.set_xticks(range(len(names)), names, rotation=90)
            axes.set_yticks(range(len(names)), names)
            axes.set_title(title)
        figure.colorbar(colours, ax=matrices, shrink=0.8)
        table.plot.bar(ax=bars, color=[BLUE, ORANGE], title="F1 with MLkNN", xlabel="", ylim=(0, 1))
        bars.legend(ncols=2, frameon=False)
        return table.reset_index(), image(figure, "png")
