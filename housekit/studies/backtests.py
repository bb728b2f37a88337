"""Judging a forecast by standing in each past year in turn, knowing only what was known then."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.studies.forecasts import FORECASTS, Forecast
from housekit.tables.datasets import load
from housekit.valuation.metrics import interval


def backtest(
    prices: pd.Series,
    forecasts: Mapping[str, Forecast] = FORECASTS,
    horizon: int = 3,
    history: int = 3,
    to_the_end: bool = False,
) -> pd.DataFrame:
    """Each forecast's relative error, 1 to ``horizon`` years ahead, from every possible origin.

    ``prices`` is indexed by year. The first origin knows ``history`` years. ``to_the_end`` adds
    the latest origins, which can be scored on only the nearer horizons.
    """
    _check_series(prices, horizon, history)
    series, rows = prices.to_numpy(float), []
    for known in range(history, len(series) - (0 if to_the_end else horizon - 1)):
        past, future = series[:known], series[known : known + horizon]
        ahead = np.arange(1, len(future) + 1)
        for method, forecast in forecasts.items():
            errors = forecast(past.copy(), ahead) / future - 1
            origin = prices.index[known - 1]
            rows += [(method, origin, h, errors[h - 1]) for h in ahead]
    return pd.DataFrame(rows, columns=["method", "origin", "ahead", "error"])


def _check_series(prices: pd.Series, horizon: int, history: int) -> None:
    if horizon < 1 or history < 2 or len(prices) < history + horizon:
        raise ValueError(
            tr(
                "{prices} years cannot give a history of {history} (at least 2) and a horizon of "
                "{horizon} (at least 1). Give more years, or shorten one.",
                prices=len(prices),
                history=history,
                horizon=horizon,
            )
        )
    if not (np.diff(prices.index) == 1).all() or not (prices > 0).all():
        raise ValueError(tr("A backtest needs a positive price for every year, oldest first."))


def over_origins(values: pd.Series, ahead: int, family: int = 1) -> tuple[float, float, float]:
    """The mean of values indexed by origin, and a 95% interval for it.

    Cities share their booms and busts, so each origin counts once, however many cities it has.
    Neighbouring origins share all but one of their years, so ``ahead`` of them count as one.
    ``family`` is the number of intervals that share the 5%, by Bonferroni's rule.
    """
    yearly = values.groupby(level="origin").mean().to_numpy()
    return float(yearly.mean()), *interval(yearly, 1 - 0.05 / family, (ahead - 1) / len(yearly))


def texas_yearly() -> pd.DataFrame:
    """The mean of each year's monthly medians, 2000 to 2014, in the cities that lack no month."""
    X, y = load("texas")
    months = y[X["year"] < 2015].groupby([X["year"], X["city"]])
    return months.mean().where(months.size() == 12).unstack().dropna(axis=1)
