"""The compiled word-by-word loops. `columns` is W transposed, and V has a row per word."""

import numpy as np
from numba import njit


@njit(cache=True, fastmath={"contract", "reassoc"})
def read(
    columns: np.ndarray, V: np.ndarray, tokens: np.ndarray, end: int, eta: float, out: np.ndarray
) -> None:
    """Read the tokens, changing V by Eq. 1. `out`, unless empty, gets the length of each step."""
    n, k = len(columns), V.shape[1]
    x, new, first = np.ones(n), np.zeros(n), np.zeros(n)
    np.dot(x, columns, first)
    fresh = True
    for t in range(len(tokens)):
        w = tokens[t]
        if fresh:
            for i in range(n):
                x[i], new[i] = 1.0, first[i]
        else:
            np.dot(x, columns, new)
        for i in range(k):
            new[i] += V[w, i]
            V[w, i] += eta * (x[i] - new[i])
        if len(out):
            squares = 0.0
            for i in range(n):
                squares += (new[i] - x[i]) ** 2
            out[t] = np.sqrt(squares)
        x, new, fresh = new, x, w == end


@njit(cache=True, fastmath={"contract", "reassoc"})
def sum_echoes(
    echoes: np.ndarray, start: np.ndarray, tokens: np.ndarray, positions: np.ndarray
) -> float:
    """The total length of all steps, each a sum of one echo from x₀ and one from each word."""
    total, step = 0.0, np.empty(start.shape[1], np.float32)
    for t in range(len(tokens)):
        origin, echo = start[positions[t]], echoes[0, tokens[t]]
        for i in range(len(step)):
            step[i] = origin[i] + echo[i]
        for lag in range(1, positions[t] + 1):
            echo = echoes[lag, tokens[t - lag]]
            for i in range(len(step)):
                step[i] += echo[i]
        squares = np.float32(0)
        for i in range(len(step)):
            squares += step[i] * step[i]
        total += np.sqrt(squares)
    return total


@njit(cache=True, fastmath={"contract", "reassoc"})
def read_ahead(
    W: np.ndarray,
    V: np.ndarray,
    tokens: np.ndarray,
    end: int,
    eta: float,
    signatures: np.ndarray,
    backwards: np.ndarray,
) -> None:
    """Eq. 1, and each word also moves by the next word's signature less `backwards` · next step."""
    n, k = len(W), V.shape[1]
    x, step, slope = np.ones(n), np.zeros(n), np.zeros(k)
    last = end
    for w in tokens:
        np.dot(W, x, step)
        for i in range(n):
            step[i] += (V[w, i] if i < k else 0.0) - x[i]
            x[i] = 1.0 if w == end else x[i] + step[i]
        for i in range(k):
            V[w, i] -= eta * step[i]
        if last != end:
            np.dot(backwards, step, slope)
            for i in range(k):
                V[last, i] += eta * (signatures[w, i] - slope[i])
        last = w


@njit(cache=True, fastmath={"contract", "reassoc"})
def read_adapting(
    W: np.ndarray,
    V: np.ndarray,
    tokens: np.ndarray,
    decoys: np.ndarray,
    end: int,
    eta: float,
    contrast: float,
    boundary: float,
    softness: float,
) -> None:
    """Change V and W to shorten each word's step, and to lengthen that of a decoy in its place."""
    n, k = len(W), V.shape[1]
    x, real, fake = np.ones(n), np.zeros(n), np.zeros(n)
    for t in range(len(tokens)):
        w, decoy = tokens[t], decoys[t]
        np.dot(W, x, real)
        for i in range(n):
            fake[i] = real[i] - x[i] + (V[decoy, i] if i < k else 0.0)
            real[i] = real[i] - x[i] + (V[w, i] if i < k else 0.0)
        pull = 1 - contrast / (1 + np.exp(min((np.dot(real, real) - boundary) / softness, 50.0)))
        push = contrast / (1 + np.exp(min((np.dot(fake, fake) - boundary) / softness, 50.0)))
        for i in range(k):
            V[w, i] -= eta * pull * real[i]
            V[decoy, i] += eta * push * fake[i]
        rate = eta / np.dot(x, x)
        for i in range(n):
            change = rate * (push * fake[i] - pull * real[i])
            for j in range(n):
                W[i, j] += change * x[j]
        for i in range(n):
            x[i] = 1.0 if w == end else x[i] + real[i]
