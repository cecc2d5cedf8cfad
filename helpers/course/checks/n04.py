"""Checks for the notebook on word maps."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.vectors import WordVectors


def variance_shares(answer: Callable) -> None:
    cross = np.array([[3.0, 0], [-3, 0], [0, 1], [0, -1]])
    expect(not close(answer(cross), [0.75, 0.25]), "A variance is the square of a size.")
    expect(close(answer(cross), [0.9, 0.1]), "Points at ±3 and at ±1 should give 0.9 and 0.1.")
    expect(close(answer(cross + 5), [0.9, 0.1]), "Moving the cloud changed it: centre the rows.")


def deaf_vector(answer: Callable) -> None:
    result = answer(np.array([[1.0, 2], [0, 4]]))
    expect(not close(result, [-3, -4]), "That takes the state to 0, and it should stay at x₀.")
    expect(close(result, [-2, -3]), "Added to Wx₀, your vector should give all ones.")


def nearest(answer: Callable) -> None:
    vectors = WordVectors(["a", "far", "near"], np.array([[1.0, 0], [9, 0], [1, 1]]))
    result = answer(vectors, "a")
    expect(result != "a", "Every word is nearest to itself. Leave it out.")
    expect(result != "far", "That word lies in the same direction, but far away. Use distance.")
    expect(result == "near" and answer(vectors, "far") == "a", "Return the nearest word itself.")
