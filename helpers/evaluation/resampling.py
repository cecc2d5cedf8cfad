"""Intervals by the bootstrap: draw the test's items again, and see how far a score moves."""

from collections.abc import Callable

import numpy as np

DRAWS = 1000


def interval(items: int, statistic: Callable[[np.ndarray], float]) -> tuple[float, float]:
    """The middle 95% of `statistic(times)`, where item i was drawn `times[i]` times."""
    rng = np.random.default_rng(0)
    draws = (np.bincount(rng.integers(items, size=items), minlength=items) for _ in range(DRAWS))
    low, high = np.nanpercentile([statistic(times) for times in draws], [2.5, 97.5])
    return float(low), float(high)
