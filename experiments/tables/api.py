"""Each public name, with the first line of its docstring."""

from functools import partial

import lcos_meka

_HOMES = {
    "samplers": ("samplers", "teaching"),
    "classifiers": ("classifiers", "models", "methods"),
    "java": ("java",),
    "studies": ("runs", "study", "report"),
    "errors": ("_utils",),
}
SECTIONS = ("data", *_HOMES)


def names_in(section: str) -> list[str]:
    return [name for name in lcos_meka.__all__ if _section_of(name) == section]  # type: ignore[attr-defined]


def _section_of(name: str) -> str:
    module = getattr(lcos_meka, name).__module__.removeprefix("lcos_meka.")
    return next((section for section, homes in _HOMES.items() if module.startswith(homes)), "data")


def _table(section: str) -> str:
    return "\n".join(
        f"- `{name}`: {getattr(lcos_meka, name).__doc__.splitlines()[0]}" for name in names_in(section)
    )


TABLES = {section: partial(_table, section) for section in SECTIONS}
