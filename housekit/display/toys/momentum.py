"""Momentum in the long valley of an unscaled line."""

import numpy as np

from housekit.display.explorer import Axis, Explorer, Line, Panel, Scene, Slider, Timeline
from housekit.display.toys.homes import sacramento
from housekit.display.toys.runs import Run, level
from housekit.display.toys.straight_line import StraightLine
from housekit.display.toys.verdicts import gap
from housekit.language import tr
from housekit.training import curvatures, sweep

EPOCHS = 60
_RATES = [0.02, 0.05, 0.1, 0.15, 0.2, 0.23, 0.25, 0.3, 0.34, 0.4]
_BETAS = [0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
_START = np.array([10.0, 165.0])  # far up the valley, so that there is a floor to cross


def _verdict(line: StraightLine, run: Run, rate: float, beta: float) -> tuple[str, bool]:
    """Return the verdict, and whether it is a failure."""
    limit, homes = (1 + beta) * line.limit, line.homes
    if rate >= limit:
        return tr(
            "Diverging: at β = {beta:g} the learning rate must stay below {limit:.3g}.",
            beta=beta,
            limit=limit,
        ), True
    gaps = gap(run, line.least)
    # A swinging run passes the bottom on its way, so it has arrived only once it stays.
    arrival = np.flatnonzero(gaps > homes.tolerance)[-1] + 1
    if arrival < EPOCHS - 3:
        near = homes.say(homes.tolerance, 1)
        return tr(
            "Arrived: within {gap} of the best line's prices from epoch {epoch}.",
            gap=near,
            epoch=arrival,
        ), False
    # Each direction's two factors are the roots of r² - (1 + β - 2ηλ)·r + β.
    roots = np.ravel([np.roots([1, 2 * rate * c - 1 - beta, beta]) for c in curvatures(line.X)])
    slowest = roots[np.abs(roots).argmax()]
    manner = tr("Crawling") if slowest.imag == 0 and slowest.real > 0 else tr("Swinging")
    return tr(
        "{state}: {gap} from the best line after {epochs} epochs.",
        state=manner,
        gap=homes.say(gaps[-1]),
        epochs=EPOCHS,
    ), False


def momentum(learning_rate: float = 0.15, momentum: float = 0.0) -> Explorer:
    """Return the toy in which momentum fits a line to area in thousands of square feet.

    The area is not scaled, so the loss is a long valley, with a condition number of 34.
    """
    rates = Slider("learning_rate", tr("Learning rate"), _RATES, learning_rate, admits=(1e-8, 1000))
    betas = Slider("momentum", tr("Momentum β"), _BETAS, momentum, admits=(0, 0.999))
    line, epochs = StraightLine(sacramento(), scaled=False), np.arange(EPOCHS + 1)
    runs = {}
    for beta in betas.values:
        swept = sweep(line.model, _START, line.X, line.homes.y, rates.values, EPOCHS, momentum=beta)
        for k, rate in enumerate(rates.values):
            runs[rate, beta] = Run.of(swept.path[:, k], swept.loss[:, k])
    time = Axis(tr("epoch"), 0, EPOCHS)
    up = Axis(tr("RMS distance ($)"), 0.01, 1000, "log", {0.01: "≤ 10", 1: "1,000", 100: "100,000"})

    def draw(learning_rate: float, momentum: float) -> Scene:
        run = runs[learning_rate, momentum]
        plain, now = (
            np.maximum(gap(shown, line.least), up.low) for shown in (runs[learning_rate, 0], run)
        )
        gaps = [
            level(time, line.homes.tolerance, tr("close enough")),
            Line(epochs, plain, "blue", "β = 0", size=1.5, grow=True),
            Line(epochs, now, "orange", tr("this β"), size=2.5, grow=True),
        ]
        verdict, alarm = _verdict(line, run, learning_rate, momentum)
        panels = [line.path_panel(run), Panel(tr("Gap to the best line"), time, up, gaps)]
        return Scene(panels, verdict, line.readout(run), alarm, run.epochs[-1])

    title = tr("Roll down the long valley")
    return Explorer("momentum", title, [rates, betas], draw, Timeline(tr("Epoch"), epochs.tolist()))
