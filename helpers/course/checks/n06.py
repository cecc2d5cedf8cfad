"""Checks for notebook 06."""

from collections.abc import Callable

import numpy as np
from scipy.special import log_softmax

from helpers.course.exercises import close, expect
from helpers.rnnlm import LanguageModel
from helpers.text import tokenize

NOUNS = ("result", "book", "village", "player", "method", "island", "student", "building")
GAPS = ("", "of the city", "of the old city in the north")


def perplexity(answer: Callable[..., float]) -> None:
    given = answer(np.array([1 / 2, 1 / 8, 1 / 4]))
    expect(not close(given, np.log(4)), "That is the loss. The perplexity is e to the loss.")
    expect(not close(given, 1 / 4), "A minus sign is missing: a perplexity is at least 1.")
    expect(not close(given, 24 / 7), "Average the logarithms, not the probabilities.")
    expect(close(given, 4), f"Probabilities 1/2, 1/8 and 1/4 should give 4, not {given}.")


def output_error(answer: Callable[..., np.ndarray]) -> None:
    scores = np.array([1.0, -0.5, 2.0, 0.3])
    nudged = log_softmax(scores + 1e-7 * np.eye(4), axis=1)[:, 1]
    slope, given = (log_softmax(scores)[1] - nudged) / 1e-7, answer(scores.copy(), 1)
    expect(not close(given, -slope), "The sign is reversed: a higher target score lowers the loss.")
    expect(not close(given, scores - [0, 1, 0, 0]), "Turn the scores into probabilities first.")
    expect(close(given, slope), f"The measured slopes are {slope.round(3)}, but you gave {given}.")


def prefers_plural(answer: Callable[..., bool], model: LanguageModel) -> str:
    tallies = []
    for gap in GAPS:
        right = 0
        for noun, plural in ((noun, plural) for noun in NOUNS for plural in (False, True)):
            text = f"The {noun}{'s' * plural} {gap}".strip()
            is_, are = (model.surprisal([*tokenize(text), verb])[-1] for verb in ("is", "are"))
            winner = "are" if are < is_ else "is"
            complaint = f"After “{text}” the model prefers “{winner}”, but you say the opposite."
            expect(bool(answer(model, text)) == (are < is_), complaint)
            right += (are < is_) == plural
        tallies.append(f"{right} of {2 * len(NOUNS)} at a gap of {len(gap.split())} words")
    return f"The model's verb agrees in {', '.join(tallies)}."
