"""What drives the price: how much a fitted model leans on each column, and in which direction."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.inspection import permutation_importance
from sklearn.utils import resample

from housekit.language import tr

EFFECT_HOMES = 200
WIDE = 40


def importance(model: Any, X: Any, y: ArrayLike, random_state: int | None = 0) -> pd.DataFrame:
    """Return how much the mean absolute error grows when each column is shuffled among the homes.

    ``model`` is any fitted recipe or ``Valuer``; give it homes that it was not fitted to. The
    result has a row for each column, largest first: ``importance`` in the units of the price, and
    ``spread``, its standard deviation over the shuffles. At most 1,000 homes are used, or 250 with
    over 40 columns. Columns that say the same thing cover for one another, so each can look less
    important than it is.

    >>> from housekit import recipe
    >>> homes = pd.DataFrame({"door": [3, 1, 4, 1, 5], "area": [50, 60, 70, 80, 90]})
    >>> prices = 5 * homes["area"]
    >>> importance(recipe("least-squares").fit(homes, prices), homes, prices).index.tolist()
    ['area', 'door']
    """
    homes, prices = X if isinstance(X, pd.DataFrame) else np.asarray(X), np.ravel(y)
    if len(homes) != len(prices) or len(homes) < 2:
        raise ValueError(tr("Importance needs at least two homes, and one price for each."))
    count = min(len(homes), homes_used(homes.shape[1]))
    sample = resample(homes, prices, replace=False, n_samples=count, random_state=random_state)
    repeats = int(np.clip(homes_used(homes.shape[1]) // count, 2, 10))
    found = permutation_importance(
        model, *sample, scoring=_accuracy, n_repeats=repeats, random_state=random_state
    ).importances
    result = {"importance": found.mean(axis=1), "spread": found.std(axis=1, ddof=1)}
    ranking = pd.DataFrame(result, index=getattr(homes, "columns", None))
    return ranking.sort_values("importance", ascending=False, kind="stable")


def homes_used(columns: int) -> int:
    """The most homes that ``importance`` uses. Each column costs predictions of them all."""
    return 250 if columns > WIDE else 1000


def _accuracy(model: Any, X: Any, y: Any) -> float:
    return -float(np.abs(model.predict(X) - y).mean())


def effect(model: Any, X: pd.DataFrame, column: str, random_state: int | None = 0) -> pd.Series:
    """Return the mean predicted price if every home had the same value in ``column``.

    The values tried, which index the result, span the middle 90% of a column of numbers or dates,
    or are the six commonest of any other column. At most 200 homes are used.
    """
    known = X[column].dropna()
    if known.dtype.kind in "iufM":
        values = known.quantile(np.linspace(0.05, 0.95, 15), interpolation="nearest").unique()
        values = values if len(values) > 1 else known.sort_values().iloc[[0, -1]].unique()
    else:
        values = known.value_counts().index[:6]
    homes = X.sample(min(len(X), EFFECT_HOMES), random_state=random_state)
    stack = pd.concat([homes] * len(values), ignore_index=True)
    stack[column] = pd.Series(values, dtype=known.dtype).repeat(len(homes)).array
    prices = model.predict(stack).reshape(len(values), -1).mean(axis=1)
    return pd.Series(prices, index=pd.Index(values, name=column), name="predicted")
