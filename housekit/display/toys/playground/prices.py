"""The first panel: the homes, and the map or the curve that the network makes of them."""

from functools import lru_cache

import numpy as np

from housekit.display.explorer import Area, Axis, Dots, Line, Mark, Panel
from housekit.display.explorer.palette import SHADES
from housekit.display.explorer.scene import written
from housekit.display.toys.homes import Homes
from housekit.display.toys.playground.learner import Learner
from housekit.display.toys.playground.shading import bands, outlines
from housekit.language import Phrase, tr
from housekit.models import Array

# Closer in the middle, where a network's prices mostly lie.
_PERCENTILES = (6, 15, 25, 35, 45, 55, 65, 76, 87, 95)
_SIDE = 61  # points along the map


@lru_cache(maxsize=1)
def price_levels(homes: Homes) -> Array:
    """Return the round prices at which the shade changes."""
    return np.rint(np.percentile(homes.y, _PERCENTILES) / homes.tolerance) * homes.tolerance


@lru_cache(maxsize=1)
def _mist(across: Axis, up: Axis, places: bytes) -> list[Mark]:
    """Return a veil over the parts of the map that are far from all of these homes."""
    steps = [np.linspace(axis.low, axis.high, _SIDE) for axis in (across, up)]
    homes = np.frombuffer(places).reshape(-1, 2)
    # As a share of the map. Where homes are few, each must speak for more of it.
    reach = max(0.042, 0.5 / np.sqrt(len(homes)))
    along_x, along_y = (
        np.exp(-0.5 * ((side[:, None] - column) / (reach * np.ptp(side))) ** 2)
        for side, column in zip(steps, homes.T, strict=True)
    )
    nearness = np.log(along_y @ along_x.T + 1e-9)
    ((x, y),) = outlines(steps[0], steps[1], nearness, [(-np.inf, -1)])
    coast = Line(x, y, "ink", Phrase("edge of the homes"), size=0.8, opacity=0.35)
    return [Area(x, y, "shade5", opacity=0.72), coast]


def _dots(rows: Array, colour: str, label: str = "", *, size: float, opacity: float = 1) -> Dots:
    return Dots(rows[:, 0], rows[:, 1], colour, label, size=size, opacity=opacity)


def _map(learner: Learner, size: float) -> tuple[list[Mark], list[Mark]]:
    market = learner.market
    (across, up), rows = market.grid(_SIDE)
    prices = market.prices(learner.network.predict(learner.weights, rows)).reshape(_SIDE, _SIDE)
    levels = price_levels(market.homes)
    texts = [written(level, -round(np.log10(market.homes.tolerance))) for level in levels]
    keys = (
        tr("under {price}", price=texts[0]),
        tr("{low} to {high}", low=texts[4], high=texts[5]),
        tr("over {price}", price=texts[-1]),
    )
    shades = np.searchsorted(levels, market.training[:, -1])
    ground = bands(across, up, prices, levels, dict(zip(SHADES[::5], keys, strict=True)))
    mist = _mist(market.across, market.up, market.training[:, :2].tobytes())
    return [*ground, *mist], [
        _dots(market.held_out, "ink", size=2, opacity=0.55),
        _dots(market.training, "ink", size=size + 1.4, opacity=0.55),
        *(_dots(market.training[shades == k], shade, size=size) for k, shade in enumerate(SHADES)),
        *market.towns,
    ]


def _curve(learner: Learner, size: float) -> tuple[list[Mark], list[Mark]]:
    market = learner.market
    (across,), rows = market.grid(200)
    prices = market.prices(learner.network.predict(learner.weights, rows))
    return [_dots(market.held_out, "orange", tr("held back"), size=3.5, opacity=0.7)], [
        _dots(market.training, "blue", tr("training"), size=size, opacity=0.7),
        Line(across, prices, "ink", tr("network"), size=2.5),
    ]


def price_panel(learner: Learner, own: bool) -> Panel:
    """Return what this learner makes of the market. It is ``own`` if its rule is the reader's."""
    market, homes = learner.market, learner.market.homes
    size = 4 if len(market.training) > 200 else 7
    ground, figures = (_map if market.inputs == 2 else _curve)(learner, size)
    halos = _dots(market.edited, "green", size=size + 9, opacity=0.8)
    marks = [*ground, halos, *figures]
    title = tr("Your rule's curve") if own else tr("The network's curve")
    if market.inputs == 2:
        price = homes.label(homes.price_name)
        title = (
            tr("Your rule's map of {price}", price=price)
            if own
            else tr("The network's map of {price}", price=price)
        )
    notice = (0, tr("Diverged: lower the learning rate")) if learner.ended == "diverged" else None
    return Panel(title, market.across, market.up, marks, square=True, notice=notice)
