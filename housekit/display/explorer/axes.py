"""An axis: where a value falls along a panel's side, and which values get a tick."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from housekit.language import current, tr

_SCALES: dict[str, Callable[..., np.ndarray]] = {
    "linear": np.asarray,
    "log": np.log,
    "count": np.log1p,
}
_MULTIPLES = {1e12: "tn", 1e9: "bn", 1e6: "M", 1e3: "k"}
_CHINESE_MULTIPLES = {1e12: "万亿", 1e8: "亿", 1e4: "万"}


def _tick_text(value: float, largest: float) -> str:
    """Write a tick's value, shortened if the largest on its axis would crowd a small panel."""
    multiples = _CHINESE_MULTIPLES if current() == "zh" else _MULTIPLES
    size = next(size for size in multiples if largest >= size) if value and largest >= 1e5 else 1
    return f"{value / size:,.10g}{multiples.get(size, '')}".replace("-", "−")


@dataclass(frozen=True)
class Axis:
    """One side of a panel. The label should give the unit.

    The scale ``"count"`` is logarithmic but has room for zero, which suits epochs.
    ``ticks`` maps values to their labels; by default round values are chosen.

    >>> Axis("learning rate", 0.01, 1, "log").share(0.1).round(3).item()
    0.5
    """

    label: str
    low: float
    high: float
    scale: Literal["linear", "log", "count"] = "linear"
    ticks: Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        if self.scale not in _SCALES:
            raise ValueError(
                tr(
                    "Unknown scale {scale!r}: choose from {names:joined ,}.",
                    scale=self.scale,
                    names=_SCALES,
                )
            )
        if not -math.inf < self.low < self.high < math.inf:
            raise ValueError(
                tr(
                    "The axis {label!r} runs from {low} to {high}: "
                    "give two finite ends, the lower first.",
                    label=self.label,
                    low=self.low,
                    high=self.high,
                )
            )
        if self.scale == "log" and self.low <= 0:
            raise ValueError(
                tr(
                    "The log axis {label!r} must start above 0, not at {low}.",
                    label=self.label,
                    low=self.low,
                )
            )

    @classmethod
    def around(cls, label: str, *values: ArrayLike) -> "Axis":
        """Return a linear axis that holds the values with a margin, and zero if that is near.

        >>> axis = Axis.around("area", [10, 110], 60)
        >>> axis.low, axis.high
        (0, 114.0)
        """
        every = np.concatenate([np.ravel(part) for part in values])
        low, high = float(every.min()), float(every.max())
        margin = 0.04 * (high - low or abs(high) or 1)
        return cls(label, 0 if 0 < low < 5 * margin else low - margin, high + margin)

    def share(self, values: ArrayLike) -> np.ndarray:
        """Return how far along the axis each value lies: 0 at the low end, 1 at the high."""
        stretch = _SCALES[self.scale]
        low, high = stretch(self.low), stretch(self.high)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return (stretch(np.asarray(values, dtype=float)) - low) / (high - low)

    def labelled_ticks(self) -> list[tuple[float, str]]:
        """Return each tick's share of the axis and its label."""
        ticks = self.ticks
        if ticks is None:
            largest = max(-self.low, self.high) if self.scale == "linear" else 0
            ticks = {v: _tick_text(v, largest or v) for v in self._round_values()}
        shares = self.share(list(ticks)).round(4) + 0.0
        return [
            (s, text)
            for s, text in zip(shares.tolist(), ticks.values(), strict=True)
            if 0 <= s <= 1
        ]

    def _round_values(self) -> list[float]:
        if self.scale == "linear" or (self.scale == "log" and self.high < 10 * self.low):
            rough = (self.high - self.low) / 6
            decade = 10.0 ** math.floor(math.log10(rough))
            step = next(m * decade for m in (1, 2, 5, 10) if m * decade >= rough * 0.999)
            return [k * step for k in range(int(self.low // step), int(self.high // step) + 2)]
        first = math.floor(math.log10(self.low)) if self.scale == "log" else 0
        decades = range(first, math.ceil(math.log10(self.high)) + 1)
        if self.scale == "count":
            return [0, *(10.0**k for k in decades)]
        multiples = (1,) if self.high / self.low > 200 else (1, 2, 5)
        return [m * 10.0**k for k in decades for m in multiples]
