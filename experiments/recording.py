"""Writes results, each row with the commit, the command and the methods' revisions that made it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

import lcos_meka
from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.state import KINDS
from lcos_meka.java.options import FAST_SMO
from lcos_meka.study.keys import FAST_SMO_REVISION

RESULTS = Path(__file__).with_name("results")
OUTDATED: dict[str, str] = {
    **dict.fromkeys(
        [
            "labels",
            "peers-texts",
            "related",
            "related-sets",
            "related-simulation",
            "taught-ablation",
            "taught-controls-means",
            "wrapper-gains",
        ],
        "Made with an earlier `auto`",
    ),
    **dict.fromkeys(
        ["table3-grid-means", "table7-means"],
        "Made by an unpublished, quicker copy of release 0.2, which gave the same means "
        "as `reproduce` on flags and medical",
    ),
    **dict.fromkeys(
        ["svm", "svm-learners", "svm-resampling"], "Made before FastSMO was mended where it stalled"
    ),
    **dict.fromkeys(
        ["beyond-ablation-means", "beyond-means", "ldaml-corel5k-means", "ldaml-means", "ldaml-topics-means"],
        "Made with an earlier threshold rule",
    ),
}
"""The results that today's code has not made again, each with how it was made."""


def write(path: Path, table: pd.DataFrame, made: Mapping[str, str]) -> None:
    """`made` is what `made_now` gave."""
    write_atomically(path, table.assign(**made).to_csv(index=False, float_format="%.5g"))


def append(path: Path, table: pd.DataFrame, made: Mapping[str, str]) -> None:
    table.assign(**made).to_csv(path, mode="a", header=not path.exists(), index=False, float_format="%.5g")


def done(path: Path, place: Sequence[str]) -> set[tuple[object, ...]]:
    """The values of these columns in the rows that an earlier run wrote."""
    return set(pd.read_csv(path)[list(place)].itertuples(index=False)) if path.exists() else set()


def outdated(table: pd.DataFrame) -> list[str]:
    """The methods whose revision has moved on since some row was made."""
    for name in dir(lcos_meka):
        getattr(lcos_meka, name)  # Its import puts it in KINDS.
    current = {kind: cls._revision for kind, cls in KINDS.items()} | {FAST_SMO: FAST_SMO_REVISION}
    pairs = " ".join(table["revisions"].dropna().unique()).replace(";", "").split()
    recorded = [pair.split("=") for pair in pairs]
    return sorted({kind for kind, revision in recorded if int(revision) != current[kind]})
