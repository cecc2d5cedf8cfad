"""Telling a student whether an answer is right and, if it is not, what is wrong with it."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import isfunction
from typing import Any

import numpy as np

from helpers.errors import WordspaceError

RIGHT = "✓ Right."
WRONG = "✗ Not yet."
BROKEN = "✗ Checking your answer raised"
UNSOLVED = "○ Not solved yet, and that is fine. Replace each ... and run this cell again."


class WrongAnswer(Exception):
    """The message says what is wrong, without giving the answer away."""


class Unsolved(Exception):
    """The stub is as it came."""


def check(exercise: str, answer: Any, *context: Any) -> None:
    """Print a verdict on the answer to an exercise such as "03.step". Run All goes on after it."""
    notebook, _, name = exercise.partition(".")
    try:
        judge = getattr(import_module(f"helpers.course.checks.n{notebook}"), name)
    except (ModuleNotFoundError, AttributeError):
        raise WordspaceError(f"There is no exercise “{exercise}”.") from None
    try:
        remark = judge(_watched(answer) if isfunction(answer) else _filled_in(answer), *context)
    except Unsolved:
        print(UNSOLVED)
    except (WrongAnswer, WordspaceError) as error:
        print(WRONG, error)
    except Exception as error:
        print(f"{BROKEN} {type(error).__name__}: {error}")
    else:
        print(f"{RIGHT} {remark or ''}".strip())


def expect(holds: object, complaint: str) -> None:
    """Reject the answer with this complaint, unless the condition holds."""
    if not holds:
        raise WrongAnswer(complaint)


def close(value: Any, target: Any, tolerance: float = 1e-5) -> bool:
    """Whether two numbers or arrays have the same shape and nearly the same values."""
    try:
        same_shape = np.shape(value) == np.shape(target)
        return same_shape and np.allclose(value, target, rtol=tolerance, atol=tolerance)
    except (TypeError, ValueError):
        return False


def _filled_in(value: Any) -> Any:
    parts = value.values() if isinstance(value, dict) else value
    if value is ... or (isinstance(value, dict | list | tuple) and any(p is ... for p in parts)):
        raise Unsolved
    return value


def _watched(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        result = function(*args, **options)
        expect(result is not None, "Your function returned nothing. Is a `return` missing?")
        return _filled_in(result)

    return call
