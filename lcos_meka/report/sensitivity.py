"""How the score follows each parameter of a grid."""

import re
from math import ceil

import pandas as pd

from lcos_meka.report.canvas import drawing, image, shortened
from lcos_meka.report.comparisons import Comparison

_GRID_POINT = re.compile(r"(.+?)((?: \w+=[^\s()]+)+)")
"""A study names a point of a grid as in "lcos k_neighbors=3 sampling_ratio=5"."""
_PANELS_IN_A_LINE = 3


def curves(pipelines: Comparison) -> dict[tuple[str, str], pd.DataFrame]:
    """For each method and parameter, the means by its values and by the pipeline's other half."""
    means = pipelines.overall(pipelines.results.metrics[0]).dropna()
    rows = []
    for (sampler, learner), name in pipelines.methods.items():
        for half, other in ((sampler, learner), (learner, sampler)):
            if name in means and (point := _GRID_POINT.fullmatch(half)):
                settings = (setting.split("=", 1) for setting in point[2].split())
                rows += [(point[1], *setting, other, means[name]) for setting in settings]
    table = pd.DataFrame(rows, columns=["method", "parameter", "value", "other", "mean"])
    return {
        key: points.pivot_table("mean", "value", "other", sort=False)
        for key, points in table.groupby(["method", "parameter"], sort=False)
        if points["value"].nunique() > 1
    }


def plot(by_parameter: dict[tuple[str, str], pd.DataFrame], metric_title: str) -> dict[str, bytes]:
    lines = ceil(len(by_parameter) / _PANELS_IN_A_LINE)
    columns = ceil(len(by_parameter) / lines)
    others = list(dict.fromkeys(other for means in by_parameter.values() for other in means))
    with drawing(min(7, 2.5 + 2.5 * columns), 0.5 + 2 * lines) as figure:
        handles = {}
        for place, ((method, parameter), means) in enumerate(by_parameter.items(), 1):
            axes = figure.add_subplot(lines, columns, place, sharey=figure.axes[0] if figure.axes else None)
            for other in means:
                (handles[other],) = axes.plot(
                    means.index, means[other], "o-", color=f"C{others.index(other)}"
                )
            axes.set_title(shortened(method, 28), fontsize=9)
            axes.set_xlabel(shortened(parameter, 28))
        figure.supylabel(metric_title, fontsize=9)
        names = [shortened(name, 20) for name in handles]
        figure.legend(handles.values(), names, loc="outside right upper", frameon=False)
        return {kind: image(figure, kind) for kind in ("svg", "pdf")}
