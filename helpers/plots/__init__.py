"""The course's figures and tables."""

from helpers.plots.maps import word_map
from helpers.plots.reservoir import parse_tree, seed_dots, sweep, training_curves
from helpers.plots.style import Table, new_figure

__all__ = [
    "Table",
    "new_figure",
    "parse_tree",
    "seed_dots",
    "sweep",
    "training_curves",
    "word_map",
]
