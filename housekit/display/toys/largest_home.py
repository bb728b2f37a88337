"""How one very large home holds back a line that is trained on inputs scaled to [0, 1]."""

import numpy as np

from housekit.display.explorer import Axis, Buttons, Dots, Explorer, Line, Panel, Scene, Slider
from housekit.estimators.scaling import Scale
from housekit.language import Phrase, tr
from housekit.models import Linear
from housekit.training import Descent, Stopping, least_squares, train

_SCALINGS: dict[str, str] = {Phrase("0 to 1"): "unit", Phrase("standardised"): "standard"}


def largest_home(area: float = 700, scaling: str = "0 to 1") -> Explorer:
    """Return the toy that trains on invented homes, of which the reader sizes the largest."""
    rng = np.random.default_rng(0)
    flats = rng.uniform(30, 130, 39)
    prices = (7.5 * flats - 50) * rng.normal(1, 0.15, 39)
    line, stops = Linear(inputs=1), [130.0, 150, 200, 250, 300, 400, 500, 600, 700]
    areas = Slider("area", tr("Largest home (m²)"), stops, area, admits=(130, 100_000))
    widest = 8 / 7 * areas.values[-1]
    axes = Axis(tr("area (m²)"), 0, widest), Axis(tr("price (10,000 yuan)"), 0, 7.5 * widest)

    def draw(area: float, scaling: str) -> Scene:
        X, y = np.append(flats, area)[:, None], np.append(prices, 7.5 * area - 50)
        across, up = (Scale.of(rows, _SCALINGS[scaling]) for rows in (X, y))
        rows = across.apply(X), up.apply(y)
        # As far as the 10,000 steps of 0.0005 in the 2021 paper go, in fewer and longer strides.
        reached = train(line, line.initial(), *rows, Descent(0.01), Stopping(500)).weights
        best, ends = least_squares(line, *rows), np.array([[0.0], [widest]])
        ours, exact = (up.undo(line.predict(w, across.apply(ends))) for w in (reached, best))
        marks = [
            Dots(X[:, 0], y, "blue", tr("invented homes"), size=6, opacity=0.6),
            Line(ends[:, 0], exact, "grey", tr("best line"), dashed=True),
            Line(ends[:, 0], ours, "orange", tr("after training")),
        ]
        panel = Panel(tr("The fit"), *axes, marks)
        return Scene(
            [panel],
            tr("Training reaches {share:.0%} of the right slope.", share=reached[0] / best[0]),
        )

    controls = [areas, Buttons("scaling", tr("Scaling"), list(_SCALINGS), scaling)]
    return Explorer("largest-home", tr("Add one mansion to 39 flats"), controls, draw)
