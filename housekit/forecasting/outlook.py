"""Backtest every method on a series, choose one, and carry the series forward."""

import os
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from housekit.forecasting.intervals import bounds
from housekit.forecasting.seasons import with_seasons
from housekit.language import tr
from housekit.studies.backtests import backtest, over_origins
from housekit.studies.forecasts import ALL_FORECASTS, Forecast, drift
from housekit.tables.preparing.series import find_series, period_word
from housekit.tables.reading import read_file, read_frame

FEWEST_PERIODS = 8
MOST_AHEAD = 120
MOST_ORIGINS = 240
_PER_YEAR = {"year": 1, "quarter": 4, "month": 12}


@dataclass(frozen=True, eq=False)
class Outlook:
    """A forecast, and the evidence for it.

    Attributes:
        table: ``period``, ``predicted``, ``low`` and ``high``.
        method: The method that made it.
        baseline: The method to beat: drift, or growth if drift would reach zero.
        seasonal: Whether the methods were run on prices with the seasons taken out.
        scores: By method, the backtest's ``mape`` over all horizons, and its ``gain`` over the
            baseline, with ``low`` and ``high`` (NaN if the origins are too few). All are fractions.
        errors: Each relative ``error`` of the backtest, by ``method``, ``origin`` and ``ahead``.
        forecasts: Every method's forecast, by period.
        prices: The series as it was read, oldest first.
        unit: Their unit, if the cells or the header stated one.
        coverage: The intervals' level.
        notes: What was left out or changed in reading.
        path: The file, if there was one.
        options: The options for reading it that were given.
    """

    table: pd.DataFrame
    method: str
    baseline: str
    seasonal: bool
    scores: pd.DataFrame
    errors: pd.DataFrame
    forecasts: pd.DataFrame
    prices: pd.Series
    unit: str | None
    coverage: float
    notes: list[str]
    path: Path | None
    options: dict[str, Any]


def forecast(
    data: str | os.PathLike[str] | pd.DataFrame | pd.Series,
    ahead: int,
    *,
    target: str | int | None = None,
    coverage: float = 0.9,
    **options: Any,
) -> Outlook:
    """Forecast a yearly, quarterly or monthly series, by drift unless a method clearly beats it.

    Nothing is written: ``write_forecast`` turns the result into the files of ``housekit forecast``.

    Args:
        data: A file, a DataFrame laid out like one, or a Series indexed by period.
        ahead: How many periods to forecast: at most half as many as are known.
        target: The column or indicator, if several could be the price.
        coverage: The intervals' level.
        options: ``sheet``, ``header``, ``decimal``, ``dates`` and ``encoding``, for the reader.

    >>> prices = pd.Series([100, 108, 111, 121, 124, 122, 133, 142], index=range(2010, 2018))
    >>> outlook = forecast(prices, ahead=2)
    >>> outlook.method, outlook.table["predicted"].tolist()
    ('drift', [148.0, 154.0])
    """
    if not 0.5 <= coverage <= 0.99:
        raise ValueError(
            tr("The coverage must be from 0.5 to 0.99; got {coverage}.", coverage=coverage)
        )
    if not isinstance(ahead, Integral) or not 1 <= ahead <= MOST_AHEAD:
        raise ValueError(
            tr(
                "--ahead must be a whole number from 1 to {most}; got {ahead}.",
                most=MOST_AHEAD,
                ahead=ahead,
            )
        )
    if isinstance(data, pd.Series):
        data = data.rename("price" if data.name is None else data.name).reset_index()
    if isinstance(data, pd.DataFrame):
        path, reading = None, read_frame(data, **options)
    else:
        path, reading = Path(data).expanduser(), read_file(data, **options)
    prices, trimmed = find_series(reading, target, options.get("dates"))
    _check_length(prices, ahead)

    methods, seasonal = _methods(prices, ahead)
    periods = pd.period_range(prices.index[-1] + 1, periods=ahead, name="period")
    past, horizons = prices.to_numpy(), np.arange(1, ahead + 1)
    forecasts = pd.DataFrame({name: f(past, horizons) for name, f in methods.items()}, periods)
    possible = forecasts.columns[(forecasts > 0).all()]
    baseline = "drift" if "drift" in possible else "growth"
    errors = _backtest(prices, methods, ahead)
    scores = _scores(errors, baseline, ahead)
    winners = scores.loc[possible].query("low > 0")
    method = winners["mape"].idxmin() if len(winners) else baseline

    predicted = forecasts[method].to_numpy()
    low, high = bounds(predicted, errors[errors["method"] == method], len(prices), coverage)
    return Outlook(
        table=pd.DataFrame({"period": periods, "predicted": predicted, "low": low, "high": high}),
        method=method,
        baseline=baseline,
        seasonal=seasonal,
        scores=scores,
        errors=errors,
        forecasts=forecasts,
        prices=prices,
        unit=reading.units.get(str(prices.name)),
        coverage=coverage,
        notes=[*reading.notes, *trimmed],
        path=path,
        options={name: value for name, value in options.items() if value is not None},
    )


def _check_length(prices: pd.Series, ahead: int) -> None:
    known, needed = len(prices), max(FEWEST_PERIODS, 2 * ahead)
    if known < needed:
        remedy = tr("Give at least {needed}.", needed=needed)
        if known >= FEWEST_PERIODS:
            remedy = tr(
                "Give at least {needed}, or use --ahead {most} or less.",
                needed=needed,
                most=known // 2,
            )
        word = period_word(prices.index)
        raise ValueError(
            tr(
                "The series is too short: {known} cannot test a forecast of {ahead}. {remedy}",
                known=_span(known, word),
                ahead=_span(ahead, word),
                remedy=remedy,
            )
        )
    if prices.nunique() == 1:
        raise ValueError(
            tr("'{column}' never changes. Choose the prices with --target.", column=prices.name)
        )


def _span(periods: int, word: str) -> str:
    return {
        "year": tr("{periods:count year}", periods=periods),
        "quarter": tr("{periods:count quarter}", periods=periods),
        "month": tr("{periods:count month}", periods=periods),
    }[word]


def _backtest(prices: pd.Series, methods: dict[str, Forecast], ahead: int) -> pd.DataFrame:
    """The first origin knows a third of the series, since a shorter past is unlike today's."""
    history = max(4, len(prices) // 3, len(prices) - MOST_ORIGINS)
    errors = backtest(prices.reset_index(drop=True), methods, ahead, history, to_the_end=True)
    return errors.assign(origin=prices.index[errors["origin"]])


def _methods(prices: pd.Series, ahead: int) -> tuple[dict[str, Forecast], bool]:
    """Every method, allowing for seasons if that makes drift's backtest better."""
    per_year = _PER_YEAR[period_word(prices.index)]
    if per_year > 1:
        pair = {"plain": drift, "seasonal": with_seasons(drift, per_year)}
        errors = _backtest(prices, pair, ahead)
        mape = errors["error"].abs().groupby(errors["method"]).mean()
        if mape["seasonal"] < mape["plain"]:
            return {name: with_seasons(f, per_year) for name, f in ALL_FORECASTS.items()}, True
    return ALL_FORECASTS, False


def _scores(errors: pd.DataFrame, baseline: str, ahead: int) -> pd.DataFrame:
    """Compare the methods on the origins that were scored at every horizon."""
    whole = errors[errors.groupby("origin")["ahead"].transform("max") == ahead]
    misses = whole.assign(miss=whole["error"].abs()).pivot_table(
        "miss", "origin", "method", sort=False
    )
    gains = misses.rsub(misses[baseline], axis=0)
    scores = pd.DataFrame(
        {"mape": misses.mean(), "gain": gains.mean(), "low": np.nan, "high": np.nan}
    )
    # Origins less than a horizon apart share their periods, so cannot bear each other out.
    if len(misses) > ahead:
        rivals = scores.index.drop(baseline)
        for name in rivals:
            # An exact tie must not be won by a rounding error.
            gain = gains[name].round(9)
            scores.loc[name, ["low", "high"]] = over_origins(gain, ahead, len(rivals))[1:]
    return scores
