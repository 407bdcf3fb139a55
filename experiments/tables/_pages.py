"""A page's tables stand between `<!-- table: NAME -->` and `<!-- end -->`.

NAME is a key of `TABLES` in the module that is named as the page is, or else `module.key`.
"""

import re
from importlib import import_module
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]
_TABLE = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def pages() -> dict[str, Path]:
    """The pages that have tables, by the name of their module."""
    paths = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    return {
        path.stem.lower().replace("-", "_"): path
        for path in paths
        if _TABLE.search(path.read_text(encoding="utf-8"))
    }


def with_tables(name: str, text: str) -> str:
    def filled(found: re.Match[str]) -> str:
        module, _, key = found[2].rpartition(".")
        table = import_module(f"experiments.tables.{module or name}").TABLES[key]()
        return f"{found[1]}\n{_markdown(table)}\n\n{found[3]}"

    return _TABLE.sub(filled, text)


def _markdown(frame: pd.DataFrame) -> str:
    """Without the index. Real numbers get three decimals."""
    rows = [list(frame.columns), ["---"] * frame.shape[1], *frame.itertuples(index=False)]
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    return f"{value:.3f}" if isinstance(value, float) else str(value).replace("|", r"\|")
