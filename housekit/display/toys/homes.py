"""The homes that a toy learns from, the book's or the reader's, and the words for their prices."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from housekit.display.explorer import Axis, Dots, Readout
from housekit.display.explorer.lettering import shortened
from housekit.display.explorer.scene import written
from housekit.language import Phrase, tr
from housekit.tables.bundled import bundled_columns
from housekit.training.rows import finite_numbers

Columns = ArrayLike | Mapping[str, ArrayLike] | None
_PRICE, _HOMES, _THOUSANDS = Phrase("price"), Phrase("homes"), Phrase("$1000")


@dataclass(frozen=True, eq=False)
class Homes:
    """Inputs ``X``, with their ``names``, and the prices ``y``.

    The book's prices are in thousands of dollars, and its sentences give them in dollars. The
    reader's stay as they are, in ``unit`` if that is known; ``given`` counts their rows.
    """

    X: np.ndarray
    y: np.ndarray
    names: tuple[str, ...]
    price_name: str = _PRICE
    noun: str = _HOMES
    unit: str = _THOUSANDS
    given: int = 0

    @property
    def x(self) -> np.ndarray:
        """The first input, which for most toys is the only one."""
        return self.X[:, 0]

    @property
    def counted(self) -> str:
        """How many homes there are, in words."""
        if self.given > len(self.y):
            return tr(
                "{count:,} homes drawn at random from {given:,}",
                count=len(self.y),
                given=self.given,
            )
        return tr("{count:,} homes", count=len(self.y))

    @cached_property
    def spread(self) -> float:
        """The standard deviation of the prices."""
        return float(self.y.std())

    @cached_property
    def tolerance(self) -> float:
        """A difference in price too small to matter: a round number near 1% of their spread."""
        return 10.0 ** round(np.log10(self.spread) - 2)

    @cached_property
    def decimals(self) -> int:
        """The decimals with which a sentence gives a price."""
        return 1 - round(np.log10(self.spoken(self.tolerance)))

    @property
    def word(self) -> str:
        """What follows a price in a sentence."""
        return f" {self.unit if self.given else tr('dollars')}".rstrip()

    def spoken(self, prices: ArrayLike) -> Any:
        """Return prices in the unit that sentences use."""
        return np.multiply(prices, 1 if self.given else 1000)

    def say(self, price: float, rounder: int = 0) -> str:
        """Return a price in words, with ``rounder`` fewer digits than usual."""
        return written(self.spoken(price), self.decimals - rounder) + self.word

    def readout(self, template: str | Mapping[int, str], **values: Any) -> Readout:
        """Return a readout in which ``{name:price}`` is a price, with its unit."""
        wordings = {0: template} if isinstance(template, str) else template
        field = f":{self.decimals}}}{{word}}"
        return Readout(
            {first: text.replace(":price}", field) for first, text in wordings.items()},
            word=self.word,
            **{
                name: self.spoken(value) if f"{{{name}:price}}" in str(wordings) else value
                for name, value in values.items()
            },
        )

    def label(self, name: str, per: str = "") -> str:
        """Return the label of an axis that is measured in the prices' unit."""
        if self.unit and per:
            return tr("{name} ({unit} per {step})", name=name, unit=self.unit, step=per)
        if per:
            return tr("{name} (per {step})", name=name, step=per)
        return tr("{name} ({unit})", name=name, unit=self.unit) if self.unit else str(name)

    def title(self, title: str) -> str:
        """Return a toy's title, with the number of homes if they are the reader's."""
        return tr("{label}: {value}", label=title, value=self.counted) if self.given else title

    def axes(self, *heights: ArrayLike) -> tuple[Axis, Axis]:
        """Return axes for the first input and the price, which also holds these ``heights``."""
        price = Axis.around(self.label(self.price_name), self.y, *heights)
        return Axis.around(self.names[0], self.x), price

    def dots(self, colour: str = "blue") -> Dots:
        """Return the homes, as price against the first input."""
        return Dots(self.x, self.y, colour, self.noun, size=3.5, opacity=0.5)


def sacramento(*columns: str) -> Homes:
    """Return the 932 Sacramento homes, with these inputs or else with their area."""
    *inputs, price = bundled_columns("sacramento", *(columns or ["sqft"]), "price")
    return Homes(np.transpose(inputs), price / 1000, columns or (Phrase("area (sq ft)"),))


def boston() -> Homes:
    """Return the 506 Boston tracts' LSTAT and median price, which no line can follow."""
    share, price = bundled_columns("boston", "LSTAT", "MEDV")
    names = (Phrase("LSTAT (% of residents)"),)
    return Homes(share[:, None], price, names, Phrase("median price"), Phrase("tracts"))


def _columns(table: Any, role: str, most: int, unnamed: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Return a list, array, Series, frame or dictionary as rows of numbers, and their names."""
    if isinstance(table, Mapping):
        if len({np.size(column) for column in table.values()}) > 1:
            raise ValueError(
                tr("The columns of {role} differ in length: give each home every one.", role=role)
            )
        names, table = list(table), np.transpose(list(table.values()))
    else:
        names = list(getattr(table, "columns", [getattr(table, "name", None)]))
    rows = finite_numbers(table, role).astype(float)
    if np.asarray(table).dtype.kind in "mM":
        raise ValueError(tr("{role} holds dates: give them as numbers, such as years.", role=role))
    rows = rows[:, None] if rows.ndim == 1 else rows
    if rows.ndim != 2 or not 1 <= rows.shape[1] <= most:
        wanted = tr("one column") if most == 1 else tr("up to {most} columns", most=most)
        raise ValueError(
            tr(
                "{role} has shape {shape}: give {wanted}, with a row for each home.",
                role=role,
                shape=rows.shape,
                wanted=wanted,
            )
        )
    count = rows.shape[1]
    if not all(isinstance(name, str) for name in names):
        names = [unnamed] if count == 1 else [f"{unnamed}{j + 1}" for j in range(count)]
    return rows, tuple(shortened(name, 24) for name in names)


def own_homes(
    x: Columns, y: Columns, unit: str, most: int = 5000, fewest: int = 3, inputs: int = 1
) -> Homes | None:
    """Return the reader's homes, if they gave any: all, or a random sample of the ``most``."""
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise ValueError(tr("Give both x and y, or neither to use the book's homes."))
    (X, names), (prices, (price_name,)) = (
        _columns(x, "x", inputs, "x"),
        _columns(y, "y", 1, _PRICE),
    )
    given = len(X)
    if given != len(prices):
        raise ValueError(
            tr("x has {x:,} rows and y has {y:,}: give one for each home.", x=given, y=len(prices))
        )
    if given < fewest:
        raise ValueError(
            tr(
                "This toy needs at least {fewest} homes, and was given {given}.",
                fewest=fewest,
                given=given,
            )
        )
    if given > most:
        rows = np.random.default_rng(0).choice(given, most, replace=False)
        X, prices = X[rows], prices[rows]
    for name, column in zip((*names, price_name), (*X.T, *prices.T), strict=True):
        if np.ptp(column) <= 1e-9 * np.abs(column).max():
            raise ValueError(
                tr("{name!r} is the same for every home: give a column that varies.", name=name)
            )
    return Homes(X, prices[:, 0], names, price_name, unit=unit, given=given)
