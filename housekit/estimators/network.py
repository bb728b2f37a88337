"""The ``bp`` recipe: a network trained by back-propagation."""

import math
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from housekit.estimators.base import HouseRegressor
from housekit.estimators.iterative import Trainings
from housekit.estimators.resources import require_memory
from housekit.estimators.trainers import TrainerRegressor
from housekit.language import tr
from housekit.models import Array, Model, Network
from housekit.training import History
from housekit.training.rule import loss_of


def hidden_sizes(inputs: int) -> range:
    """The rule of thumb round(√(inputs + outputs)) + a, for a from 1 to 10.

    >>> list(hidden_sizes(13))
    [5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
    """
    root = round(math.sqrt(inputs + 1))
    return range(root + 1, root + 11)


def single_network(model: HouseRegressor) -> Network:
    """The network inside a fitted regressor that consists of exactly one."""
    check_is_fitted(model)
    network = getattr(model, "model_", None)
    if not isinstance(network, Network) or model.weights_.ndim != 1:
        raise ValueError(tr("Only a single network will do here. Fit bp or ga-bp first."))
    return network


@dataclass(kw_only=True, repr=False, eq=False)
class NetworkRegressor(TrainerRegressor):
    """A network whose size is given, or chosen on validation rows.

    Args:
        hidden: how many units the hidden layer has, or a tuple such as ``(8, 4)`` for several
            layers. ``"auto"`` tries the ten sizes from √(inputs + 1) + 1 upwards, and keeps the
            best on the validation rows; ``hidden_errors_`` then has the RMSE of each.
        activation: the bend in each hidden unit: ``"tanh"``, ``"sigmoid"`` or ``"relu"``.
    """

    hidden: Any = 10
    activation: str = "tanh"

    def _network_trainings(
        self, X: Array, y: Array, rng: np.random.Generator, total: int, choosing: bool = False
    ) -> AbstractContextManager[Trainings]:
        return self._watched_trainings(X, y, rng, total, choosing or self.hidden == "auto")

    def _start(self, network: Network, rng: np.random.Generator) -> Array:
        return network.initial(rng)

    def _sized(self, X: Array, hidden: Any) -> Network:
        """A network of this size, if training it fits in memory."""
        network = Network(X.shape[1], hidden, self.activation)
        size = network.size
        if self._trainer().second_order:
            needed = size * (6 * size + min(len(X), 2048))
            remedy = tr('Use fewer hidden units, or trainer="adam".')
        else:
            step = min(self._batch_size(len(X)) or len(X), len(X))
            needed = 600 * size + 4 * max(step, 2048) * sum(network.hidden)
            remedy = tr("Use fewer hidden units, or a smaller batch_size.")
        what = tr("Training {size:,} weights with {trainer}", size=size, trainer=self.trainer)
        require_memory(needed, what, remedy)
        return network

    def _network(self, trainings: Trainings, rng: np.random.Generator) -> Network:
        """The network asked for; for ``"auto"``, the size that is best on the validation rows."""
        X = trainings.rows[0]
        if self.hidden != "auto":
            return self._sized(X, self.hidden)
        if trainings.validation is None:
            raise ValueError(tr('hidden="auto" chooses on validation rows. Raise validation.'))
        self.hidden_errors_: dict[int, float] = {}
        for hidden in hidden_sizes(X.shape[1]):
            network = self._sized(X, hidden)
            start = self._start(network, rng)
            history = self._run(trainings, network, start, self._epochs(len(X)))
            loss = loss_of(network, history.weights, *trainings.validation)
            self.hidden_errors_[hidden] = float(np.sqrt(loss) * self.target_scale_.spread)
        return self._sized(X, min(self.hidden_errors_, key=self.hidden_errors_.__getitem__))


@dataclass(kw_only=True, repr=False, eq=False)
class BPRegressor(NetworkRegressor):
    """A network trained by back-propagation, from random weights.

    Its base classes explain the settings of the network and of its training.

    Args:
        start: how the first weights are drawn. ``"nguyen-widrow"`` spreads the units over the
            range of the inputs, as MATLAB does. ``"small"`` is Glorot's rule, as in scikit-learn.
        restarts: how many networks to train, each from its own random start. The best on the
            validation rows (or without them, the training rows) is kept.
        budget: keep restarting until this many epochs are spent, to match the cost of a search.
            None stops after ``restarts``.
    """

    start: str = "nguyen-widrow"
    restarts: int = 1
    budget: int | None = None

    def _start(self, network: Network, rng: np.random.Generator) -> Array:
        return network.small(rng) if self.start == "small" else network.initial(rng)

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        epochs = self._epochs(len(y))
        starts = self.restarts + 10 * (self.hidden == "auto")
        choosing = self.restarts > 1 or self.budget is not None
        total = max(starts * epochs, self.budget or 0)
        with self._network_trainings(X, y, rng, total, choosing) as trainings:
            network = self._network(trainings, rng)
            judges = trainings.validation or trainings.rows
            tried = []
            for done in count(1):
                history = self._run(trainings, network, self._start(network, rng), epochs)
                tried.append((loss_of(network, history.weights, *judges), done, history))
                if done >= self.restarts and max(trainings.epochs, done) >= (self.budget or 0):
                    break
        return network, min(tried)[2]
