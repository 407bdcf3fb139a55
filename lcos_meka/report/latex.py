"""Tables for a paper, laid out to fit a text width of 7 inches. They need only the booktabs package."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lcos_meka.report.tables import Entry, Row, TextTable

# In points, and a little under the page, since widths are estimated.
_WIDTH = 500
_HEIGHT = 480
_ESCAPES = str.maketrans(
    {
        **dict.fromkeys([*map(chr, range(32)), "\x7f"], " "),
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},  # Else an option of the \\ before them.
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "•": r"$\bullet$",
        "◦": r"$\circ$",
        "\N{MULTIPLICATION SIGN}": r"$\times$",
    }
)
_EMS = {  # Of Computer Modern at 8 points, which is wider than Times.
    **dict.fromkeys(" .,:;'!iljI", 0.33),
    **dict.fromkeys("()[]frst-", 0.42),
    **dict.fromkeys("0123456789/_•◦acegovxyz", 0.54),
    **dict.fromkeys("bdhknpqu", 0.59),
    **dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZw±+=<>", 0.83),
}
# The widths of bold and of small type, against the usual.
_BOLD = 1.15
_SMALL = 0.86
_MARK_EMS = 0.65
_WORD = re.compile(r".+?(?:[ _(,=:/-]+|\.(?!\d)|(?<=[a-z]{2})(?=[A-Z][a-z])|$)|^$", re.DOTALL)
"""Names break after punctuation, and before a capital inside a word."""


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def prose(text: str) -> str:
    """Escaped, and with places to break a long name such as package.module:Class(a=1)."""

    def breakable(word: str) -> str:
        return r"\allowbreak{}".join(map(escaped, re.findall(r".{1,24}?(?:[_(=.:]|$)|.{1,24}", word)))

    return " ".join(breakable(word) if len(word) > 24 else escaped(word) for word in text.split())


@dataclass(frozen=True)
class _Layout:
    size: int
    gap: int
    """Between two columns."""
    name_width: int
    """Longer names in the first column are wrapped."""
    stacked: bool = False
    """Whether details go on a line of their own."""

    def width(self, text: str) -> float:
        return self.size * sum(_EMS.get(character, 1.1) for character in text)

    def entry_width(self, entry: Entry) -> float:
        first = self.width(entry.text) * (_BOLD if entry.best else 1) + self.size * _MARK_EMS
        rank = _SMALL * self.width(entry.rank)
        detail = _SMALL * self.width(entry.detail)
        if self.stacked:
            return max(first + rank, detail)
        return first + detail + self.width(" ") + rank

    def columns(self, table: TextTable) -> tuple[list[float], float]:
        """The widths that the columns after the first need, and what is then left of the page for each."""
        rows = table.rows + table.footer
        titles = table.header[1:]
        names = min(self.name_width, max(map(self.width, [table.header[0], *(name for name, _ in rows)])))
        words = [min(7 * self.size, max(map(self.width, _WORD.findall(title)))) for title in titles]
        needed = [
            max([word, *(self.entry_width(entries[j]) for _, entries in rows)])
            for j, word in enumerate(words)
        ]
        return needed, (_WIDTH - names - sum(needed)) / len(needed) - self.gap

    def fits(self, table: TextTable) -> bool:
        return self.columns(table)[1] >= 0

    def wrapped(self, text: str, width: float) -> list[str]:
        lines = [""]
        for word in _WORD.findall(text):
            for piece in [word] if self.width(word.rstrip()) <= width else word:
                if lines[-1] and self.width(lines[-1] + piece.rstrip()) > width:
                    lines.append("")
                lines[-1] += piece
        return [line.strip() for line in lines]

    def lines(self, row: Row) -> list[str]:
        name, entries = row
        cells = [_entry(entry._replace(detail="") if self.stacked else entry) for entry in entries]
        body = [cells]
        if self.stacked and any(entry.detail for entry in entries):
            body.append([_small(entry.detail) for entry in entries])
        names = self.wrapped(name, self.name_width)
        body += [[""] * len(entries)] * (len(names) - len(body))
        names += [""] * (len(body) - len(names))
        lines = [" & ".join([escaped(part), *line]) + r" \\" for part, line in zip(names, body, strict=True)]
        if len(lines) > 1:
            return [*lines[:-1], lines[-1] + "[2pt]"]
        return lines


_LAYOUTS = (
    _Layout(9, 10, 170),
    _Layout(8, 7, 130),
    _Layout(8, 7, 110, stacked=True),
    _Layout(8, 3, 56, stacked=True),
    _Layout(7, 2, 52, stacked=True),
)


def latex_table(table: TextTable) -> str:
    """One float, or several where the columns or the rows are too many for a page."""
    parts = [(page, layout) for part, layout in _by_columns(table) for page in _by_rows(part, layout)]
    floats = []
    for number, (part, layout) in enumerate(parts, 1):
        if number > 1:
            part = replace(
                part, caption=f"{table.caption} Part {number}.", label=f"{table.label}-part{number}"
            )
        floats.append(_float(part, layout))
    return "\n".join(floats)


def _by_columns(table: TextTable) -> list[tuple[TextTable, _Layout]]:
    layout = next((layout for layout in _LAYOUTS if layout.fits(table)), _LAYOUTS[-1])
    count = len(table.header) - 1
    if layout.fits(table) or count < 2:
        return [(table, layout)]

    def part(columns: slice) -> TextTable:
        rows, footer = ([(name, entries[columns]) for name, entries in r] for r in (table.rows, table.footer))
        return replace(table, header=[table.header[0], *table.header[1:][columns]], rows=rows, footer=footer)

    return _by_columns(part(slice(count // 2))) + _by_columns(part(slice(count // 2, None)))


def _by_rows(table: TextTable, layout: _Layout) -> Iterator[TextTable]:
    rows: list[Row] = []
    height = 0
    for row in table.rows:
        needed = len(layout.lines(row)) * (layout.size + 3)
        if rows and height + needed > _HEIGHT:
            yield replace(table, rows=rows, footer=[])
            rows = []
            height = 0
        rows.append(row)
        height += needed
    yield replace(table, rows=rows)


def _float(table: TextTable, layout: _Layout) -> str:
    side = "l" if table.is_annotated else "r"

    def heading(title: str, width: float) -> str:
        lines = list(map(escaped, layout.wrapped(title, width)))
        stack = r"\\".join(lines)
        if len(lines) == 1:
            return stack
        return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}"

    needed, spare = layout.columns(table)
    air = min(max(spare, 0), 10 - layout.gap)  # The gaps widen first, and the headings get the rest.
    widths = [width + max(spare, 0) - air for width in needed]
    footer = [line for row in table.footer for line in layout.lines(row)]
    lines = [
        r"\begin{table*}[htbp]",
        r"\centering",
        rf"\caption{{{prose(table.caption)}}}",
        rf"\label{{tab:{table.label}}}",
        rf"\smallskip\fontsize{{{layout.size}}}{{{layout.size + 2}}}\selectfont",
        rf"\setlength{{\tabcolsep}}{{{(layout.gap + air) / 2:.1f}pt}}",
        rf"\def\minor#1{{{{\fontsize{{{layout.size - 2}}}{{{layout.size}}}\selectfont#1}}}}",
        rf"\def\marked#1{{\makebox[{_MARK_EMS}em][l]{{\raisebox{{0.5ex}}{{\minor{{#1}}}}}}}}",
        rf"\begin{{tabular}}{{@{{}}l{side * len(widths)}@{{}}}}",
        r"\toprule",
        " & ".join([escaped(table.header[0]), *map(heading, table.header[1:], widths)]) + r" \\",
        r"\midrule",
        *(line for row in table.rows for line in layout.lines(row)),
        *([r"\midrule", *footer] if footer else []),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _entry(entry: Entry) -> str:
    text = re.sub(r"^-(?=\d)", "$-$", escaped(entry.text))
    small = _small(" ".join(filter(None, (entry.detail, entry.rank))))
    mark = rf"\marked{{{escaped(entry.mark)}}}" if entry.mark or small else ""
    return (rf"\textbf{{{text}}}" if entry.best else text) + mark + small


def _small(text: str) -> str:
    if text:
        return rf"\minor{{{escaped(text)}}}"
    return ""
