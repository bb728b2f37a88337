"""What scaling does to the range of learning rates that work."""

import numpy as np

from housekit.display.explorer import (
    Area,
    Axis,
    Buttons,
    Dots,
    Explorer,
    Line,
    Panel,
    Scene,
    Text,
    Timeline,
)
from housekit.display.toys.homes import Columns, own_homes, sacramento
from housekit.display.toys.runs import Run, rate_slider
from housekit.display.toys.straight_line import StraightLine
from housekit.display.toys.verdicts import gap, judge
from housekit.language import Phrase, tr

EPOCHS = 50


def _gap_panels(line: StraightLine, runs: dict[float, Run], rate: float) -> list[Panel]:
    """Return the distance from the best line, which shows a crawl that the RMSE would hide."""
    homes = line.homes
    floor = homes.tolerance / 100
    ticks = {floor * k: f"{homes.spoken(floor * k):,.10g}" for k in (1, 100, 10_000)}
    ticks[floor] = f"≤ {ticks[floor]}"
    label = homes.label(tr("RMS distance")) if homes.given else tr("RMS distance ($)")
    up = Axis(label, floor, 10 * max(runs[rate].rmse[0], 10_000 * floor), "log", ticks)
    gaps = {r: np.maximum(gap(run, line.least), floor) for r, run in runs.items()}
    descent = Line(np.arange(EPOCHS + 1), gaps[rate], "orange", size=2.5, grow=True)
    rates = Axis(tr("learning rate"), min(runs), max(runs), "log")
    corners = np.repeat([line.limit, rates.high], 2), [up.low, up.high, up.high, up.low]
    outcomes = [
        Area(*corners, "red", tr("diverges")),
        Line(list(gaps), [series[-1] for series in gaps.values()], "grey"),
        Text([line.limit], [up.high / 4], "red", tr("limit {rate:.3g}", rate=line.limit)),
        Dots([rate], [min(gaps[rate][-1], up.high / 1.4)], "orange", tr("this rate"), size=10),
    ]
    return [
        Panel(tr("Gap to the best line"), Axis(tr("epoch"), 0, EPOCHS), up, [descent]),
        Panel(tr("The gap at epoch {epoch}", epoch=EPOCHS), rates, up, outcomes),
    ]


def scaling(
    learning_rate: float = 0.1,
    scaled: bool = False,
    *,
    x: Columns = None,
    y: Columns = None,
    unit: str = "",
) -> Explorer:
    """Return the toy that compares area in thousands of square feet with area standardised.

    With scaling off, your own ``x`` is likewise counted in a round unit, such as hundreds.
    """
    homes = own_homes(x, y, unit) or sacramento()
    lines, axes = {on: StraightLine(homes, on) for on in (False, True)}, homes.axes(0)
    off = (
        Phrase("off (units of {unit:,.10g})", unit=lines[False].unit)
        if homes.given
        else Phrase("off")
    )
    switch = Buttons("scaled", tr("Scaling"), list(lines), scaled, texts=[off, Phrase("on")])
    rates = rate_slider(0.01 if lines[False].limit > 0.1 else 0.001, 1.6, learning_rate, 20)
    runs = {on: line.runs(list(rates.values), EPOCHS) for on, line in lines.items()}

    def draw(scaled: bool, learning_rate: float) -> Scene:
        line, run = lines[scaled], runs[scaled][learning_rate]
        verdict, alarm = judge(run, learning_rate, line.limit, line.least, homes)
        gaps = _gap_panels(line, runs[scaled], learning_rate)
        panels = [line.fit_panel(run, axes), line.path_panel(run), *gaps]
        return Scene(panels, verdict, line.readout(run), alarm, run.epochs[-1])

    title = homes.title(tr("Find the fastest rate, with scaling and without"))
    return Explorer(
        "scaling", title, [switch, rates], draw, Timeline(tr("Epoch"), range(EPOCHS + 1))
    )
