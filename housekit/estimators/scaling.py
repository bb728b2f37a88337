"""Putting every column on the same footing, and taking it back."""

from dataclasses import dataclass

import numpy as np

from housekit.language import tr
from housekit.models import Array

SCALES = ("standard", "minmax", "unit", None)


@dataclass(frozen=True, eq=False)
class Scale:
    """z = (x - centre) / spread for each column. A constant column scales to 0.

    >>> rows = np.array([[10.0], [20.0], [30.0]])
    >>> Scale.of(rows, "minmax").apply(rows).ravel().tolist()
    [-1.0, 0.0, 1.0]
    """

    centre: Array
    spread: Array

    @classmethod
    def of(cls, rows: Array, kind: str | None) -> "Scale":
        """Learn from training rows: ``standard``, ``minmax`` (-1 to 1), ``unit`` (0 to 1), None."""
        low, high = rows.min(axis=0), rows.max(axis=0)
        match kind:
            case "standard":
                centre, spread = rows.mean(axis=0), rows.std(axis=0)
            case "minmax":
                centre, spread = (high + low) / 2, (high - low) / 2
            case "unit":
                centre, spread = low, high - low
            case None:
                return cls(np.zeros(np.shape(low)), np.ones(np.shape(low)))
            case _:
                raise ValueError(
                    tr("Unknown scale {kind!r}. Choose from {scales}.", kind=kind, scales=SCALES)
                )
        varies = high - low > 1e-14 * np.abs(high)
        return cls(np.where(varies, centre, high), np.where(varies, spread, 0.0))

    @property
    def gain(self) -> Array:
        """What one original unit is worth after scaling."""
        return 1 / np.where(self.spread > 0, self.spread, np.inf)

    def apply(self, rows: Array) -> Array:
        """From the user's units to the model's."""
        return (rows - self.centre) * self.gain

    def undo(self, rows: Array) -> Array:
        """From the model's units back to the user's."""
        return rows * self.spread + self.centre
