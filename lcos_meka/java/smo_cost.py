"""Whether training over Weka's SMO will be slow enough to mention FastSMO."""

import re
from collections.abc import Iterable

from lcos_meka._utils.types import Estimator
from lcos_meka.java.mulan import MulanClassifier
from lcos_meka.java.mulan_classes import short_name

_SLOW_MINUTES = 2
_SECONDS_PER_SQUARED_ROW = 2e-7
"""For one label on a 2 GHz core. On the public data sets it is between half and four times this."""
_TIMES_BR = {"BR": 1, "CC": 1, "HOMER": 1, "CLR": 2, "ECC": 6, "RAKEL": 6}
_FASTER = (
    "FastSMO solves the same problem many times sooner: give --base-learner FastSMO, "
    'or base_learner = "FastSMO" in a study or in Python.'
)


def smo_seconds(estimator: Estimator, n_rows: int, n_labels: int) -> float:
    """Roughly the least time that one fit spends in SMO, where FastSMO could take its place."""
    parts = (estimator, *estimator.get_params(deep=True).values())
    times = sum(_TIMES_BR.get(short_name(part.method), 0) for part in parts if _is_over_linear_smo(part))
    return _SECONDS_PER_SQUARED_ROW * times * n_labels * n_rows**2


def slow_smo_hint(seconds: Iterable[float]) -> str | None:
    """What to say before a run whose fits have these `smo_seconds`, if anything."""
    minutes = sum(seconds) / 60
    if minutes < _SLOW_MINUTES:
        return None
    span = f"{minutes / 60:.0f} hours" if minutes >= 120 else f"{minutes:.0f} minutes"
    return f"Weka's SMO may need {span} or more for this. {_FASTER}"


def _is_over_linear_smo(part: Estimator) -> bool:
    if not isinstance(part, MulanClassifier):
        return False
    names_smo = re.match(r"(\S*\.)?SMO\b", part.base_learner) is not None
    return names_smo and "-K" not in f"{part.base_learner} {part.base_options}"
