"""Mulan's learners beyond the papers', by their class names. Numbers not given here are Mulan's defaults."""

from collections.abc import Callable
from typing import NamedTuple

import jpype

from lcos_meka._utils.errors import ParameterError
from lcos_meka._utils.types import JavaObject
from lcos_meka.java.jvm import java_class

_SUM_OVER_LABEL_SETS = 2  # Mulan's number for that way to a label's confidence.
_ABBREVIATIONS = {
    "binaryrelevance": "BR",
    "classifierchain": "CC",
    "calibratedlabelranking": "CLR",
    "ensembleofclassifierchains": "ECC",
}


class Parts(NamedTuple):
    base: JavaObject
    k_neighbors: int
    n_models: int
    subset_size: int

    def binary_relevance(self) -> JavaObject:
        return _mulan("transformation.BinaryRelevance")(self.base)

    def powerset(self) -> JavaObject:
        return _with_summed_confidences(java_class("lcosmeka.mulan.RepeatablePowerset")(self.base))

    def dependence(self) -> JavaObject:
        return java_class("mulan.data.ConditionalDependenceIdentifier")(self.base)


def _mulan(name: str) -> JavaObject:
    return java_class(f"mulan.classifier.{name}")


def _with_summed_confidences(learner: JavaObject) -> JavaObject:
    """By default a label that is on gets its label set's chance, and one that is off the rest.

    Where no label set reaches one half, as with SMO's votes, that turns the confidences upside down.
    """
    if isinstance(learner, _mulan("transformation.LabelPowerset")):
        learner.setConfidenceCalculationMethod(_SUM_OVER_LABEL_SETS)
    return learner


def _pruning() -> JavaObject:
    return _mulan("transformation.PrunedSets").Strategy.A


def _hamming_loss() -> JavaObject:
    return java_class("mulan.evaluation.measure.HammingLoss")()


def _k_means() -> JavaObject:
    clusterer = java_class("weka.clusterers.SimpleKMeans")()
    clusterer.setNumClusters(5)
    clusterer.setDontReplaceMissingValues(True)  # That needs a header, and Mulan's rows have none.
    return clusterer


def _regressor() -> JavaObject:
    return java_class("weka.classifiers.trees.M5P")()


_ARGUMENTS: dict[str, Callable[[Parts], tuple[JavaObject, ...]]] = {
    "lazy.BRkNN": lambda p: (p.k_neighbors,),
    "lazy.IBLR_ML": lambda p: (p.k_neighbors,),
    "neural.BPMLL": lambda p: (1,),  # Its seed.
    "transformation.AdaBoostMH": lambda p: (),
    "transformation.IncludeLabelsClassifier": lambda p: (p.base,),
    "transformation.LabelPowerset": lambda p: (p.base,),
    "transformation.MultiLabelStacking": lambda p: (p.base, p.base),
    "transformation.PPT": lambda p: (p.base, 3, _mulan("transformation.PPT").Strategy.NO_INFORMATION_LOSS),
    "transformation.PrunedSets": lambda p: (p.base, 3, _pruning(), 2),
    "transformation.EnsembleOfPrunedSets": lambda p: (66.0, p.n_models, 0.5, 2, _pruning(), 3, p.base),
    "meta.ClusteringBased": lambda p: (_k_means(), p.powerset()),
    "meta.EnsembleOfSubsetLearners": lambda p: (p.binary_relevance(), p.base, p.dependence(), p.n_models),
    "meta.HMC": lambda p: (p.binary_relevance(),),
    "meta.RAkELd": lambda p: (p.powerset(), p.subset_size),
    "meta.thresholding.ExampleBasedFMeasureOptimizer": lambda p: (p.binary_relevance(),),
    "meta.thresholding.MetaLabeler": lambda p: (
        p.binary_relevance(),
        _regressor(),
        "Content-Based",
        "Numeric-Class",
    ),
    "meta.thresholding.MLPTO": lambda p: (p.binary_relevance(), _hamming_loss()),
    "meta.thresholding.OneThreshold": lambda p: (p.binary_relevance(), _hamming_loss(), 3),
    "meta.thresholding.RCut": lambda p: (p.binary_relevance(),),
    "meta.thresholding.SCut": lambda p: (p.binary_relevance(), _hamming_loss(), 3),
    "meta.thresholding.ThresholdPrediction": lambda p: (
        p.binary_relevance(),
        _regressor(),
        "Content-Based",
        3,
    ),
}
_MENDED = {
    "lazy.IBLR_ML": "lcosmeka.mulan.IBLR_ML",
    "transformation.LabelPowerset": "lcosmeka.mulan.RepeatablePowerset",
}
CLASSES = {name.rpartition(".")[2].upper(): name for name in _ARGUMENTS}
"""By the short name in capitals."""


def short_name(method: str) -> str:
    """In capitals, and abbreviated as in the papers. A class that is not Mulan's keeps its full name."""
    if "." in method and not method.startswith("mulan."):
        return method
    name = method.rpartition(".")[2]
    return _ABBREVIATIONS.get(name.lower(), name).upper()


def other_learner(method: str, parts: Parts) -> JavaObject:
    """One of `CLASSES`, or any learner on the class path whose constructor needs no argument."""
    if name := CLASSES.get(short_name(method)):
        learner = java_class(_MENDED.get(name, f"mulan.classifier.{name}"))(*_ARGUMENTS[name](parts))
        return _with_summed_confidences(learner)
    try:
        return jpype.JObject(java_class(method)(), java_class("mulan.classifier.MultiLabelLearner"))
    except TypeError:
        raise ParameterError(
            f"{method} is no Mulan learner on the class path that can be made without arguments. "
            "Check its name, or give one such as IBLR_ML."
        ) from None
