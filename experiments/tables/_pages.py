"""A page's generated parts stand between `<!-- table: MODULE.KEY -->` and `<!-- end -->`.

KEY is one of that module's `TABLES`, each of which gives a frame or ready Markdown.
"""

import re
from importlib import import_module
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]
_TABLE = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def pages() -> list[Path]:
    """Those that have generated parts."""
    paths = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
    return [path for path in paths if _TABLE.search(path.read_text(encoding="utf-8"))]


def with_tables(text: str) -> str:
    def filled(found: re.Match[str]) -> str:
        module, key = found[2].split(".")
        content = import_module(f"experiments.tables.{module}").TABLES[key]()
        if isinstance(content, pd.DataFrame):
            content = _markdown(content)
        return f"{found[1]}\n{content}\n\n{found[3]}"

    return _TABLE.sub(filled, text)


def _markdown(frame: pd.DataFrame) -> str:
    """Without the index. Real numbers get three decimals."""
    rows = [list(frame.columns), ["---"] * frame.shape[1], *frame.itertuples(index=False)]
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    return f"{value:.3f}" if isinstance(value, float) else str(value).replace("|", r"\|")
