"""What the reader can move. Every control has a finite list of values, so a page can hold all."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from housekit.language import speaking, tr

# Twenty round numbers to a decade, evenly spaced on a log scale (Renard's series).
_ROUND = (10, 11, 12.5, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 71, 80, 90)


def _text(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Control:
    """A choice among ``values``, passed to the scene function as the keyword ``name``.

    ``start`` is the value first shown, and ``texts`` are the values as the reader sees them.
    Among numbers, ``start`` may be any within the range ``admits``, and then joins the values.

    >>> Slider("hidden", "Hidden units", [1, 3, 5], start=4, admits=(1, 100)).values
    [1, 3, 4, 5]
    """

    kind: ClassVar[str]
    name: str
    label: str
    values: Sequence[Any]
    start: Any
    texts: Sequence[str] | None = None
    _: KW_ONLY
    admits: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        if self.admits:
            self._admit(*self.admits)
        if not len(self.shown) == len(set(self.shown)) == len(self.values):
            raise ValueError(
                tr("Give each value of {name} one text, different from the rest.", name=self.name)
            )
        self.index(self.start)

    def _admit(self, low: float, high: float) -> None:
        start, whole = self.start, np.asarray(self.values).dtype.kind == "i"
        if not (isinstance(start, Real) and low <= float(start) <= high) or (whole and start % 1):
            kind = tr("a whole number") if whole else tr("a number")
            remedy = tr(
                "give {kind} from {low:,.10g} to {high:,.10g}", kind=kind, low=low, high=high
            )
            if high == math.inf:
                remedy = tr("give {kind} from {low:,.10g} up", kind=kind, low=low)
            raise self._refusal(start, remedy)
        start = int(self.start) if whole else float(self.start)
        others = [value for value in self.values if _text(value) != _text(start)]
        object.__setattr__(self, "values", sorted([*others, start]))
        object.__setattr__(self, "start", start)

    def _refusal(self, value: Any, remedy: str) -> ValueError:
        return ValueError(
            tr(
                "{name}={value!r} is not on offer: {remedy}.",
                name=self.name,
                value=value,
                remedy=remedy,
            )
        )

    @property
    def shown(self) -> list[str]:
        """The values as the reader sees them."""
        return [_text(text) for text in (self.values if self.texts is None else self.texts)]

    @property
    def links(self) -> list[str]:
        """The values as a link names them, which is the same in every language."""
        with speaking("en"):
            shown = zip(self.values, self.shown, strict=True)
            return [str(value) if isinstance(value, str) else text for value, text in shown]

    def index(self, value: Any) -> int:
        """Return the position of a value, or say which values there are."""
        if value not in list(self.values):
            with speaking("en"):  # as they are typed
                choices = [str(choice) for choice in self.values]
            raise self._refusal(value, tr("choose from {names:joined ,}", names=choices))
        return list(self.values).index(value)


class Slider(Control):
    """A control drawn as a slider."""

    kind = "slider"


class Buttons(Control):
    """A control drawn as a row of buttons, one of them pressed."""

    kind = "buttons"


class Menu(Control):
    """A control drawn as a drop-down list, which takes the least room."""

    kind = "menu"


def log_slider(
    name: str, label: str, low: float, high: float, start: float, per_decade: int = 10
) -> Slider:
    """Return a slider over round numbers on a log scale.

    ``start`` replaces the nearest one, or is one more stop if it lies beyond the ends.

    >>> log_slider("rate", "Rate", 0.1, 1, start=0.3, per_decade=4).values
    [0.1, 0.18, 0.3, 0.56, 1.0]
    """
    if per_decade not in (1, 2, 4, 5, 10, 20):
        raise ValueError(
            tr("per_decade={count!r}: choose from 1, 2, 4, 5, 10, 20.", count=per_decade)
        )
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = [float(f"{m}e{k - 1}") for k in decades for m in _ROUND[:: 20 // per_decade]]
    values = [value for value in values if low <= value <= high]
    if isinstance(start, Real) and low <= start <= high:
        values.remove(min(values, key=lambda value: abs(math.log(value / start))))
    return Slider(name, label, values, start, admits=(low / 1e6, high * 1e3))


@dataclass(frozen=True)
class Timeline:
    """The frames that the reader plays and steps through, and the position first shown."""

    label: str
    values: Sequence[int]
    start: int = -1

    def __post_init__(self) -> None:
        if not -len(self.values) <= self.start < len(self.values):
            raise ValueError(
                tr(
                    "start={start} is not one of the {count} frames.",
                    start=self.start,
                    count=len(self.values),
                )
            )
