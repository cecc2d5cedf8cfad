"""Moving an explorer's controls, and writing what it shows at each setting.

python -m wordspace.site.recording.recorder NOTEBOOK FOLDER
"""

import json
import sys
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import nbformat
import numpy as np

from helpers.errors import WordspaceError, first_cause
from helpers.explorers import Explorer, Trainer
from helpers.explorers.controls import readout, stops
from wordspace.site.recording.frames import frames_of
from wordspace.site.recording.running import explorers_of

INDEX = "index.json"
MAX_STOPS = 45  # Along a slider. A longer one is recorded at so many even places.
TRAINER_STOPS = 2  # Both ends, since each run takes many seconds.
MAX_ENTRIES = 20  # A longer menu has only the entries that the steps name.

Setting = tuple[str, ...]  # What each control reads.
Step = str | dict[str, Any]  # A button's name, or new settings. See docs/site.md.


class Recorder:
    """It writes a script for each setting, since a page in a folder may load no other data."""

    def __init__(self, explorer: Explorer, folder: Path) -> None:
        self.explorer, self.folder = explorer, folder
        self.opening = self._reading()
        self.buttons = {
            button.description: button
            for button in explorer.widget.children[0].children
            if isinstance(button, widgets.Button)
        }
        # By the setting that was asked for. The explorer may keep a control within limits.
        self.takes: dict[Setting, dict[str, Any]] = {}
        self._opening_frame: dict[str, Any] = {}
        self._take(self.opening)["is_step"] = True

    def follow(self, steps: Sequence[Step]) -> None:
        """Take the steps in turn, from the opening settings."""
        now = self.opening
        for step in steps:
            if isinstance(step, dict):
                now = self._change(now, step)
                self._take(now)["is_step"] = True
            else:
                now = self.opening if step == "Reset" else self._press(now, step)

    def sweep(self) -> None:
        """Go along each slider and short menu."""
        count = TRAINER_STOPS if isinstance(self.explorer, Trainer) else MAX_STOPS
        for name, control in self._controls():
            labels = list(entries(control))
            if isinstance(control, widgets.SelectionSlider):
                places = np.linspace(0, len(labels) - 1, count).round().astype(int)
                self._change(self.opening, {name: [labels[place] for place in places]})
            elif len(labels) <= MAX_ENTRIES:
                self._change(self.opening, {name: labels})

    def index(self) -> dict[str, Any]:
        """All that a page needs before a control is moved."""
        takes = dict(self._distinct())
        controls = []
        for place, (name, control) in enumerate(self._controls()):
            seen = dict.fromkeys(take["shows"][place] for take in takes.values())
            order = [label for label in entries(control) if label in seen]
            about = {"name": name, "label": control.description, "kind": _kind(control)}
            controls.append(about | {"stops": list(dict.fromkeys([*order, *seen]))})
        return {
            "alt": self.explorer.figure.alt,
            "is_trainer": isinstance(self.explorer, Trainer),
            "controls": controls,
            "buttons": list(self.buttons),
            "takes": [{"asked": asked} | take for asked, take in takes.items()],
            "opening": self._opening_frame,
        }

    def _distinct(self) -> Iterator[tuple[Setting, dict[str, Any]]]:
        """Leave out a setting that the explorer turned into one that is there already."""
        shown = {asked for asked, take in self.takes.items() if take["shows"] == asked}
        for asked, take in self.takes.items():
            if take["shows"] == asked or take["shows"] not in shown:
                shown.add(take["shows"])
                yield asked, take

    def _change(self, now: Setting, step: dict[str, Any]) -> Setting:
        """Record each setting on the way too, since a reader changes one control at a time."""
        if unknown := step.keys() - self.explorer.controls.keys():
            raise WordspaceError(f"The explorer has no control “{unknown.pop()}”.")
        choices, after = [], []
        for (name, control), old in zip(self._controls(), now, strict=True):
            given = step.get(name, old)
            if given is None or isinstance(given, list):
                each = entries(control) if given is None else given
                choices.append([_label(control, value) for value in each])
                after.append(old)
            else:
                after.append(_label(control, given))
                choices.append([old, after[-1]])
        for setting in product(*choices):
            self._take(setting)
        return self._take(tuple(after))["shows"]

    def _press(self, now: Setting, name: str) -> Setting:
        if name not in self.buttons:
            raise WordspaceError(f"The explorer has no button “{name}”.")
        self._set(now)
        self.buttons[name].click()
        after = self._reading()
        self._take(after)
        self._take(now).setdefault("buttons", {})[name] = after
        return after

    def _take(self, setting: Setting) -> dict[str, Any]:
        if setting not in self.takes:
            self._set(setting)
            frames = list(frames_of(self.explorer))
            if not self.takes:
                self._opening_frame = frames[-1] | {"map": "map" in frames[-1]}
            packed = json.dumps(frames, separators=(",", ":"))
            script = f"document.currentScript.frames = {packed};".encode()
            name = f"{sha256(script).hexdigest()[:12]}.js"  # So that no browser keeps a stale one.
            (self.folder / name).write_bytes(script)
            self.takes[setting] = {"shows": self._reading(), "file": name}
        return self.takes[setting]

    def _set(self, setting: Setting) -> None:
        values = {}
        for (name, control), label in zip(self._controls(), setting, strict=True):
            offered = entries(control)
            values[name] = offered[label] if offered else type(control.value)(label)
        self.explorer.set(**values)

    def _controls(self) -> list[tuple[str, widgets.ValueWidget]]:
        return list(self.explorer.controls.items())

    def _reading(self) -> Setting:
        return tuple(readout(control) for _, control in self._controls())


def entries(control: widgets.ValueWidget) -> dict[str, Any]:
    """The value for each label of a slider or menu."""
    return dict(stops(control))


def _label(control: widgets.ValueWidget, value: Any) -> str:
    """The entry that a step names: in full, or by its first word."""
    text, offered = f"{value:g}" if isinstance(value, float) else str(value), entries(control)
    if text in offered or not offered:
        return text
    for label in offered:
        if label.startswith(f"{text} "):
            return label
    raise WordspaceError(f"“{control.description}” cannot be set to {text}.")


def _kind(control: widgets.ValueWidget) -> str:
    if isinstance(control, widgets.SelectionSlider):
        return "slider"
    if isinstance(control, widgets.Textarea):
        return "lines"
    return "menu" if entries(control) else "box"


def _described(error: Exception) -> str:
    kind = "" if isinstance(error, WordspaceError) else f"{type(error).__name__}: "
    return f"{kind}{first_cause(error)}."


def record(cells: Sequence[nbformat.NotebookNode], folder: Path) -> None:
    """Run the cells, and record each explorer that they show."""
    explorers, index = explorers_of(cells), {}
    # The last first, since an explorer may show the model of a trainer above it.
    for cell in reversed([cell for cell in cells if cell.id in explorers]):
        try:
            recorder = Recorder(explorers[cell.id], folder)
            recorder.follow(cell.metadata.get("record", []))
            recorder.sweep()
            index[cell.id] = recorder.index()
        except Exception as error:  # The notebook may be anybody's.
            index[cell.id] = {"fault": _described(error), "takes": []}
        explorers[cell.id].close()
    (folder / INDEX).write_text(json.dumps(index), "ascii")
    used = {take["file"] for recording in index.values() for take in recording["takes"]}
    for script in folder.glob("*.js"):
        if script.name not in used:
            script.unlink()


if __name__ == "__main__":
    try:
        record(nbformat.read(sys.argv[1], 4).cells, Path(sys.argv[2]))
    except Exception as error:
        sys.exit(_described(error))
