"""The learning rate on a line from area to price."""

from housekit.display.explorer import Explorer, Scene, Timeline
from housekit.display.toys.homes import Columns, own_homes, sacramento
from housekit.display.toys.runs import rate_slider
from housekit.display.toys.straight_line import StraightLine
from housekit.display.toys.verdicts import judge
from housekit.language import tr

EPOCHS = 50


def one_variable(
    learning_rate: float = 0.1, *, x: Columns = None, y: Columns = None, unit: str = ""
) -> Explorer:
    """Return the toy in which descent fits price to standardised area.

    The homes are Sacramento's 932, or your own ``x`` and ``y``.

    >>> one_variable().scene(learning_rate=0.5).verdict
    "Converged: within 1,000 dollars of the best fit's prices after 1 epoch."
    >>> one_variable(0.5, x=[50, 90, 130], y=[310, 640, 900], unit="万").scene().verdict
    "Converged: within 1 万 of the best fit's prices after 1 epoch."
    """
    rates = rate_slider(0.001, 1.6, learning_rate, per_decade=20)
    homes = own_homes(x, y, unit) or sacramento()
    line, axes = StraightLine(homes), homes.axes(0)
    runs = line.runs(list(rates.values), EPOCHS)

    def draw(learning_rate: float) -> Scene:
        run = runs[learning_rate]
        verdict, alarm = judge(run, learning_rate, line.limit, line.least, homes)
        panels = [line.fit_panel(run, axes), line.error_panel(run), line.path_panel(run)]
        return Scene(panels, verdict, line.readout(run), alarm, run.epochs[-1])

    title = tr("Teach a line to price {homes}", homes=homes.counted)
    return Explorer("one-variable", title, [rates], draw, Timeline(tr("Epoch"), range(EPOCHS + 1)))
