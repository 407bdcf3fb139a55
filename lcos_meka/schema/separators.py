"""What stands between the tags of a cell. A mark that may stand inside a tag must show that it does not."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.names import fold
from lcos_meka.schema.flags import flag

LINE_BREAKS = ("\n", "\r")
_FIRM = ("|\uff5c", ";\uff1b", ",\uff0c\u3001", "\t")
"""These part tags wherever they occur, also in their wide forms. The first that does is the column's."""
_MARK = re.compile(r"(?<=[\w+#)])\s*(?:[^\w\s()]|_)+\s*(?=\w)")
_WORD_BETWEEN = re.compile(r"(?= (\w+) )")
_PART_OF_A_NAME = "-_.'"
_MOST_CELLS = 5000
_MOST_MARKS = 5
# Where tags have a long tail, most cells have one that stands nowhere else.
_SHARE_OF_PLAIN_COMBINATIONS = 0.1
_SHARE_OF_COMBINED_LABELS = 1 / 3


def firm_separators(texts: Sequence[str]) -> tuple[str, ...]:
    whole = "\0".join(texts)
    present = [marks for marks in (*_FIRM, LINE_BREAKS) if any(mark in whole for mark in marks)]
    if present:
        return tuple(dict.fromkeys([*present[0], *LINE_BREAKS]))
    return ()


def weak_separator(texts: Sequence[str], name: str) -> tuple[str, ...]:
    """A mark such as a space or a slash, if the pieces plainly recur as tags. Refused if they only may."""
    cells = sorted(set(map(fold, texts)))
    marks = _marks(cells)
    plain = {mark: _plain_combinations(cells, mark) for mark in marks}
    if any(plain.values()):
        return (max(marks, key=lambda mark: (len(plain[mark]), len(mark))),)
    if all(re.fullmatch(r"[\d ]+", cell) for cell in cells):  # Class numbers, or the places of a vector.
        return (" ",)
    for mark in marks:
        if mark not in _PART_OF_A_NAME and _may_part_tags(cells, mark):
            example = next(text for text in texts if mark in text)
            raise DataError(
                f"In {name!r}, {example!r} may be one tag or several. If {mark!r} parts tags, give "
                f"{flag(tag_separator=mark)}. If each cell is one tag, give {flag(tag_separator='|')}."
            )
    return ()


def check_one_separator(tags: Sequence[str], separator: str, name: str) -> list[str]:
    """Refuse many labels that are combinations of others, as where two people typed the tags. Note a few."""
    known = set(tags)
    found = []
    for mark in _marks(tags):
        compounds = [tag for tag in tags if mark in tag]
        combined = [tag for tag in compounds if known.issuperset(map(str.strip, tag.split(mark)))]
        is_firm = mark.strip() and mark.strip() in "".join(_FIRM)
        if is_firm:
            enough = len(compounds) / 2
        else:
            enough = max(1, _SHARE_OF_COMBINED_LABELS * len(tags))
        if len(combined) > enough:
            raise DataError(
                f"{name!r} parts tags by {separator!r} and by {mark!r} ({combined[0]!r}). Part them all in "
                f"one way. If that is a whole tag, give {flag(tag_separator=separator)}."
            )
        found += combined
    if found:
        return [f"These labels look like combinations of others: {listing(found, 5)}."]
    return []


def _marks(cells: Sequence[str]) -> list[str]:
    """The commonest signs between words; a word that never opens or ends a cell, as "and"; and a space."""
    some = cells[:: len(cells) // _MOST_CELLS + 1]
    signs = Counter(mark for cell in some for mark in set(_MARK.findall(cell)))
    at_ends = {word for cell in some for word in (cell.partition(" ")[0], cell.rpartition(" ")[2])}
    words = Counter(word for cell in some for word in set(_WORD_BETWEEN.findall(cell)) - at_ends)
    joiners = [f" {word} " for word, _ in words.most_common(1)]
    return [*(mark for mark, _ in signs.most_common(_MOST_MARKS)), *joiners, " "]


def _pieces(cells: Sequence[str], mark: str) -> set[frozenset[str]]:
    return {frozenset(filter(None, map(str.strip, cell.split(mark)))) for cell in cells}


def _recurring(compounds: Collection[frozenset[str]]) -> set[str]:
    uses = Counter(piece for pieces in compounds for piece in pieces)
    return {piece for piece, count in uses.items() if count > 1}


def _may_part_tags(cells: Sequence[str], mark: str) -> bool:
    """Whether most cells with the mark share a piece with another. One word, as in "Class 1", is too few."""
    sets = _pieces(cells, mark)
    compounds = [pieces for pieces in sets if len(pieces) > 1]
    shared = _recurring(sets)
    is_one_word = mark == " " and len(shared) == 1 and frozenset(shared) not in sets
    return not is_one_word and 2 * sum(bool(pieces & shared) for pieces in compounds) > len(compounds)


def _plain_combinations(cells: Sequence[str], mark: str) -> list[frozenset[str]]:
    """The cells with two pieces that are tags of their own: each stands alone, or the rest do without it.

    "science fiction" may be one such by chance, so its pieces must be in other combinations too.
    """
    sets = _pieces(cells, mark)
    compounds = [pieces for pieces in sets if len(pieces) > 1]

    def is_combination(pieces: frozenset[str]) -> bool:
        alone = sum(frozenset([piece]) in sets for piece in pieces)
        optional = sum(pieces - {piece} in sets for piece in pieces)
        return max(alone, optional) > 1

    found = list(filter(is_combination, compounds))
    is_no_accident = _recurring(found) or any(map(_recurring(compounds).issuperset, found))
    if is_no_accident and len(found) >= _SHARE_OF_PLAIN_COMBINATIONS * len(compounds):
        return found
    return []
