"""Evolution with another job: its genes choose a network's columns, not its weights."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data

from housekit.estimators.network import BPRegressor
from housekit.estimators.resources import progress_bar, quiet
from housekit.estimators.settings import REQUIREMENTS, check_settings, one_of
from housekit.language import tr
from housekit.models import Array
from housekit.search import minimise, swap_tails
from housekit.search.chaos import Draw


def flip_one_gene(rows: Array, bounds: tuple[float, float], progress: float, draw: Draw) -> Array:
    """Change the sign of one gene in each row, which takes one column in or leaves it out."""
    count, genes = rows.shape
    here = np.arange(genes) == (draw(count) * genes).astype(int)[:, None]
    return np.where(here, -rows, rows)


_OPERATORS: dict[str, dict[str, Any]] = {
    # The paper's low rates would try hardly any new choice in ten generations.
    "ga": {
        "crossover_rate": 0.8,
        "mutation_rate": 0.5,
        "cross": swap_tails,
        "mutate": flip_one_gene,
    },
    "random": {},
}


@dataclass(kw_only=True, repr=False, eq=False)
class FeatureGeneRegressor(RegressorMixin, BaseEstimator):
    """A network on the numeric columns that a search chose. A positive gene keeps its column.

    A choice of columns is scored by training a network on it, and taking that network's loss on
    its validation rows, which are the same for every choice.

    Args:
        network: the network to train; None is ``recipe("bp")``.
        search: ``"ga"``, or ``"random"`` to draw every choice afresh.
        population: chromosomes in each generation.
        generations: how many follow the starting population, if there is no ``budget``.
        budget: how many epochs to spend, to within one training.
        random_state: the seed.

    Attributes:
        support_: true for each column that was kept.
        network_: the winning network.
        epochs_spent_: the epochs of every network that was tried.
    """

    network: BPRegressor | None = field(default=None, kw_only=False)
    search: str = "ga"
    population: int = 10
    generations: int = 10
    budget: int | None = None
    random_state: Any = None

    def fit(self, X: Any, y: Any) -> Self:
        """Choose the columns and train on them."""
        check_settings(vars(self), {**REQUIREMENTS, "search": one_of(_OPERATORS)})
        X, y = validate_data(self, X, y, y_numeric=True)
        rng = np.random.default_rng(self.random_state)
        network = BPRegressor() if self.network is None else clone(self.network)
        network.set_params(random_state=self._network_seed(rng))
        tried: dict[bytes, BPRegressor] = {}
        self.epochs_spent_ = 0

        def error(genes: Array) -> float:
            kept = _kept(genes)
            if kept.tobytes() not in tried:
                tried[kept.tobytes()] = fitted = clone(network).fit(X[:, kept], y)
                self.epochs_spent_ += fitted.epochs_spent_
                progress.update(fitted.epochs_spent_)
            return _validation_loss(tried[kept.tobytes()])

        with progress_bar(tr("choosing columns"), self.budget, tr("epoch")) as progress, quiet():
            result = minimise(
                lambda population: np.array([error(genes) for genes in population]),
                self.search,
                self.generations,
                genes=X.shape[1],
                rng=rng,
                population=self.population,
                operators=_OPERATORS[self.search],
                budget=self.budget,
                cost=lambda: self.epochs_spent_,
            )
        self.support_ = _kept(result.best)
        self.network_ = tried[self.support_.tobytes()]
        return self

    def predict(self, X: Any) -> Array:
        """A price for each row."""
        check_is_fitted(self, "network_")
        return self.network_.predict(validate_data(self, X, reset=False)[:, self.support_])

    def _network_seed(self, rng: np.random.Generator) -> int:
        # A whole seed is passed on, so that a paired plain network holds back the same rows.
        whole = isinstance(self.random_state, int | np.integer)
        return int(self.random_state if whole else rng.integers(2**32))


def _kept(genes: Array) -> Array:
    """Where the genes are positive; failing that, the largest, as a network needs an input."""
    return (genes > 0) | (genes == genes.max())


def _validation_loss(network: BPRegressor) -> float:
    history = network.history_
    if not len(history.validation_loss):
        raise ValueError(
            tr("Columns are chosen on validation rows, and this network holds none back.")
        )
    return float(history.validation_loss[history.best_epoch])
