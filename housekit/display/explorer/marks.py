"""The things a panel can hold, in the units of its axes."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from housekit.display.explorer.palette import COLOURS
from housekit.language import tr


@dataclass(frozen=True, eq=False)
class Mark:
    """Points to draw. ``x`` and ``y`` are each one row of values, or one row for each frame.

    With ``grow``, a single row is uncovered as time passes, an equal share in each frame.
    A NaN leaves a gap. A mark with a ``label`` appears in the legend. Sizes are in pixels.
    """

    kind: ClassVar[str]
    x: ArrayLike
    y: ArrayLike
    colour: str = "blue"
    label: str = ""
    _: KW_ONLY
    size: float = 2
    opacity: float = 1
    dashed: bool = False
    grow: bool = False

    def __post_init__(self) -> None:
        if self.colour not in COLOURS:
            raise ValueError(
                tr(
                    "Unknown colour {colour!r}: choose from {names:joined ,}.",
                    colour=self.colour,
                    names=COLOURS,
                )
            )
        x, y = np.shape(self.x), np.shape(self.y)
        if not (1 <= len(x) <= 2 and 1 <= len(y) <= 2 and x[-1] == y[-1]):
            raise ValueError(
                tr(
                    "x has shape {x} and y has shape {y}: each must be (points,) or "
                    "(frames, points), with the same number of points.",
                    x=x,
                    y=y,
                )
            )

    def at(self, frame: int, frames: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the x and y that are showing in one of ``frames`` frames."""
        x, y = (np.atleast_2d(np.asarray(values, dtype=float)) for values in (self.x, self.y))
        shown = -(-(frame + 1) * x.shape[1] // frames) if self.grow else None
        return x[min(frame, len(x) - 1), :shown], y[min(frame, len(y) - 1), :shown]


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """A line through the points. A growing line without gaps has a dot at its head."""

    kind = "line"


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Mark):
    """A dot at each point."""

    kind = "dots"
    size: float = 5


@dataclass(frozen=True, eq=False, kw_only=True)
class Area(Mark):
    """The filled shape whose outline is the points."""

    kind = "area"
    opacity: float = 0.15


@dataclass(frozen=True, eq=False)
class Text(Mark):
    """The label, written beside the one point and not in the legend."""

    kind = "text"


@dataclass(frozen=True, eq=False)
class Label(Text):
    """Larger text for a diagram, centred on the one point."""

    kind = "label"


def joined(pieces: Iterable[ArrayLike]) -> np.ndarray:
    """Join rows of values end to end with gaps between, so that one mark draws several lines.

    >>> joined([[1, 2], [3]]).tolist()
    [1.0, 2.0, nan, 3.0]
    """
    rows = [np.asarray(piece, dtype=float) for piece in pieces]
    if not rows:
        return np.empty(0)
    gap = np.full((*rows[0].shape[:-1], 1), np.nan)
    return np.concatenate([part for row in rows for part in (gap, row)][1:], axis=-1)
