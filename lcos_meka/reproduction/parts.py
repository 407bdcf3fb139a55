"""Each table and figure: what it needs run, how it is shown, and what the paper claims from it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from lcos_meka.report.sections import Part as Shown
from lcos_meka.reproduction import claims, lcos_figures, lcos_tables, ldaml_tables
from lcos_meka.reproduction.findings import Findings


class Part(NamedTuple):
    title: str
    needs: tuple[str, ...]
    """Studies and inspections."""
    show: Callable[[Findings], Sequence[Shown]]
    judge: Callable[[Findings], Iterable[claims.Claim]] = lambda _: ()


def _table3(title: str, study: str) -> Part:
    return Part(
        title, (study,), partial(lcos_tables.table3, study=study), partial(claims.table3, study=study)
    )


def _by_dataset(number: int, metric: str) -> Part:
    show = partial(lcos_figures.by_dataset, metric=metric, name=f"figure{number}")
    return Part(f"Figure {number}", ("table3",), show)


PARTS = {
    "table1": Part("Table 1", ("table1",), lcos_tables.sizes, claims.table1),
    "table2": Part("Table 2", (), lcos_tables.parameters),
    "table3": _table3("Table 3, with Table 2's settings", "table3"),
    "table3-tuned": _table3("Table 3, tuned one parameter at a time", "table3-tuned"),
    "table3-grid": _table3("Table 3, tuned over the whole grid", "table3-grid"),
    "table4": Part("Table 4", ("table4",), lcos_tables.table4, claims.table4),
    "table5": Part("Table 5", ("table5",), lcos_tables.table5, claims.table5),
    "table6": Part("Table 6", ("table6",), lcos_tables.table6, claims.table6),
    "table7": Part("Table 7", ("table7",), lcos_tables.table7, claims.table7),
    "table8": Part("Table 8", ("table8",), lcos_tables.table8, claims.table8),
    "figure3": Part("Figure 3", ("figure3",), lcos_figures.figure3, claims.figure3),
    "figure6": _by_dataset(6, "macro_f1"),
    "figure7": _by_dataset(7, "macro_auc"),
    "figure8": Part("Figure 8", ("figure8",), lcos_figures.figure8, claims.figure8),
    "figure9": Part("Figure 9", ("table3", "table1"), lcos_figures.figure9, claims.figure9),
    "figure10": Part("Figure 10", ("table8",), lcos_figures.figure10),
    "figure11": Part("Figure 11", ("figure11",), lcos_figures.figure11, claims.figure11),
    "ldaml-table1": Part(
        "LDAML, Table 1", ("ldaml-table1",), partial(lcos_tables.sizes, name="ldaml-table1")
    ),
    "ldaml-table2": Part("LDAML, Table 2", ("ldaml-topics",), ldaml_tables.topics, claims.ldaml_topics),
    "ldaml-table3": Part(
        "LDAML, Tables 3 to 5", ("ldaml", "ldaml-corel5k"), ldaml_tables.learners, claims.ldaml_learners
    ),
}
ON_REQUEST = ("table3-grid",)
"""It takes weeks of one core."""
