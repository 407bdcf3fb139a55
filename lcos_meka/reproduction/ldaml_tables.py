"""The LDAML paper's tables. Our copy of it has lost their numbers, so few published figures stand beside."""

from contextlib import suppress

import pandas as pd

from lcos_meka.report.tables import Entry, TextTable
from lcos_meka.reproduction.findings import PUBLISHED, Findings, NotRun

FRAMES = ("LDAML", "LDAML-IMB")
_SCORES = ["macro_f1", "micro_f1", "macro_auc"]
_CELL = "as macro-F1 / micro-F1 / macro-AUC"


def framed(found: Findings) -> pd.DataFrame:
    """The means, by data set, learner and the frame around it, which is "alone" for none."""
    studies = []
    for study in ("ldaml", "ldaml-corel5k"):
        with suppress(NotRun):
            studies.append(found.means(study))
    if not studies:
        raise NotRun("ldaml")
    means = pd.concat(studies, ignore_index=True)
    names = means["learner"].str.extract(r"(?:(?P<frame>.+)\()?(?P<inner>\w+)").fillna("alone")
    return means.join(names).set_index(["dataset", "inner", "frame"])


def _scores(row: pd.Series) -> str:
    return " / ".join(f"{row[metric]:.3f}" for metric in _SCORES)


def learners(found: Findings) -> list[TextTable]:
    tables = []
    for dataset, of_dataset in framed(found).groupby("dataset", sort=False):
        theirs = PUBLISHED["ldaml"].get(dataset, {})
        rows = []
        for inner, frames in of_dataset.groupby("inner", sort=False):
            best = frames["macro_f1"].max() if len(frames) > 1 else None
            entries = [
                Entry(
                    f"{_scores(row)}, {row['fit_seconds']:.1f} s",
                    row["macro_f1"] == best,
                    theirs.get(row["learner"], ""),
                )
                for _, row in frames.iterrows()
            ]
            rows.append((inner, entries + [Entry("")] * (1 + len(FRAMES) - len(entries))))
        caption = f"{dataset} with two topics, {_CELL}, and the time to train."
        if theirs:
            caption += " The published macro-F1 scores a label that is neither present nor predicted as 1."
        tables.append(TextTable(caption, ["Learner", "Alone", *FRAMES], rows))
    return tables


def by_topics(found: Findings) -> pd.DataFrame:
    """The means, by frame and number of topics. BR alone has neither."""
    means = found.means("ldaml-topics")
    return means.join(means["learner"].str.extract(r"(?P<frame>.+)\(BR\) n_topics=(?P<topics>\d+)"))


def topics(found: Findings) -> list[TextTable]:
    means = by_topics(found)
    rows = [
        (count, [Entry(_scores(row)) for _, row in frames.iterrows()])
        for count, frames in means.groupby("topics", sort=False)
    ]
    caption = f"BR in each frame on CAL500, {_CELL}. Alone it has {_scores(means.iloc[0])}."
    return [TextTable(caption, ["Topics", *FRAMES], rows)]
