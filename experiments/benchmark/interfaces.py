"""Every sampler, learner and command, on a small table and a large one that took no part in any design."""

import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import lcos_meka as lm
from experiments.benchmark.large import table
from experiments.benchmark.timing import Row, seconds
from experiments.peers.public_sets import measure
from lcos_meka.data.layout import with_labels_first
from lcos_meka.java.installation import java_program, jvm_flags

_SAMPLERS = (
    *("lcos", "lcos-extended", "taught", "mlsol", "mlsmote", "mlros", "mlrus", "mltl", "mlenn", "mlul"),
    *("lpros", "lprus", "remedial", "mlonc", "lsdmlo", "mlbote", "mlrknnos"),
)
_LEARNERS = (
    *("auto", "Logistic", "Kernel", "Forest", "Boosting", "FastMLkNN", "LinearSVM", "COCOA"),
    *("BR", "CC", "CLR", "HOMER", "ECC", "MEKA(options='-W weka.classifiers.functions.FastSMO')"),
    *("Taught(BR)", "Thresholds(BR)", "Ensemble(BR)", "LDAML(BR)", "LDAML-IMB(BR)"),
)
_COMMANDS = (
    "describe data.arff",
    "split data.arff --train train.arff --test test.arff",
    "resample train.arff -o more.arff",
    "encode train.arff test.arff -o encoded",
    "train train.arff -o auto.model",
    "predict auto.model test.arff -o predictions.csv",
    "evaluate auto.model test.arff -o evaluation",
    "train train.arff -o taught.model --learner BR",
    "export taught.model -o weka.model",
    "compare train.arff -o comparison --learners BR --folds 3 --repeats 1",
    "report comparison",
)
_FAST_BR = "-W meka.classifiers.multilabel.BR -- -W weka.classifiers.functions.FastSMO"
_IN_JAVA = (
    "weka.filters.supervised.instance.LCOS -i train.arff -o filtered.arff",
    "meka.classifiers.multilabel.PythonClassifier -t train.arff -T test.arff",
    f"meka.classifiers.multilabel.meta.ResampledClassifier -t train.arff -T test.arff {_FAST_BR}",
    f"meka.classifiers.multilabel.meta.TaughtClassifier -t train.arff -T test.arff {_FAST_BR}",
)


def interfaces(folder: Path) -> Iterator[Row]:
    """The baseline is tuned logistic regression on one thread."""
    warnings.simplefilter("ignore", lm.LcosMekaWarning)
    lm.start_jvm()
    tables = {"emotions": lm.load_dataset("emotions", folder=folder), "10,000 rows": table(10_000, seed=2)}
    for name, data in tables.items():
        training, test = lm.stratified_split(data, random_state=0)
        baseline = measure("tuned logistic", training, test)["seconds"]
        with tempfile.TemporaryDirectory() as scratch:
            lm.save(with_labels_first(data), Path(scratch, "data.arff"))
            for what, work in _jobs(training, test, scratch):
                yield {"what": what, "dataset": name, "seconds": seconds(work), "baseline_seconds": baseline}


def _jobs(training: lm.Dataset, test: lm.Dataset, scratch: str) -> Iterator[tuple[str, Callable[[], object]]]:
    def train_and_predict(learner: str) -> None:
        lm.make_learner(learner, seed=0, base_learner="FastSMO").fit(training).predict(test)

    run = partial(subprocess.run, cwd=scratch, check=True, capture_output=True)
    java = [java_program(), *jvm_flags(), "-cp", os.pathsep.join(lm.classpath())]
    for name in _SAMPLERS:
        yield f"sampler {name}", partial(lm.make_sampler(name, seed=0).resample, training)
    for name in _LEARNERS:
        yield f"learner {name}", partial(train_and_predict, name)
    for command in _COMMANDS:
        yield f"lcos-meka {command}", partial(run, [sys.executable, "-m", "lcos_meka", *command.split()])
    for command in _IN_JAVA:
        yield f"java {command.split()[0]}", partial(run, [*java, *command.split()])
