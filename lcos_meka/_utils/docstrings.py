"""Text that several docstrings share, so that each can stand alone."""

import re
from collections.abc import Callable
from textwrap import indent
from typing import TypeVar

Documented = TypeVar("Documented")
_PLACEHOLDER = re.compile(r"^( *)\{(\w+)\}$", re.MULTILINE)
_SHARED = {
    "categorical_features": """\
categorical_features : list of int or str, optional
    The nominal columns of an array or frame, by number or name. A `Dataset` brings its own.""",
    "random_state": """\
random_state : int or numpy.random.Generator, optional
    The same seed gives the same result.""",
    "device": """\
device : str, optional
    A torch device, such as "cuda", to do the array work on.""",
    "min_positives": """\
min_positives : int, default=2
    A label with fewer positive rows is never a minority label, and is left out of MeanIR.""",
    "minority_labels": """\
minority_labels : list of int or str, or "all", optional
    Use these instead of the labels with IRLbl above MeanIR. "all" is every label that most rows lack.""",
    "n_new_rows": """\
n_new_rows : int, optional
    Add exactly this many rows.""",
    "estimator": """\
estimator : classifier, optional
    One of this package's, Java or Python, or any of scikit-learn's. The default is `MLkNN()`.""",
    "coupling": """\
learner : single-label classifier, optional
    Such as `WekaClassifier()` for the paper's SMO, or one of scikit-learn's. The default is a linear SVM.
merge_positive : bool, default=True
    Make one class of the two in which the label is on.""",
    "objective": """\
objective : {"macro_f1", "micro_f1", "hamming_loss"}, default="macro_f1"
    What the thresholds optimise.""",
    "demands": """\
min_precision : float or dict, optional
    The least precision of every label, or of the labels that a dict names. A label meets it if its
    out-of-fold precision does with 90% confidence. A warning names the labels that cannot.
min_recall : float or dict, optional
    The least recall, likewise. Where a label cannot have both, precision comes first.""",
    "decisions": """\
thresholds_ : ndarray
    A label is predicted where its confidence is above this, unless a rule among labels says otherwise.
oof_probabilities_, oof_labels_ : ndarray of shape (rows, labels)
    The answers for each training row whose weight is above 0, from learners that did not see it. NaN
    for a row that no fold held out, such as one that a sampler added. A saved model leaves them out.
predicted_shares_ : ndarray
    The share of those rows for which each label was predicted.
unmet_labels_ : list of str
    The labels that cannot be shown to meet `min_precision` and `min_recall`.""",
}


def documented(cls: Documented) -> Documented:
    """Replace each line of the docstring that is only a shared `{name}`."""
    return documented_with()(cls)


def documented_with(**texts: str) -> Callable[[Documented], Documented]:
    """`documented`, with further texts."""

    def fill(cls: Documented) -> Documented:
        known = _SHARED | texts

        def filled(text: str) -> str:
            return _PLACEHOLDER.sub(lambda line: indent(filled(known[line[2]]), line[1]), text)

        cls.__doc__ = filled(cls.__doc__ or "")
        return cls

    return fill
