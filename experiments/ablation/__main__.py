"""python -m experiments.ablation FOLDER adds what experiments/results/taught-ablation.csv lacks."""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

import lcos_meka
from experiments.ablation.variants import VARIANTS, Variant
from experiments.peers.public_sets import DESIGN_SETS
from experiments.recording import RESULTS, append, done
from lcos_meka.folds.splitting import folds_of
from lcos_meka.reproduction.provenance import made_now

_LEARNERS = ("BR", "FastMLkNN")
_METRICS = ("macro_f1", "hamming_loss")
_SPLIT_SEED = 777  # Not Table 3's, so that no choice is made on its folds.
_FOLDS_RUN = 2


def run(output: Path, variants: Mapping[str, Callable[[], Any]]) -> None:
    place = ["dataset", "fold", "variant"]
    finished = done(output, place)
    for name in DESIGN_SETS:
        data = lcos_meka.load_dataset(name)
        for fold, (training, test) in enumerate(folds_of(data, 5, _SPLIT_SEED)[:_FOLDS_RUN], 1):
            for variant, sampler in variants.items():
                if (name, fold, variant) not in finished:
                    lines = _measured(sampler().resample(data.take(training)), data.take(test))
                    table = lines.assign(dataset=name, fold=fold, variant=variant)
                    append(output, table, made_now(["taught"], ["BR(base_learner=FastSMO)", "FastMLkNN"]))


def _measured(resampled: lcos_meka.Dataset, test: lcos_meka.Dataset) -> pd.DataFrame:
    lines = []
    for learner in _LEARNERS:
        model = lcos_meka.make_learner(learner, base_learner="FastSMO", seed=0).fit(resampled)
        scores = lcos_meka.score_predictions(test.Y, model.predict(test))
        lines.append({"learner": learner, **{metric: scores[metric] for metric in _METRICS}})
    return pd.DataFrame(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the trained teachers are kept")
    Variant.folder = parser.parse_args().folder
    Variant.folder.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        run(RESULTS / "taught-ablation.csv", VARIANTS)
