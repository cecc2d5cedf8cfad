"""Watching the language model learn, and asking it what comes next."""

from collections.abc import Iterator, Mapping
from textwrap import fill

from helpers.explorers.base import Explorer, Trainer, slider, text_box
from helpers.plots.style import BLUE, GREEN, GREY, ORANGE, RED, new_figure
from helpers.rnnlm import LanguageModel
from helpers.rnnlm.training import RNN
from helpers.text import Corpus, tokenize
from helpers.training.loop import Training

HIDDEN_SIZES = (2, 4, 8, 16, 32, 64, 128)
RATES = (0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
STEPS = (1, 2, 4, 8, 16)
TESTS_PER_RUN = 12


class Learning(Trainer):
    """Trains an RNNLM on `corpus`, against the perplexities in `to_beat`.

    `model` is the model as it stands, and `perplexities` its held-out perplexity so far.
    """

    def __init__(
        self,
        corpus: Corpus,
        to_beat: Mapping[str, float],
        hidden: int = 32,
        epochs: int = 2,
        rate: float = 0.1,
    ) -> None:
        self._corpus, self._epochs, self._lowest = corpus, epochs, min(to_beat.values())
        alt = "The training loss and the held-out perplexity against the number of words read."
        figure, (self._left, self._right) = new_figure(alt, 1, 2, size=(10, 4.2), sharex=True)
        (self._loss,) = self._left.plot([], [], color=GREY, lw=1.2)
        (self._curve,) = self._right.plot([], [], "o-", color=BLUE, label="RNNLM")
        looks = [(ORANGE, "--"), (GREEN, ":"), (RED, "-.")]
        for (name, value), (colour, style) in zip(to_beat.items(), looks, strict=False):
            self._right.axhline(value, color=colour, ls=style, label=f"{name}: {value:.3g}")
        self._left.set(title="What training pushes down", ylabel="Training loss (nats a word)")
        self._right.set(title="What we care about", ylabel="Held-out perplexity")
        self._right.legend(loc="upper right")
        for ax in figure.axes:
            ax.set(xlabel="Epochs (passes over the text)", xlim=(-0.02 * epochs, 1.02 * epochs))
        controls = {
            "hidden": slider("hidden size", HIDDEN_SIZES, hidden),
            "rate": slider("rate", RATES, rate),
            "steps": slider("steps back", STEPS, 8),
        }
        super().__init__(figure, self._train, controls)

    def _train(self, hidden: int, rate: float, steps: int) -> Iterator[tuple[float, str]]:
        learner = RNN(self._corpus, hidden, rate=rate, steps=steps)
        training = Training(learner, self._epochs)
        self.model: LanguageModel = learner.model()
        self.perplexities: list[float] = []
        self.figure.suptitle(f"Hidden size {hidden}, rate {rate:g}, {steps} steps back")
        self._loss.set_data([], [])
        self._curve.set_data([], [])
        self._right.set_ylim(0.93 * self._lowest, 2 * self._lowest)
        yield 0, "Untrained. Press Start."
        times, losses, tested = [], [], list[float]()
        while not training.finished:
            losses.append(training.step())
            times.append(training.done / training.epoch_chunks)
            self._loss.set_data(times, losses)
            self._left.set_ylim(0.95 * min(losses), 1.05 * max(losses))
            if training.finished or times[-1] * TESTS_PER_RUN >= len(tested) * self._epochs:
                tested.append(times[-1])
                self.perplexities.append(self.model.perplexity(self._corpus.held_out))
                self._curve.set_data(tested, self.perplexities)
                best = min(self.perplexities)
                top = min(max(*self.perplexities, 1.6 * self._lowest), 2.2 * best)
                self._right.set_ylim(0.93 * min(self._lowest, best), 1.05 * top)
            status = f"{training.words:,} words read; perplexity {self.perplexities[-1]:.3g}."
            yield training.done / training.chunks, status


def next_word(model: LanguageModel, text: str) -> Explorer:
    """The model's ten likeliest next words after a typed text, and sentences drawn from it."""
    alt = "The ten most probable next words as bars, and four sampled continuations."
    figure, (bars, page) = new_figure(alt, 1, 2, size=(10, 4.4), width_ratios=[1, 1.5])

    def update(text: str, seed: int) -> str:
        start = " ".join(model.vectors.select(tokenize(text)).words)
        words, probabilities = zip(*model.next_words(text), strict=True)
        bars.clear()
        bars.bar_label(bars.barh(range(len(words)), probabilities, color=BLUE), fmt=" {:.3f}")
        bars.set_yticks(range(len(words)), [word[:16] for word in words])
        bars.set(xlim=(0, 1.35 * probabilities[0]), ylim=(len(words) - 0.4, -0.6))
        bars.set(title="What comes next?", xlabel="Probability")
        page.clear()
        page.set_axis_off()
        page.set_title("Four ways to go on, drawn word by word")
        for i in range(4):
            drawn = " ".join(model.sample(text, 4 * seed + i, longest=20))
            page.text(0, 0.97 - i / 3.7, fill(f"… {drawn}", 54, max_lines=3), va="top")
        return f"After “{start}”, these ten words hold {sum(probabilities):.0%} of the probability."

    controls = {"text": text_box("text", text, 480), "seed": slider("seed", range(10), 0)}
    return Explorer(figure, update, controls)
