from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lcos_meka._utils.errors import ParameterError, listing
from lcos_meka.cli import options
from lcos_meka.cli.labels import FEW_LABELS, overall, print_choices, print_labels
from lcos_meka.cli.output import features_text, note, plain, read, start_java_for

if TYPE_CHECKING:
    from lcos_meka._utils.types import Estimator
    from lcos_meka.data.dataset import Dataset

_DEMAND = "The least {} for every label, such as 0.8, or for one, such as Horror=0.8; repeat for more."


@options.reads_file
def run(
    file: options.DataFile,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    learner: Annotated[
        str,
        typer.Option(
            help="Any learner that compare takes. Without --sampler, a plain one such as BR is Taught(BR)."
        ),
    ] = "auto",
    sampler: Annotated[
        str | None, typer.Option(help="Any that compare takes, such as none, thresholds or lcos.")
    ] = None,
    objective: Annotated[
        str | None,
        typer.Option(help="What thresholds optimise: macro_f1 (the default), micro_f1 or hamming_loss."),
    ] = None,
    min_precision: Annotated[
        list[str] | None, typer.Option(metavar="[LABEL=]SHARE", help=_DEMAND.format("precision"))
    ] = None,
    min_recall: Annotated[
        list[str] | None, typer.Option(metavar="[LABEL=]SHARE", help=_DEMAND.format("recall"))
    ] = None,
    base_learner: options.BaseLearner = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A parameter of the sampler, or else of the model."),
    ] = None,
    seed: options.Seed = 0,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Train a model on a file and save it."""
    start_java_for(reading, file)
    from lcos_meka import save_model, show_progress
    from lcos_meka._utils.atomic import check_output
    from lcos_meka.features.pretrained import SUGGESTED
    from lcos_meka.formats.loading import check_one_part
    from lcos_meka.java.smo_cost import slow_smo_hint, smo_seconds
    from lcos_meka.methods.models import sets_thresholds
    from lcos_meka.methods.spelling import method_text
    from lcos_meka.models.training_rows import holds_training_rows

    model = _checked_model(learner, sampler, settings or (), seed, base_learner)
    demands = {"min_precision": _parsed(min_precision), "min_recall": _parsed(min_recall)}
    if (objective or any(demands.values())) and not sets_thresholds(model):
        raise ParameterError(
            f"--objective, --min-precision and --min-recall are for thresholds, and {method_text(model)} "
            "sets none on held-out rows. Leave out --sampler, or give --sampler thresholds."
        )
    if objective:
        model.configured({"objective": objective})
    data = read(file, reading)
    check_one_part(data)
    check_output(output, data.origin.files)
    model.set_params(**{name: _by_label(given, data) for name, given in demands.items() if given})
    if data.text_columns and data.embeddings is None:
        note(
            f"A pretrained encoder often learns more from text than its words do: try --encoder {SUGGESTED}."
        )
    if hint := slow_smo_hint([smo_seconds(model, *data.Y.shape)]):
        note(hint)
    with show_progress():
        model.fit(data)
    save_model(model, output, trained_on=data)
    if holds_training_rows(model):
        note(
            f"{output} holds training rows, since its learner keeps them. Give it only to those who may see "
            "the data. The default learner, auto, keeps none."
        )
    if data.lineage is not None and not data.lineage.added.any():
        note(
            f"No scores are printed: a sampler removed or relabelled rows of {file}, so the rest do not "
            "stand for new ones. For scores, train on the original file with --sampler."
        )
    elif sets_thresholds(model):
        _print_findings(model, data, output)
    if sets_thresholds(model):
        _note_false_alarms(model, data.take(data.original_rows))
    size = f"{len(data)} rows, {features_text(data.schema)} and {data.Y.shape[1]} labels"
    typer.echo(f"Wrote {output}: {method_text(model)} on {size}.")


def _checked_model(
    learner: str,
    sampler: str | None,
    assignments: Sequence[str],
    seed: int,
    base_learner: str | None,
) -> "Estimator":
    from lcos_meka._utils.expressions import parse_settings
    from lcos_meka.java import meka
    from lcos_meka.methods.models import named_model
    from lcos_meka.methods.registry import base_learner_for_commands, fast_smo_note, needs_java
    from lcos_meka.models import saved

    base = base_learner_for_commands(base_learner)
    model = named_model(learner, sampler, parse_settings(assignments), seed, base)
    if base_learner is None and (said := fast_smo_note([model])):
        note(said)
    if base_learner is not None and not needs_java(model):
        raise ParameterError("--base-learner is for a Java learner. Name one too, as in --learner BR.")
    saved.check_savable(model)
    meka.check_savable(model)
    return model


def _parsed(demands: list[str] | None) -> dict[str, float]:
    """By label, with "" for every label."""
    shares = {}
    for demand in demands or ():
        label, _, share = demand.rpartition("=")
        try:
            shares[label.strip()] = float(share)
        except ValueError:
            raise ParameterError(f"Expected a share such as 0.8, or LABEL=0.8; got {demand!r}.") from None
    return shares


def _by_label(shares: dict[str, float], data: "Dataset") -> float | dict[str, float]:
    named = {label: share for label, share in shares.items() if label}
    if not named:
        return shares[""]
    return (dict.fromkeys(data.label_names, shares[""]) if "" in shares else {}) | named


def _print_findings(model: "Estimator", data: "Dataset", output: Path) -> None:
    from lcos_meka.models.saved import read_card

    found = read_card(output)["out_of_fold"]
    which = "rows" if data.lineage is None else "original rows"
    typer.echo(f"Out of fold, which is on {which} that each learner did not see:")
    more = {"Share predicted": model.predicted_shares_, "Threshold": model.thresholds_}
    print_labels(found, more, plain(f"lcos-meka describe {output} gives them all."))
    typer.echo(f"{overall(found)}\n")
    print_choices(model, with_features=len(data.label_names) <= FEW_LABELS)


def _note_false_alarms(model: "Estimator", data: "Dataset") -> None:
    often = model.predicted_shares_ > 3 * (data.Y == 1).sum(axis=0) / (data.Y >= 0).sum(axis=0).clip(1)
    if often.any() and model.objective == "macro_f1" and not model.min_recall:
        names = listing(name for name, is_often in zip(data.label_names, often, strict=True) if is_often)
        note(
            f"{names}: predicted far more often than they occur, which is best for their F1 when they are "
            "hard to learn. --objective micro_f1 gives fewer false alarms."
        )
