"""The ``rbf`` recipe: bumps on well-chosen training rows (MATLAB's ``newrb``)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from housekit.estimators.base import HouseRegressor
from housekit.estimators.iterative import Rows, hold_back
from housekit.estimators.resources import progress_bar
from housekit.language import tr
from housekit.models import RBF, Array, Model, bumps, mse
from housekit.training import History, choose_centres, least_squares
from housekit.training.rule import loss_of

# Centres are chosen on a sample, so that no matrix grows with the square of the rows.
_SAMPLE_ROWS, _CANDIDATES, _MOST_CENTRES = 3000, 1000, 150
_SPREADS = (0.25, 0.5, 1.0, 2.0, 4.0)


def _thinned(rows: Array, most: int) -> Array:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]


def _grown(X: Array, y: Array, spread: float, count: int) -> RBF:
    """Up to ``count`` bumps, in the order in which they were chosen."""
    X, y, candidates = (
        _thinned(X, _SAMPLE_ROWS),
        _thinned(y, _SAMPLE_ROWS),
        _thinned(X, _CANDIDATES),
    )
    return RBF(candidates[choose_centres(bumps(X, candidates, spread), y, count)], spread)


def _losses_by_size(model: RBF, rows: Rows, watched: Rows) -> tuple[Array, Array]:
    """The loss on both sets of rows with the first 0, 1, 2, ... bumps, from one QR."""
    X, y, X_held, y_held = (_thinned(part, _SAMPLE_ROWS) for part in (*rows, *watched))
    order = np.roll(np.arange(model.size), 1)  # the bias first
    Q, R = np.linalg.qr(model.jacobian(np.zeros(model.size), X)[:, order])
    Q_held = np.linalg.solve(R.T, model.jacobian(np.zeros(model.size), X_held)[:, order].T).T
    along = y @ Q
    return mse(np.cumsum(Q * along, axis=1).T, y), mse(np.cumsum(Q_held * along, axis=1).T, y_held)


@dataclass(kw_only=True, repr=False, eq=False)
class RBFRegressor(HouseRegressor):
    """A radial basis function network, grown by orthogonal least squares.

    Its ``history_`` has one entry for each bump added. With ``spread`` and ``centres`` both
    given, nothing in it is random.

    Args:
        spread: the width of a bump: the distance, in scaled inputs, at which it has fallen to
            half. None chooses on validation rows, from ¼ to 4 times the typical distance between
            rows.
        centres: the most bumps that the network may have. None chooses up to 150 on validation
            rows.
        validation: the share of rows on which those choices are made. The output weights are
            then solved on all the rows.
    """

    _indicator_width = 32

    spread: float | None = None
    centres: int | None = None
    scale: str | None = "minmax"
    validation: float = 0.15
    random_state: Any = 0

    def _train(self, X: Array, y: Array, rng: np.random.Generator) -> tuple[Model, History]:
        choosing = self.spread is None or self.centres is None
        if choosing and not self.validation:
            raise ValueError(tr("With validation=0, rbf needs both spread and centres."))
        rows, watched = hold_back(X, y, self.validation * choosing, rng.spawn(1)[0])
        _, model, loss, held_loss = min(self._tried(rows, watched or rows), key=lambda t: t[0])
        weights = least_squares(model, X, y)
        loss[-1] = loss_of(model, weights, X, y)
        held_loss = held_loss if watched else np.empty(0)
        return model, History(weights, loss, held_loss, best_epoch=len(loss) - 1)

    def _tried(self, rows: Rows, watched: Rows) -> Iterator[tuple[float, RBF, Array, Array]]:
        """For each spread: the validation loss at its best size, that model, and its curves."""
        distance = np.sqrt(2 * rows[0].var(axis=0).sum()) or 1.0
        spreads = [self.spread] if self.spread else [float(k * distance) for k in _SPREADS]
        count = min(self.centres or min(_MOST_CENTRES, len(rows[1]) // 2), len(rows[1]) - 1)
        with progress_bar(tr("spreads"), len(spreads), tr("spread")) as progress:
            for spread in spreads:
                model = _grown(*rows, spread, count)
                loss, held_loss = _losses_by_size(model, rows, watched)
                size = len(model.centres) if self.centres else int(held_loss.argmin())
                best = RBF(model.centres[:size], spread)
                progress.update()
                yield held_loss[size], best, loss[: size + 1], held_loss[: size + 1]
