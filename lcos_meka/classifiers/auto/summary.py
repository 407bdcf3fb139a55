"""What a fitted `RareLabelClassifier` chose and found, as figures and in words."""

from collections.abc import Mapping, Sequence

import numpy as np

from lcos_meka._utils.errors import listing
from lcos_meka._utils.records import Fields, Record
from lcos_meka.classifiers.auto.encoding import READY
from lcos_meka.classifiers.auto.part import Part
from lcos_meka.classifiers.auto.selection import Selection
from lcos_meka.classifiers.auto.trials import average_precisions, mean_of
from lcos_meka.data.matrices import Matrix
from lcos_meka.data.table import Column
from lcos_meka.folds.splitting import Split

_MOST_RULES_LISTED = 20


def figures(selection: Selection, final: np.ndarray, Y: np.ndarray, folds: Sequence[Split]) -> Record:
    """Each is a macro average precision of out-of-fold scores, or a difference of two."""

    def merit(scores: np.ndarray, rows: np.ndarray | slice = slice(None)) -> float:
        return mean_of(average_precisions(Y[rows], scores[rows]))

    logits = selection.held_out
    shared = selection.shared
    blended = shared.blended(logits)
    whole = merit(blended)
    shares = shared.part_weights / shared.part_weights.sum()

    def of_part(part: int) -> dict[str, float]:
        added = whole - merit(shared.without(part, blended, logits))
        return {"weight": float(shares[part]), "alone": merit(logits[part]), "added": added}

    parts = {name: of_part(part) for part, name in enumerate(selection.parts)}
    return {
        "parts": parts,
        # Within each fold, since the folds' second stages differ in calibration.
        "second_stage": float(np.mean([merit(final, rows) - merit(blended, rows) for _, rows in folds])),
        "final": merit(final),
        "dropped": selection.dropped,
        "against_boosting": selection.against_boosting,
    }


def top_features(
    parts: Mapping[str, Part], weights: Mapping[str, float], points: Matrix, columns: Sequence[Column]
) -> list[list[str]]:
    """For each label, by the parts that can say, each weighted as in the blend.

    Words are listed after the other columns, each of which outweighs any one word. Pieces of words and an
    embedding's numbers mean nothing to a reader.
    """
    labels = next(iter(parts.values())).logits(points[:1]).shape[1]
    total = np.zeros((labels, points.shape[1]), dtype=np.float32)
    for name, part in parts.items():
        importances = part.importances(points)
        if importances is not None:
            total += (
                (weights.get(name, 0) + 1e-3)
                * importances
                / importances.max(axis=1, keepdims=True).clip(1e-12)
            )
    names = np.array([column.name for column in columns], dtype=object)
    is_word = np.array([column.made_of in ("words", "values") for column in columns])
    is_plain = np.array([column.made_of not in READY for column in columns])
    return [
        _greatest(names[is_plain], row[is_plain], 3 if is_word.any() else 5, 0.25 * row.max())
        + _greatest(names[is_word], row[is_word], 5, 0.1 * row.max())
        for row in total
    ]


def _greatest(names: np.ndarray, values: np.ndarray, most: int, above: float) -> list[str]:
    return [names[j] for j in np.argsort(-values, kind="stable")[:most] if values[j] > above]


def choices(found: Fields, tried_boosting: bool) -> list[str]:
    """`found` is what `figures` gave."""
    lines = [f"Macro average precision, out of fold: {found['final']:.3f}"]
    for name, part in found["parts"].items():
        lines.append(
            f"  {name}: weight {part['weight']:.0%}, {part['alone']:.3f} alone, adds {part['added']:+.3f}"
        )
    dropped = found.get("dropped", [])
    lines += [f"  {name}: left out, as it added nothing to the others" for name in dropped]
    if reason := found.get("against_boosting"):
        lines.append(f"  boosting: not tried, as {reason}")
    elif tried_boosting and "boosting" not in [*found["parts"], *dropped]:
        lines.append("  boosting: left out, as it did not pay in a trial")
    lines.append(f"  correlated labels, and each label's own weights: add {found['second_stage']:+.3f}")
    return lines


def rules(found: Sequence[tuple[str, str, list[str]]], n_labels: int) -> list[str]:
    """`found` is what `LabelRules.described` gave."""
    if not found:
        return []
    lines = ["Every prediction keeps these rules of the hierarchy and the training rows:"]
    for label, relation, others in found[:_MOST_RULES_LISTED]:
        is_every_other = len(others) == n_labels - 1 > 1 and relation == "never has"
        lines.append(
            f"  a row with {label!r} {relation} {'another label' if is_every_other else listing(others)}"
        )
    if len(found) > _MOST_RULES_LISTED:
        lines.append(f"  and {len(found) - _MOST_RULES_LISTED:,} more")
    return lines


def unpredictable(labels: Sequence[str]) -> str:
    if not labels:
        return ""
    return (
        f"The features do not predict {listing(labels, 50)} clearly better than chance. "
        "Do not rely on these labels; more rows that have them, or other features, may help."
    )
