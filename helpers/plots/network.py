"""A diagram of the recurrent language model."""

from collections.abc import Sequence
from itertools import pairwise

from helpers.plots.style import BLUE, GREEN, INK, ORANGE, CourseFigure, new_figure


def unrolled_network(words: Sequence[str]) -> CourseFigure:
    """The network drawn once for each word that it reads."""
    alt = "Each word enters the state through U, W carries the state on, and V predicts a word."
    figure, ax = new_figure(alt, size=(10, 3.9))

    def box(x: float, y: float, text: str, colour: str) -> None:
        frame = {"boxstyle": "round,pad=0.45", "fc": "white", "ec": colour, "lw": 2}
        ax.text(x, y, text, ha="center", va="center", size=13, bbox=frame)

    def arrow(start: tuple[float, float], end: tuple[float, float], name: str) -> None:
        ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": INK, "lw": 1.6})
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        shift = (-6, 6) if name == "W" else (7, -5)
        ax.annotate(name, middle, shift, textcoords="offset points", size=14, weight="bold")

    for t, (word, following) in enumerate(pairwise(words)):
        box(t, 0, f"w({t + 1}): {word}", BLUE)
        box(t, 1, f"s({t + 1})", ORANGE)
        box(t, 2, f"y({t + 1}): {following}?", GREEN)
        arrow((t, 0.17), (t, 0.83), "U")
        arrow((t, 1.17), (t, 1.83), "V")
        arrow((t - (0.83 if t else 0.55), 1), (t - 0.17, 1), "W")
    ax.set(xlim=(-0.6, len(words) - 1.5), ylim=(-0.3, 2.3), xticks=[])
    ax.set_yticks([0, 1, 2], ["Word read", "State", "Prediction"])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.set_title("The same three matrices serve at every word")
    return figure
