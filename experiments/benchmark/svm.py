"""python -m experiments.benchmark.svm: FastSMO against SMO and ZeroR; see docs/evidence/speed.md."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from experiments.recording import write
from lcos_meka import LCOS, Dataset, MulanClassifier, load_dataset
from lcos_meka.folds.splitting import folds_of
from lcos_meka.java.jvm import java_class
from lcos_meka.reproduction.provenance import made_now

TARGETS = {
    "yeast": (50, 0.002),
    "stackex-chess": (50, 5e-4),
    "bibtex": (100, 5e-4),
    "rcv1subset1": (300, 5e-4),
}
"""The times faster than SMO, and the share of test labels that may differ."""
SAMPLED_LABELS = {"bibtex": 4, "rcv1subset1": 4}
"""On these sets SMO learns only some evenly spaced labels, and its time is scaled up."""
MOST_TIMES_ZERO_R = 3
PARTS = ["svm", "svm-learners", "svm-resampling"]
Row = dict[str, Any]


class MulansOwn(MulanClassifier):
    """Mulan's own learner even over FastSMO, as a Java program that names it would get."""

    def _over(self, base: Any, method: str, *arguments: int) -> Any:
        return java_class("lcosmeka.mulan.PaperLearners").mulansOwn(base, method, *arguments)


def first_fold(name: str) -> tuple[Dataset, Dataset]:
    data = load_dataset(name)
    training, test = folds_of(data, 5, 0)[0]
    return data.take(training), data.take(test)


def resampled_fold(name: str) -> tuple[Dataset, Dataset]:
    training, test = first_fold(name)
    return LCOS(random_state=0).resample(training), test


def timed(
    model: MulanClassifier, training: Dataset, test: Dataset, rounds: int = 1
) -> tuple[float, np.ndarray]:
    """The median processor seconds to fit and predict, of all threads, and the predicted labels."""
    seconds = []
    for _ in range(rounds):
        start = time.process_time()
        labels = model.fit(training).predict(test)
        seconds.append(time.process_time() - start)
    return median(seconds), labels


def against_smo(name: str, every_label: bool) -> Row:
    training, test = resampled_fold(name)
    n_labels: int = training.Y.shape[1]
    n_sampled = n_labels if every_label else SAMPLED_LABELS.get(name, n_labels)
    sampled = ((np.arange(n_sampled) + 0.5) * n_labels / n_sampled).astype(int)
    others = [name for j, name in enumerate(training.label_names) if j not in sampled]
    seconds, ours = timed(MulanClassifier("BR", "FastSMO"), training, test, rounds=5)
    in_mulan, _ = timed(MulansOwn("BR", "FastSMO"), training, test, rounds=3)
    of_sample, theirs = timed(MulanClassifier("BR"), training.without(others), test.without(others))
    smo_seconds, differ = of_sample * n_labels / n_sampled, np.count_nonzero(ours[:, sampled] != theirs)
    least_faster, most_differing = TARGETS[name]
    return {
        "dataset": name,
        "rows": len(training),
        "labels": n_labels,
        "smo_labels": n_sampled,
        "smo_seconds": smo_seconds,
        "seconds": seconds,
        "in_mulan_seconds": in_mulan,
        "times_faster": smo_seconds / seconds,
        "labels_that_differ": differ,
        "labels_compared": theirs.size,
        "met": smo_seconds / seconds >= least_faster and differ <= most_differing * theirs.size,
    }


def against_zero_r(name: str) -> Iterator[Row]:
    """ZeroR learns nothing, so its time is Mulan's copying and filtering."""
    training, test = resampled_fold(name)
    timed(MulanClassifier("BR", "FastSMO"), training, test)  # So that Java compiles the solver.
    for method in ("CC", "CLR", "HOMER", "ECC"):
        model = MulanClassifier(method, "FastSMO")
        seconds, _ = timed(model, training, test)
        zero_r, _ = timed(MulanClassifier(method, "ZeroR"), training, test)
        yield {
            "dataset": name,
            "learner": method,
            "seconds": seconds,
            "zero_r_seconds": zero_r,
            "times_zero_r": seconds / zero_r,
            "saved_megabytes": len(model.model_.to_bytes()) / 1e6,
            "met": seconds <= MOST_TIMES_ZERO_R * zero_r,
        }


def cost_of_resampling(name: str) -> Row:
    training, test = first_fold(name)
    LCOS(random_state=0).resample(training)  # So that its imports are not counted.
    start = time.process_time()
    resampled = LCOS(random_state=0).resample(training)
    lcos_seconds, model = time.process_time() - start, MulanClassifier("BR", "FastSMO")
    return {
        "dataset": name,
        "resampled_seconds": timed(model, resampled, test, rounds=5)[0],
        "plain_seconds": timed(model, training, test, rounds=3)[0],
        "lcos_seconds": lcos_seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Time FastSMO. LCOS_MEKA_DATA says where the data sets are.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--every-label", action="store_true", help="let SMO learn all labels: about two hours"
    )
    parser.add_argument("-o", "--output", type=Path, help="a folder for the tables as CSV")
    options = parser.parse_args()
    tables = {
        "svm": (against_smo(name, options.every_label) for name in TARGETS),
        "svm-learners": against_zero_r("bibtex"),
        "svm-resampling": map(cost_of_resampling, TARGETS),
    }
    for part in options.only:
        rows = []
        for row in tables[part]:
            rows.append(row)
            print(
                *(f"{k}={v:.3g}" if isinstance(v, float) else f"{k}={v}" for k, v in row.items()), flush=True
            )
        if options.output:
            made = made_now(learners=["BR(base_learner=FastSMO)"])
            write(options.output / f"{part}.csv", pd.DataFrame(rows), made)


if __name__ == "__main__":
    main()
