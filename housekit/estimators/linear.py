"""The recipes that fit a line: ``least-squares``, ``gd`` and ``sgd``."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from housekit.estimators.base import HouseRegressor
from housekit.estimators.iterative import IterativeRegressor, default_batch_epochs
from housekit.language import tr
from housekit.models import Array, Linear, Model
from housekit.training import (
    Descent,
    History,
    Stopping,
    least_squares,
    safe_rate,
    stability_limit,
)
from housekit.training.rule import loss_of
from housekit.training.stability import divergence

_MOST_EPOCHS = 50_000
_PATIENCE = 50


class LinearRegressor(HouseRegressor):
    """A regressor whose weights can be read as prices."""

    @property
    def coef_(self) -> Array:
        """The price of one more unit of each feature, in the order of ``features_.names``."""
        check_is_fitted(self)
        return self.weights_[:-1] * self.input_scale_.gain * self.target_scale_.spread

    @property
    def intercept_(self) -> float:
        """The price when every feature is zero."""
        slopes = self.coef_
        return float(self.target_scale_.undo(self.weights_[-1]) - slopes @ self.input_scale_.centre)


@dataclass(kw_only=True, repr=False, eq=False)
class LeastSquaresRegressor(LinearRegressor):
    """The best line, solved for exactly.

    Args:
        scale: ``"standard"``, ``"minmax"``, ``"unit"`` or None: how the columns are scaled while
            the line is solved for. It matters only to how redundant columns share their weight.
        random_state: the seed of the folds that encode a category with very many levels. Nothing
            else here is random.

    >>> model = LeastSquaresRegressor().fit([[50], [70], [90]], [300, 440, 580])
    >>> model.coef_.round(6).tolist(), round(model.intercept_, 6)
    ([7.0], -50.0)
    """

    scale: str | None = "standard"
    random_state: Any = 0

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        model = Linear(X.shape[1])
        weights = least_squares(model, X, y)
        return model, History(weights, np.array([loss_of(model, weights, X, y)]))


@dataclass(kw_only=True, repr=False, eq=False)
class DescentRegressor(LinearRegressor, IterativeRegressor):
    """A line fitted by gradient descent from zero, on all the rows or in batches.

    Args:
        learning_rate: the size of a step, as a multiple of the slope. A number is used as given,
            and refused if training would diverge. None takes half the largest stable rate; with
            batches it takes less, and lowers it to zero over the epochs so that the noise dies
            down.
        epochs: the most passes over the rows. None allows 50,000, or with batches as many as
            make about 20,000 steps.
        batch_size: how many rows each step looks at. None is all of them.
        validation: the share of rows held back from training. If it is above 0, training stops
            after 50 epochs without a new best on those rows, and keeps the best.
    """

    learning_rate: float | None = None
    epochs: int | None = None
    batch_size: int | None = None
    scale: str | None = "standard"
    tol: float = 1e-9
    validation: float = 0.0
    checkpoint: Any = None
    random_state: Any = None

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        model, epochs = Linear(X.shape[1]), self.epochs
        if epochs is None:
            size = self.batch_size
            epochs = default_batch_epochs(len(y), size, 20_000) if size else _MOST_EPOCHS
        with self._trainings(X, y, rng, epochs, self.validation) as trainings:
            rule = self._rule(model, trainings.rows[0], epochs)
            stopping = Stopping(epochs, self.tol, patience=_PATIENCE)
            history = trainings.run(model, model.initial(), rule, stopping)
        if self.epochs is None and self.tol and history.epochs == _MOST_EPOCHS:
            warnings.warn(
                tr(
                    "The loss was still falling after {epochs:,} epochs. Scale the data, raise "
                    "epochs, or use least-squares.",
                    epochs=_MOST_EPOCHS,
                ),
                ConvergenceWarning,
                stacklevel=2,
            )
        return model, history

    def _rule(self, model: Linear, X: Array, epochs: int) -> Descent:
        noisy = self.batch_size is not None and self.batch_size < len(X)
        if self.learning_rate is None:
            rate = safe_rate(model, model.initial(), X, self.batch_size)
            return Descent(rate, self.batch_size, anneal=epochs if noisy else None)
        # Just past the limit the loss grows too slowly for a short run to show it.
        if self.learning_rate >= stability_limit(X):
            raise divergence(
                self.learning_rate, safe_rate(model, model.initial(), X, self.batch_size)
            )
        return Descent(self.learning_rate, self.batch_size)
