"""Figures with controls."""

from helpers.explorers.base import Explorer, Trainer, choice, slider, text_box
from helpers.explorers.language import rule_weights, surprisal_by_word, trajectory
from helpers.explorers.reservoir import (
    adaptive_weights,
    following_word,
    self_organization,
    word_neighbours,
    words_back,
)

__all__ = [
    "Explorer",
    "Trainer",
    "adaptive_weights",
    "choice",
    "following_word",
    "rule_weights",
    "self_organization",
    "slider",
    "surprisal_by_word",
    "text_box",
    "trajectory",
    "word_neighbours",
    "words_back",
]
