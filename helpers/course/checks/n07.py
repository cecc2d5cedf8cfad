"""Checks for notebook 07."""

from collections.abc import Callable

import numpy as np

from helpers.course.exercises import close, expect
from helpers.vectors import WordVectors
from helpers.vectors.word_vectors import unit_rows

PLURALS = [("year", "years"), ("city", "cities"), ("child", "children"), ("book", "books")]
JOBS = ("doctor", "engineer", "architect", "soldier", "teacher", "lawyer", "pilot", "scientist")


def mean_offset(answer: Callable[..., np.ndarray], vectors: WordVectors) -> str:
    steps = np.array([np.diff(vectors.select(pair).unit, axis=0)[0] for pair in PLURALS])
    given, mean = answer(vectors, PLURALS), steps.mean(axis=0)
    expect(np.shape(given) == mean.shape, "The result should be a vector. Average over axis 0.")
    expect(not close(given, -mean), "Your offsets run backwards, from b to a.")
    expect(close(given, mean), "Take each pair's `offset`, which scales the words, and their mean.")
    law = unit_rows(np.diff(vectors.select(["law", "laws"]).unit, axis=0)[0])
    single, joint = (unit_rows(steps) @ law).mean(), unit_rows(mean) @ law
    return f"Cosine with law → laws: {single:.1f} for one plural offset, {joint:.1f} for four."


def accuracies(answer: Callable[..., tuple[float, float]]) -> None:
    given = answer(["saw", None, "ran", "eats", None], ["saw", "rougher", "ran", "ate", "laws"])
    expect(not close(given, (2 / 3, 2 / 5)), "Give the accuracy over all questions first.")
    expect(not close(given, (2 / 5, 2 / 5)), "For the second, do not count those with None.")
    expect(close(given, (2 / 5, 2 / 3)), f"With 2 right, 1 wrong and 2 None you gave {given}.")


def free_analogy(answer: Callable[..., str], vectors: WordVectors) -> str:
    same = 0
    for job in JOBS:
        given = answer(vectors, "man", job, "woman")
        nearest = vectors.analogy("man", job, "woman", 1, exclude=False)[0][0]
        expect(isinstance(given, str), "Return the word, not its number or its cosine.")
        expect(
            given == nearest,
            f"For {job} the nearest word is “{nearest}”, not “{given}”. Is something still"
            " excluded, or the offset backwards?",
        )
        same += given == job
    return f"For {same} of {len(JOBS)} jobs, the answer is the same job."
