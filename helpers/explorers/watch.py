"""An explorer's part in the browser."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Bool, Dict, Int, List, Unicode

from helpers.explorers.controls import position, stops


def _read(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)


class Watch(AnyWidget):
    """It shows "Working…" until the controls are `answered`, handles typing, and reports moves.

    A report has the controls that were `moved`, by their places, and the slider that is `held`:
    its `place`, the `index` that it has reached, and whether it is still `moving`. The next report
    waits until this one is `heard`.
    """

    _esm = _read("moves.js", "drag.js", "typing.js", "watch.js")
    _css = _read("watch.css")
    answered = Dict().tag(sync=True)
    labels: Any = List().tag(sync=True)  # For each control, those of its `stops`.
    follows_drags = Bool().tag(sync=True)
    heard = Int().tag(sync=True)

    def answer(self, controls: Mapping[str, widgets.ValueWidget], held: Mapping[str, int]) -> None:
        """Say that the picture is for the controls as they stand, or as they are `held`."""
        hands = {controls[name].model_id: ("index", index) for name, index in held.items()}
        self.labels = [[label for label, _ in stops(control)] for control in controls.values()]
        self.answered = {each.model_id: position(each) for each in controls.values()} | hands


class Picture(widgets.Image):
    """Screen readers speak its tooltip, which ipywidgets sets only if `description` exists."""

    description = Unicode("").tag(sync=True)
    tooltip = Unicode("").tag(sync=True)  # ipywidgets 7 has none.
