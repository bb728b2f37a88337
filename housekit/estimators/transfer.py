"""Transfer: a network trained on one market, given a new output layer for another."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from housekit.estimators.base import HouseRegressor, Table
from housekit.estimators.features import Features
from housekit.estimators.network import single_network
from housekit.estimators.scaling import Scale
from housekit.estimators.trainers import TrainerRegressor
from housekit.language import tr
from housekit.models import Array, Linear, Model, Network
from housekit.training import History


def with_new_output(network: Network, weights: Array) -> Array:
    """The same hidden layers, under an output unit that starts again from zero."""
    start = weights.copy()
    v, c = network.layers(start)[-1]
    v[:] = 0
    c[:] = 0
    return start


def hidden_values(network: Network, weights: Array, X: Array) -> Array:
    """The h of the last hidden layer, with a row for each home and a column for each unit."""
    signals, _ = network.forward(network.layers(weights), X)
    return signals[-1]


@dataclass(frozen=True, eq=False)
class Pretrained:
    """What a trained network passes on: how it reads a table, and its weights."""

    features: Features
    input_scale: Scale
    network: Network
    weights: Array
    by_name: bool


@dataclass(kw_only=True, repr=False, eq=False)
class TransferRegressor(TrainerRegressor):
    """A trained network, fine-tuned on new rows. :func:`transfer` makes one.

    The hidden layers and the scaling of the inputs are the source's. The output layer starts
    again from zero, and the price is scaled on the new rows, so it may be in another currency.
    With ``freeze``, only the output layer learns. The other settings are those of
    :class:`~housekit.estimators.network.BPRegressor`.
    """

    source: Pretrained = field(kw_only=False)
    freeze: bool = False

    def _training_rows(self, X: Any, y: Any) -> tuple[Table, Array]:
        names = list(self.source.features.columns)
        if self.source.by_name and hasattr(X, "columns"):
            if missing := [name for name in names if name not in X.columns]:
                raise ValueError(
                    tr(
                        "X lacks columns that the source was trained on: {missing}.",
                        missing=missing,
                    )
                )
            X = X[names]
        table, prices = super()._training_rows(X, y)
        if table.shape[1] != len(names):
            raise ValueError(
                tr(
                    "The source takes {columns} columns, but X has {given}.",
                    columns=len(names),
                    given=table.shape[1],
                )
            )
        return table, prices

    def _learn_inputs(self, table: Table, prices: Array, rng: np.random.Generator) -> Array:
        self.features_, self.input_scale_ = self.source.features, self.source.input_scale
        return self.input_scale_.apply(self.features_.transform(table))

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        network, epochs = self.source.network, self._epochs(len(y))
        start = with_new_output(network, self.source.weights)
        learner: Model = network
        if self.freeze:  # what is left to learn is a line through the hidden units' values
            learner, X = Linear(network.hidden[-1]), hidden_values(network, start, X)
        frozen, free = np.split(start, [network.size - learner.size])
        with self._watched_trainings(X, y, rng, epochs) as trainings:
            history = self._run(trainings, learner, free, epochs)
        return network, replace(history, weights=np.concatenate([frozen, history.weights]))


def transfer(model: HouseRegressor, **settings: Any) -> TransferRegressor:
    """An unfitted regressor that starts from this fitted network, which is left as it is.

    >>> from housekit import load, recipe
    >>> X, y = load("boston")
    >>> large = recipe("bp", random_state=0).fit(X[:400], y[:400])
    >>> small = transfer(large, freeze=True, random_state=0).fit(X[400:], y[400:])
    >>> bool((small.weights_[:140] == large.weights_[:140]).all())
    True
    """
    network, by_name = single_network(model), hasattr(model, "feature_names_in_")
    source = Pretrained(model.features_, model.input_scale_, network, model.weights_, by_name)
    return TransferRegressor(source, **settings)
