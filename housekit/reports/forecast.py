"""The report and the table that ``housekit forecast`` leaves, and the lines that it prints."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from housekit.display.style import WIDTH, colours
from housekit.files.folder import replace_files
from housekit.forecasting.outlook import Outlook
from housekit.language import counted
from housekit.reports import wording
from housekit.reports.charts import legend, price_axis, price_label, save_figures
from housekit.reports.page import template
from housekit.tables.preparing.series import period_word
from housekit.tables.writing import csv_bytes
from housekit.valuation.fitting import command_line

NAMES = ("forecast.csv", "report.html")
METHODS = {
    "last value": "nothing changes",
    "drift": "goes on from the last price at the average rise so far",
    "trend line": "follows the best straight line through the past",
    "growth": "goes on from the last price at the average percentage rise so far",
    "GM(1,1)": "the grey model, an exponential curve fitted through running totals",
    "BP network": (
        "a small neural network that learns each rise from the three before it; where they "
        "tell it nothing, it gives the same forecast as growth"
    ),
}


def write_forecast(outlook: Outlook, out: str | Path) -> Path:
    """Write the ``forecast.csv`` and ``report.html`` of a ``forecast``; return the report.

    The files of an earlier run in the same folder are replaced, and no others are touched.
    """
    out, ahead = Path(out), len(outlook.table)
    by_horizon = _by_horizon(outlook)
    page = template("forecast.html", outlook.unit, save_figures(_figures(outlook))).render(
        outlook=outlook,
        word=period_word(outlook.prices.index),
        ahead=ahead,
        verdict=verdict(outlook),
        descriptions=METHODS,
        by_horizon=by_horizon.loc[sorted({1, (ahead + 2) // 3, (2 * ahead + 2) // 3, ahead})],
        origins=outlook.errors.groupby("ahead")["origin"].nunique(),
        housekit=version("housekit"),
        command=_command(outlook, out),
    )
    table = outlook.table.astype({"period": str})
    for name in ("predicted", "low", "high"):
        table[name] = [float(f"{value:.6g}") for value in table[name]]
    contents = csv_bytes(table), page.encode(errors="replace")
    replace_files(out, dict(zip(NAMES, contents, strict=True)), outlook.path or out)
    return out / "report.html"


def verdict(outlook: Outlook) -> str:
    """Say which method was used, and why."""
    method, baseline, mape = outlook.method, outlook.baseline, outlook.scores["mape"]
    opening = "" if baseline == "drift" else "Drift would reach zero, so growth takes its place. "
    if method != baseline:
        return (
            f"{opening}The forecast uses the {method} method, which clearly beats {baseline}: in "
            f"the backtest it missed by {mape[method]:.1%} on average, against "
            f"{mape[baseline]:.1%}."
        )
    too_few = bool(outlook.scores["low"].isna().all())
    return (
        f"{opening}Nothing clearly beats {baseline}, so the forecast uses it. In the backtest it "
        f"missed by {mape[baseline]:.1%} on average."
        + " The series is too short to tell the methods apart this far ahead."
        * too_few
    )


def outline(outlook: Outlook) -> list[str]:
    """Return the few lines that ``housekit forecast`` prints."""
    prices, last = outlook.prices, outlook.table.iloc[-1]
    predicted, low, high = (wording.price(value, outlook.unit) for value in last.iloc[1:])
    return [
        f"Read '{prices.name}' for {counted(len(prices), period_word(prices.index))}, "
        f"{prices.index[0]} to {prices.index[-1]}.",
        *outlook.notes,
        "",
        verdict(outlook),
        f"{last['period']}: {predicted}, with a {100 * outlook.coverage:g}% interval "
        f"from {low} to {high}.",
    ]


def _command(outlook: Outlook, out: Path) -> str | None:
    if outlook.path is None:
        return None
    options = {"target": outlook.prices.name, "ahead": len(outlook.table)}
    options |= {"coverage": outlook.coverage, **outlook.options, "out": out}
    words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
    return command_line(["forecast", str(outlook.path), *words])


def _by_horizon(outlook: Outlook) -> pd.DataFrame:
    misses = outlook.errors.assign(miss=outlook.errors["error"].abs())
    return misses.pivot_table("miss", "ahead", "method", sort=False)


def _figures(outlook: Outlook) -> Iterator[tuple[str, Figure]]:
    yield "forecast", _forecast_figure(outlook)
    yield "backtest", _backtest_figure(outlook)


def _forecast_figure(outlook: Outlook) -> Figure:
    figure = Figure(figsize=(WIDTH, 3.8))
    axes, prices = figure.subplots(), outlook.prices
    periods = pd.period_range(prices.index[0], outlook.table["period"].iloc[-1])
    years = periods.year + (periods.start_time.month - 1) / 12
    known = len(prices)
    # The forecast and its band set out from the last known price.
    predicted, low, high = (
        [prices.iloc[-1], *outlook.table[name]] for name in ("predicted", "low", "high")
    )
    axes.plot(years[:known], prices, ".-" if known < 50 else "-", color=colours.blue, label="known")
    axes.plot(years[known - 1 :], predicted, "--", color=colours.orange, label="forecast")
    band = f"{100 * outlook.coverage:g}% interval"
    axes.fill_between(
        years[known - 1 :], low, high, color=colours.orange, alpha=0.2, lw=0, label=band
    )
    axes.set(xlabel="Year", ylabel=price_label(str(prices.name), outlook.unit))
    axes.xaxis.set(
        major_locator=MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]),
        major_formatter="{x:.0f}",
    )
    price_axis(axes.yaxis, ticks=7)
    legend(figure)
    return figure


def _backtest_figure(outlook: Outlook) -> Figure:
    figure = Figure(figsize=(WIDTH, 3.6))
    axes, misses = figure.subplots(), 100 * _by_horizon(outlook)
    for name, style in zip(misses, ("o:", "s-", "^-", "d-.", "v--", "x--"), strict=True):
        width = 3 if name == outlook.method else 1.2
        axes.plot(misses[name], style, lw=width, markevery=1 + len(misses) // 12, label=name)
    axes.set(xlabel=f"{period_word(outlook.prices.index).capitalize()}s ahead", ylim=(0, None))
    axes.set(ylabel="Mean error, % of actual")
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    legend(figure)
    return figure
