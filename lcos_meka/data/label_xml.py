"""Mulan's XML file of label names, which may nest them into a hierarchy."""

import re
from pathlib import Path
from xml.etree import ElementTree

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from lcos_meka._utils.errors import DataError, listing

# Far above any real list of labels, and low enough to refuse a hostile file quickly.
MAX_BYTES = 16 * 2**20
MAX_DEPTH = 32
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Hierarchy = dict[str, str | None]
"""Each label's parent, or None."""


class NoLabelsError(DataError):
    """An XML file is about something else."""


def read_label_xml(path: Path) -> Hierarchy:
    if not path.is_file():
        raise DataError(f"The label file {path} does not exist. Check the path.")
    if path.stat().st_size > MAX_BYTES:
        raise DataError(f"{path} is larger than {MAX_BYTES >> 20} MiB, the limit for a label file.")
    try:
        parents = _walk(path)
    except DefusedXmlException:
        raise DataError(f"{path} declares XML entities, which are never expanded. Write them out.") from None
    except (ElementTree.ParseError, LookupError) as error:
        raise DataError(f"{path} is not well-formed XML ({error}). Mend it, or use --labels.") from None
    if not parents:
        raise NoLabelsError(f'{path} names no labels. Mulan\'s form is <labels><label name="a"/></labels>.')
    return parents


def _walk(path: Path) -> Hierarchy:
    parents: Hierarchy = {}
    enclosing: list[str | None] = [None]
    with path.open("rb") as stream:
        for event, element in iterparse(stream, events=("start", "end")):
            if event == "end":
                enclosing.pop()
                continue
            if len(enclosing) > MAX_DEPTH + 1:
                raise DataError(f"{path} nests labels deeper than the limit of {MAX_DEPTH}. Flatten it.")
            name = enclosing[-1]
            if element.tag.rpartition("}")[2].lower() == "label":
                name = element.get("name")
                if name is None:
                    raise NoLabelsError(f"{path} has a <label> without a name. Give it one.")
                if name in parents:
                    raise DataError(f"{path} names the label {name!r} twice. Keep one.")
                parents[name] = enclosing[-1]
            enclosing.append(name)
    return parents


def label_xml(hierarchy: Hierarchy) -> bytes:
    if odd := [name for name in hierarchy if _NOT_IN_XML.search(name)]:
        raise DataError(f"Mulan's XML file cannot hold the control character in {listing(odd)}. Rename it.")
    root = ElementTree.Element("labels", xmlns="http://mulan.sourceforge.net/labels")
    elements = {name: ElementTree.Element("label", name=name) for name in hierarchy}
    for name, parent in hierarchy.items():
        (root if parent is None else elements[parent]).append(elements[name])
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"
