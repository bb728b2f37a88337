"""The L2 penalty, from overfitting to underfitting."""

from dataclasses import replace

import numpy as np

from housekit.display.explorer import Axis, Buttons, Dots, Explorer, Line, Panel, Scene, log_slider
from housekit.display.toys.curve import MOST, Curve
from housekit.display.toys.homes import Columns, Homes, boston, own_homes
from housekit.display.toys.runs import seed_control
from housekit.language import tr
from housekit.models import Network, mse
from housekit.training import LevenbergMarquardt, Stopping, train

TRAINING = 30
_MODEL = Network(inputs=1, hidden=(10,))


class _Sample:
    """A few of the homes, a network trained on them at each penalty, and its two errors."""

    def __init__(self, homes: Homes, seed: int, penalties: list[float]) -> None:
        rng = np.random.default_rng(seed)
        parts = np.split(rng.permutation(len(homes.y)), [min(TRAINING, len(homes.y) // 2)])
        self.known, self.held = (replace(homes, X=homes.X[rows], y=homes.y[rows]) for rows in parts)
        if not (np.ptp(self.known.x) and np.ptp(self.known.y)):
            raise ValueError(tr("A sample of these homes hardly varies: give more varied ones."))
        self._curve = curve = Curve(self.known)
        start, rules = _MODEL.initial(rng), (LevenbergMarquardt(penalty=p) for p in penalties)
        self.weights = np.array(
            [train(_MODEL, start, curve.X, curve.y, rule, Stopping(100)).weights for rule in rules]
        )
        self.training, self.validation = (
            np.sqrt(mse(self.prices(part.x), part.y)) for part in (self.known, self.held)
        )

    def prices(self, x: np.ndarray) -> np.ndarray:
        """Return each network's prices for these values of the input."""
        return self._curve.prices(_MODEL.predict(self.weights, self._curve.inputs(x)))


def penalty(
    penalty: float = 1e-6, seed: int = 0, *, x: Columns = None, y: Columns = None, unit: str = ""
) -> Explorer:
    """Return the toy in which an L2 penalty restrains a 1-10-1 network on Boston's LSTAT and price.

    Thirty tracts train, standardised, and the other 476 are held back. Of your own ``x`` and ``y``,
    at most half train.
    """
    slider = log_slider("penalty", tr("Penalty λ"), 1e-6, 1, penalty, per_decade=2)
    seeds, penalties = seed_control(Buttons, tr("Sample (seed)"), 3, seed), list(slider.values)
    slider = replace(slider, texts=[np.format_float_positional(p, trim="-") for p in penalties])
    homes = own_homes(x, y, unit, MOST, fewest=10) or boston()
    curve = Curve(homes, points=301)
    samples = {number: _Sample(homes, number, penalties) for number in seeds.values}
    ticks = {1e-6: "0.000001", 1e-4: "0.0001", 0.01: "0.01", 1: "1"}
    across = Axis(tr("penalty λ"), penalties[0] / 2, penalties[-1] * 2, "log", ticks)
    up = Axis(homes.label("RMSE"), 0, 2 * homes.spread)

    def draw(penalty: float, seed: int) -> Scene:
        sample, k = samples[seed], penalties.index(penalty)
        training, validation = sample.training, sample.validation
        fit = [
            Dots(sample.held.x, sample.held.y, "green", tr("held back"), size=3, opacity=0.3),
            Line(curve.grid, sample.prices(curve.grid)[k], "orange", size=2.5),
            Dots(sample.known.x, sample.known.y, "blue", tr("training"), size=6),
        ]
        here = np.minimum([training[k], validation[k]], 0.98 * up.high)
        errors = [
            Line(penalties, training, "blue", tr("training")),
            Line(penalties, validation, "green", tr("held back"), dashed=True),
            Dots([penalty] * 2, here, "orange", tr("this penalty"), size=9),
        ]
        best = int(validation.argmin())
        state = tr("Too light") if k < best else tr("Too heavy")
        if validation[k] <= 1.05 * validation[best]:
            state = tr("About right")
        verdict = tr(
            "{state}: the RMSE is {training} on the training {noun} and {validation} on those "
            "held back. The largest weight is {weight:.1f}.",
            state=state,
            training=homes.say(training[k]),
            noun=homes.noun,
            validation=homes.say(validation[k]),
            weight=np.abs(sample.weights[k]).max(),
        )
        panels = [
            Panel(tr("The fit"), curve.across, curve.up, fit),
            Panel(tr("The errors"), across, up, errors),
        ]
        return Scene(panels, verdict)

    return Explorer("penalty", homes.title(tr("Restrain a network")), [slider, seeds], draw)
