"""The Python end of a playground. It answers playground.js, from a worker or from a kernel."""

import time
from typing import Any

import numpy as np

from housekit.display.explorer.packing import pack
from housekit.display.toys.playground.learner import Learner
from housekit.display.toys.playground.market import Market, book_homes
from housekit.display.toys.playground.own_rule import RuleError
from housekit.display.toys.playground.pasted import pasted_homes
from housekit.display.toys.playground.race import Race
from housekit.display.toys.playground.setting import CONTROLS, Setting
from housekit.language import tr

_FRAME = 0.015  # seconds of training, after which a frame starts no further epoch


class Session:
    """Remembers what the reader has asked for, so that a request need only hold what is new."""

    def __init__(self) -> None:
        self.wanted: dict[str, Any] = {"table": "", "rule": None, "edits": []}
        self.race: Race | None = None
        self.earlier: Learner | None = None

    def answer(self, action: str, changes: dict[str, Any]) -> dict[str, Any]:
        """Return the next scene, or a ``fault`` in the reader's table or rule.

        ``action`` is ``"show"``, ``"step"`` or ``"play"``. ``changes`` may hold the controls'
        ``places``, the pasted ``table``, the code of a ``rule``, the ``edits`` to the homes, and a
        new number of the ``run``. All but edits start the training again.
        """
        self.wanted |= changes
        try:
            if self.race is None or changes.keys() - {"edits"}:
                chosen = zip(CONTROLS, self.wanted["places"], strict=True)
                setting = Setting(**{control.name: control.values[i] for control, i in chosen})
                try:
                    market = self._market(setting)
                except ValueError as error:
                    return {"fault": "table", "text": str(error)}
                self.race = self._restart(setting, market)
            elif changes:
                self.race.market.edit(self.wanted["edits"])
            self._train(self.race, action)
        except RuleError as error:
            return {"fault": "rule", "text": str(error)}
        homes = self.race.market.homes
        offer = [homes.label(tr("Price of a new home")), float(homes.y.max())]
        return pack([self.race.scene(self.earlier)], 1) | {
            "ended": bool(self.race.learner.ended),
            # On a curve, a new home's price is its height.
            "offer": offer if self.race.market.inputs == 2 else None,
        }

    def _market(self, setting: Setting) -> Market:
        if setting.data == "yours":
            market = Market(pasted_homes(self.wanted["table"]), [], setting.homes)
        else:
            market = Market(*book_homes(setting.data), setting.homes)
        market.edit(self.wanted["edits"])
        return market

    def _restart(self, setting: Setting, market: Market) -> Race:
        if self.race and self.race.learner.epoch:
            self.earlier = self.race.learner
        # Errors on other homes are no comparison.
        if self.earlier and not np.array_equal(self.earlier.market.held_out, market.held_out):
            self.earlier = None
        return Race(setting, market, self.wanted["rule"])

    def _train(self, race: Race, action: str) -> None:
        # Play gathers pace, since the first epochs change the most.
        epochs = {"show": 0, "step": 1, "play": min(1 + race.learner.epoch // 50, 6)}[action]
        deadline = time.perf_counter() + _FRAME
        for _ in range(epochs):
            race.advance()
            if time.perf_counter() > deadline:
                break


answer = Session().answer
"""What the site's worker calls. A page has one playground, and a notebook a session for each."""
