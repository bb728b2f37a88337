"""The second project: a network, from its initialisation to a trained model."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from housekit.display import Check
from housekit.language import Phrase, tr
from housekit.models import Array, Linear, Network, mse
from housekit.tables.bundled import bundled_columns
from housekit.training import least_squares


class _ListCheck(Check):
    """The check of a function that returns a list of arrays, which differ in shape."""

    def _fault(self, answer: Any, case: tuple[Any, ...]) -> str | None:
        right = self.expected(*deepcopy(case))
        try:
            given = [np.asarray(array, dtype=float) for array in answer(*deepcopy(case))]
        except Exception:
            # A blank, an error or no list at all: the check of one array has words for each.
            return Check(lambda *_: right[0])._fault(answer, case)
        for advice, known in [(None, self.expected), *self.mistakes.items()]:
            arrays = known(*deepcopy(case))
            if len(arrays) == len(given) and all(map(self._same, given, arrays)):
                return advice
        if len(given) != len(right):
            return tr(
                "Return a list of {right} arrays: yours has {given} entries.",
                right=len(right),
                given=len(given),
            )
        n = list(map(self._same, given, right)).index(False)
        fault = self._diagnose(given[n], right[n])
        return tr("Look at array {n} of your list. {fault}", n=n, fault=fault)


def _initialise(
    sizes: list[int], rng: np.random.Generator, biases: int = 1, power: float = 0.5, extra: int = 0
) -> list[Array]:
    return [rng.normal(size=(n + biases, k)) / (n + extra) ** power for n, k in pairwise(sizes)]


_rng = np.random.default_rng(0)
_SIZES = [[3, 5, 1], [2, 4, 3, 1]]
_CASES = [
    (_initialise(sizes, _rng), _rng.normal(size=(7, sizes[0])), _rng.normal(size=7))
    for sizes in _SIZES
]

check_initialise = _ListCheck(
    _initialise,
    cases=[(sizes, np.random.default_rng(1)) for sizes in _SIZES],
    mistakes={
        Phrase("Each layer needs one more row, for its biases."): partial(_initialise, biases=0),
        Phrase("Divide by the square root of the layer's inputs."): partial(_initialise, power=0),
        Phrase("Divide by the square root of the inputs, not their number."): partial(
            _initialise, power=1
        ),
        Phrase("The biases' row does not count as an input."): partial(_initialise, extra=1),
    },
    hint=Phrase("Draw each layer from the rng that you are given, in one call, first layer first."),
)


def _network(layers: list[Array]) -> tuple[Network, list[tuple[Array, Array]]]:
    hidden = tuple(layer.shape[1] for layer in layers[:-1])
    return Network(len(layers[0]) - 1, hidden), [(layer[:-1], layer[-1]) for layer in layers]


def _forward(layers: list[Array], X: Array) -> list[Array]:
    network, pairs = _network(layers)
    signals, predicted = network.forward(pairs, X)
    return [*signals, predicted[:, None]]


check_forward = _ListCheck(
    _forward,
    cases=[case[:2] for case in _CASES],
    mistakes={
        Phrase("The list starts with X itself."): lambda *a: _forward(*a)[1:],
        Phrase("The list ends with the predictions."): lambda *a: _forward(*a)[:-1],
        Phrase("Return every signal, not just the predictions."): lambda *a: _forward(*a)[-1],
        Phrase("The last layer has no tanh."): lambda *a: [
            *_forward(*a)[:-1],
            np.tanh(_forward(*a)[-1]),
        ],
        Phrase("Add the biases, layer[-1]."): lambda layers, X: _forward(
            [np.vstack([layer[:-1], 0 * layer[-1]]) for layer in layers], X
        ),
    },
    hint=Phrase("Each layer takes the latest signal in the list, and all but the last apply tanh."),
)


def _backward(
    layers: list[Array], signals: list[Array], y: Array, seen: Callable = np.asarray
) -> list[Array]:
    """The error terms, if the derivative of tanh is taken at ``seen(h)``."""
    network, pairs = _network(layers)
    delta = network.blame(signals[-1][:, 0] - y)
    return network.backward(pairs, [*map(seen, signals)], delta)


check_backward = _ListCheck(
    _backward,
    cases=[(layers, _forward(layers, X), y) for layers, X, y in _CASES],
    mistakes={
        Phrase("The list should start with the first layer."): lambda *a: _backward(*a)[::-1],
        Phrase("The loss is a mean: divide by the number of tracts."): lambda layers, signals, y: [
            len(y) * delta for delta in _backward(layers, signals, y)
        ],
        Phrase("Multiply by the derivative of tanh too."): partial(_backward, seen=np.zeros_like),
        Phrase("A signal has been through tanh already: use 1 - H**2."): partial(
            _backward, seen=np.tanh
        ),
    },
    hint=Phrase("Going back through layer n takes its weights, and the signal that enters it."),
)


def _gradient(layers: list[Array], X: Array, y: Array) -> list[Array]:
    network, _ = _network(layers)
    flat = network.gradient(np.concatenate(layers, axis=None), X, y)
    return [np.vstack(pair) for pair in network.layers(flat)]


check_gradient = _ListCheck(
    _gradient,
    cases=_CASES,
    mistakes={
        Phrase("The biases need a row too."): lambda *a: [g[:-1] for g in _gradient(*a)],
        Phrase("The biases' row goes last."): lambda *a: [
            np.roll(g, 1, axis=0) for g in _gradient(*a)
        ],
        Phrase("Add up the biases' error terms: the 1/N is in them already."): (
            lambda layers, X, y: [
                np.vstack([g[:-1], g[-1] / len(y)]) for g in _gradient(layers, X, y)
            ]
        ),
    },
    hint=Phrase("Pair each layer's error terms with the signal that enters that layer."),
)


def _train(layers: list[Array], X: Array, y: Array, rate: float, epochs: int) -> list[Array]:
    for _ in range(epochs):
        layers = [w - rate * g for w, g in zip(layers, _gradient(layers, X, y), strict=True)]
    return layers


check_train = _ListCheck(
    _train,
    cases=[(*_CASES[0], 0.1, 5), (*_CASES[1], 0.03, 2)],
    mistakes={
        Phrase("The layers have not changed: keep the result of each step."): lambda layers, *_: (
            layers
        ),
        Phrase("That is one epoch: return after the loop."): lambda layers, X, y, rate, n: _train(
            layers, X, y, rate, 1
        ),
        Phrase("Subtract the gradient."): lambda layers, X, y, rate, n: _train(
            layers, X, y, -rate, n
        ),
        Phrase("Find the gradient afresh in every epoch."): lambda layers, X, y, rate, n: _train(
            layers, X, y, rate * n, 1
        ),
    },
    hint=Phrase("In each epoch, find the whole gradient first, and then move every layer."),
)


def _curve(X: Array) -> Array:
    return 30 + ((X[:, 0] - 200) / 30) ** 2


def _true_prices(X_train: Array, y_train: Array, X_new: Array, rng: Any) -> Array:
    return _curve(X_new)


# No line fits these prices, and any sound network does, whatever its start.
_tracts = np.linspace(100, 300, 40)[:, None]

check_price_tracts = Check(
    _true_prices,
    cases=[(_tracts, _curve(_tracts), np.array([[120.0], [150], [200]]), np.random.default_rng(0))],
    mistakes={
        Phrase("Return one row of prices, of shape (M,): take [:, 0]."): lambda *a: _curve(a[2])[
            :, None
        ],
    },
    hint=Phrase(
        "The check's prices lie along a curve, from 30 to 41. Print yours, and go through the "
        "five steps: which is missing?"
    ),
    rtol=0.03,
)


def score(price_tracts: Callable[..., Any], splits: int) -> None:
    """Print a pricing function's RMSE on a fifth of Boston's tracts, beside two baselines."""
    columns = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT MEDV"
    tracts = bundled_columns("boston", *columns.split()).T
    X, y, line = tracts[:, :-1], tracts[:, -1], Linear(12)
    for seed in range(splits):
        rng = np.random.default_rng(seed)
        test, train = np.split(rng.permutation(len(y)), [len(y) // 5])
        yours = price_tracts(X[train], y[train], X[test], rng)
        if np.shape(yours) != test.shape:
            return
        exact = line.predict(least_squares(line, X[train], y[train]), X[test])
        errors = [mse(prices, y[test]) ** 0.5 for prices in (y[train].mean(), exact, yours)]
        if not seed:
            print(tr("Test RMSE in 1,000 dollars\nsplit  average  line  yours"))
        print("{:5} {:8.1f} {:5.1f} {:6.1f}".format(seed, *errors))
