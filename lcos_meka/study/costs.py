"""What can be said of a study's cost before it runs."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from lcos_meka._utils.records import Fields
from lcos_meka.classifiers.foreign import as_classifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.java.smo_cost import slow_smo_hint, smo_seconds
from lcos_meka.study.evaluation import Job
from lcos_meka.study.forecast import Step
from lcos_meka.study.keys import cell_key
from lcos_meka.study.planning import Cell
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.treatments import Treatment
from lcos_meka.study.tuning import ONE_AT_A_TIME, TunedLearner

RESAMPLING = "resample_seconds"
_LEARNING = "fit_seconds"
_MANY_MODELS = 10_000


def steps(job: Job, cell: Cell, data: Dataset) -> dict[str, Step]:
    """A cell's two steps, by the column that holds their seconds."""
    size = len(data) * data.Y.shape[1]
    sampler, learner = (cell_key({part: cell.inputs[part]}) for part in ("sampler", "learner"))
    of_sampler = size * (1 + sampler_models(job, job.treatment))
    of_learner = size * (1 + _learner_models(job, job.learners[cell.key]))
    return {
        RESAMPLING: Step(job.fingerprint, "", sampler, of_sampler),
        _LEARNING: Step(job.fingerprint, sampler, learner, of_learner),
    }


def seconds(cell: Fields, column: str) -> float:
    if column == RESAMPLING:
        return cell.get(column, 0)
    return cell.get("timeout", 0) + cell.get(column, 0) + cell.get("predict_seconds", 0)


def mixed(by_dataset: list[list[Job]]) -> Iterator[Job]:
    """The data sets take turns, each from another sampler on, so that the first jobs are a fair sample."""
    turned = [jobs[place % len(jobs) :] + jobs[: place % len(jobs)] for place, jobs in enumerate(by_dataset)]
    return (job for turn in zip_longest(*turned) for job in turn if job)


def sampler_models(job: Job, treatment: Treatment | None) -> int:
    """How many models tuning a treatment trains in one fold."""
    if treatment is None:
        return 0
    return job.tuning.n_models(treatment.tune) + sampler_models(job, treatment.rows_like)


def _learner_models(job: Job, learner: Recipe) -> int:
    if isinstance(learner, TunedLearner):
        return job.tuning.n_models(learner.grid)
    return 0


def remarks(jobs: list[Job], data: Mapping[str, Dataset]) -> Iterator[str]:
    """On what will be slow. `data` is by fingerprint."""
    if hint := slow_smo_hint(_smo_seconds(jobs, data)):
        yield hint
    n_models = sum(sampler_models(job, job.treatment) for job in jobs)
    n_models += sum(_learner_models(job, learner) for job in jobs for learner in job.learners.values())
    if n_models > _MANY_MODELS and all(job.tuning.search != ONE_AT_A_TIME for job in jobs):
        yield (
            f"Tuning will train {n_models:,} models, beside the {sum(len(job.learners) for job in jobs):,} "
            f'that are tested. With search = "{ONE_AT_A_TIME}" under [tuning] it tries fewer.'
        )


def _smo_seconds(jobs: list[Job], data: Mapping[str, Dataset]) -> Iterator[float]:
    """Of each cell."""
    learners = {
        recipe.pickled: recipe for job in jobs for recipe in job.learners.values() if not recipe.problem
    }
    models = {pickled: as_classifier(recipe.build()) for pickled, recipe in learners.items()}
    for job in jobs:
        n_rows, n_labels = data[job.fingerprint].Y.shape
        for recipe in (recipe for recipe in job.learners.values() if not recipe.problem):
            once = smo_seconds(models[recipe.pickled], n_rows - len(job.test_rows), n_labels)
            yield once * (1 + _learner_models(job, recipe))
