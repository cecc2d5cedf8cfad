"""Training the RNNLM: its recipe, and its place in the shared loop."""

from dataclasses import replace

import numpy as np

from helpers.errors import require
from helpers.rnnlm import kernels
from helpers.rnnlm.model import LanguageModel
from helpers.text import Corpus
from helpers.training.learner import Learner, Noise
from helpers.training.loop import Training
from helpers.vectors import WordVectors

STREAMS, MOST_STEPS = 128, 64
# The sigmoid's slope is at most ¼, so with this weight on itself a unit barely forgets.
MOST_MEMORY = 4
# W's rate falls above this size. It rises up to so many times for a short text, with few streams.
W_SIZE, W_BOOST = 80, 5


class RNN(Learner):
    """The paper's network. The settings change how it starts and learns, never its equations.

    `rate` is V's, and `U_share` and `W_share` give U's and W's as multiples of it. W starts at
    `memory` times the identity, plus random numbers of the size `W_noise`. In the share `forgetful`
    of the units, that memory rises evenly from 0. W learns from one window of `steps` words in
    `W_every`; in the others, blame goes back along W's diagonal alone.
    A window has `draws` sets of `negatives`.
    Every word is read, but one with the share f of the text is asked for with the chance
    √(`focus` / f), at most 1. The output bias makes up for that, so the probabilities stay true.
    With `skim` below 1, a word is read at all only with the chance √(`skim` / f). The network then
    sees farther, but is no model of the whole text. Nor is one that reads `backwards`.
    """

    def __init__(
        self,
        corpus: Corpus,
        size: int,
        seed: int = 0,
        rate: float = 0.1,
        decay: float = 3,
        steps: int = 8,
        *,
        memory: float = 0,
        forgetful: float = 0,
        U_share: float = 0.4,
        W_share: float = 0.02,
        W_every: int = 1,
        W_noise: float = 0.01,
        focus: float = 1,
        negatives: int = 256,
        draws: int = 1,
        skim: float = 1,
        backwards: bool = False,
    ) -> None:
        require("The rate", rate, 0, 100)
        require("The number of steps", steps, 1, MOST_STEPS)
        require("The memory", memory, 0, MOST_MEMORY)
        require("The forgetful share", forgetful, 0, 1)
        require("The focus", focus, 1e-6, 1)
        require("The threshold of skimming", skim, 1e-6, 1)
        # A short text gets few streams, and so enough updates.
        streams = int(np.clip(len(corpus.tokens) // 20_000, 8, STREAMS))
        count = len(corpus.words)
        self.steps, self.streams, self.negatives = steps, streams, min(negatives, count)
        super().__init__(corpus, size, seed, rate=rate, decay=decay, memory=memory, focus=focus)
        self.settings |= {"steps": steps, "streams": streams, "negatives": self.negatives}
        self.settings |= {
            "forgetful": forgetful,
            "U_share": U_share,
            "W_share": W_share,
            "W_every": W_every,
            "W_noise": W_noise,
            "draws": draws,
            "skim": skim,
            "backwards": backwards,
        }
        W_share = W_share * min(1, (W_SIZE / size) ** 0.5) * min(W_BOOST, STREAMS / streams)
        self.rates = rate * np.array([U_share, W_share, 1])
        tables = {name: self.small_weights(count, size) for name in "UV"}
        Wt = self.small_weights(size, size, scale=W_noise)
        own_weights, brief = np.full(size, memory, np.float32), round(forgetful * size)
        own_weights[:brief] = np.linspace(0, memory, brief, endpoint=False)
        Wt += np.diag(own_weights)
        self.arrays = self.with_memory(tables, {"Wt": Wt})
        self.decay = {"U": decay, "V": decay}
        self.skim(skim)

    def skim(self, threshold: float) -> None:
        """Set each word's chance to be read."""
        counts = self.corpus.training_counts
        self.chances, self.skims = thinning(counts, threshold), threshold < 1
        self.expect(counts * self.chances if self.skims else counts)

    def expect(self, counts: np.ndarray) -> None:
        """Set the output bias and the negatives for a text with these word counts."""
        smoothed = counts + 0.5
        self.bias = np.log(smoothed / smoothed.sum()).astype(np.float32)
        self.asking = thinning(counts, self.settings["focus"])
        offset = self.bias + np.log(self.asking)
        # Where the whole vocabulary fits among the negatives, the softmax is the exact one.
        sampled = len(counts) > self.negatives
        noise = self.noise = Noise(counts * self.asking) if sampled else None
        self.offset = (offset - np.log(noise.probabilities if noise else 1)).astype(np.float32)

    def learn(self, tokens: np.ndarray, pace: float, rng: np.random.Generator) -> float:
        if self.skims:
            tokens = tokens[rng.random(len(tokens)) < self.chances[tokens]]
        if self.settings["backwards"]:
            tokens = tokens[::-1]
        windows = -(-(len(tokens) - self.streams) // (self.streams * self.steps))
        text = np.resize(tokens, (self.streams, windows * self.steps + 1)).T.copy()
        if self.noise:
            negatives = self.noise.draw(rng, windows, int(self.settings["draws"]), self.negatives)
        else:
            negatives = np.tile(np.arange(len(self.bias), dtype=np.int32), (windows, 1, 1))
        everything = self.settings["focus"] == 1
        asked = text >= 0 if everything else rng.random(text.shape) < self.asking[text]
        a, rates = self.arrays, tuple(pace * self.rates)
        weights, memory = (a["U"], a["Wt"], a["V"]), (a["U memory"], a["Wt memory"], a["V memory"])
        schedule = self.steps, self.settings["W_every"]
        return kernels.learn(weights, memory, rates, self.offset, text, asked, negatives, *schedule)

    def model(self) -> LanguageModel:
        """The model as it stands. It shares the arrays, so it goes on changing with them."""
        a = self.arrays
        return LanguageModel(self.corpus.words, a["U"].T, a["Wt"].T, a["V"], self.bias)

    def vectors(self) -> WordVectors:
        return self.model().vectors

    def result(self) -> LanguageModel:
        return self.model()

    def report(self) -> dict[str, float]:
        if self.skims or self.settings["backwards"]:
            return {}
        return {"perplexity": self.model().perplexity(self.corpus.held_out)}


def thinning(counts: np.ndarray, threshold: float) -> np.ndarray:
    """For a word with the share f of the text, the chance √(threshold / f), at most 1."""
    return np.minimum(1, np.sqrt(threshold * counts.sum() / (counts + 0.5)))


def trained_model(learner: RNN, training: Training) -> LanguageModel:
    """The learner's model, with a record of how it was made and its held-out perplexity."""
    return replace(learner.model(), record=training.record() | learner.report())


def train(
    corpus: Corpus,
    hidden: int = 80,
    *,
    epochs: int = 2,
    rate: float = 0.1,
    steps: int = 8,
    seed: int = 0,
    threads: int = 1,
    memory: float = 0,
) -> LanguageModel:
    """Train on all but the held-out passages. After an interrupt, returns the model so far."""
    learner = RNN(corpus, hidden, seed, rate, steps=steps, memory=memory)
    training = Training(learner, epochs, threads)
    try:
        training.run()
    except KeyboardInterrupt:
        print(f"Interrupted after {training.words:,} words. This is the model so far.")
    return trained_model(learner, training)
