"""Weka's rows as a `Dataset`."""

from dataclasses import replace

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.table import Table
from lcos_meka.schema.cells import Declared
from lcos_meka.schema.flags import Flags, LabelOption, Names
from lcos_meka.schema.infer import infer
from lcos_meka.schema.label_columns import own_columns


def declared_data(table: Table, labels: LabelOption, ignore: Names = ()) -> Dataset:
    """Every attribute stays a column. Weka has no flag to ask for one, so what it declares is asked for."""
    cells = Declared(table)
    inferred = infer(cells, Flags(labels, ignore=ignore), is_asked=True)
    columns = {column.name: column for column in inferred.schema.columns}
    for name in own_columns(cells.names).values():  # Weka's learners know nothing of weights in a column.
        columns[name] = table.columns[cells.names.index(name)].carried_as("ignored")
    in_order = [columns.pop(name) for name in cells.names]
    return inferred._replace(schema=replace(inferred.schema, columns=(*in_order, *columns.values()))).read(
        cells
    )
