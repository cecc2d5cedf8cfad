"""Typing analogies, reading a system's mistakes, and taking the test apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

import numpy as np

from helpers.evaluation import Questions, Score, score
from helpers.evaluation.analogies import Rules, answer_by_rules
from helpers.explorers.controls import choice, slider, text_box
from helpers.explorers.explorer import Explorer
from helpers.explorers.word_input import Reader
from helpers.plots.interactive_map import LivingMap
from helpers.plots.scenes import analogy_map
from helpers.plots.style import BLUE, GREEN, GREY, ORANGE, RED, new_figure, wipe
from helpers.plumbing.masking import mask
from helpers.plumbing.spelling import fold
from helpers.vectors import WordVectors

OUTCOMES = {"right": GREEN, "same start": ORANGE, "other word": RED, "unknown word": GREY}
METHODS = {"offset (the paper's)": "offset", "3CosMul": "3cosmul", "neighbour of c": "neighbour"}
VOCABULARIES = (5_000, 10_000, 20_000, 36_000, 82_000)
LETTERS_IN_A_LINE = 52  # A longer mistake gets smaller type.


def analogy_box(
    vectors: WordVectors,
    a: str = "man",
    b: str = "king",
    c: str = "woman",
    among: Sequence[str] = (),
) -> Explorer:
    """a is to b as c is to what? Type them, or drag them onto their neighbours or `among`."""
    living = LivingMap("The offset from a to b repeated from c, and the words nearest to its end.")

    def update(a: str, b: str, c: str) -> str:
        read = Reader(vectors)
        a, b, c = map(read.word, (a, b, c))
        living.put(analogy_map(vectors, a, b, c, among))
        answers = ", ".join(word for word, _ in vectors.analogy(a, b, c, 3))
        return f"{a} is to {b} as {c} is to … {answers}.{read.note}"

    controls = {"a": text_box("a", a), "b": text_box("is to b", b), "c": text_box("as c", c)}
    explorer = Explorer(living, update, controls)
    living.on_drop(lambda name, word: explorer.set(**{name: word}))
    return explorer


def _outcome(wanted: str, given: str | None, right: bool) -> str:
    if given is None:
        return "unknown word"
    if right:
        return "right"
    return "same start" if fold(given)[:3] == fold(wanted)[:3] else "other word"


def mistakes(questions: Questions, answers: Sequence[str | None]) -> Explorer:
    """What became of each pattern's questions, and some wrong answers to the chosen one."""
    alt = "For each pattern, the shares of right and wrong answers; and a list of wrong answers."
    figure, (bars, page) = new_figure(alt, 1, 2, size=(10, 4.8), width_ratios=[1, 1.25])
    patterns = list(dict.fromkeys(questions.categories))
    cases: dict[str, list[tuple[tuple[str, ...], str | None, str]]] = {p: [] for p in patterns}
    right = score(questions, answers).right
    for i, pattern in enumerate(questions.categories):
        outcome = _outcome(questions[i][3], answers[i], right[i])
        cases[pattern].append((questions[i], answers[i], outcome))
    counts = {pattern: Counter(kind for _, _, kind in cases[pattern]) for pattern in patterns}
    left = np.zeros(len(patterns))
    for (kind, colour), hatch in zip(OUTCOMES.items(), ["", "//", "", ".."], strict=True):
        percentages = np.array([100 * counts[p][kind] / len(cases[p]) for p in patterns])
        bars.barh(
            patterns, percentages, left=left, color=colour, hatch=hatch, ec="white", label=kind
        )
        left += percentages
    bars.set(xlim=(0, 100), ylim=(len(patterns) - 0.4, -0.6), xlabel="Percent of the questions")
    bars.set_title("What became of the questions")
    bars.tick_params(axis="y", labelsize=10)
    (pointer,) = bars.plot([], [], "<", color="black", ms=11, clip_on=False)
    figure.legend(loc="outside lower left", ncols=4)
    page.set_axis_off()
    listing = page.text(0.03, 0.98, "", va="top", linespacing=1.85, size=11.5, in_layout=False)
    heading = page.set_title(" ")

    def update(pattern: str) -> str:
        pointer.set_data([103], [patterns.index(pattern)])
        wrong = [(q, given) for q, given, kind in cases[pattern] if given and kind != "right"]
        shown = wrong[:: max(1, len(wrong) // 11)][:11]
        lines = [mask(f"{a} : {b} :: {c} : {given}  ({d})") for (a, b, c, d), given in shown]
        longest = max([LETTERS_IN_A_LINE, *map(len, lines)])
        listing.set(text="\n".join(lines), size=11.5 * LETTERS_IN_A_LINE / longest)
        heading.set_text(f"   {pattern}: wrong answers (and the right ones)")
        tally = ", ".join(f"{counts[pattern][kind]} {kind}" for kind in OUTCOMES)
        share = counts[pattern]["right"] / len(cases[pattern])
        return f"{pattern}: {tally}. That is {share:.0%} right."

    return Explorer(figure, update, {"pattern": choice("pattern", patterns)}, [pointer, page])


def scoring_rules(systems: Mapping[str, WordVectors], questions: Questions) -> Explorer:
    """Accuracy under other rules, beside that under the paper's."""
    alt = "Accuracy on adjectives, nouns, verbs and all, under the usual rules and under yours."
    margins = {"left": 0.069, "right": 0.996, "bottom": 0.074, "top": 0.937}
    figure, ax = new_figure(alt, size=(10, 4.2), margins=margins)
    ax.set(ylim=(0, 100), ylabel="Percent of all questions right")
    names = {method: name for name, method in METHODS.items()}
    # One pass over a system's words serves all the rules, so no move has to wait for one.
    rules = [Rules(*each) for each in product(names, (True, False), VOCABULARIES)]
    answers = {name: answer_by_rules(each, questions, rules) for name, each in systems.items()}

    @cache
    def scored(system: str, rules: Rules) -> Score:
        return score(questions, answers[system][rules])

    def update(system: str, method: str, words: int, exclude: bool) -> str:
        usual = scored(system, Rules("offset", True, VOCABULARIES[-1]))
        chosen = scored(system, Rules(method, exclude, words))
        wipe(ax)
        for shift, result, colour, label in (
            (-0.2, usual, GREY, "the usual rules"),
            (0.2, chosen, BLUE, f"your rules: {names[method]}"),
        ):
            parts = result.by_group | {"All": result}
            heights = [100 * part.accuracy for part in parts.values()]
            drawn = ax.bar(np.arange(len(parts)) + shift, heights, 0.4, color=colour, label=label)
            ax.bar_label(drawn, fmt="{:.1f}")
        ax.set_xticks(range(len(parts)), list(parts))
        ax.set_title(f"{system}: the same vectors, scored in two ways")
        ax.legend(loc="upper left", ncols=2)
        return f"Your rules: {chosen}."

    controls = {
        "system": choice("vectors", list(systems)),
        "method": choice("method", METHODS, "neighbour"),
        "exclude": choice("a, b and c", {"are excluded": True, "may be the answer": False}),
        "words": slider("vocabulary", VOCABULARIES, VOCABULARIES[-1]),
    }
    return Explorer(figure, update, controls)
