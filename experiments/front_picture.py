"""`python -m experiments.front_picture` draws the README's picture of what taught rows gain."""

import numpy as np
import pandas as pd

from experiments.tables._pages import ROOT
from experiments.tables.reproduction import LEARNERS
from experiments.tables.taught import scores
from lcos_meka._utils.atomic import write_atomically
from lcos_meka.report.canvas import BLUE, GREY, ORANGE, drawing, image

_BARS = {"none": ("no resampling", GREY), "LCOS": ("LCOS", BLUE), "taught": ("taught rows", ORANGE)}
_WIDTH = 0.28

means = pd.DataFrame({learner: scores("macro_f1", [learner]).mean() for learner in LEARNERS})
places = np.arange(len(LEARNERS))
with drawing(7.6, 2.9) as figure:
    axes = figure.subplots()
    for shift, (sampler, (title, colour)) in enumerate(_BARS.items(), -1):
        bars = axes.bar(places + shift * _WIDTH, means.loc[sampler], _WIDTH, color=colour, label=title)
        axes.bar_label(bars, fmt="%.2f", fontsize=8, padding=1)
    axes.set_xticks(places, LEARNERS)
    axes.set_title("The LCOS paper's six learners, as the mean of its sixteen data sets")
    axes.set_ylabel("macro-F1 (higher is better)")
    axes.margins(y=0.1)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    write_atomically(ROOT / "docs" / "taught-rows.png", image(figure, "png"))
