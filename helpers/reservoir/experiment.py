"""The paper's experiment: train on 5000 sentences, and measure as training goes."""

from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from math import ceil

import numpy as np
from threadpoolctl import ThreadpoolController

from helpers.errors import WordspaceError
from helpers.language import Language
from helpers.reservoir.counts import Echoes, fits
from helpers.reservoir.eigenbasis_counts import ModalRule
from helpers.reservoir.extrapolation import Stages, extrapolations
from helpers.reservoir.measures import (
    MAX_PARADIGMATICITY,
    between_over_within,
    paradigmaticity,
    syntagmaticity,
)
from helpers.reservoir.model import Reservoir, check_learning_rate, check_seed
from helpers.reservoir.runs import Checkpoints, Run, checkpoints, train_word_by_word

TOLERANCE = 0.003
MAX_MODAL_ETA, MAX_MODAL_WORDS = 0.003, 150  # Up to here, counts give the quickest sketch.
THREADS = ThreadpoolController()


def k_range(n: int) -> range:
    """The values of k that the paper tries with n units: 0.2n to 0.9n."""
    return range(ceil(n / 5), n * 9 // 10 + 1)


class Experiment:
    """One seed's training, test and pseudo sentences. The seed also draws W and the vectors."""

    def __init__(self, language: Language, seed: int = 0) -> None:
        check_seed(seed)
        self.language, self.seed = language, seed
        self.training, self.test = language.split(seed)
        self.pseudo = self.test.pseudo(seed)
        self._class_rows = [language.words.index(w) for c in language.classes.values() for w in c]

    @cached_property
    def surprisal(self) -> np.ndarray:
        """The grammar's surprisal at each token of the test sentences."""
        return self.language.surprisal(self.test)

    def untrained(self, n: int = 60, k: int = 50) -> Reservoir:
        """This seed's random network of n units, with random vectors of k dimensions."""
        return Reservoir.random(self.language.words, n, k, self.seed)

    def measures(self, model: Reservoir) -> tuple[float, float]:
        """Syntagmaticity and paradigmaticity."""
        return (
            syntagmaticity(model, self.test, self.pseudo),
            paradigmaticity(model.vectors, self.language.classes),
        )

    def correlation(self, model: Reservoir) -> float:
        """Pearson's r between state distance and surprisal, over the test sentences.

        There is none (NaN) if every word is equally surprising.
        """
        if np.ptp(self.surprisal) < 1e-9:
            return np.nan
        return float(np.corrcoef(model.distances(self.test), self.surprisal)[0, 1])

    def run(
        self, n: int = 60, k: int = 50, eta: float = 0.001, cycles: int = 100, exact: bool = False
    ) -> Run:
        """Train and measure. `exact` reads every cycle. Divergence ends the run early."""
        return self.measured(self.train(n, k, eta, cycles, 0 if exact else TOLERANCE))

    def final(self, n: int = 60, k: int = 50, eta: float = 0.001) -> Run:
        """As `run`, but quicker for measuring only before and after the 100 cycles."""
        return self.measured(self.train(n, k, eta).ends())

    def train(
        self,
        n: int = 60,
        k: int = 50,
        eta: float = 0.001,
        cycles: int = 100,
        tolerance: float = TOLERANCE,
    ) -> Checkpoints:
        """The models of `run`, with nothing measured.

        Cycles are read until two extrapolations in a row agree to `tolerance`, and the second is
        nearer still. A larger one gives a rough map sooner, and 0 reads every cycle.
        """
        check_learning_rate(eta)
        job, stops = (self.untrained(n, k), self.training, eta), checkpoints(cycles)
        # On products this small, further threads only wait for each other. Divergence overflows.
        with THREADS.limit(limits=1), np.errstate(over="ignore", invalid="ignore"):
            if tolerance:
                for earlier, stages in pairwise(extrapolations(*job, stops, tolerance)):
                    if self._agree(earlier, stages, tolerance):
                        return Checkpoints.of("extrapolated", stages, self.training, eta, cycles)
            return train_word_by_word(*job, cycles)

    def sketch(self, n: int, k: int, eta: float) -> Checkpoints:
        """A quick estimate of `train`, some percent off, to show while a slider moves."""
        if eta <= MAX_MODAL_ETA and len(self.language.words) <= MAX_MODAL_WORDS:
            start = self.untrained(n, k)
            with THREADS.limit(limits=1), suppress(WordspaceError):  # Counts do not always serve.
                [V] = ModalRule(start, self.training).follow(eta, [100], tolerance=0.01)
                stages = {0: start, 100: start.with_vectors(V)}
                return Checkpoints.of("extrapolated", stages, self.training, eta, 100)
        return self.train(n, k, eta, tolerance=0.1)

    def measured(self, trained: Checkpoints) -> Run:
        """The result of `train`, with both measures at each of its checkpoints."""
        models, test, pseudo = trained.models, self.test, self.pseudo
        with THREADS.limit(limits=1):
            if fits(models[0], test):
                echoes = Echoes(models[0], test.lengths.max())
                ratios = np.divide(*echoes.path_lengths(models, pseudo, test)).tolist()
            else:
                ratios = [syntagmaticity(model, test, pseudo) for model in models]
        return Run(
            **vars(trained),
            syntagmaticity=ratios,
            paradigmaticity=[self._paradigmaticity(model) for model in models],
        )

    def _paradigmaticity(self, model: Reservoir) -> float:
        return between_over_within(model.V[self._class_rows], self.language.classes)

    def _agree(self, first: Stages, second: Stages, tolerance: float) -> bool:
        """In the vectors and in paradigmaticity: more closely, the tighter the classes are."""
        if first.keys() != second.keys():
            return False
        for cycle, model in reversed(second.items()):
            gap = np.linalg.norm(model.V - first[cycle].V) / np.linalg.norm(model.V)
            if gap < 1e-9:  # This cycle has been read.
                continue
            old, new = self._paradigmaticity(first[cycle]), self._paradigmaticity(model)
            allowed = tolerance * 3 / np.clip(new, 3, MAX_PARADIGMATICITY)
            if gap > allowed or not np.isclose(old, new, rtol=allowed):
                return False
        return True
