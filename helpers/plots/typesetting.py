"""Users' words as they were typed: never read as markup, and set in a font that has them."""

import html
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from matplotlib import font_manager, ticker
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from helpers.plumbing.masking import mask

USUAL, BOXES = "DejaVu Sans", "Last Resort High-Efficiency"  # Both come with matplotlib.
ADVICE = "Some letters are drawn as boxes. Install Noto Sans for their script, and restart."


class Fonts:
    """The font for each letter that has been drawn."""

    def __init__(self) -> None:
        self.families: dict[str, str] = {}
        self.advised = False

    @cached_property
    def _paths(self) -> list[str]:
        # Matplotlib's own list lacks what was installed after its first run. Plain styles first.
        return sorted(font_manager.findSystemFonts(), key=lambda path: len(Path(path).name))

    def family(self, letter: str) -> str:
        """The name of a font that has this letter, or else of one that draws a box."""
        if letter not in self.families:
            self.families[letter] = self._find(ord(letter))
        return self.families[letter]

    def _find(self, code: int) -> str:
        if FT2Font(font_manager.findfont(USUAL)).get_char_index(code):
            return USUAL
        for path in self._paths:
            with suppress(OSError, RuntimeError):  # unreadable, or made of bitmaps
                font = FT2Font(path)
                if font.get_char_index(code):
                    # The next letter is likely to be of the same script, so try this font first.
                    self._paths.remove(path)
                    self._paths.insert(0, path)
                    font_manager.fontManager.addfont(path)
                    return font.family_name
        return BOXES


FONTS = Fonts()


def as_typed(text: Text) -> Text:
    """Make a label show its characters as they are."""
    text.set_parse_math(False)
    if not text.get_text().isascii():
        present = text.get_fontfamily()
        wanted = {FONTS.family(letter) for letter in text.get_text() if letter.isprintable()}
        if lacking := wanted - {USUAL, *present}:
            text.set_fontfamily(sorted([*present, *lacking], key=lambda name: name == BOXES))
    return text


def prepare_labels(artist: Artist, typed: str) -> None:
    """Make each label in `artist` show as it is, but for slurs and obscenities not in `typed`."""
    for axis in artist.findobj(Axis):
        # Logarithmic axes write their ticks as mathtext, which is off.
        if isinstance(axis.get_major_formatter(), ticker.LogFormatterMathtext):
            axis.set_major_formatter("{x:,.10g}")
        if isinstance(axis.get_minor_formatter(), ticker.LogFormatterMathtext):
            axis.set_minor_formatter(ticker.LogFormatter())
        names = [label.get_text() for label in axis.get_ticklabels()]
        if any(mask(name, typed) != name for name in names):
            _mask_ticks(axis, typed)
    for text in artist.findobj(Text):
        text.set_text(mask(text.get_text(), typed))
        as_typed(text)


def _mask_ticks(axis: Axis, typed: str) -> None:
    # Ticks get their words from the formatter anew at each drawing.
    name: Callable[..., object] = axis.get_major_formatter()
    axis.set_major_formatter(lambda value, place: mask(str(name(value, place)), typed))


def escape(text: str) -> str:
    """Text as HTML. MathJax leaves alone a delimiter that has an element to itself."""
    return html.escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def font_advice() -> str:
    """What to install, once, after a letter was drawn that no font has."""
    if FONTS.advised or BOXES not in FONTS.families.values():
        return ""
    FONTS.advised = True
    return ADVICE
