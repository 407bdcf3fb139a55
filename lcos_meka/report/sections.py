"""What a report says, in order. The HTML page and the LaTeX section both set out these parts."""

from dataclasses import dataclass

import pandas as pd

from lcos_meka.methods.models import BASELINE, CONTROL
from lcos_meka.report import set_up, tables
from lcos_meka.report.comparisons import Comparison, of_pipelines, slug
from lcos_meka.report.statistics import LEVEL, friedman, p_text
from lcos_meka.report.tables import TextTable
from lcos_meka.report.verdict import verdict, winner
from lcos_meka.study.results import StudyResults

_MOST_IN_OVERVIEW = 12


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    files: dict[str, bytes]


@dataclass(frozen=True)
class Paragraph:
    text: str
    heading: str = ""


Part = Paragraph | Picture | TextTable


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    parts: list[Part]


def study_sections(results: StudyResults, labels: pd.DataFrame) -> list[Section]:
    """`labels` is the results' `label_scores`."""
    pipelines = of_pipelines(results)
    groups = list(pipelines.groups)
    sections = [Section("overview", "Which pipeline won?", _overview(pipelines))]
    if results.baseline and len(results.manifest["samplers"]) > 1:
        verdicts: list[Part] = [Paragraph(verdict(results, group.name), group.name) for group in groups]
        sections.append(Section("verdict", "Did resampling help?", [*verdicts, _caveat(results)]))
    if len(results.manifest["samplers"]) > 1:
        of_samplers = (tables.sampler_ranks_table(results), tables.imbalance_table(results))
        sections.append(Section("samplers", "The samplers", [table for table in of_samplers if table]))
    sections.append(Section("sensitivity", "Sensitivity", _sensitivity(pipelines)))
    if len(groups) > 1:
        sections.append(Section("part-pipelines", pipelines.title, _ranks_and_tests(pipelines)))
    sections += [Section(f"part-{group.key}", group.title, _details(group, labels)) for group in groups]
    sections.append(Section("method", "Data and method", _set_up(results)))
    return [section for section in sections if section.parts]


def _overview(pipelines: Comparison) -> list[Part]:
    from lcos_meka.report import study_plots

    results = pipelines.results
    order = list(pipelines.standings().index)
    parts: list[Part] = [Paragraph(winner(results))]
    if absent := [metric for metric in results.manifest["metrics"] if metric not in results.metrics]:
        parts.append(Paragraph(f"The stored cells have no values of {', '.join(absent)}."))
    if not order:
        return parts
    unsampled = {name for name, method in results.sampler_methods.items() if method in (BASELINE, CONTROL)}
    plain = {name for (sampler, _), name in pipelines.methods.items() if sampler in unsampled}
    best_plain = next((name for name in order if name in plain), None)
    shown = [name for place, name in enumerate(order) if place < _MOST_IN_OVERVIEW or name == best_plain]
    caption = (
        "Each pipeline's mean score and its training time, in dark grey for those without a sampler. "
        f"The small dots are the {pipelines.sample(results.metrics[0]).unit}, each shifted to the same mean."
    )
    picture = Picture("overview", caption, study_plots.overview(pipelines, shown, plain))
    return [*parts, picture, tables.overview_table(pipelines, shown)]


def _sensitivity(pipelines: Comparison) -> list[Part]:
    from lcos_meka.report import sensitivity

    curves = sensitivity.curves(pipelines)
    if not curves:
        return []
    title = pipelines.results.title(pipelines.results.metrics[0])
    caption = f"{title} at each value of a grid, as the mean over the data sets and its other parameters."
    return [Picture("sensitivity", caption, sensitivity.plot(curves, title))]


def _caveat(results: StudyResults) -> Paragraph:
    text = (
        "The best sampler is picked on the test folds, which flatters its score. Its p is corrected for that "
        "choice by Holm's method, for each learner separately."
    )
    if CONTROL not in results.sampler_methods.values():
        text += (
            " Tuned thresholds alone often gain more macro-F1 than a sampler does, and this study lacks that "
            "control: its sampler is called thresholds."
        )
    return Paragraph(text)


def _details(comparison: Comparison, labels: pd.DataFrame) -> list[Part]:
    from lcos_meka.report import study_plots

    parts: list[Part] = [tables.scores_table(comparison, metric) for metric in comparison.results.metrics]
    parts += _ranks_and_tests(comparison)
    gains = study_plots.label_gains(comparison, labels)
    if len(gains):
        caption = f"{comparison.title}: each dot is a label's F1 with the sampler, less its F1 without."
        parts.append(
            Picture(f"{comparison.key}-label-gains", caption, study_plots.gain_against_rarity(gains))
        )
    return [*parts, tables.costs_table(comparison)]


def _ranks_and_tests(comparison: Comparison) -> list[Part]:
    from lcos_meka.report import study_plots

    results = comparison.results
    ranked = {m: scores for m in results.metrics if min((scores := comparison.scores(m)).shape) > 1}
    parts: list[Part] = [tables.ranks_table(comparison)] if ranked else []
    if comparison.sample(results.metrics[0]).against(comparison.reference):
        parts.append(tables.reference_table(comparison))
    if ranked:
        parts.append(Paragraph(_friedman_text({results.title(m): friedman(s) for m, s in ranked.items()})))
    for metric, scores in ranked.items():
        reading = (
            "A bar joins methods that Nemenyi's test cannot part at 5%. It sees only ranks, so the text and "
            "the tables rest on the tests of pairs."
        )
        if friedman(scores) >= LEVEL:
            reading = "Friedman's test finds no difference, so one bar joins them all."
        parts.append(
            Picture(
                f"{comparison.key}-ranks-{slug(metric)}",
                f"{comparison.title}: critical-difference diagram of {results.title(metric)}, "
                f"with the best on the left. {reading}",
                study_plots.critical_difference_diagram(scores, results.title(metric)),
            )
        )
    return parts


def _friedman_text(p_values: dict[str, float]) -> str:
    found, others = (
        ", ".join(f"{title} ({p_text(p)})" for title, p in p_values.items() if (p < LEVEL) == significant)
        for significant in (True, False)
    )
    if not found:
        return f"Friedman's test finds no difference between the methods' ranks in {others}."
    rest = f"; not in {others}" if others else ""
    return f"Friedman's test finds that the methods' ranks differ in {found}{rest}."


def _set_up(results: StudyResults) -> list[Part]:
    parts: list[Part] = [
        Paragraph(set_up.protocol(results)),
        tables.datasets_table(results),
        set_up.methods_table(results),
    ]
    if chosen := set_up.chosen_table(results):
        parts += [Paragraph(set_up.tuning(results)), chosen]
    return [*parts, Paragraph(set_up.conventions(results)), Paragraph(set_up.TESTS)]
