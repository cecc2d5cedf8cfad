"""What all explorers share: controls above one figure that is redrawn in place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from threading import RLock, current_thread
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from matplotlib.artist import Artist

from helpers.errors import WordspaceError
from helpers.explorers.controls import position, readout, stops
from helpers.explorers.watch import Picture, Watch
from helpers.plots.frontends import colab
from helpers.plots.snapshots import NOTHING, Bundle, SavedView
from helpers.plots.style import ORANGE, CourseFigure
from helpers.plots.typesetting import escape, font_advice
from helpers.plots.widget_cleanup import hold
from helpers.plumbing.cancelling import Job, give_way
from helpers.plumbing.masking import mask

MAX_LINE, MAX_PASTED = 500, 200_000  # Characters in a box of one line, and in one of many.
IDLE_SECONDS = 0.7  # before a living map's slow still picture is drawn
SLOW_SECONDS = 0.3  # In a drag, an update that takes longer gives way to the next move.


class Explorer:
    """Calls `update(**values of the controls)` at each change, and shows `figure` again.

    `update` changes the figure and may return a line of text to show with it. If it is a
    generator, each line that it yields is shown at once, with the figure as it then stands.
    The artists in `moving` are drawn over a kept copy of all the rest, which is much quicker;
    the copy is renewed when anything else changes, but the layout stays as it first was.
    During a drag, `update` gets the value under the hand, which the slider takes only on release.
    A quicker `sketch`, if there is one, is called in its place until the hand rests.
    A WordspaceError becomes a message, and hides any picture that earlier settings left.
    When its cell is run again, it is closed.
    """

    _follows_drags = True

    def __init__(
        self,
        figure: CourseFigure,
        update: Callable[..., Any],
        controls: Mapping[str, widgets.ValueWidget],
        moving: Sequence[Artist] = (),
        sketch: Callable[..., Any] | None = None,
    ) -> None:
        self.figure, self.controls, self.moving = figure, dict(controls), moving
        self.status = self.problem = ""
        self._update, self._sketch = update, sketch
        self._held: dict[str, int] = {}  # The slider and index of a picture drawn during a drag.
        self._sketching = False
        self._background: Any = None
        self.shown = self.closed = False
        self.closing = ExitStack()  # What to undo when it is closed.
        self._busy = False  # An update is under way, or several controls are being set.
        self._has_picture = False
        self._drawn_at: dict[str, str] = {}  # The settings of the last picture.
        self._first = self.values
        self._lock = RLock()  # JupyterLab can be set to run callbacks beside cells.
        self._job = Job(self._save_snapshot)  # What it does in the background, until the next move.

        size = {"width": f"{figure.agg.get_width_height()[0]}px", "max_width": "100%"}
        self._image = Picture(format="png", tooltip=figure.alt, layout=size)
        picture = self._image if figure.view is None else widgets.VBox([figure.view])
        self._picture = picture.add_class("wordspace-picture")
        self._line = widgets.HTML().add_class("wordspace-status")
        self._panel = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self._watch = Watch(follows_drags=self._follows_drags).add_class("wordspace-watch")
        self.reset_button = widgets.Button(
            description="Reset", tooltip="Back to the first settings", layout={"width": "70px"}
        ).add_class("wordspace-reset")
        self.reset_button.on_click(lambda _: self.reset())
        parts = [self._panel, self._line, self._picture, self.reset_button, self._watch]
        self.widget = widgets.VBox(parts, layout={"max_width": "1000px"})
        self.widget.add_class("wordspace-explorer")
        self._saved = SavedView(self.widget)
        for control in controls.values():
            control.observe(self._on_control_change, "value")
            self.closing.callback(control.unobserve, self._on_control_change, "value")
        self._watch.on_msg(self._on_report)
        self.closing.callback(self._watch.on_msg, self._on_report, remove=True)
        hold(self)
        self._changed()

    @property
    def image(self) -> widgets.Image:
        """The picture. That of a living map is drawn only when it is asked for."""
        if self.figure.view is not None:
            with self._lock:
                if self.figure.stale or not self._image.value:
                    self._draw()
        return self._image

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control, by its name."""
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> "Explorer":
        """Move several controls from code, and update once."""
        with self._locked_for_update():
            self._busy = True
            try:
                for name, value in values.items():
                    self.controls[name].value = value
            finally:
                self._busy = False
                self._changed()
        return self

    def reset(self) -> "Explorer":
        """Go back to the first settings."""
        if self.values != self._first or self.problem:
            self.set(**self._first)
        return self

    def close(self) -> None:
        """Stop following the controls. It is then a still picture, which `set` can change."""
        with self._locked_for_update():
            self.shown, self.closed = False, True
            self.closing.close()

    def _on_control_change(self, _: object) -> None:
        self._changed()

    def _on_report(self, _: object, report: dict[str, Any], __: object) -> None:
        try:
            for place, value in report["moved"].items():
                control = list(self.controls.values())[int(place)]
                control.set_state({position(control)[0]: value})
            self._on_drag(report["held"])
        finally:
            self._watch.heard += 1

    def _on_drag(self, hand: dict[str, Any]) -> None:
        held = {list(self.controls)[hand["place"]]: hand["index"]} if hand else {}
        sketching = bool(self._sketch and hand and hand["moving"])
        if (held, sketching) == (self._held, self._sketching):
            return
        if sketching or not held or colab():  # Colab drops what a thread sends.
            self._answer(held, sketching)
            return
        with self._locked_for_update():
            self._held, self._sketching = held, False
            self._begin(Job(lambda: self._answer(held, sketching=False)))
        self._job.join(0 if self._sketch else SLOW_SECONDS)

    def _begin(self, job: Job) -> None:
        self._job.cancelled.set()
        self._job = job
        job.start()

    @contextmanager
    def _locked_for_update(self) -> Iterator[None]:
        """Take the lock, and cancel the work in the background that may hold it."""
        if not isinstance(current_thread(), Job):
            self._job.cancelled.set()
        with self._lock:
            give_way()
            yield

    def _changed(self) -> None:
        self._answer({}, sketching=False)

    def _answer(self, held: dict[str, int], sketching: bool) -> None:
        with self._locked_for_update():
            # `update` may itself move a control, as when k must stay below n.
            if self._busy:
                return
            self._busy, self._has_picture = True, False
            self._held, self._sketching = held, sketching
            try:
                with self._reporting():
                    self._refresh()
            finally:
                self._busy = False

    def _refresh(self) -> None:
        result = self._result()
        stages = result if isinstance(result, Iterator) else [result]
        for status in stages:
            self._show(status or "")

    def _result(self) -> Any:
        boxes = [
            c for c in self.controls.values() if isinstance(c, widgets.Text | widgets.Textarea)
        ]
        self.figure.typed = " ".join(box.value for box in boxes)
        for box in boxes:
            limit = MAX_LINE if isinstance(box, widgets.Text) else MAX_PASTED
            if len(box.value) > limit:
                raise WordspaceError(f"A box takes at most {limit:,} characters.")
        held = {name: stops(self.controls[name])[index][1] for name, index in self._held.items()}
        draw = self._sketch if self._sketch and self._sketching else self._update
        return draw(**self.values | held)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show any error in the status line, and afterwards renew the saved picture."""
        try:
            yield
        except WordspaceError as error:
            self._set_status(str(error), problem=True)
        except (Exception, KeyboardInterrupt) as error:
            # An interrupt in compiled code arrives as the cause of another error.
            if KeyboardInterrupt in (type(error), type(error.__cause__)):
                self._interrupted()
                raise KeyboardInterrupt from None  # So that a cell, and Run All, stop too.
            # Jupyter hides a callback's traceback in its log, and the picture would seem current.
            self._has_picture = False
            self._set_status(f"Unexpected error: {error!r}", problem=True)
            raise
        finally:
            to_save = self.shown and not self._held
            if to_save and self.figure.view is None:
                self._saved.keep(*self._snapshot(png=bytes(self._image.value)))
            elif to_save:
                self._begin(Job(self._save_snapshot_when_idle, IDLE_SECONDS))

    def _interrupted(self) -> None:
        """Keep the last picture, and say which settings it was drawn for."""
        self._has_picture = bool(self._drawn_at)
        now = self._readouts()
        earlier = [
            f"{name} = {was[:40]}" for name, was in self._drawn_at.items() if was != now[name]
        ]
        about = f" The picture is still that for {', '.join(earlier)}." if earlier else ""
        if self._has_picture and not earlier:
            about = " The picture shows how far it came."
        self._set_status(f"Interrupted.{about} Move a control to go on.", problem=True)
        self.reset_button.disabled = False

    def _readouts(self) -> dict[str, str]:
        held = {name: stops(self.controls[name])[index][0] for name, index in self._held.items()}
        return {c.description: held.get(name, readout(c)) for name, c in self.controls.items()}

    def _show(self, status: str) -> None:
        if self.figure.view is None:
            self._draw()
        self._has_picture, self._drawn_at = True, self._readouts()
        self._set_status(f"{status} {font_advice()}".rstrip())

    def _set_status(self, text: str, problem: bool = False) -> None:
        text = mask(text, self.figure.typed)
        self.status = "" if problem else text
        self.problem = text if problem else ""
        mark = f"border-left:5px solid {ORANGE};padding-left:8px;" if problem else ""
        style = f"{mark}font-size:15px;line-height:1.4;white-space:pre-wrap"
        kind = "wordspace-problem" if problem else ""
        self._line.value = f'<div role="status" class="{kind}" style="{style}">{escape(text)}</div>'
        self._picture.layout.visibility = None if self._has_picture else "hidden"
        self.reset_button.disabled = self.values == self._first
        # Only an update marks the controls as answered: a trainer's thread may have older values.
        if self._busy and not self.closed:
            self._watch.answer(self.controls, self._held)

    def _draw(self) -> None:
        figure = self.figure
        for artist in self.moving:
            artist.set_animated(True)
        if figure.stale or self._background is None:
            figure.agg.draw()
            if self.moving:
                self._background = figure.agg.copy_from_bbox(figure.bbox)
                figure.set_layout_engine("none")
        else:
            figure.agg.restore_region(self._background)
        for artist in self.moving:
            figure.draw_artist(artist)
        figure.stale = False
        self._image.value = figure.png(compression=1)

    def _snapshot(self, png: bytes = b"") -> tuple[str, Bundle]:
        """The settings and the status line as HTML, and the picture that belongs to them."""
        settings = " · ".join(
            f"{escape(c.description)}: <b>{escape(readout(c)[:200])}</b>"
            for c in self.controls.values()
        )
        caption = f"<p>{settings} <i>(a still picture: Run All brings the controls)</i></p>"
        if not (self._has_picture and self.image.value):
            return caption + self._line.value, (NOTHING, {})
        return caption + self._line.value, self.figure.bundle("Explorer", png)

    def _save_snapshot(self) -> None:
        with self._lock:
            self._saved.keep(*self._snapshot())

    def _save_snapshot_when_idle(self) -> None:
        with self._locked_for_update(), self.figure.giving_way():
            self._save_snapshot()

    def _ipython_display_(self) -> None:
        with self._lock:
            if self.closed:
                caption, (data, metadata) = self._snapshot()
                display({"text/html": caption}, raw=True)
                display(data, metadata=metadata, raw=True)
                return
            self.shown = True
            hold(self)
            self._saved.show(*self._snapshot())
