"""The course's figures and tables.

`BLUE`, `ORANGE`, `GREEN`, `RED` and `PURPLE` are its colours, which colour-blind readers can tell
apart. `INK` is for text and marks, and `GREY` for what stands in the background.
"""

from helpers.plots.analogies import analogy_table, offsets
from helpers.plots.diagram import Diagram
from helpers.plots.estimates import estimates
from helpers.plots.interactive_map import LivingMap
from helpers.plots.labels import Labels
from helpers.plots.maps import word_map
from helpers.plots.network import unrolled_network
from helpers.plots.replication import replication_table
from helpers.plots.reservoir import parse_tree, seed_dots, sweep, training_curves
from helpers.plots.scenes import Map
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, new_figure, wipe
from helpers.plots.tables import Table

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "RED",
    "Diagram",
    "Labels",
    "LivingMap",
    "Map",
    "Table",
    "analogy_table",
    "estimates",
    "new_figure",
    "offsets",
    "parse_tree",
    "replication_table",
    "seed_dots",
    "sweep",
    "training_curves",
    "unrolled_network",
    "wipe",
    "word_map",
]
