"""A study's HTML page, CSV files, figures and LaTeX, drawn from its stored results without training."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.errors import ParameterError, unknown
from lcos_meka._utils.expressions import split_list
from lcos_meka._utils.records import Record
from lcos_meka.report import frames, paper
from lcos_meka.report.comparisons import of_pipelines
from lcos_meka.report.references import bibtex
from lcos_meka.report.sections import Paragraph, Picture, Section, study_sections
from lcos_meka.report.tables import TextTable, labels_table
from lcos_meka.schema.texts import guarded_csv
from lcos_meka.study.pipelines import check_reference
from lcos_meka.study.results import METHOD, StudyResults

OUTPUTS = (
    *(
        "results.csv",
        "summary.csv",
        "ranks.csv",
        "pipeline-ranks.csv",
        "sampler-ranks.csv",
        "significance.csv",
        "label-scores.csv",
    ),
    *("datasets.csv", "tables.tex", "section.tex", "report.tex", "references.bib", "report.html"),
)


def write_report(
    results: StudyResults, *, metrics: Sequence[str] | None = None, reference: str | None = None
) -> None:
    """Write a study's report, tables and figures into its folder. Nothing is trained.

    Parameters
    ----------
    results : StudyResults
        From `open_study`, `run_study` or `compare`.
    metrics : list of str, optional
        The metrics to show instead of the study's. The first decides who won.
    reference : str, optional
        The sampler, learner or pipeline to test all others against, instead of the study's.

    Examples
    --------
    >>> import tempfile
    >>> from lcos_meka import compare, make_imbalanced, write_report
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     results = compare(make_imbalanced(), "none,mlros", "FastMLkNN", output=folder, repeats=1)
    ...     write_report(results, metrics=["macro_recall"], reference="mlros")
    ...     "Macro-recall" in (results.folder / "report.html").read_text(encoding="utf-8")
    True
    """
    results = shown(results, metrics, reference)
    labels = results.label_scores()
    pipelines = of_pipelines(results)
    groups = list(pipelines.groups)
    sections = study_sections(results, labels)
    summaries = (
        frames.cells_frame(results),
        results.summary(),
        frames.ranks_within(groups),
        frames.ranks_within([pipelines]),
        frames.sampler_ranks_frame(results),
        frames.significance_frame([*groups, pipelines] if len(groups) > 1 else groups),
        labels,
        frames.datasets_frame(results),
    )
    section = paper.section_tex(sections)
    contents: list[str | bytes] = [
        *map(guarded_csv, summaries),
        *(paper.tables_tex(sections), section, paper.document_tex(results.manifest["title"], section)),
        bibtex(results.manifest),
    ]
    for name, content in zip(OUTPUTS[:-1], contents, strict=True):
        write_atomically(results.folder / name, content)
    extras = {"labels": _label_tables(results, labels), **_small_print(results)}
    write_page(results.folder / OUTPUTS[-1], results.manifest["title"], sections, **extras)


def shown(results: StudyResults, metrics: Sequence[str] | None, reference: str | None) -> StudyResults:
    """The same results, to be reported by other metrics or against another reference."""
    if isinstance(metrics, str):
        metrics = split_list(metrics)
    for metric in metrics or ():
        if metric not in results.stored_metrics:
            raise ParameterError(unknown("stored metric", metric, results.stored_metrics))
    check_reference(reference, results.manifest)
    changes = {name: value for name, value in (("metrics", metrics), ("reference", reference)) if value}
    if changes:
        return replace(results, manifest={**results.manifest, **changes})
    return results


def write_page(path: Path, title: str, sections: list[Section], **of_a_study: object) -> None:
    """One self-contained page, and its figures in a folder beside it."""
    import jinja2

    for picture in (part for section in sections for part in section.parts if isinstance(part, Picture)):
        for kind, figure in picture.files.items():
            write_atomically(path.parent / "figures" / f"{picture.name}.{kind}", figure)
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    environment.tests.update(
        paragraph=lambda part: isinstance(part, Paragraph), picture=lambda part: isinstance(part, Picture)
    )
    environment.filters["embedded"] = lambda svg: (
        f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    )
    template = environment.get_template("report.html")
    write_atomically(path, template.render(title=title, sections=sections, **of_a_study))


def _label_tables(results: StudyResults, labels: pd.DataFrame) -> dict[str, list[TextTable]]:
    """For each data set, those of the winner and of the reference."""
    pipelines = of_pipelines(results)
    tables = dict[str, list[TextTable]]()
    wanted = [*pipelines.standings().index[:1], pipelines.reference]
    for (dataset, learner, sampler), rows in labels.groupby(METHOD, sort=False):
        name = pipelines.methods.get((sampler, learner), "")
        if name in wanted:
            tables.setdefault(dataset, []).append(labels_table(rows, name))
    return tables


def _small_print(results: StudyResults) -> Record:
    table = results.table
    return {
        "n_cells": len(table),
        "bibtex": bibtex(results.manifest),
        "failures": results.failures.fillna({"error": ""}).value_counts(
            [*METHOD, "status", "error"], sort=False
        ),
        "notes": table[[*METHOD, "notes"]].explode("notes").dropna().value_counts(sort=False),
        "readings": [
            f"{name}: {note}"
            for name, facts in results.manifest["datasets"].items()
            for note in facts.get("notes", ())
        ],
        "commands": table["command"].dropna().unique(),
        "versions": list(
            dict.fromkeys(", ".join(map(" ".join, v.items())) for v in table["versions"].dropna())
        ),
    }
