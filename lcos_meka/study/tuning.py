"""Choosing parameters by a cross-validation of the training rows alone."""

import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, product
from math import prod
from typing import Any

import numpy as np

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.estimators import last_part, parameters_of
from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers import metrics
from lcos_meka.classifiers.base import MultiLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.folds.splitting import Split, folds_of
from lcos_meka.java.meka import MekaClassifier
from lcos_meka.java.mulan import MulanClassifier
from lcos_meka.java.weka import WekaClassifier
from lcos_meka.methods.identity import identity
from lcos_meka.methods.registry import learner_object
from lcos_meka.study.recipes import Recipe

Grid = Mapping[str, list[Any]]
Fit = Callable[[Record, Dataset], MultiLabelClassifier]
"""Trains a model with a candidate's settings on the given rows."""
WHOLE_GRID = "grid"
ONE_AT_A_TIME = "one_at_a_time"
_WEKA_OPTION = re.compile(r"(?:base_learner(?:__|\.))?(?:-([\w-]+)|([A-Z]))")


@dataclass(frozen=True)
class Tuning:
    """How parameters are chosen inside a training fold."""

    learner: Recipe
    """What judges a sampler's parameters, since all learners share the resampled rows."""
    metric: str = "macro_f1"
    folds: int = 5
    repeats: int = 2
    max_candidates: int | None = None
    search: str = WHOLE_GRID

    def best(self, grid: Grid, method: Estimator, training: Dataset, seed: int, fit: Fit) -> Record:
        """The candidate whose models score best on held-out rows; of equal ones, the first."""
        splits = [
            pair for repeat in range(self.repeats) for pair in folds_of(training, self.folds, seed + repeat)
        ]
        merits = partial(self._merits, training, splits, fit)
        if self.search == ONE_AT_A_TIME:
            return _one_at_a_time(grid, parameters_of(method), merits)
        candidates = combinations(grid)
        tried = np.sort(np.random.default_rng(seed).permutation(len(candidates))[: self.max_candidates])
        candidates = [candidates[place] for place in tried]
        return candidates[int(np.argmax(merits(candidates)))]

    def n_models(self, grid: Grid) -> int:
        """About how many one search trains."""
        if not grid:
            return 0
        sizes = [len(values) for values in grid.values()]
        if self.search == ONE_AT_A_TIME:
            n_candidates = 1 + sum(size - 1 for size in sizes)
        else:
            n_candidates = min(prod(sizes), self.max_candidates or prod(sizes))
        return n_candidates * self.folds * self.repeats

    def _merits(
        self, training: Dataset, splits: list[Split], fit: Fit, candidates: list[Record]
    ) -> np.ndarray:
        totals = np.zeros(len(candidates))
        for inner, held_out in splits:
            rows = training.take(inner)
            test = training.take(held_out)
            for place, settings in enumerate(candidates):
                prediction = fit(settings, rows).predict_with_confidences(test)
                totals[place] += metrics.score(test.Y, *prediction)[self.metric] or 0.0
        return metrics.sign(self.metric) * totals


def _one_at_a_time(grid: Grid, own: Record, merits: Callable[[list[Record]], np.ndarray]) -> Record:
    """Each parameter in turn, from the method's own values, or from the middle of a list that lacks one."""
    best = {
        name: own[name] if name in own and own[name] in values else values[len(values) // 2]
        for name, values in grid.items()
    }
    (highest,) = merits([best])
    for name, values in grid.items():
        others = [best | {name: value} for value in values if value != best[name]]
        for candidate, merit in zip(others, merits(others), strict=True):
            if merit > highest:
                best = candidate
                highest = merit
    return best


@dataclass(frozen=True)
class TunedLearner(Recipe):
    """A learner some of whose parameters are chosen in each training fold."""

    grid: Grid = field(default_factory=dict, compare=False)
    choices: Any = None
    """What the learner is with each of the grid's values, for the cells' keys."""


def tuned_learner(learner: Estimator, grid: Grid) -> Recipe:
    """Every value is checked here, before anything runs."""
    if not grid:
        return Recipe.of(learner)
    choices = [[identity(with_candidate(learner, {name: value})) for value in grid[name]] for name in grid]
    return TunedLearner(**vars(Recipe.of(learner)), grid=grid, choices=choices)


def combinations(grid: Grid) -> list[Record]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def with_candidate(learner: Estimator, candidate: Fields) -> Estimator:
    """A copy with these values. A name that the learner lacks goes to all that it wraps, as C does to SMO."""
    for name, value in candidate.items():
        # TOML has no None.
        if isinstance(value, str) and value == "none":
            value = None
        settings = reached_by(learner, name, value)
        if not settings:
            known = dict.fromkeys(map(last_part, parameters_of(learner, deep=True)))
            raise ParameterError(unknown(f"{type(learner).__name__} parameter", name, known))
        learner = learner_object(learner, settings)
    return learner


def reached_by(learner: Estimator, name: str, value: object) -> Record:
    """The learner's own nested parameters that `name = value` stands for."""
    known = parameters_of(learner, deep=True)
    if name in known:
        return {name: value}
    settings = {full: value for full in known if last_part(full) == name}
    if option := _WEKA_OPTION.fullmatch(name):
        for prefix, part in {"": learner, **{f"{full}__": part for full, part in known.items()}}.items():
            changes = _with_weka_option(part, f"-{option[1] or option[2]}", value)
            settings |= {prefix + own: changed for own, changed in changes.items()}
    return settings


def _with_weka_option(part: Estimator, flag: str, value: object) -> Record:
    """The option is the innermost Weka classifier's: those after the last "--" of its command."""
    if isinstance(part, MulanClassifier) and part.method.lower() != "mlknn":
        class_key = "base_learner"
        options_key = "base_options"
    elif isinstance(part, WekaClassifier | MekaClassifier):
        class_key = "classname"
        options_key = "options"
    else:
        return {}
    options = getattr(part, options_key) or ()
    name, *words = shlex.split(getattr(part, class_key))
    words += shlex.split(options) if isinstance(options, str) else map(str, options)
    start = max((place + 1 for place, word in enumerate(words) if word == "--"), default=0)
    outer = words[:start]
    own = words[start:]
    names_a_class = any(a == "-W" and re.match(r"(weka|meka)\.", b) for a, b in pairwise(own))
    if names_a_class or (isinstance(part, MekaClassifier) and not outer):
        outer = [*words, "--"]
        own = []
    is_switch = isinstance(value, bool)
    if flag in own:
        del own[own.index(flag) : own.index(flag) + (1 if is_switch else 2)]
    if value is not False and value is not None:
        own += [flag] if is_switch else [flag, str(value)]
    return {class_key: name, options_key: outer + own}
