"""The genetic algorithm. GA, AGA and CS-AGA are this one class with different operators."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from housekit.language import tr
from housekit.models import Array
from housekit.search.chaos import Draw, LogisticMap
from housekit.search.crossover import blend_one_gene, swap_one_gene
from housekit.search.mutation import nudge_one_gene, redraw_genes
from housekit.search.random import RandomSearch
from housekit.search.rates import adaptive_rates, fixed_rates
from housekit.search.selection import like_with_like, random_pairs, roulette


@dataclass
class GeneticSearch(RandomSearch):
    """Select, pair, cross and mutate; the best so far always survives.

    Any operator can be replaced by a function with the same arguments as its default. With
    ``chaos``, crossover and mutation draw their numbers from one orbit of the logistic map.
    Adaptive rates fall to half of ``crossover_rate`` and a tenth of ``mutation_rate``.
    """

    crossover_rate: float = 0.2
    mutation_rate: float = 0.1
    select: Callable[[Array, np.random.Generator], Array] = roulette
    pair: Callable[[Array, np.random.Generator], Array] = random_pairs
    rates: Callable[[Array, Array, float, float], Array] = fixed_rates
    cross: Callable[[Array, Array, Draw], tuple[Array, Array]] = blend_one_gene
    mutate: Callable[[Array, tuple[float, float], float, Draw], Array] = nudge_one_gene
    chaos: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (0 <= self.crossover_rate <= 1 and 0 <= self.mutation_rate <= 1):
            raise ValueError(tr("crossover_rate and mutation_rate must lie between 0 and 1."))
        self.draw: Draw = LogisticMap(self.rng).draw if self.chaos else self.rng.random
        self.individuals, self.errors = np.empty((0, self.genes)), np.empty(0)

    def ask(self, progress: float) -> Array:
        """Breed the next generation from the last."""
        if not len(self.individuals):
            return super().ask(progress)
        everyone = 1 / np.clip(self.errors, 1e-150, 1e150)  # fitness: one over the error
        parents = self.select(everyone, self.rng)
        parents = parents[self.pair(everyone[parents], self.rng)]
        children, fitness = self.individuals[parents], everyone[parents]

        first = np.arange(0, len(children) - 1, 2)
        fitter = np.maximum(fitness[first], fitness[first + 1])
        chance = self.rates(fitter, everyone, self.crossover_rate, self.crossover_rate / 2)
        a = first[self.rng.random(len(first)) < chance]
        children[a], children[a + 1] = self.cross(children[a], children[a + 1], self.draw)

        chance = self.rates(fitness, everyone, self.mutation_rate, self.mutation_rate / 10)
        chosen = self.rng.random(len(children)) < chance
        children[chosen] = self.mutate(children[chosen], self.bounds, progress, self.draw)
        return children

    def tell(self, population: Array, errors: Array) -> None:
        """Keep the new generation, with the best so far in place of its worst."""
        if errors.min() < 0:
            raise ValueError(
                tr("Fitness is 1/error, so errors cannot be negative. Add a constant.")
            )
        population, errors = population.copy(), errors.copy()
        if len(self.individuals):
            elite, worst = self.errors.argmin(), errors.argmax()
            population[worst], errors[worst] = self.individuals[elite], self.errors[elite]
        self.individuals, self.errors = population, errors


genetic = GeneticSearch
adaptive_genetic = partial(GeneticSearch, rates=adaptive_rates)
chaotic_genetic = partial(
    adaptive_genetic, pair=like_with_like, cross=swap_one_gene, mutate=redraw_genes, chaos=True
)
