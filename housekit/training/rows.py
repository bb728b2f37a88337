"""What a trainer is given, as arrays of decimal numbers that fit the model."""

import numpy as np
from numpy.typing import ArrayLike

from housekit.language import tr
from housekit.models import Array, Model


def finite_numbers(values: ArrayLike, name: str) -> Array:
    """Lists, pandas objects and whole numbers as an array of floats; 32-bit ones stay so."""
    array = np.asarray(values)
    try:
        array = array if array.dtype.kind == "f" else array.astype(float)
    except (TypeError, ValueError):
        raise ValueError(
            tr("{name} must hold only numbers. A recipe can encode text.", name=name)
        ) from None
    if not np.isfinite(array).all():
        raise ValueError(
            tr("There are gaps or infinities in {name}. Fill them, as a recipe does.", name=name)
        )
    return array


def checked_rows(
    model: Model, X: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("X", "y")
) -> tuple[Array, Array]:
    """X and y, or a ValueError that says, under these names, what is wrong with them."""
    X, y = finite_numbers(X, names[0]), finite_numbers(y, names[1])
    if X.ndim != 2 or y.shape != (len(X),) or not len(X):
        raise ValueError(
            tr(
                "{name} must be rows × inputs and y one price for each row, "
                "not {shape} and {y_shape}.",
                name=names[0],
                shape=X.shape,
                y_shape=y.shape,
            )
        )
    if X.shape[1] != (inputs := getattr(model, "inputs", X.shape[1])):
        raise ValueError(
            tr(
                "The model takes {inputs} inputs, but {name} has {given} columns.",
                inputs=inputs,
                name=names[0],
                given=X.shape[1],
            )
        )
    return X, y
