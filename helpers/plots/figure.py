"""A figure that needs no pyplot: how it is drawn, and how it reaches a notebook."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots.snapshots import Bundle, SavedView
from helpers.plots.typesetting import font_advice, prepare_labels
from helpers.plumbing.cancelling import Cancelled, give_way
from helpers.plumbing.masking import mask


class NotebookFigure(Figure):
    """A figure that shows itself in a notebook, with its description `alt`."""

    view: Any = None  # A widget that takes the picture's place while a kernel runs.
    typed = ""  # What is in an explorer's boxes. These words are not masked.

    def __init__(self, alt: str, size: tuple[float, float]) -> None:
        # Opaque, so that it reads in a dark theme too.
        super().__init__(figsize=size, dpi=100, layout="constrained", facecolor="white")
        self.alt = mask(alt)
        self.agg = FigureCanvasAgg(self)

    def draw(self, renderer: Any) -> None:
        """Draw the whole figure, with all its text as it was typed."""
        prepare_labels(self, self.typed)
        super().draw(renderer)

    def draw_artist(self, a: Artist) -> None:
        """Draw one part over what is there, with its text as it was typed."""
        prepare_labels(a, self.typed)
        super().draw_artist(a)

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Let a cancelled `Job` abandon the drawing in this block."""

        def check(*_: object) -> None:
            self.stale_callback = None  # So that nothing is raised again while the drawing unwinds.
            give_way()
            self.stale_callback = check

        self.stale_callback = check  # Called at each change to a part, so all through a drawing.
        try:
            yield
        except Cancelled:
            self.stale = True
            raise
        finally:
            self.stale_callback = None

    def png(self, compression: int = 6) -> bytes:
        """What was last drawn. Compression runs from 1, quick, to 9, small."""
        buffer = io.BytesIO()
        pixels = self.agg.buffer_rgba()
        picture = Image.frombuffer("RGBA", self.agg.get_width_height(), pixels)
        picture.convert("RGB").save(buffer, "png", compress_level=compression)
        return buffer.getvalue()

    def bundle(self, kind: str, png: bytes = b"") -> Bundle:
        """What was last drawn, as a notebook's output and its metadata. `png` saves encoding it."""
        data = {"image/png": png or self.png(), "text/plain": f"{kind}: {self.alt}"}
        return data, {"image/png": {"alt": self.alt}}

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        self.agg.draw()
        if advice := font_advice():
            print(advice)
        return self.bundle("Figure")

    def _ipython_display_(self) -> None:
        if self.view is None or self.view.comm is None:
            raise NotImplementedError  # IPython then asks for the bundle.
        SavedView(self.view).show("", self._repr_mimebundle_())
