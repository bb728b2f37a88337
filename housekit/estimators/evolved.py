"""Networks whose starting weights come from a search: GA-BP and its relatives."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import clone

from housekit.estimators.iterative import Rows, Trainings
from housekit.estimators.network import NetworkRegressor
from housekit.estimators.resources import require_memory
from housekit.estimators.settings import FUNCTION, Requirement, either, one_of
from housekit.language import tr
from housekit.models import Array, Model, Network, predict_in_blocks
from housekit.search import SEARCHES, SearchResult, minimise
from housekit.training import History, LevenbergMarquardt, Rule
from housekit.training.row_space import RowSpaceLM

# Enough to tell a good start from a bad one; the winner is then trained on every row.
_FITNESS_ROWS = 3000
# Levenberg-Marquardt's work grows with the square of the weights or of the rows, whichever is less.
_WIDE = 500


@dataclass(kw_only=True, repr=False, eq=False)
class EvolvedBPRegressor(NetworkRegressor):
    """A network trained from the best starting weights that a search could find.

    Its base classes explain the settings of the network and of its training.

    Args:
        search: what looks for the starting weights: ``"ga"``, ``"aga"``, ``"cs-aga"``, ``"pso"``,
            ``"ssa"``, ``"gwo"``, ``"random"``, or your own: a plain function of
            ``(objective, low, high, rng)``, or a function of ``(genes, rng, population, bounds)``
            that starts an ask-and-tell search.
        population: how many chromosomes (particles, sparrows, wolves) each generation has. A
            chromosome is one full set of the network's weights, and each weight is a gene.
        generations: how many generations follow the first, random one, if there is no ``budget``.
        fitness_epochs: how many epochs a chromosome is trained for before it is scored; 0 scores
            it as it is, in 32-bit numbers, which counts as one epoch.
        fitness_rows: the most rows in one of these short trainings, which take an even sample.
            None is 3,000, or 500 where lm or bayes trains over 500 weights. Scoring, and the
            winner's training, use every row.
        fitness: how a chromosome is scored. ``"training"`` sums the absolute errors over the rows
            given to ``fit``, and ``"validation"`` over the held-back ones. A function of
            ``(actual, predicted)`` that gives an error, such as a scikit-learn metric, is applied
            to the rows given to ``fit``.
        bounds: the lowest and the highest value that the search may give a gene.
        crossover_rate: the chance, from 0 to 1, that a pair of parents mix their genes. Left at
            None, the chance is 0.2. aga and cs-aga lower it for pairs that are fitter than
            average, to half for the fittest. Other searches refuse a number.
        mutation_rate: the chance, from 0 to 1, that a child is changed at random. Left at None,
            the chance is 0.1. aga and cs-aga lower it for those fitter than average, to a tenth
            for the fittest. Other searches refuse a number.
        operators: more keywords for the search, such as ``{"cross": swap_tails}`` for a genetic
            one, or ``{"inertia": 0.6}`` for pso. None keeps the search's own.
        redraw: False holds back one set of validation rows for the whole fit. True draws others for
            every training, as MATLAB's ``train`` does, which is better on the paper's split and a
            little worse on random ones. ``fitness="validation"`` always keeps one set.
        write_back: True lets a chromosome keep the weights that its short training reached, so
            that its children inherit them. False uses that training only to score it.
        committee: True trains the winner and the whole last generation, and averages their
            predictions. False trains the winner alone.
        budget: how many epochs the whole fit spends, to within one training (a committee's last
            trainings come on top). The search runs for as many generations as that pays for, and
            its t/T is the share spent. None leaves it to ``generations``.

    Attributes:
        search_: the search's ``name``, its ``best`` chromosome, the ``curve`` of the lowest error
            so far against its ``cost`` in epochs, and every generation. Errors are in the user's
            units.
    """

    search: Any = "ga"
    population: int = 10
    generations: int = 20
    fitness_epochs: int = 20
    fitness_rows: int | None = None
    fitness: Any = "training"
    bounds: tuple[float, float] = (-3.0, 3.0)
    crossover_rate: float | None = None
    mutation_rate: float | None = None
    operators: Mapping[str, Any] | None = None
    redraw: bool = False
    write_back: bool = False
    committee: bool = False
    budget: int | None = None

    _requirements: ClassVar[Mapping[str, Requirement]] = {
        **NetworkRegressor._requirements,
        "search": either(one_of(SEARCHES), FUNCTION),
        "fitness": either(one_of(("training", "validation")), FUNCTION),
    }

    def stand_in(self) -> Self:
        """An unfitted copy that is quicker to fit, and whose errors on new homes are as large.

        Where the search only picks a start, the best of its first generation will do. Reusing
        the winner would not: it was chosen on the very homes that the copy is to be tested on.
        """
        in_full = self.epochs is None or self.epochs >= self.fitness_epochs
        if self.write_back or self.committee or not (self.fitness_epochs and in_full):
            return clone(self)
        return clone(self).set_params(generations=0, budget=None)

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        epochs, on_validation = self._epochs(len(y)), self.fitness == "validation"
        most = self.population * (self.generations + 1) * max(self.fitness_epochs, 1) + epochs
        with self._network_trainings(X, y, rng, self.budget or most, on_validation) as trainings:
            network = self._network(trainings, rng)
            judges = trainings.validation if on_validation else (X, y)
            if judges is None:
                raise ValueError(
                    tr('fitness="validation" needs validation rows. Raise validation.')
                )
            self._check_memory(network, len(y))
            trainings.redraw = self.redraw and not on_validation
            self.search_ = self._search(trainings, network, judges, rng)
            # No chromosome was scored on the fit's own split, which plain BP would use too.
            trainings.redraw = False
            best = self.search_.best
            history = self._run(trainings, network, best, epochs)
            if self.committee:
                last = np.unique(self.search_.populations[-1], axis=0)
                others = last[(last != best).any(axis=1)]
                members = [self._run(trainings, network, w, epochs).weights for w in others]
                history = replace(history, weights=np.array([history.weights, *members]))
        return network, history

    def _search(
        self, trainings: Trainings, network: Network, judges: Rows, rng: np.random.Generator
    ) -> SearchResult:
        trained = partial(self._trained, trainings, network)
        score = partial(self._errors, network, judges)
        rates = {"crossover_rate": self.crossover_rate, "mutation_rate": self.mutation_rate}
        given = {name: rate for name, rate in rates.items() if rate is not None}
        # The winner's training is part of the cost, and is seldom much longer than a short one.
        before, after = trainings.epochs, self.fitness_epochs

        def foresee(progress: float) -> None:
            searching = round((trainings.epochs - before) / progress)
            trainings.progress.total = before + searching + after

        return minimise(
            score if self.write_back else lambda genes: score(trained(genes)),
            self.search,
            self.generations,
            genes=network.size,
            rng=rng,
            population=self.population,
            bounds=self.bounds,
            operators={**given, **(self.operators or {})},
            budget=self.budget and max(self.budget - before - after, 1),
            cost=(lambda: trainings.epochs - before) if self.fitness_epochs else None,
            improve=trained if self.write_back else None,
            watch=foresee,
        )

    def _trained(self, trainings: Trainings, network: Network, population: Array) -> Array:
        """Where a short training takes each chromosome."""
        if not self.fitness_epochs:
            trainings.epochs += len(population)  # scoring each is one pass over the rows
            trainings.progress.update(len(population))
            return population
        wide = self._trainer().second_order and network.size > _WIDE
        most = self.fitness_rows or (_WIDE if wide else _FITNESS_ROWS)
        epochs, step = self.fitness_epochs, -(-len(trainings.rows[1]) // most)
        return np.array(
            [self._run(trainings, network, w, epochs, step).weights for w in population]
        )

    def _rule(self, model: Model, weights: Array, X: Array) -> Rule:
        rule = super()._rule(model, weights, X)
        return RowSpaceLM(**vars(rule)) if type(rule) is LevenbergMarquardt else rule

    def _errors(self, network: Network, rows: Rows, population: Array) -> Array:
        """Σ|ŷ - y| for a whole population at once, in the user's units."""
        X, y = rows
        if not self.fitness_epochs:  # scoring is then all the work, and tanh is most of that
            X, population = X.astype(np.float32), population.astype(np.float32)
        predicted, scale = predict_in_blocks(network, population, X), self.target_scale_
        if callable(self.fitness):
            prices = scale.undo(predicted.astype(float))
            return np.array([self.fitness(scale.undo(y), row) for row in prices])
        return np.abs(predicted - y).sum(axis=1) * scale.spread

    def _check_memory(self, network: Network, rows: int) -> None:
        each = self.population * max(self.fitness_epochs, 1)
        generations = self.budget // each if self.budget else self.generations
        record = 3 * (generations + 1) * network.size
        scoring = 3 * (rows + min(rows, 2048) * sum(network.hidden))
        require_memory(
            self.population * (record + scoring),
            tr(
                "A population of {population:,} over {generations:,} generations",
                population=self.population,
                generations=generations,
            ),
            tr("Lower population, generations or budget."),
        )
