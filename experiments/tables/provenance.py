"""The results that an earlier revision of some method made."""

from experiments.recording import OUTDATED


def outdated() -> str:
    by_reason: dict[str, list[str]] = {}
    for name, reason in OUTDATED.items():
        by_reason.setdefault(reason, []).append(f"`{name}`")
    return "\n".join(f"- {reason}: {', '.join(names)}." for reason, names in by_reason.items())


TABLES = {"outdated": outdated}
