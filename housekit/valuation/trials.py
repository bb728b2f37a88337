"""What a model got wrong about homes that it was not fitted to, from which intervals are drawn."""

import math
import time
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import clone

from housekit.estimators.base import HouseRegressor
from housekit.estimators.ensemble import EnsembleRegressor
from housekit.estimators.evolved import EvolvedBPRegressor
from housekit.estimators.features import as_numbers
from housekit.estimators.parallel import as_finished
from housekit.estimators.resources import progress_bar
from housekit.language import tr
from housekit.models import Array
from housekit.valuation.extrapolation import Novelty, SeenLevels, TrainingRanges
from housekit.valuation.splits import Fold

# Each column is hidden from this many homes, or from fewer if the table is wide.
_PROBES, _PROBED_ROWS = 300, 6000
_NEW_LABEL = "\0"
# Workers take a second or two to start, which less work than this does not repay.
_WORTH_SHARING_SECONDS = 5.0


def unwrapped(model: Any) -> Any:
    """The regressor itself. One that was loaded from a file is inside a wrapper."""
    return getattr(model, "restored_", model)


class Quote(NamedTuple):
    """Some prices; the same on the scale of the errors; and the size of error expected there."""

    prices: Array
    values: Array
    spreads: Array

    @classmethod
    def of(cls, model: Any, ranges: TrainingRanges, X: pd.DataFrame, floor: float | None) -> Self:
        """Only the ensemble expects more of one home than of another."""
        model, spreads = unwrapped(model), np.ones(len(X))
        if isinstance(model, EnsembleRegressor) and model.spread_:
            prices, errors = model.predict_with_spread(X)
            spreads = errors if floor is None else errors / np.maximum(prices, floor)
        else:
            prices = model.predict(ranges.dated(X))
        return cls(prices, on_error_scale(prices, floor), spreads)


def on_error_scale(prices: Array, floor: float | None) -> Array:
    """Errors are in log price if there is a floor, and otherwise in the price's own units."""
    return prices if floor is None else np.log(np.maximum(prices, floor))


@dataclass(frozen=True, eq=False)
class Trial:
    """One model's test.

    Attributes:
        quote, errors, novelty: for each tested home.
        shifts: for a few homes, how far the price moved when each column in turn was hidden; NaN
            where it was unknown already.
        foreseen: how much the model's own squared spread then grew.
    """

    quote: Quote
    errors: Array
    novelty: Novelty
    shifts: Array
    foreseen: Array

    @classmethod
    def of(
        cls,
        model: Any,
        ranges: TrainingRanges,
        X: pd.DataFrame,
        y: Array,
        floor: float | None,
        probes: int = 0,
    ) -> Self:
        """Test a fitted model, whose training rows had these ranges."""
        quote, novelty = Quote.of(model, ranges, X, floor), ranges.novelty(X)
        errors = np.abs(quote.values - on_error_scale(y, floor))
        shifts = foreseen = np.empty((0, X.shape[1]))
        # Another library's regressor may refuse a gap or a new label.
        if probes and isinstance(model, HouseRegressor):
            rows = np.linspace(0, len(X) - 1, min(probes, len(X))).astype(int)
            hidden = Quote.of(model, ranges, _each_hidden(X.iloc[rows], ranges), floor)
            values, spreads = (part.reshape(-1, len(rows)).T for part in hidden[1:])
            known = np.where(X.iloc[rows].isna() | (novelty.unknown[rows] >= 1), np.nan, 1.0)
            shifts = known * (values - quote.values[rows, None])
            foreseen = known * (spreads**2 - quote.spreads[rows, None] ** 2)
        return cls(quote, errors, novelty, shifts, foreseen)


def run_trials(
    estimator: Any,
    X: pd.DataFrame,
    y: Array,
    ranges: TrainingRanges,
    folds: list[Fold],
    floor: float | None,
    workers: int,
) -> list[Trial]:
    """Fit a copy of the estimator to each fold's training rows, and test it on the others."""
    probes = math.ceil(min(_PROBES, _PROBED_ROWS / X.shape[1]) / len(folds))
    if isinstance(estimator, EvolvedBPRegressor):
        estimator = estimator.stand_in()

    def run(fold: Fold) -> Trial:
        training, tested = fold
        model = clone(estimator).fit(X[training], y[training])
        return Trial.of(model, ranges.within(X[training]), X[tested], y[tested], floor, probes)

    first, *others = ((fold,) for fold in folds)
    with progress_bar(tr("interval"), len(folds), tr("fit")) as progress:
        start = time.thread_time()
        trials = list(as_finished(run, [first], 1))
        slow = (time.thread_time() - start) * len(others) > _WORTH_SHARING_SECONDS
        progress.update()
        for trial in as_finished(run, others, workers if slow else 1):
            trials.append(trial)
            progress.update()
    return trials


def _each_hidden(X: pd.DataFrame, ranges: TrainingRanges) -> pd.DataFrame:
    """A copy of the homes for each column, in which its number is a gap or its label is new."""
    stack = {}
    for k, (name, seen) in enumerate(ranges.columns.items()):
        labels = isinstance(seen, SeenLevels)
        values = np.tile(X[name].to_numpy(object) if labels else as_numbers(X[name]), X.shape[1])
        values[k * len(X) : (k + 1) * len(X)] = _NEW_LABEL if labels else np.nan
        stack[name] = np.tile(X[name], X.shape[1]) if name in ranges.sale_date else values
    return pd.DataFrame(stack)
