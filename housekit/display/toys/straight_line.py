"""Fitting price to area with a line: the problem and the panels that three toys share."""

from functools import cached_property

import numpy as np

from housekit.display.explorer import Area, Axis, Dots, Line, Mark, Panel, Readout, joined
from housekit.display.toys.homes import Homes
from housekit.display.toys.runs import Run, level
from housekit.language import tr
from housekit.models import Linear, mse, with_ones
from housekit.training import least_squares, stability_limit, sweep


class StraightLine:
    """Descent from zero on price = w·x + b, where x = (input − centre) / unit.

    If it is not ``scaled``, the input is only counted in a round unit, such as thousands.
    """

    model = Linear(inputs=1)

    def __init__(self, homes: Homes, scaled: bool = True) -> None:
        self.homes, self.scaled = homes, scaled
        self.centre = float(homes.x.mean()) if scaled else 0.0
        size = float(np.sqrt(np.mean((homes.x - self.centre) ** 2)))
        self.unit = size if scaled else 10.0 ** np.floor(np.log10(size))
        self.X = self.inputs(homes.x)
        self.best = least_squares(self.model, self.X, homes.y)
        self.least = float(self.rmse(self.best, homes.x, homes.y))
        self.limit = stability_limit(self.X)
        # The map of the weights is centred on the best, and reaches back past the start.
        self._reach = 1.2 * max(*np.abs(self.best), homes.tolerance)
        self._dots = homes.dots()

    def inputs(self, x: np.ndarray) -> np.ndarray:
        """Return values of the input as the model sees them."""
        return (x[:, None] - self.centre) / self.unit

    def rmse(self, weights: np.ndarray, x: np.ndarray, price: np.ndarray) -> np.ndarray:
        """Return the error of one line, or of a stack of lines, on some homes."""
        return np.sqrt(mse(self.model.predict(weights, self.inputs(x)), price))

    def runs(self, rates: list[float], epochs: int, batch: int | None = None) -> dict[float, Run]:
        """Descend at every rate at once."""
        rng = np.random.default_rng(0)
        swept = sweep(
            self.model, np.zeros(2), self.X, self.homes.y, rates, epochs, batch_size=batch, rng=rng
        )
        return {rate: Run.of(swept.path[:, k], swept.loss[:, k]) for k, rate in enumerate(rates)}

    def contours(self, heights: np.ndarray) -> list[Mark]:
        """Return the ellipses on which a line is so far, in RMS price, from the best one."""
        angle = np.linspace(0, 2 * np.pi, 73)
        root = np.linalg.cholesky(with_ones(self.X).T @ with_ones(self.X) / len(self.X))
        ring = np.linalg.solve(root.T, [np.cos(angle), np.sin(angle)])
        rings = [self.best[:, None] + height * ring for height in heights]
        return [
            *(Area(w, b, "blue", opacity=0.05) for w, b in rings),
            Line(*joined(rings), size=0.7, opacity=0.4),
            Dots(self.best[:1], self.best[1:], "ink", tr("best"), size=6),
        ]

    @cached_property
    def _bowl(self) -> list[Mark]:
        return self.contours(self._reach * np.arange(1, 10) / 7.5)

    def weight_axes(self, reach: float) -> tuple[Axis, Axis]:
        """Return axes for the slope and the bias, so far to either side of the best."""
        per = tr("s.d.") if self.scaled else f"{self.unit:,.10g}"
        slope = self.homes.label(tr("slope w"), per)
        if not (self.scaled or self.homes.given):
            slope = tr("slope w ($ per sq ft)")
        w, b = self.best
        return (
            Axis(slope, w - reach, w + reach),
            Axis(self.homes.label(tr("bias b")), b - reach, b + reach),
        )

    def fit_panel(self, run: Run, axes: tuple[Axis, Axis], *others: Mark) -> Panel:
        """Return the line over the homes."""
        ends = np.array([axes[0].low, axes[0].high])
        best, line = (self.model.predict(w, self.inputs(ends)) for w in (self.best, run.path))
        marks = [
            self._dots,
            *others,
            Line(
                joined([ends] * len(line)), joined(line), "orange", size=1, opacity=0.3, grow=True
            ),
            Line(ends, line, "orange", tr("model"), size=3),
            Line(ends, best, "ink", tr("best line"), size=1.2, dashed=True),
        ]
        return Panel(tr("The fit"), *axes, marks, notice=run.notice(np.arange(len(run.rmse))))

    def error_panel(self, run: Run) -> Panel:
        """Return the error by epoch."""
        epochs = np.arange(len(run.rmse))
        across = Axis(tr("epoch"), 0, epochs[-1])
        curve = Line(epochs, run.rmse, "orange", size=2.5, grow=True)
        marks = [level(across, self.least, tr("least possible")), curve]
        return Panel(
            tr("The error"), across, Axis(self.homes.label("RMSE"), 0, 1.6 * run.rmse[0]), marks
        )

    def path_panel(self, run: Run) -> Panel:
        """Return the steps over the loss contours, with both weights on one scale."""
        w, b = self.weight_axes(self._reach)
        return Panel(tr("The path downhill"), w, b, [*self._bowl, *footsteps(run)], square=True)

    def readout(self, run: Run) -> Readout:
        """Return the line and its error in words."""
        homes = self.homes
        example = 2000.0
        sentence = tr(
            "Epoch {epoch}: each square foot adds {slope}{word}, a home of 2,000 sq ft is priced "
            "at {price:price}, and the RMSE is {rmse:price}."
        )
        if homes.given:
            example = round(float(np.median(homes.x)), -int(np.floor(np.log10(homes.x.std()))))
            sentence = tr(
                "Epoch {epoch}: each unit of {name} adds {slope}{word}, a home at {example} is "
                "priced at {price:price}, and the RMSE is {rmse:price}."
            )
        decimals = 2 - round(np.log10(homes.spoken(homes.spread) / homes.x.std()))
        return homes.readout(
            run.wordings(sentence.replace("{slope}", f"{{slope:{decimals}}}"), run.epochs),
            epoch=run.epochs,
            name=homes.names[0],
            example=f"{example:,.10g}",
            slope=homes.spoken(run.path[:, 0]) / self.unit,
            price=self.model.predict(run.path, self.inputs(np.array([example])))[:, 0],
            rmse=run.rmse,
        )


def footsteps(run: Run) -> list[Mark]:
    """Return the path of two weights, with a dot for each epoch."""
    w, b = run.path.T
    return [
        Line(w, b, "orange", size=1.5, grow=True),
        Dots(w, b, "orange", tr("an epoch"), size=4.5, grow=True),
    ]
