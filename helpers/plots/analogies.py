"""Analogies: relations as arrows between word vectors, and the tables of their scores."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from helpers.evaluation import Score
from helpers.plots.labels import Labels
from helpers.plots.style import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PALETTE,
    RED,
    CourseFigure,
    Table,
    new_figure,
)
from helpers.vectors import WordVectors

Relations = Mapping[str, Sequence[tuple[str, str]]]


def _arrow(ax: Axes, start: np.ndarray, end: np.ndarray, colour: str, style: str = "-") -> None:
    look = {"arrowstyle": "-|>", "color": colour, "lw": 2, "ls": style, "mutation_scale": 18}
    ax.annotate("", tuple(end), tuple(start), arrowprops=look | {"shrinkA": 5, "shrinkB": 5})


def _label(ax: Axes, words: Sequence[str], points: np.ndarray, arrows: np.ndarray) -> None:
    """Label the points, clear of the arrows between the pairs of them that `arrows` names."""
    along = np.linspace(points[arrows[:, 0]], points[arrows[:, 1]], 30).reshape(-1, 2)
    Labels(ax, 13).set_words([*words, *[""] * len(along)], np.vstack([points, along]))


def _telling_components(steps: list[np.ndarray]) -> list[int]:
    """The component that shows most of each relation's mean step, filled up with the largest."""
    chosen = dict.fromkeys([*(int(np.abs(step).argmax()) for step in steps), 0, 1])
    return sorted(list(chosen)[:2])


def offsets(vectors: WordVectors, *panels: Relations, title: str) -> CourseFigure:
    """An arrow for each pair of each relation, on two principal components of a panel's words."""
    alt = f"{title}. Word pairs joined by arrows, a colour for each relation."
    figure, axes = new_figure(alt, 1, len(panels), size=(10, 4.6), squeeze=False)
    names = list(dict.fromkeys(name for relations in panels for name in relations))
    for ax, relations in zip(axes[0], panels, strict=True):
        words = [word for pairs in relations.values() for pair in pairs for word in pair]
        shown = vectors.select(dict.fromkeys(words))
        left, sizes, _ = np.linalg.svd(shown.unit - shown.unit.mean(axis=0), full_matrices=False)
        places = WordVectors(shown.words, left * sizes)
        steps = [
            np.mean([places[b] - places[a] for a, b in each], 0) for each in relations.values()
        ]
        x, y = _telling_components(steps)
        points, shares = places.matrix[:, [x, y]], sizes**2 / (sizes**2).sum()
        for name, pairs in relations.items():
            colour, style = PALETTE[names.index(name) % 8], ["-", "--", ":"][names.index(name) % 3]
            ax.plot([], [], style, color=colour, label=name)
            for first, second in pairs:
                _arrow(ax, points[shown.row(first)], points[shown.row(second)], colour, style)
        ax.plot(*points.T, "o", color=INK)
        _label(ax, shown.words, points, np.reshape([shown.row(w) for w in words], (-1, 2)))
        ax.margins(0.25)
        ax.locator_params(nbins=4)
        ax.legend(loc="lower left", bbox_to_anchor=(0, 0.97), ncols=3)
        ax.set_xlabel(f"Component {x + 1} ({shares[x]:.0%} of the variance)")
        ax.set_ylabel(f"Component {y + 1} ({shares[y]:.0%})")
    figure.suptitle(title)
    return figure


def draw_analogy(
    plane: Axes, bars: Axes, vectors: WordVectors, question: Sequence[str]
) -> list[str]:
    """Draw the parallelogram of a : b :: c : ?, and return the answers nearest its corner."""
    asked = vectors.select(question)
    a, b, c = question
    ranked = vectors.analogy(a, b, c, 9, exclude=False)
    answers = [word for word, _ in ranked if word not in asked.words]
    x_a, x_b, x_c = asked.unit
    axes, triangle = np.linalg.qr(np.column_stack([x_c - x_a, x_b - x_a]))
    axes = axes * np.where(np.diag(triangle) < 0, -1, 1)
    found = vectors.select(answers[:3])
    points = (np.vstack([asked.unit, x_b - x_a + x_c, found.unit]) - x_a) @ axes

    plane.clear()
    _arrow(plane, points[0], points[1], BLUE)
    _arrow(plane, points[2], points[3], BLUE, "--")
    plane.plot(*points[:3].T, "o", color=INK)
    plane.plot(*points[3], "X", color=RED, ms=12)
    plane.plot(*points[4:].T, "D", color=ORANGE)
    _label(plane, [*asked.words, "target y", *found.words], points, np.array([[0, 1], [2, 3]]))
    plane.margins(0.22)
    plane.set(xticks=[], yticks=[], title="The same step, taken from c")
    plane.set(xlabel="Direction from a to c", ylabel="At right angles, towards b")

    bars.clear()
    colours = [ORANGE if word in answers else GREY for word, _ in ranked]
    drawn = bars.barh(range(len(ranked)), [cosine for _, cosine in ranked], color=colours)
    notes = ["" if word in answers else "  excluded" for word, _ in ranked]
    bars.bar_label(drawn, [f" {x:.2f}{note}" for (_, x), note in zip(ranked, notes, strict=True)])
    bars.set_yticks(range(len(ranked)), [word[:16] for word, _ in ranked])
    bars.set(xlim=(0, 1.4), xticks=[0, 0.5, 1], ylim=(len(ranked) - 0.4, -0.6))
    bars.set(xlabel="Cosine with the target y", title="The nearest words")
    return answers


def analogy_table(
    scores: Mapping[str, Score], paper: Mapping[str, Sequence[float]], caption: str
) -> Table:
    """The layout of Tables 2 and 3, with the paper's figure in brackets where it has one."""
    rows = []
    for name, result in scores.items():
        parts = result.by_group | {"All": result}
        theirs = [f" ({x:.1f})" for x in paper[name]] if name in paper else [""] * len(parts)
        cells = [f"{100 * s.accuracy:.1f}{x}" for s, x in zip(parts.values(), theirs, strict=True)]
        low, high = result.interval
        rows.append(
            [
                name,
                *cells,
                f"{100 * low:.0f} to {100 * high:.0f}",
                result.correct,
                result.answerable,
            ]
        )
    header = ["System", *parts, "95% interval", "Correct", "Answerable"]
    return Table(header, rows, caption + "; the paper's figures in brackets" * bool(paper))
