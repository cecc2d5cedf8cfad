"""Collobert and Weston's ranking model: a real window must outscore a corrupted one."""

import numpy as np

from helpers.text import Corpus
from helpers.training.kernels import step_dense, step_rows
from helpers.training.learner import Learner, Noise
from helpers.training.loop import Training
from helpers.vectors import WordVectors

WINDOW, HIDDEN, BATCH = 5, 100, 1024
MIDDLE = WINDOW // 2


def gradients(
    E: np.ndarray, A: np.ndarray, b: np.ndarray, u: np.ndarray, rows: np.ndarray
) -> tuple[float, np.ndarray, dict[str, np.ndarray]]:
    """The summed loss max(0, 1 − real + corrupted), where a window x scores u·hardtanh(xA + b).

    Each of `rows` is a window and then the word that replaces its middle. Also returns the
    gradient for each of those words' vectors in E, and for A, b and u.
    """
    count, size = len(rows), E.shape[1]
    middle = slice(MIDDLE * size, (MIDDLE + 1) * size)
    x = E[rows[:, :WINDOW]].reshape(count, -1)
    swap = E[rows[:, WINDOW]] - x[:, middle]
    real = x @ A + b
    corrupted = real + swap @ A[middle]
    gap = corrupted.clip(-1, 1) - real.clip(-1, 1)
    loss = np.maximum(1 + gap @ u, 0)

    # Windows that are already ranked by a full margin have no gradient.
    live = loss > 0
    d_corrupted = (np.abs(corrupted[live]) < 1) * u
    d_real = d_corrupted - (np.abs(real[live]) < 1) * u
    d_A, d_swap = x[live].T @ d_real, d_corrupted @ A[middle].T
    d_A[middle] += swap[live].T @ d_corrupted
    d_rows = np.zeros((count, (WINDOW + 1) * size), E.dtype)
    d_rows[live] = np.hstack([d_real @ A.T, d_swap])
    d_rows[live, middle] -= d_swap
    dense = {"A": d_A, "b": d_real.sum(axis=0), "u": gap[live].sum(axis=0)}
    return float(loss.sum()), d_rows.reshape(-1, size), dense


class CollobertWeston(Learner):
    def __init__(
        self, corpus: Corpus, size: int, seed: int = 0, rate: float = 0.02, decay: float = 3
    ) -> None:
        super().__init__(corpus, size, seed, rate=rate, decay=decay, dense_rate=1e-3)
        dense = {
            "A": self.small_weights(WINDOW * size, HIDDEN, scale=(WINDOW * size) ** -0.5),
            "b": self.small_weights(HIDDEN, scale=0.5),
            "u": self.small_weights(HIDDEN, scale=0.1),
        }
        self.arrays = self.with_memory({"E": self.small_weights(len(corpus.words), size)}, dense)
        self.decay = {"E": decay}
        self.noise = Noise(corpus.training_counts)

    def learn(self, tokens: np.ndarray, pace: float, rng: np.random.Generator) -> float:
        a, total = self.arrays, 0.0
        windows = np.lib.stride_tricks.sliding_window_view(tokens, WINDOW)
        examples = np.column_stack([windows, rng.permutation(self.noise.draw(rng, len(windows)))])
        for rows in np.array_split(examples, max(1, len(examples) // BATCH)):
            loss, d_rows, dense = gradients(a["E"], a["A"], a["b"], a["u"], rows)
            step_rows(a["E"], a["E memory"], rows.ravel(), d_rows, pace * self.settings["rate"])
            for name, d in dense.items():
                step_dense(a[name], a[f"{name} memory"], d, pace * self.settings["dense_rate"])
            total += loss
        return total / len(examples)

    def vectors(self) -> WordVectors:
        return WordVectors(self.corpus.words, self.arrays["E"])


def collobert_weston(corpus: Corpus, size: int = 50, epochs: int = 1, seed: int = 0) -> WordVectors:
    learner = CollobertWeston(corpus, size, seed)
    Training(learner, epochs).run(label="CW")
    return learner.vectors()
