"""A toy language for the models' tests, and derivatives that owe nothing to backpropagation."""

import numpy as np

from helpers.text import Corpus

TOPICS, ROLES = ("farm", "sea", "town"), ("who", "does", "what")
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def toy_sentences(count, members=4, seed=0):
    """Such as "seawhoab seadoesaa seawhatad .": one topic, and any member of each of its roles."""
    rng = np.random.default_rng(seed)
    endings = [first + second for first in LETTERS for second in LETTERS]
    topics, picks = rng.integers(3, size=count), rng.integers(members, size=(count, 3))
    return [
        [TOPICS[topic] + role + endings[i] for role, i in zip(ROLES, pick, strict=True)] + ["."]
        for topic, pick in zip(topics, picks, strict=True)
    ]


def toy_corpus(count, members=4):
    return Corpus.from_sentences(toy_sentences(count, members))


def toy_text(count, members=4):
    return "".join(" ".join(words[:-1]) + ".\n" for words in toy_sentences(count, members))


def true_perplexity(members=4):
    """A sentence is four tokens, and one of 3 × members³ equally likely ones."""
    return (3 * members**3) ** (1 / 4)


def complex_step(loss, array):
    """The gradient of `loss` at `array`, exact to rounding, from one evaluation for each entry."""
    gradient = np.zeros(array.shape)
    for index in np.ndindex(array.shape):
        nudged = array.astype(complex)
        nudged[index] += 1e-30j
        gradient[index] = loss(nudged).imag / 1e-30
    return gradient


def summed_by_row(rows, gradients, table):
    total = np.zeros(table.shape)
    np.add.at(total, rows, gradients)
    return total
