"""Explorers of one grammar, or one sentence."""

from collections import Counter
from itertools import pairwise

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from helpers.errors import WordspaceError
from helpers.explorers.controls import choice, slider, text_box
from helpers.explorers.explorer import Explorer
from helpers.explorers.word_input import Reader
from helpers.language import Language
from helpers.plots.labels import Labels
from helpers.plots.style import BLUE, GREY, INK, ORANGE, RED, new_figure, wipe
from helpers.reservoir import Reservoir, Run
from helpers.vectors import pca

WORDS_IN_VIEW = 16  # Of a longer sentence, those around the chosen word are drawn.


def _sentence(language: Language, text: str) -> tuple[str, ...]:
    """As typed if the grammar has it so, as it may have “New York”, and else by the common rule."""
    try:
        return language.read(text)
    except WordspaceError:
        words = Reader(language.words).words(text)
    if "." in words[:-1]:
        raise WordspaceError("This box takes one sentence, and a period in the middle makes two.")
    return language.read(" ".join(words))


def rule_weights(language: Language) -> Explorer:
    """Multiply the weight of one rule, and see what sentences come out."""
    alt = "A histogram of sentence lengths, before and after."
    margins = {"left": 0.08, "right": 0.995, "bottom": 0.14, "top": 0.868}
    figure, ax = new_figure(alt, size=(9, 3.8), margins=margins)
    longest = int(max(20, 3 * language.mean_length))

    def percentages(source: Language) -> np.ndarray:
        """The percentage of 3000 sentences that have each length from 1 up."""
        lengths = np.minimum(source.sample(3000).lengths - 1, longest)
        return np.bincount(lengths, minlength=longest + 1)[1:] / 30

    edges, original = np.arange(longest + 1) + 0.5, percentages(language)
    bars = ax.stairs(original, edges, fill=True, color=BLUE, label="with your weight")
    ax.stairs(original, edges, color=ORANGE, lw=2.2, label="as in the file")
    ax.set(xlabel=f"Words in the sentence (the last bar: {longest} or more)", ylabel="Sentences, %")
    ax.locator_params(integer=True)
    ax.legend(loc="upper right")

    def update(rule: int, factor: float) -> str:
        old = language.rules[rule]
        weight = factor * old.weight / (factor * old.weight + 1 - old.weight or 1)
        changed = language.reweighted(old, weight)
        heights = percentages(changed)
        bars.set_data(heights)
        ax.set_ylim(0, 1.1 * max(heights.max(), original.max()))
        ax.set_title(
            f"{str(old)[:70]}\nat probability {weight:.2f}: mean length {changed.mean_length:.2f}"
        )
        examples = [" ".join(sentence) for sentence in changed.examples(old.head, 4)]
        heading = f"Sentences that use a rule for {old.head}:"
        if not examples:
            heading = f"None of these sentences uses a rule for {old.head}."
        return "\n".join(
            [f"In the file this rule has probability {old.weight:.2f}. {heading}", *examples]
        )

    alternatives = Counter(rule.head for rule in language.rules)
    adjustable = {
        str(rule): i for i, rule in enumerate(language.rules) if alternatives[rule.head] > 1
    }
    menu = choice("rule", adjustable or {str(language.rules[0]): 0})
    menu.layout.width = "480px"
    factor = slider("weight ×", [0, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100], 1)
    return Explorer(figure, update, {"rule": menu, "factor": factor})


def _draw_steps(ax: Axes, points: np.ndarray) -> None:
    """An arrow from each point to the next, in place of any earlier arrows."""
    for old in list(ax.patches):
        old.remove()
    shades = colormaps["Oranges"](np.linspace(0.3, 0.9, len(points) - 1))
    for (start, end), shade in zip(pairwise(points), shades, strict=True):
        arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=18, shrinkB=4)
        arrow.set(color=shade, linewidth=1.5)
        ax.add_artist(arrow)


def trajectory(language: Language, sentence: str) -> Explorer:
    """An untrained reservoir reads a typed sentence."""
    alt = "The eigenvalues of W, a sentence's path, and the trace of a word as time passes."
    margins = {"left": 0.065, "right": 0.975, "bottom": 0.121, "top": 0.94, "wspace": 0.36}
    figure, (circle, path, echo) = new_figure(alt, 1, 3, (10, 4.4), margins, width_ratios=[1, 2, 1])
    turn = np.exp(2j * np.pi * np.linspace(0, 1, 100))
    circle.plot(turn.real, turn.imag, color=GREY, lw=1)
    (eigenvalues,) = circle.plot([], [], ".", color=INK)
    circle.set(xlim=(-1.6, 1.6), ylim=(-1.6, 1.6), xlabel="Real part", ylabel="Imaginary part")
    circle.set(title="Eigenvalues of W", aspect="equal", anchor="N")
    (dots,) = path.plot([], [], "o", color=INK, ms=5)
    path.set(title="The trajectory, from light to dark", xlabel="Component 1", ylabel="Component 2")
    path.margins(0.22, 0.1)
    labels = Labels(path, 12)
    (trace,) = echo.semilogy(np.ones(21), color=BLUE)
    echo.axhline(1, color=GREY, lw=1, ls=":")
    echo.set(title="Trace of the first word", xlabel="Words later", ylabel="Relative size")
    echo.set(ylim=(0.001, 1000), yticks=[0.001, 0.1, 1, 10, 1000])
    echo.minorticks_off()

    def update(n: int, radius: float, sentence: str) -> str:
        words = _sentence(language, sentence)
        model = Reservoir.random(language.words, n, n * 5 // 6, radius=radius)
        values, states = np.linalg.eigvals(model.W), model.states(words)
        eigenvalues.set_data(values.real, values.imag)
        points = pca(states).project(states)
        dots.set_data(*points.T)
        _draw_steps(path, points)
        names = [f"{t} {'(period)' if word == '.' else word}" for t, word in enumerate(words, 1)]
        labels.set_words(["start", *names], points, lines=[np.array(p) for p in pairwise(points)])
        path.relim()
        path.autoscale_view()
        first = states[1] - model.W @ states[0]
        sizes = [np.linalg.norm(np.linalg.matrix_power(model.W, t) @ first) for t in range(21)]
        trace.set_ydata(np.array(sizes) / sizes[0])
        left = sizes[10] / sizes[0]
        return f"Ten words later, the trace of “{words[0]}” is {left:.2g} times its first size."

    controls = {
        "n": slider("n", range(25, 151, 5), 60),
        "radius": slider("spectral radius", [r / 10 for r in range(1, 16)], 1.0),
        "sentence": text_box("sentence", sentence, width=590),
    }
    return Explorer(figure, update, controls, [eigenvalues, path, trace])


def surprisal_by_word(language: Language, run: Run, sentence: str) -> Explorer:
    """A typed sentence's surprisal and steps, and what the grammar expected at one of its words."""
    alt = "Surprisal and step length at each word of a sentence, and the likeliest words at one."
    figure, spare = new_figure(alt, size=(10, 4.5))
    spare.remove()
    panels = figure.subplot_mosaic([["top", "side"], ["bottom", "side"]], width_ratios=[2.6, 1])
    top, bottom, side = panels["top"], panels["bottom"], panels["side"]

    def update(sentence: str, position: int) -> str:
        words = _sentence(language, sentence)
        # During a drag these differ, and the slider must not be moved under the hand.
        at, kept = min(position, len(words)), min(controls["position"].value, len(words))
        places = range(1, max(len(words), WORDS_IN_VIEW) + 1)
        if len(controls["position"].options) != len(places):
            controls["position"].options = [(str(place), place) for place in places]
        controls["position"].value = kept
        bits = language.surprisal([words])
        steps = np.linalg.norm(np.diff(run.model.states(words), axis=0), axis=1)
        first = max(0, min(at - WORDS_IN_VIEW // 2, len(words) - WORDS_IN_VIEW))
        x = np.arange(first, min(first + WORDS_IN_VIEW, len(words)))
        wipe(top, bottom, side)

        allowed = x[np.isfinite(bits[x])]
        bars = top.bar(allowed, bits[allowed], color=np.where(allowed == at - 1, ORANGE, BLUE))
        top.bar_label(bars, fmt="%.1f", size=12)
        wrong = np.flatnonzero(np.isinf(bits))[:1]  # After that, surprisal has no meaning.
        top.plot(wrong, np.full(len(wrong), 0.5), "x", color=INK, ms=12, mew=3)
        highest = bits[allowed].max(initial=1)
        top.set(title="The grammar's surprisal", ylabel="Bits", ylim=(0, 1.25 * highest))

        bottom.plot(x, steps[x], "o-", color=RED)
        for t in x.tolist():
            bottom.text(t, steps[t] + 0.1 * steps.max(), f"{steps[t]:.1f}", ha="center")
        bottom.set(title="The trained model's steps", ylabel="Step", ylim=(0, 1.35 * steps.max()))
        turn, anchor = (45, "right") if len(words) > 9 else (0, "center")
        for ax in top, bottom:
            ax.set_xlim(x[0] - 0.6, x[-1] + 0.6)
            ax.set_xticks(x, [words[t] for t in x], rotation=turn, ha=anchor)
        top.tick_params(labelbottom=len(words) <= 9)

        word, expected = words[at - 1], language.next_words(words[: at - 1])
        names = list(expected)[:12]
        colours = [ORANGE if name == word else BLUE for name in names]
        bars = side.barh(range(len(names)), [expected[name] for name in names], color=colours)
        side.bar_label(bars, fmt="%.2f", size=12, padding=3)
        side.set_xlim(0, 1.35 * max(expected.values(), default=1))
        side.set_yticks(range(len(names)), names)
        side.set(title=f"Likeliest as word {at}", xlabel="Probability", ylim=(11.5, -0.5))

        chance = f"probability {expected.get(word, 0):.3g}" if expected else "no probability"
        status = f"Word {at}, “{word}”, has {chance}, and a step of {steps[at - 1]:.1f}."
        if len(x) < len(words):
            status += f" Words {x[0] + 1} to {x[-1] + 1} of {len(words)} are drawn."
        if len(wrong):
            status += f" The grammar rules out “{words[wrong[0]]}” as word {wrong[0] + 1} (×)."
        return status

    controls = {
        "sentence": text_box("sentence", sentence, width=590),
        "position": slider("word number", range(1, WORDS_IN_VIEW + 1), 2),
    }
    return Explorer(figure, update, controls)
