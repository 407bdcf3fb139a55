"""The limits and the metrics' names, from the code."""

from lcos_meka.classifiers.metrics import METRICS
from lcos_meka.data import label_xml
from lcos_meka.formats import compression, libsvm
from lcos_meka.models import saved
from lcos_meka.schema.tag_forms import MOST_TAGS


def limits() -> str:
    lines = [
        f"A data file, or what it expands to: {compression.MAX_BYTES >> 20} MiB.",
        f"A label XML file: {label_xml.MAX_BYTES >> 20} MiB, nested {label_xml.MAX_DEPTH} deep.",
        f"Different tags: {MOST_TAGS:,}.",
        f"A LIBSVM index: {libsvm.MOST_FEATURES:,}.",
        f"A saved model, expanded: {saved.MOST_BYTES >> 30} GiB.",
    ]
    return "\n".join(f"- {line}" for line in lines)


def metrics() -> str:
    return f"Every cell stores {', '.join(f'`{name}`' for name in METRICS)}."


TABLES = {"limits": limits, "metrics": metrics}
