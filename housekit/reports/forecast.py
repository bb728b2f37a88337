"""The report and the table that ``housekit forecast`` leaves, and the lines that it prints."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from housekit.display.style import WIDTH, colours
from housekit.files.folder import replace_files
from housekit.forecasting.outlook import Outlook
from housekit.language import Phrase, tr
from housekit.reports import wording
from housekit.reports.charts import legend, price_axis, price_label
from housekit.reports.page import render
from housekit.reports.pictures import save_figures
from housekit.reports.wording import word
from housekit.tables.preparing.series import period_word
from housekit.tables.writing import csv_bytes
from housekit.valuation.fitting import command_line

NAMES = ("forecast.csv", "report.html")
METHODS = {
    "last value": Phrase("nothing changes"),
    "drift": Phrase("goes on from the last price at the average rise so far"),
    "trend line": Phrase("follows the best straight line through the past"),
    "growth": Phrase("goes on from the last price at the average percentage rise so far"),
    "GM(1,1)": Phrase("the grey model, an exponential curve fitted through running totals"),
    "BP network": Phrase(
        "a small neural network that learns each rise from the three before it; where they "
        "tell it nothing, it gives the same forecast as growth"
    ),
}
# One of each period, and several.
_PERIODS = {
    "year": (Phrase("year"), Phrase("years")),
    "quarter": (Phrase("quarter"), Phrase("quarters")),
    "month": (Phrase("month"), Phrase("months")),
}


def write_forecast(outlook: Outlook, out: str | Path) -> Path:
    """Write the ``forecast.csv`` and ``report.html`` of a ``forecast``; return the report.

    The files of an earlier run in the same folder are replaced, and no others are touched.
    """
    out, ahead = Path(out), len(outlook.table)
    by_horizon, (period, periods) = _by_horizon(outlook), _period(outlook)
    page = render(
        "forecast.html",
        outlook.unit,
        save_figures(_figures(outlook)),
        outlook=outlook,
        period=period,
        periods=periods,
        ahead=ahead,
        verdict=verdict(outlook),
        descriptions=METHODS,
        by_horizon=by_horizon.loc[sorted({1, (ahead + 2) // 3, (2 * ahead + 2) // 3, ahead})],
        origins=outlook.errors.groupby("ahead")["origin"].nunique(),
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
    mape = outlook.scores["mape"]
    values = {"baseline": word(outlook.baseline), "usual": mape[outlook.baseline]}
    if outlook.method != outlook.baseline:
        said = tr(
            "The forecast uses the {method} method, which clearly beats {baseline}: in the "
            "backtest it missed by {miss:.1%} on average, against {usual:.1%}.",
            method=word(outlook.method),
            miss=mape[outlook.method],
            **values,
        )
    else:
        said = tr(
            "Nothing clearly beats {baseline}, so the forecast uses it. In the backtest it missed "
            "by {usual:.1%} on average.",
            **values,
        )
        if outlook.scores["low"].isna().all():
            said = tr(
                "{verdict} The series is too short to tell the methods apart this far ahead.",
                verdict=said,
            )
    if outlook.baseline != "drift":
        said = tr("Drift would reach zero, so growth takes its place. {verdict}", verdict=said)
    return said


def outline(outlook: Outlook) -> list[str]:
    """Return the few lines that ``housekit forecast`` prints."""
    prices, last = outlook.prices, outlook.table.iloc[-1]
    predicted, low, high = (wording.price(value, outlook.unit) for value in last.iloc[1:])
    return [
        tr(
            "Read '{price}' for {count:,} {periods}, {first} to {last}.",
            price=prices.name,
            count=len(prices),
            periods=_period(outlook)[1],
            first=prices.index[0],
            last=prices.index[-1],
        ),
        *outlook.notes,
        "",
        verdict(outlook),
        tr(
            "{period}: {price}, with a {level:g}% interval from {low} to {high}.",
            period=last["period"],
            price=predicted,
            level=100 * outlook.coverage,
            low=low,
            high=high,
        ),
    ]


def _period(outlook: Outlook) -> tuple[Phrase, Phrase]:
    return _PERIODS[period_word(outlook.prices.index)]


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
    axes.plot(
        years[:known], prices, ".-" if known < 50 else "-", color=colours.blue, label=tr("known")
    )
    axes.plot(years[known - 1 :], predicted, "--", color=colours.orange, label=tr("forecast"))
    band = tr("{level:g}% interval", level=100 * outlook.coverage)
    axes.fill_between(
        years[known - 1 :], low, high, color=colours.orange, alpha=0.2, lw=0, label=band
    )
    axes.set(xlabel=tr("Year"), ylabel=price_label(str(prices.name), outlook.unit))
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
        axes.plot(misses[name], style, lw=width, markevery=1 + len(misses) // 12, label=word(name))
    axes.set(xlabel=tr("{periods} ahead", periods=_period(outlook)[1]).capitalize(), ylim=(0, None))
    axes.set(ylabel=tr("Mean error, % of actual"))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    legend(figure)
    return figure
