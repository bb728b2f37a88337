"""What to call a run of full-batch descent on a linear model, whose limit is known exactly."""

import math

import numpy as np

from housekit.display.toys.homes import Homes
from housekit.display.toys.runs import Run
from housekit.language import tr


def gap(run: Run, least: float) -> np.ndarray:
    """Return the RMS distance of each epoch's prices from the best fit's, whose RMSE is ``least``.

    The best fit's residuals are orthogonal to any change of weights, so Pythagoras applies.
    """
    return np.sqrt(np.maximum(run.rmse**2 - least**2, 0))


def judge(run: Run, rate: float, limit: float, least: float, homes: Homes) -> tuple[str, bool]:
    """Return the verdict, and whether it is a failure."""
    if math.isclose(rate, limit):
        return tr("On the limit: each step leaps to the far wall of the valley, for ever."), True
    if run.lost is not None:
        return run.diverged(), True
    if rate > limit:
        return tr(
            "Diverging: above the limit of {limit:.3g}, each step overshoots by more than the "
            "last. Lower the learning rate.",
            limit=limit,
        ), True
    gaps = gap(run, least)
    close = np.flatnonzero(gaps <= homes.tolerance)
    if close.size:
        progress = tr(
            "within {gap} of the best fit's prices after {epochs:count epoch}.",
            gap=homes.say(homes.tolerance, 1),
            epochs=close[0],
        )
    else:
        progress = tr(
            "still {gap} from the best fit's prices after {epochs} epochs.",
            gap=homes.say(gaps[-1]),
            epochs=run.epochs[-1],
        )
    # Beyond half the limit, a step across the steepest direction passes the valley's floor.
    if rate > limit / 2 * (1 + 1e-9):
        return tr("Overshooting, by less each time: {progress}", progress=progress), False
    if close.size:
        return tr("Converged: {progress}", progress=progress), False
    return tr("Crawling: {progress}", progress=progress), False
