"""One trial: a method, a seed, that seed's split, and the errors on its test rows."""

import time
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import GroupShuffleSplit, ShuffleSplit

from housekit.estimators.evolved import EvolvedBPRegressor
from housekit.language import tr
from housekit.models import Array
from housekit.search import SearchResult
from housekit.valuation.metrics import errors_of


@dataclass(frozen=True, eq=False)
class Homes:
    """A table, and how each seed divides it into training and test rows."""

    X: pd.DataFrame | Array
    y: Array
    test: float | Array
    """The share to test on, or the positions of fixed test rows."""
    groups: Array | None

    @classmethod
    def checked(cls, X: Any, y: Any, test: Any, groups: Any) -> "Homes":
        """The same from what a user gave, or a ValueError that says what is wrong with it."""
        X, y = X if isinstance(X, pd.DataFrame) else np.asarray(X), np.asarray(y, float)
        if X.ndim != 2 or y.shape != (len(X),):
            raise ValueError(
                tr(
                    "X has shape {shape} and y {y_shape}. Give a table, and one price for each "
                    "row.",
                    shape=X.shape,
                    y_shape=y.shape,
                )
            )
        if not np.isfinite(y).all():
            raise ValueError(tr("Some prices are missing or infinite. Leave those rows out."))
        if groups is not None:
            if np.shape(groups) != y.shape or pd.isna(groups).any():
                raise ValueError(
                    tr("groups must hold one label for each of the {rows} rows.", rows=len(y))
                )
            groups = pd.factorize(np.asarray(groups))[0]
        homes = cls(X, y, _checked_test(test, len(y)), groups)
        homes._check_sides()
        return homes

    def split(self, seed: int) -> tuple[Array, Array]:
        """The positions of the training rows and of the test rows."""
        if isinstance(self.test, np.ndarray):
            return np.setdiff1d(np.arange(len(self.y)), self.test), self.test
        kind = ShuffleSplit if self.groups is None else GroupShuffleSplit
        return next(
            kind(1, test_size=self.test, random_state=seed).split(self.y, None, self.groups)
        )

    def rows(self, positions: Array) -> pd.DataFrame | Array:
        """Those rows of X."""
        return self.X.iloc[positions] if isinstance(self.X, pd.DataFrame) else self.X[positions]

    def _check_sides(self) -> None:
        groups = np.arange(len(self.y)) if self.groups is None else self.groups
        homes = len(np.unique(groups))
        if isinstance(self.test, np.ndarray):
            tested = len(np.unique(groups[self.test]))
            if np.isin(groups, groups[self.test]).sum() > len(self.test):
                raise ValueError(
                    tr("A home has both training and test rows. Put them on one side.")
                )
        else:
            tested = int(np.ceil(self.test * homes))
        if min(tested, homes - tested) < 2:
            raise ValueError(
                tr(
                    "Of {homes} homes, {tested} would be tested and {trained} trained on. Each "
                    "side needs at least 2: give more rows, or change test.",
                    homes=homes,
                    tested=tested,
                    trained=homes - tested,
                )
            )


def _checked_test(test: Any, rows: int) -> float | Array:
    if isinstance(test, Real) and 0 < float(test) < 1:
        return float(test)
    positions = np.asarray(test)
    whole = positions.ndim == 1 and positions.dtype.kind in "iu"
    if not whole or not np.isin(positions, np.arange(rows)).all():
        raise ValueError(
            tr(
                "test must be a share between 0 and 1, or positions of rows from 0 to {last}.",
                last=rows - 1,
            )
        )
    return np.unique(positions)


@dataclass(frozen=True, eq=False)
class Trial:
    """What one fit leaves behind."""

    row: dict[str, Any]
    """Its split, its errors on the test rows, and its cost."""
    training_errors: dict[str, float]
    predictions: pd.DataFrame
    """Each test row's position, actual price and predicted price."""
    curve: pd.DataFrame | None


def run_trial(
    label: str, method: BaseEstimator, homes: Homes, seed: int, budget: int | None = None
) -> Trial:
    """Fit a fresh copy of the method with this seed, and score it."""
    model = clone(method)
    seeded = [name for name in model.get_params() if name.split("__")[-1] == "random_state"]
    model.set_params(**dict.fromkeys(seeded, seed), **({"budget": budget} if budget else {}))
    train, test = homes.split(seed)
    X, actual = homes.rows(train), homes.y[test]
    try:
        start = time.thread_time()
        model.fit(X, homes.y[train])
        seconds = time.thread_time() - start
        predicted = np.ravel(model.predict(homes.rows(test)))
        errors = errors_of(actual, predicted)
        training_errors = errors_of(homes.y[train], model.predict(X))
    except ValueError as error:
        raise ValueError(
            tr("{label} failed on seed {seed}: {error}", label=label, seed=seed, error=error)
        ) from error
    row = {
        "method": label,
        "seed": seed,
        "split": 0 if isinstance(homes.test, np.ndarray) else seed,
        "train_rows": len(train),
        "test_rows": len(test),
        **errors,
        "epochs": getattr(model, "epochs_spent_", 0),
        "seconds": seconds,
    }
    order = np.argsort(test)
    predictions = {"row": test[order], "actual": actual[order], "predicted": predicted[order]}
    curve = fitness_curve(model.search_) if isinstance(model, EvolvedBPRegressor) else None
    return Trial(row, training_errors, pd.DataFrame(predictions), curve)


def fitness_curve(search: SearchResult) -> pd.DataFrame:
    """The lowest error so far against its cost, wherever it fell and at the end."""
    kept = np.r_[True, search.curve[1:] < search.curve[:-1]]
    kept[-1] = True
    return pd.DataFrame({"epochs": search.cost[kept], "fitness": search.curve[kept]})
