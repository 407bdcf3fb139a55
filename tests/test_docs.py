"""The examples in the README, the docs and the docstrings run."""

import doctest
import inspect
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from support import TESTS, cli

import lcos_meka
from experiments.recording import OUTDATED, RESULTS, outdated
from experiments.tables._pages import pages, with_tables
from lcos_meka import make_imbalanced, save

ROOT = TESTS.parent
README = ROOT / "README.md"
GUIDE, REFERENCE, EVIDENCE = (
    sorted(ROOT.glob(f"docs/{part}/*.md")) for part in ("guide", "reference", "evidence")
)
PAGES = [README, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *GUIDE, *REFERENCE, *EVIDENCE]
NUMBER = re.compile(r"\d+\.\d+")
MADE_BY_OTHERS = {"Dataset", "Problem", "StudyResults"}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def after_the_demo(tmp_path, monkeypatch):
    save(make_imbalanced(random_state=0), tmp_path / "lcos-meka-demo" / "generated.arff")
    monkeypatch.chdir(tmp_path)


def follow(page, capsys):
    """Run the page's blocks in their order, and check each output that it shows. Returns how many ran."""
    names, steps, printed = {"__name__": "__main__"}, 0, ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        if language == "python":
            exec(block, names)
            printed = capsys.readouterr().out
            steps += 1
        elif language == "toml":
            Path("paper.toml").write_text(block, encoding="utf-8")
        elif language == "text" and page in GUIDE:
            assert_is_among(block, printed)
        elif language == "sh":
            # The Explorer's windows have tests of their own.
            for line in re.findall(r"^lcos-meka (?!explorer)(.*)", block, re.MULTILINE):
                result = cli(*shlex.split(line, comments=True))
                assert result.returncode == 0, result.stderr
                printed = result.stdout
                steps += 1
    return steps


def assert_is_among(shown, printed):
    """Each shown line was printed, with figures as near as another processor may leave them."""

    def words(line):
        return NUMBER.sub("#", line).split()

    for line in shown.splitlines():
        figures = [
            list(map(float, NUMBER.findall(each)))
            for each in printed.splitlines()
            if words(each) == words(line)
        ]
        expected = list(map(float, NUMBER.findall(line)))
        assert any(found == pytest.approx(expected, abs=0.05) for found in figures), (
            f"{line}\nnot in\n{printed}"
        )


def test_the_readme(after_the_demo, capsys):
    assert follow(README, capsys) >= 5


@pytest.mark.parametrize("page", GUIDE, ids=lambda page: page.stem)
def test_a_guide_page_runs_and_prints_what_it_shows(
    page, named_data_folder, after_the_demo, capsys, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "120")
    assert follow(page, capsys)


@pytest.mark.parametrize("page", [p for p in REFERENCE if blocks(p, "python")], ids=lambda page: page.stem)
def test_the_references_examples(page, after_the_demo, capsys):
    assert follow(page, capsys)


def test_the_manual_stays_short():
    def words(pages):
        return sum(len(page.read_text(encoding="utf-8").split()) for page in pages)

    assert words(GUIDE) <= 8000
    assert words([README, *GUIDE, *REFERENCE, *EVIDENCE]) <= 22_000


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


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.stem)
def test_a_pages_generated_parts_are_those_of_the_code_and_the_results(page):
    text = page.read_text(encoding="utf-8")
    assert with_tables(text) == text, "Run python -m experiments.tables."


def test_every_result_says_what_made_it_and_is_listed_once_a_method_has_moved_on():
    stale = set()
    for path in RESULTS.rglob("*.csv"):
        table = pd.read_csv(path, dtype=str)
        assert table["commit"].str.fullmatch(r"[0-9a-f]{7,}(; [0-9a-f]{7,})*").all(), path.name
        assert table["command"].notna().all(), path.name
        if outdated(table) or table["command"].str.contains("unpublished").any():
            stale.add(path.stem)
    assert stale == set(OUTDATED), "Make these results again, or list them in experiments/recording.py."
    assert outdated(pd.DataFrame({"revisions": ["lcos=1 auto=1"]})) == ["auto"]


def test_every_link_leads_to_a_file():
    links = [
        (p, link)
        for p in PAGES
        for link in re.findall(r"\]\((?!https:)([^)#]+)", p.read_text(encoding="utf-8"))
    ]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name} {page.stem}")
def test_no_table_has_an_empty_cell(page):
    assert re.findall(r"^(?:\|.*)?\| +\|.*", page.read_text(encoding="utf-8"), re.MULTILINE) == []
