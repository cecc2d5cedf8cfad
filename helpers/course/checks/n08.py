"""Checks for notebook 08."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.vectors import WordVectors


def gold(answer: Callable[..., float]) -> None:
    given = answer(40, 14, 4)
    expect(not close(given, -25), "The sign is reversed: a good example should be rated high.")
    expect(not close(given, 0.25), "That is a fraction. The ratings are in percent.")
    expect(not close(given, 10), "Divide by the times shown: not all pairs were shown as often.")
    expect(close(given, 25), f"Best 14 times and worst 4 times in 40 should give 25, not {given}.")


def picks(answer: Callable[..., tuple[int, int]]) -> None:
    given = answer(np.array([0.1, 0.9, 0.5, 0.0, 0.3, 0.7]), np.array([4, 2, 0, 5]))
    expect(
        not close(given, (1, 3)), "You chose among all pairs. Only the four shown may be picked."
    )
    expect(not close(given, (3, 2)), "Those are places among the four. Look them up in `shown`.")
    expect(not close(given, (0, 5)), "Give the best pair first, and the worst second.")
    expect(close(given, (5, 0)), f"In my example the picks are (5, 0), but you gave {given}.")


def parallel(answer: Callable[..., float]) -> None:
    vectors = WordVectors("abcd", np.array([[2.0, 0, 0], [0, 1, 0], [0, 0, 5], [0, 3, 0]]))
    given = answer(vectors, "a", "b", "c", "d")
    expect(not close(given, -0.5), "One offset is backwards: compare b − a with d − c.")
    expect(not close(given, 1), "That is a dot product. Divide by both offsets' lengths.")
    expect(
        not close(given, 3 / 170**0.5), "Scale each word's vector to length 1 before you subtract."
    )
    expect(close(given, 0.5), f"In my example the offsets are 60° apart: 0.5, not {given}.")
