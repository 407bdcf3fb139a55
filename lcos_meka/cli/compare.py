from pathlib import Path
from typing import Annotated

import typer

from lcos_meka.cli import options, study_options
from lcos_meka.cli.output import read
from lcos_meka.cli.resampled import HONEST_COMPARISON, refusal
from lcos_meka.cli.study_output import print_results


@options.reads_file
def run(
    file: options.DataFile,
    output: options.Folder,
    samplers: Annotated[
        str,
        typer.Option(
            help="With commas: none, thresholds, ensemble, taught-classifier; "
            "any sampler, as in lcos(k_neighbors=3); or your own, as package.module:Class."
        ),
    ] = "none,lcos",
    learners: Annotated[
        str,
        typer.Option(
            help="With commas: Mulan's BR, CC, CLR, HOMER, ECC, MLkNN and RAkEL; FastMLkNN, LinearSVM, "
            "COCOA, auto; a MEKA class; package.module:Class; "
            "or one inside Taught(), LDAML(), LDAML-IMB(), Thresholds() or Ensemble()."
        ),
    ] = "BR,MLkNN",
    folds: Annotated[int, typer.Option(help="Stratified folds.")] = 5,
    repeats: Annotated[
        int, typer.Option(help="Cross-validations, each with other folds. --test and --fold-column run once.")
    ] = 2,
    seed: options.Seed = 0,
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Instead of folds: train on all rows, and test on these."),
    ] = None,
    fold_column: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Instead of drawn folds: each row's fold, or train and test."),
    ] = None,
    base_learner: options.BaseLearner = None,
    metrics: study_options.Metrics = None,
    reference: study_options.Reference = None,
    keep_predictions: Annotated[
        bool, typer.Option(help="Store each fold's predictions, so that a new metric needs no training.")
    ] = True,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The longest a cell may take.")
    ] = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    heap: options.Heap = None,
    *,
    reading: options.Reading,
) -> None:
    """Cross-validate samplers and learners on a file. Only the training folds are resampled."""
    from lcos_meka import compare, show_progress

    data = read(file, reading)
    if data.lineage is not None:
        raise refusal(file, reading, *HONEST_COMPARISON)
    # The test file is read with the same options.
    entry = {"data": data, **{key: value for key, value in vars(reading).items() if value}}
    with show_progress():
        results = compare(
            entry,
            samplers,
            learners,
            output=output,
            folds=folds,
            repeats=repeats,
            seed=seed,
            timeout=timeout,
            jobs=jobs,
            scheduler=scheduler,
            base_learner=base_learner,
            test=test,
            fold_column=fold_column,
            metrics=metrics,
            reference=reference,
            keep_predictions=keep_predictions,
        )
    print_results(results)
