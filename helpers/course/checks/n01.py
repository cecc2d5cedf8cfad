"""Checks for the notebook on grammars."""

from collections.abc import Callable

from helpers.course.exercises import close, expect
from helpers.language.notation import Rule


def mean_length(answer: Callable) -> None:
    result = answer([("run", "."), ("the", "dog", "barks", "."), ("a", "b", "c", "d", "e", ".")])
    expect(not close(result, 4), "You have counted the periods.")
    expect(close(result, 3), f"Sentences of 1, 3 and 5 words have a mean of 3, not {result}.")


def tree_probability(answer: Callable) -> None:
    result = answer([Rule("S", (), weight, 1) for weight in (0.5, 0.2, 0.2)])
    expect(not close(result, 0.9), "You added. Every one of the choices must happen: multiply.")
    expect(close(result, 0.02), f"Rules of 0.5, 0.2 and 0.2 should give 0.02, not {result}.")


def rain_length(answer: Callable) -> str:
    expect(close(answer(0), 1), "At p = 0 every sentence is the one word “rain”.")
    expect(not close(answer(0.25), 4 / 3), "The first rule holds two sentences, and you have one.")
    expect(not close(answer(0.25), 1.5), "“and” is a word too.")
    expect(close([answer(0.25), answer(0.4)], [2, 5]), "p = 0.25 should give 2, and 0.4 give 5.")
    return "At one half each S leaves one new S on average, and the mean length is infinite."
