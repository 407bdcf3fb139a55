"""MEKA's -C n in the name of an ARFF relation: the first n columns are labels, or the last if n < 0."""

import re
from collections.abc import Sequence

_COUNT = re.compile(r"(?<![^\s:])-[Cc]\s+(-?\d+)")
_FILTER_TRAIL = re.compile(r"-(?:weka|meka)\.filters\..*", re.DOTALL)


def declared_count(relation: str) -> int | None:
    """The n of MEKA's -C n, wherever it stands before the names of the filters that were applied."""
    match = _COUNT.search(_FILTER_TRAIL.sub("", relation))
    if match:
        return int(match[1])
    return None


def meka_count(positions: Sequence[int], n_columns: int) -> int | None:
    """The -C that describes these label columns, if they are all first or all last."""
    count = len(positions)
    if list(positions) == list(range(count)):
        return count
    if list(positions) == list(range(n_columns - count, n_columns)):
        return -count
    return None


def relation_with_count(relation: str, count: int | None) -> str:
    """The relation's name and other options, with a -C that MEKA can read, or with none."""
    relation = _FILTER_TRAIL.sub("", relation)
    match = _COUNT.search(relation)
    if match and int(match[1]) == count and 0 < relation.find(":") < match.start():
        after_colon = relation.partition(":")[2].split(" ")
        if match[0].split(" ")[0] in after_colon and match[0].count(" ") == 1 and match[1] in after_colon:
            return relation
    name, _, options = _COUNT.sub("", relation).partition(":")
    words = [*([] if count is None else ["-C", str(count)]), *options.split()]
    name = name.strip() or "data"
    if words:
        return f"{name}: {' '.join(words)}"
    return name
