"""An explorer for work that takes long enough to be watched and stopped."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from threading import Event, Thread

import ipywidgets as widgets
from IPython.display import display

from helpers.errors import WordspaceError
from helpers.explorers.explorer import Explorer
from helpers.explorers.relay import Relay, send_again
from helpers.plots.frontends import colab
from helpers.plots.style import CourseFigure
from helpers.plots.widget_cleanup import hold

SECONDS_BETWEEN_PICTURES = 0.5


class Trainer(Explorer):
    """The controls for a training loop: an explorer with Start, Stop and a progress bar.

    `train(**values of the controls)` is a generator of (fraction done, line of text). It yields
    first when it has drawn the untrained state, which should be quick, and then after each
    fraction of a second's work. Moving a control stops it and prepares a new run, which
    starts at once if a cell is waiting for it. A slider acts only on release.
    """

    _follows_drags = False

    def __init__(
        self,
        figure: CourseFigure,
        train: Callable[..., Iterator[tuple[float, str]]],
        controls: Mapping[str, widgets.ValueWidget],
    ) -> None:
        self.start_button = widgets.Button(description="Start", icon="play", button_style="primary")
        self.stop_button = widgets.Button(description="Stop", icon="stop", disabled=True)
        self.stop_button.add_class("wordspace-stop")
        self.progress = widgets.FloatProgress(max=1)
        self.start_button.on_click(lambda _: self.start())
        self.stop_button.on_click(lambda _: self.stop())
        self._relay = Relay(layout=widgets.Layout(display="none"))
        self._relay.on_msg(lambda *_: self._resend_state())
        self.finished = self._awaited = False
        self._steps: Iterator[tuple[float, str]] | None = None
        self._stopping, self._idle = Event(), Event()
        self._idle.set()
        self._failure: Exception | None = None
        super().__init__(figure, train, controls)
        buttons = [self.start_button, self.stop_button, self.progress]
        for part in buttons:
            part.layout.width = "100px"
        self._panel.children += (widgets.HBox([*buttons, self._relay], layout={"width": "320px"}),)
        hold(self._panel)

    def start(self) -> None:
        """Go on in the background from where it stopped, or begin again if it has ended."""
        with self._lock:
            if self._idle.is_set() and self._steps is None:
                self._changed()
            if self._idle.is_set() and self._steps is not None:
                self._stopping.clear()
                self._idle.clear()
                self.start_button.disabled, self.stop_button.disabled = True, False
                self._relay.asking = bool(colab()) and not self._awaited
                Thread(target=self._work, args=[self._steps], daemon=True).start()

    def stop(self) -> None:
        """Stop after the current step, and keep the work so far."""
        self._stopping.set()
        self._idle.wait()

    def close(self) -> None:
        """Stop the work too. What it has made so far can still be read."""
        self.stop()
        super().close()

    async def run(self) -> None:
        """Show the explorer, and train while the cell waits. An interrupt acts like Stop.

        A cell says `await trainer.run()`: a cell that blocked would keep clicks from the kernel.
        """
        display(self)
        self._awaited = True
        try:
            with self._relay.awaited():
                await self._wait()
        finally:
            self._awaited = False
            self._save_snapshot()
        if self.problem:
            raise self._failure or WordspaceError(self.problem)

    def in_stages(self, count: int) -> Iterator[float]:
        """Train on this thread, and yield the fraction done at each of so many pictures."""
        steps, self._steps, shown = self._steps or (), None, 0
        with self._reporting():
            for done, status in steps:
                if int(done * count) > shown:
                    shown = int(done * count)
                    self._show(status)
                    yield done
            self.finished = True

    async def _wait(self) -> None:
        try:
            self.start()
            while self._busy or not self._idle.is_set():
                await asyncio.sleep(0.05)
                if self._relay.stop_noted():
                    self.stop()
        except (asyncio.CancelledError, KeyboardInterrupt):
            self.stop()
            if self._relay.stop_by != "interrupt":
                message = "Interrupted. The work so far is kept; Start goes on."
                raise WordspaceError(message) from None

    def _on_pause(self, status: str) -> str:
        """For a subclass to bring the figure and the status up to date when a run is paused."""
        return status

    def _on_idle(self) -> None:
        """For a subclass to act when a run has been paused, has ended or has failed."""

    def _resend_state(self) -> None:
        """Resend what the training thread may have changed. Colab drops that thread's messages."""
        # Read and send the flag first: if the work has ended, what is sent after it is final.
        over = not self._relay.asking
        self._relay.send_state("asking")
        for part in self.start_button, self.stop_button, self.progress, self._line, self._picture:
            send_again(part)
        if over:
            self._on_idle()

    def _changed(self) -> None:
        if not self._busy:
            self.stop()
        super()._changed()
        if self._awaited and self._steps is not None and not self._busy:
            self.start()

    def _refresh(self) -> None:
        self._steps, self._failure, self.finished = None, None, False
        self.progress.value = 0
        steps = self._result()
        self.progress.value, status = next(steps)
        self._steps = steps
        self._show(status)

    def _work(self, steps: Iterator[tuple[float, str]]) -> None:
        """Take steps until they end or Stop is pressed, and show one now and then."""
        # Python interrupts only the main thread, so here a step is never left half done.
        due = time.monotonic() + SECONDS_BETWEEN_PICTURES
        status = self.status
        self._steps = None
        try:
            with self._reporting():
                for done, status in steps:
                    self.progress.value = done
                    if self._stopping.is_set():
                        status = f"Stopped; Start goes on. {self._on_pause(status)}"
                        self._steps = steps
                        break
                    began = time.monotonic()
                    if began > due:
                        self._show(status)
                        # On a slow machine, drawing must not crowd out the training.
                        spent = time.monotonic() - began
                        due = began + spent + max(SECONDS_BETWEEN_PICTURES, 6 * spent)
                self.finished = self._steps is None
                self._show(status)
        except Exception as error:
            self._failure = error
        finally:
            self._become_idle()

    def _become_idle(self) -> None:
        try:
            self._on_idle()
        finally:
            self.start_button.disabled, self.stop_button.disabled = False, True
            self._relay.asking = False
            self._idle.set()
