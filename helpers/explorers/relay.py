"""How Stop reaches a trainer, and its progress the browser, while a cell awaits it.

| Kernel | While a cell awaits | So Stop arrives |
|---|---|---|
| ipykernel 7.4 and later | Widgets' messages arrive | As any click does |
| An earlier one | Their messages queue behind all the cells | As an interrupt |
| Colab's | The same, and an output cannot interrupt | As a note in the page, which the cell reads |

Colab also drops what a thread sends while no cell runs (colabtools 3373), so its page polls.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

import ipykernel
import ipywidgets as widgets
from anywidget import AnyWidget
from IPython import get_ipython
from traitlets import Bool, Unicode

from helpers.plots.frontends import colab

READ_THE_NOTE = "[globalThis.wordspaceStop === true, delete globalThis.wordspaceStop][0]"


class Relay(AnyWidget):
    """A hidden widget that passes on clicks of Stop, and polls for progress in Colab."""

    _esm = Path(__file__).with_name("relay.js").read_text("utf-8")
    stop_by = Unicode().tag(sync=True)  # "interrupt" or "note", while clicks cannot arrive.
    asking = Bool().tag(sync=True)  # The page sends a message each second, to be answered.

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """Keep Stop working while a cell awaits."""
        if getattr(get_ipython(), "kernel", None) and ipykernel.version_info < (7, 4):
            self.stop_by = "note" if colab() else "interrupt"
        try:
            yield
        finally:
            self.stop_by = ""

    def stop_noted(self) -> bool:
        """Whether Stop was pressed in Colab since this was last asked."""
        if output := colab():
            errors = import_module("google.colab.errors")
            with suppress(errors.Error):  # The output was cleared, or is not yet there.
                return bool(output.eval_js(READ_THE_NOTE, timeout_sec=1))
        return False


def send_again(widget: widgets.DOMWidget) -> None:
    """Tell the browser the whole state of a widget, and of those inside it."""
    widget.send_state([name for name in widget.keys if not name.startswith("_")])
    widget.layout.send_state()
    for child in getattr(widget, "children", ()):
        send_again(child)
