"""The homes in play: split, scaled, and moved about by the reader."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from housekit.display.explorer import Axis, Text
from housekit.display.toys.homes import Homes, sacramento
from housekit.estimators.scaling import Scale
from housekit.language import Phrase, tr
from housekit.models import Array, Linear
from housekit.tables.bundled import bundled_text
from housekit.training import least_squares
from housekit.training.rule import loss_of

_TOWNS = (
    Phrase("Sacramento"),
    Phrase("Elk Grove"),
    Phrase("Roseville"),
    Phrase("El Dorado Hills"),
    Phrase("Lincoln"),
)
# The city and its suburbs, from south-west to north-east. With the few homes beyond, most of the
# map would be empty.
_CORNERS = (-121.6, 38.35), (-120.95, 38.9)
_WILDEST = 1000  # standard deviations from the mean, for a price that the reader types


@cache
def book_homes(data: str) -> tuple[Homes, list[Text]]:
    """Return Sacramento's homes for the ``"map"`` or the ``"curve"``, and the names to write."""
    if data == "curve":
        return sacramento(), []
    homes = sacramento(Phrase("longitude"), Phrase("latitude"))
    sales = bundled_text("sacramento").splitlines()
    cities = np.array([sale["city"].replace("_", " ").title() for sale in csv.DictReader(sales)])
    middles = {town: np.median(homes.X[cities == town.english], axis=0) for town in _TOWNS}
    near = (np.clip(homes.X, *_CORNERS) == homes.X).all(axis=1)
    towns = [Text([x], [y], "ink", town) for town, (x, y) in middles.items()]
    return replace(homes, X=homes.X[near], y=homes.y[near]), towns


class Market:
    """A fifth of the homes held out, and up to ``count`` of the rest to learn from.

    A row holds a home's inputs and then its price. The axes and the scaling stay as they are
    when homes are edited, so that a network can go on learning.
    """

    def __init__(self, homes: Homes, towns: Sequence[Text], count: int | None) -> None:
        self.homes, self.towns, self.inputs = homes, towns, homes.X.shape[1]
        rows = np.random.default_rng(0).permutation(np.column_stack([homes.X, homes.y]))
        self.held_out, rest = np.split(rows, [len(rows) // 5])
        self._unedited = rest[:count]
        # A network's first weights expect inputs between -1 and 1.
        self._x_scale = Scale.of(self._unedited[:, :-1], "minmax")
        self._y_scale = Scale.of(self._unedited[:, -1], "standard")
        if not self._y_scale.spread:
            raise ValueError(tr("The training homes all have the same price. Use more of them."))
        # A map's axes are its two inputs; a curve's are its input and the price.
        names = (*homes.names, homes.label(homes.price_name))
        self.across, self.up = (Axis.around(names[j], rows[:, j]) for j in (0, 1))
        self.validation = self._scaled(self.held_out)
        self.edit([])

    def _scaled(self, rows: Array) -> tuple[Array, Array]:
        return self._x_scale.apply(rows[:, :-1]), self._y_scale.apply(rows[:, -1])

    def edit(self, edits: Sequence[dict[str, Any]]) -> None:
        """Apply all the reader's edits afresh. Places are shares of the two axes.

        An edit moves the home nearest to ``from`` to the place ``to``. With no ``from`` it adds a
        home there, which on a map has the ``price``.
        """
        low = np.array([self.across.low, self.up.low])
        span = np.array([self.across.high, self.up.high]) - low
        rows, edited = self._unedited.copy(), []
        for edit in edits:
            if "from" in edit:
                row = int(np.hypot(*((rows[:, :2] - low) / span - edit["from"]).T).argmin())
            else:
                price = np.clip(edit["price"], *self.prices(np.array([-_WILDEST, _WILDEST])))
                row, rows = len(rows), np.vstack([rows, np.full(self.inputs + 1, price)])
            rows[row, :2] = low + span * edit["to"]
            edited.append(row)
        self.training, self.edited = rows, rows[edited]
        self.X, self.y = self._scaled(rows)
        flat = Linear(self.inputs)
        loss = loss_of(flat, least_squares(flat, self.X, self.y), *self.validation)
        self.linear_rmse = float(self.rmse(loss))

    def grid(self, side: int) -> tuple[list[Array], Array]:
        """Return even steps along the axis of each input, and every crossing as a scaled row."""
        steps = [np.linspace(a.low, a.high, side) for a in (self.across, self.up)[: self.inputs]]
        rows = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, self.inputs)
        return steps, self._x_scale.apply(rows)

    def prices(self, outputs: Array) -> Array:
        """Return a network's outputs as prices."""
        return self._y_scale.undo(outputs)

    def rmse(self, loss: Any) -> Array:
        """Return a loss on scaled prices as an RMSE in their own unit."""
        return self._y_scale.spread * np.sqrt(loss)
