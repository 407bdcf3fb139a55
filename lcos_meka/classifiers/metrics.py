"""Multi-label metrics, from a learner's own labels and confidences. Unknown true labels do not count."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.parameters import one_of
from lcos_meka._utils.records import Record
from lcos_meka._utils.types import Estimator, TableLike
from lcos_meka.classifiers.foreign import foreign_prediction
from lcos_meka.data.dataset import Data, Dataset
from lcos_meka.data.matrices import dense
from lcos_meka.data.names import label_places
from lcos_meka.folds.splitting import check_scorable
from lcos_meka.schema.frames import as_frame
from lcos_meka.schema.inputs import true_labels

if TYPE_CHECKING:
    import pandas as pd

METRICS = {
    "macro_f1": "Macro-F1",
    "macro_auc": "Macro-AUC",
    "hamming_loss": "Hamming loss",
    "ranking_loss": "Ranking loss",
    "micro_f1": "Micro-F1",
    "example_f1": "Example-F1",
    "subset_accuracy": "Subset accuracy",
    "macro_precision": "Macro-precision",
    "macro_recall": "Macro-recall",
    "micro_precision": "Micro-precision",
    "micro_recall": "Micro-recall",
    "macro_average_precision": "Macro-AP",
    "micro_average_precision": "Micro-AP",
    "label_ranking_average_precision": "Label-ranking AP",
    "coverage": "Coverage",
    "one_error": "One-error",
}
"""Each metric's name in code and files, and its title in tables."""
LABEL_METRICS = ("precision", "recall", "f1", "average_precision")
_LOSSES = ("hamming_loss", "ranking_loss", "coverage", "one_error")


def sign(metric: str) -> int:
    """1 if higher is better, and -1 for a loss."""
    if metric in _LOSSES:
        return -1
    return 1


def score_predictions(truth: Data, labels: TableLike, confidences: TableLike | None = None) -> Record:
    """Score predictions by every metric that a study reports.

    Each metric that scikit-learn has equals scikit-learn's, with 0 for a ratio of 0 to 0. Unknown
    true labels are left out. Where confidences tie, the true label is ranked below the false one;
    only macro-AUC counts a tie as half.

    Parameters
    ----------
    truth : Dataset, or array-like of shape (rows, labels)
        0 and 1, with NaN for an unknown label.
    labels : array-like of shape (rows, labels)
        The predicted labels, 0 and 1.
    confidences : array-like of shape (rows, labels), optional
        Higher means more likely. By default the predicted labels.

    Returns
    -------
    dict
        `macro_f1`, `macro_auc`, `hamming_loss`, `ranking_loss`, `micro_f1`, `example_f1`,
        `subset_accuracy`, `macro_precision`, `macro_recall`, `micro_precision`, `micro_recall`,
        `macro_average_precision`, `micro_average_precision`, `label_ranking_average_precision`,
        `coverage` and `one_error`. `macro_auc` is over the labels that have both values, and None
        if no label has.

    References
    ----------
    M.-L. Zhang and Z.-H. Zhou, "A review on multi-label learning algorithms", IEEE TKDE 26(8), 2014.

    Examples
    --------
    >>> from lcos_meka import score_predictions
    >>> scores = score_predictions([[1, 0], [0, 1]], [[1, 0], [1, 1]], [[0.9, 0.2], [0.6, 0.8]])
    >>> scores["hamming_loss"], scores["macro_auc"]
    (0.25, 1.0)
    """
    scores = score(*_checked(truth, labels, confidences))
    return {metric: scores[metric] for metric in METRICS}


def score_labels(
    truth: Data,
    labels: TableLike,
    confidences: TableLike | None = None,
    *,
    names: Sequence[str] | None = None,
) -> "pd.DataFrame":
    """Score predictions label by label, each on the rows where the label is known.

    Parameters
    ----------
    truth : Dataset, or array-like of shape (rows, labels)
        0 and 1, with NaN for an unknown label.
    labels : array-like of shape (rows, labels)
        The predicted labels, 0 and 1.
    confidences : array-like of shape (rows, labels), optional
        Higher means more likely. By default the predicted labels.
    names : list of str, optional
        The labels' names. By default those of the Dataset or frame `truth`, or else their numbers.

    Returns
    -------
    DataFrame
        A row for each label, with `rows` (those that have it), `predicted` (those given it),
        `precision`, `recall`, `f1`, `average_precision` and `auc`. As in scikit-learn a ratio of
        0 to 0 is 0; `auc` is NaN for a label that lacks either value.

    Examples
    --------
    >>> from lcos_meka import score_labels
    >>> table = score_labels([[1, 0], [0, 1]], [[1, 0], [1, 1]], names=["oak", "ash"])
    >>> table["precision"].to_dict()
    {'oak': 0.5, 'ash': 1.0}
    """
    import pandas as pd

    Y, labels, confidences = _checked(truth, labels, confidences)
    if names is None:
        names = _label_names(truth)
    if names is not None and len(names) != Y.shape[1]:
        raise DataError(f"There are {len(names)} names for {Y.shape[1]} labels. Give one for each label.")
    return pd.DataFrame(_by_label(Y == 1, Y == 0, labels == 1, confidences), names).rename_axis("label")


def make_scorer(metric: str = "macro_f1") -> Callable[..., float]:
    """A metric as the `scoring` of scikit-learn's `cross_validate` and `GridSearchCV`.

    Unlike scikit-learn's own scorers, it leaves out unknown labels, takes a Dataset, and matches labels
    by name.

    Parameters
    ----------
    metric : str, default="macro_f1"
        A name that `score_predictions` returns.

    Returns
    -------
    callable
        `scorer(estimator, X, y)`, in which higher is better: a loss comes back negated.

    Examples
    --------
    >>> from lcos_meka import MLkNN, make_imbalanced, make_scorer
    >>> data = make_imbalanced(random_state=0)
    >>> model = MLkNN().fit(data.take(slice(300)))
    >>> make_scorer("macro_auc")(model, data.take(slice(300, None))) > 0.8
    True
    """
    one_of(*METRICS).check("metric", metric)
    return partial(_score_estimator, metric)


def score(Y: np.ndarray, labels: np.ndarray, confidences: np.ndarray) -> Record:
    """All that a study stores of one fold: the metrics, and as `label_NAME` a list by label."""
    has = Y == 1
    lacks = Y == 0
    chosen = labels == 1
    known = has | lacks
    each = _by_label(has, lacks, chosen, confidences)
    areas = each["auc"][~np.isnan(each["auc"])]
    micro = _precision_recall_f1(has, lacks, chosen, axis=None)
    rows = known.any(axis=1)
    by_row = _by_row(has[rows], lacks[rows], chosen[rows], confidences[rows])
    scores = {
        **{f"macro_{name}": each[name].mean() for name in LABEL_METRICS},
        **{f"micro_{name}": value for name, value in micro.items()},
        **{name: _ratio(values.sum(), len(values)) for name, values in by_row.items()},
        "micro_average_precision": average_precision(confidences[has], confidences[lacks]),
        "hamming_loss": _ratio((known & (has != chosen)).sum(), known.sum()),
    }
    return {
        **{name: float(value) for name, value in scores.items()},
        "macro_auc": float(areas.mean()) if len(areas) else None,
        "labels_without_auc": Y.shape[1] - len(areas),
        **{f"label_{name}": each[name].tolist() for name in LABEL_METRICS},
    }


def _score_estimator(metric: str, estimator: Estimator, X: Data, y: TableLike | None = None) -> float:
    check_scorable(X)
    if hasattr(estimator, "predict_with_confidences"):
        labels, confidences = estimator.predict_with_confidences(X)
    else:
        labels, confidences = foreign_prediction(estimator, X)
    truth = X if y is None else y
    if hasattr(estimator, "label_names_"):
        truth = true_labels(X, y, estimator.label_names_, len(labels))
    value = score_predictions(truth, labels, confidences)[metric]
    if value is None:
        return np.nan
    return sign(metric) * value


def _checked(
    truth: Data, labels: TableLike, confidences: TableLike
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    check_scorable(truth)
    Y = _as_matrix("truth", truth.Y if isinstance(truth, Dataset) else truth)
    labels = _as_matrix("labels", _in_the_order_of(truth, labels))
    if confidences is None:
        confidences = labels
    else:
        confidences = _as_matrix("confidences", _in_the_order_of(truth, confidences))
    if not Y.shape == labels.shape == confidences.shape:
        raise DataError(
            f"The truth has shape {Y.shape}, the labels {labels.shape} and the confidences "
            f"{confidences.shape}. Give all three the same rows and labels."
        )
    if not (np.isin(Y, (0, 1)) | np.isnan(Y)).all():
        raise DataError("The truth must hold only 0, 1 and NaN for an unknown label. Recode it.")
    if not np.isin(labels, (0, 1)).all():
        raise DataError("The predicted labels must be 0 or 1. Give probabilities as the confidences.")
    if np.isnan(confidences).any():
        raise DataError("The confidences hold NaN. Give a number for every row and label.")
    if np.isnan(Y).all():
        raise DataError("No true label is known, so there is nothing to score. Give labelled rows.")
    return Y, labels, confidences


def _label_names(truth: Data) -> list[str] | None:
    if isinstance(truth, Dataset):
        return truth.label_names
    frame = as_frame(truth) if hasattr(truth, "columns") else None
    if frame is None:
        return None
    return list(map(str, frame.columns))


def _in_the_order_of(truth: Data, answers: TableLike) -> TableLike:
    """A frame of answers is matched by name, where the truth has names."""
    wanted = _label_names(truth)
    names = _label_names(answers)
    if wanted is None or names is None:
        return answers
    return _as_matrix("answers", answers)[:, label_places(names, wanted)[0]]


def _as_matrix(name: str, given: TableLike) -> np.ndarray:
    try:
        array = np.asarray(dense(given) if hasattr(given, "toarray") else given, dtype=float)
    except (TypeError, ValueError):
        array = None
    if array is None or array.ndim not in (1, 2):
        raise DataError(f"The {name} must be numbers, with a row for each row and a column for each label.")
    if array.ndim == 1:
        return array[:, None]
    return array


def _ratio(part: Estimator, whole: Any) -> Any:
    """Of counts, with 0 for 0 of 0."""
    return part / np.maximum(whole, 1)


def _precision_recall_f1(has: np.ndarray, lacks: np.ndarray, chosen: np.ndarray, axis: int | None) -> Record:
    hits, true, given = (cells.sum(axis=axis) for cells in (has & chosen, has, (has | lacks) & chosen))
    return {
        "precision": _ratio(hits, given),
        "recall": _ratio(hits, true),
        "f1": _ratio(2 * hits, true + given),
    }


def _by_label(
    has: np.ndarray, lacks: np.ndarray, chosen: np.ndarray, confidences: np.ndarray
) -> dict[str, np.ndarray]:
    sides = [(column[has[:, j]], column[lacks[:, j]]) for j, column in enumerate(confidences.T)]
    return {
        "rows": has.sum(axis=0),
        "predicted": ((has | lacks) & chosen).sum(axis=0),
        **_precision_recall_f1(has, lacks, chosen, axis=0),
        "average_precision": np.array([average_precision(*pair) for pair in sides]),
        "auc": np.array([_auc(*pair) for pair in sides]),
    }


def average_precision(positive: np.ndarray, negative: np.ndarray) -> float:
    """The mean precision of a threshold at each positive's confidence."""
    hits, mistakes = (len(side) - np.searchsorted(np.sort(side), positive) for side in (positive, negative))
    return float(_ratio((hits / (hits + mistakes)).sum(), len(positive)))


def _auc(positive: np.ndarray, negative: np.ndarray) -> float:
    if not len(positive) or not len(negative):
        return np.nan
    ordered = np.sort(negative)
    below = np.searchsorted(ordered, positive)
    not_above = np.searchsorted(ordered, positive, "right")
    return float((below + not_above).mean() / 2 / len(negative))


def _by_row(
    has: np.ndarray, lacks: np.ndarray, chosen: np.ndarray, confidences: np.ndarray
) -> dict[str, np.ndarray]:
    known = has | lacks
    n_true = has.sum(axis=1)
    rank, true_rank = (_at_or_above(confidences, among) * has for among in (known, has))
    false_above = rank - true_rank
    return {
        "example_f1": _precision_recall_f1(has, lacks, chosen, axis=1)["f1"],
        "subset_accuracy": ~(known & (has != chosen)).any(axis=1),
        "ranking_loss": _ratio(false_above.sum(axis=1), n_true * lacks.sum(axis=1)),
        "label_ranking_average_precision": np.where(
            n_true > 0, _ratio(_ratio(true_rank, rank).sum(axis=1), n_true), 1
        ),
        "coverage": rank.max(axis=1, initial=0),
        "one_error": ~(has & (false_above == 0)).any(axis=1),
    }


def _at_or_above(confidences: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each cell of `among`, how many of its row's have at least its confidence."""
    from scipy.stats import rankdata

    return rankdata(np.where(among, -np.nan_to_num(confidences), np.inf), method="max", axis=1)
