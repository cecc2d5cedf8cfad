"""An RNN that skims, with a start and a rate for W of its own."""

import numpy as np

from helpers.errors import require
from helpers.rnnlm.training import RNN
from helpers.text import Corpus

# The sigmoid's slope is ¼, so at first the state keeps three quarters of itself at each word.
W_DIAGONAL = 3
# A W that stays near that start gives vectors which add more to a plain RNN's.
W_SLOWING = 0.1


class SkimmingRNN(RNN):
    """A word with the share f of the text is read with the chance √(threshold / f), at most 1."""

    def __init__(self, corpus: Corpus, size: int, seed: int = 0, threshold: float = 1e-4) -> None:
        require("The threshold", threshold, 1e-6, 1)
        super().__init__(corpus, size, seed)
        self.settings |= {"threshold": threshold}
        self.arrays["Wt"] += W_DIAGONAL * np.eye(size, dtype=np.float32)
        self.rates *= [1, W_SLOWING, 1]
        self.skim(threshold)
