"""The manual as a site: `./run docs`. The README is its front page, and the docstrings its reference."""

import re
from pathlib import Path

import lcos_meka

project, release = "lcos-meka", lcos_meka.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme, html_title, html_show_copyright = "furo", "lcos-meka", False
myst_heading_anchors = 4
default_role = "literal"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar, napoleon_use_param, napoleon_use_rtype = True, False, False
toc_object_entries_show_parents = "hide"

ROOT = Path(__file__).parents[1]
FROM_THE_ROOT = {
    "index": "README.md",
    "changelog": "CHANGELOG.md",
    "contributing": "CONTRIBUTING.md",
    "third-party": "THIRD_PARTY.md",
}
SECTIONS = {
    "Data": ("data", "formats.loading", "formats.saving", "datasets"),
    "Samplers": ("samplers", "teaching"),
    "Classifiers": ("classifiers", "models", "methods"),
    "Java": ("java",),
    "Studies": ("runs", "study", "report"),
    "Errors and progress": ("_utils",),
}


def root_page(name):
    """With its links as they are seen from this folder."""
    text = (ROOT / name).read_text(encoding="utf-8")
    text = re.sub(r"\]\((?!\w+:|#)", "](../", text).replace("](../docs/", "](")
    for page, file in FROM_THE_ROOT.items():
        text = text.replace(f"](../{file}", f"]({page}.md")
    return text


def contents():
    """The pages, in the order of the README's table of them."""
    pages = re.findall(r"^\| \[.*?\]\((\S+)\.md\)", root_page("README.md").split("## Documentation")[1], re.M)
    return "\n```{toctree}\n:hidden:\n\n" + "\n".join(pages) + "\n```\n"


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


def reference():
    sections = {title: [] for title in SECTIONS}
    for name in lcos_meka.__all__:
        module = getattr(lcos_meka, name).__module__.removeprefix("lcos_meka.")
        title = next((title for title, homes in SECTIONS.items() if module.startswith(homes)), "Data")
        sections[title].append(directive(name))
    return "".join(
        f"\n## {title}\n\n```{{eval-rst}}\n" + "\n\n".join(directives) + "\n```\n"
        for title, directives in sections.items()
    )


def fill_page(app, page, source):
    if page in FROM_THE_ROOT:
        source[0] = root_page(FROM_THE_ROOT[page])
    if page in ("index", "api"):
        source[0] += contents() if page == "index" else reference()


def setup(app):
    app.connect("source-read", fill_page)
