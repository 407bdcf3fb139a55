"""Finding which rows are related. It may guess, since keeping rows together only makes a score cautious."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.groups import can_fill_folds, group_numbers, joined
from lcos_meka.data.kinship.kinship import Kinship
from lcos_meka.folds.copies import are_clusters, copy_groups
from lcos_meka.folds.points import View, cell_view, number_view, text_view
from lcos_meka.folds.runs import FEWEST_BLOCKS, runs_in
from lcos_meka.schema.dates import DAY_FIRST, days_of

_WAY_OUT = "--independent-rows (independent_rows=True) parts them like any others."


def related(data: Dataset) -> Dataset:
    """With its `kinship`. Call it before text and dates are made into features, where that can be done."""
    if data.kinship is not None:
        return data
    return replace(data, kinship=kinship_of(data))


def kinship_of(data: Dataset, with_runs: bool = True) -> Kinship:
    """Added rows take no part: their parents say where they belong."""
    if data.kinship is not None and with_runs:
        return data.kinship
    originals = data.original_rows
    found = _found(data if len(originals) == len(data) else data.take(originals), with_runs)
    groups = len(data) + np.arange(len(data))
    places = np.zeros(len(data), dtype=int)
    groups[originals] = found.groups
    places[originals] = found.places
    return replace(found, groups=groups, places=places)


def _found(data: Dataset, with_runs: bool) -> Kinship:
    if data.times is not None:
        return _in_time(data, data.times)
    rows = np.arange(len(data))
    kinship = Kinship(rows if data.groups is None else group_numbers(data.groups, len(data)), rows)
    if data.read_by.grouped_by:
        note = (
            f"Rows with the same {listing(data.read_by.grouped_by)} are kept together, so scores are "
            "those on new IDs. --groups names another column."
        )
        kinship = replace(kinship, notes=(note,))
    if not data.independent_rows and len(data) > 2:
        has = data.Y == 1
        views = [view for view in (text_view(data), number_view(data)) if view]
        for view in filter(None, (cell_view(data), *views)):  # The surest first.
            kinship = _with_copies(kinship, view, has)
        if with_runs:
            kinship = _with_runs(kinship, data, has, views)
    return replace(kinship, notes=(*kinship.notes[:-1], *(f"{n} {_WAY_OUT}" for n in kinship.notes[-1:])))


def _with_copies(kinship: Kinship, view: View, has: np.ndarray) -> Kinship:
    copies = copy_groups(view.points, view.largest_radius)
    if copies is None or are_clusters(copies, has):
        return kinship
    groups = joined(kinship.groups, group_numbers(copies, len(copies)))
    if groups.max() == kinship.groups.max() or not can_fill_folds(groups):
        return kinship
    sizes = np.bincount(copies)
    note = (
        f"{sizes[sizes > 1].sum():,} rows repeat each other, exactly or nearly, in {view.name}. They are "
        f"kept together in {np.sum(sizes > 1):,} group(s) of copies."
    )
    return replace(kinship, groups=groups, notes=(*kinship.notes, note))


def _with_runs(kinship: Kinship, data: Dataset, has: np.ndarray, views: list[View]) -> Kinship:
    """A group counts as its first row, or its own rows would pass for a run."""
    firsts = np.unique(kinship.groups, return_index=True)[1]
    for date, order in _orders(data, np.sort(firsts)):
        runs = runs_in(order, has, [view.points for view in views], is_dated=date is not None)
        if runs is None:
            continue
        of_group = np.empty(len(order), dtype=int)
        of_group[kinship.groups[order]] = np.arange(len(order))
        places = of_group[kinship.groups]
        which = "the file's order" if date is None else f"the order of {date!r}"
        note = (
            f"In {which}, consecutive rows resemble each other, so folds are made of "
            f"{runs.blocks.max() + 1:,} blocks of them. To test on later rows only, give --time."
        )
        return Kinship(runs.blocks[places], places, runs.gap, (*kinship.notes, note))
    return kinship


def _orders(data: Dataset, rows: np.ndarray) -> Iterator[tuple[str | None, np.ndarray]]:
    """These rows in the order of each date, with its name, and then as they stand."""
    shuffled = np.random.default_rng(0).permutation(rows)  # Rows of one day may be sorted by their labels.
    for column in data.sources:
        if column.content == "date":
            days = days_of(data.texts(column), column.notation == DAY_FIRST)
            yield column.name, shuffled[np.argsort(days[shuffled], kind="stable")]
    yield None, rows


def _in_time(data: Dataset, times: np.ndarray) -> Kinship:
    """Later rows are the fresh ones, whatever they repeat. The blocks are for an ensemble's members."""
    name = data.read_by.time
    if data.groups is not None and not data.read_by.grouped_by:
        raise DataError("--time and --groups both say which rows are tested together. Give one of them.")
    missing = np.flatnonzero(np.isnan(times))
    if len(missing):
        raise DataError(
            f"{name!r} has no time in {len(missing):,} row(s), first in data row {missing[0] + 1}. "
            "Fill them in, remove those rows, or leave --time out."
        )
    places = np.searchsorted(np.sort(times), times)
    note = f"Rows are tested only after training on those that are earlier by {name!r}."
    return Kinship(places * FEWEST_BLOCKS // len(times), places, notes=(note,))
