"""One look for every figure. Matplotlib's own settings are left to the reader."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.figure import NotebookFigure

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW, INK = "#CC79A7", "#56B4E9", "#F0E442", "#222222"
GREY = "#767676"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, YELLOW)
DARK_COLOURS = PALETTE[:-1]  # A thin line in yellow is hard to see.

# Matplotlib refuses an option that is given under two of its names.
_ALIASES = {
    "size": "fontsize",
    "weight": "fontweight",
    "lw": "linewidth",
    "linewidths": "linewidth",
}
_LEGEND = {"fontsize": 11, "title_fontsize": 12, "frameon": False}


def _with_defaults(method: Callable[..., Any], **defaults: Any) -> Any:
    """`method`, with these options wherever its caller gives no others."""

    # An rc_context would reach a reader's own plot while a trainer draws on its thread.
    @wraps(method)
    def call(*args: Any, **options: Any) -> Any:
        font_options = options.get("fontdict") or {}
        given = {_ALIASES.get(name, name) for name in options | font_options}
        unset = {name: value for name, value in defaults.items() if name not in given}
        return method(*args, **unset, **options)

    return call


class _CourseAxes(Axes):
    set_title = _with_defaults(Axes.set_title, loc="left", fontsize=13)
    text = _with_defaults(Axes.text, fontsize=12)
    annotate = _with_defaults(Axes.annotate, fontsize=12)
    legend = _with_defaults(Axes.legend, **_LEGEND)
    plot = _with_defaults(Axes.plot, linewidth=2.2)
    axhline = _with_defaults(Axes.axhline, linewidth=2.2)
    axvline = _with_defaults(Axes.axvline, linewidth=2.2)
    hlines = _with_defaults(Axes.hlines, linewidth=2.2)
    vlines = _with_defaults(Axes.vlines, linewidth=2.2)

    def clear(self) -> None:
        super().clear()
        self.set_prop_cycle(color=PALETTE)
        self.set_facecolor("white")
        self.spines[["top", "right"]].set_visible(False)
        self.tick_params(which="both", labelsize=12, grid_color="#E4E4E4")
        for axis in self.xaxis, self.yaxis:
            axis.label.set_fontsize(12)


class CourseFigure(NotebookFigure):
    """A figure with the course's colours, and with text that reads on a projector."""

    suptitle = _with_defaults(Figure.suptitle, fontsize=14, fontweight="bold")
    text = _with_defaults(Figure.text, fontsize=12)
    legend = _with_defaults(Figure.legend, **_LEGEND)

    def add_subplot(self, *args: Any, **options: Any) -> Any:
        """As in matplotlib. Ordinary axes get the course's look."""
        if not (options.get("projection") or options.get("polar")):
            options.setdefault("axes_class", _CourseAxes)
        return super().add_subplot(*args, **options)


def new_figure(
    alt: str,
    rows: int = 1,
    columns: int = 1,
    size: tuple[float, float] = (9, 4.5),
    margins: Mapping[str, float] | None = None,
    **options: Any,
) -> tuple[CourseFigure, Any]:
    """Like `pyplot.subplots`. `alt` describes the picture to a reader who cannot see it.

    `margins`, as for `subplots_adjust`, hold an explorer's panels still, and save fitting them.
    """
    figure = CourseFigure(alt, size)
    if margins:
        figure.set_layout_engine("none")
        options["gridspec_kw"] = dict(margins)
    return figure, figure.subplots(rows, columns, **options)


def wipe(*axes: Axes) -> None:
    """Remove what is plotted. Unlike `clear` it keeps the ticks and labels, and so is quick."""
    for ax in axes:
        for part in *ax.lines, *ax.patches, *ax.texts, *ax.collections, *ax.images, *ax.artists:
            part.remove()
        ax.containers.clear()
        ax.relim()
