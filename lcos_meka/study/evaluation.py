"""One fold: resample its training rows once, then train and score each learner."""

import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lcos_meka._utils.errors import LcosMekaError, LcosMekaWarning, ParameterError
from lcos_meka._utils.records import Record
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers import metrics
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data import measures
from lcos_meka.data.dataset import Dataset
from lcos_meka.features.step import encoded
from lcos_meka.methods.models import build_model
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.memory import remembering
from lcos_meka.samplers.registry import make_sampler
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.shared_sampler import SharedSampler
from lcos_meka.study.treatments import Treatment
from lcos_meka.study.tuning import Grid, TunedLearner, Tuning, with_candidate
from lcos_meka.teaching.sharing import SharedCourses


@dataclass(frozen=True)
class Job:
    """A fold and a treatment, with the learners that still need them, by cell key."""

    fingerprint: str
    test_rows: np.ndarray
    unused_rows: np.ndarray
    """Later than the test rows, or too near them in a run."""
    seed: int
    treatment: Treatment
    tuning: Tuning
    hide_labels: float
    learners: dict[str, Recipe]


class Fold:
    """The test rows are set aside here, before anything is fitted, and only `score` reads them."""

    def __init__(self, data: Dataset, job: Job) -> None:
        self._job = job
        self._test = data.take(job.test_rows)
        self._training = _training_rows(data, job)
        self._sampler: Sampler | None = None
        self._courses = SharedCourses()
        self._facts: Record = {"resample_seconds": 0.0, "rows_added": 0, "tuned": {}, "notes": []}
        resampled = self._training
        if job.treatment.sampler is not None:
            rows = encoded(self._training)
            make_sampler(job.treatment.sampler.build()).load_libraries(rows)  # No part of the sampler's time.
            start = time.perf_counter()
            sampler, tuned = _sampler_for(job.treatment, self._training, job)
            self._sampler = SharedSampler(sampler)
            resampled, reason = self._sampler.resample_quietly(rows)
            sampler.check_labels_were_known(rows, resampled)
            self._facts = {
                "resample_seconds": time.perf_counter() - start,
                "rows_added": len(resampled) - len(rows),
                "tuned": tuned,
                "notes": [reason] if reason else [],
            }
        self._facts |= _imbalance(resampled.Y)

    def score(self, learner: Recipe) -> Record:
        """What a cell stores, and under "prediction" the test rows' labels and confidences."""
        unfitted = learner.build()
        job = self._job
        start = time.perf_counter()
        tuned = {}
        if isinstance(learner, TunedLearner):
            tuned = job.tuning.best(
                learner.grid, unfitted, self._training, job.seed, partial(self._fit, unfitted)
            )
        with _collected_notes() as notes, self._courses.in_use():
            model = self._fit(unfitted, tuned, self._training)
            fitted = time.perf_counter()
            prediction = model.predict_with_confidences(self._test)
        if np.isnan(prediction.confidences).any():
            raise LcosMekaError(f"{learner.text} gave confidences that are NaN, which cannot be scored.")
        of_sampler = self._facts["tuned"]
        return {
            **self._facts,
            "fit_seconds": fitted - start + self._courses.seconds_saved,
            "predict_seconds": time.perf_counter() - fitted,
            "training_rows": len(self._training),
            "tuned": of_sampler | {f"learner__{n}" if n in of_sampler else n: v for n, v in tuned.items()},
            "notes": self._facts["notes"] + notes,
            **metrics.score(self._test.Y, *prediction),
            "prediction": tuple(prediction),
        }

    def _fit(self, learner: Estimator, settings: Record, rows: Dataset) -> MultiLabelClassifier:
        wrapper = self._job.treatment.wrapper
        candidate = with_candidate(learner, settings)
        return build_model(candidate, self._sampler, wrapper and wrapper.build(), self._job.seed).fit(rows)


def _training_rows(data: Dataset, job: Job) -> Dataset:
    training = data.take(np.delete(np.arange(len(data)), np.append(job.test_rows, job.unused_rows)))
    hidden = np.random.default_rng([job.seed, 1]).random(training.Y.shape) < job.hide_labels
    Y = np.where(hidden, np.nan, training.Y)
    return replace(training, Y=np.nan_to_num(Y) if job.treatment.unknown_as_absent else Y)


def _imbalance(Y: np.ndarray) -> dict[str, float | None]:
    counts = measures.positives(Y)
    return {
        "mean_ir": measures.mean_ir(counts) if counts.any() else None,
        "scumble": float(measures.row_scumble(Y == 1, counts).mean()),
    }


def _sampler_for(treatment: Treatment, training: Dataset, job: Job) -> tuple[Sampler, Record]:
    if treatment.sampler is None:
        raise ParameterError(f"rows_like must name a sampler, and {treatment.method!r} adds no rows.")
    if treatment.tune:
        tuned = _tune(treatment.sampler, treatment.tune, training, job)
    else:
        tuned = {}
    settings = dict(tuned)
    if treatment.rows_like:
        other, _ = _sampler_for(treatment.rows_like, training, job)
        settings["n_new_rows"] = max(0, len(other.resample_quietly(encoded(training))[0]) - len(training))
    return make_sampler(treatment.sampler.build(), settings, job.seed), tuned


def _tune(recipe: Recipe, grid: Grid, training: Dataset, job: Job) -> Record:
    def fit(settings: Record, rows: Dataset) -> MultiLabelClassifier:
        sampler = make_sampler(recipe.build(), settings, job.seed)
        return build_model(job.tuning.learner.build(), sampler, seed=job.seed).fit(rows)

    with remembering():
        return job.tuning.best(grid, recipe.build(), training, job.seed, fit)


@contextmanager
def _collected_notes() -> Iterator[list[str]]:
    notes: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", LcosMekaWarning)
        yield notes
    notes += dict.fromkeys(str(w.message) for w in caught if w.category is LcosMekaWarning)
