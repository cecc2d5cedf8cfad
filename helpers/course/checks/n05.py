"""Checks for the notebook on surprisal."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.reservoir import Experiment


def sentence_probability(answer: Callable) -> None:
    result = answer(np.array([1.0, 2, 0]))
    expect(not close(result, np.exp(-3)), "Bits are powers of 2, not of e.")
    expect(not close(result, 8), "A probability is at most 1: mind the sign.")
    expect(close(result, 1 / 8), "Words of 1, 2 and 0 bits should give ½ · ¼ · 1.")


def within_groups(answer: Callable) -> None:
    result = answer(np.array([1.0, 10, 3, 30]), np.array([0, 1, 0, 1]))
    expect(
        not close(result, [-10, -1, -8, 19]), "You took the mean of all. Each group has its own."
    )
    expect(close(result, [-1, -10, 1, 10]), "1 and 3 in one group should become −1 and 1.")


def frequency_r(answer: float, experiment: Experiment) -> str:
    counts = np.bincount(experiment.training.tokens, minlength=len(experiment.language.words))
    guesses = -np.log2(counts.clip(1))[experiment.test.tokens]
    wanted = np.corrcoef(guesses, experiment.surprisal)[0, 1]
    if not close(answer, wanted, 0.005):
        expect(not close(answer, -wanted, 0.005), "The sign is reversed: rare words surprise more.")
        expect(False, "Correlate −log₂ of each test token's share of training with its surprisal.")
    return f"Counting words, with no context at all, gives r = {answer:.2f}."
