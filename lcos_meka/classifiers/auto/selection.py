"""Which parts are blended, and which of them learn from resampled rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lcos_meka._utils.progress import track
from lcos_meka.classifiers.auto.boosting import Boosting
from lcos_meka.classifiers.auto.forest import Forest
from lcos_meka.classifiers.auto.kernel import MOST_ROWS, Kernel
from lcos_meka.classifiers.auto.logistic import Logistic
from lcos_meka.classifiers.auto.part import Examples, Part
from lcos_meka.classifiers.auto.trials import Trials, resampled
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.registry import sampler_object

PARTS: dict[str, type[Part]] = {
    "logistic": Logistic,
    "kernel": Kernel,
    "forest": Forest,
    "boosting": Boosting,
}
TRIAL = "trial"
MOST_ROWS_TO_TRY_RESAMPLING = 3000
_ALWAYS, _QUICK_TO_RETRAIN = ("logistic", "kernel", "forest"), ("logistic", "kernel")
_TRIAL_ROUNDS = 25


class Selection(NamedTuple):
    parts: dict[str, Part]
    """Trained on all rows."""
    held_out: dict[str, np.ndarray]
    resampled: list[str]
    resampling_gains: dict[str, float]
    """In macro average precision, for the parts on which it was tried."""


def inner_sampler(resampling: Any) -> Any:
    """The sampler that a value of `resampling` stands for."""
    return (
        LCOS.extended(sampling_ratio=0.5, correlation=None)
        if resampling == TRIAL
        else sampler_object(resampling)
    )


def select_parts(
    examples: Examples,
    trials: Trials,
    asked: Sequence[str] | None,
    resampling: Any,
    rng: np.random.Generator,
) -> Selection:
    is_trial = resampling == TRIAL
    sampler, names = None if is_trial else resampling, [name for name in PARTS if name in (asked or _ALWAYS)]
    # The kernel model sees as large a share of the rows in the folds as in the end.
    makers: dict[str, Callable[[], Part]] = {name: PARTS[name] for name in names}
    if "kernel" in makers:
        makers["kernel"] = partial(Kernel, MOST_ROWS - MOST_ROWS // len(trials.folds))
    parts: dict[str, Part] = {}
    held_out: dict[str, np.ndarray] = {}
    if "forest" in makers and sampler is None:  # Its out-of-bag rows serve as well as folds, at no cost.
        parts["forest"] = forest = Forest()
        held_out["forest"] = forest.fit_and_score(examples, rng, trials.groups)
    held_out |= trials.held_out({name: makers[name] for name in names if name not in parts}, sampler)
    if asked is None and trials.boosting_pays(
        partial(Boosting, _TRIAL_ROUNDS), np.mean([*held_out.values()], axis=0)
    ):
        names.append("boosting")
        held_out |= trials.held_out({"boosting": Boosting}, sampler)

    gains, gainers = {}, [] if sampler is None else list(names)
    tried = {name: makers[name] for name in names if name in _QUICK_TO_RETRAIN}
    if is_trial and tried and len(examples.Y) <= MOST_ROWS_TO_TRY_RESAMPLING:
        sampler = inner_sampler(TRIAL)
        for name, (gain, logits) in trials.resampling_gains(tried, sampler, held_out).items():
            gains[name] = gain
            if logits is not None:
                held_out[name] = logits
                gainers.append(name)

    more = resampled(examples, sampler, rng) if gainers else examples
    for name in track([name for name in names if name not in parts], "Training on all rows"):
        parts[name] = PARTS[name]().fit(more if name in gainers else examples, rng)
    return Selection({n: parts[n] for n in names}, {n: held_out[n] for n in names}, gainers, gains)
