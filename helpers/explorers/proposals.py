"""Explorers for the rule's fixed point, and for Frank's two proposals."""

from collections.abc import Sequence

import numpy as np

from helpers.errors import WordspaceError
from helpers.explorers.controls import choice, slider
from helpers.explorers.explorer import Explorer
from helpers.language import Sentences
from helpers.plots.interactive_map import LivingMap
from helpers.plots.scenes import Map
from helpers.plots.style import BLUE, GREY, ORANGE, new_figure
from helpers.reservoir import (
    Experiment,
    MeanRule,
    Reservoir,
    adapt_weights,
    paradigmaticity,
    use_following_word,
)

SAMPLE = 3000  # Tokens that the curves and the dots are drawn from.


def _measured(experiment: Experiment, model: Reservoir) -> str:
    syntagmatic, paradigmatic = experiment.measures(model)
    return f"Syntagmaticity {syntagmatic:.2f}, paradigmaticity {paradigmatic:.2f}."


def words_back(experiment: Experiment) -> Explorer:
    """Solve for the rule's fixed point with only the nearest words counted."""
    living = LivingMap("A map of the words at the rule's fixed point.", height=480)

    def update(lags: int) -> str:
        model = MeanRule(experiment.untrained(), experiment.training, lags).fixed_point()
        title = f"The fixed point, with words up to {lags} back counted"
        living.put(Map(model.vectors, experiment.language.classes, title))
        return _measured(experiment, model)

    return Explorer(living, update, {"lags": slider("words back", [*range(9), 12, 20], 1)})


def following_word(
    experiment: Experiment, pair: Sequence[str], beside: str | None = None
) -> Explorer:
    """Let the following word count, and see whether the two classes in `pair` come apart.

    The map on the left is of the class `beside`, or else of all the words.
    """
    living = LivingMap("A map of two classes that should come apart, beside one of other words.")
    classes = experiment.language.classes
    if unknown := [name for name in [*pair, beside] if name and name not in classes]:
        raise WordspaceError(f"There is no class “{unknown[0]}”. Choose from {', '.join(classes)}.")
    if beside:
        classes = {name: classes[name] for name in [*pair, beside]}
    two = {name: classes[name] for name in pair}

    def update(term: str, weight: float, solved: bool) -> str:
        start, text = experiment.untrained(), experiment.training
        if solved:
            model = MeanRule(start, text, None, **{term: weight}).fixed_point()
        else:
            model = use_following_word(start, text, **{term: weight})
        part = model.vectors.select(word for words in two.values() for word in words)
        others = model.vectors.select(classes[beside]) if beside else model.vectors
        separation = paradigmaticity(part, two)
        title = f"{beside.capitalize()}s" if beside else "All the words"
        # A stretched axis would show a gap that the vectors do not have.
        living.put(
            Map(others, classes, title, equal=True),
            Map(part, classes, f"Separation {separation:.2f}", equal=True),
        )
        return f"Separation {separation:.2f}. {_measured(experiment, model)}"

    controls = {
        "term": choice("term", ["signature", "gradient"]),
        "weight": slider("β", [0, 0.25, 0.5, 1, 2, 4], 2),
        "solved": choice("vectors", {"trained": False, "solved": True}),
    }
    return Explorer(living, update, controls)


def adaptive_weights(experiment: Experiment) -> Explorer:
    """Train W too, with more or less contrast against negative samples."""
    alt = "The length of steps during training, beside step length against surprisal."
    margins = {"left": 0.06, "right": 0.995, "bottom": 0.126, "top": 0.937, "wspace": 0.26}
    figure, (left, right) = new_figure(alt, 1, 2, (10, 4.2), margins)
    (real,) = left.plot([], [], "o-", color=BLUE, label="test sentences")
    (fake,) = left.plot([], [], "s--", color=ORANGE, label="pseudo sentences")
    left.set(xlim=(-0.3, 10.3), ylim=(0, 16), xlabel="Training cycles", ylabel="Mean step")
    left.set_title("How far the state moves")
    left.legend()
    (dots,) = right.plot([], [], ".", color=GREY, alpha=0.25)
    (trend,) = right.plot([], [], color=BLUE)
    bits = experiment.surprisal[:SAMPLE]
    right.set(xlim=(-0.3, bits.max() + 0.3), xlabel="Surprisal, bits", ylabel="Step")
    samples = [
        Sentences(text.words, text.tokens[:SAMPLE], text.words[text.end])
        for text in (experiment.test, experiment.pseudo)
    ]

    def update(contrast: float) -> str:
        models = [experiment.untrained()]
        models += adapt_weights(models[0], experiment.training, contrast, seed=experiment.seed)
        for line, text in zip((real, fake), samples, strict=True):
            line.set_data(range(len(models)), [model.distances(text).mean() for model in models])
        steps = models[-1].distances(samples[0])
        dots.set_data(bits, steps)
        ends = [0, bits.max()]
        trend.set_data(ends, np.polyval(np.polyfit(bits, steps, 1), ends))
        right.set_ylim(0, 1.1 * np.percentile(steps, 99.5))
        right.set_title(f"After training, r = {experiment.correlation(models[-1]):z.2f}")
        mean = models[-1].distances(experiment.test).mean()
        return f"Mean step {mean:.2g}. {_measured(experiment, models[-1])}"

    controls = {"contrast": slider("contrast", [0, 0.1, 0.25, 0.5, 0.75, 1], 1)}
    return Explorer(figure, update, controls, [real, fake, right])
