"""Finding the cells of a version 1 folder, whose keys hold only the settings that were typed.

Nothing here follows today's classes: it says what that release ran. A cell is used again only where
today's method is still the same.
"""

from collections.abc import Mapping

from lcos_meka._utils.errors import LcosMekaError
from lcos_meka._utils.expressions import Expression, parse
from lcos_meka._utils.records import Fields, Record
from lcos_meka.methods.identity import own_identity
from lcos_meka.study.keys import cell_key, method_inputs
from lcos_meka.study.recipes import Recipe
from lcos_meka.study.store import Store
from lcos_meka.study.treatments import Treatment
from lcos_meka.study.tuning import Tuning

# Each kind's defaults, then its parameters that were None. All had categorical_features=None too.
_DEFAULTS: dict[str, tuple[Record, str]] = {
    "lcos": (
        {
            "boundaries": "both",
            "correlation": "srn",
            "correlation_threshold": 0.6,
            "generation": "label_set",
            "guidance": "strong-weak",
            "inner_threshold": 0.2,
            "k_neighbors": 5,
            "learning_rate": 0.05,
            "lone_seeds": "skip",
            "min_positives": 2,
            "n_epochs": 100,
            "n_steps": 3,
            "printed_equation_3": False,
            "printed_equation_5": False,
            "sampling_ratio": 5,
            "seed_weights": "paper",
            "unknown_labels": "skip",
            "weight_decay": 0.0001,
        },
        "device minority_labels n_new_rows random_state",
    ),
    "mlsol": ({"k_neighbors": 5, "sampling_ratio": 0.3}, "device n_new_rows random_state"),
    "mlsmote": (
        {"k_neighbors": 5, "label_rule": "ranking", "min_positives": 2},
        "device minority_labels n_new_rows random_state",
    ),
    "mlros": ({"min_positives": 2, "sampling_ratio": 0.5}, "minority_labels n_new_rows random_state"),
    "mlrus": ({"min_positives": 2, "protect_minority": False, "sampling_ratio": 0.1}, "random_state"),
    "mltl": ({"cleaning": False, "labels_in_distance": True, "min_positives": 2}, "device threshold"),
    "mlenn": ({"k_neighbors": 3, "min_positives": 2, "threshold": 0.75}, "device minority_labels"),
    "mlul": ({"k_neighbors": 5, "sampling_ratio": 0.1}, "device random_state"),
    "lpros": ({"sampling_ratio": 0.25}, "n_new_rows random_state"),
    "lprus": ({"sampling_ratio": 0.25}, "random_state"),
    "remedial": ({"min_positives": 2}, "minority_labels"),
    "cocoa": ({"merge_positive": True, "n_couplings": 10}, "learner random_state"),
    "ensemble": (
        {"n_estimators": 15, "n_folds": 3, "objective": "macro_f1"},
        "estimator random_state samplers",
    ),
    "ldaml": ({"doc_topic_prior": 0.1, "n_topics": 2}, "estimator random_state topic_estimator"),
    "ldaml-imb": (
        {"doc_topic_prior": 0.1, "merge_positive": True, "n_topics": 2},
        "estimator learner random_state topic_estimator",
    ),
    "linear-svm": ({"C": 1.0}, ""),
    "meka": ({"classname": "meka.classifiers.multilabel.BR", "threshold": 0.5}, "options"),
    "mlknn": ({"k_neighbors": 10, "smoothing": 1.0}, "device"),
    "mulan": (
        {
            "base_learner": "weka.classifiers.functions.SMO",
            "k_neighbors": 10,
            "method": "BR",
            "n_clusters": 3,
            "smoothing": 1.0,
            "subset_size": 3,
        },
        "base_options n_models",
    ),
    "multiclass-svm": ({"C": 1.0}, ""),
    "thresholds": ({"n_folds": 3, "objective": "macro_f1"}, "estimator random_state"),
    "weka": ({"classname": "weka.classifiers.functions.SMO"}, "options"),
}
_EXTENDED = {
    "sampling_ratio": 2,
    "generation": "neighborhood",
    "seed_weights": "uniform",
    "unknown_labels": "mask",
    "minority_labels": "all",
    "boundaries": "outer",
}
_ENSEMBLE_SAMPLERS = ["lcos-extended(sampling_ratio=0.5, correlation=None)", "mlsol"]
_MULAN_METHODS = ("BR", "CC", "CLR", "HOMER", "ECC", "MLkNN", "RAkEL")
_KINDS = {
    "fastmlknn": "mlknn",
    "linearsvm": "linear-svm",
    "ldamlimb": "ldaml-imb",
    "tunedthresholds": "thresholds",
    "resamplingensemble": "ensemble",
}


def stored_names(store: Store) -> dict[str, str]:
    """The names of a folder's cells, by the keys that they would have today."""
    names = {}
    for name, cell in sorted(store.cells(), key=lambda named: named[1]["status"] == "done"):
        try:
            names[cell_key(_upgraded(cell["inputs"]) if cell["version"] == 1 else cell["inputs"])] = name
        except (LookupError, TypeError, AttributeError, LcosMekaError):
            continue  # It is damaged, so it is not found and runs again.
    return names


def _upgraded(inputs: Fields) -> Record:
    tuning = inputs["tuning"] or {"learner": "FastMLkNN"}
    tuner, learner = (Recipe(text, _learner(parse(text))) for text in (tuning["learner"], inputs["learner"]))
    methods = method_inputs(_treatment(inputs["sampler"]), learner, Tuning(**{**tuning, "learner": tuner}))
    return {name: inputs[name] for name in ("data", "test_rows", "seed", "hide_labels")} | methods


def _treatment(stored: Fields) -> Treatment:
    method = stored["method"]
    expression = Expression(method, settings=stored["settings"])
    sampler = None
    wrapper = None
    if method in ("thresholds", "ensemble"):
        wrapper = Recipe(method, _learner(expression))
    elif method != "none":
        sampler = Recipe(method, _sampler(expression))
    rows_like = stored["rows_like"] and _treatment(stored["rows_like"])
    return Treatment(method, sampler, wrapper, stored["tune"], rows_like, stored["unknown_as_absent"])


def _sampler(method: Expression) -> Record:
    if method.name.lower() == "lcos-extended":
        return _identity("lcos", _EXTENDED | method.settings)
    return _identity(method.name.lower(), method.settings)


def _learner(method: Expression) -> Record:
    name = method.name.lower()
    settings = dict(method.settings)
    if mulan_method := {known.lower(): known for known in _MULAN_METHODS}.get(name):
        return _identity("mulan", {"method": mulan_method} | settings)
    if name.startswith("meka."):
        return _identity("meka", {"classname": method.name} | settings)
    kind = _KINDS.get(name, name)
    if method.inner is not None:
        settings["estimator"] = _learner(method.inner)
    if settings.get("topic_estimator"):
        settings["topic_estimator"] = _learner(parse(settings["topic_estimator"]))
    if kind == "ensemble":
        named = settings.get("samplers") or _ENSEMBLE_SAMPLERS
        settings["samplers"] = [
            _sampler(parse(text)) for text in ([named] if isinstance(named, str) else named)
        ]
    if kind in ("cocoa", "ldaml-imb"):
        with_java = kind == "cocoa" or _uses_java(settings["estimator"])
        learner = settings.get("learner", "SMO" if with_java else "LinearSVM")
        is_python = learner.lower() == "linearsvm"
        if is_python:
            settings["learner"] = _identity("multiclass-svm", {})
        else:
            settings["learner"] = _identity("weka", {"classname": learner})
    return _identity(kind, settings)


def _uses_java(method: Fields) -> bool:
    parts = (part for part in method["parameters"].values() if isinstance(part, dict))
    return method["kind"] in ("mulan", "meka", "weka") or any(map(_uses_java, parts))


def _identity(kind: str, settings: Mapping[str, object]) -> Record:
    defaults, unset = _DEFAULTS[kind]
    return own_identity(
        kind, 1, {**dict.fromkeys([*unset.split(), "categorical_features"]), **defaults, **settings}
    )
