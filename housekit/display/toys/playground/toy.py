"""The playground as a notebook's output: its first scene, and the scripts that ask for more."""

import sys
from dataclasses import replace
from typing import Any

from housekit.display.explorer import Explorer, Scene, assets
from housekit.display.explorer.packing import pack, plan
from housekit.display.explorer.page import fragment
from housekit.display.toys.playground.market import Market, book_homes
from housekit.display.toys.playground.own_rule import book_step
from housekit.display.toys.playground.race import Race
from housekit.display.toys.playground.setting import CONTROLS, Setting
from housekit.language import tr

_FIRST_EPOCHS = 200
_SCRIPTS = ("hosts.js", "pointer.js", "folds.js", "playground.js")


def _read(name: str) -> str:
    return assets.read(name, __package__)


def _trained(**values: Any) -> Scene:
    setting = Setting(**values)
    if setting.data == "yours":
        raise ValueError(tr("Start with data='map' or 'curve', and paste your homes into the toy."))
    race = Race(setting, Market(*book_homes(setting.data), setting.homes))
    for _ in range(_FIRST_EPOCHS):
        race.advance()
    return race.scene()


def _open_line() -> str | None:
    """Return the name of a new line to this kernel, if a reader is at the other end.

    Only a notebook's front end names the cell that it runs. A build or a test does not, and so
    stores the same output every time.
    """
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if "cellId" not in getattr(shell, "parent_header", {}).get("metadata", {}):
        return None
    from housekit.display.toys.playground.kernel import KernelLine

    return KernelLine().name


class Playground(Explorer):
    """An explorer with too many settings to work out beforehand, whose page asks for each scene."""

    def _page(self, still: bytes | None) -> str:
        book = pack([self.scene()], 1) | plan(self) | {"rule": book_step(), "line": _open_line()}
        script = "\n".join([assets.script("address.js"), *map(_read, _SCRIPTS)])
        return fragment(self, book, still, script, assets.style() + _read("playground.css"))


def playground(**setting: Any) -> Explorer:
    """Return the toy in which a network learns Sacramento's prices while you watch.

    Keywords say where its menus start: ``data``, ``homes``, ``layers``, ``units``, ``activation``,
    ``penalty``, ``optimiser``, ``learning_rate``, ``batch_size``, ``start`` and ``seed``. None
    stands for "all". It opens on the 200th epoch, and ``scene`` gives that epoch too. In JupyterLab
    the kernel does the training, and on the book's site the browser does. Where neither can, as in
    Colab, ``.widget()`` shows that epoch of each setting.

    >>> playground(optimiser="descent", learning_rate=3).scene().verdict
    'Diverged in epoch 1. Lower the learning rate.'
    """
    if unknown := setting.keys() - {control.name for control in CONTROLS}:
        names = [control.name for control in CONTROLS]
        raise ValueError(
            tr(
                "The playground has no {name!r}: it has {names:joined ,}.",
                name=unknown.pop(),
                names=names,
            )
        )
    controls = [replace(c, start=setting.get(c.name, c.start)) for c in CONTROLS]
    return Playground("playground", tr("Teach a network to price homes"), controls, _trained)
