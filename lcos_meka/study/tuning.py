"""Choosing parameters by a cross-validation of the training rows alone."""

import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import Any

import numpy as np

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.estimators import last_part, parameters_of
from lcos_meka.classifiers import metrics
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.folds import folds_of
from lcos_meka.java.meka import MekaClassifier
from lcos_meka.java.mulan import MulanClassifier
from lcos_meka.java.weka import WekaClassifier
from lcos_meka.methods.identity import identity
from lcos_meka.methods.registry import learner_object
from lcos_meka.study.recipes import Recipe

Settings = dict[str, Any]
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

    def best(
        self,
        grid: Mapping[str, list[Any]],
        training: Dataset,
        seed: int,
        fit_each: Callable[[list[Settings], Dataset], Iterator[Any]],
    ) -> Settings:
        """The candidate whose models score best on held-out rows; of equal ones, the first.

        `fit_each(candidates, rows)` yields a model for each candidate, trained on those rows.
        """
        candidates = combinations(grid)
        tried = np.sort(np.random.default_rng(seed).permutation(len(candidates))[: self.max_candidates])
        candidates, totals = [candidates[place] for place in tried], np.zeros(len(tried))
        for repeat in range(self.repeats):
            for inner, held_out in folds_of(training, self.folds, seed + repeat):
                test = training.take(held_out)
                totals += [
                    metrics.score(test.Y, *model.predict_with_confidences(test))[self.metric] or 0.0
                    for model in fit_each(candidates, training.take(inner))
                ]
        return candidates[int(np.argmax(metrics.sign(self.metric) * totals))]


@dataclass(frozen=True)
class TunedLearner(Recipe):
    """A learner some of whose parameters are chosen in each training fold."""

    grid: Mapping[str, list[Any]] = field(default_factory=dict, compare=False)
    choices: Any = None
    """What the learner is with each of the grid's values, for the cells' keys."""


def tuned_learner(learner: Any, grid: Mapping[str, list[Any]]) -> Recipe:
    """Every value is checked here, before anything runs."""
    if not grid:
        return Recipe.of(learner)
    choices = [[identity(with_candidate(learner, {name: value})) for value in grid[name]] for name in grid]
    return TunedLearner(**vars(Recipe.of(learner)), grid=grid, choices=choices)


def combinations(grid: Mapping[str, list[Any]]) -> list[Settings]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def with_candidate(learner: Any, candidate: Mapping[str, Any]) -> Any:
    """A copy with these values. A name that the learner lacks goes to all that it wraps, as C does to SMO."""
    for name, value in candidate.items():
        value = None if isinstance(value, str) and value == "none" else value  # TOML has no None.
        if not (settings := reached_by(learner, name, value)):
            known = dict.fromkeys(map(last_part, parameters_of(learner, deep=True)))
            raise ParameterError(unknown(f"{type(learner).__name__} parameter", name, known))
        learner = learner_object(learner, settings)
    return learner


def reached_by(learner: Any, name: str, value: Any) -> Settings:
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


def _with_weka_option(part: Any, flag: str, value: Any) -> Settings:
    """The option is the innermost Weka classifier's: those after the last "--" of its command."""
    if isinstance(part, MulanClassifier) and part.method.lower() != "mlknn":
        class_key, options_key = "base_learner", "base_options"
    elif isinstance(part, WekaClassifier | MekaClassifier):
        class_key, options_key = "classname", "options"
    else:
        return {}
    options = getattr(part, options_key) or ()
    name, *words = shlex.split(getattr(part, class_key))
    words += shlex.split(options) if isinstance(options, str) else map(str, options)
    start = max((place + 1 for place, word in enumerate(words) if word == "--"), default=0)
    outer, own = words[:start], words[start:]
    names_a_class = any(a == "-W" and re.match(r"(weka|meka)\.", b) for a, b in pairwise(own))
    if names_a_class or (isinstance(part, MekaClassifier) and not outer):
        outer, own = [*words, "--"], []
    is_switch = isinstance(value, bool)
    if flag in own:
        del own[own.index(flag) : own.index(flag) + (1 if is_switch else 2)]
    if value is not False and value is not None:
        own += [flag] if is_switch else [flag, str(value)]
    return {class_key: name, options_key: outer + own}
