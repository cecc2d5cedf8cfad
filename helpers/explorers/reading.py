"""Explorers for notebook 12: a sentence word by word, for models and for people."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.errors import WordspaceError, listed
from helpers.evaluation.reading_times import ReadingTimes
from helpers.explorers.controls import choice, slider, text_box
from helpers.explorers.explorer import Explorer
from helpers.explorers.word_input import Reader
from helpers.plots.style import BLUE, GREEN, GREY, RED, new_figure, wipe
from helpers.vectors import WordVectors

MAX_WORDS = 20


def _bars(axes: Sequence[Axes], words: Sequence[str], rows: Mapping[str, np.ndarray]) -> None:
    """A panel for each row. A value that is NaN gets no bar."""
    colours = (GREEN, RED, BLUE)[-len(rows) :]
    for ax, (name, values), colour in zip(axes, rows.items(), colours, strict=True):
        wipe(ax)
        bars = ax.bar(range(len(words)), values, color=colour)
        highest = np.nanmax([*values, 1])
        ax.bar_label(bars, fmt="%.0f" if highest > 50 else "%.1f", size=12)
        ax.set(title=name, ylim=(0, 1.3 * highest))
    slant: dict[str, Any] = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"}
    axes[-1].set_xticks(range(len(words)), [word[:15] for word in words], **slant)
    axes[-1].set_xlim(-0.6, len(words) - 0.4)


def _mark_unknown(ax: Axes, places: np.ndarray) -> None:
    """A hatched column of full height, since an empty place would look like no cost at all."""
    top = ax.get_ylim()[1]
    for place in places:
        ax.fill_between([place - 0.4, place + 0.4], 0, top, fc="none", ec=GREY, hatch="//")
        ax.text(place, top / 2, "?", ha="center", va="center", backgroundcolor="white")


def sentence_costs(
    measures: Mapping[str, Callable[[list[list[str]]], np.ndarray]],
    known: Mapping[str, WordVectors],
    text: str,
) -> Explorer:
    """Two measures of a typed sentence. `known` has their models' words, in the same order.

    A word that a model lacks gets no value: that of `<unk>` belongs to all rare words together.
    """
    alt = f"Bars for each word of a typed sentence: {' above '.join(measures)}."
    figure, axes = new_figure(alt, len(measures), size=(9, 4.6), sharex=True)

    def update(sentence: str) -> str:
        read = Reader(next(iter(known.values())))
        tokens = read.words(sentence, unknown=True)
        words = [token for token in tokens if token != "."]
        if not 0 < len(words) <= MAX_WORDS:
            raise WordspaceError(f"Type 1 to {MAX_WORDS} words. This has {len(words)}.")
        # The measures are given the period too, but it gets no bar.
        costs = {name: measure([[*words, "."]])[:-1] for name, measure in measures.items()}
        notes = []
        for name, (model, vectors) in zip(measures, known.items(), strict=False):
            costs[name] = np.where([word in vectors for word in words], costs[name], np.nan)
            if unknown := [word for word in words if word not in vectors]:
                notes.append(f"{model} has no vector, and so no value, for {listed(unknown)}.")
        _bars(axes, words, costs)
        for ax, values in zip(axes, costs.values(), strict=True):
            _mark_unknown(ax, np.flatnonzero(np.isnan(values)))
        means = " and ".join(f"{values.mean():.1f}" for values in costs.values())
        status = " ".join(notes) or f"Every word is known. The panels' means are {means}."
        if "." in tokens[:-1]:
            status += " All is read as one sentence, without the period in the middle."
        return status + read.note

    return Explorer(figure, update, {"sentence": text_box("sentence", text, 780)})


def reading_times(data: ReadingTimes, measures: Mapping[str, np.ndarray], first: int) -> Explorer:
    """People's times for one UCL sentence, above two measures with a value for every token."""
    alt = (
        f"Bars for each word of a sentence: people's reading times above {' and '.join(measures)}."
    )
    margins = {"left": 0.065, "right": 0.995, "bottom": 0.16, "top": 0.945, "hspace": 0.42}
    figure, axes = new_figure(alt, len(measures) + 1, 1, (9, 4.8), margins, sharex=True)

    def update(sentence: int, time: str) -> str:
        places = np.flatnonzero(data.sentence_numbers == sentence)[:-1]
        rows = {f"People, {time} (ms)": data[time], **measures}
        _bars(axes, data.sentences[sentence][:-1], {name: x[places] for name, x in rows.items()})
        return "A word without a green bar, such as the first, has no time in the data."

    controls = {
        "sentence": slider("sentence", range(len(data.sentences)), first, only=True),
        "time": choice("time", ["first pass", "self-paced"]),
    }
    return Explorer(figure, update, controls)
