"""Columns that must be neither learned from nor dropped unasked, as their cells beside the labels show."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import bdtrc

from lcos_meka._utils.errors import DataError
from lcos_meka.data.measures import label_set_ids
from lcos_meka.data.names import fold
from lcos_meka.data.table import Column
from lcos_meka.schema.cells import Cells, Declared, RawColumn
from lcos_meka.schema.contents import HARDLY_RECURS
from lcos_meka.schema.flags import flag
from lcos_meka.schema.kinds import MOST_NOMINAL_VALUES, NUMBERS_THE_ROWS
from lcos_meka.schema.tags import incidence

MAY_GIVE_AWAY = "may give the labels away"
_FEWEST_ROWS = 20  # On fewer, a column agrees with the labels by chance.
_MOST_ROWS = 3000
# More columns than this that each follow from the labels are good features, as a protein's motifs are.
_MOST_CODES = 10
_WORD = re.compile(r"[^\W_]+[+#]*")  # C, C++ and C# are three tags.
_NO_LABEL = {"and", "none", "nan", "na", "null"}
_ROWS_OF_TEXT = 300
_NEARLY_ALWAYS = 0.95  # Not always, since a typed column has slips.
# Text says more than the labels if their names are a smaller share of it, and it has more other words.
_SHARE_OF_NAMES = 1 / 3
_WORDS_OF_A_TEMPLATE = 12
_STRONG_CORRELATION = 0.4
_CHANCE_OF_A_FALSE_ALARM = 1e-4  # Very small, since an alarm stops the user.

Words = tuple[str, ...]


def with_giveaways_marked(
    cells: Cells,
    columns: dict[int, Column],
    labels_of: Callable[[np.ndarray], np.ndarray],
    label_names: Sequence[str],
) -> dict[int, Column]:
    """The columns, by their positions, that the labels show in another light."""
    suspects = {j: column for j, column in columns.items() if _is_suspect(cells, j, column)}
    if not suspects or not label_names:
        return {}
    rows = np.random.default_rng(0).choice(len(cells), min(len(cells), _MOST_ROWS), replace=False)
    Y = labels_of(rows)
    is_labelled = ~np.isnan(Y).all(axis=1)
    if is_labelled.sum() < _FEWEST_ROWS:
        return {}
    evidence = _Evidence(rows[is_labelled], Y[is_labelled] == 1, label_names)
    is_alone = sum(column.content != "id" for column in columns.values()) == 1
    marked = {}
    for j, column in suspects.items():
        if column.content == "id":
            marked[j] = evidence.as_a_key(column, cells[j])
            continue
        has_words = column.content is not None or len(column.values) > 2
        if has_words and not (is_alone and column.content == "text"):  # Its words are all there is.
            column = evidence.as_names(column, cells[j])
        if column.content in (None, "category"):
            marked[j] = evidence.as_a_code(column, cells[j])
        else:
            marked[j] = column
    codes = [j for j, column in marked.items() if column.content == "doubtful" and column.notation != "text"]
    if len(codes) <= _MOST_CODES:
        return marked
    return marked | {j: columns[j] for j in codes}


def _is_suspect(cells: Cells, position: int, column: Column) -> bool:
    """Measurements are not, and nor are the words of a sparse table."""
    if column.role == "carried":
        return column.content in ("text", "list", "category") or column.reason in (
            HARDLY_RECURS,
            NUMBERS_THE_ROWS,
        )
    if isinstance(cells, Declared):
        matrix = cells.table.matrix
        return not sparse.issparse(matrix) and not np.any(matrix[:_FEWEST_ROWS, position] % 1 > 0)
    numbers = cells[position].numbers
    return column.kind == "nominal" or (numbers is not None and not np.any(numbers[:_FEWEST_ROWS] % 1 > 0))


class _Evidence:
    """Some rows in a random order, and which labels each `has`."""

    def __init__(self, rows: np.ndarray, has: np.ndarray, label_names: Sequence[str]) -> None:
        self._rows = rows
        self._has = has
        self._sets = label_set_ids(has)
        self._label_of = _spellings(label_names)
        # One small category may well decide between three outcomes.
        self._has_many_outcomes = has.shape[1] > 2 or self._sets.max() > 2

    def as_a_code(self, column: Column, raw: RawColumn) -> Column:
        """Doubtful if it and the labels are a function of each other, either way round."""
        if raw.numbers is None:
            codes = raw.codes[self._rows]
        else:
            codes = pd.factorize(raw.numbers[self._rows])[0]
        kind = "numeric" if column.kind == "numeric" else "nominal"
        if not self._has_many_outcomes:
            return column
        if _settles(self._sets, codes):
            return column.carried_as(
                "doubtful", "it follows from the labels, as their sum or a code does", kind
            )
        is_category = kind == "nominal" or codes.max() < MOST_NOMINAL_VALUES
        if is_category and _settles(codes, self._sets):
            return column.carried_as("doubtful", "it alone settles the labels", kind)
        return column

    def as_names(self, column: Column, raw: RawColumn) -> Column:
        """Unused if it holds the names of each row's labels and nothing else; doubtful if little else."""
        has = self._has[:_ROWS_OF_TEXT]
        named = np.zeros(has.shape, dtype=bool)
        others = []
        for row, text in enumerate(self._texts(raw, _ROWS_OF_TEXT)):
            labels, words = _parted(_words(text), self._label_of)
            named[row, labels] = True
            others += [word for word in words if word not in _NO_LABEL]
            if row == _FEWEST_ROWS and (named != has)[:row].any(axis=1).sum() > _FEWEST_ROWS / 2:
                return column
        is_right = (named == has).all(axis=1)[has.any(axis=1)]
        if len(is_right) < _FEWEST_ROWS or is_right.mean() < _NEARLY_ALWAYS or self._sets.max() == 0:
            return column
        if len(others) <= (1 - _NEARLY_ALWAYS) * len(has):
            return column.carried_as("labels", "it holds the names of the row's labels, and nothing else")
        others = list(filter(str.isalpha, others))
        says_more = named.sum() < _SHARE_OF_NAMES * (named.sum() + len(others))
        if column.content == "text" and says_more and len(set(others)) > _WORDS_OF_A_TEMPLATE:
            return column
        return column.carried_as("doubtful", "it names each row's labels", "text")

    def as_a_key(self, column: Column, raw: RawColumn) -> Column:
        """Doubtful if it looks like a key, and yet its size or some of its letters predict a label."""
        numbers = raw.numerals.values(".")[raw.codes] if raw.numbers is None else raw.numbers
        if np.isnan(numbers).mean() > 0.5:
            letters = (re.sub(r"\d+", "0", f" {text} ") for text in self._texts(raw, 3 * _ROWS_OF_TEXT))
            terms = [{text[j : j + size] for size in (1, 2, 3) for j in range(len(text))} for text in letters]
        else:
            tenths = pd.Series(numbers[self._rows]).rank(pct=True).mul(10).fillna(0).astype(int)
            terms = [{f"{low}-{high}" for low in range(t + 1) for high in range(t, 11)} for t in tenths]
        if not _predict_a_label(terms, self._has[: len(terms)]):
            return column
        kind = "text" if raw.numbers is None else "numeric"
        return column.carried_as("doubtful", f"{column.reason}, and yet it predicts a label", kind)

    def _texts(self, raw: RawColumn, count: int) -> list[str]:
        return raw.distinct.take(raw.codes[self._rows[:count]]).to_pylist()


def check_settled(columns: Iterable[Column]) -> None:
    """Whatever learns calls this first."""
    doubtful = [column for column in columns if column.content == "doubtful"]
    if not doubtful:
        return
    causes = " ".join(f"{column.name!r} {MAY_GIVE_AWAY}: {column.reason}." for column in doubtful)
    kinds = {
        column.notation: [c.name for c in doubtful if c.notation == column.notation] for column in doubtful
    }
    raise DataError(
        f"{causes} If new rows will not have it before their labels are known, give "
        f"{flag(ignore=[column.name for column in doubtful])}. To learn from it, give {flag(**kinds)}. "
        "In Python these are keywords of load, which takes a frame too."
    )


def _settles(cause: np.ndarray, effect: np.ndarray) -> bool:
    """Whether two rows with one `cause` hardly ever differ in their `effect`, though any two often do."""
    order = np.argsort(cause, kind="stable")
    is_pair = np.diff(cause[order]) == 0
    differing = np.count_nonzero(np.diff(effect[order])[is_pair])
    by_chance = np.count_nonzero(np.diff(effect)) * is_pair.mean()
    return bool(by_chance >= _FEWEST_ROWS and differing <= (1 - _NEARLY_ALWAYS) * by_chance)


def _predict_a_label(terms: list[set[str]], has: np.ndarray) -> bool:
    """Whether some term of the rows goes closely with some label, and not by chance."""
    holds = incidence(terms, {term: j for j, term in enumerate(set().union(*terms))})
    holds = holds[:, holds.getnnz(axis=0) >= _FEWEST_ROWS / 2].astype(float)
    with_term = holds.getnnz(axis=0)[:, None]
    share = has.mean(axis=0)
    both = holds.T @ has
    spread = np.sqrt(with_term * (1 - with_term / len(has)) * len(has) * share * (1 - share))
    is_strong = both - with_term * share > _STRONG_CORRELATION * spread
    chance = bdtrc(both - 1, with_term, share)
    return bool(np.any(is_strong & (chance * both.size < _CHANCE_OF_A_FALSE_ALARM)))


def _words(text: str) -> Words:
    return tuple(_WORD.findall(fold(text)))


def _spellings(names: Sequence[str]) -> dict[str, dict[Words, int]]:
    """Each label's number by its words, and those by their first. A prefix of all names is optional."""
    words = list(map(_words, names))
    differs = (len(set(at_place)) > 1 for at_place in zip(*words, strict=False))
    shared = next((place for place, is_own in enumerate(differs) if is_own), 0)
    label_of: dict[str, dict[Words, int]] = {}
    for start in (shared, 0):
        for j, of_name in enumerate(words):
            if of_name[start:]:
                label_of.setdefault(of_name[start], {})[of_name[start:]] = j
    return label_of


def _parted(words: Words, label_of: dict[str, dict[Words, int]]) -> tuple[list[int], list[str]]:
    """The labels that the words name, and the other words. Of two names that fit, the longer counts."""
    labels = []
    others = []
    while words:
        named = label_of.get(words[0], {})
        name = max((name for name in named if words[: len(name)] == name), key=len, default=())
        if name:
            labels.append(named[name])
        else:
            others.append(words[0])
        words = words[len(name) or 1 :]
    return labels, others
