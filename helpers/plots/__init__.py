"""The course's figures and tables."""

from helpers.plots.style import Table, new_figure

__all__ = [
    "Table",
    "new_figure",
]
