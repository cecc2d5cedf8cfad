"""Measured values with their intervals, one to a row."""

from collections.abc import Mapping, Sequence

from helpers.plots.style import BLUE, GREY, ORANGE, CourseFigure, new_figure


def estimates(
    panels: Mapping[str, Mapping[str, Sequence[float]]],
    title: str,
    label: str,
    paper: Mapping[str, float] | None = None,
) -> CourseFigure:
    """Each panel maps the same names to (value, low, high). `paper` adds its published values."""
    names = list(next(iter(panels.values())))
    alt = f"{title}. A dot and its 95% interval for each of: {', '.join(names)}."
    size = 9, 1.7 + 0.33 * len(names)
    figure, axes = new_figure(alt, 1, len(panels), size, sharex=True, sharey=True, squeeze=False)
    for ax, (heading, rows) in zip(axes[0], panels.items(), strict=True):
        values, lows, highs = zip(*(rows[name] for name in names), strict=True)
        ax.hlines(names, lows, highs, color=BLUE)
        ax.plot(values, names, "o", color=BLUE, label="measured here, with its 95% interval")
        if paper:
            shared = [name for name in names if name in paper]
            ax.plot([paper[n] for n in shared], shared, "D", color=ORANGE, label="the paper's")
            figure.legend(loc="outside lower center", ncols=2)
        ax.axvline(0, color=GREY, linewidth=1)
        ax.set(title=heading, xlabel=label, ylim=(len(names) - 0.5, -0.5))
        ax.grid(axis="x")
    figure.suptitle(title)
    return figure
