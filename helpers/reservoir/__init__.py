"""Frank's model: a fixed random network, and word vectors that learn to calm it."""

from helpers.reservoir.counts import MeanRule
from helpers.reservoir.experiment import Experiment, Run
from helpers.reservoir.measures import paradigmaticity, syntagmaticity, two_component_variance
from helpers.reservoir.model import Diverged, Reservoir
from helpers.reservoir.proposals import adapt_weights, use_following_word

__all__ = [
    "Diverged",
    "Experiment",
    "MeanRule",
    "Reservoir",
    "Run",
    "adapt_weights",
    "paradigmaticity",
    "syntagmaticity",
    "two_component_variance",
    "use_following_word",
]
