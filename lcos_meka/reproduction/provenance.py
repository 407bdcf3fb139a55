"""The columns that say what made a row of results: the commit, the command and the methods' revisions."""

from collections.abc import Iterable

import pandas as pd

from lcos_meka._utils.versions import command_line, commit
from lcos_meka.methods.identity import identity
from lcos_meka.methods.registry import learner_object
from lcos_meka.samplers.registry import sampler_object
from lcos_meka.study.keys import revisions_in, with_java_revisions
from lcos_meka.study.results import METHOD, StudyResults
from lcos_meka.study.store import Store

COLUMNS = ["commit", "command", "revisions"]


def made_now(samplers: Iterable[str] = (), learners: Iterable[str] = ()) -> dict[str, str]:
    """Of figures that this process measures with these methods, which are given by name."""
    methods = [*map(sampler_object, samplers), *map(learner_object, learners)]
    revisions = revisions_in(with_java_revisions({"methods": identity(methods)}))
    return {"commit": commit(), "command": command_line(), "revisions": _as_text(revisions)}


def with_provenance(rows: pd.DataFrame, results: StudyResults) -> pd.DataFrame:
    """Rows of a study's methods. A study that was resumed may have several commits and commands."""
    store = Store(results.folder)
    lines = []
    for dataset, sampler, learner, *_, key in results.manifest["cells"]:
        cell = store.cell(key) or {}
        revisions = _as_text(revisions_in(cell.get("inputs", {})))
        release = cell.get("versions", {}).get("lcos-meka", "")
        lines.append([dataset, learner, sampler, cell.get("commit", release), cell.get("command"), revisions])
    cells = pd.DataFrame(lines, columns=[*METHOD, *COLUMNS]).fillna("")
    of_methods = cells.groupby(METHOD).agg(lambda texts: "; ".join(texts.unique()))
    return rows.join(of_methods, on=METHOD)


def _as_text(revisions: dict[str, int]) -> str:
    return " ".join(f"{kind}={revision}" for kind, revision in sorted(revisions.items()))
