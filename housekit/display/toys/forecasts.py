"""Standing in a past year and forecasting the next three."""

import sys

import numpy as np

from housekit.display.explorer import Axis, Buttons, Dots, Explorer, Line, Panel, Scene, Slider
from housekit.display.explorer.controls import Control
from housekit.display.toys.homes import Columns, Homes, own_homes
from housekit.language import Phrase, tr

_CITIES = (Phrase("Austin"), Phrase("Dallas"), Phrase("El Paso"), Phrase("Houston"))
_AHEAD = np.arange(1, 4)


def _yearly(sales: Homes) -> tuple[np.ndarray, np.ndarray]:
    """Return the years of the reader's sales, and each one's median price."""
    sold = np.floor(sales.x).astype(int)
    years = np.unique(sold)
    if len(years) < 5 or (np.diff(years) > 1).any():
        raise ValueError(
            tr("x must be the year of each price: give five or more, with none skipped.")
        )
    if sales.y.min() <= 0:
        raise ValueError(tr("Errors are in percent, so give only prices above 0."))
    return years, np.array([np.median(sales.y[sold == year]) for year in years])


def forecasts(
    city: str = "Dallas",
    origin: int | None = None,
    method: str = "trend line",
    *,
    x: Columns = None,
    y: Columns = None,
    unit: str = "",
) -> Explorer:
    """Return the toy that forecasts a Texas city's prices from a year that the reader picks.

    Or it forecasts the yearly median of your own prices ``y``, whose years are ``x``. ``origin``
    is the last year known: by default the fourth, which for Texas is 2003.
    """
    # Imported here, so that the toys of the earlier chapters need no pandas.
    from housekit.studies.backtests import texas_yearly
    from housekit.studies.forecasts import FORECASTS
    from housekit.studies.names import shown

    cities: list[Control] = []
    if sales := own_homes(x, y, unit, most=sys.maxsize):
        years, medians = _yearly(sales)
        series, label = {city: medians}, sales.label(sales.price_name)
    else:
        texas = texas_yearly() / 1000
        if city not in texas:
            raise ValueError(
                tr(
                    "city={city!r} is not on offer: choose from {names:joined ,}.",
                    city=city,
                    names=texas,
                )
            )
        years, label = texas.index.to_numpy(), tr("price ($1000)")
        series = {name: texas[name].to_numpy() for name in (*_CITIES, city)}
        cities = [Buttons("city", tr("City"), list(series), city)]
    # A forecast needs two years behind it, and its test three ahead.
    origins = years[1:-3].tolist()
    start = origins[:3][-1] if origin is None else origin
    stops = origins[1:] or origins
    ticks = {year: str(year) for year in years[:: len(years) // 4 + 1].tolist()}
    time = Axis(tr("year"), years[0] - 0.5, years[-1] + 0.5, ticks=ticks)

    def draw(origin: int, method: str, city: str = city) -> Scene:
        prices, known = series[city], years <= origin
        forecast = FORECASTS[method](prices[known], _AHEAD)
        errors = 100 * (forecast / prices[~known][:3] - 1)
        course = [
            Dots(years[known], prices[known], "blue", tr("known"), size=7),
            Dots(years[~known], prices[~known], "green", tr("what happened"), size=7),
            Line(origin + _AHEAD, forecast, "orange", tr("forecast")),
        ]
        misses = [
            Line([0.5, 3.5], [5, 5], "grey", tr("within 5%"), dashed=True),
            Line([0.5, 3.5], [-5, -5], "grey", dashed=True),
            Dots(_AHEAD, errors, "orange", size=9),
        ]
        worst = np.abs(errors).max()
        reach = max(30, 1.1 * worst)
        up = Axis.around(label, 0.93 * prices, 1.12 * prices, forecast)
        ahead = Axis(tr("years ahead"), 0.5, 3.5, ticks={h: str(h) for h in range(1, 4)})
        panels = [
            Panel(tr("The forecast"), time, up, course),
            Panel(tr("Its error"), ahead, Axis(tr("too high by (%)"), -reach, reach), misses),
        ]
        claim = tr("“Under 5%” holds") if worst < 5 else tr("“Under 5%” fails")
        return Scene(
            panels,
            tr(
                "{claim}: from {year}, the worst of three misses is {worst:.1f}%.",
                claim=claim,
                year=origin,
                worst=worst,
            ),
        )

    controls = [
        Slider("origin", tr("Last year known"), stops, start, admits=(origins[0], origins[-1])),
        Buttons(
            "method", tr("Forecast"), list(FORECASTS), method, [shown(name) for name in FORECASTS]
        ),
        *cities,
    ]
    return Explorer("forecasts", tr("Stand in the past, and forecast"), controls, draw)
