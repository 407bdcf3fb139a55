"""What all pictures share: no window, and users' text drawn as text, in whatever script."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from matplotlib import font_manager, rc_context, rcParams
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from lcos_meka._utils.errors import LcosMekaWarning

BLUE = "#0072b2"
ORANGE = "#d55e00"
GREEN = "#009e73"
GREY = "#b0b0b0"
_FONT = "DejaVu Sans"
_STYLE = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.family": _FONT,
    "font.size": 9,
    "svg.hashsalt": "lcos-meka",
    "pdf.fonttype": 42,  # Publishers refuse matplotlib's default, Type 3.
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_LACKING = "No installed font has some characters of these names, so they are drawn as boxes."


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A figure of this many inches. Call `image` inside the block."""
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # `image` says it once, and in the picture.
        yield Figure(figsize=(width, height), layout="constrained")


def image(figure: Figure, kind: str) -> bytes:
    """The figure as a "png", "svg" or "pdf" file."""
    content = io.BytesIO()
    _choose_fonts(figure)
    figure.savefig(content, format=kind, dpi=130, metadata=_UNDATED.get(kind))
    figure.set_layout_engine("none")  # A second format keeps this layout, at half the cost.
    return content.getvalue()


def shortened(name: str, most: int = 36) -> str:
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    if len(name) <= most:
        return name
    return f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def _choose_fonts(figure: Figure) -> None:
    """Fall back on the installed fonts for characters that ours lacks, and say so if none has them."""
    texts = figure.findobj(Text)
    ours = font_manager.get_font(font_manager.findfont(_FONT))
    characters = {character for text in texts for character in text.get_text() if character.isprintable()}
    families, lacking = _fonts_for(frozenset(c for c in characters if not ours.get_char_index(ord(c))))
    if families:
        rcParams["pdf.fonttype"] = 3  # Type 42 holds only TrueType outlines.
        for text in texts:
            text.set_fontfamily([_FONT, *families])
    if lacking and not any(text.get_text() == _LACKING for text in texts):
        strip = 0.2 / figure.get_figheight()
        figure.set_layout_engine("constrained", rect=(0, strip, 1, 1 - strip))
        figure.text(0.5, strip / 2, _LACKING, ha="center", va="center", color=ORANGE, fontsize=7)
        warnings.warn(
            f"No installed font can draw {''.join(sorted(lacking))[:20]!r}, so pictures show boxes instead. "
            "Install a font for that script, such as Noto Sans, and draw them again.",
            LcosMekaWarning,
            stacklevel=3,
        )


@cache
def _fonts_for(characters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """The families that have some of these characters, and the characters that none has."""
    families = []
    # The files are read, because matplotlib's own list misses the fonts installed after it was made.
    for path in sorted(font_manager.findSystemFonts(), key=len) if characters else ():
        with suppress(OSError, RuntimeError, NotImplementedError):  # Such as a font of bitmaps.
            font = FT2Font(path)
            found = {character for character in characters if font.get_char_index(ord(character))}
            if found and "lastresort" not in font.family_name.lower().replace(" ", ""):  # It has only boxes.
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                characters -= found
    return families, characters
