"""Which way to train and read a learner does best on held-out rows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lcos_meka._utils.records import Fields, Record
from lcos_meka.classifiers.decisions import DecisionRule, decided
from lcos_meka.classifiers.held_out import HeldOut
from lcos_meka.classifiers.metrics import METRICS, sign
from lcos_meka.data.measures import weighed

ALONE = "alone"
TAUGHT = "taught"
WITH_THRESHOLDS = ", with thresholds"


class Way(NamedTuple):
    training: str
    """`ALONE` or `TAUGHT`."""
    thresholds: np.ndarray | None
    """None where the learner decides for itself."""
    held_out: HeldOut
    labels: np.ndarray

    @property
    def name(self) -> str:
        return self.training + ("" if self.thresholds is None else WITH_THRESHOLDS)

    def figures(self) -> dict[str, float]:
        """Each objective's, on the cells that are known and by the rows' weights."""
        _, Y, weights = self.held_out
        has = Y == 1
        given = (self.labels == 1) & ~np.isnan(Y)
        hits = weighed(has & given, weights)
        both = weighed(has, weights) + weighed(given, weights)
        return {
            "macro_f1": float(np.mean(2 * hits / both.clip(1e-12))),
            "micro_f1": float(2 * hits.sum() / max(both.sum(), 1e-12)),
            "hamming_loss": float((both - 2 * hits).sum() / max(weighed(~np.isnan(Y), weights).sum(), 1e-12)),
        }


def verdict(
    rule: DecisionRule, answers: Mapping[str, np.ndarray], Y: np.ndarray, weights: np.ndarray
) -> tuple[Way, Record]:
    """The best way, and the figures of all. Of two that tie, the plainer wins.

    `answers` has the learner's labels and confidences for the held-out rows, by how it was trained.
    """
    ways = []
    for training, (labels, confidences) in answers.items():
        held_out = HeldOut(confidences, Y, weights)
        thresholds = rule.thresholds(held_out)
        own = labels if rule.label_rules is None else rule.label_rules.completed(labels)
        ways.append(Way(training, None, held_out, own))
        tuned = decided(confidences, thresholds, rule.label_rules).labels
        ways.append(Way(training, thresholds, held_out, tuned))
    figures = {way.name: way.figures() for way in ways}

    def merit(way: Way) -> tuple[int, float]:
        labels_met = rule.is_met_by(way.labels, way.held_out).sum()
        return labels_met, sign(rule.objective) * figures[way.name][rule.objective]

    can_meet_demands = [way for way in ways if way.thresholds is not None or not rule.has_demands.any()]
    best = max(can_meet_demands, key=merit)
    n_rows = int(np.sum(~np.isnan(Y).all(axis=1)))
    return best, {"chosen": best.name, "rows": n_rows, "held_out": figures}


def in_words(choices: Fields, has_hints: bool) -> str:
    """`choices` is what `verdict` gave."""
    lines = [f"The learner, on {choices['rows']:,} original rows that it did not see:"]
    for name, figures in choices["held_out"].items():
        scores = ", ".join(f"{METRICS[metric]} {value:.3f}" for metric, value in figures.items())
        mark = "  (chosen)" if name == choices["chosen"] else ""
        lines.append(f"  {name + ':':25}{scores}{mark}")
    if not choices["chosen"].startswith(TAUGHT):
        lines.append("Taught rows did not pay, so it learned from the given rows alone.")
    elif has_hints:
        lines.append(
            "It also gets a hint for each label: the score of a logistic regression on the taught rows. Its "
            "answers then owe much to that regression. With hints off it sees only its own columns."
        )
    return "\n".join(lines)
