"""Chapter 3: several variables."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array, Linear

_rng = np.random.default_rng(0)
_CASES = [
    (np.arange(6.0), _rng.normal(size=(8, 5)), _rng.uniform(100, 400, 8)),
    (np.array([100.0, 10, 5]), np.array([[1.0, 2], [2, 3], [3, 5]]), np.array([130.0, 260, 360])),
]


def _gradient(w: Array, X: Array, y: Array) -> Array:
    return Linear(X.shape[1]).gradient(w, X, y)


check_gradient = Check(
    _gradient,
    cases=_CASES,
    mistakes={
        Phrase("Divide by the number of homes."): lambda w, X, y: len(y) * _gradient(w, X, y),
        Phrase("The bias needs a derivative too."): lambda w, X, y: _gradient(w, X, y)[:-1],
    },
    hint=Phrase("Find the residuals first. Each derivative then needs them and one column."),
)


def _without_ones(w: Array, X: Array, y: Array) -> Array:
    X0 = np.column_stack([X, np.zeros(len(y))])
    return 2 / len(y) * X0.T @ (X0 @ w - y)


check_looped = Check(
    _gradient,
    cases=_CASES,
    mistakes={
        Phrase("Print inputs and total in the loop: each shows a slip."): lambda w, X, y: (
            _without_ones(w, X[-1:], y[-1:]) / len(y)
        ),
        Phrase("The bias is right now, but only the last home counts."): lambda w, X, y: (
            _gradient(w, X[-1:], y[-1:]) / len(y)
        ),
        Phrase("Every home counts now, but the bias can never move."): _without_ones,
    },
    hint=Phrase("Print inputs and total at each turn of the loop."),
)
