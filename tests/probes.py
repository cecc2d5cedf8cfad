"""Run inside a notebook's kernel, after its last cell: move every control of every explorer."""

import gc
import time

import ipywidgets as widgets

from helpers.explorers import Explorer, Trainer

ODD_TEXTS = ["zzyzxq", "<b>$x_$</b>", "", "日本語 \\frac"]


def settings(control):
    if isinstance(control, widgets.Text | widgets.Textarea):
        return "value", ODD_TEXTS
    if hasattr(control, "options"):
        return "index", [0, len(control.options) - 1]
    if hasattr(control, "max"):
        return "value", [control.min, control.max]
    return "value", [not control.value]


def move(explorer, name, control):
    trait, values = settings(control)
    before, seen = getattr(control, trait), set()
    for value in [*values, before]:
        setattr(control, trait, value)  # A callback's exception comes out here.
        seen.add((bytes(explorer.image.value), explorer.status, explorer.problem))
    assert len(seen) > 1 or isinstance(explorer, Trainer), f"{name} changes nothing"


def start_and_stop(trainer):
    trainer.start()
    deadline = time.monotonic() + 60
    while not (trainer.progress.value or trainer.problem) and time.monotonic() < deadline:
        time.sleep(0.01)
    trainer.stop()
    assert trainer.progress.value > 0, "Start does nothing"
    assert not trainer.problem, trainer.problem


def move_every_control():
    for explorer in [thing for thing in gc.get_objects() if issubclass(type(thing), Explorer)]:
        assert not explorer.problem, f"An explorer opens with a message: {explorer.problem}"
        for name, control in explorer.controls.items():
            move(explorer, name, control)
        if isinstance(explorer, Trainer):
            start_and_stop(explorer)
