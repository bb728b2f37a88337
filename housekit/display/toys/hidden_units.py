"""Hidden units bending a line into a curve."""

import numpy as np

from housekit.display.explorer import (
    Axis,
    Explorer,
    Line,
    Panel,
    Scene,
    Slider,
    Timeline,
    joined,
)
from housekit.display.toys.curve import MOST, Curve
from housekit.display.toys.homes import Columns, boston, own_homes
from housekit.display.toys.runs import Run, level, rate_slider, spread_epochs
from housekit.language import tr
from housekit.models import Network
from housekit.training import sweep

EPOCHS = 500


def _judge(run: Run, curve: Curve) -> tuple[str, bool]:
    if run.lost is not None:
        return run.diverged(), True
    before, last = np.diff(run.path[-3:], axis=0)
    if before @ last < -1e-4:  # a sizeable step that undoes the one before it
        return tr("Unstable: the steps are too long, so the curve thrashes to and fro."), True
    if curve.line_rmse < curve.homes.tolerance:
        return tr("Nothing to bend: a straight line already fits these prices."), False
    gain = 1 - run.rmse[-1] / curve.line_rmse
    if gain > 0:
        return tr("Bent: the error ends {gap:.1%} below the best straight line's.", gap=gain), False
    return tr(
        "Not there yet: the error ends {gap:.1%} above the best straight line's.", gap=-gain
    ), False


def _contributions(model: Network, path: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """Return what each hidden unit adds to the output: (units, frames, points)."""
    layers = model.layers(path)
    signals, _ = model.forward(layers, inputs)
    return np.moveaxis(signals[-1] * layers[-1][0].mT, -1, 0)


def hidden_units(
    learning_rate: float = 0.1,
    hidden: int = 3,
    *,
    x: Columns = None,
    y: Columns = None,
    unit: str = "",
) -> Explorer:
    """Return the toy in which descent fits a tanh network to Boston's LSTAT and median price.

    Or it fits your own ``x`` and ``y``.
    """
    rates = rate_slider(0.001, 1.6, learning_rate, per_decade=4)
    sizes = Slider("hidden", tr("Hidden units"), [1, 2, 3, 5, 10], hidden, admits=(1, 200))
    homes = own_homes(x, y, unit, MOST) or boston()
    curve, shown = Curve(homes), spread_epochs(EPOCHS, 20)
    models = {size: Network(inputs=1, hidden=(size,)) for size in sizes.values}
    sweeps = {
        size: sweep(m, m.initial(np.random.default_rng(0)), curve.X, curve.y, rates.values, EPOCHS)
        for size, m in models.items()
    }
    time, coarse = Axis(tr("epoch"), 0, EPOCHS, "count"), curve.grid[::2]
    errors = curve.error_axis(homes.spread * np.sqrt(s.loss.min(axis=1)) for s in sweeps.values())
    added = Axis(homes.label(tr("contribution")), -2.4 * homes.spread, 2.4 * homes.spread)
    dots = homes.dots()

    def draw(learning_rate: float, hidden: int) -> Scene:
        model, swept, k = models[hidden], sweeps[hidden], rates.index(learning_rate)
        run = Run.of(swept.path[:, k], swept.loss[:, k], homes.spread)
        path, rmse = run.path[shown], run.rmse[shown]
        prices = curve.prices(model.predict(path, curve.inputs(curve.grid)))
        parts = homes.spread * _contributions(model, path, curve.inputs(coarse))
        fit = [dots, curve.line, Line(curve.grid, prices, "orange", tr("network"), size=3)]
        units = Line(joined([coarse] * hidden), joined(parts), "green", tr("one unit"), size=1.5)
        error = [
            level(time, curve.line_rmse, tr("best line")),
            Line(shown, rmse, "orange", grow=True),
        ]
        panels = [
            Panel(tr("The fit"), curve.across, curve.up, fit, notice=run.notice(shown)),
            Panel(tr("The parts it adds up"), curve.across, added, [units]),
            Panel(tr("The error"), time, errors, error),
        ]
        sentence = tr(
            "Epoch {epoch}: with {weights} weights, the RMSE is {rmse:price}. "
            "The best line's is {line:price}."
        )
        readout = homes.readout(
            run.wordings(sentence, shown),
            epoch=shown,
            weights=model.size,
            rmse=rmse,
            line=curve.line_rmse,
        )
        verdict, alarm = _judge(run, curve)
        return Scene(panels, verdict, readout, alarm, run.last_frame(shown))

    points = homes.counted if homes.given else tr("506 Boston neighbourhoods")
    title = tr("Bend a curve through {homes}", homes=points)
    return Explorer(
        "hidden-units", title, [rates, sizes], draw, Timeline(tr("Epoch"), shown.tolist())
    )
