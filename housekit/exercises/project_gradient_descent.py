"""The first project: gradient descent, from the loss to a trained model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from housekit.display import Check
from housekit.exercises.several_variables import check_gradient
from housekit.language import Phrase, tr
from housekit.models import Array, Linear, mse
from housekit.tables.bundled import bundled_columns
from housekit.training import least_squares

_THREE = (
    np.array([100.0, 10, 5]),
    np.array([[1.0, 2], [2, 3], [3, 5]]),
    np.array([130.0, 260, 360]),
)
_rng = np.random.default_rng(0)
_SEVEN = (_rng.normal(size=5), _rng.normal(size=(7, 4)), _rng.uniform(100, 400, 7))
_CASES = [_THREE, _SEVEN]


def _predict(w: Array, X: Array) -> Array:
    return Linear(X.shape[1]).predict(w, X)


def _gradient(w: Array, X: Array, y: Array) -> Array:
    return Linear(X.shape[1]).gradient(w, X, y)


check_predict = Check(
    _predict,
    cases=[case[:2] for case in _CASES],
    mistakes={
        Phrase("Add the bias, w[-1]."): lambda w, X: X @ w[:-1],
        Phrase("The bias is the last of the weights, not the first."): lambda w, X: (
            X @ w[1:] + w[0]
        ),
        Phrase("Add up along each row: use @ in place of *."): lambda w, X: X * w[:-1] + w[-1],
    },
    hint=Phrase("Each home's price is the dot product of its row with w[:-1], plus the bias."),
)

check_loss = Check(
    lambda w, X, y: mse(_predict(w, X), y),
    cases=_CASES,
    mistakes={
        Phrase("Take the mean, not the sum."): lambda w, X, y: len(y) * mse(_predict(w, X), y),
        Phrase("That is the RMSE: leave out the root."): lambda w, X, y: (
            mse(_predict(w, X), y) ** 0.5
        ),
        Phrase("Square first, and then average."): lambda w, X, y: np.mean(_predict(w, X) - y) ** 2,
    },
    hint=Phrase("Find the residuals, square them, and take the mean."),
)

check_derivatives = replace(
    check_gradient,
    mistakes={
        **check_gradient.mistakes,
        Phrase("The bias's derivative goes last."): lambda w, X, y: np.roll(_gradient(w, X, y), 1),
        Phrase("A residual is the prediction minus the price."): lambda w, X, y: (
            -_gradient(w, X, y)
        ),
    },
    hint=Phrase(
        "Each feature needs the residuals and its own column. The bias needs only the residuals."
    ),
)


def _step(w: Array, X: Array, y: Array, rate: float) -> Array:
    return w - rate * _gradient(w, X, y)


def _descend(w: Array, X: Array, y: Array, rate: float, steps: int) -> Array:
    for _ in range(steps):
        w = _step(w, X, y, rate)
    return w


check_one_step = Check(
    _step,
    cases=[(*_THREE, 0.015), (*_SEVEN, 0.1)],
    mistakes={
        Phrase("This step goes uphill."): lambda w, X, y, rate: _step(w, X, y, -rate),
        Phrase("Multiply the gradient by the rate."): lambda w, X, y, rate: _step(w, X, y, 1),
        Phrase("That is the change. Return the new weights."): lambda w, *rest: _step(w, *rest) - w,
    },
    hint=Phrase("Subtract the rate times the gradient from the weights."),
)

check_descend = Check(
    _descend,
    cases=[(*_THREE, 0.015, 3), (*_SEVEN, 0.1, 8)],
    mistakes={
        Phrase("That is one step. Keep each result, and return after the loop."): (
            lambda w, X, y, rate, steps: _step(w, X, y, rate)
        ),
        Phrase("The weights have not changed: keep the result of each step."): lambda w, *_: w,
        Phrase("That is one step too few."): lambda w, X, y, rate, steps: _descend(
            w, X, y, rate, steps - 1
        ),
        Phrase("Find the gradient afresh at every step."): lambda w, X, y, rate, steps: _step(
            w, X, y, rate * steps
        ),
        Phrase("Start from the w that you are given."): lambda w, *rest: _descend(0 * w, *rest),
    },
    hint=Phrase("Each step starts from the weights that the one before returned."),
)


def _standardise(X: Array, X_train: Array, axis: int | None = 0, ddof: int = 0) -> Array:
    return (X - X_train.mean(axis=axis)) / X_train.std(axis=axis, ddof=ddof)


check_standardise = Check(
    _standardise,
    cases=[(np.array([[4.0, 4], [6, 5]]), _THREE[1]), (_SEVEN[1][:3], _SEVEN[1][3:])],
    mistakes={
        Phrase("Take the average and deviation from X_train."): lambda X, X_train: _standardise(
            X, X
        ),
        Phrase("Each column needs its own average and deviation: use axis=0."): partial(
            _standardise, axis=None
        ),
        Phrase("This book's deviation divides by N: leave out ddof."): partial(
            _standardise, ddof=1
        ),
        Phrase("Subtract before you divide: use brackets."): lambda X, X_train: (
            X - X_train.mean(axis=0) / X_train.std(axis=0)
        ),
    },
    hint=Phrase(
        "Subtract each training column's average, and then divide by its standard deviation."
    ),
)


def _epoch(w: Array, X: Array, y: Array, rate: float, size: int, order: Array) -> Array:
    for start in range(0, len(order), size):
        rows = order[start : start + size]
        w = _step(w, X[rows], y[rows], rate)
    return w


check_epoch = Check(
    _epoch,
    cases=[(*_SEVEN, 0.1, 3, np.array([4, 0, 6, 2, 5, 1, 3])), (*_THREE, 0.01, 1, np.arange(3))],
    mistakes={
        Phrase("Take the homes in the order given."): lambda w, X, y, rate, size, order: _epoch(
            w, X, y, rate, size, np.sort(order)
        ),
        Phrase("The last batch is short, but it needs a step too."): (
            lambda w, X, y, rate, size, order: _epoch(
                w, X, y, rate, size, order[: len(y) // size * size]
            )
        ),
        Phrase("That is one batch. Keep each result, and return after the loop."): (
            lambda w, X, y, rate, size, order: _epoch(w, X, y, rate, size, order[:size])
        ),
        Phrase("Each home needs its own price: pick the same rows of X and y."): (
            lambda w, X, y, rate, size, order: _epoch(w, X[order], y, rate, size, np.sort(order))
        ),
    },
    hint=Phrase(
        "Print each batch's row numbers: together they should be order, with none left out."
    ),
)


def _exact(X_train: Array, y_train: Array, X_new: Array, rng: Any = None) -> Array:
    return _predict(least_squares(Linear(X_train.shape[1]), X_train, y_train), X_new)


def _unscaled(X_train: Array, y_train: Array, X_new: Array, rng: Any) -> Array:
    return _exact(_standardise(X_train, X_train), y_train, X_new)


# Prices that lie exactly on a plane leave SGD no noise, so every way to shuffle ends alike.
_homes = np.column_stack([_rng.uniform(600, 3000, 400), _rng.integers(1, 6, 400)])
_large = np.array([[2400.0, 3], [2600, 5], [3000, 4]])

check_price_homes = Check(
    _exact,
    cases=[(_homes, _homes @ [0.14, -10] + 50, _large, np.random.default_rng(0))],
    mistakes={
        Phrase("Standardise the new homes too."): _unscaled,
        Phrase("Standardise the new homes by the training set, not by themselves."): (
            lambda X_train, y_train, X_new, rng: _unscaled(
                X_train, y_train, _standardise(X_new, X_new), rng
            )
        ),
        Phrase("Price the new homes, not the training set."): lambda X_train, y_train, X_new, rng: (
            y_train
        ),
    },
    hint=Phrase(
        "Print the training loss after each epoch. On the check's homes it should fall to zero."
    ),
    rtol=0.01,
)


def score(price_homes: Callable[..., Any], features: Sequence[str], seed: int) -> None:
    """Print a pricing function's RMSE on a fifth of Sacramento's homes, beside two others."""
    columns = bundled_columns("sacramento", *features, "price")
    X, y = columns[:-1].T, columns[-1] / 1000
    # The shuffle of scikit-learn's train_test_split, so that a seed means what it did in chapter 3.
    test, train = np.split(np.random.RandomState(seed).permutation(len(y)), [-(-len(y) // 5)])
    yours = price_homes(X[train], y[train], X[test], np.random.default_rng(seed))

    def rmse(prices: Array) -> Array:
        return 1000 * np.sqrt(mse(prices, y[test]))

    print(tr("RMSE on {homes} test homes, in dollars", homes=len(test)))
    print(tr("  the average price {rmse:7,.0f}", rmse=rmse(y[train].mean())))
    print(tr("  least squares     {rmse:7,.0f}", rmse=rmse(_exact(X[train], y[train], X[test]))))
    if np.shape(yours) == test.shape:
        print(tr("  your model        {rmse:7,.0f}", rmse=rmse(yours)))
