"""Scenes as compact JSON for drawing.js.

Positions are rounded to a thousandth of the panel, finer than the eye can see and coarse enough
to hide the last digits of the arithmetic. Whatever several scenes share is stored once.
"""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from housekit.display.explorer.axes import Axis
from housekit.display.explorer.marks import Mark
from housekit.display.explorer.scene import Panel, Scene
from housekit.display.explorer.toy import Toy

SIDE = 1000
# A runaway point is drawn this far out: near enough for a browser, and its line keeps its aim.
FAR = 500 * SIDE
GAP = FAR + 1
_DIGITS = np.frombuffer(
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", dtype=np.uint8
)


def spell(numbers: np.ndarray) -> str:
    """Write whole numbers in the Base64 VLQ of source maps: one letter for a small number.

    >>> spell(np.array([0, 1, -1, 16]))
    'ACDgB'
    """
    folded = (2 * np.abs(numbers) + (numbers < 0))[:, None]
    longest = int(folded.max(initial=0)).bit_length() // 5 + 1
    rest = folded >> 5 * np.arange(longest)
    needed = (rest > 0) | (np.arange(longest) == 0)
    return _DIGITS[((rest & 31) + 32 * (rest > 31))[needed]].tobytes().decode()


def plan(toy: Toy) -> dict[str, Any]:
    """Return what stays the same from scene to scene: the title, the controls and the timeline."""
    controls = [
        {
            "kind": c.kind,
            "name": c.name,
            "label": str(c.label),
            "texts": c.shown,
            "links": c.links,
            "at": c.index(c.start),
        }
        for c in toy.controls
    ]
    time = toy.timeline and {
        "label": toy.timeline.label,
        "values": [int(value) for value in toy.timeline.values],
        "start": toy.timeline.start % toy.frames,
    }
    return {"title": toy.title, "controls": controls, "time": time}


def pack(scenes: Iterable[Scene], frames: int) -> dict[str, Any]:
    """Return the scenes as positions in a pool of shared parts."""
    pool = _Pool()
    return {"scenes": [pool.scene(scene) for scene in scenes], "pool": pool.parts, "frames": frames}


class _Pool:
    def __init__(self) -> None:
        self.parts: list[Any] = []
        self._places: dict[str, int] = {}
        self._marks: dict[tuple[Mark, int, int], int] = {}

    def add(self, part: Any) -> int:
        place = self._places.setdefault(json.dumps(part), len(self.parts))
        if place == len(self.parts):
            self.parts.append(part)
        return place

    def rows(self, numbers: np.ndarray) -> int:
        """Store the first row as changes along it, and later rows as changes from the last."""
        rows = np.atleast_2d(numbers)
        changes = rows[0].copy()
        changes[1:] -= rows[0, :-1]
        if len(rows) > 1:
            later = np.diff(rows, axis=0)
            # The script holds the last row, so rows after the last change need not be sent.
            later = later[: np.flatnonzero(later.any(axis=1)).max(initial=-1) + 1]
            changes = np.append(changes, later)
        return self.add([rows.shape[1], spell(changes)])

    def positions(self, values: ArrayLike, axis: Axis) -> int:
        # The nudge keeps round values off the halves, where rounding hangs on the last digit.
        places = np.rint(axis.share(values).clip(-FAR / SIDE, FAR / SIDE) * SIDE + 1e-4)
        return self.rows(np.where(np.isnan(places), GAP, places).astype(np.int64))

    def axis(self, axis: Axis) -> int:
        ends = [float(f"{end:.9g}") for end in (axis.low, axis.high)]
        return self.add([str(axis.label), axis.labelled_ticks(), ends, axis.scale])

    def mark(self, mark: Mark, panel: Panel, x: int, y: int) -> int:
        if (mark, x, y) not in self._marks:
            names = ("kind", "colour", "label", "size", "opacity", "dashed", "grow")
            style = self.add(
                {name: getattr(mark, name) for name in names} | {"label": str(mark.label)}
            )
            places = [self.positions(mark.x, panel.x), self.positions(mark.y, panel.y)]
            self._marks[mark, x, y] = self.add([style, *places])
        return self._marks[mark, x, y]

    def panel(self, panel: Panel) -> int:
        x, y = self.axis(panel.x), self.axis(panel.y)
        marks = [self.mark(mark, panel, x, y) for mark in panel.marks]
        notice = panel.notice and [int(panel.notice[0]), self.add(panel.notice[1])]
        return self.add([self.add([panel.title, x, y, panel.square]), marks, notice])

    def scene(self, scene: Scene) -> list[Any]:
        readout = scene.readout and [
            [first, self.add(words), [[decimals, self.rows(counts)] for decimals, counts in fields]]
            for first, words, fields in scene.readout.phrases
        ]
        verdicts = [[first, self.add(text), alarm] for first, text, alarm in scene.verdicts]
        return [[self.panel(panel) for panel in scene.panels], verdicts, readout]
