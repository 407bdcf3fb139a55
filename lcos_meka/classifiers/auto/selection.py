"""Which parts are blended."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from lcos_meka._utils.progress import track
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.auto.blend import SharedBlend
from lcos_meka.classifiers.auto.boosting import Boosting, can_boost
from lcos_meka.classifiers.auto.forest import Forest
from lcos_meka.classifiers.auto.fourier import FourierKernel
from lcos_meka.classifiers.auto.kernel import MOST_ROWS, Kernel
from lcos_meka.classifiers.auto.logistic import Logistic
from lcos_meka.classifiers.auto.names import LabelNames
from lcos_meka.classifiers.auto.part import Examples, Part
from lcos_meka.classifiers.auto.trials import Maker, Trials, average_precisions, mean_of, resampled
from lcos_meka.classifiers.auto.views import Without, columns_made_of
from lcos_meka.classifiers.held_out import HeldOut, scored_rows
from lcos_meka.data.table import Column

PARTS = ("logistic", "kernel", "forest", "boosting")
_ALWAYS = ("logistic", "kernel", "forest")
_TRIAL_ROUNDS = 12  # Sharp rules show in the first few trees.
# With fewer held-out rows so small a gain is lost in the noise, and only a part of weight 0 is dropped.
_LEAST_GAIN = 0.002
_FEWEST_ROWS_TO_JUDGE = 10_000
# Beyond both, boosting takes tens of times as long as all other parts together.
_LABELS_ALWAYS_BOOSTED = 100
_MOST_LABELS_TIMES_COLUMNS = 100_000
_TERMS = ("words", "characters", "values")
_HIDDEN_FROM_BOOSTING = ("characters", "embedding")
_ON_EMBEDDING = " on the embedding"
_LABEL_NAMES = "label names"


class Selection(NamedTuple):
    parts: dict[str, Part]
    """Trained on all rows."""
    held_out: np.ndarray
    """Logits of parts x rows x labels, for the rows that the folds hold out."""
    shared: SharedBlend
    dropped: list[str]
    """The parts that were cross-validated, and added nothing."""
    against_boosting: str | None
    """Why it was not tried."""
    explainer: Part | None
    """A logistic part that was dropped. It still says which features matter."""


def _is_rough(name: str) -> bool:
    """Whether the part's logits are far from calibrated."""
    return name.startswith("kernel") or name == _LABEL_NAMES


def select_parts(
    examples: Examples,
    columns: Sequence[Column],
    label_vectors: np.ndarray | None,
    trials: Trials,
    asked: Sequence[str] | None,
    sampler: Estimator,
    rng: np.random.Generator,
) -> Selection:
    """`columns` are those of the examples' points, and `label_vectors` an encoder's of the labels' names."""
    final = _makers(columns, FourierKernel)
    # The kernel model sees as large a share of the rows in the folds as in the end.
    in_folds = _makers(columns, partial(Kernel, MOST_ROWS - MOST_ROWS // len(trials.folds)))
    names = [name for name in final if name.removesuffix(_ON_EMBEDDING) in (asked or _ALWAYS)]
    if label_vectors is not None and asked is None:
        names.append(_LABEL_NAMES)
        final[_LABEL_NAMES] = in_folds[_LABEL_NAMES] = partial(LabelNames, label_vectors)

    parts: dict[str, Part] = {}
    held_out: dict[str, np.ndarray] = {}
    # A forest scores each row by the trees that did not see it, so it is grown only once.
    if "forest" in names and sampler is None and (small_folds := trials.small_folds()):
        parts["forest"] = final["forest"]()
        scored = scored_rows(trials.folds)
        held_out["forest"] = parts["forest"].fit_and_score(examples, rng, small_folds)[scored]
    if others := {name: in_folds[name] for name in names if name not in parts}:
        held_out |= trials.held_out(others, sampler)

    quick = _hiding(partial(Boosting, _TRIAL_ROUNDS), _HIDDEN_FROM_BOOSTING, columns)
    against_boosting = _against_boosting(examples) if asked is None else None
    is_tried = asked is None and not against_boosting
    if is_tried and trials.boosting_pays(quick, held_out.values(), len(columns)):
        names.append("boosting")
        held_out |= trials.held_out({"boosting": in_folds["boosting"]}, sampler)

    # Parts are dropped before the training on all rows, which costs most.
    scored = scored_rows(trials.folds)
    scores = HeldOut(
        np.array([held_out.pop(name) for name in names]), examples.Y[scored], examples.weights[scored]
    )
    shared = SharedBlend(*scores, list(map(_is_rough, names)))
    kept = names
    if asked is None and not (pays := _paying_parts(shared, scores)).all():
        kept = list(compress(names, pays))
        scores = scores._replace(scores=scores.scores[pays])
        shared = SharedBlend(*scores, list(map(_is_rough, kept)))
    dropped = [name for name in names if name not in kept]

    examples = resampled(examples, sampler, rng)
    for name in track([name for name in kept if name not in parts], "Training on all rows"):
        parts[name] = final[name]().fit(examples, rng)
    explainer = final["logistic"]().fit(examples, rng) if "logistic" in dropped else None
    parts = {name: parts[name] for name in kept}
    return Selection(parts, scores.scores, shared, dropped, against_boosting, explainer)


def _paying_parts(shared: SharedBlend, held_out: HeldOut) -> np.ndarray:
    """A mask. One by one, the part that adds least to the average precision goes, until each adds enough."""
    logits, Y, _ = held_out
    pays = shared.part_weights > 0
    if len(Y) < _FEWEST_ROWS_TO_JUDGE:
        return pays
    blended = shared.blended(logits)
    enough = mean_of(average_precisions(Y, blended)) - _LEAST_GAIN
    while pays.sum() > 1:
        without = {
            part: mean_of(average_precisions(Y, shared.without(part, blended, logits)))
            for part in np.flatnonzero(pays).tolist()
        }
        weakest = max(without, key=without.__getitem__)
        if without[weakest] < enough:
            break
        pays[weakest] = False
        blended = shared.without(weakest, blended, logits)
    return pays


def _makers(columns: Sequence[Column], kernel: Maker) -> dict[str, Maker]:
    """An embedding has parts of its own: among thousands of terms it would count for little."""
    makers = {
        "logistic": _hiding(Logistic, ("embedding",), columns),
        "kernel": _hiding(kernel, ("embedding",), columns),
        "forest": _hiding(Forest, ("embedding",), columns),
        "boosting": _hiding(Boosting, _HIDDEN_FROM_BOOSTING, columns),
    }
    if any(column.made_of == "embedding" for column in columns):
        makers["logistic" + _ON_EMBEDDING] = _hiding(Logistic, _TERMS, columns)
        makers["kernel" + _ON_EMBEDDING] = _hiding(kernel, _TERMS, columns)
    return makers


def _hiding(make: Maker, kinds: Sequence[str], columns: Sequence[Column]) -> Maker:
    hidden = columns_made_of(kinds, columns)
    if len(hidden) in (0, len(columns)):
        return make
    return lambda: Without(make(), hidden)


def _against_boosting(examples: Examples) -> str | None:
    n_labels = examples.Y.shape[1]
    n_columns = examples.points.shape[1]
    if n_labels > _LABELS_ALWAYS_BOOSTED and n_labels * n_columns > _MOST_LABELS_TIMES_COLUMNS:
        return f"trees for each of {n_labels:,} labels would take long; parts= asks for it"
    if can_boost():
        return None
    return "LightGBM could not be loaded; lcos-meka doctor says why"
