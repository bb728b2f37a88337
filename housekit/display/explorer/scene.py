"""What a toy shows at one setting: panels of marks, and the same in words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from housekit.display.explorer.axes import Axis
from housekit.display.explorer.marks import Mark
from housekit.language import Phrase, tr

FIELD = re.compile(r"\{(\w+)(?::(-?\d+))?\}")
UNDECIDED = Phrase("No verdict yet: play to the end.")


@dataclass(frozen=True)
class Panel:
    """One plot. Marks are drawn in order and clipped at the axes' ends.

    A ``square`` plot is as wide as it is tall, and is drawn large if it is the first of three.
    ``notice`` is a frame and some words, which are written across the plot from that frame on.
    A diagram has axes with no label and no ticks, and they are not drawn.
    """

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    square: bool = False
    notice: tuple[int, str] | None = None


def written(number: float, decimals: int) -> str:
    """Return a number as a toy writes it. Negative decimals round to tens, hundreds and so on.

    >>> written(-1234.56, 1), written(1234.56, -2)
    ('−1,234.6', '1,200')
    """
    return f"{round(number, decimals) + 0.0:,.{max(decimals, 0)}f}".replace("-", "−")


class _Phrase(NamedTuple):
    """A wording from the frame ``first`` on, and the numbers that stand between its words.

    Each field is a number of decimals and, by frame, a whole count of that last place.
    """

    first: int
    words: list[str]
    fields: list[tuple[int, np.ndarray]]


def _phrase(template: str, first: int, end: int | None, values: Mapping[str, ArrayLike]) -> _Phrase:
    opening, *rest = FIELD.split(template)
    words, fields = [opening], []
    for name, digits, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if name not in values:
            raise ValueError(
                tr("The readout mentions {name!r}: pass its values as {name}=...", name=name)
            )
        if isinstance(value := values[name], str):
            words[-1] += f"{value}{following}"
            continue
        numbers, decimals = np.atleast_1d(np.asarray(value, dtype=float)), int(digits or 0)
        counts = numbers[min(first, len(numbers) - 1) : end] * 10.0**decimals
        if not (np.abs(counts) < 1e15).all():
            raise ValueError(
                tr("The readout's {name!r} is not finite or too long to show.", name=name)
            )
        fields.append((decimals, np.rint(counts).astype(np.int64)))
        words.append(following)
    return _Phrase(first, words, fields)


class Readout:
    """A sentence whose numbers change with the frame. ``{name:2}`` shows two decimals.

    A value that is text is written as it stands. For a sentence whose wording changes, give a
    dictionary of the frame at which each wording starts.

    >>> Readout("The error is ${error:1}.", error=[2500.0, 1234.56]).at(1)
    'The error is $1,234.6.'
    >>> Readout({0: "It is {error:-2}.", 1: "It overflowed."}, error=[2540, np.inf]).at(1)
    'It overflowed.'
    """

    def __init__(self, template: str | Mapping[int, str], **values: ArrayLike) -> None:
        wordings = {0: template} if isinstance(template, str) else {0: ""} | dict(template)
        firsts = sorted(wordings)
        self.phrases = [
            _phrase(wordings[first], int(first), end, values)
            for first, end in zip(firsts, [*firsts[1:], None], strict=True)
        ]

    def at(self, frame: int) -> str:
        """Return the sentence as it reads in one frame."""
        first, words, fields = [phrase for phrase in self.phrases if phrase.first <= frame][-1]
        numbers = [
            written(counts[min(frame - first, len(counts) - 1)] / 10**decimals, decimals)
            for decimals, counts in fields
        ]
        return "".join(w + n for w, n in zip(words, [*numbers, ""], strict=True))


@dataclass(frozen=True)
class Scene:
    """One to four panels, a verdict on the whole setting, and a readout of the present frame.

    ``alarm`` marks the verdict as a failure, such as divergence. A verdict on how a run ends is
    held back until the frame ``decided``.
    """

    panels: Sequence[Panel]
    verdict: str = ""
    readout: Readout | None = None
    alarm: bool = False
    decided: int = 0

    @property
    def verdicts(self) -> list[tuple[int, str, bool]]:
        """The frame from which each verdict stands, its words, and whether it is a failure."""
        return [(0, str(UNDECIDED), False), (int(self.decided), self.verdict, bool(self.alarm))]

    def words(self, frame: int) -> str:
        """Return the verdict and the readout of one frame."""
        verdict = [text for first, text, _ in self.verdicts if first <= frame][-1]
        return f"{verdict} {self.readout.at(frame) if self.readout else ''}".strip()
