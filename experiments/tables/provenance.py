"""Which command makes each result, and which results are older than their methods."""

import re

import pandas as pd

from experiments.recording import OUTDATED, RESULTS


def outdated() -> str:
    by_reason: dict[str, list[str]] = {}
    for name, reason in OUTDATED.items():
        by_reason.setdefault(reason, []).append(f"`{name}`")
    return "\n".join(f"- {reason}: {', '.join(names)}." for reason, names in by_reason.items())


def commands() -> str:
    by_command: dict[str, list[str]] = {}
    for path in sorted(RESULTS.rglob("*.csv")):
        command = pd.read_csv(path)["command"].iloc[-1]
        found = re.search(r"lcos-meka \w+|python -m [\w.]+", command)
        assert found, command
        by_command.setdefault(found[0], []).append(f"`{path.stem}`")
    return "\n".join(f"- **`{command}`**: {', '.join(names)}." for command, names in by_command.items())


TABLES = {"outdated": outdated, "commands": commands}
