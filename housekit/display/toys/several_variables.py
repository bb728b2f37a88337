"""Several coefficients descending towards the normal equation's."""

import numpy as np

from housekit.display.explorer import (
    Axis,
    Dots,
    Explorer,
    Line,
    Mark,
    Panel,
    Scene,
    Timeline,
)
from housekit.display.explorer.lettering import shortened
from housekit.display.toys.homes import Columns, Homes, own_homes, sacramento
from housekit.display.toys.runs import Run, level, rate_slider, spread_epochs
from housekit.display.toys.verdicts import judge
from housekit.language import Phrase, tr
from housekit.models import Linear, mse
from housekit.training import least_squares, stability_limit, sweep

EPOCHS = 200
COLUMNS = (Phrase("sqft"), Phrase("beds"), Phrase("baths"), Phrase("latitude"), Phrase("longitude"))
_COLOURS = ("blue", "orange", "green", "pink", "ink", "red")
_TIME = Axis(Phrase("epoch"), 0, EPOCHS, "count")


def _coefficient_panels(
    homes: Homes, path: np.ndarray, best: np.ndarray, shown: np.ndarray
) -> list[Panel]:
    curves: list[Mark] = []
    bars: list[Mark] = []
    for j, name in enumerate(homes.names):
        colour, dashed = _COLOURS[j % len(_COLOURS)], j >= len(_COLOURS)
        curves += [
            level(_TIME, best[j], "", colour),
            Line(shown, path[:, j], colour, name, dashed=dashed, grow=True),
        ]
        bars.append(Line(path[:, [j]] * [0, 1], [-j, -j], colour, size=7))
    rows = -np.arange(len(homes.names))
    bars.append(Dots(best[:-1], rows, "grey", tr("normal equation"), size=15, opacity=0.5))
    ticks: dict[float, str] = {-j: shortened(name, 9) for j, name in enumerate(homes.names)}
    names = Axis(tr("input"), rows[-1] - 0.6, 0.6, ticks=ticks)
    reach = np.array([[-0.1], [0.1]]) * homes.spread
    weight = Axis.around(homes.label(tr("coefficient"), tr("s.d.")), best[:-1] + reach, reach)
    return [
        Panel(tr("The coefficients"), _TIME, weight, curves),
        Panel(tr("Where they stand"), weight, names, bars),
    ]


def several_variables(
    learning_rate: float = 0.1, *, x: Columns = None, y: Columns = None, unit: str = ""
) -> Explorer:
    """Return the toy in which descent fits five standardised columns of the Sacramento homes.

    Your own ``x`` may have up to twelve columns.
    """
    rates = rate_slider(0.001, 1, learning_rate, per_decade=10)
    homes = own_homes(x, y, unit, inputs=2 * len(_COLOURS)) or sacramento(*COLUMNS)
    X, prices = (homes.X - homes.X.mean(axis=0)) / homes.X.std(axis=0), homes.y
    model, limit = Linear(inputs=len(homes.names)), stability_limit(X)
    best = least_squares(model, X, prices)
    least = float(np.sqrt(mse(model.predict(best, X), prices)))
    swept = sweep(model, np.zeros(model.size), X, prices, list(rates.values), EPOCHS)
    shown = spread_epochs(EPOCHS, 40)
    every = max(len(prices) // 60, 1)
    sample = np.argsort(prices, kind="stable")[every // 2 :: every]
    sampled = tr("one home in {every}", every=every) if every > 1 else tr("homes")
    actual, predicted = (
        Axis.around(homes.label(name), prices[sample], 0)
        for name in (tr("actual price"), tr("predicted"))
    )
    ends = [actual.low, actual.high]

    def draw(learning_rate: float) -> Scene:
        k = rates.index(learning_rate)
        run = Run.of(swept.path[:, k], swept.loss[:, k])
        path, rmse = run.path[shown], run.rmse[shown]
        agreement = [
            Line(ends, ends, "grey", tr("perfect"), size=1.3, dashed=True),
            Dots(prices[sample], model.predict(path, X[sample]), "blue", sampled, opacity=0.7),
        ]
        error = [level(_TIME, least, tr("least possible")), Line(shown, rmse, "orange", grow=True)]
        panels = [
            *_coefficient_panels(homes, path, best, shown),
            Panel(tr("The predictions"), actual, predicted, agreement, notice=run.notice(shown)),
            Panel(tr("The error"), _TIME, Axis(homes.label("RMSE"), 0, 1.6 * rmse[0]), error),
        ]
        sentence = tr(
            "Epoch {epoch}: the RMSE is {rmse:price}, and the coefficient furthest from the "
            "normal equation's is {gap:price} out."
        )
        gap = np.abs(path - best)[:, :-1].max(axis=1)
        readout = homes.readout(run.wordings(sentence, shown), epoch=shown, rmse=rmse, gap=gap)
        verdict, alarm = judge(run, learning_rate, limit, least, homes)
        return Scene(panels, verdict, readout, alarm, run.last_frame(shown))

    title = homes.title(
        tr("Your inputs share out the price")
        if homes.given
        else tr("Five inputs share out the price")
    )
    return Explorer(
        "several-variables", title, [rates], draw, Timeline(tr("Epoch"), shown.tolist())
    )
