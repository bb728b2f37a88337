"""An error landscape with two genes, so that it can be drawn as a map."""

from functools import cache

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from housekit.display.explorer import Area, Dots, Line, Mark, joined
from housekit.display.toys.homes import boston
from housekit.language import tr

BOUNDS = (-3.0, 3.0)
_tracts = cache(boston)


def _steps(genes: np.ndarray, share: np.ndarray) -> np.ndarray:
    first, second = 12 + 4 * genes.T[:, :, None]
    return -9 * np.tanh((share - first) / 2.5) - 5 * np.tanh((share - second) / 2.5)


def prices(genes: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Return each individual's prices, in thousands of dollars, at some values of LSTAT."""
    tracts = _tracts()
    bias = np.mean(tracts.y - _steps(genes, tracts.x), axis=1, keepdims=True)
    return bias + _steps(genes, share)


def landscape(genes: ArrayLike) -> np.ndarray:
    """Return the RMSE, in thousands of dollars, of each row of two genes between −3 and 3.

    The model is a network from Boston's LSTAT to its price, with two tanh neurons: a large step
    down and a small one. Each gene places one step, at LSTAT = 12 + 4·gene. The output bias makes
    the mean price right, and the other weights are frozen. There are two valleys, and flat high
    ground in the corners. The shallow valley is constructed: with every weight free, training goes
    from both to the same network.

    >>> landscape([[-1.7, 0.8], [-1.2, -2.3], [3.0, 3.0]]).round(1).tolist()
    [5.3, 6.0, 9.1]
    """
    stack = np.asarray(genes, dtype=float)
    if stack.ndim != 2 or stack.shape[1] != 2:
        raise ValueError(
            tr(
                "genes has shape {shape}: give one row of two for each individual.",
                shape=stack.shape,
            )
        )
    tracts = _tracts()
    return np.std(_steps(stack, tracts.x) - tracts.y, axis=1)


def relief() -> tuple[list[Mark], float]:
    """Return the landscape as shaded contours, and the lowest error on their grid."""
    side = np.linspace(*BOUNDS, 61)
    genes = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    errors = landscape(genes)
    contours = contour_generator(
        side, side, errors.reshape(61, 61), fill_type="OuterOffset", line_type="Separate"
    )
    marks: list[Mark] = []
    for height in (8.5, 8, 7.5, 7.1, 6.8, 6.5, 6.25, 6.08, 5.8, 5.6, 5.4):
        rings = [
            ring
            for points, offsets in zip(*contours.filled(0, height), strict=True)
            for ring in np.split(points, offsets[1:-1])
        ]
        x, y = joined(ring.T for ring in rings)
        marks += [Area(x, y, opacity=0.075), Line(x, y, size=0.6, opacity=0.35)]
    deepest = genes[errors.argmin()]
    marks.append(Dots(deepest[:1], deepest[1:], "pink", tr("deepest point"), size=7))
    return marks, float(errors.min())
