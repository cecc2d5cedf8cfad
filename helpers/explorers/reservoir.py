"""Explorers that train Frank's model."""

import time
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from helpers.explorers.base import Explorer, choice, slider, text_box
from helpers.plots.maps import CloseUp, WordMap
from helpers.plots.reservoir import Curves
from helpers.plots.style import BLUE, GREY, ORANGE, new_figure
from helpers.reservoir import (
    Diverged,
    Experiment,
    MeanRule,
    Reservoir,
    Run,
    adapt_weights,
    paradigmaticity,
    use_following_word,
)
from helpers.reservoir.experiment import checkpoints

ETAS = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1.0)
PATIENCE = 0.4  # seconds of training between pictures


class Settings:
    """The sliders for n, k and η, and the training that they ask for."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.controls = {
            "n": slider("n", range(25, 151, 5), 60),
            "k": slider("k", range(5, 136), 50),
            "eta": slider("η", ETAS, 0.001),
        }
        self._last: dict[tuple, Run] = {}

    def runs(self) -> Iterator[tuple[Run, str]]:
        """The run and a line about it: now and then while it is slow, and at its end."""
        n, asked, eta = (control.value for control in self.controls.values())
        k = self.controls["k"].value = min(max(asked, ceil(n / 5)), n * 9 // 10)
        if (n, k, eta) not in self._last:
            shown = time.monotonic()
            for run in self.experiment.growing(n, k, eta):
                if time.monotonic() - shown > PATIENCE and run.cycles[-1] < 100:
                    yield run, f"Reading word by word: past cycle {run.cycles[-1]} of 100…"
                    shown = time.monotonic()
            self._last = {(n, k, eta): run}
        run = self._last[n, k, eta]
        yield run, str(run) + (f" k stays within 0.2n to 0.9n, so it is {k}." * (k != asked))
        if run.diverged:
            raise Diverged(run.diverged)


class TrainingView:
    """Fig. 1 beside the word map, in a figure with two axes."""

    SIZE, WIDTHS = (10, 5.8), (1, 2.3)

    def __init__(self, experiment: Experiment, figure: Figure) -> None:
        left, right = figure.axes
        self._curves, self._map = Curves(left), WordMap(right, experiment.language.classes, 10)
        self._map.add_legend()
        left.set_title("The two measures")

    def show(self, run: Run) -> None:
        self._curves.show(run)
        self._map.show(run.model.vectors)
        self._map.ax.set_title(f"The words after {run.cycles[-1]} cycles")


def self_organization(
    experiment: Experiment, sliders: Sequence[str] = ("n", "k", "eta")
) -> Explorer:
    """Train for 100 cycles at each move, and draw the paper's Figs. 1 and 2."""
    alt = "Syntagmaticity and paradigmaticity during training, beside a map of the trained words."
    figure, axes = new_figure(alt, 1, 2, TrainingView.SIZE, width_ratios=TrainingView.WIDTHS)
    view, settings = TrainingView(experiment, figure), Settings(experiment)

    def update(**_: Any) -> Iterator[str]:
        for run, status in settings.runs():
            view.show(run)
            yield status

    return Explorer(figure, update, {name: settings.controls[name] for name in sliders}, list(axes))


def word_neighbours(experiment: Experiment, word: str) -> Explorer:
    """Scrub through training, zoom in on a word, and list the words nearest to it."""
    view, settings = CloseUp(experiment.language.classes), Settings(experiment)

    def update(cycle: int, zoom: float, word: str, **_: Any) -> Iterator[str]:
        for run, status in settings.runs():
            at = min(checkpoints(100).index(cycle), len(run.cycles) - 1)
            vectors = run.models[at].vectors
            # Every cycle is drawn on the last one's components, so the axes cannot turn or flip.
            view.show(vectors, word, zoom, axes_of=run.model.vectors)
            gaps = np.linalg.norm(vectors.matrix - vectors[word], axis=1)
            order = [i for i in np.argsort(gaps.round(9), stable=True) if i != vectors.row(word)]
            nearest = ", ".join(f"{vectors.words[i]} ({gaps[i]:.2f})" for i in order[:6])
            yield f"{status}\nNearest at cycle {run.cycles[at]}, in all k dimensions: {nearest}."

    controls = settings.controls | {
        "cycle": slider("training cycle", checkpoints(100), 100),
        "zoom": slider("zoom", [1, 2, 3, 5, 10, 20, 50], 5),
        "word": text_box("word", word),
    }
    return Explorer(view.figure, update, controls, view.figure.axes)


def _measured(experiment: Experiment, model: Reservoir) -> str:
    return "Syntagmaticity {:.2f}, paradigmaticity {:.2f}.".format(*experiment.measures(model))


def words_back(experiment: Experiment) -> Explorer:
    """Solve for the rule's fixed point with only the nearest words counted."""
    figure, ax = new_figure("A map of the words at the rule's fixed point.", size=(10, 5.8))
    view = WordMap(ax, experiment.language.classes)
    view.add_legend()

    def update(lags: int) -> str:
        model = MeanRule(experiment.untrained(), experiment.training, lags).fixed_point()
        view.show(model.vectors)
        ax.set_title(f"The fixed point, with words up to {lags} back counted")
        return _measured(experiment, model)

    return Explorer(figure, update, {"lags": slider("words back", [*range(9), 12, 20], 1)}, [ax])


def following_word(experiment: Experiment, pair: Sequence[str]) -> Explorer:
    """Let the following word count, and see whether the two classes in `pair` come apart."""
    alt = "A map of all the words, beside a map of two classes alone."
    figure, axes = new_figure(alt, 1, 2, size=(10, 5), width_ratios=[1, 1.3])
    classes = experiment.language.classes
    whole, part = (WordMap(ax, classes, 12) for ax in axes)
    whole.add_legend()
    axes[0].set_title("All the words")
    two = {name: classes[name] for name in pair}

    def update(term: str, weight: float) -> str:
        model = use_following_word(experiment.untrained(), experiment.training, **{term: weight})
        whole.show(model.vectors, labelled=())
        part.show(model.vectors.select(word for words in two.values() for word in words))
        axes[1].set_title(
            f"The two classes alone: separation {paradigmaticity(model.vectors, two):.2f}"
        )
        return f"With the {term} term at β = {weight:g}. {_measured(experiment, model)}"

    controls = {
        "term": choice("term", ["signature", "gradient"]),
        "weight": slider("β", [0, 0.25, 0.5, 1, 2, 4], 2),
    }
    return Explorer(figure, update, controls)


def adaptive_weights(experiment: Experiment) -> Explorer:
    """Train W too, with more or less contrast against decoys."""
    alt = "The length of steps during training, beside step length against surprisal."
    figure, (left, right) = new_figure(alt, 1, 2, size=(10, 4.2))
    (real,) = left.plot([], [], "o-", color=BLUE, label="test sentences")
    (fake,) = left.plot([], [], "s--", color=ORANGE, label="pseudo sentences")
    left.set(xlim=(-0.3, 10.3), ylim=(0, 16), xlabel="Training cycles", ylabel="Mean step")
    left.set_title("How far the state moves")
    left.legend()
    (dots,) = right.plot([], [], ".", color=GREY, alpha=0.25)
    bits = experiment.surprisal[:3000]
    right.set(xlim=(-0.3, bits.max() + 0.3), xlabel="Surprisal, bits", ylabel="Step")

    def update(contrast: float) -> str:
        models = [experiment.untrained()]
        models += adapt_weights(models[0], experiment.training, contrast, seed=experiment.seed)
        for line, text in (real, experiment.test), (fake, experiment.pseudo):
            line.set_data(range(len(models)), [model.distances(text).mean() for model in models])
        steps = models[-1].distances(experiment.test)[:3000]
        dots.set_data(bits, steps)
        right.set_ylim(0, 1.1 * np.percentile(steps, 99.5))
        right.set_title(f"After training, r = {experiment.correlation(models[-1]):.2f}")
        return _measured(experiment, models[-1])

    return Explorer(
        figure, update, {"contrast": slider("contrast", [0, 0.1, 0.25, 0.5, 0.75, 1], 1)}
    )
