"""A study's samplers and learners, from the entries of its specification."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.expressions import Expression, parse
from lcos_meka._utils.importing import MethodNotFound
from lcos_meka._utils.parameters import FLAG, NONE, TEXT, Rule
from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.ensemble import ResamplingEnsemble
from lcos_meka.classifiers.thresholds import TunedThresholds
from lcos_meka.methods.models import BASELINE, CONTROL, ENSEMBLE, treatment_object
from lcos_meka.methods.registry import learner_object
from lcos_meka.methods.spelling import method_text
from lcos_meka.samplers.registry import sampler_object
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.tuning import combinations, reached_by, tuned_learner

METHOD = Rule(
    lambda v: (
        isinstance(v, str) or (not isinstance(v, type) and (hasattr(v, "fit") or hasattr(v, "fit_resample")))
    ),
    "a name, or an object with fit or fit_resample such as MLSOL()",
)
TABLE = Rule(lambda v: isinstance(v, Mapping), "a table, such as { k_neighbors = 3 }")
_GRID = Rule(
    lambda v: isinstance(v, Mapping) and all(isinstance(values, list) and values for values in v.values()),
    "a table of lists, such as { k_neighbors = [3, 5] }",
)
_LEARNER_KEYS = {"name": TEXT, "method": METHOD, "settings": TABLE, "grid": _GRID, "tune": _GRID}
_SAMPLER_KEYS = _LEARNER_KEYS | {
    "tune": _GRID | Rule(lambda v: v == "paper", "'paper'"),
    "rows_like": TEXT | NONE,
    "unknown_as_absent": FLAG,
}
_NEIGHBORS = {"k_neighbors": [3, 4, 5, 6, 7]}
_SHARES = {"sampling_ratio": [0.1, 0.3, 0.5, 0.7, 0.9]}
_PAPER_GRIDS: dict[str, Record] = {  # The LCOS paper's section 5.1.3.
    "mlros": _SHARES,
    "mlrus": _SHARES,
    "mlsmote": _NEIGHBORS,
    "mlsol": {**_NEIGHBORS, **_SHARES},
    "lcos": {
        **_NEIGHBORS,
        "sampling_ratio": [3, 4, 5, 6, 7],
        "inner_threshold": [0.1, 0.2, 0.3, 0.4, 0.5],
        "correlation_threshold": [0.5, 0.6, 0.7, 0.8, 0.9],
    },
}


@dataclass(frozen=True)
class Treatment:
    """What is done about the imbalance: nothing, a sampler, or a wrapper."""

    method: str
    """`none`, one of `WRAPPING`, or the sampler's name."""
    sampler: Recipe | None = None
    wrapper: Recipe | None = None
    """The wrapper, still without an estimator."""
    tune: dict[str, list[Any]] = field(default_factory=dict)
    rows_like: "Treatment | None" = None
    """A sampler whose count of new rows this one must match."""
    unknown_as_absent: bool = False

    @property
    def text(self) -> str:
        if self.sampler:
            return self.sampler.text
        return self.method

    @property
    def is_tuned(self) -> bool:
        return bool(self.tune or (self.rows_like and self.rows_like.is_tuned))


def check_keys(table: Fields, rules: Mapping[str, Rule], owner: str) -> None:
    for key, value in table.items():
        if key not in rules:
            raise ParameterError(unknown(f"{owner} key", key, rules))
        rules[key].check(f"The {owner}'s {key}", value)


def read_treatments(entries: list[Any], base_learner: str | None = None) -> dict[str, Treatment]:
    """By name. An ensemble brings thresholds alone with it, as its control."""
    treatments: dict[str, Treatment] = {}
    for name, method, settings, entry in _expand(entries, _SAMPLER_KEYS, "sampler"):
        like = entry.get("rows_like")
        if like is not None and like not in treatments:
            raise ParameterError(
                f"rows_like must name a sampler that is listed above {name!r}; got {like!r}."
            )
        try:
            treatment = _treatment(method, settings, entry, base_learner)
        except MethodNotFound as error:
            treatment = Treatment(name, Recipe.failed(name, str(error)))
        unknown_as_absent = entry.get("unknown_as_absent", False)
        _add(
            treatments,
            name,
            replace(treatment, rows_like=treatments.get(like), unknown_as_absent=unknown_as_absent),
        )
    for ensemble in list(treatments.values()):
        if ensemble.method != ENSEMBLE or ensemble.wrapper is None:
            continue
        control = _control(ensemble.wrapper.build())
        treatment = replace(ensemble, method=CONTROL, wrapper=Recipe.of(control))
        if treatment not in treatments.values():
            is_usual = control.objective == TunedThresholds().objective
            name = str(Expression(CONTROL, settings={} if is_usual else {"objective": control.objective}))
            treatments.setdefault(name, treatment)
    return treatments


def read_learners(entries: list[Any], base_learner: str | None = None) -> dict[str, Recipe]:
    learners: dict[str, Recipe] = {}
    controls = []
    for name, method, settings, entry in _expand(entries, _LEARNER_KEYS, "learner"):
        try:
            learner = learner_object(method, settings, base_learner=base_learner)
        except MethodNotFound as error:
            _add(learners, name, Recipe.failed(name, str(error)))
            continue
        grid = entry.get("tune", {})
        _add(learners, name, tuned_learner(learner, grid))
        if isinstance(learner, ResamplingEnsemble):
            controls.append((_control(learner), grid))
    for control, grid in controls:
        shared = {key: values for key, values in grid.items() if reached_by(control, key, values[0])}
        recipe = tuned_learner(control, shared)
        if recipe not in learners.values():
            learners.setdefault(("tuned " if shared else "") + method_text(control, modules=False), recipe)
    return learners


def _expand(
    entries: list[Any], keys: Mapping[str, Rule], owner: str
) -> Iterator[tuple[str, Any, Record, Any]]:
    """The name, method and settings for each entry and each point of its grid."""
    for entry in entries:
        if not (isinstance(entry, Mapping)):
            entry = {"method": entry}
        check_keys(entry, keys, owner)
        method = entry.get("method", entry.get("name", ""))
        if method == "":
            raise ParameterError(f"A {owner} needs a method, as in {{ method = '...' }}.")
        text = method.strip() if isinstance(method, str) else method_text(method, modules=False)
        for point in combinations(entry.get("grid", {})):
            name = " ".join([entry.get("name", text), *(f"{key}={value}" for key, value in point.items())])
            given = {**entry.get("settings", {}), **point}
            absent = {key: None for key, value in given.items() if isinstance(value, str) and value == "none"}
            yield name, method, given | absent, entry  # TOML has no None.


def _treatment(method: Any, settings: Record, entry: Fields, base_learner: str | None) -> Treatment:
    kind, made = treatment_object(method, settings, base_learner)
    name = (
        kind or parse(method if isinstance(method, str) else method_text(made).partition("(")[0]).name.lower()
    )
    if entry.get("tune") == "paper":
        tune = _PAPER_GRIDS.get(name, {})
    else:
        tune = entry.get("tune", {})
    if kind is not None:
        if tune or entry.get("rows_like"):
            raise ParameterError(f"{kind!r} is no sampler and cannot be set up so. Remove its options.")
        return Treatment(kind, wrapper=None if kind == BASELINE else Recipe.of(made))
    exact = {"n_new_rows": 0} if entry.get("rows_like") else {}
    for candidate in [{}, *({key: value} for key, values in tune.items() for value in values)]:
        sampler_object(made, candidate | exact)
    return Treatment(name, Recipe.of(made), tune=tune)


def _control(ensemble: ResamplingEnsemble) -> TunedThresholds:
    return TunedThresholds(ensemble.estimator, objective=ensemble.objective)


def _add(methods: Record, name: str, method: Estimator) -> None:
    if name in methods:
        raise ParameterError(f"The study lists {name!r} twice. Remove one, or give it another name.")
    methods[name] = method
