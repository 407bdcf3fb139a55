"""Tables and data sets to Weka's `Instances` and back, in bulk."""

from collections.abc import Sequence
from dataclasses import replace

from jpype.nio import convertToDirectBuffer

from lcos_meka._utils.types import Instances, JavaObject
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.layout import meka_table
from lcos_meka.data.table import Table
from lcos_meka.java.jvm import call, java_bytes, java_class
from lcos_meka.messages.message import Message, message_parts, pack, unpack
from lcos_meka.messages.tables import read_table, table_fields
from lcos_meka.schema import remarks
from lcos_meka.schema.declared import declared_data
from lcos_meka.schema.flags import LabelOption


def to_java(table: Table) -> JavaObject:
    tables = java_class("lcosmeka.data.Tables")
    content = bytearray().join(message_parts(table_fields(table)))
    return tables.fromBytes(convertToDirectBuffer(content))  # Java reads it where it lies.


def java_message(fields: Message) -> JavaObject:
    return java_class("lcosmeka.bridge.Message").fromBytes(java_bytes(pack(fields)))


def from_java(instances: JavaObject) -> Table:
    table = _view_of(instances)
    return replace(table, matrix=table.matrix.copy())


def _view_of(instances: JavaObject) -> Table:
    return read_table(unpack(java_class("lcosmeka.data.Tables").toBytes(instances)))


def to_instances(data: Dataset) -> Instances:
    """Hand a data set to Weka, in its column order, with labels declared {0,1}.

    The relation gets MEKA's -C. Labels that are neither all first nor all last move to the front, and
    labels at the front set the class index, as MEKA expects.

    Parameters
    ----------
    data : Dataset
        The rows to hand over.

    Returns
    -------
    weka.core.dataset.Instances
        python-weka-wrapper3's; its `jobject` is Java's.

    Examples
    --------
    >>> from lcos_meka import make_imbalanced, to_instances
    >>> to_instances(make_imbalanced(50, random_state=0)).num_instances
    50
    """
    table = meka_table(data)
    instances = call("The data could not be handed to Weka", lambda: to_java(table))
    from weka.core.dataset import Instances

    return Instances(instances)


def from_instances(
    instances: Instances, labels: LabelOption = None, ignore: str | Sequence[str] = ()
) -> Dataset:
    """Read Weka's rows.

    Parameters
    ----------
    instances : Instances
        python-weka-wrapper3's, or Java's.
    labels : int, str, list of str or path, optional
        The label columns: a count (negative if they come last), their names, or a Mulan XML file. The
        default is the -C in the relation's name.
    ignore : str or list of str, optional
        Columns, such as IDs, to carry along without learning from them.

    Returns
    -------
    Dataset
        Its `notes` say what each column is used as.

    Examples
    --------
    >>> from lcos_meka import from_instances, make_imbalanced
    >>> from_instances(make_imbalanced(50, random_state=0).to_instances()).Y.shape
    (50, 6)
    """
    java = getattr(instances, "jobject", instances)
    table = call("The data could not be read from Weka", lambda: _view_of(java))
    data = declared_data(table, labels, ignore)
    return replace(data, notes=(*data.notes, *remarks.unknown_labels(data.Y, data.label_names)))
