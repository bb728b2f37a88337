"""What a toy is made of: controls, and a function from their setting to a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from housekit.display.explorer.controls import Control, Timeline
from housekit.display.explorer.scene import Scene
from housekit.language import tr


@dataclass(frozen=True, repr=False, eq=False)
class Toy:
    """All that the page, the widget and the still picture need to know."""

    name: str
    title: str
    controls: Sequence[Control]
    draw: Callable[..., Scene]
    timeline: Timeline | None = None

    @property
    def frames(self) -> int:
        """The number of frames in a scene."""
        return len(self.timeline.values) if self.timeline else 1

    def scene(self, **setting: Any) -> Scene:
        """Return the scene at a setting. Controls that are not named keep their first value."""
        controls = {control.name: control for control in self.controls}
        for name, value in setting.items():
            if name not in controls:
                raise ValueError(
                    tr(
                        "This toy has no {name!r}: it has {names:joined ,}.",
                        name=name,
                        names=controls,
                    )
                )
            controls[name].index(value)
        return self.draw(**{name: setting.get(name, c.start) for name, c in controls.items()})
