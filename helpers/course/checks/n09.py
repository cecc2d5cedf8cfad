"""Checks for notebook 09."""

from collections.abc import Callable

import numpy as np

from helpers import evaluation
from helpers.course.exercises import close, expect
from helpers.vectors import WordVectors


def ranking_loss(answer: Callable[..., float]) -> None:
    given = [answer(real, spoiled) for real, spoiled in [(0.5, 0.25), (3, 0), (0, 2)]]
    expect(not close(given, [0.75, -2, 3]), "The loss stops at zero: a larger lead earns nothing.")
    expect(not close(given, [1.25, 4, 0]), "The real window should win, not the spoiled one.")
    expect(close(given, [0.75, 0, 3]), f"Leads of 0.25, 3 and −2 cost 0.75, 0 and 3, not {given}.")


def cosmul(answer: Callable[..., np.ndarray]) -> None:
    cosines = np.array([[0.2, -0.6], [0.6, -0.4], [0.8, -0.2]])
    given, (a, b, c) = answer(*cosines.copy()), (cosines + 1) / 2
    unmoved = cosines[1] * cosines[2] / (cosines[0] + 0.001)
    expect(not close(given, unmoved), "Move each cosine into the range from 0 to 1 first.")
    expect(not close(given, b * c / a), "Add 0.001 below the line, so as never to divide by zero.")
    expect(close(given, b * c / (a + 0.001)), "b and c belong above the line, and a below it.")


def needs_offset(answer: Callable[..., int], vectors: WordVectors) -> str:
    questions, frequent = evaluation.load_questions("generated"), vectors.first(20_000)
    given = answer(frequent, questions)
    offset, neighbour = (
        evaluation.score(questions, evaluation.answer(frequent, questions, method)).right
        for method in ("offset", "neighbour")
    )
    difference, needed = offset.sum() - neighbour.sum(), (offset & ~neighbour).sum()
    expect(given != difference, "Compare question by question: the neighbour also wins some.")
    expect(
        given == needed, f"Count where the offset is right and the neighbour wrong, not {given}."
    )
    return (
        f"Of the offset's {offset.sum()} right answers, {needed} need it. "
        f"The neighbour alone gets {(neighbour & ~offset).sum()} others."
    )
