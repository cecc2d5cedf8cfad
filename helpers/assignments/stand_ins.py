"""A plainer version of each step, for later steps to use until the student's own works.

Each leaves out some of what its step asks for.
"""

from collections.abc import Callable
from functools import wraps
from types import SimpleNamespace
from typing import Any

import numpy as np
import scipy  # Its `stats` is slow to import, and so comes only when it is used.
from scipy import sparse
from scipy.special import expit

from helpers.counts import cooccurrences, ppmi, subsample, svd_vectors
from helpers.course import working
from helpers.course.verdicts import watched
from helpers.skipgram import skipgram_steps
from helpers.vectors.word_vectors import unit_rows

__checks__ = True  # So `check` refuses an answer that borrows one of these.
Array = np.ndarray
Random = np.random.Generator


def count(tokens: Array, sentences: Array, size: int, window: int) -> sparse.csr_array:
    """Near and far contexts count alike, and sentences run together."""
    return cooccurrences(tokens, window, size)


def weigh(table: sparse.csr_array, alpha: float, k: float) -> sparse.csr_array:
    """Neither smoothed nor shifted."""
    return ppmi(table)


def squeeze(table: sparse.csr_array, dimensions: int, power: float) -> Array:
    """The power is always a half."""
    return svd_vectors([""] * table.shape[0], table, dimensions).matrix


def rho_gap(first: Array, second: Array, human: Array, samples: Array) -> tuple[float, ...]:
    """Pearson's r in place of ρ, and the textbook margin for one correlation."""
    table = np.ma.corrcoef(np.ma.masked_invalid([human, first, second]))
    gap, margin = table[0, 1] - table[0, 2], 2 / np.sqrt(np.isfinite(first).sum())
    return gap, gap - margin, gap + margin


def ranks(matrix: Array, questions: Array, weights: tuple[float, ...]) -> Array:
    """Only whether the right answer comes first: 1 if so, and otherwise NaN."""
    unit, found = unit_rows(matrix).astype(np.float32), []
    for *asked, right in questions:
        cosines = unit @ (np.array(weights, np.float32) @ unit[asked])
        cosines[asked] = -np.inf
        found.append(1 if cosines.argmax() == right else np.nan)
    return np.array(found)


def bias(X: Array, Y: Array, A: Array, B: Array) -> tuple[float, float]:
    """Only the first word of A and of B, and a t-test in place of every split."""
    axis = unit_rows(A[0]) - unit_rows(B[0])
    x, y = unit_rows(X) @ axis, unit_rows(Y) @ axis
    return x.mean() - y.mean(), scipy.stats.ttest_ind(x, y, alternative="greater").pvalue


def thin(tokens: Array, threshold: float, rng: Random) -> Array:
    """It uses notebook 14's formula."""
    return subsample(tokens, threshold, seed=int(rng.integers(2**32)))


def pairs(tokens: Array, reach: Array) -> Array:
    """Every position reaches as far as the average one."""
    lags = [lag for far in range(1, round(reach.mean()) + 1) for lag in (far, -far)]
    return np.vstack([np.transpose([tokens, np.roll(tokens, lag)]) for lag in lags])


def add_negatives(real: Array, counts: Array, k: int, power: float, rng: Random) -> tuple:
    """The negatives are the real contexts of other examples, and every weight is 1."""
    return np.c_[real, rng.choice(real, (len(real), k))], np.ones((len(real), 1 + k))


def loss(u: Array, v: Array, weights: Array) -> float:
    """Without the weights, and with no probability allowed to reach 0 or 1."""
    probabilities = expit((u[:, None] * v).sum(axis=2)).clip(1e-6, 1 - 1e-6)
    return -np.log(probabilities[:, 0]).sum() - np.log(1 - probabilities[:, 1:]).sum()


def gradients(u: Array, v: Array, weights: Array) -> tuple[Array, Array]:
    """Without the weights: how far one of the course's compiled steps moves each vector."""
    before = np.concatenate([u[:, None], v], axis=1, dtype=np.float32)
    after = before.reshape(-1, u.shape[1]).copy()
    rows = np.arange(len(after), dtype=np.int32).reshape(len(u), -1)
    skipgram_steps(after, after, rows, 1.0)
    moves = before - after.reshape(before.shape)
    return moves[:, 0], moves[:, 1:]


def descend(table: Array, rows: Array, slopes: Array, rate: float, limit: float) -> Array:
    """With no limit."""
    np.subtract.at(table, rows, (rate * slopes).astype(table.dtype))
    return table


STAND_INS: dict[str, list[Callable]] = {
    "counts": [count, weigh, squeeze, rho_gap, ranks, bias],
    "skipgram": [thin, pairs, add_negatives, loss, gradients, descend],
}


def _with_arrays(step: Callable) -> Callable:
    """A check takes a list for an array, so the step that comes next must not trip over one."""

    @wraps(step)
    def call(*args: Any, **options: Any) -> Any:
        result = step(*args, **options)
        return np.array(result) if isinstance(result, list) else result

    return call


def working_steps(assignment: str, **answers: Callable) -> SimpleNamespace:
    """The steps that you name: your own where it has its tick, and otherwise its stand-in."""
    stand_ins = {step.__name__: step for step in STAND_INS[assignment]}
    steps = SimpleNamespace()
    for name, answer in answers.items():
        step = working(f"{assignment}.{name}", answer, stand_ins[name])
        if step is not answer:
            print(f"    {step.__doc__}")
        elif name != "descend":  # The only step that is meant to change its argument.
            step = watched(step)  # On copies, as in its check, so it cannot spoil a later step.
        if name in ("thin", "pairs"):
            step = _with_arrays(step)
        setattr(steps, name, step)
    return steps
