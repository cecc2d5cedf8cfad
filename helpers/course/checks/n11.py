"""Checks for the notebook on Frank's two proposals."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect


def implied_probability(answer: Callable) -> None:
    result = answer(4.0)
    expect(not close(result, np.exp(4) / 72), "The formula takes the square of the length.")
    expect(not close(result, np.e), "Those are the odds. They are 72 times the probability.")
    expect(close([result, answer(2.0)], np.exp([1, 4]) / 72), "A step of 4 should give e / 72.")
