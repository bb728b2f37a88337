"""Prices against one input, made ready for a network: what the network toys share."""

from collections.abc import Iterable

import numpy as np

from housekit.display.explorer import Axis, Line
from housekit.display.toys.homes import Homes
from housekit.language import tr

MOST = 1000  # homes: every setting trains a network on them before the toy appears


class Curve:
    """Homes as they are and standardised, with their axes and the best straight line."""

    def __init__(self, homes: Homes, points: int = 41) -> None:
        self.homes = homes
        self.across, self.up = homes.axes()
        self.X, self.y = self.inputs(homes.x), (homes.y - homes.y.mean()) / homes.spread
        self.grid = np.linspace(self.across.low, self.across.high, points)
        line = np.polynomial.Polynomial.fit(homes.x, homes.y, 1)
        ends = self.grid[[0, -1]]
        self.line = Line(ends, line(ends), "grey", tr("best line"), size=1.3, dashed=True)
        self.line_rmse = float(np.sqrt(np.mean((line(homes.x) - homes.y) ** 2)))

    def inputs(self, x: np.ndarray) -> np.ndarray:
        """Return values of the input as a network sees them."""
        return (x[:, None] - self.homes.x.mean()) / self.homes.x.std()

    def prices(self, outputs: np.ndarray) -> np.ndarray:
        """Return a network's outputs as prices."""
        return self.homes.y.mean() + self.homes.spread * outputs

    def error_axis(self, curves: Iterable[np.ndarray]) -> Axis:
        """Return an axis that holds the start and the lowest point of each curve of errors."""
        ends = [end for errors in curves for end in (errors[0], errors.min())]
        least = max(min(*ends, self.line_rmse), self.homes.tolerance / 10)
        return Axis(self.homes.label("RMSE"), 0.92 * least, 1.15 * max(ends), "log")
