"""The word map as a figure: alive in a browser, and a still picture anywhere else."""

import base64
import html
import json
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Unicode

from helpers.plots.scenes import Map, Scene
from helpers.plots.snapshots import Bundle
from helpers.plots.static_map import LETTERS, draw_legend, draw_scene
from helpers.plots.style import CourseFigure
from helpers.plots.widget_cleanup import hold
from helpers.plumbing.masking import mask

_BROWSER = Path(__file__).with_name("browser")
# One module, since a widget's script has no address from which to import others.
_PARTS = ("svg", "labels", "glide", "view", "plane", "curves", "input", "map")
SCRIPT = "\n".join((_BROWSER / f"{part}.js").read_text("utf-8") for part in _PARTS)
STYLE = (_BROWSER / "map.css").read_text("utf-8")


class _View(AnyWidget):
    _esm, _css = SCRIPT, STYLE
    content = Unicode().tag(sync=True)
    followed = Bool().tag(sync=True)  # The kernel wants to hear which word is chosen.


class LivingMap(CourseFigure):
    """A figure of one or two `Map`s that answer the pointer. `height` is in pixels."""

    def __init__(self, alt: str, *maps: Map, height: int = 450) -> None:
        super().__init__(alt, (10, height / 100))
        self.height, self.view = height, _View()
        hold(self.view)
        self.put(*maps)

    def put(self, *maps: Map) -> None:
        """Show these instead. The still picture, which is slow, waits until it is asked for."""
        self.scenes: list[Scene] = [each.scene(self.typed) for each in maps]
        content = {"alt": self.alt, "height": self.height, "scenes": self.scenes}
        self.view.content = json.dumps(content, separators=(",", ":"))
        self.stale, self._composed = True, False

    def nearest(self, word: str, frame: int | None = None) -> list[tuple[str, float]]:
        """What the first map lists when `word` is clicked."""
        scene = self.scenes[0]
        shown = scene["frames"][scene["frame"] if frame is None else frame]
        row = scene["words"].index(mask(word, self.typed))
        near = [scene["words"][other] for other in shown["near"][row]]
        return list(zip(near, shown["scores"][row], strict=True))

    def on_drop(self, act: Callable[[str, str], object]) -> None:
        """Call `act(handle, word)` when a handle is dragged onto a word."""
        self.view.on_msg(lambda _, told, __: told["handle"] and act(told["handle"], told["word"]))

    def on_choose(self, act: Callable[[str], object]) -> None:
        """Call `act(word)` when the reader chooses a word on the map. It should put it in focus."""
        self.view.followed = True
        self.view.on_msg(lambda _, told, __: told["handle"] or act(told["word"]))

    def compose(self) -> "LivingMap":
        """Bring the figure's axes up to date."""
        if not self._composed:
            self.clear()
            places = self.add_gridspec(1, len(self.scenes) or 1)
            for number, scene in enumerate(self.scenes):
                draw_scene(self, places[number], scene, LETTERS // len(self.scenes))
            draw_legend(self)
            self._composed = True
        return self

    def draw(self, renderer: Any) -> None:
        """Draw the still picture of the maps."""
        self.compose()
        super().draw(renderer)

    def bundle(self, kind: str, png: bytes = b"") -> Bundle:
        """The still picture as a notebook's output, with the maps packed into its metadata."""
        data, metadata = super().bundle(kind, png)
        packed = base64.b64encode(zlib.compress(self.view.content.encode(), 9)).decode()
        return data, metadata | {"wordspace": {"map": packed}}


def standalone(output: Mapping[str, Any]) -> str | None:
    """A stored output's map as HTML that needs no kernel and no other file; None if it has none."""
    packed = output.get("metadata", {}).get("wordspace", {}).get("map")
    if not packed:
        return None
    content = zlib.decompress(base64.b64decode(packed)).decode()
    still = f"data:image/png;base64,{''.join(output['data']['image/png'])}"
    return (
        f'<div data-map="{html.escape(content)}">'
        f'<img src="{html.escape(still)}" alt="{html.escape(json.loads(content)["alt"])}"></div>'
        f"{map_assets('revive();')}"
    )


def map_assets(last_line: str) -> str:
    """The maps' style and script as HTML, with one more line for the script to run."""
    # All is in attributes: a site's search highlighter rewrites any text, a style sheet's too.
    style, script = _address("css", STYLE), _address("javascript", f"{SCRIPT}\n{last_line}")
    return f'<link rel="stylesheet" href="{style}"><script type="module" src="{script}"></script>'


def _address(language: str, source: str) -> str:
    return f"data:text/{language};charset=utf-8;base64,{base64.b64encode(source.encode()).decode()}"
