"""The object that a notebook displays."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from housekit.display.explorer.page import page
from housekit.display.explorer.toy import Toy
from housekit.language import tr

if TYPE_CHECKING:
    import ipywidgets


class Explorer(Toy):
    """A toy: live HTML that needs no kernel, and a picture wherever scripts do not run.

    ``draw`` takes one keyword for each control and returns a scene. ``name`` identifies the
    toy in links.

    >>> from housekit.display.explorer import Axis, Line, Panel, Scene, Slider
    >>> def draw(slope):
    ...     line = Line([0, 200], [0, 200 * slope])
    ...     axes = Axis("area (m²)", 0, 200), Axis("price ($1000)", 0, 600)
    ...     return Scene([Panel("The fit", *axes, [line])], f"100 m² cost ${100 * slope},000.")
    >>> toy = Explorer("line", "Tilt the line", [Slider("slope", "Slope", [1, 2, 3], 2)], draw)
    >>> toy.scene(slope=3).verdict
    '100 m² cost $300,000.'
    """

    def html(self) -> str:
        """Return the toy as self-contained HTML."""
        return self._page(None)

    def _page(self, still: bytes | None) -> str:
        return page(self, still)

    def widget(self) -> "ipywidgets.DOMWidget":
        """Return the toy as a new ipywidget, which works out only the scenes that are asked for.

        That suits a toy with too many settings to work out beforehand. Like any widget, it lives
        only as long as its kernel.
        """
        from housekit.display.explorer.widget import ToyWidget

        return ToyWidget(self)

    def still(self) -> bytes:
        """Return a PNG of the toy at its first setting."""
        from housekit.display.explorer.still import still

        return still(self)

    def __repr__(self) -> str:
        return tr("Toy: {title}", title=self.title)

    def _repr_mimebundle_(
        self, include: Collection[str] | None = None, exclude: Collection[str] | None = None
    ) -> dict[str, Any]:
        forms: dict[str, Callable[[], Any]] = {
            "text/html": lambda: self._page(self.still()),
            "text/plain": self.__repr__,
        }
        return {
            mime: make()
            for mime, make in forms.items()
            if mime in (include or forms) and mime not in (exclude or ())
        }
