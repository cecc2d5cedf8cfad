"""The smallest explorer that moves something and can refuse its input."""

from helpers.errors import WordspaceError
from helpers.explorers import Explorer, slider, text_box
from helpers.plots import new_figure

MARKUP = "<b>$x_$</b>"


def dot_explorer(quick):
    figure, axes = new_figure("A dot.", size=(3, 2))
    figure.set_layout_engine("none")
    (dot,) = axes.plot([], [], "o")
    axes.set(xlim=(0, 4), ylim=(0, 2))

    def update(x, title):
        if title == "bad":
            raise WordspaceError(f"No {MARKUP}.")
        if title != axes.get_title("left"):
            axes.set_title(title)
        dot.set_data([x], [1 / x])

    controls = {"x": slider("x", range(4), 1), "title": text_box("title", "A dot")}
    return Explorer(figure, update, controls, moving=[dot] if quick else [])


def report(explorer, moved=None, held=None):
    """What the browser tells the kernel of the reader's moves."""
    explorer.widget.children[-1]._handle_custom_msg({"moved": moved or {}, "held": held or {}}, [])


def drag(explorer, place, index, moving=True):
    """Hold a slider at this index, and wait for the picture."""
    report(explorer, held={"place": place, "index": index, "moving": moving})
    if explorer._job.is_alive():
        explorer._job.join()
