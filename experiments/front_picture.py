"""`python -m experiments.front_picture` draws the README's picture of what teaching gains."""

import numpy as np

from experiments.tables import taught, wrapper
from experiments.tables._pages import ROOT
from experiments.tables.reproduction import LEARNERS
from lcos_meka._utils.atomic import write_atomically
from lcos_meka.report.canvas import BLUE, GREEN, GREY, ORANGE, drawing, image

_BARS = {
    "alone": ("alone", GREY),
    "LCOS": ("after LCOS", BLUE),
    "thresholds": ("with tuned thresholds", GREEN),
    "Taught": ("in TaughtClassifier", ORANGE),
}
_WIDTH = 0.22

means = wrapper.means(wrapper.scores("macro_f1")).loc[LEARNERS].T
means.loc["LCOS"] = [taught.scores("macro_f1", [learner])["LCOS"].mean() for learner in LEARNERS]
places = np.arange(len(LEARNERS))
with drawing(7.6, 2.9) as figure:
    axes = figure.subplots()
    for number, (way, (title, colour)) in enumerate(_BARS.items()):
        bars = axes.bar(places + (number - 1.5) * _WIDTH, means.loc[way], _WIDTH, color=colour, label=title)
        axes.bar_label(bars, fmt="%.2f", fontsize=7, padding=1)
    axes.set_xticks(places, LEARNERS)
    axes.set_title("The LCOS paper's six learners, as the mean of its sixteen data sets")
    axes.set_ylabel("macro-F1 (higher is better)")
    axes.margins(y=0.1)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    write_atomically(ROOT / "docs" / "images" / "teaching.png", image(figure, "png"))
