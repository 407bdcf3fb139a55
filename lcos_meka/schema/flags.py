"""What a user can say about a table's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.system import quoted

Names = str | Sequence[str]
"""Of columns, in a list or with commas between."""
LabelOption = int | Path | Names | dict[str, str | None] | None

NO_JOIN = "none"
SPELLED_OUT = {"tab": "\t", "\\t": "\t", "space": " ", "newline": "\n", "\\n": "\n"}


@dataclass(frozen=True)
class Flags:
    """Keywords of `load`, which documents them."""

    labels: LabelOption = None
    tags: Names | None = None
    ignore: Names = ()
    nominal: Names = ()
    numeric: Names = ()
    text: Names = ()
    groups: str | None = None
    time: str | None = None
    tag_separator: str | None = None
    join_by: Names | None = None
    empty_label: str | None = None
    minus_one_label: str | None = None
    decimal: str | None = None
    min_label_rows: int = 0

    _choices: ClassVar[Mapping[str, Sequence[str]]] = {
        "decimal": (".", ","),
        "empty_label": ("absent", "unknown"),
        "minus_one_label": ("absent", "unknown", "present"),
    }
    _spellings: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "decimal": {"point": ".", "comma": ","},
        "separator": SPELLED_OUT,
        "tag_separator": SPELLED_OUT,
    }

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, self._tidied(name, value))
        if not isinstance(self.min_label_rows, int) or self.min_label_rows < 0:
            raise ParameterError(f"--min-label-rows takes a count, such as 5; got {self.min_label_rows!r}.")
        if self.tag_separator is not None and not (self.tag_separator and self.tags):
            raise ParameterError(
                "--tag-separator takes what stands between the tags of the column in --tags."
            )
        if self.join_by is not None and not self.tags:
            raise ParameterError(
                "--join-by joins lines that each have one tag. Name their column with --tags."
            )

    def _tidied(self, name: str, value: Any) -> object:
        if hasattr(value, "tolist"):  # Such as some of a frame's columns.
            return value.tolist()
        if value is not None and name in self._choices:
            value = str(value).lower()
        if name in self._spellings:
            value = self._spellings[name].get(value, value)
        if value is not None and value not in self._choices.get(name, [value]):
            raise ParameterError(unknown(f"--{name.replace('_', '-')}", value, self._choices[name]))
        return value

    @property
    def stated(self) -> Record:
        """Those that are not at their defaults."""
        return {name: value for name, value in vars(self).items() if value not in (None, False, ())}


def as_flags(options: Fields) -> list[str]:
    """As they can be pasted into a command."""
    spelled = {"\t": "tab", " ": "space", "\n": "newline"}
    flags = []
    for name, value in options.items():
        text = ",".join(value) if isinstance(value, list | tuple) else str(value)
        flag = f"--{name.replace('_', '-')}"
        flags.append(flag if value is True else f"{flag}={quoted(spelled.get(text, text))}")
    return flags


def flag(**options: object) -> str:
    return " ".join(as_flags(options))
