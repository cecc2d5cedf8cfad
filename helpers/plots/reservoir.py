"""Figures for Frank's language and model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.errors import listed
from helpers.language.language import Tree
from helpers.plots.scenes import Map
from helpers.plots.style import BLUE, DARK_COLOURS, GREY, INK, ORANGE, CourseFigure, new_figure
from helpers.reservoir import Experiment, Run
from helpers.reservoir.runs import Checkpoints
from helpers.vectors import WordVectors, pca

MEASURES = ("syntagmaticity", "paradigmaticity")
MARKERS = ("o", "s", "^", "D", "v")


def parse_tree(tree: Tree) -> CourseFigure:
    """A derivation, with the start symbol on top and each word under the symbol that made it."""
    figure, ax = new_figure(
        "A tree whose branches are rules and whose leaves are words.", size=(10, 4.8)
    )
    columns = count()  # Each word takes the next one.
    plate = {"color": "white", "pad": 1.5}

    def draw(node: Tree, depth: int) -> float:
        label, branches = node
        below = [draw(branch, depth + 1) for branch in branches]
        x = float(np.mean(below)) if below else next(columns)
        for other in below:
            ax.plot([x, other], [-depth, -depth - 1], color=GREY, lw=1)
        look = {"size": 12} if branches else {"size": 13, "color": BLUE, "weight": "bold"}
        ax.text(x, -depth, label, ha="center", va="center", bbox=plate, **look)
        return x

    draw(tree, 0)
    ax.set_axis_off()
    ax.set_title("Each symbol is rewritten until only words are left", pad=14)
    return figure


def cycle_axis(ax: Axes, last: int) -> None:
    """Logarithmic as in the paper, but with room for cycle 0."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ticks = [0, *(10**power for power in range(6) if 10**power <= last)]
    ax.set_xticks(ticks, [str(tick) for tick in ticks])
    ax.set(xlim=(-0.1, max(last, 1) * 1.1), xlabel="Training cycles")
    ax.minorticks_off()
    ax.axhline(1, color=GREY, lw=1, ls=":")


def training_map(experiment: Experiment, run: Run, **options: Any) -> Map:
    """The words at each checkpoint, beside the paper's Fig. 1, or their growth if they diverged.

    Unless a word is in `focus`, the outliers are left out, so that the rest have room.
    """
    models = dict(zip(run.cycles, run.models, strict=True)) | run.exploded
    vectors, title = run.model.vectors, "The words as they learn"
    curves = {name: getattr(run, name) for name in MEASURES}
    far = [] if run.diverged or "focus" in options else _outliers(vectors)
    if run.diverged:
        title = "Training diverged"
        curves = {"largest number": [model.largest_entry for model in models.values()]}
    if far:
        options |= {"plane": pca(vectors.matrix).directions}
        options |= {"remark": f"Too far off to draw: {listed(far, 6)}."}
    shown = [word for word in vectors.words if word not in far]
    return Map(
        {f"cycle {cycle}": model.vectors.select(shown) for cycle, model in models.items()},
        experiment.language.classes,
        title,
        times=np.log1p(list(models)),
        curves=curves,
        spans={"syntagmaticity": (1, 1.5), "paradigmaticity": (1, 4)},
        **options,
    )


def sketch_map(experiment: Experiment, rough: Checkpoints, **options: Any) -> Map:
    """A `training_map` of an estimate. Its curves are empty, but keep their room."""
    run = Run(**vars(rough), syntagmaticity=[], paradigmaticity=[])
    curves = dict.fromkeys(MEASURES, [np.nan] * (len(run.models) + len(run.exploded)))
    return replace(training_map(experiment, run, **options), title="A rough sketch", curves=curves)


def _outliers(vectors: WordVectors) -> list[str]:
    """The few words, if any, that lie over three times as far from the middle as is usual."""
    gaps = np.linalg.norm(vectors.matrix - np.median(vectors.matrix, axis=0), axis=1)
    far = [vectors.words[row] for row in np.flatnonzero(gaps > 3 * np.median(gaps))]
    return far if len(far) <= len(vectors) / 8 else []


def training_curves(runs: Run | Sequence[Run], title: str = "Both measures rise") -> CourseFigure:
    """Fig. 1, a panel for each measure. The first run is drawn bold, and any others faint.

    A run that diverged ends in a cross, and the title says so.
    """
    runs = [runs] if isinstance(runs, Run) else runs
    if diverged := sum(bool(run.diverged) for run in runs):
        title = f"Training diverged in {diverged} of {len(runs)}: × is the last good checkpoint"
    elif any(np.isinf(run.paradigmaticity[-1]) for run in runs):
        title = "Paradigmaticity rises until each class is one point, where its line ends"
    alt = f"{title}. Syntagmaticity and paradigmaticity against the training cycle."
    figure, axes = new_figure(alt, 1, 2, size=(10, 4.2))
    for ax, name, colour in zip(axes, MEASURES, (BLUE, ORANGE), strict=True):
        cycle_axis(ax, max(run.cycles[-1] for run in runs))
        for run in runs:
            look = {"marker": "o", "ms": 4} if run is runs[0] else {"lw": 1, "alpha": 0.5}
            ax.plot(run.cycles, getattr(run, name), color=colour, **look)
            if run.diverged:
                ax.plot(run.cycles[-1], getattr(run, name)[-1], "x", color=INK, ms=9)
        ax.set_ylabel(name.capitalize())
    figure.suptitle(title)
    return figure


def sweep(
    sizes: Sequence[int], shares: Sequence[float], scores: np.ndarray, title: str
) -> CourseFigure:
    """`scores[seed, n, share]` holds both measures. Lines are medians, and bars span the seeds.

    A score that is NaN or infinite is left out, and the title says so.
    """
    if not np.isfinite(scores).all():
        title = "Left out: runs that diverged, and classes that fell on one point"
    alt = f"{title}. Both measures against k/n, with a line for each n."
    figure, axes = new_figure(alt, 1, 2, size=(10, 4.2))
    for ax, name, values in zip(axes, MEASURES, np.moveaxis(scores, -1, 0), strict=True):
        finite = np.ma.masked_invalid(values)
        ranks = finite.min(axis=0), np.ma.median(finite, axis=0), finite.max(axis=0)
        low, middle, high = (rank.filled(np.nan) for rank in ranks)
        for i, n in enumerate(sizes):
            x = np.add(shares, 0.012 * (i - 1))  # Shifted, so that no bar hides another.
            spread = [middle[i] - low[i], high[i] - middle[i]]
            marker = MARKERS[i % len(MARKERS)]
            ax.errorbar(x, middle[i], spread, marker=marker, elinewidth=1, label=f"n = {n}")
        ax.set(xlabel="k / n", ylabel=name.capitalize())
    axes[0].legend()
    figure.suptitle(title)
    return figure


def seed_dots(
    results: Mapping[str, Sequence[Sequence[float]]],
    measures: Mapping[str, float | None],
    title: str,
) -> CourseFigure:
    """A row for each result and a panel for each measure, with a dot for each seed.

    `results[name][seed]` lists the measures. A number in `measures` is drawn as a dashed line.
    """
    alt = f"{title}. A dot for each seed, and a bar at the median."
    size = (10, 1.6 + 0.55 * len(results))
    figure, axes = new_figure(alt, 1, len(measures), size, sharey=True, squeeze=False)
    for column, (ax, (name, mark)) in enumerate(zip(axes[0], measures.items(), strict=True)):
        for row, seeds in enumerate(results.values()):
            x = np.array(seeds)[:, column]
            colour = DARK_COLOURS[row % len(DARK_COLOURS)]
            ax.plot(x, row + np.linspace(-0.18, 0.18, len(x)), "o", color=colour, ms=6, alpha=0.8)
            ax.plot([np.median(x)] * 2, [row - 0.33, row + 0.33], color=INK)
        if mark is not None:
            ax.axvline(mark, color=GREY, ls="--", lw=1.5)
        ax.set(xlabel=name, ylim=(len(results) - 0.5, -0.5))
        ax.set_yticks(range(len(results)), list(results))
    figure.suptitle(title)
    return figure
