"""A study's set-up, in the detail that a paper needs: its methods, their grids, the folds and the tests."""

from collections import Counter

from lcos_meka.report.tables import Entry, Row, TextTable
from lcos_meka.study.results import StudyResults
from lcos_meka.study.tuning import ONE_AT_A_TIME, Grid

_DRAWN = "drawn by iterative stratification (Sechidis, Tsoumakas and Vlahavas, 2011)"
_FOLDS = {
    "labels": f"The folds were {_DRAWN}, row by row",
    "groups": f"The folds were {_DRAWN}, and related rows stayed in one fold",
    "time": "The folds ran forward in time, each training on the rows before its test rows",
    "fold_column": "A column of the data gave the folds",
    "test": "A given test file was used",
}
TESTS = (
    "On one data set, p is that of the corrected resampled t-test over its folds (Nadeau and Bengio, "
    "2003). On several it is that of Wilcoxon's signed-rank test over their means: zero differences "
    "are dropped, equal ones share a rank, and p is exact. That test needs at least six data sets to "
    "find anything. All tests are two-sided. A pair of methods has one corrected p, which the text and "
    "the tables share. Holm's correction is over the tests against the reference if the pair includes it, "
    "and otherwise over all pairs; two samplers under one learner are corrected among that learner's. "
    "Ranks and diagrams follow Demšar (2006)."
)


def protocol(results: StudyResults) -> str:
    manifest = results.manifest
    sentences = [
        "A pipeline is a sampler followed by a learner.",
        f"Every pipeline got the same folds, with seed {manifest['seed']}.",
    ]
    kinds = {name: results.split(name)["by"] for name in manifest["datasets"]}
    for kind in dict.fromkeys(kinds.values()):
        names = [name for name in kinds if kinds[name] == kind]
        where = f", for {', '.join(names)}" if len(names) < len(kinds) else ""
        sentences.append(f"{_FOLDS[kind]}{where}.")
    for name, facts in manifest["datasets"].items():
        sentences += [f"In {name}: {how}" for how in facts.get("grouping", ())]
    sentences.append("Only training rows were resampled.")
    if manifest["hide_labels"]:
        sentences.append(f"{100 * manifest['hide_labels']:g}% of their labels were hidden.")
    return " ".join(sentences)


def conventions(results: StudyResults) -> str:
    without_auc = int(results.table["labels_without_auc"].fillna(0).max())
    return (
        "A label that is neither present nor predicted in a test fold scores 0 in the macro averages, "
        f"except in macro-AUC, which leaves out labels that lack either value (here at most {without_auc} "
        "in a fold). AP is average precision. In the ranking metrics a tie is an error. SMO's confidences "
        "are 0 or 1 unless it is given -M, so its AUC is balanced accuracy. An ensemble resamples inside "
        "its training, so that time counts as training and its rows are not listed as added."
    )


def methods_table(results: StudyResults) -> TextTable:
    """A folder of an earlier release lacks the learners' details, until its study is run again."""
    manifest = results.manifest
    rows: list[Row] = []
    for name, sampler in manifest["samplers"].items():
        cells = [sampler.get("text", name), "none", _grid_text(sampler.get("tune", {}))]
        rows.append((name, list(map(Entry, cells))))
    for name, text in manifest["learners"].items():
        cells = [text, "not recorded", "not recorded"]
        if details := manifest.get("learner_details", {}).get(name):
            cells = [text, ", ".join(details["base_learners"]) or "none", _grid_text(details["tune"])]
        rows.append((name, list(map(Entry, cells))))
    caption = "The samplers and learners. A parameter that is not named has its default."
    header = ["Name", "Method", "Base learner", "Grid"]
    return TextTable(caption, header, rows, "methods", layout="prose")


def chosen_table(results: StudyResults) -> TextTable | None:
    """None if nothing was tuned."""
    counts: dict[tuple[str, str, str], Counter[str]] = {}
    cells = results.complete
    first_learners = cells.groupby(["dataset", "sampler"])["learner"].transform("first")
    for cell, first_learner in zip(cells.itertuples(), first_learners, strict=True):
        of_sampler = results.manifest["samplers"][cell.sampler].get("tune", {})
        for parameter, value in cell.tuned.items():
            if parameter not in of_sampler:
                method = f"{cell.learner} after {cell.sampler}"
            elif cell.learner == first_learner:  # All learners share the sampler's choice.
                method = cell.sampler
            else:
                continue
            place = (cell.dataset, method, parameter.removeprefix("learner__"))
            counts.setdefault(place, Counter())[str(value)] += 1
    if not counts:
        return None
    rows = [
        (dataset, [Entry(method), Entry(parameter), Entry(_counts_text(values))])
        for (dataset, method, parameter), values in counts.items()
    ]
    caption = "The values that tuning chose, each with the number of folds that chose it."
    return TextTable(caption, ["Data set", "Method", "Parameter", "Values"], rows, "chosen", layout="prose")


def tuning(results: StudyResults) -> str:
    settings = results.manifest.get("tuning")
    if settings is None:
        return "Tuning used the training rows of each fold alone."
    if settings["search"] == ONE_AT_A_TIME:
        tried = "one parameter at a time"
    elif settings["max_candidates"]:
        tried = f"at most {settings['max_candidates']} random combinations"
    else:
        tried = "every combination"
    return (
        f"Tuning tried {tried}, and chose by {results.title(settings['metric'])} in {settings['repeats']} "
        f"\N{MULTIPLICATION SIGN} {settings['folds']} folds of each fold's training rows. "
        f"A sampler was judged with {settings['learner']}, and all learners then shared its rows."
    )


def _grid_text(grid: Grid) -> str:
    return "; ".join(f"{name}: {', '.join(map(str, values))}" for name, values in grid.items()) or "none"


def _counts_text(values: Counter[str]) -> str:
    return ", ".join(f"{value} ({count})" for value, count in values.most_common())
