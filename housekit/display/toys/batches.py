"""The batch size, and the noise that it brings."""

from dataclasses import replace

import numpy as np

from housekit.display.explorer import Axis, Dots, Explorer, Line, Panel, Scene, Slider, Timeline
from housekit.display.toys.homes import Columns, own_homes, sacramento
from housekit.display.toys.runs import Run, level, rate_slider
from housekit.display.toys.straight_line import StraightLine, footsteps
from housekit.display.toys.verdicts import gap, judge
from housekit.language import tr

EPOCHS = 30
MOST = 500  # homes, of which a fifth are held back


def _judge_noise(run: Run, line: StraightLine, batch_size: int) -> tuple[str, bool]:
    if run.lost is not None:
        return run.diverged(), True
    homes = line.homes
    late, steps = run.rmse[-10:], -(-len(homes.y) // batch_size)
    if late.max() > run.rmse[0]:
        return tr("Unstable: single batches throw the line further off than it began."), True
    gaps = gap(run, line.least)[-10:]
    if gaps[-1] > homes.tolerance and (np.diff(gaps) <= 0).all():
        return tr(
            "Crawling: at {steps} steps an epoch, {gap} short of the best line.",
            steps=steps,
            gap=homes.say(gaps[-1]),
        ), False
    wander = np.sqrt(np.mean(gaps**2))
    word = tr("Noisy") if wander > 5 * homes.tolerance else tr("Settled")
    return tr(
        "{state}: at {steps} steps an epoch, the last ten epochs' prices stray about {gap} from "
        "the best line's.",
        state=word,
        steps=steps,
        gap=homes.say(wander, -1),
    ), False


def batches(
    learning_rate: float = 0.03,
    batch_size: int = 20,
    *,
    x: Columns = None,
    y: Columns = None,
    unit: str = "",
) -> Explorer:
    """Return the toy in which mini-batches fit 400 Sacramento homes, with 100 more held back.

    Of your own ``x`` and ``y``, too, a fifth are held back.
    """
    rates = rate_slider(0.001, 1.6, learning_rate, per_decade=5)
    homes = own_homes(x, y, unit, MOST, fewest=10) or sacramento()
    order = np.random.default_rng(0).permutation(len(homes.y))[:MOST]
    train, held = np.split(order, [len(order) * 4 // 5])
    stops = [size for size in (1, 5, 20, 100) if size < len(train)] + [len(train)]
    sizes = Slider("batch_size", tr("Batch size"), stops, batch_size, admits=(1, np.inf))
    line, axes = StraightLine(replace(homes, X=homes.X[train], y=homes.y[train])), homes.axes(0)
    runs = {size: line.runs(list(rates.values), EPOCHS, size) for size in sizes.values}
    held_back = Dots(homes.x[held], homes.y[held], "green", tr("held back"), size=3.5, opacity=0.7)
    epochs, time = np.arange(EPOCHS + 1), Axis(tr("epoch"), 0, EPOCHS)
    # The noise of small batches is in proportion to the error that no line can remove.
    noise = max(line.least, homes.tolerance)
    rings, near = line.contours(noise * np.arange(1, 8) / 20), line.weight_axes(noise / 4)

    def draw(learning_rate: float, batch_size: int) -> Scene:
        run = runs[batch_size][learning_rate]
        validation = line.rmse(run.path, homes.x[held], homes.y[held])
        errors = [
            level(time, line.least),
            Line(epochs, validation, "green", tr("validation"), dashed=True, grow=True),
            Line(epochs, run.rmse, "orange", tr("training"), size=2.5, grow=True),
        ]
        least = min(noise, float(line.rmse(line.best, homes.x[held], homes.y[held])) + noise / 10)
        up = Axis(homes.label("RMSE"), 0.75 * least, 1.2 * max(run.rmse[0], validation[0]), "log")
        panels = [
            line.fit_panel(run, axes, held_back),
            Panel(tr("The error"), time, up, errors),
            line.path_panel(run),
            Panel(tr("A close-up"), *near, [*rings, *footsteps(run)], square=True),
        ]
        verdict, alarm = (
            judge(run, learning_rate, line.limit, line.least, homes)
            if batch_size >= len(train)
            else _judge_noise(run, line, batch_size)
        )
        return Scene(panels, verdict, line.readout(run), alarm, run.epochs[-1])

    title = homes.title(tr("Learn from a few homes at a time"))
    return Explorer(
        "batches", title, [rates, sizes], draw, Timeline(tr("Epoch"), range(EPOCHS + 1))
    )
