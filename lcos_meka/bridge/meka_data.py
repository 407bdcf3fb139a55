"""The rows that a MEKA classifier sends: the labels are first, and the class index counts them."""

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.labels import encode_label, find_labels, ignored
from lcos_meka.messages.kinship import with_kinship
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import read_table


def meka_data(request: Message) -> Dataset:
    table = read_table(request)
    labels = find_labels(table, dict.fromkeys(table.names[: table.class_index]))
    for column in table.columns[: table.class_index]:
        if encode_label(column, np.ones(1))[0] != 1:
            raise DataError(
                f"The label {column.name!r} is declared {{{','.join(column.values)}}}, and MEKA takes the "
                "second value for on. Declare it {0,1}, as lcos-meka explorer does for a file that it opens."
            )
    return with_kinship(Dataset.from_table(table, labels, ignored(table, request.get("ignore", [""])[0])))
