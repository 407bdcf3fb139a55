"""What a table's columns mean, as a value that can be printed, compared and stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lcos_meka._utils.records import Fields, Record
from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.data.table import LEARNED_FROM, Column, label_column

USES = {
    "text": "free text",
    "list": "lists",
    "date": "dates",
    "vector": "vectors of numbers",
    "category": "categories",
    "numeric": "numbers",
}
"""What a column can be used as, in words."""


@dataclass(frozen=True, repr=False)
class Schema(Stored):
    """What each column of a table is, how its cells are parsed, and why. Printing it says so.

    Get one from `Dataset.schema` or a fitted model's `schema_`, and give it to `load` to read another
    file as the first was read. It holds names and nominal values, and no other cell.

    Attributes
    ----------
    columns : tuple of Column
        Each has a `name`, a `role` ("feature", "label" or "carried") and a `reason`. A feature has a
        `kind`, and a nominal one its `values`. A carried one has a `content`, such as "text" or "id".
    decimal, empty_label, minus_one_label : str or None
        The decimal mark, and what an empty label and one of -1 mean. None where the table had no such cell.
    tag_columns, tag_separators : tuple of str
        The columns that hold the labels as tags, and what stands between those.
    tag_layout : {"names", "flags", "places"}
        A cell names its tags, maps each to 0 or 1, or has a place for each.
    joined_by, grouped_by : tuple of str
        Lines with the same value in these columns are one row, or stay in one fold.
    groups, time : str or None
        The columns that were stated to say which rows belong together, and which are later.
    left_out : tuple of str
        Columns that are not read at all, such as labels with too few rows.
    options : dict
        The flags by which the file was opened, such as its encoding. They do not count in a comparison.

    Examples
    --------
    >>> import pandas as pd
    >>> from lcos_meka import load
    >>> frame = pd.DataFrame({"plot_id": [7, 8, 9], "ph": [4.5, 6.1, 5.2], "moss": [1, 0, 1]})
    >>> print(load(frame, labels="moss").schema)
    plot_id  not used: it is named like an ID
    ph       numbers
    moss     label
    """

    _kind = "schema"
    _state = named_alike(
        *("columns", "decimal", "empty_label", "minus_one_label"),
        *("tag_columns", "tag_separators", "tag_layout", "joined_by", "grouped_by"),
        *("groups", "time", "left_out", "options"),
    )

    columns: tuple[Column, ...] = ()
    decimal: str | None = None
    empty_label: str | None = None
    minus_one_label: str | None = None
    tag_columns: tuple[str, ...] = ()
    tag_separators: tuple[str, ...] = ()
    tag_layout: str = "names"
    joined_by: tuple[str, ...] = ()
    grouped_by: tuple[str, ...] = ()
    groups: str | None = None
    time: str | None = None
    left_out: tuple[str, ...] = ()
    options: Fields = field(default_factory=dict, compare=False)

    @classmethod
    def of_model(cls, inputs: Sequence[Column], label_names: Sequence[str] = ()) -> "Schema":
        """For a model or a feature step that holds only the columns that it learned from."""
        vectors = dict.fromkeys(column.source for column in inputs if column.made_of == "vector")
        sources = (Column(name).carried_as("vector") for name in vectors)
        return cls((*inputs, *sources, *map(label_column, label_names)))

    @property
    def labels(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role == "label")

    @property
    def label_names(self) -> list[str]:
        return [label.name for label in self.labels]

    @property
    def features(self) -> tuple[Column, ...]:
        """The columns of X."""
        return tuple(column for column in self.columns if column.role == "feature")

    @property
    def feature_names(self) -> list[str]:
        """Of the table's own columns that are not labels, used or not."""
        return [column.name for column in self.columns if column.role != "label" and not column.made_of]

    @property
    def used_names(self) -> list[str]:
        """Of the table's own columns that a model learns from."""
        return [column.name for column in self.columns if use_of(column) in USES and not column.made_of]

    def for_predicting(self) -> "Schema":
        """It reads rows whatever they have in place of the labels."""
        others = tuple(column for column in self.columns if column.role != "label")
        labels = (column.source or column.name for column in self.labels if not self.tag_columns)
        return replace(self, columns=others, left_out=(*self.left_out, *labels))

    def for_learners(self) -> "Schema":
        """It reads only what a model needs, and gives one row for each line."""
        needed = (*LEARNED_FROM, "vector")
        columns = tuple(c for c in self.columns if c.role == "feature" or c.content in needed)
        return Schema(columns, self.decimal)

    def __repr__(self) -> str:
        return f"Schema({len(self.feature_names)} features, {len(self.labels)} labels)"

    def __str__(self) -> str:
        own = [column for column in self.columns if not column.made_of]
        width = max((len(column.name) for column in own), default=0)
        uses = {**USES, "label": "label"}
        lines = (
            f"{column.name:{width}}  {uses.get(use_of(column), 'not used')}: {column.reason}"
            for column in own
        )
        return "\n".join(line.removesuffix(": ") for line in lines)

    def __setstate__(self, state: Record) -> None:
        """A saved model gives its tuples back as lists."""
        vars(self).update({name: tuple(v) if isinstance(v, list) else v for name, v in state.items()})


def use_of(column: Column) -> str:
    """One of `USES`, "label", or what an unused column holds."""
    if column.role == "label":
        return "label"
    return column.content or ("category" if column.kind == "nominal" else "numeric")
