"""The commands and their flags, from the program's own help."""

from collections import Counter
from typing import Any

import typer

from lcos_meka.cli.app import app
from lcos_meka.cli.options import _READING_FLAGS

_COMMANDS = typer.main.get_command(app).commands  # type: ignore[attr-defined]


def _options(command: Any) -> list[Any]:
    return [parameter for parameter in command.params if parameter.param_type_name == "option"]


def _line(option: Any) -> str:
    usage = " ".join(filter(None, [*option.opts[:1], *option.secondary_opts, option.metavar]))
    has_default = option.default and not option.is_flag
    return f"- `{usage}`: {option.help}" + (f" Default: `{option.default}`." if has_default else "")


def _own_options(command: Any) -> list[Any]:
    return [option for option in _options(command) if option.name not in _READING_FLAGS]


_USES = Counter(_line(option) for command in _COMMANDS.values() for option in _own_options(command))


def commands() -> str:
    sections = []
    for name, command in _COMMANDS.items():
        arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
        lines = [_line(option) for option in _own_options(command) if _USES[_line(option)] == 1]
        shared = [f"`{option.opts[0]}`" for option in _own_options(command) if _USES[_line(option)] > 1]
        also = f" Shared flags: {', '.join(shared)}." if shared else ""
        parts = [f"## {' '.join([name, *arguments])}", command.help + also, "\n".join(lines)]
        sections.append("\n\n".join(filter(None, parts)))
    return "\n\n".join(sections)


def shared() -> str:
    return "\n".join(line for line, count in _USES.items() if count > 1)


def reading() -> str:
    return "\n".join(
        _line(option) for option in _options(_COMMANDS["train"]) if option.name in _READING_FLAGS
    )


TABLES = {"commands": commands, "shared": shared, "reading": reading}
