"""An evaluation as a page with each label's curve and worst mistakes, and as CSV and JSON."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import jinja2
import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

from lcos_meka._utils.atomic import write_atomically
from lcos_meka._utils.records import Fields, Record
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.evaluation import LABEL_COLUMNS
from lcos_meka.classifiers.metrics import METRICS
from lcos_meka.data.dataset import Dataset
from lcos_meka.schema.texts import guarded_csv

OUTPUTS = ("report.html", "labels.csv", "scores.json")
_MOST_STEPS = 200
_MISTAKES_SHOWN = 5
_CELLS_SHOWN = 3
_CHARACTERS_SHOWN = 140


def write_evaluation(
    folder: Path,
    title: str,
    found: Fields,
    rows: Dataset,
    numbers: np.ndarray,
    prediction: Prediction,
    notes: Sequence[str],
) -> None:
    """`numbers` count the rows as their file does."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
    )
    labels = zip(found["labels"], rows.Y.T, prediction.labels.T, prediction.confidences.T, strict=True)
    details = {
        name: {"curve": _curve(truth, confidences), "mistakes": _mistakes(truth, answers, confidences)}
        for name, truth, answers, confidences in labels
    }
    page = environment.get_template("evaluation.html").render(
        title=title,
        found=found,
        metrics=METRICS,
        columns=LABEL_COLUMNS,
        details=details,
        excerpts=_excerpts(rows),
        numbers=numbers,
        notes=notes,
    )
    table = pd.DataFrame([{"label": name, **figures} for name, figures in found["labels"].items()])
    contents: list[str | bytes] = [page, guarded_csv(table), json.dumps(found, indent=2) + "\n"]
    for name, content in zip(OUTPUTS, contents, strict=True):
        write_atomically(folder / name, content)


def _mistakes(
    truth: np.ndarray, answers: np.ndarray, confidences: np.ndarray
) -> dict[str, tuple[int, list[object]]]:
    """Of each kind its count, and the rows of which the model was surest, with their confidences."""
    rising = np.argsort(confidences, kind="stable")
    missed = rising[(truth == 1)[rising] & (answers == 0)[rising]]
    false = rising[(truth == 0)[rising] & (answers == 1)[rising]][::-1]
    return {
        kind: (len(rows), [(row, confidences[row]) for row in rows[:_MISTAKES_SHOWN].tolist()])
        for kind, rows in {"Missed": missed, "False alarms": false}.items()
    }


def _excerpts(rows: Dataset) -> Callable[[int], str]:
    """What tells a row from others: its first carried column, such as an ID, and its longest texts."""
    columns = [column for column in rows.columns if column.content not in (None, "vector")]
    lengths = [np.mean([len(text) for text in column.values[:100]] or [0]) for column in columns]
    shown = sorted(range(len(columns)), key=lambda j: (j > 0, -lengths[j]))[:_CELLS_SHOWN]
    texts = [rows.texts(columns[j]) for j in sorted(shown)]

    def excerpt(row: int) -> str:
        cells = (of_column[row] for of_column in texts if of_column[row])
        return " · ".join(text[:_CHARACTERS_SHOWN] + "…" * (len(text) > _CHARACTERS_SHOWN) for text in cells)

    return excerpt


def _curve(truth: np.ndarray, confidences: np.ndarray) -> Record | None:
    """An SVG path in a square of 100, whose area is the average precision, and the label's share of rows."""
    known = ~np.isnan(truth)
    if not np.any(truth == 1):
        return None
    precision, recall, _ = precision_recall_curve(truth[known], confidences[known])
    precision = precision[::-1]
    recall = recall[::-1]
    steps = np.flatnonzero(np.diff(recall) > 0) + 1
    steps = steps[np.unique(np.linspace(0, len(steps) - 1, _MOST_STEPS).round().astype(int))]
    corners = [f"{100 - 100 * precision[step]:.1f}H{100 * recall[step]:.1f}" for step in steps]
    return {"path": "M0 " + "V".join(corners), "share": truth[known].mean()}
