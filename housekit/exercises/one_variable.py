"""Chapter 1: one variable."""

from collections.abc import Callable

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array, Linear, mse

_X, _Y = np.array([1.0, 2.0, 3.0]), np.array([130.0, 260.0, 360.0])
Loss = Callable[[float, float], float]

check_second_step = Check(
    [115.87, 7.3],
    mistakes={
        Phrase("You added the gradient: subtract it."): [106.13, 2.7],
        Phrase("The gradient has a factor of 2."): [113.43, 6.15],
        Phrase("That is the gradient. Now take the step."): [-97.33, -46],
        Phrase("That is the old gradient: find the new residuals first."): [122, 10],
    },
    hint=Phrase(
        "Find the three residuals of the new line, then the two derivatives, and then step."
    ),
    rtol=0,
    atol=0.04,
)


def _changes(f: Loss, w: float, b: float, nudge: float = 0.001) -> Array:
    return np.array([f(w + nudge, b), f(w, b + nudge)]) - f(w, b)


check_nudged = Check(
    lambda f, w, b: _changes(f, w, b) / 0.001,
    cases=[(lambda w, b: mse(w * _X + b, _Y), 100.0, 0.0), (lambda w, b: w * w * b, 3.0, 5.0)],
    mistakes={Phrase("Divide each change by the nudge."): _changes},
    hint=Phrase("Nudge one weight at a time, and keep the other still."),
    rtol=0.01,
)


def _stepped(w: float, b: float, x: Array, y: Array, rate: float) -> Array:
    weights = np.array([w, b])
    return weights - rate * Linear(1).gradient(weights, x[:, None], y)


check_step = Check(
    _stepped,
    cases=[(100.0, 0.0, _X, _Y, 0.05), (150.0, 20.0, _X, _Y, 0.01)],
    mistakes={
        Phrase("This step goes uphill."): lambda w, b, x, y, rate: _stepped(w, b, x, y, -rate)
    },
    hint=Phrase("Lay each line beside the equation that it stands for."),
)
