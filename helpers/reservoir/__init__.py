"""Frank's model: a fixed random network, and word vectors that learn to calm it."""

from helpers.reservoir.counts import MeanRule
from helpers.reservoir.experiment import Experiment, Run
from helpers.reservoir.measures import paradigmaticity, syntagmaticity, two_component_variance
from helpers.reservoir.model import Diverged, Reservoir

__all__ = [
    "Diverged",
    "Experiment",
    "MeanRule",
    "Reservoir",
    "Run",
    "paradigmaticity",
    "syntagmaticity",
    "two_component_variance",
]
