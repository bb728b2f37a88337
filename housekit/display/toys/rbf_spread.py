"""The spread of an RBF network's bumps."""

import numpy as np

from housekit.display.explorer import (
    Axis,
    Dots,
    Explorer,
    Line,
    Panel,
    Scene,
    Timeline,
    joined,
    log_slider,
)
from housekit.display.toys.curve import MOST, Curve
from housekit.display.toys.homes import Columns, boston, own_homes
from housekit.display.toys.runs import level
from housekit.language import tr
from housekit.models import RBF, bumps, mse
from housekit.training import choose_centres, least_squares

CENTRES, TRAINING = 20, 100


def rbf_spread(
    spread: float | None = None, *, x: Columns = None, y: Columns = None, unit: str = ""
) -> Explorer:
    """Return the toy in which bumps are added one by one to fit Boston's LSTAT and price.

    A hundred tracts train, few enough for overfitting to show, and the other 406 validate. Of
    your own ``x`` and ``y``, at most half train. ``spread`` is in the input's unit, and by
    default about a ninth of its range: 4 percentage points of LSTAT.
    """
    homes = own_homes(x, y, unit, MOST, fewest=10) or boston()
    span = float(np.ptp(homes.x))
    start = float(f"{span / 9:.1g}") if spread is None else spread
    spreads = log_slider("spread", tr("Spread"), span / 150, 1.12 * span, start, per_decade=10)
    curve, counts = Curve(homes, points=201), np.arange(1, CENTRES + 1)
    order = np.random.default_rng(0).permutation(len(homes.y))
    (X, known), held = (
        (homes.X[rows], homes.y[rows]) for rows in np.split(order, [min(TRAINING, len(order) // 2)])
    )
    distinct = len(np.unique(X))
    if distinct == 1:
        raise ValueError(
            tr("{name!r} hardly varies: give a column with more values.", name=homes.names[0])
        )
    dots = [
        Dots(held[0][:, 0], held[1], "green", tr("held back"), size=3, opacity=0.3),
        Dots(X[:, 0], known, "blue", tr("training"), size=4.5, opacity=0.8),
    ]
    time, offsets = Axis(tr("bumps"), 0, CENTRES), np.linspace(-3, 3, 31)
    line = np.polynomial.Polynomial.fit(X[:, 0], known, 1)
    line_rmse = np.sqrt(mse(line(held[0][:, 0]), held[1]))
    up = Axis(homes.label("RMSE"), 0, 1.3 * max(homes.spread, line_rmse))

    def draw(spread: float) -> Scene:
        centres = X[choose_centres(bumps(X, X, spread), known, CENTRES)]
        models = [RBF(centres[:count], spread) for count in counts]
        fits = [(model, least_squares(model, X, known)) for model in models]
        prices = [model.predict(weights, curve.grid[:, None]) for model, weights in fits]
        training, validation = (
            np.sqrt([mse(model.predict(weights, rows), price) for model, weights in fits])
            for rows, price in ((X, known), held)
        )
        # Every frame has a bump's worth of points, even when no further bump could be added.
        places = centres[np.minimum(counts, len(centres)) - 1]
        height = bumps(spread * offsets[:, None], np.zeros((1, 1)), spread)[:, 0]
        shapes = [
            Line(
                joined(places + spread * offsets),
                joined([height] * CENTRES),
                "grey",
                size=1,
                grow=True,
            ),
            Line(places + spread * offsets, height, "orange", tr("newest")),
        ]
        errors = [
            level(time, line_rmse, tr("a line, held back")),
            Line(counts, training, "blue", tr("training"), grow=True),
            Line(counts, validation, "green", tr("held back"), dashed=True, grow=True),
        ]
        fit = [*dots, Line(curve.grid, prices, "orange", size=2.5)]
        panels = [
            Panel(tr("The fit"), curve.across, curve.up, fit),
            Panel(
                tr("The bumps"), curve.across, Axis(tr("height before weighting"), 0, 1.05), shapes
            ),
            Panel(tr("The error"), time, up, errors),
        ]
        readout = homes.readout(
            tr(
                "Bumps in use: {count}. The RMSE is {training:price} on the training {noun} and "
                "{validation:price} on those held back."
            ),
            count=np.minimum(counts, len(centres)),
            noun=homes.noun,
            training=training,
            validation=validation,
        )
        best = int(validation.argmin())
        width = f"{spread:g}" if homes.given else tr("{spread:g} points of LSTAT", spread=spread)
        verdict = tr(
            "At a spread of {width}, the held-back error is lowest at bump {bump}: {error}.",
            width=width,
            bump=best + 1,
            error=homes.say(validation[best]),
        )
        if len(centres) < min(CENTRES, distinct - 1):
            verdict += tr(
                " Bumps this wide are so alike that only {count} can be told apart.",
                count=len(centres),
            )
        return Scene(panels, verdict, readout, decided=CENTRES - 1)

    title = homes.title(tr("Build a curve out of bumps"))
    return Explorer("rbf-spread", title, [spreads], draw, Timeline(tr("Bumps"), counts.tolist(), 0))
