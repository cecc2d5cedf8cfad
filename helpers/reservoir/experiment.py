"""The paper's experiment: train on 5000 sentences, and measure as training goes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from threadpoolctl import ThreadpoolController

from helpers.errors import WordspaceError
from helpers.language import Language
from helpers.reservoir.counts import Echoes, MeanRule, fits
from helpers.reservoir.measures import paradigmaticity, syntagmaticity
from helpers.reservoir.model import Diverged, Reservoir, check_rate

MAX_CYCLES = 100_000
SHORTCUT_ETA = 0.001  # Above it, the order of the sentences leaves marks that counts cannot see.
THREADS = ThreadpoolController()


@dataclass(repr=False)
class Run:
    """The model and both measures at some of the training cycles, from cycle 0 on."""

    method: str  # "counts" or "word by word"
    cycles: list[int] = field(default_factory=list)
    models: list[Reservoir] = field(default_factory=list)
    syntagmaticity: list[float] = field(default_factory=list)
    paradigmaticity: list[float] = field(default_factory=list)
    diverged: str = ""  # why training broke off, if it did

    @property
    def model(self) -> Reservoir:
        return self.models[-1]

    def __repr__(self) -> str:
        return self.diverged or (
            f"After {self.cycles[-1]} cycles: syntagmaticity {self.syntagmaticity[-1]:.2f},"
            f" paradigmaticity {self.paradigmaticity[-1]:.2f}."
        )


def checkpoints(cycles: int) -> list[int]:
    """Cycle 0, then cycles about evenly spaced on a logarithmic axis."""
    steps = [
        s * 10**power for power in range(5) for s in (1, 1.5, 2, 3, 4, 5, 7) if s * 10**power != 1.5
    ]
    return [c for c in (0, *map(int, steps)) if c < cycles] + [cycles]


class Experiment:
    """One seed's training, test and pseudo sentences. The seed also draws W and the vectors."""

    def __init__(self, language: Language, seed: int = 0) -> None:
        if seed < 0:
            raise WordspaceError(f"The seed must be 0 or more, not {seed}.")
        self.language, self.seed = language, seed
        self.training, self.test = language.split(seed)
        self.pseudo = self.test.pseudo(seed)

    @cached_property
    def surprisal(self) -> np.ndarray:
        """The grammar's surprisal at each token of the test sentences."""
        return self.language.surprisal(self.test)

    def untrained(self, n: int = 60, k: int = 50) -> Reservoir:
        return Reservoir.random(self.language.words, n, k, self.seed)

    def measures(self, model: Reservoir) -> tuple[float, float]:
        """Syntagmaticity and paradigmaticity."""
        return (
            syntagmaticity(model, self.test, self.pseudo),
            paradigmaticity(model.vectors, self.language.classes),
        )

    def correlation(self, model: Reservoir) -> float:
        """Pearson's r between state distance and surprisal, over the test sentences."""
        return float(np.corrcoef(model.distances(self.test), self.surprisal)[0, 1])

    def run(
        self, n: int = 60, k: int = 50, eta: float = 0.001, cycles: int = 100, exact: bool = False
    ) -> Run:
        """Train and measure. `exact` rules out the shortcut. Divergence ends the run early."""
        *_, run = self.growing(n, k, eta, cycles, exact)
        return run

    def growing(
        self, n: int = 60, k: int = 50, eta: float = 0.001, cycles: int = 100, exact: bool = False
    ) -> Iterator[Run]:
        """As `run`, but yields the run so far after each cycle that is read word by word."""
        check_rate(eta)
        if not 0 <= cycles <= MAX_CYCLES:
            raise WordspaceError(f"cycles must be from 0 to {MAX_CYCLES:,}, not {cycles}.")
        # On products this small, further threads only wait for each other.
        with THREADS.limit(limits=1):
            yield from self._train(self.untrained(n, k), eta, checkpoints(cycles), exact)

    def _train(self, model: Reservoir, eta: float, stops: list[int], exact: bool) -> Iterator[Run]:
        small = fits(model, self.training, self.test)
        echoes = Echoes(model, self.test.lengths.max()) if small else None
        path = None
        if small and not exact and eta <= SHORTCUT_ETA:
            path = MeanRule(model, self.training).follow(eta, stops)
        run = Run("counts" if path else "word by word")

        def record(cycle: int, model: Reservoir) -> None:
            run.cycles.append(cycle)
            run.models.append(model)
            run.paradigmaticity.append(paradigmaticity(model.vectors, self.language.classes))
            run.syntagmaticity.append(
                echoes.syntagmaticity(model.V, self.test, self.pseudo)
                if echoes
                else syntagmaticity(model, self.test, self.pseudo)
            )

        try:
            if path:
                for cycle, V in zip(stops, path, strict=True):
                    record(cycle, model.with_vectors(V).checked(eta))
            else:
                record(0, model)
                settled = False
                for cycle in range(1, stops[-1] + 1):
                    if not settled:  # Once a cycle ends where it began, so will every later one.
                        yield run
                        before, model = model, model.trained(self.training, eta)
                        settled = np.abs(model.V - before.V).max() < 1e-7
                    if cycle in stops:
                        record(cycle, model)
        except Diverged as error:
            run.diverged = str(error)
        yield run
