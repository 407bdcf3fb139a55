"""A report as LaTeX: its tables alone, a results section, and a document that compiles the section."""

from lcos_meka.report.latex import escaped, latex_table, prose
from lcos_meka.report.sections import Paragraph, Part, Picture, Section
from lcos_meka.report.tables import TextTable

_USUAL_FLOATS = 18  # LaTeX holds no more unplaced figures and tables unless it is asked to.


def tables_tex(sections: list[Section]) -> str:
    tables = [
        latex_table(part) for section in sections for part in section.parts if isinstance(part, TextTable)
    ]
    return _with_heading("booktabs", "\n".join(tables))


def section_tex(sections: list[Section]) -> str:
    blocks = [r"\section{Results}"]
    for section in sections:
        blocks.append(rf"\subsection{{{prose(section.title)}}}")
        blocks += [_part(part) for part in section.parts if isinstance(part, Paragraph)]
        blocks += _pointers(section)
        blocks += [_part(part) for part in section.parts if not isinstance(part, Paragraph)]
    return _with_heading("booktabs,graphicx", "\n\n".join(blocks) + "\n")


def document_tex(title: str, section: str) -> str:
    """A page 7 inches wide around section.tex, whose text is `section`."""
    foreign = sorted({ord(character) for character in title + section if ord(character) > 0x7F})
    lines = [
        "% Compile twice, in this folder: pdflatex report",
        r"\documentclass{article}",
        r"\usepackage[letterpaper,textwidth=7in,textheight=9.4in,centering]{geometry}",
        r"\usepackage{booktabs,graphicx}",
        r"\renewcommand{\topfraction}{0.95}\renewcommand{\textfraction}{0.05}",
        r"\renewcommand{\floatpagefraction}{0.8}\setcounter{topnumber}{9}",
        r"\setcounter{totalnumber}{9}",
        "% A subsection's floats come before the next one.",
        r"\makeatletter\let\heading\subsection",
        r"\renewcommand{\subsection}{\par\ifx\@deferlist\@empty\else\clearpage\fi\heading}\makeatother",
        r"\sloppy",
        "% pdflatex would stop at a character that its fonts lack, so it prints the number instead.",
        r"\ifdefined\pdftexversion",
        *(
            rf"\DeclareUnicodeCharacter{{{code:04X}}}{{[U+{code:04X}]}}"
            for code in foreign
            if not _is_known(code)
        ),
        r"\fi",
        r"\begin{document}",
        rf"\begin{{center}}\Large {prose(title)}\end{{center}}",
        r"\input{section}",
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _is_known(code: int) -> bool:
    """The Latin letters that LaTeX's default fonts can set."""
    return 0xC0 <= code <= 0x17E and chr(code) not in "ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų"


def _with_heading(packages: str, body: str) -> str:
    extra = body.count(r"\begin{table*}") + body.count(r"\begin{figure*}") - _USUAL_FLOATS
    room = f"\\extrafloats{{{extra}}}\n" if extra > 0 else ""
    return f"% Needs \\usepackage{{{packages}}}.\n{room}{body}"


def _pointers(section: Section) -> list[str]:
    """A sentence that refers to the section's floats."""
    tables = [f"tab:{part.label}" for part in section.parts if isinstance(part, TextTable)]
    figures = [f"fig:{part.name}" for part in section.parts if isinstance(part, Picture)]
    spans = [
        rf"{kind}~\ref{{{labels[0]}}}"
        if len(labels) == 1
        else rf"{kind}s~\ref{{{labels[0]}}}--\ref{{{labels[-1]}}}"
        for kind, labels in (("Table", tables), ("Figure", figures))
        if labels
    ]
    if spans:
        return [f"See {' and '.join(spans)}."]
    return []


def _part(part: Part) -> str:
    if isinstance(part, Paragraph):
        return (rf"\paragraph{{{prose(part.heading)}}} " if part.heading else "") + prose(part.text)
    if isinstance(part, TextTable):
        return latex_table(part).rstrip()
    lines = [
        r"\begin{figure*}[htbp]",
        r"\centering",
        rf"\includegraphics[scale=0.95]{{figures/{escaped(part.name)}.pdf}}",
        rf"\caption{{{prose(part.caption)}}}",
        rf"\label{{fig:{part.name}}}",
        r"\end{figure*}",
    ]
    return "\n".join(lines)
