"""A line for each label's scores, or among many for those that need attention."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import typer

from lcos_meka._utils.records import Fields
from lcos_meka.cli.output import plain, print_table

if TYPE_CHECKING:
    from lcos_meka._utils.types import Estimator
FEW_LABELS = 30  # More would not fit a terminal, so only the weak ones are printed.
_SHOWN = 15
_WEAK_F1 = 0.25
_TOO_FEW_ROWS = 5


def print_labels(
    found: Fields, more: Mapping[str, Iterable[float]] | None = None, where_all: str | None = None
) -> None:
    """`found` is an evaluation, and `more` has further columns. Without `where_all`, every label is shown."""
    from lcos_meka.classifiers.evaluation import LABEL_COLUMNS

    more = more or {}
    lines = list(zip(found["labels"].items(), *more.values(), strict=True))
    is_cut = where_all is not None and len(lines) > FEW_LABELS
    if is_cut:
        weak = [line for line in lines if line[0][1]["rows"] and line[0][1]["f1"] < _WEAK_F1]
        rare = sum(figures["rows"] < _TOO_FEW_ROWS for figures in found["labels"].values())
        typer.echo(
            f"Of {len(lines)} labels, {len(weak)} have an F1 below {_WEAK_F1}, and {rare} have fewer than "
            f"{_TOO_FEW_ROWS} rows. {where_all}"
        )
        lines = sorted(weak, key=lambda line: -line[0][1]["rows"])[:_SHOWN]
    if lines:
        print_table(
            ["The commonest weak labels" if is_cut else "Label", *LABEL_COLUMNS.values(), *more],
            ([name, *(figures[key] for key in LABEL_COLUMNS), *rest] for (name, figures), *rest in lines),
        )


def overall(found: Fields) -> str:
    scores = {"Macro-F1": "macro_f1", "micro-F1": "micro_f1", "Hamming loss": "hamming_loss"}
    return ", ".join(f"{title} {found[key]:.3f}" for title, key in scores.items())


def print_choices(model: "Estimator", with_features: bool = True) -> None:
    """What a model can say of its own training."""
    tops = getattr(model, "top_features_", {}) if with_features else {}
    if rows := [(label, ", ".join(names)) for label, names in tops.items() if names]:
        print_table(["Label", "Features and words that matter most"], rows, names=2)
        typer.echo()
    if hasattr(model, "summary"):
        for line in model.summary().splitlines():
            typer.echo(plain(line))
