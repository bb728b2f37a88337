"""The third project: a genetic algorithm that starts a network, against restarts."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from housekit.display import Check
from housekit.language import Phrase, tr
from housekit.models import Array, Linear, Network, mse
from housekit.tables.bundled import bundled_columns
from housekit.training import least_squares

_SHORT, _FULL = 5, 100


@dataclass(eq=False)
class Task:
    """A network with four hidden neurons, a training set, and a record of every training."""

    X: Array
    y: Array
    trainings: list[tuple[Array, int]] = field(default_factory=list)

    @property
    def network(self) -> Network:
        """The model whose weights the chromosomes are."""
        return Network(self.X.shape[1], (4,))

    @property
    def spent(self) -> int:
        """The epochs so far, over all networks."""
        return sum(epochs for _, epochs in self.trainings)

    def starts(self, count: int, rng: np.random.Generator) -> Array:
        """That many random chromosomes."""
        return rng.normal(0, 0.5, (count, self.network.size))

    def train(self, weights: Array, epochs: int) -> Array:
        """Where gradient descent takes one chromosome, or each row of a population."""
        self.trainings += [(start, epochs) for start in np.array(weights, ndmin=2)]
        network = self.network
        for _ in range(epochs):
            weights = weights - 0.1 * network.gradient(weights, self.X, self.y)
        return weights

    def errors(self, weights: Array) -> Array:
        """The training loss of one chromosome, or of each row of a population."""
        return np.mean((self.network.predict(weights, self.X) - self.y) ** 2, axis=-1)


@dataclass(frozen=True, repr=False, kw_only=True)
class _BehaviourCheck(Check):
    """The check of a function that may draw its random numbers in any order.

    ``expected`` gives only the answer's shape. ``faults`` is given the answer and the arguments
    as the function left them, and yields advice.
    """

    faults: Callable[..., Iterator[str]]

    def _fault(self, answer: Any, case: tuple[Any, ...]) -> str | None:
        arguments = deepcopy(case)
        try:
            given = np.asarray(answer(*arguments), dtype=float)
        except Exception:
            return super()._fault(answer, case)
        if given.shape != self.expected(*case).shape or not np.isfinite(given).all():
            return super()._fault(answer, case)
        fault = next(self.faults(given, *arguments), None)
        return fault and tr("{fault} {hint}", fault=fault, hint=self.hint)


def _near(measured: Any, wanted: Any) -> bool:
    """Shares agree to within over four standard errors, at the sizes of these cases."""
    return np.allclose(measured, wanted, rtol=0, atol=0.05)


_rng = np.random.default_rng(0)
# No two genes are alike, so each can be traced to its parent.
_CROWD = 10 + np.arange(4000.0 * 30).reshape(4000, 30)


def _selection_faults(parents: Array, *_: Any) -> Iterator[str]:
    rows = np.searchsorted(_CROWD[:-1, 0], parents[:, 0])
    if not np.array_equal(parents, _CROWD[rows]):
        yield tr("Each parent should be a whole row of the population.")
    shares = np.bincount(rows % 4, minlength=4) / len(rows)
    if shares[3] > shares[0] + 0.1:
        yield tr("The worst are picked most often: use fitnesses, not errors.")
    if _near(shares, 0.25):
        yield tr("The fit are picked no more often than the unfit.")
    if not _near(shares, [0.5, 0.25, 0.2, 0.05]):
        yield tr(
            "Errors of 2, 4, 5 and 20 got {s[0]:.0%}, {s[1]:.0%}, {s[2]:.0%} and {s[3]:.0%}.",
            s=shares,
        )


check_select = _BehaviourCheck(
    lambda population, *_: population,
    cases=[(_CROWD, np.resize([2.0, 4, 5, 20], len(_CROWD)), _rng)],
    faults=_selection_faults,
    hint=Phrase("A row's chance at every spin is its share of the total of 1 / errors."),
)


def _crossover_faults(children: Array, _: Array, rate: float, *__: Any) -> Iterator[str]:
    a, b = children[::2], children[1::2]
    if not np.array_equal(np.sort([a, b], axis=0), [_CROWD[::2], _CROWD[1::2]]):
        yield tr("A gene has been lost or has left its pair. Was it overwritten, or paired twice?")
    traded = a != _CROWD[::2]
    crossed = traded.any(axis=1)
    if traded.all(axis=1).any():
        yield tr("A pair traded all its genes, not about half.")
    if not _near(crossed.mean(), rate):
        yield tr(
            "At a rate of {rate}, {share:.0%} of the pairs crossed.",
            rate=rate,
            share=crossed.mean(),
        )
    traded = traded[crossed]
    if not _near(traded.mean(), 0.5):
        yield tr("A pair that crosses should trade about half of its genes.")
    if traded.all(axis=0).any():
        yield tr("Every pair traded the same genes.")


check_cross = _BehaviourCheck(
    lambda parents, *_: parents,
    cases=[(_CROWD, rate, _rng) for rate in (0.7, 0.2)],
    faults=_crossover_faults,
    hint=Phrase("Draw once for each pair, to see if it crosses, and once for each of its genes."),
)


def _mutation_faults(mutants: Array, _: Array, rate: float, step: float, *__: Any) -> Iterator[str]:
    moves = mutants - _CROWD[:500]
    moved = moves != 0
    if not _near(moved.mean(), rate):
        yield tr(
            "At a rate of {rate}, {share:.0%} of the genes changed.", rate=rate, share=moved.mean()
        )
    if moved.all(axis=0).any() or moved.all(axis=1).any():
        yield tr("Whole rows or columns changed together.")
    if np.ptp(moves[moved]) < 1e-6:
        yield tr("Every gene that changed moved by the same amount.")
    if abs(moves[moved].mean()) > step / 4:
        yield tr("The changes should average zero: add the noise to the gene.")
    if not 0.8 < moves[moved].std() / step < 1.2:
        yield tr(
            "At a step of {step}, the changes have a deviation of {deviation:.2f}.",
            step=step,
            deviation=moves[moved].std(),
        )


check_mutate = _BehaviourCheck(
    lambda children, *_: children,
    cases=[(_CROWD[:500], 0.1, 0.3, _rng), (_CROWD[:500], 0.4, 2.0, _rng)],
    faults=_mutation_faults,
    hint=Phrase("Every gene needs two draws of its own: whether it moves, and how far."),
)


@dataclass
class _Judge:
    """An error function that keeps every population that it is shown."""

    shown: list[Array] = field(default_factory=list)

    def __call__(self, population: Array) -> Array:
        self.shown.append(np.array(population))
        return self.errors(population)

    @staticmethod
    def errors(population: Array) -> Array:
        # The first gene says which half is fit; any change at all throws the error about.
        return np.where(population[..., 0] > 0, 1, 1000) * (2 + np.sin(1000 * population.sum(-1)))


def _evolution_faults(
    best: Array, judge: _Judge, _: Array, generations: int, *__: Any
) -> Iterator[str]:
    if len(judge.shown) != generations + 1:
        yield tr(
            "{generations} generations need {needed} scorings, not {made}.",
            generations=generations,
            needed=generations + 1,
            made=len(judge.shown),
        )
    first, second, *later = judge.shown
    inherited = second[:, None] == first  # child, parent, gene
    if inherited.any(axis=1).all():
        yield tr("No child has a new gene: keep what mutate returns.")
    if not (inherited.any(axis=2).sum(axis=1) > 1).any():
        yield tr("No child has genes of two parents: keep what cross returns.")
    if np.mean(second[:, 0] > 0) < 0.8:
        yield tr("The unfit have as many children as the fit: breed from what select returns.")
    if not np.isin(np.setdiff1d(second, first), later).any():
        yield tr("The children never become the population.")
    if judge.errors(best) > judge.errors(np.concatenate(judge.shown)).min() + 1e-6:
        yield tr("A better one was scored: has the elite been lost, or an earlier elite returned?")


check_evolve = _BehaviourCheck(
    lambda _, population, *__: population[0],
    cases=[(_Judge(), _rng.normal(0, 3, (40, 20)), count, _rng) for count in (2, 12, 25)],
    faults=_evolution_faults,
    hint=Phrase(
        "Select, cross, mutate, score, and then put the elite and its error in the worst's place."
    ),
)


def _best_of(task: Task, starts: list[Array], epochs: int) -> tuple[Array, Array]:
    """The start that is best after so many epochs, and the weights that it reaches."""
    trained = task.train(np.array(starts), epochs)
    best = task.errors(trained).argmin()
    return starts[best], trained[best]


def _ga_bp_faults(weights: Array, task: Task, *_: Any) -> Iterator[str]:
    tried = [start for start, epochs in task.trainings if epochs == _SHORT]
    finished = [start for start, epochs in task.trainings if epochs == _FULL]
    if len(tried) < 60:
        yield tr(
            "Six populations of 10 need 60 trainings of {epochs} epochs, not {made}.",
            epochs=_SHORT,
            made=len(tried),
        )
    if len(finished) != 1:
        yield tr("Train one winner for {epochs} epochs.", epochs=_FULL)
    winner = _best_of(task, tried, _SHORT)[0]
    if not np.allclose(finished[0], winner):
        yield tr("The full training did not begin from the start that trained best.")
    if not np.allclose(weights, task.train(winner, _FULL)):
        yield tr("Return what the full training returns.")


_TASK = Task(_rng.normal(size=(12, 2)), _rng.normal(size=12))

check_ga_bp = _BehaviourCheck(
    lambda task, _: np.zeros(task.network.size),
    cases=[(_TASK, np.random.default_rng(seed)) for seed in range(2)],
    faults=_ga_bp_faults,
    hint=Phrase("Score the trained weights, but breed the untrained ones."),
)


def _restart_faults(weights: Array, task: Task, budget: int, *_: Any) -> Iterator[str]:
    starts = [start for start, epochs in task.trainings if epochs == _FULL]
    if task.spent != budget or len(starts) != budget // _FULL:
        yield tr(
            "Of a budget of {budget}, you spent {spent}, with {made} full trainings.",
            budget=budget,
            spent=task.spent,
            made=len(starts),
        )
    if len(np.unique(starts, axis=0)) < len(starts):
        yield tr("Each run needs a new start.")
    if not np.allclose(weights, _best_of(task, starts, _FULL)[1]):
        yield tr("Return the trained weights with the least error.")


check_restarts = _BehaviourCheck(
    lambda task, *_: np.zeros(task.network.size),
    cases=[(_TASK, budget, np.random.default_rng(1)) for budget in (300, 700)],
    faults=_restart_faults,
    hint=Phrase(
        "Train budget // {epochs} starts for {epochs} epochs each, and only then compare them.",
        epochs=_FULL,
    ),
)


@cache
def _tracts() -> Array:
    columns = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT MEDV"
    return bundled_columns("boston", *columns.split()).T


def _trial(ga_bp: Callable[..., Any], restarts: Callable[..., Any], seed: int) -> list[float]:
    """On one split: the test RMSE of the line, GA-BP and restarts, and the last two's epochs."""
    rng = np.random.default_rng(seed)
    test, training = np.split(rng.permutation(_tracts()), [len(_tracts()) // 5])
    mean, deviation = training.mean(axis=0), training.std(axis=0)
    training, test = (training - mean) / deviation, (test - mean) / deviation
    X, y, X_test, y_test = training[:, :-1], training[:, -1], test[:, :-1], test[:, -1]
    bred, restarted, line = Task(X, y), Task(X, y), Linear(X.shape[1])
    found = [ga_bp(bred, rng)]
    if bred.spent:
        found.append(restarts(restarted, bred.spent, rng))
    if [np.shape(weights) for weights in found] != [(bred.network.size,)] * 2:
        return []  # a blank, which its check has words for
    prices = [line.predict(least_squares(line, X, y), X_test)]
    prices += [bred.network.predict(weights, X_test) for weights in found]
    return [*(deviation[-1] * mse(p, y_test) ** 0.5 for p in prices), bred.spent, restarted.spent]


def contest(ga_bp: Callable[..., Any], restarts: Callable[..., Any], splits: int) -> None:
    """Print the two methods' mean RMSE on a fifth of Boston's tracts, and their paired gap."""
    if splits < 2:
        raise ValueError(tr("One split cannot show how much is luck. Ask for at least 2."))
    trials = [_trial(ga_bp, restarts, seed) for seed in range(splits)]
    if not all(trials):
        return
    line, bred, restarted, *epochs = np.transpose(trials)
    gaps = bred - restarted
    print(tr("Test RMSE in 1,000 dollars, {splits} splits", splits=splits))
    print(tr("line      {rmse:.2f}", rmse=line.mean()))
    print(
        tr(
            "GA-BP     {rmse:.2f} for {epochs:.0f} epochs",
            rmse=bred.mean(),
            epochs=epochs[0].mean(),
        )
    )
    print(
        tr(
            "restarts  {rmse:.2f} for {epochs:.0f} epochs",
            rmse=restarted.mean(),
            epochs=epochs[1].mean(),
        )
    )
    print(tr("GA-BP wins {wins} of {splits}", wins=np.sum(gaps < 0), splits=splits))
    error = gaps.std(ddof=1) / splits**0.5
    print(tr("mean gap {gap:+.2f}, standard error {error:.2f}", gap=gaps.mean(), error=error))
