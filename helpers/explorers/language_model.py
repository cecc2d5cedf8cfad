"""Watching the language model learn."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

import numpy as np

from helpers.errors import WordspaceError
from helpers.explorers.controls import slider
from helpers.explorers.trainer import Trainer
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, new_figure
from helpers.rnnlm import LanguageModel, RNNRecipe
from helpers.rnnlm.training import RNN
from helpers.text import Corpus
from helpers.training.loop import TrainingLoop

HIDDEN_SIZES = (2, 4, 8, 16, 32, 64, 128)
RATES = (0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 1.0, 3.0)
STEPS = (1, 2, 4, 8, 16, 32)
MEMORIES = (0, 1, 2, 3, 3.9, 4)
TESTS_PER_RUN = 6
DIVERGED = " It has diverged: steps this large overshoot, and it is worse than a blind guess."
RECOVERED = " Earlier it diverged. It has come back as the rate fell, and now beats a blind guess."


class Learning(Trainer):
    """The `Trainer` of the RNNLM: its learning curves on `corpus`, against baselines `to_beat`.

    `about` names the settings of `model`, and `perplexities` is its
    held-out perplexity at each test so far. Stop makes a test too.
    """

    #: Callbacks. Each gets any `Learning` whose run has been set up, paused or finished.
    watchers: ClassVar[list[Callable[["Learning"], None]]] = []

    def __init__(
        self,
        corpus: Corpus,
        to_beat: Mapping[str, float],
        hidden: int = 32,
        epochs: int = 2,
        rate: float = 0.1,
        *,
        negatives: int = 256,
        seed: int = 0,
    ) -> None:
        self._corpus, self._epochs, self._lowest = corpus, epochs, min(to_beat.values(), default=1)
        self._negatives, self.seed = negatives, seed
        self._model: LanguageModel | None = None
        self.perplexities: list[float] = []
        alt = "The training loss and the held-out perplexity against the number of words read."
        guess = len(corpus.words)
        labels = [f"{name}: {_formatted(value)}" for name, value in to_beat.items()]
        labels.append(f"a blind guess: {guess:,}")
        legend = min(0.08 + 0.0085 * max(map(len, labels)), 0.5)  # Its share of the width.
        margins = {"left": 0.08, "right": 1 - legend, "bottom": 0.13, "top": 0.86, "wspace": 0.28}
        figure, (self._left, self._right) = new_figure(alt, 1, 2, (10, 4.1), margins, sharex=True)
        (self._loss,) = self._left.plot([], [], color=GREY, lw=1.2)
        (self._curve,) = self._right.plot([], [], "o-", color=BLUE, label="RNNLM")
        (self._beyond,) = self._right.plot([], [], "^", color=RED, ms=9, label="off the scale")
        self._baselines = []
        looks = [(ORANGE, "--"), (GREEN, ":"), (PURPLE, "-.")]
        for label, value, (colour, style) in zip(labels, to_beat.values(), looks, strict=False):
            self._baselines.append(self._right.axhline(value, color=colour, ls=style, label=label))
        self._guess = self._right.axhline(guess, color=INK, lw=1, label=labels[-1])
        self._left.set_title("What training pushes down")
        self._left.set_ylabel("Cross-entropy loss (nats)")
        self._right.set_title("What we care about")
        self._right.set_ylabel("Held-out perplexity")
        span = max(epochs, 1)
        for ax in figure.axes:
            ax.set(xlabel="Epochs (passes over the text)", xlim=(-0.03 * span, 1.03 * span))
        controls = {
            "hidden": slider("hidden size", HIDDEN_SIZES, hidden),
            "rate": slider("learning rate", RATES, rate),
            "steps": slider("steps back", STEPS, 8),
            "memory": slider("memory", MEMORIES, 0),
        }
        super().__init__(figure, self._train, controls)

    @property
    def model(self) -> LanguageModel:
        """The model as it stands."""
        if self._model is None:
            raise WordspaceError(f"Your trainer has no model, as it was refused: {self.problem}")
        return self._model

    @property
    def diverged(self) -> bool:
        """Whether, at its last test, it was worse than guessing among all the words."""
        return self._worse_than_guessing(self.perplexities[-1:])

    def _worse_than_guessing(self, perplexities: list[float]) -> bool:
        return not all(value < len(self._corpus.words) for value in perplexities)

    def _on_idle(self) -> None:
        for watcher in self.watchers:
            watcher(self)

    def _train(
        self, hidden: int, rate: float, steps: int, memory: float
    ) -> Iterator[tuple[float, str]]:
        corpus = self._corpus
        recipe = RNNRecipe.for_text(len(corpus.tokens)).changed(
            size=hidden,
            epochs=self._epochs,
            seed=self.seed,
            rate=rate,
            steps=steps,
            memory=memory,
            negatives=self._negatives,
        )
        rnn = RNN(corpus, recipe)
        training = self._training = TrainingLoop(rnn)
        self._model, self.perplexities = rnn.model(), []
        self._losses: list[float] = []
        self._times: list[float] = []  # In epochs, as are the times of the tests.
        self._tested: list[float] = []
        settings = f"hidden size {hidden}, rate {rate:g}, steps back {steps}, memory {memory:g}"
        self.about = f"{settings}, untrained"
        self.figure.suptitle(settings.capitalize())
        self._plot()
        self._on_idle()
        yield 0, "Untrained. Press Start."
        tests = 0
        while not training.finished:
            self._losses.append(training.step())
            self._times.append(training.done / training.epoch_chunks)
            if training.finished or self._times[-1] * TESTS_PER_RUN >= tests * self._epochs:
                tests += 1
                self._test()
            self._plot()
            self.about = f"{settings}, {self._times[-1]:.2g} epochs"
            yield training.done / training.chunks, self._report()

    def _on_pause(self, status: str) -> str:
        if self._tested[-1] < self._times[-1]:
            self._test()
            self._plot()
        return self._report()

    def _test(self) -> None:
        self._tested.append(self._times[-1])
        self.perplexities.append(self.model.perplexity(self._corpus.held_out))

    def _report(self) -> str:
        status = (
            f"{self._training.words:,} words read; perplexity {_formatted(self.perplexities[-1])}"
        )
        status += "." if self._tested[-1] == self._times[-1] else " at the last test."
        if self.diverged:
            return status + DIVERGED
        return status + (RECOVERED if self._worse_than_guessing(self.perplexities) else "")

    def _plot(self) -> None:
        self._loss.set_data(self._times, self._losses)
        if finite := [loss for loss in self._losses if np.isfinite(loss)]:
            self._left.set_ylim(0.95 * min(finite), 1.05 * max(finite))
        # After a divergence a perplexity can overflow, and one that large would flatten the rest.
        guess = len(self._corpus.words)
        values = np.fmin(self.perplexities, 10 * guess)
        best = min(values, default=self._lowest)
        bottom, top = 0.0, 1.3 * guess
        if not self._worse_than_guessing(self.perplexities[1:]):
            highest = max([*values, 1.6 * self._lowest])
            bottom, top = 0.85 * min(self._lowest, best), min(highest, 4 * best, top)
        beyond = values > top
        self._curve.set_data(self._tested, values)
        self._beyond.set_data(np.compress(beyond, self._tested), np.full(beyond.sum(), top))
        self._right.set_ylim(bottom, 1.05 * top)

        in_view = [self._curve, *self._baselines]
        if guess < top:
            in_view.append(self._guess)
        if beyond.any():
            in_view.append(self._beyond)
        self._right.legend(handles=in_view, loc="upper left", bbox_to_anchor=(1, 1), fontsize=12)


def _formatted(perplexity: float) -> str:
    if perplexity < 20:
        return f"{perplexity:.2f}"
    if perplexity < 1_000_000:
        return f"{perplexity:,.0f}"
    return "over a million"
