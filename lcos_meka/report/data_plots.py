"""Pictures of one data set: its label counts, their correlation, and what LCOS does to one label."""

from math import ceil
from pathlib import Path

import numpy as np
from sklearn.decomposition import TruncatedSVD

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import DataError
from lcos_meka.data import measures
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import dense
from lcos_meka.data.names import find_columns
from lcos_meka.features.step import encoded
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.report.canvas import BLUE, GREEN, GREY, ORANGE, drawing, image, shortened
from lcos_meka.samplers.lcos.correlation import cooccurrence
from lcos_meka.samplers.lcos.sampler import LCOS

_MOST_NAMED = 60
_MOST_DRAWN = 4000


def write_pictures(data: Dataset, folder: Path, label: str | None = None, seed: int = 0) -> list[Path]:
    """Without a `label`, the boundaries are those of the commonest minority label."""
    counts = measures.positives(data.Y)
    is_minority = measures.minority(counts)
    if label is not None:
        (chosen,) = find_columns(data.label_names, [label])
    else:
        chosen = int(
            np.argmax(counts * is_minority if is_minority.any() else -counts + len(data) * (counts > 1))
        )
    if counts[chosen] < 2:
        raise DataError(
            f"{data.label_names[chosen]!r} has fewer than two rows, so no boundary. Use --plot-label."
        )
    lcos = LCOS(minority_labels=[chosen], random_state=seed)
    resampled, _ = lcos.resample_quietly(data)
    pictures = {
        "label-counts": _label_counts(data, counts, is_minority),
        "cooccurrence": _label_matrix(
            data, cooccurrence(data.Y), "Share of the row label's rows that have the column label"
        ),
        "boundaries": _boundaries(data, resampled, lcos, chosen),
    }
    if lcos.correlation_ is not None:
        title = "Learned correlation: what the column label adds to the row label"
        pictures["correlation"] = _label_matrix(data, lcos.correlation_, title)
    for name, picture in pictures.items():
        write_atomically(folder / f"{name}.png", picture)
    return [folder / f"{name}.png" for name in pictures]


def _label_counts(data: Dataset, counts: np.ndarray, is_minority: np.ndarray) -> bytes:
    order = np.argsort(-counts, kind="stable")
    with drawing(7, 1.4 + 0.19 * min(len(order), _MOST_NAMED)) as figure:
        axes = figure.subplots()
        for chosen, colour, name in (
            (~is_minority[order], BLUE, "other"),
            (is_minority[order], ORANGE, "minority"),
        ):
            if chosen.any():
                bars = axes.barh(np.flatnonzero(chosen), counts[order][chosen], color=colour, label=name)
                if len(order) <= _MOST_NAMED:
                    axes.bar_label(bars, padding=2)
        axes.set_yticks(*_ticks(data, order))
        axes.set(
            ylim=(len(order) - 0.4, -0.6),
            xlabel=f"Rows with the label, of {len(data)}",
            title=shortened(data.name),
        )
        axes.legend(loc="lower right", frameon=False)
        return image(figure, "png")


def _label_matrix(data: Dataset, matrix: np.ndarray, title: str) -> bytes:
    order = np.argsort(-measures.positives(data.Y), kind="stable")
    size = 4.5 + 0.13 * min(len(order), _MOST_NAMED)
    with drawing(size + 1.2, size) as figure:
        axes = figure.subplots()
        shown = np.where(np.eye(len(order)), np.nan, matrix[np.ix_(order, order)])
        figure.colorbar(axes.imshow(shown, vmin=0, vmax=1, cmap="viridis"), shrink=0.7)
        axes.set_xticks(*_ticks(data, order), rotation=90)
        axes.set_yticks(*_ticks(data, order))
        figure.suptitle(title)
        return image(figure, "png")


def _ticks(data: Dataset, order: np.ndarray) -> tuple[np.ndarray, list[str]]:
    places = np.arange(0, len(order), ceil(len(order) / _MOST_NAMED))
    return places, [shortened(data.label_names[j], 24) for j in order[places]]


def _boundaries(data: Dataset, resampled: Dataset, lcos: LCOS, label: int) -> bytes:
    X = encoded(resampled).X
    points = Encoder(X[: len(data)], data.categorical_features).encode(X)
    if points.shape[1] > 3:  # Three components span the mean too, which the next step takes out.
        points = TruncatedSVD(3, random_state=0).fit(points[: len(data)]).transform(points)
    centred = np.pad(dense(points), ((0, 0), (0, 2)))
    centred -= centred[: len(data)].mean(axis=0)
    plane = centred @ np.linalg.svd(centred[: len(data)], full_matrices=False)[2][:2].T
    name = shortened(data.label_names[label])
    ring = {"facecolors": "none", "linewidths": 0.9}
    layers: list[tuple[str, np.ndarray, dict]] = [
        (
            "without the label",
            np.flatnonzero(data.Y[:, label] == 0),
            {"s": 8, "color": GREY, "linewidths": 0},
        ),
        (
            "new",
            np.flatnonzero(lcos.is_synthetic_),
            {"s": 12, "color": GREEN, "marker": "x", "linewidths": 0.6},
        ),
        (
            "with the label",
            np.flatnonzero(data.Y[:, label] == 1),
            {"s": 14, "color": "black", "linewidths": 0},
        ),
        ("outer boundary", lcos.outer_boundary_, {"s": 50, "edgecolors": ORANGE, **ring}),
        ("inner boundary", lcos.inner_boundary_, {"s": 105, "edgecolors": BLUE, "marker": "s", **ring}),
    ]
    with drawing(8.5, 6) as figure:
        axes = figure.subplots()
        for layer, rows, style in layers:
            axes.scatter(
                *plane[rows[:: 1 + len(rows) // _MOST_DRAWN]].T, label=f"{layer} ({len(rows)})", **style
            )
        axes.set(
            title=f"LCOS on the label {name} alone",
            xlabel="First principal direction",
            ylabel="Second principal direction",
        )
        figure.legend(loc="outside right upper", frameon=False)
        return image(figure, "png")
