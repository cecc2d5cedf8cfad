"""Checks for the notebook on self-organization."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.reservoir import Experiment


def target(answer: Callable) -> None:
    result = answer(np.array([[1.0, 2, 1], [0, 1, 3], [1, 1, 1]]), np.array([1.0, 2, 3]), 2)
    expect(np.shape(result) == (2,), "A word's vector has k numbers.")
    expect(not close(result, [7, 9]), "The sign is reversed: that would double the step.")
    expect(not close(result, [-4, 0]), "All n units feed the first k: multiply by the whole of x.")
    expect(close(result, [-7, -9]), "Added to (Wx)[:k], your vector should give x[:k].")


def gap_left(answer: Callable) -> str:
    result = answer(0.1, 2, 3)
    expect(not close(result, 0.4), "Each move closes a share of what is left, so use a power.")
    expect(not close(result, 1 - 0.9**6), "That is the share closed. What is left?")
    expect(close(result, 0.9**6), "Twice a cycle for 3 cycles at η = 0.1 should leave 0.53.")
    return "A frequent word arrives within one cycle, and a rare one needs dozens."


def without_grammar(answer: float, experiment: Experiment) -> str:
    real = experiment.run().paradigmaticity[-1]
    model = experiment.untrained().trained(experiment.training.pseudo(), cycles=100)
    wanted = experiment.measures(model)[1]
    if not close(answer, wanted, 0.05):
        expect(
            not close(answer, real, 0.02), "That is the result for real sentences. Shuffle them."
        )
        expect(False, "Train 100 cycles on experiment.training.pseudo(), and measure the vectors.")
    return f"Shuffled sentences give {answer:.1f}, and real ones {real:.1f}."
