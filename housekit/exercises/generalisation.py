"""Chapter 7: generalisation."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array

check_penalised_step = Check(
    lambda w, g, rate, penalty: w - rate * (g + 2 * penalty * w),
    cases=[
        (np.array([3.0, -1.0]), np.array([0.5, 2.0]), 0.1, 0.2),
        (np.array([0.5, 0.0, -4.0]), np.array([0.0, 1.0, -1.0]), 0.3, 0.05),
    ],
    mistakes={
        Phrase("You left out the penalty."): lambda w, g, rate, penalty: w - rate * g,
        Phrase("The derivative of w² is 2w."): lambda w, g, rate, penalty: (
            w - rate * (g + penalty * w)
        ),
        Phrase("The rate multiplies the penalty's gradient too."): (
            lambda w, g, rate, penalty: w - rate * g - 2 * penalty * w
        ),
        Phrase("That pushes the weights away from zero."): (
            lambda w, g, rate, penalty: w - rate * (g - 2 * penalty * w)
        ),
    },
    hint=Phrase("Add the penalty's gradient to g, and then take a plain step downhill."),
)

_KEPT = {(9, 5, 4, 5, 6, 7, 1): 2, (9, 5, 7, 6, 8, 9, 9): 1, (9, 5, 6, 4, 5, 6, 7): 3}

check_kept = Check(
    lambda losses, patience: _KEPT[tuple(losses)],
    cases=[(list(losses), 3) for losses in _KEPT],
    mistakes={
        Phrase("Training would have stopped before that epoch."): lambda losses, _: np.argmin(
            losses
        ),
        Phrase("Return the epoch, not its loss."): lambda losses, _: losses[_KEPT[tuple(losses)]],
    },
    hint=Phrase("Try it on the losses 9, 5, 7, 6, 8, 9, 9 with patience 3."),
)


def _slope(x: Array, y: Array, penalty: float) -> float:
    return float(np.mean(x * y) / (np.mean(x**2) + penalty))


def _residuals(x: Array, y: Array, fold: Array, penalty: float) -> Array:
    """Each home's, from a slope that was fitted outside its fold."""
    return np.array([_slope(x[fold != k], y[fold != k], penalty) for k in fold]) * x - y


check_cross_validation = Check(
    lambda *given: np.sqrt(np.mean(_residuals(*given) ** 2)),
    cases=[
        (np.array([1.0, 2, 3]), np.array([150.0, 200, 270]), np.arange(3), 0.25),
        (np.array([1.0, 3, 2, 4, 2]), np.array([90.0, 350, 260, 380, 170]), np.arange(5) % 2, 0.5),
    ],
    mistakes={
        Phrase("That is the training error. Fit each slope without the fold that it prices."): (
            lambda x, y, fold, penalty: np.sqrt(np.mean((_slope(x, y, penalty) * x - y) ** 2))
        ),
        Phrase("Take the square root."): lambda *given: np.mean(_residuals(*given) ** 2),
        Phrase("You left out the penalty."): (
            lambda x, y, fold, penalty: np.sqrt(np.mean(_residuals(x, y, fold, 0) ** 2))
        ),
    },
    hint=Phrase(
        "Collect one residual for every home, and take a single RMSE of them all at the end."
    ),
)
