"""The rows that a MEKA classifier sends: the labels are first, and the class index counts them."""

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.dataset import Dataset
from lcos_meka.messages.kinship import with_kinship
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import read_table
from lcos_meka.schema.declared import declared_data
from lcos_meka.schema.label_values import declared_cells


def meka_data(request: Message) -> Dataset:
    table = read_table(request)
    data = declared_data(table, table.class_index, request.get("ignore", [""])[0])
    for column in data.schema.labels:
        if declared_cells(np.ones(1), column, data.schema)[0] != 1:
            raise DataError(
                f"The label {column.name!r} is declared {{{','.join(column.values)}}}, and MEKA takes the "
                "second value for on. Declare it {0,1}, as lcos-meka explorer does for a file that it opens."
            )
    return with_kinship(data, request)
