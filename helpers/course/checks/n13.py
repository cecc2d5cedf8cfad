"""Checks for notebook 13."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.vectors import WordVectors


def agreement(answer: Callable[..., float]) -> None:
    # Two offsets point one way, and the third at right angles to them.
    vectors = WordVectors(
        "abcdef", np.array([[1, 0], [-1, 0], [0.6, 0.8], [-0.6, 0.8], [0, 1], [0, -1]])
    )
    given = answer(vectors, [("a", "b"), ("c", "d"), ("e", "f")])
    expect(not close(given, 5 / 9), "Each offset's cosine with itself, 1, is in your mean.")
    expect(not close(given, 0.8), "Those are dot products. Scale each offset to length 1 first.")
    expect(
        close(given, 1 / 3),
        f"Two parallel offsets and one at right angles should give (1 + 0 + 0) / 3, not {given}.",
    )
