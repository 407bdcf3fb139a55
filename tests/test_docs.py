"""The examples in the README, the docs and the docstrings run."""

import doctest
import inspect
import re
import shlex
import tomllib

import pytest
from support import TESTS, cli

import lcos_meka
from experiments.tables._pages import pages, with_tables
from lcos_meka import make_imbalanced, open_study, save
from lcos_meka.study.specification import read_specification

ROOT = TESTS.parent
README, TUTORIAL = ROOT / "README.md", ROOT / "docs" / "tutorial.md"
PAGES = [README, ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
MADE_BY_OTHERS = {"Dataset", "Problem", "StudyResults"}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def after_the_demo(tmp_path, monkeypatch):
    save(make_imbalanced(random_state=0), tmp_path / "lcos-meka-demo" / "generated.arff")
    monkeypatch.chdir(tmp_path)


def follow(page, languages):
    """Run the page's blocks in their order, and count the Python blocks and commands."""
    names, steps = {"__name__": "__main__"}, 0
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        if language == "python" and language in languages:
            exec(block, names)
            steps += 1
        for line in block.splitlines() if language == "sh" and language in languages else ():
            if line.startswith("lcos-meka"):
                result = cli(*shlex.split(line, comments=True)[1:])
                assert result.returncode == 0, result.stderr
                steps += 1
    return steps


def test_the_readme(after_the_demo):
    assert follow(README, {"sh", "python"}) >= 7


def test_the_tutorial_and_what_it_says_will_be_seen(named_data_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert follow(TUTORIAL, {"sh", "python"}) >= 9
    f1 = open_study("comparison").summary().set_index(["learner", "sampler"])["macro_f1"]
    knn = f1["FastMLkNN"]
    assert knn["none"] + 0.1 < knn["lcos"] < knn["thresholds"] < knn["taught"] - 0.03
    assert knn["taught"] > f1["BR", "none"]
    assert f1["BR"].max() < f1["BR", "none"] + 0.03


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if blocks(p, "python") and p not in (README, TUTORIAL)],
    ids=lambda page: page.name,
)
def test_the_python_examples(page, request):
    if any("load_dataset(" in block for block in blocks(page, "python")):
        request.getfixturevalue("named_data_folder")
    request.getfixturevalue("after_the_demo")
    assert follow(page, {"python"})


def test_the_example_study_is_valid():
    example = blocks(ROOT / "docs" / "studies.md", "toml")[0]
    assert len(read_specification(tomllib.loads(example)).samplers) >= 2


@pytest.mark.filterwarnings("ignore::lcos_meka.LcosMekaWarning")
@pytest.mark.parametrize("name", lcos_meka.__all__)
def test_a_public_name_has_a_docstring_that_stands_alone_and_whose_example_runs(
    name, tmp_path, monkeypatch, request
):
    thing = getattr(lcos_meka, name)
    text = inspect.cleandoc(thing.__doc__)
    assert not re.search(r"As in `|^\{\w+\}$", text, re.MULTILINE)
    if isinstance(thing, type) and issubclass(thing, Exception):
        return
    if name not in MADE_BY_OTHERS:
        unexplained = [
            p for p in inspect.signature(thing).parameters if not re.search(rf"^[\w, *]*\b{p}\b", text, re.M)
        ]
        assert unexplained == []
    if "load_dataset(" in text:
        request.getfixturevalue("named_data_folder")
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for examples in doctest.DocTestFinder().find(thing, name, globs={}):
        runner.run(examples)
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("name", pages())
def test_a_pages_tables_are_those_of_the_results(name):
    text = pages()[name].read_text(encoding="utf-8")
    assert with_tables(name, text) == text, "Run python -m experiments.tables."


def test_every_link_leads_to_a_file():
    links = [
        (p, link)
        for p in PAGES
        for link in re.findall(r"\]\((?!https:)([^)#]+)", p.read_text(encoding="utf-8"))
    ]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_table_has_an_empty_cell(page):
    assert re.findall(r"^(?:\|.*)?\| +\|.*", page.read_text(encoding="utf-8"), re.MULTILINE) == []
