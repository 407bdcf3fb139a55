"""ARFF text to a table and back, by Weka's own reader and writer."""

import re
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import jpype

from lcos_meka.data.table import Column, Table
from lcos_meka.java.instances import from_java, to_java
from lcos_meka.java.jvm import call, java_bytes, java_class

# Weka's writer leaves these unquoted, or escapes them in a way that its reader does not undo.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_locale_lock = threading.Lock()


def parse_arff(text: bytes, name: str) -> Table:
    arff = java_class("lcosmeka.data.Arff")
    return call(f"Weka cannot read {name}", lambda: from_java(arff.read(java_bytes(text))))


def arff_text(table: Table) -> bytes:
    marker = f"{uuid.uuid4().hex} "  # The space makes Weka quote the text.

    def marked(text: str) -> str:
        return _CONTROL.sub(lambda found: f"{marker}{ord(found[0]):03o}", text)

    def with_marks(column: Column) -> Column:
        return replace(column, name=marked(column.name), values=tuple(map(marked, column.values)))

    has_control = _CONTROL.search(
        "".join([table.relation, *(c.name + "".join(c.values) for c in table.columns)])
    )
    if has_control:
        table = replace(table, relation=marked(table.relation), columns=tuple(map(with_marks, table.columns)))
    # Weka rounds the numbers inside a relational value, so the rows hold those as ready text.
    as_text = tuple(replace(c, kind="string") if c.kind == "relational" else c for c in table.columns)

    def write() -> bytes:
        with _plain_digits():
            rows = to_java(replace(table, columns=as_text))
            header = rows if as_text == table.columns else to_java(table)
            return bytes(memoryview(java_class("lcosmeka.data.Arff").write(header, rows)))

    text = call("Weka cannot write the data", write)
    # Its reader knows octal escapes.
    if has_control:
        return text.replace(marker.encode(), b"\\")
    return text


@contextmanager
def _plain_digits() -> Iterator[None]:
    """Weka writes numbers in the JVM's locale, and cannot read them back. A user's own JVM may have any."""
    locale = java_class("java.util.Locale")
    formats = java_class("java.util.Locale$Category").FORMAT
    with _locale_lock:
        before = locale.getDefault(formats)
        locale.setDefault(formats, locale.US)
        try:
            yield
        finally:
            locale.setDefault(formats, before)


def zone_offset(milliseconds: float) -> int:
    """How far Weka's clock is ahead of UTC at a moment: 0, unless the user started the JVM."""
    if not jpype.isJVMStarted():
        return 0
    return int(java_class("java.util.TimeZone").getDefault().getOffset(jpype.JLong(int(milliseconds))))
