"""A toy as an ipywidget: each move of a control asks Python for that one scene."""

from typing import Any

import anywidget
import traitlets

from housekit.display.explorer import assets
from housekit.display.explorer.packing import pack, plan
from housekit.display.explorer.toy import Toy


class ToyWidget(anywidget.AnyWidget):
    """``places`` holds the position of each control, and ``book`` the scene that they choose."""

    _css = assets.style()
    plan = traitlets.Dict().tag(sync=True)
    places = traitlets.List(traitlets.Int()).tag(sync=True)
    book = traitlets.Dict().tag(sync=True)

    def __init__(self, toy: Toy) -> None:
        self._toy, self._esm = toy, assets.script("widget.js")
        super().__init__(plan=plan(toy), places=[c.index(c.start) for c in toy.controls])
        self.observe(self._redraw, "places")
        self._redraw()

    def _redraw(self, _change: Any = None) -> None:
        chosen = zip(self._toy.controls, self.places, strict=True)
        scene = self._toy.scene(**{control.name: control.values[i] for control, i in chosen})
        self.book = pack([scene], self._toy.frames) | {"places": self.places}
