"""What a study is to run, from a TOML file or a dict of the same shape."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from lcos_meka._utils.errors import DataError, ParameterError
from lcos_meka._utils.importing import importing_from
from lcos_meka._utils.parameters import FLAG, NONE, TEXT, Rule, number, one_of, whole
from lcos_meka._utils.records import Fields
from lcos_meka.classifiers.metrics import METRICS
from lcos_meka.methods.registry import learner_object
from lcos_meka.study.old_spellings import respelled
from lcos_meka.study.pipelines import check_reference
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.sources import checked_entry, load_entry
from lcos_meka.study.splits import SplitData
from lcos_meka.study.treatments import METHOD, TABLE, Treatment, check_keys, read_learners, read_treatments
from lcos_meka.study.tuning import ONE_AT_A_TIME, WHOLE_GRID, Tuning

VERSION = 1
_LIST = Rule(lambda v: isinstance(v, list | tuple) and len(v) > 0, "a list that is not empty")
_METRICS = Rule(
    lambda v: _LIST.accepts(v) and all(map(one_of(*METRICS).accepts, v)), f"a list from {', '.join(METRICS)}"
)
_PLAIN_KEYS = {
    "title": TEXT,
    "base_learner": TEXT | NONE,
    "metrics": _METRICS,
    "reference": TEXT | NONE,
    "folds": whole(2),
    "repeats": whole(1),
    "seed": whole(0),
    "timeout": number(0, strict=True) | NONE,
    "hide_labels": number(0, 1),
    "keep_predictions": FLAG,
}
_KEYS = _PLAIN_KEYS | {
    "version": Rule(lambda v: v == VERSION, f"{VERSION} (a higher one needs a newer lcos-meka)"),
    "datasets": _LIST,
    "prepare": FLAG | TABLE,
    "samplers": _LIST,
    "learners": _LIST,
    "tuning": TABLE,
}
_TUNING_KEYS = {
    "learner": METHOD,
    "metric": one_of(*METRICS),
    "folds": whole(2),
    "repeats": whole(1),
    "max_candidates": whole(1),
    "search": one_of(WHOLE_GRID, ONE_AT_A_TIME),
}


@dataclass(frozen=True)
class Specification:
    datasets: list[Fields]
    samplers: dict[str, Treatment]
    learners: dict[str, Recipe]
    tuning: Tuning
    title: str = "Study"
    metrics: tuple[str, ...] = ("macro_f1", "macro_auc", "hamming_loss", "ranking_loss")
    folds: int = 5
    repeats: int = 2
    seed: int = 0
    timeout: float | None = None
    hide_labels: float = 0.0
    base_learner: str | None = None
    reference: str | None = None
    keep_predictions: bool = True
    file: Path | None = None

    def load_datasets(self, folder: str | Path | None) -> dict[str, SplitData]:
        """`folder` is where the public ones are."""
        base = self.file.parent if self.file else Path()
        return {entry["name"]: load_entry(entry, base, folder) for entry in self.datasets}


def read_specification(source: str | Path | Fields) -> Specification:
    if isinstance(source, Mapping):
        return _from_table(source)
    path = Path(source)
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise DataError(
            f"{path} is not a readable TOML file: {error}. docs/reference/studies.md has an example."
        ) from None
    with importing_from(path.parent):
        return replace(_from_table({"title": path.stem, **respelled(table)}), file=path)


def _from_table(table: Fields) -> Specification:
    _KEYS["version"].check("The study's version", table.get("version", VERSION))
    check_keys(table, _KEYS, "study")
    _LIST.check("The study's datasets", table.get("datasets"))
    check_keys(table.get("tuning", {}), _TUNING_KEYS, "tuning")
    base_learner = table.get("base_learner")
    tuning = {"learner": "FastMLkNN", **table.get("tuning", {})}
    if tuning.get("search") == ONE_AT_A_TIME and "max_candidates" in tuning:
        raise ParameterError("max_candidates draws from the whole grid. Remove it, or the tuning's search.")
    tuning["learner"] = Recipe.of(learner_object(tuning["learner"], base_learner=base_learner))
    shared = {"prepare": table["prepare"]} if "prepare" in table else {}
    entries = [checked_entry(entry, shared) for entry in table["datasets"]]
    for name, count in Counter(entry["name"] for entry in entries).items():
        if count > 1:
            raise ParameterError(f"Two data sets are called {name!r}. Give one another name.")
    samplers = read_treatments(table.get("samplers", ["none", "lcos"]), base_learner)
    learners = read_learners(table.get("learners", ["BR", "MLkNN"]), base_learner)
    check_reference(table.get("reference"), {"samplers": samplers, "learners": learners})
    plain = {key: value for key, value in table.items() if key in _PLAIN_KEYS}
    return Specification(entries, samplers, learners, Tuning(**tuning), **plain)
