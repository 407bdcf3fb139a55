"""`python -m experiments.lcos_picture` draws the picture of what LCOS does."""

from pathlib import Path

import numpy as np

from lcos_meka import LCOS, Dataset
from lcos_meka._utils.atomic import write_atomically
from lcos_meka.report.canvas import BLUE, GREY, ORANGE, drawing, image

rng = np.random.default_rng(0)
X = rng.uniform((0, 0), (4, 2.4), size=(520, 2))
near = X + rng.normal(scale=0.06, size=X.shape)
is_rare = np.hypot(*(near - (2.5, 1.2)).T) < 0.42
is_left = near[:, 0] < 2.4
data = Dataset.from_arrays(X, np.column_stack([is_left & ~is_rare, ~is_left & ~is_rare, is_rare]))
lcos = LCOS(correlation="cooccurrence", random_state=0)
new = lcos.resample(data).X[lcos.is_synthetic_]

with drawing(8.4, 2.9) as figure:
    before, after = figure.subplots(1, 2)
    for axes in (before, after):
        axes.scatter(*X[~is_rare].T, s=9, color=GREY, linewidths=0, label="rows with only common labels")
        axes.scatter(
            *X[is_rare].T, s=16, color=BLUE, linewidths=0, zorder=3, label="rows with the rare label"
        )
        axes.set(xticks=[], yticks=[], aspect="equal")
        axes.spines[:].set(visible=True, color=GREY)
    after.scatter(*new.T, s=9, color=ORANGE, linewidths=0, label="new rows with the rare label")
    before.set_title(f"Before: {is_rare.sum()} of {len(X)} rows have the rare label")
    after.set_title(f"After LCOS: {len(new)} more, made from its border rows")
    figure.legend(*after.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    write_atomically(
        Path(__file__).parents[1] / "docs" / "images" / "what-lcos-does.png", image(figure, "png")
    )
