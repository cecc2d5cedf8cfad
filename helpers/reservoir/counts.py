"""Eq. 1 from counts. The system is linear, so each word has a fixed impulse response: its echo.

The step xₜ − xₜ₋₁ is the sum of the word's own input, an echo of each earlier word in the
sentence, and an echo of x₀. So the mean of Eq. 1 over a text depends only on how often each
word stands so many places before each other word.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from math import ceil

import numpy as np
from scipy import sparse
from scipy.linalg import expm
from scipy.sparse.linalg import LinearOperator, gmres

from helpers.errors import WordspaceError
from helpers.language import Sentences
from helpers.reservoir import kernels
from helpers.reservoir.arnoldi import arnoldi
from helpers.reservoir.model import MAX_ENTRY, Diverged, Reservoir

MAX_TABLE = 10_000_000  # numbers in a table of echoes


def fits(model: Reservoir, *texts: Sentences) -> bool:
    """Whether the vocabulary and the longest sentence are small enough for tables of echoes."""
    longest = max(text.lengths.max() for text in texts)
    return longest * max(len(model.words), model.n) * model.n <= MAX_TABLE


class Echoes:
    """The reservoir's impulse responses.

    `words[l]` turns a word's vector into its part of the step l places later, and `start[p]` is
    x₀'s part of the step after p words.
    """

    def __init__(self, model: Reservoir, length: int) -> None:
        step_matrix = model.W.T - np.eye(model.n)
        rows = np.vstack([step_matrix[: model.k], step_matrix.sum(axis=0)])
        words, start = [np.eye(model.k, model.n)], []
        for _ in range(length):
            words.append(rows[:-1])
            start.append(rows[-1])
            rows = rows @ model.W.T
        self.words, self.start = np.array(words[:length]), np.array(start)
        self._words, self._start = _for_the_kernel(self.words), _for_the_kernel(self.start)

    def path_lengths(self, models: Sequence[Reservoir], *texts: Sentences) -> np.ndarray:
        """For each text and each model with this W, the total length of the steps."""
        lags, k, width = self._words.shape
        size = len(models[0].words)
        at_once = max(1, MAX_TABLE // (lags * size * width))
        totals = []
        with ThreadPoolExecutor(len(texts)) as pool:
            for first in range(0, len(models), at_once):
                V = np.hstack([m.V for m in models[first : first + at_once]], dtype=np.float32)
                table = (V.reshape(-1, k) @ self._words).reshape(lags, size, -1)
                totals.append(list(pool.map(partial(self._total, table), texts)))
        return np.hstack(totals)

    def _total(self, table: np.ndarray, text: Sentences) -> np.ndarray:
        return kernels.sum_echoes(table, self._start, text.tokens, text.positions, *text.prefixes)


def _for_the_kernel(echoes: np.ndarray) -> np.ndarray:
    """Single precision, and rows padded to whole SIMD registers, make sums several times faster."""
    *others, n = echoes.shape
    padded = np.zeros((*others, 32 * ceil(n / 32)), np.float32)
    padded[..., :n] = echoes
    return padded


class MeanRule:
    """Eq. 1 summed over one cycle, from counts of word pairs.

    A word that stands more than `lags` places back is counted as just an average word.
    `gradient` and `signature` add the terms of `use_following_word`.
    """

    def __init__(
        self,
        model: Reservoir,
        sentences: Sentences,
        lags: int | None = None,
        *,
        gradient: float = 0.0,
        signature: float = 0.0,
    ) -> None:
        model.check_words(sentences)
        if not fits(model, sentences):
            raise WordspaceError("Too many words, units or words in a sentence to work by counts.")
        self.model, self._gradient = model, gradient
        size, longest = len(model.words), int(sentences.lengths.max())
        self._reach = longest if lags is None else lags + 1
        echoes = Echoes(model, longest + 1)
        self._echoes = echoes.words[:-1, :, : model.k].reshape(-1, model.k)
        self._counts = sentences.pairs_within(longest)
        self._totals = self._counts.sum(axis=1).reshape(size, longest, 1)
        self._frequency = np.bincount(sentences.tokens, minlength=size)[:, None]
        # How often each word stands at each position in a sentence.
        cells = sentences.tokens, sentences.positions
        at_position = sparse.csr_array(
            (np.ones(len(sentences.tokens)), cells), shape=(size, longest)
        )
        self._from_start = at_position @ echoes.start[:-1, : model.k]
        if gradient or signature:
            # The step after a word holds the follower's input, and the same echoes one place older.
            self._followers, self._end = self._counts[1::longest].T, sentences.end
            self._jacobian = gradient * (model.W - np.eye(model.n))[:, : model.k]
            self._both = self._echoes + (echoes.words[1:] @ self._jacobian).reshape(-1, model.k)
            ahead = (
                at_position @ echoes.start[1:] @ self._jacobian
                - signature * self._followers @ model.V
            )
            ahead[self._end] = 0  # Nothing follows a period.
            self._from_start += ahead

    def _from_words(self, flat: np.ndarray) -> np.ndarray:
        """For each word, the part of its steps that the words' vectors make, over one cycle."""
        V = flat.reshape(self.model.V.shape)
        before = (self._counts @ V).reshape(len(V), -1, self.model.k)
        average = self._frequency.T @ V / self._frequency.sum()
        before[:, self._reach :] = self._totals[:, self._reach :] * average
        before = before.reshape(len(V), -1)
        if not self._gradient:
            return before @ self._echoes
        steps = before @ self._both + self._followers @ V @ self._jacobian[: self.model.k]
        steps[self._end] = before[self._end] @ self._echoes
        return steps

    def change(self, V: np.ndarray) -> np.ndarray:
        """The sum of Δv / η over one cycle, if the vectors were held at V throughout."""
        return -self._from_words(V) - self._from_start

    def fixed_point(self) -> Reservoir:
        """The vectors that a cycle leaves unchanged. A word that never occurs keeps its own."""
        V, scale = self.model.V, np.maximum(self._frequency, 1)
        system = LinearOperator(
            (V.size, V.size), lambda flat: (self._from_words(flat) / scale).ravel(), dtype=float
        )
        move, failed = gmres(
            system, (self.change(V) / scale).ravel(), rtol=1e-8, restart=200, maxiter=5
        )
        if failed:
            raise WordspaceError("These counts and this W have no single fixed point.")
        return self.model.with_vectors(V + move.reshape(V.shape))

    def follow(
        self, eta: float, cycles: Sequence[int], tolerance: float = 1e-4
    ) -> list[np.ndarray]:
        """The vectors after each number of cycles, without the noise of reading in order.

        With small η, training follows dV/d(cycle) = η · change(V). The whole path lies close to
        the space spanned by repeating the rule on its first change (Arnoldi's method), and in
        that small space the equation has a closed solution. The space grows until its newest
        directions add less than `tolerance`, relative to V.
        """
        V, first = self.model.V, self.change(self.model.V)
        spaces = arnoldi(lambda direction: -self._from_words(direction), first)
        for basis, matrix in islice(spaces, 15, None, 8):
            rates = np.pad(matrix, (1, 0))  # An extra coordinate, fixed at 1, adds the constant.
            rates[1, 0] = np.linalg.norm(first)
            with np.errstate(all="ignore"):
                cycle = expm(eta * rates)
                path = np.array([np.linalg.matrix_power(cycle, c)[1:, 0] for c in cycles])
            if not np.abs(path).max() < MAX_ENTRY:
                break
            if np.abs(path[:, -4:]).max() < tolerance * np.linalg.norm(V):
                return list(V + (path @ basis).reshape(-1, *V.shape))
        raise Diverged("With these counts and settings, the vectors do not settle.")
