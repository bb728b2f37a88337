"""Random search: the baseline that any cleverer search has to beat."""

from dataclasses import dataclass

import numpy as np

from housekit.language import tr
from housekit.models import Array


@dataclass
class RandomSearch:
    """Draw every generation afresh, uniformly within the bounds. Other searches start this way."""

    genes: int
    rng: np.random.Generator
    population: int = 10
    bounds: tuple[float, float] = (-3.0, 3.0)

    def __post_init__(self) -> None:
        if self.genes < 1 or self.population < 2:
            raise ValueError(tr("A search needs at least 1 gene and a population of at least 2."))
        if not self.bounds[0] < self.bounds[1]:
            raise ValueError(
                tr("bounds must be (low, high) with low < high, not {bounds}.", bounds=self.bounds)
            )

    def ask(self, progress: float) -> Array:
        """A population to score."""
        low, high = self.bounds
        return self.rng.uniform(low, high, (self.population, self.genes))

    def tell(self, population: Array, errors: Array) -> None:
        """Learn nothing."""
