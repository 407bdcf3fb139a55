"""The examples in the README, the docs and the docstrings run."""

import doctest
import importlib
import re
import shlex
import tomllib

import pytest
from support import TESTS, cli

from lcos_meka import make_imbalanced, save
from lcos_meka.study.specification import read_specification

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def after_the_demo(tmp_path, monkeypatch):
    save(make_imbalanced(random_state=0), tmp_path / "lcos-meka-demo" / "generated.arff")
    monkeypatch.chdir(tmp_path)


def test_the_readmes_commands(after_the_demo):
    lines = [
        line
        for block in blocks(PAGES[0], "sh")
        for line in block.splitlines()
        if line.startswith("lcos-meka")
    ]
    assert len(lines) >= 4
    for line in lines:
        result = cli(*shlex.split(line, comments=True)[1:])
        assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python_examples(after_the_demo, page):
    exec("\n".join(blocks(page, "python")), names := {})
    assert names.keys() & {"labels", "resampled"}


def test_the_example_study_is_valid():
    (example,) = blocks(ROOT / "docs" / "studies.md", "toml")
    assert len(read_specification(tomllib.loads(example)).samplers) == 6


@pytest.mark.parametrize("module", ["samplers.lcos.sampler", "classifiers.mlknn", "classifiers.ensemble"])
def test_the_docstring_examples(module):
    outcome = doctest.testmod(importlib.import_module(f"lcos_meka.{module}"))
    assert outcome.attempted and not outcome.failed


def test_every_link_leads_to_a_file():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([^)#]+)", p.read_text(encoding="utf-8"))]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []
