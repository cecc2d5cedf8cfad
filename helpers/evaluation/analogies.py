"""Answering analogy questions with word vectors, and marking the answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from helpers.errors import WordspaceError
from helpers.evaluation import kernels
from helpers.evaluation.questions import Questions
from helpers.evaluation.resampling import interval
from helpers.plumbing.spelling import fold
from helpers.vectors.word_vectors import WordVectors, unit_rows

METHODS = {"offset": kernels.OFFSET, "3cosmul": kernels.COSMUL, "neighbour": kernels.NEIGHBOUR}
GROUPS = {"JJ": "Adjectives", "NN": "Nouns", "VB": "Verbs"}
# Words compared at a time: their cosines with a thousand question words stay in the CPU's cache.
BLOCK = 384


class Rules(NamedTuple):
    """The arguments of `answer`, and how many of the first words are the vocabulary."""

    method: str
    exclude: bool
    vocabulary: int


def answer(
    vectors: WordVectors, questions: Questions, method: str = "offset", exclude: bool = True
) -> list[str | None]:
    """The best d for each "a is to b as c is to d", or None where one of the four is unknown.

    "offset" is the paper's cos(d, b − a + c), "3cosmul" multiplies and divides the three cosines
    instead, and "neighbour" looks at c alone. `exclude` bars a, b and c, in any spelling.
    """
    rules = Rules(method, exclude, len(vectors))
    return answer_by_rules(vectors, questions, [rules])[rules]


def answer_by_rules(
    vectors: WordVectors, questions: Questions, each: Sequence[Rules]
) -> dict[Rules, list[str | None]]:
    """The answers under each set of rules, from one pass over the words."""
    if unknown := [rules.method for rules in each if rules.method not in METHODS]:
        raise WordspaceError(f"The method is one of {', '.join(METHODS)}, not “{unknown[0]}”.")
    row = {word: vectors.row(word) for word in questions.words if word in vectors}
    known = np.flatnonzero(questions.answerable(vectors)).tolist()
    rows = np.array([[row[w] for w in questions[i][:3]] for i in known], np.int64).reshape(-1, 3)
    excluded = {True: vectors.word_ids[rows], False: np.full_like(rows, -1)}
    # For each method, with or without exclusion: each question's best score so far, and its word.
    searches = {
        (method, bool(exclude)): (np.full(len(rows), -np.inf, np.float32), np.full(len(rows), -1))
        for method, exclude, _ in each
    }

    # d·(b − a + c) = d·b − d·a + d·c, so each distinct word meets the vocabulary only once.
    distinct, asked = np.unique(rows, return_inverse=True)
    probes = unit_rows(vectors.matrix[distinct].astype(np.float32))
    words, answers = np.array([*vectors.words, None], object), {}  # Row −1 is no answer.
    for first, size in pairwise([0, *sorted({rules.vocabulary for rules in each})]):
        for start in range(first, min(size, len(vectors)), BLOCK):
            block = vectors.matrix[start : min(start + BLOCK, size)]
            cosines = probes @ unit_rows(block.astype(np.float32, copy=False)).T
            for (method, exclude), best in searches.items():
                task = vectors.word_ids, asked, excluded[exclude]
                kernels.improve_answers(METHODS[method], cosines, start, *task, *best)
        answerable = questions.answerable(vectors.first(size) if size < len(vectors) else vectors)
        for rules in (rules for rules in each if rules.vocabulary == size):
            found = np.full(len(questions), -1)
            found[known] = searches[rules.method, bool(rules.exclude)][1]
            answers[rules] = words[np.where(answerable, found, -1)].tolist()
    return answers


def case_note(vectors: WordVectors) -> str:
    """One line for a report, on how the questions' words were matched with these vectors."""
    if not vectors.cased:
        return "The vectors are lower case, so the questions are read in lower case."
    return (
        "The vectors are cased: a question's word takes its own spelling, or else the first listed;"
        " every spelling of a, b and c is excluded, and any spelling of d is right."
    )


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """For each of the questions, whether it was answered at all, and whether rightly."""

    questions: Questions
    answered: np.ndarray
    right: np.ndarray

    def __repr__(self) -> str:
        if not self.answerable:
            return f"No score: none of the {self.total} questions is answerable."
        counts = f"{self.correct} correct, {self.answerable} answerable, {self.total} in all"
        return f"{self.accuracy:.1%} ({counts})"

    @property
    def correct(self) -> int:
        """How many answers were right."""
        return int(self.right.sum())

    @property
    def answerable(self) -> int:
        """How many questions got an answer at all."""
        return int(self.answered.sum())

    @property
    def total(self) -> int:
        """How many questions there are."""
        return len(self.questions)

    @property
    def accuracy(self) -> float:
        """The share of all questions, as in the paper: an unknown word is a wrong answer."""
        return self.correct / max(self.total, 1)

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% bootstrap interval, over word pairs, since questions share them."""
        if not self.total:
            return 0.0, 0.0
        ids: dict[frozenset[str], int] = {}
        for both in self.questions.pairs:
            for pair in both:
                ids.setdefault(pair, len(ids))
        first = np.array([ids[pair] for pair, _ in self.questions.pairs])
        second = np.array([ids[pair] for _, pair in self.questions.pairs])

        def accuracy(times: np.ndarray) -> float:
            weights = times[first] * times[second]
            return weights @ self.right / weights.sum() if weights.any() else np.nan

        return interval(len(ids), accuracy)

    @cached_property
    def by_category(self) -> dict[str, "Score"]:
        """A score for each pattern or section."""
        return self._split(self.questions.categories)

    @cached_property
    def by_group(self) -> dict[str, "Score"]:
        """Adjectives, Nouns and Verbs, for questions whose categories are Table 1's patterns."""
        return self._split([GROUPS.get(name[:2], "") for name in self.questions.categories])

    def where(self, keep: np.ndarray) -> "Score":
        """The score on those questions alone for which `keep` is true."""
        return Score(self.questions.where(keep), self.answered[keep], self.right[keep])

    def as_dict(self) -> dict[str, Any]:
        """Plain numbers, for a command's report."""
        return self.counts() | {
            "interval": list(self.interval),
            "by_group": {name: part.counts() for name, part in self.by_group.items()},
            "by_category": {name: part.counts() for name, part in self.by_category.items()},
        }

    def counts(self) -> dict[str, Any]:
        """The three counts and the accuracy."""
        return {
            "correct": self.correct,
            "answerable": self.answerable,
            "total": self.total,
            "accuracy": self.accuracy,
        }

    def _split(self, labels: Sequence[str]) -> dict[str, "Score"]:
        groups = defaultdict(list)
        for position, label in enumerate(labels):
            groups[label].append(position)
        return {
            label: Score(self.questions.take(group), self.answered[group], self.right[group])
            for label, group in groups.items()
            if label
        }


def score(questions: Questions, answers: Sequence[str | None]) -> Score:
    """Mark one answer for each question, in any case. None stands for no answer."""
    if len(answers) != len(questions):
        raise WordspaceError(f"{len(answers)} answers do not fit {len(questions)} questions.")
    right = [
        given is not None and fold(given) in map(fold, accepted)
        for accepted, given in zip(questions.accepted, answers, strict=True)
    ]
    answered = [given is not None for given in answers]
    return Score(questions, np.array(answered, dtype=bool), np.array(right, dtype=bool))
