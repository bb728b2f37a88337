"""The logistic map, as a source of numbers between 0 and 1."""

from collections.abc import Callable

import numpy as np

from housekit.language import tr
from housekit.models import Array

Draw = Callable[[int], Array]
"""Gives that many numbers in [0, 1): a generator's ``random``, or a logistic map's ``draw``."""


class LogisticMap:
    """One orbit of x ← 4x(1 - x).

    >>> LogisticMap(np.random.default_rng(0), start=0.1).draw(3).round(4).tolist()
    [0.36, 0.9216, 0.289]
    """

    def __init__(self, rng: np.random.Generator, start: float | None = None) -> None:
        if start is not None and not 0 <= start <= 1:
            raise ValueError(
                tr("The logistic map starts between 0 and 1, not at {start}.", start=start)
            )
        self.rng = rng
        self.x = rng.random() if start is None else start

    def draw(self, count: int) -> Array:
        """The next ``count`` values of the orbit."""
        values = np.empty(count)
        for k in range(count):
            self.x = 4 * self.x * (1 - self.x)
            # From 0, ¼, ½, ¾ or 1 the orbit would stick at 0 or ¾ for ever.
            while abs(4 * self.x - round(4 * self.x)) < 1e-9:
                self.x = self.rng.random()
            values[k] = self.x
        return values
