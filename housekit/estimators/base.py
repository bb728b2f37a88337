"""What every recipe shares: checking, encoding, scaling, and answers in the user's units."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from housekit.estimators.features import Features
from housekit.estimators.resources import one_thread
from housekit.estimators.scaling import Scale
from housekit.estimators.settings import REQUIREMENTS, Requirement, check_settings
from housekit.language import tr
from housekit.models import Array, Model, predict_in_blocks
from housekit.training import History

Table: TypeAlias = pd.DataFrame | Array


class HouseRegressor(RegressorMixin, BaseEstimator):
    """A regressor that takes arrays, or DataFrames with text, dates and gaps, in the user's units.

    Args:
        scale: how the inputs and the price are put on one footing before training: ``"standard"``
            (mean 0, standard deviation 1), ``"minmax"`` (-1 to 1), ``"unit"`` (0 to 1), or None
            to leave them as they are. Predictions are always in the price's own units.
        random_state: the seed of every random draw. The same whole number gives the same model
            again; None gives a different one each time.

    Attributes:
        features_: how each column becomes numbers.
        input_scale_: how those numbers are scaled.
        target_scale_: how the price is scaled.
        model_: the formula, from scaled inputs to the scaled price.
        weights_: its flat weight vector; a stack of them is a committee, which is averaged.
        history_: the training curves, as mean squared errors in the user's units.
    """

    scale: str | None
    random_state: Any
    _requirements: ClassVar[Mapping[str, Requirement]] = REQUIREMENTS
    _indicator_width: ClassVar[int] = 300

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from these rows, and from nothing else."""
        check_settings(vars(self), self._requirements)
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)  # nothing of an earlier fit may pass for a part of this one
        table, prices = self._training_rows(X, y)
        with one_thread():
            self._fit(table, prices)
        return self

    def predict(self, X: Any) -> Array:
        """A price for each row. A DataFrame's columns are matched by name."""
        check_is_fitted(self)
        table = self._table(X, reset=False)
        with one_thread():
            return self._predict(table)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "weights_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _fit(self, table: Table, prices: Array) -> None:
        rng = np.random.default_rng(self._seed(table, prices))
        X = self._learn_inputs(table, prices, rng)
        self.target_scale_ = Scale.of(prices, self.scale)
        self.model_, history = self._train(X, self.target_scale_.apply(prices), rng)
        self.weights_ = history.weights
        squared_unit = self.target_scale_.spread**2
        self.history_ = replace(
            history,
            loss=history.loss * squared_unit,
            validation_loss=history.validation_loss * squared_unit,
        )

    def _seed(self, table: Table, prices: Array) -> int:
        if isinstance(self.random_state, int | np.integer):
            return int(self.random_state)
        return int(np.random.default_rng(self.random_state).integers(2**63))

    def _learn_inputs(self, table: Table, prices: Array, rng: np.random.Generator) -> Array:
        self.features_, matrix = Features.learn(table, prices, self._indicator_width, rng)
        self.input_scale_ = Scale.of(matrix, self.scale)
        return self.input_scale_.apply(matrix)

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        """The model and its training, both on scaled rows."""
        raise NotImplementedError

    def _predict(self, table: Table) -> Array:
        X = self.input_scale_.apply(self.features_.transform(table))
        predicted = predict_in_blocks(self.model_, self.weights_, X)
        return self.target_scale_.undo(np.atleast_2d(predicted).mean(axis=0))

    def _training_rows(self, X: Any, y: Any) -> tuple[Table, Array]:
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        table = self._table(X, reset=True)
        prices = check_array(y, ensure_2d=False, dtype=float, input_name="y")
        prices = column_or_1d(prices, warn=True)
        if len(prices) != len(table):
            raise ValueError(
                tr(
                    "X has {rows} rows but y has {prices}. Give one price for each row.",
                    rows=len(table),
                    prices=len(prices),
                )
            )
        return table, prices

    def _table(self, X: Any, reset: bool) -> Table:
        if not isinstance(X, pd.DataFrame):
            if getattr(X, "ndim", 2) == 1:
                raise ValueError(
                    tr(
                        "X must be a table of rows × columns, not of shape {shape}. Reshape your "
                        "data: X.reshape(-1, 1) for an array, or table[['area']] for a DataFrame.",
                        shape=X.shape,
                    )
                )
            return validate_data(self, X, reset=reset, dtype=float, ensure_all_finite="allow-nan")
        if 0 in X.shape:
            raise ValueError(
                tr("X has shape {shape}. Give at least one row and one column.", shape=X.shape)
            )
        if not reset and hasattr(self, "feature_names_in_"):
            names = list(self.feature_names_in_)
            if missing := [name for name in names if name not in X.columns]:
                raise ValueError(
                    tr("X lacks columns that the model was trained on: {missing}.", missing=missing)
                )
            X = X if names == list(X.columns) else X[names]
        if not reset and not hasattr(self, "feature_names_in_"):
            X = X.set_axis(range(X.shape[1]), axis=1)  # trained without names: go by position
        return validate_data(self, X, reset=reset, skip_check_array=True)
