"""Figures with controls."""

from helpers.explorers.base import Explorer, Trainer, choice, slider, text_box

__all__ = [
    "Explorer",
    "Trainer",
    "choice",
    "slider",
    "text_box",
]
