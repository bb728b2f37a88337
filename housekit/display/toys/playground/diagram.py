"""The second panel: each unit as a small picture of its output, and each weight as a line."""

from itertools import pairwise

import numpy as np

from housekit.display.explorer import Area, Axis, Line, Mark, Panel, Text
from housekit.display.explorer.lettering import shortened
from housekit.display.toys.playground.learner import Learner
from housekit.display.toys.playground.prices import price_levels
from housekit.display.toys.playground.shading import bands
from housekit.language import tr
from housekit.models import Array

_AXIS = Axis("", 0, 1, ticks={})
_SIDE = 13  # points along a unit's picture
_OUTPUT_LEVELS = np.linspace(-0.9, 0.9, 10)
# From each size of weight upward, the width and the opacity of its line.
_STROKES = {0: (0.5, 0.3), 0.3: (1, 0.45), 0.7: (1.7, 0.55), 1.3: (2.6, 0.65), 2.5: (4, 0.75)}


def _strokes(x: Array, y: Array) -> tuple[Array, Array]:
    """Lay rows of points end to end, with a gap after each: ``joined``, for many short rows."""
    gaps = np.full((len(x), 1), np.nan)
    return np.hstack([x, gaps]).ravel(), np.hstack([y, gaps]).ravel()


def _weights(matrices: list[Array], columns: list[Array], half: float) -> list[Mark]:
    """Return a curve for each weight, from the edge of one unit to that of the next."""
    ends = np.array([(a, b) for left, right in pairwise(columns) for a in left for b in right])
    (x0, y0), (x1, y1) = ends.transpose(1, 2, 0)[..., None]
    along = np.linspace(0, 1, 11)
    x = x0 + half + (x1 - x0 - 2 * half) * along
    y = y0 + (y1 - y0) * along**2 * (3 - 2 * along)
    weights = np.concatenate([W.ravel() for W in matrices])
    ranks = np.searchsorted(list(_STROKES), np.abs(weights), side="right") - 1
    marks: list[Mark] = []
    for rank, (size, opacity) in enumerate(_STROKES.values()):
        for colour, sign, side in (
            ("shade9", tr("positive weight"), weights >= 0),
            ("shade1", tr("negative weight"), weights < 0),
        ):
            chosen, label = side & (ranks == rank), sign * (rank == 3)
            points = _strokes(x[chosen], y[chosen])
            marks.append(Line(*points, colour, label, size=size, opacity=opacity))
    return marks


def _maps(outputs: Array, centres: Array, half: float) -> list[Area]:
    """Shade every unit's square in one pass: they form one grid, with a gap after each."""
    steps = np.append(np.linspace(-half, half, _SIDE), half)
    across, up = np.meshgrid(steps[:-1], steps)
    x, y = centres[:, :1, None] + across, centres[:, 1:, None] + up
    z = np.full(x.shape, np.nan)
    z[:, :-1] = outputs.reshape(-1, _SIDE, _SIDE)
    x, y, z = (grid.reshape(-1, _SIDE) for grid in (x, y, z))
    return bands(x, y, z, _OUTPUT_LEVELS, {})


def diagram_panel(learner: Learner) -> Panel:
    """Return the network, from its inputs on the left to the price on the right."""
    network, market = learner.network, learner.market
    layers = network.layers(learner.weights)
    _, rows = market.grid(_SIDE if market.inputs == 2 else 3 * _SIDE)
    (inputs, *hidden), output = network.forward(layers, rows)
    counts = (market.inputs, *network.hidden, 1)
    half = min(0.41 / max(counts), 0.24 / len(counts))
    pitch = min(0.98 / max(counts), 4 * half)
    columns = [
        np.column_stack([np.full(n, x), 0.5 + pitch * ((n - 1) / 2 - np.arange(n))])
        for x, n in zip(np.linspace(half, 1 - half, len(counts)), counts, strict=True)
    ]
    centres = np.vstack(columns)
    # Each picture runs from -1 to 1. An output that goes further, as relu's does, is shrunk.
    signals = np.hstack([inputs, *hidden]).T
    signals = signals / np.maximum(np.abs(signals).max(axis=1, keepdims=True), 1)
    corners = half * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    frames = _strokes(centres[:, :1] + corners[0], centres[:, 1:] + corners[1])
    prices, marks = market.prices(output), _weights([W for W, _ in layers], columns, half)
    if market.inputs == 2:
        levels = price_levels(market.homes)
        as_on_the_map = np.interp(prices, levels, _OUTPUT_LEVELS, left=-1, right=1)
        marks += _maps(np.vstack([signals, as_on_the_map]), centres, half)
    else:
        heights = np.vstack([signals, np.clip(2 * market.up.share(prices) - 1, -1, 1)])
        x = centres[:, :1] + np.linspace(-half, half, len(rows))
        curves = _strokes(x, centres[:, 1:] + 0.85 * half * heights)
        marks += [Area(*frames, "shade5", opacity=1), Line(*curves, "ink", size=1.6)]
    marks.append(Line(*frames, "ink", size=1, opacity=0.45))
    names = (*market.homes.names, market.homes.price_name)
    for name, (x, y) in zip(names, [*columns[0], *columns[-1]], strict=True):
        height = y + half if y >= 0.5 else y - half - 0.065
        marks.append(Text([round(x)], [height], "ink", shortened(name, 12)))
    return Panel(tr("What each neuron has learnt"), _AXIS, _AXIS, marks, square=True)
