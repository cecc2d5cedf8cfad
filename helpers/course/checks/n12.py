"""Checks for notebook 12."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect


def cost(answer: Callable[..., float]) -> str:
    rng = np.random.default_rng(0)
    length = rng.integers(1, 10, 500).astype(float)
    surprisal = length + rng.normal(size=500)
    times = 100 + 20 * length + 3 * surprisal
    given = answer(surprisal, times, [length])
    expect(
        not close(given, np.polyfit(surprisal, times, 1)[0]),
        "That is the slope with no control: it charges surprisal for the words' length as well.",
    )
    expect(not close(given, 1), "That is a correlation. The slope has units: ms for each nat.")
    expect(close(given, 3), f"These made-up readers pay 3 ms for each nat, but you found {given}.")
    return "The made-up readers pay 3 ms for each nat, and 20 ms for each letter."
