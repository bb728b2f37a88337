"""How large a learning rate can be, and what to say when one was too large."""

import numpy as np

from housekit.language import tr
from housekit.models import Array, Linear, Model

_SAMPLE = 256


class DivergenceError(ValueError):
    """Training made the loss grow: the learning rate is too large."""


def stability_limit(X: Array) -> float:
    """The learning rate above which gradient descent on a line diverges.

    >>> stability_limit(np.array([[-2.0], [2.0]]))
    0.25
    """
    steepest = curvatures(X).max()
    return float(1 / steepest)


def curvatures(X: Array) -> Array:
    """The bowl's curvature along each eigenvector: the eigenvalues of XᵀX / N, rising.

    Each is half the loss's second derivative in that direction. X is given without its column of
    ones, which is counted here.
    """
    X = np.asarray(X, float)
    mean = X.mean(axis=0)[:, None]
    return np.linalg.eigvalsh(np.block([[X.T @ X / len(X), mean], [mean.T, 1.0]]))


def safe_rate(
    model: Model,
    weights: Array,
    X: Array,
    batch_size: int | None = None,
    momentum: float = 0.0,
    penalty: float = 0.0,
) -> float:
    """Half the stability limit at these weights, and less for small batches.

    Near given weights a network behaves like a line whose inputs are the rows of its Jacobian.
    A batch can be steeper than the whole table by its most extreme row's share, and momentum
    repeats that batch's step 1 / (1 - β) times over. A penalty steepens every direction.
    """
    if isinstance(model, Linear):
        steepness, extreme = 1 / stability_limit(X), np.vecdot(X, X).max() + 1
    else:
        J = model.jacobian(weights, X[:: -(-len(X) // _SAMPLE)])
        steepness, extreme = np.linalg.norm(J, 2) ** 2 / len(J), np.vecdot(J, J).max()
    if batch_size is not None and batch_size < len(X):
        steepness += extreme / batch_size / (1 - momentum)
    return float(0.5 / (steepness + penalty))


def divergence(learning_rate: float, safe: float) -> DivergenceError:
    """The error for a run that blew up, with a rate to try instead."""
    return DivergenceError(
        tr(
            "Training diverged: the loss grows at learning_rate={learning_rate:g}. Try "
            "learning_rate={safe:.2g}.",
            learning_rate=learning_rate,
            safe=min(safe, learning_rate / 3),
        )
    )
