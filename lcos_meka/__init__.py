"""Resampling for imbalanced multi-label data, in Python and as a Weka, MEKA and Mulan filter."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that importing the package and `--help` are instant.
_NAMES_BY_MODULE = {
    "core.dataset": "Dataset",
    "core.errors": "DataError JavaError LcosMekaError LcosMekaWarning ParameterError TooLargeError",
    "core.measures": "describe",
    "core.progress": "show_progress",
    "samplers.registry": "LCOS LPROS LPRUS MLROS MLRUS MLSMOTE MLSOL MLTL MLUL MLeNN REMEDIAL make_sampler",
    "classifiers.cocoa": "COCOA",
    "classifiers.ensemble": "ResamplingEnsemble",
    "classifiers.ldaml": "LDAML LDAMLIMB",
    "classifiers.linear": "LinearSVM",
    "classifiers.mlknn": "MLkNN",
    "classifiers.resampled": "ResampledClassifier",
    "classifiers.thresholds": "TunedThresholds",
    "java.installation": "classpath",
    "java.instances": "from_instances to_instances",
    "java.jvm": "start_jvm",
    "java.learners": "MekaClassifier MulanClassifier WekaClassifier",
    "formats.files": "load save",
    "formats.model": "load_model save_model",
    "study.catalogue": "load_dataset",
    "study.report": "write_report",
    "study.results": "StudyResults open_study",
    "study.runner": "compare run_study",
    "study.synthetic": "make_imbalanced",
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
