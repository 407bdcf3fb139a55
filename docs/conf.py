"""The manual as a site: `./run docs`. The README is its front page, and the docstrings its reference."""

import re
import sys
from pathlib import Path

import lcos_meka

sys.path.append(str(Path(__file__).parents[1]))

from experiments.tables.api import names_in

project, release = "lcos-meka", lcos_meka.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme, html_title, html_show_copyright = "furo", "lcos-meka", False
myst_heading_anchors = 4
default_role = "literal"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar, napoleon_use_param, napoleon_use_rtype = True, False, False
toc_object_entries_show_parents = "hide"

root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "THIRD_PARTY.md", "docs/*/*.md"]


def contents(readme):
    """The pages, in the README's lists of them."""
    trees = []
    for part in ("Guide", "Reference", "Evidence", "Project"):
        listed = readme.split(f"## {part}\n")[1].split("## ")[0]
        pages = "\n".join(re.findall(r"\]\((\S+)\.md\)", listed))
        trees.append(f"\n```{{toctree}}\n:hidden:\n:caption: {part}\n\n{pages}\n```\n")
    return "".join(trees)


def directive(name):
    thing = getattr(lcos_meka, name)
    if not isinstance(thing, type):
        return f".. autofunction:: lcos_meka.{name}"
    if issubclass(thing, Exception):
        return f".. autoexception:: lcos_meka.{name}\n   :show-inheritance:"
    hidden = "set_fit_request, set_score_request, labels, confidences"
    return (
        f".. autoclass:: lcos_meka.{name}\n   :members:\n   :exclude-members: {hidden}\n   :show-inheritance:"
    )


def reference(table):
    return "```{eval-rst}\n" + "\n\n".join(map(directive, names_in(table[1]))) + "\n```"


def fill_page(app, page, source):
    if page == root_doc:
        source[0] += contents(source[0])
    if page == "docs/reference/api":
        source[0] = re.sub(
            r"<!-- table: api\.(\w+) -->.*?<!-- end -->", reference, source[0], flags=re.DOTALL
        )


def setup(app):
    app.connect("source-read", fill_page)
