"""Training the RNNLM: its recipe, and its place in the shared loop."""

from dataclasses import replace

import numpy as np

from helpers.rnnlm import kernels
from helpers.rnnlm.model import LanguageModel
from helpers.text import Corpus
from helpers.training.learner import Learner, Noise, require
from helpers.training.loop import Training
from helpers.vectors import WordVectors

NEGATIVES, MOST_STREAMS, MOST_STEPS = 256, 128, 64
# The rates of U and of W, as multiples of V's. W's is for hidden size 80 and a long text: it falls
# for a larger W, and rises for a short text, in which W would otherwise not get far.
U_SHARE, W_SHARE = 0.4, 0.02


class RNN(Learner):
    def __init__(
        self,
        corpus: Corpus,
        size: int,
        seed: int = 0,
        rate: float = 0.1,
        decay: float = 3,
        steps: int = 8,
    ) -> None:
        require("The rate", rate, 0, 100)
        require("The number of steps", steps, 1, MOST_STEPS)
        # A short text gets few streams, and so enough updates.
        streams = int(np.clip(len(corpus.tokens) // 20_000, 8, MOST_STREAMS))
        count = len(corpus.words)
        negatives = min(NEGATIVES, count)
        batch = {"steps": steps, "streams": streams, "negatives": negatives}
        super().__init__(corpus, size, seed, rate=rate, decay=decay, **batch)
        self.steps, self.streams = steps, streams
        W_share = W_SHARE * min(1, (80 / size) ** 0.5) * min(5, MOST_STREAMS / streams)
        self.rates = rate * np.array([U_SHARE, W_share, 1])
        tables = {name: self.small_weights(count, size) for name in "UV"}
        self.arrays = self.with_memory(tables, {"Wt": self.small_weights(size, size)})
        self.decay = {"U": decay, "V": decay}
        self.expect(corpus.training_counts)

    def expect(self, counts: np.ndarray) -> None:
        """Set the output bias and the negatives for a text with these word counts."""
        smoothed = counts + 0.5
        self.bias = self.offset = np.log(smoothed / smoothed.sum()).astype(np.float32)
        # Where the whole vocabulary fits among the negatives, the softmax is the exact one.
        self.noise = Noise(counts) if len(counts) > NEGATIVES else None
        if self.noise:
            self.offset = (self.bias - np.log(self.noise.probabilities)).astype(np.float32)

    def learn(self, tokens: np.ndarray, pace: float, rng: np.random.Generator) -> float:
        windows = -(-(len(tokens) - self.streams) // (self.streams * self.steps))
        text = np.resize(tokens, (self.streams, windows * self.steps + 1)).T.copy()
        if self.noise:
            negatives = self.noise.draw(rng, windows, NEGATIVES)
        else:
            negatives = np.tile(np.arange(len(self.bias), dtype=np.int32), (windows, 1))
        a = self.arrays
        weights, memory = (a["U"], a["Wt"], a["V"]), (a["U memory"], a["Wt memory"], a["V memory"])
        rates = tuple(pace * self.rates)
        return kernels.learn(weights, memory, rates, self.offset, text, negatives, self.steps)

    def model(self) -> LanguageModel:
        """The model as it stands. It shares the arrays, so it goes on changing with them."""
        a = self.arrays
        return LanguageModel(self.corpus.words, a["U"].T, a["Wt"].T, a["V"], self.bias)

    def vectors(self) -> WordVectors:
        return self.model().vectors


def trained_model(learner: RNN, training: Training) -> LanguageModel:
    """The learner's model, with a record of how it was made and its held-out perplexity."""
    model, corpus = learner.model(), learner.corpus
    record = training.record() | {"perplexity": model.perplexity(corpus.held_out)}
    return replace(model, record=record)


def train(
    corpus: Corpus,
    hidden: int = 80,
    *,
    epochs: int = 2,
    rate: float = 0.1,
    steps: int = 8,
    seed: int = 0,
    threads: int = 1,
) -> LanguageModel:
    """Train on all but the held-out passages. After an interrupt, returns the model so far."""
    learner = RNN(corpus, hidden, seed, rate, steps=steps)
    training = Training(learner, epochs, threads)
    try:
        training.run()
    except KeyboardInterrupt:
        print(f"Interrupted after {training.words:,} words. This is the model so far.")
    return trained_model(learner, training)
