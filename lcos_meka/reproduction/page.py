"""One page with every part that has results, and the verdicts."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lcos_meka.report.page import write_page
from lcos_meka.report.sections import Paragraph, Section
from lcos_meka.report.tables import Entry, TextTable
from lcos_meka.reproduction.claims import Claim
from lcos_meka.reproduction.findings import Findings, NotRun
from lcos_meka.reproduction.inspections import INSPECTIONS
from lcos_meka.reproduction.parts import PARTS, Part
from lcos_meka.reproduction.studies import STUDIES

PAGE = "report.html"
_OPENING = (
    "The tables and figures of the LCOS paper (Zhang et al., 2023) and of the LDAML paper (Peng et al., "
    "2019). In a table, our figure comes first and the published one follows in small print. The best of "
    "ours is bold, and a lower rank is better. The SVM is FastSMO, which solves SMO's problem, and MLkNN is "
    "our twin of Mulan's. The authors' code and folds could not be had. The LCOS paper's Figures 1, 2, 4 "
    "and 5 show no results of it."
)


def file_of(need: str) -> str:
    if need in INSPECTIONS:
        return need
    if need == "figure11":
        return f"{need}-labels"
    return f"{need}-means"


def datasets_of(need: str) -> list[str]:
    if need in INSPECTIONS:
        return INSPECTIONS[need].datasets
    return STUDIES[need]["datasets"]


def missing_datasets(found: Findings, part: Part) -> list[str]:
    missing = []
    for need in part.needs:
        done = set()
        with suppress(NotRun):
            done = set(found.table(file_of(need))["dataset"])
        missing += [name for name in datasets_of(need) if name not in done]
    return list(dict.fromkeys(missing))


def verdicts(found: Findings) -> Iterator[tuple[str, Claim]]:
    """Each claim that has results. A part's first has its title, with how much of it has run."""
    for part in PARTS.values():
        planned = {name for need in part.needs for name in datasets_of(need)}
        done = len(planned) - len(missing_datasets(found, part))
        if done == len(planned):
            title = part.title
        else:
            title = f"{part.title} ({done} of {len(planned)} sets)"
        with suppress(NotRun):
            for place, claim in enumerate(part.judge(found) if done else ()):
                yield "" if place else title, claim


def write(found: Findings) -> Path:
    sections = []
    not_run = []
    for name, part in PARTS.items():
        try:
            shown = list(part.show(found))
        except NotRun:
            not_run.append(name)
            continue
        if missing := missing_datasets(found, part):
            shown.insert(0, Paragraph(f"Ours lacks {', '.join(missing)}."))
        sections.append(Section(name, part.title, shown))
    rows = [
        (heading, [Entry(claim.text), Entry(claim.verdict, claim.verdict == "yes"), Entry(claim.evidence)])
        for heading, claim in verdicts(found)
    ]
    caption = "A claim holds if the means or ranks are as it says, however narrowly."
    table = TextTable(caption, ["Part", "Claim", "Holds?", "What we measured"], rows, layout="prose")
    opening = [Paragraph(_OPENING), *([Paragraph(f"Not run: {', '.join(not_run)}.")] if not_run else [])]
    overview = Section("claims", "The claims", [*opening, table])
    write_page(found.folder / PAGE, "The LCOS and LDAML papers, reproduced", [overview, *sections])
    return found.folder / PAGE
