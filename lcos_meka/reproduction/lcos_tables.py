"""The LCOS paper's tables in its own form. Small print is the published figure."""

from collections.abc import Mapping, Sequence

import pandas as pd

from lcos_meka.classifiers.metrics import METRICS as TITLES
from lcos_meka.classifiers.metrics import sign
from lcos_meka.report.statistics import Sample
from lcos_meka.report.tables import Entry, Row, TextTable
from lcos_meka.reproduction.findings import METRICS, PUBLISHED, Findings
from lcos_meka.reproduction.studies import GUIDANCE
from lcos_meka.samplers.registry import make_sampler

SAMPLERS = {name: name.upper() for name in ("mlros", "mlrus", "mlsmote", "mltl", "mlsol", "lcos")}
TABLE_3 = {"none": "Original", **SAMPLERS}
TABLE_4 = {name: SAMPLERS[name] for name in ("mlros", "mlsol", "lcos")}
TABLE_6 = ["LCOS-LC", "LCOS-I", "LCOS-O", "LCOS"]
TABLE_7 = [f"{kind} guidance={rule}" for kind in ("statistics", "learning") for rule in GUIDANCE]
_SIZES = ["Rows", "Features", "Labels", "Cardinality", "Density", "MeanIR", "MaxIR"]
_TABLE_2: dict[str, dict[str, float]] = {
    "mlros": {"sampling_ratio": 0.5},
    "mlrus": {"sampling_ratio": 0.1},
    "mlsmote": {"k_neighbors": 5},
    "mlsol": {"sampling_ratio": 0.3, "k_neighbors": 5},
    "lcos": {"sampling_ratio": 5, "k_neighbors": 5, "correlation_threshold": 0.6, "inner_threshold": 0.2},
}


def beside(ours: str, theirs: object, best: bool = False) -> Entry:
    return Entry(ours, best, detail=str(theirs))


def sizes(found: Findings, name: str = "table1") -> list[TextTable]:
    rows = []
    for dataset, *values in found.figures(name).itertuples(index=False):
        texts = [f"{value:.3f}" if isinstance(value, float) else str(value) for value in values]
        theirs = PUBLISHED[name][dataset] if name in PUBLISHED else [""] * len(texts)
        rows.append((dataset, list(map(beside, texts, theirs))))
    return [TextTable("The data sets, as the learners get them.", ["Data set", *_SIZES], rows)]


def parameters(_: Findings) -> list[TextTable]:
    rows = [
        (f"{SAMPLERS[name]}: {parameter}", [beside(str(getattr(make_sampler(name), parameter)), value)])
        for name, settings in _TABLE_2.items()
        for parameter, value in settings.items()
    ]
    return [TextTable("The samplers' defaults.", ["Parameter", "Value"], rows)]


def table3(found: Findings, study: str) -> list[TextTable]:
    caption = "{}: average rank, with the wins/losses in Wilcoxon's tests at 5%."
    return [_by_learner(found, study, metric, TABLE_3, "table3", caption) for metric in METRICS]


def table4(found: Findings) -> list[TextTable]:
    caption = "{}: average rank, where every sampler adds as many rows as LCOS."
    return [_by_learner(found, "table4", metric, TABLE_4, "table4", caption) for metric in METRICS[:2]]


def _by_learner(
    found: Findings, study: str, metric: str, samplers: Mapping[str, str], published: str, caption: str
) -> TextTable:
    theirs = PUBLISHED[published][metric]
    has_tests = published == "table3"
    rows = [
        (learner, _ranks(Sample(sign(metric) * scores[list(samplers)]).ranking(), theirs[learner], has_tests))
        for learner, scores in found.by_learner(study, metric).items()
    ]
    total = _ranks(found.ranking(study, metric, list(samplers)), theirs["all"], has_tests)
    header = ["Learner", *samplers.values()]
    return TextTable(caption.format(TITLES[metric]), header, rows, footer=[("All", total)], layout="stacked")


def _ranks(table: pd.DataFrame, theirs: Sequence[str], has_tests: bool = False) -> list[Entry]:
    texts = table["rank"].map("{:.2f}".format)
    if has_tests:
        texts += " (" + table["wins"].astype(str) + "/" + table["losses"].astype(str) + ")"
    return list(map(beside, texts, theirs, table["rank"].round(9) == table["rank"].round(9).min()))


def table5(found: Findings) -> list[TextTable]:
    rows: list[Row] = []
    for metric in METRICS:
        scores = found.overall("table5", metric)
        is_best = (sign(metric) * scores).round(4).rank(axis=1, method="min", ascending=False) == 1
        for sampler, published in PUBLISHED["table5"][metric].items():
            theirs = dict(zip(("yeast", "enron", "bibtex"), published, strict=True))
            entries = [
                beside(f"{value:.4f}", theirs[dataset], is_best.at[dataset, sampler])
                for dataset, value in scores[sampler].items()
            ]
            rows.append((f"{TITLES[metric]}, {sampler}", entries))
    caption = (
        "MLkNN after LCOS with co-occurrence (ST), mutual information (MI) and learned correlation (CL)."
    )
    return [TextTable(caption, ["Method", *scores.index], rows)]


def _over_all_learners(found: Findings, study: str, samplers: list[str]) -> dict[str, list[Entry]]:
    return {
        TITLES[metric]: _ranks(found.ranking(study, metric, samplers), PUBLISHED[study][metric]["all"])
        for metric in METRICS[:2]
    }


def table6(found: Findings) -> list[TextTable]:
    caption = (
        "Average rank over the six learners. LCOS-LC has no guidance, LCOS-I no inner boundary, and LCOS-O "
        "no outer one."
    )
    return [
        TextTable(caption, ["Metric", *TABLE_6], list(_over_all_learners(found, "table6", TABLE_6).items()))
    ]


def table7(found: Findings) -> list[TextTable]:
    columns = _over_all_learners(found, "table7", TABLE_7)
    names = [name.replace(" guidance=", ", ") for name in TABLE_7]
    rows = [(name, entries) for name, *entries in zip(names, *columns.values(), strict=True)]
    caption = (
        "Average rank over the six learners. A rule names the correlation that selects a minority label, "
        "then a majority label; LCOS's is strong-weak."
    )
    return [TextTable(caption, ["Correlation and rule", *columns], rows)]


def outer_boundaries(found: Findings) -> dict[tuple[int, str], tuple[list[int], list[int]]]:
    """By minority label and kind of correlation: the labels that it has a boundary with, ours and theirs."""
    chosen = found.table("table8").query("is_outer").groupby(["p", "kind"])["q"].agg(list)
    published = {
        (int(p), kind): qs for kind, of_kind in PUBLISHED["table8"].items() for p, qs in of_kind.items()
    }
    return {key: (chosen.get(key, []), published.get(key, [])) for key in sorted({*chosen.index, *published})}


def table8(found: Findings) -> list[TextTable]:
    def named(labels: list[int]) -> str:
        return " ".join(f"y{q}" for q in labels) or "none"

    rows = [
        (f"y{p}, {kind}", [beside(named(ours), named(theirs))])
        for (p, kind), (ours, theirs) in outer_boundaries(found).items()
    ]
    caption = "The labels toward which each minority label of flags has an outer boundary."
    return [TextTable(caption, ["Label and correlation", "Toward"], rows)]
