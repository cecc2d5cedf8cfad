"""Checks for the notebook on the rule's fixed point."""

from collections.abc import Callable

from helpers.course.exercises import expect


def count_pairs(answer: Callable) -> None:
    sentences = [("a", "b", "."), ("a", "b", "c", ".")]
    near = dict(answer(sentences, 1))
    expect(("a", "b") not in near, "The order is reversed: the later word comes first in a key.")
    expect(("a", ".") not in near, "A pair must not reach across the end of a sentence.")
    expect(near.get(("b", "a")) == 2, "“a” stands just before “b” in two sentences: count both.")
    far = {(".", "a"): 1, ("c", "a"): 1, (".", "b"): 1}
    expect(dict(answer(sentences, 2)) == far, "At lag 2, count only pairs exactly 2 places apart.")
