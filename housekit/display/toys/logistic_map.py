"""The logistic map, from a fixed point through cycles to chaos."""

import numpy as np

from housekit.display.explorer import (
    Area,
    Axis,
    Buttons,
    Explorer,
    Line,
    Mark,
    Panel,
    Readout,
    Scene,
    Slider,
)
from housekit.display.toys.runs import step_timeline
from housekit.language import tr

STEPS, LONG_RUN, BINS = 40, 20_000, 40
NUDGE = 1e-6
GROWTHS = (2.5, 2.7, 2.9, 3.1, 3.2, 3.3, 3.4, 3.5, 3.55, 3.6, 3.7, 3.8, 3.83, 3.9, 3.95, 4.0)
STARTS = (0.1, 0.3, 0.5, 0.75)


def _orbits(growth: np.ndarray, start: np.ndarray, steps: int) -> np.ndarray:
    """Iterate the bare map. The search's own map would rescue an orbit that dies."""
    x = np.empty((steps + 1, *np.broadcast_shapes(growth.shape, start.shape)))
    x[0] = start
    for t in range(steps):
        x[t + 1] = growth * x[t] * (1 - x[t])
    return x


def _verdict(growth: float, orbit: np.ndarray) -> tuple[str, bool]:
    period = next((p for p in range(1, 33) if abs(orbit[-1] - orbit[-1 - p]) < 1e-7), None)
    # Lyapunov's exponent: how fast, on average, a step stretches a small difference.
    stretch = np.mean(np.log(np.abs(growth * (1 - 2 * orbit[LONG_RUN // 2 :])) + 1e-300))
    if period is None and stretch > 0:
        return tr(
            "Chaos: the orbit does not repeat, and a tiny difference at the start grows."
        ), False
    if period is None:
        return tr("Order: a tiny difference does not grow, but the orbit is slow to repeat."), False
    if growth == 4:
        return tr("Dead: even at r = 4, this start sticks at {x:g} for ever.", x=orbit[-1]), True
    if period == 1:
        return tr("Order: the orbit settles on one value, {x:.3f}.", x=orbit[-1]), False
    return tr("Order: the orbit settles into a cycle of {period} values.", period=period), False


def _density_panel(growth: float, orbit: np.ndarray) -> Panel:
    density, edges = np.histogram(orbit, BINS, (0, 1), density=True)
    marks: list[Mark] = [Area(edges.repeat(2), np.r_[0, density.repeat(2), 0], opacity=0.6)]
    if growth == 4:
        x = np.linspace(0.003, 0.997, 120)
        law = 1 / (np.pi * np.sqrt(x * (1 - x)))
        marks.append(Line(x, law, "ink", "1 / (π√(x(1 − x)))", size=1.3, dashed=True))
    return Panel(
        tr("{count:,} steps", count=LONG_RUN), Axis("x", 0, 1), Axis(tr("density"), 0, 6), marks
    )


def logistic_map(growth: float = 4.0, start: float = 0.3) -> Explorer:
    """Return the toy that iterates x ← r·x(1 − x) from two starts a millionth apart.

    >>> logistic_map().scene(growth=3.2).verdict
    'Order: the orbit settles into a cycle of 2 values.'
    """
    growths = Slider("growth", tr("Growth r"), GROWTHS, growth, admits=(0, 4))
    starts = Buttons("start", tr("Start"), STARTS, start, admits=(0, 0.9999))
    r, x0 = np.array(growths.values)[:, None], np.array(starts.values)
    orbits, twins = _orbits(r, x0, LONG_RUN), _orbits(r, x0 + NUDGE, STEPS)
    steps, x = np.arange(STEPS + 1), np.linspace(0, 1, 51)

    def draw(growth: float, start: float) -> Scene:
        i, j = growths.index(growth), starts.index(start)
        long, orbit, twin = orbits[:, i, j], orbits[: STEPS + 1, i, j], twins[:, i, j]
        # Each step goes up or down to the curve, then across to the diagonal.
        corners = np.r_[start, orbit.repeat(2)]
        cobweb = [
            Line([0, 1], [0, 1], "grey", size=1, dashed=True),
            Line(x, growth * x * (1 - x), "ink", "r·x(1 − x)", size=1.5),
            Line(corners[:-1], corners[1:], "blue", size=1.2, grow=True),
        ]
        pair = [
            Line(steps, twin, "orange", tr("a millionth higher"), size=1.5, dashed=True, grow=True),
            Line(steps, orbit, "blue", tr("from {start}", start=start), size=1.5, grow=True),
        ]
        panels = [
            Panel(tr("Two orbits"), Axis(tr("step"), 0, STEPS), Axis("x", 0, 1), pair),
            _density_panel(growth, long),
            Panel(
                tr("The rule"),
                Axis(tr("this x"), 0, 1),
                Axis(tr("next x"), 0, 1),
                cobweb,
                square=True,
            ),
        ]
        readout = Readout(
            tr("Step {step}: x is {x:6} and its twin is {twin:6}. They are {gap:6} apart."),
            step=steps,
            x=orbit,
            twin=twin,
            gap=np.abs(orbit - twin),
        )
        verdict, alarm = _verdict(growth, long)
        return Scene(panels, verdict, readout, alarm)

    title = tr("One line of arithmetic, from order to chaos")
    return Explorer("logistic-map", title, [growths, starts], draw, step_timeline(steps))
