"""The compiled loop that shuffles sentences."""

import numpy as np
from numba import njit


@njit(cache=True)
def swap_keeping_repetitions(tokens: np.ndarray, places: np.ndarray, partners: np.ndarray) -> None:
    """Swap each place with its partner, unless that changes how many words follow themselves."""
    for s in range(len(places)):
        i, j = places[s], partners[s]
        change = 0
        for sign in (-1, 1):  # count before the swap and after it; two swaps undo each other
            for p in (i, j):
                change += sign * (int(tokens[p] == tokens[p - 1]) + int(tokens[p] == tokens[p + 1]))
            tokens[i], tokens[j] = tokens[j], tokens[i]
        if change == 0:
            tokens[i], tokens[j] = tokens[j], tokens[i]
