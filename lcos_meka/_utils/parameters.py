"""Rules for parameter values."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.state import Stored, inherit


@dataclass(frozen=True)
class Rule:
    """What a value must be, as a test and in words."""

    accepts: Callable[[Any], bool]
    expected: str

    def __or__(self, other: "Rule") -> "Rule":
        return Rule(lambda v: self.accepts(v) or other.accepts(v), f"{self.expected}, or {other.expected}")

    def check(self, name: str, value: object) -> None:
        if not self.accepts(value):
            raise ParameterError(f"{name} must be {self.expected}; got {value!r}.")


def whole(low: int) -> Rule:
    return Rule(
        lambda v: isinstance(v, Integral) and not isinstance(v, bool) and int(v) >= low,
        f"a whole number of at least {low}",
    )


def number(low: float, high: float = math.inf, *, strict: bool = False) -> Rule:
    """A finite number in a range; `strict` leaves out the ends."""

    def accepts(value: object) -> bool:
        if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
            return False
        if strict:
            return low < float(value) < high
        return low <= float(value) <= high

    if high == math.inf:
        return Rule(accepts, f"a number {'above' if strict else 'of at least'} {low}")
    return Rule(accepts, f"a number {f'above {low} and below' if strict else f'from {low} to'} {high}")


def one_of(*choices: str) -> Rule:
    return Rule(lambda v: isinstance(v, str) and v in choices, f"one of {', '.join(map(repr, choices))}")


NONE = Rule(lambda v: v is None, "None")
TEXT = Rule(lambda v: isinstance(v, str), "text")
FLAG = Rule(lambda v: isinstance(v, bool | np.bool_), "True or False")
_GENERATOR = Rule(lambda v: isinstance(v, np.random.Generator | np.random.RandomState), "a NumPy generator")
_SHARED_RULES = {
    "random_state": whole(0) | _GENERATOR | NONE,
    "k_neighbors": whole(1),
    "min_positives": whole(1),
    "n_new_rows": whole(0) | NONE,
    "device": Rule(lambda v: isinstance(v, str), "a torch device such as 'cuda'") | NONE,
}


class Configurable(Stored, BaseEstimator):
    """An estimator whose parameters can be checked before any data is read."""

    _rules: ClassVar[Mapping[str, Rule]] = {}
    _implied: ClassVar[Mapping[str, Callable[[], object]]] = {}
    """For a parameter whose default is None, what makes the value that this stands for."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        inherit(cls, "_rules", "_implied")

    def _setting(self, name: str) -> Any:
        value = getattr(self, name)
        if value is None and name in self._implied:
            return self._implied[name]()
        return value

    def check_parameters(self) -> None:
        """Raise `ParameterError` for the first parameter that is out of range."""
        rules = {**_SHARED_RULES, **self._rules}
        for name, value in self.get_params(deep=False).items():
            if name in rules:
                rules[name].check(f"{type(self).__name__}'s {name}", value)
            if isinstance(value, Configurable):
                value.check_parameters()

    def configured(self, settings: Mapping[str, object]) -> Self:
        """Set parameters that a user named, and check them."""
        known = self.get_params()
        for name in settings:
            if name not in known:
                raise ParameterError(unknown(f"{type(self).__name__} parameter", name, known))
        self.set_params(**settings).check_parameters()
        return self


def share_of(ratio: float, count: int) -> int:
    """floor(ratio x count), such that 0.29 of 100 is 29."""
    return math.floor(min(ratio * count, 1e30) + 1e-9)


def draw_seed(rng: np.random.Generator) -> int:
    """A seed that NumPy, scikit-learn and Java all accept."""
    return int(rng.integers(2**31 - 1))
