"""The RNNLM's compiled loops: forward through time, the sampled softmax, and back again.

A window is `steps` words of each of several streams of text, so arrays are steps × streams.
"""

import numpy as np

from helpers.training.kernels import F, compiled, step_dense, step_rows


@compiled
def exp(x: np.float32) -> np.float32:
    """eˣ to seven digits, in a form that the compiler runs on many numbers at once."""
    t = min(max(x, F(-40)), F(40)) * F(1.442695041)
    whole = np.floor(t + F(0.5))
    r = (t - whole) * F(0.693147181)
    series = F(1 / 24) + r * (F(1 / 120) + r * F(1 / 720))
    series = F(1) + r * (F(1) + r * (F(1 / 2) + r * (F(1 / 6) + r * series)))
    return series * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@compiled
def forward(U: np.ndarray, Wt: np.ndarray, words: np.ndarray, states: np.ndarray) -> None:
    """Eq. 1. From `states[0]`, fill in the state after each word. `Wt` is W transposed."""
    for t in range(len(words)):
        np.dot(states[t], Wt, states[t + 1])
        for b in range(words.shape[1]):
            s, u = states[t + 1, b], U[words[t, b]]
            for j in range(len(s)):
                s[j] += u[j]
        flat = states[t + 1].reshape(-1)
        for j in range(len(flat)):
            flat[j] = F(1) / (F(1) + exp(-flat[j])) - F(0.5)


@compiled
def sampled_softmax(
    V: np.ndarray,
    offset: np.ndarray,
    states: np.ndarray,
    targets: np.ndarray,
    negatives: np.ndarray,
    d_states: np.ndarray,
    d_V: np.ndarray,
) -> float:
    """Eqs. 2 and 3 over each target and the shared negatives. Returns the summed loss.

    Fills in the gradients: `d_V` has a row for each target, then one for each negative.
    """
    count, hidden = states.shape
    rivals = np.empty((len(negatives), hidden), np.float32)
    for k in range(len(negatives)):
        row, source = rivals[k], V[negatives[k]]
        for j in range(hidden):
            row[j] = source[j]
    # The targets' rows are fetched in one sweep, so that their cache misses overlap.
    for i in range(count):
        row, source = d_V[i], V[targets[i]]
        for j in range(hidden):
            row[j] = source[j]
    errors = np.dot(states, rivals.T)
    rival_offset, target_offset = offset[negatives], offset[targets]
    loss = 0.0
    for i in range(count):
        s, v, e, d_s, target = states[i], d_V[i], errors[i], d_states[i], targets[i]
        score, others = target_offset[i], F(0)
        for j in range(hidden):
            score += s[j] * v[j]
        for k in range(len(e)):
            e[k] = exp(e[k] + rival_offset[k] - score) * F(negatives[k] != target)
            others += e[k]
        p = F(1) / (F(1) + others)
        loss -= np.log(p)
        for k in range(len(e)):
            e[k] *= p
        for j in range(hidden):
            d_s[j] = -others * p * v[j]
            v[j] = -others * p * s[j]
    np.dot(errors.T, states, d_V[count:])
    total, part = d_states.reshape(-1), np.dot(errors, rivals).reshape(-1)
    for j in range(len(total)):
        total[j] += part[j]
    return loss


@compiled
def backward(Wt: np.ndarray, states: np.ndarray, deltas: np.ndarray, d_Wt: np.ndarray) -> None:
    """Backpropagation through time. `deltas` goes in as ∂loss/∂s and comes out as ∂loss/∂Uw."""
    steps, streams, hidden = deltas.shape
    from_later = np.zeros((streams, hidden), np.float32)
    for t in range(steps - 1, -1, -1):
        delta, s, later = deltas[t].reshape(-1), states[t + 1].reshape(-1), from_later.reshape(-1)
        for j in range(len(delta)):
            delta[j] = (delta[j] + later[j]) * (F(0.25) - s[j] * s[j])
        if t:
            np.dot(deltas[t], Wt.T, from_later)
    np.dot(states[:-1].reshape(-1, hidden).T, deltas.reshape(-1, hidden), d_Wt)


@compiled
def learn(
    weights: tuple[np.ndarray, np.ndarray, np.ndarray],
    memory: tuple[np.ndarray, np.ndarray, np.ndarray],
    rates: tuple[float, float, float],
    offset: np.ndarray,
    text: np.ndarray,
    negatives: np.ndarray,
    steps: int,
) -> float:
    """One update of U, W and V for each window of `text`. Returns the mean loss."""
    U, Wt, V = weights
    streams, hidden = text.shape[1], len(Wt)
    count = steps * streams
    states = np.zeros((steps + 1, streams, hidden), np.float32)
    deltas, d_Wt = np.empty((steps, streams, hidden), np.float32), np.empty_like(Wt)
    d_V = np.empty((count + negatives.shape[1], hidden), np.float32)
    after, d_states = states[1:].reshape(count, hidden), deltas.reshape(count, hidden)
    loss = 0.0
    for window in range(len(negatives)):
        words = text[window * steps : (window + 1) * steps]
        targets = text[window * steps + 1 : (window + 1) * steps + 1].reshape(-1)
        forward(U, Wt, words, states)
        loss += sampled_softmax(V, offset, after, targets, negatives[window], d_states, d_V)
        step_rows(V, memory[2], np.concatenate((targets, negatives[window])), d_V, rates[2])
        backward(Wt, states, deltas, d_Wt)
        step_rows(U, memory[0], words.reshape(-1), d_states, rates[0])
        step_dense(Wt, memory[1], d_Wt, rates[1])
        first, last = states[0].reshape(-1), states[steps].reshape(-1)
        for j in range(len(first)):
            first[j] = last[j]
    return loss / (len(negatives) * count)
