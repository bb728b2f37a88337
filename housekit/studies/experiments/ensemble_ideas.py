"""What does each of the ensemble's ideas gain?"""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import pandas as pd
from sklearn.base import clone

from housekit.estimators.ensemble import EnsembleRegressor
from housekit.estimators.parallel import in_parallel
from housekit.language import Phrase
from housekit.studies.experiments.records import Study
from housekit.studies.valuation import MARKETS, five_folds, log_rmse


def _errors(
    step: str, model: EnsembleRegressor, market: str, seed: int, folds: int
) -> list[dict[str, Any]]:
    rows = []
    for fold, (X, y, X_test, y_test) in enumerate(islice(five_folds(market, seed), folds)):
        error = log_rmse(y_test, clone(model).fit(X, y).predict(X_test))
        rows.append({"step": step, "data": market, "fold": fold, "rmse": error})
    return rows


def add_ideas(
    steps: Mapping[str, EnsembleRegressor],
    markets: Sequence[str],
    seed: int,
    folds: int,
    workers: int = -1,
) -> pd.DataFrame:
    """The RMSE of the log price for each step, market and fold."""
    trials = [(*step, market, seed, folds) for step in steps.items() for market in markets]
    return pd.DataFrame([row for rows in in_parallel(_errors, trials, workers) for row in rows])


def _steps() -> dict[str, EnsembleRegressor]:
    """Each step switches on one more idea, and the last is the recipe as it comes."""
    switched_off: dict[str, dict[str, Any]] = {
        "log price": {"log_price": False},
        "bends": {"bends": 0},
        "premiums": {"premiums": False},
        "nearby sales": {"nearby": 0},
        "similar homes": {"similar": 0},
        "one network": {"members": 0},
        "four networks": {"members": 1},
        "robust loss": {"huber": None},
    }
    steps = {}
    for done, name in enumerate(["a ridge fit", *switched_off]):
        still_off = reversed(list(switched_off.values())[done:])
        steps[name] = EnsembleRegressor(**{k: v for off in still_off for k, v in off.items()})
    return steps | {"no linear path": EnsembleRegressor(linear_path=False)}


STUDY = Study(
    "ensemble-ideas",
    Phrase("What does each of the ensemble's ideas gain, when they are added one at a time?"),
    add_ideas,
    {"steps": _steps(), "markets": MARKETS, "seed": 2, "folds": 5},
    keys=("step", "data", "fold"),
    samples=[{"markets": [market], "folds": 1} for market in ("sacramento", "boston")],
    tolerance=0.002,
    downloads=True,
)
