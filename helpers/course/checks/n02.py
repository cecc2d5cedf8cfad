"""Checks for the notebook on reservoirs."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.reservoir import Reservoir


def step_lengths(answer: Callable) -> None:
    result = answer(np.array([[1.0, 1], [4, 5], [4, 3], [4, 3]]))
    expect(np.shape(result) == (3,), "Four states have three steps: give one length for each.")
    expect(not close(result, [25, 4, 0]), "Those are the squares of the lengths.")
    expect(close(result, [5, 2, 0]), "The step from (1, 1) to (4, 5) should have length 5.")


def with_radius(answer: Callable) -> None:
    W = np.array([[1.0, 7], [0, -4]])
    result = answer(W.copy(), 0.5)
    expect(not close(result, W / 2), "The largest in size may be negative or complex: use np.abs.")
    expect(not close(result, W / 14), "Divide by the largest eigenvalue, not the largest entry.")
    expect(close(result, W / 8), "Eigenvalues 1 and −4 should become 0.125 and −0.5 at radius 0.5.")


def final_distance(answer: Callable) -> str:
    model = Reservoir(("a", "b"), np.eye(2) / 2, np.array([[0.0], [8]]))
    result = answer(model, ["b", "a", "b"], ["a", "b", "a"])
    expect(not close(result, 0), "That compares the first states, which are always equal.")
    expect(close(result, 6), "Take the length of the difference between the two last states alone.")
    return "At radius 0.5 the first word has all but vanished by the end."
