"""What `doctor` checks. Each check does real work, and returns what it found."""

import sys
from collections.abc import Callable

import numpy as np

from lcos_meka._utils.errors import LcosMekaError
from lcos_meka._utils.versions import versions
from lcos_meka.classifiers.auto.classifier import RareLabelClassifier
from lcos_meka.classifiers.auto.single import BoostingClassifier
from lcos_meka.datasets.synthetic import make_imbalanced
from lcos_meka.java import installation
from lcos_meka.java.instances import from_instances, to_instances
from lcos_meka.java.jvm import call, java_class
from lcos_meka.java.meka import MekaClassifier
from lcos_meka.java.mulan import MulanClassifier
from lcos_meka.samplers.lcos.sampler import LCOS


def _python() -> str:
    return f"{sys.executable} with {', '.join(map(' '.join, versions().items()))}"


def _sampler() -> str:
    data = make_imbalanced(100, random_state=0)
    return f"{len(data)} rows became {len(LCOS(random_state=1).resample(data))}"


def _java() -> str:
    version = java_class("java.lang.System").getProperty("java.version")
    heap = java_class("java.lang.Runtime").getRuntime().maxMemory() >> 20
    return f"{version} at {installation.java_program()}, with a heap of {heap} MiB"


def _learners() -> str:
    data = make_imbalanced(100, random_state=0)
    for learner in (MulanClassifier(), MekaClassifier()):
        learner.fit(data).predict(data)
    return f"Mulan's and MEKA's BR train on Weka {java_class('weka.core.Version').VERSION}"


def _filter(python: str) -> str:
    data = make_imbalanced(100, random_state=0)
    lcos = java_class("weka.filters.supervised.instance.LCOS")()
    rows = to_instances(data).jobject
    lcos.setPython(python)
    lcos.setInputFormat(rows)
    filtered = from_instances(call("The filter failed", lambda: lcos.useFilter(rows, lcos)))
    if not np.array_equal(filtered.X, LCOS(random_state=lcos.getSeed()).resample(data).X):
        raise LcosMekaError("It gave other rows than LCOS called directly. Install lcos-meka again.")
    return "the same rows as LCOS called directly"


def _meka_classifiers() -> str:
    data = make_imbalanced(100, random_state=0)
    worker = ["-python", sys.executable]
    for name, options in (("LDAML", worker), ("PythonClassifier", [*worker, "-learner", "FastMLkNN"])):
        MekaClassifier(name, options).fit(data).predict(data)
    return "LDAML and PythonClassifier train and predict"


def _default_model() -> str:
    data = make_imbalanced(100, random_state=0)
    return f"it blends {', '.join(RareLabelClassifier().fit(data).parts_)}"


def _boosting() -> str:
    data = make_imbalanced(100, random_state=0)
    BoostingClassifier().fit(data).predict(data)
    return "LightGBM trains"


CHECKS: dict[str, Callable[[], str]] = {
    "Python": _python,
    "LCOS": _sampler,
    "Java": _java,
    "Learners": _learners,
    "Filter, in this process": lambda: _filter(""),
    "Filter, with a worker": lambda: _filter(sys.executable),
    "MEKA classifiers, with a worker": _meka_classifiers,
    "The default model": _default_model,
    "Its boosted trees": _boosting,
}
