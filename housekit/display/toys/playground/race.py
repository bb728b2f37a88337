"""The run on show, with its rival if it has one."""

import numpy as np

from housekit.display.explorer import Readout, Scene
from housekit.display.toys.playground.diagram import diagram_panel
from housekit.display.toys.playground.learner import Learner
from housekit.display.toys.playground.market import Market
from housekit.display.toys.playground.own_rule import own_rule
from housekit.display.toys.playground.prices import price_panel
from housekit.display.toys.playground.progress import error_panel, readout, verdict
from housekit.display.toys.playground.setting import Setting
from housekit.language import gettext, tr


class Race:
    """The book's optimiser on a market, and the reader's ``rule`` from the same start if given.

    ``learner`` is the one that is drawn, which is the reader's if they have one.
    """

    def __init__(self, setting: Setting, market: Market, rule: str | None = None) -> None:
        self.setting, self.market = setting, market
        network, rng = setting.network(market.inputs), np.random.default_rng(setting.seed)
        start = setting.first_weights(network, market.X, market.y, rng)
        self.learner = Learner(network, start, market, setting.rule(), rng)
        self.rival: Learner | None = None
        if rule is not None:
            own = Learner(network, start, market, setting.descent(own_rule(rule)), rng)
            self.learner, self.rival = own, self.learner

    def advance(self) -> None:
        """Run one epoch of each."""
        for learner in filter(None, (self.learner, self.rival)):
            learner.advance()

    def scene(self, earlier: Learner | None = None) -> Scene:
        """Return the present state. Without a rival, an ``earlier`` run is shown for comparison."""
        learner, rival, name = self.learner, self.rival, gettext(self.setting.optimiser)
        panels = [
            price_panel(learner, own=rival is not None),
            diagram_panel(learner),
            error_panel(learner, rival or earlier, name if rival else tr("the run before")),
        ]
        words, alarm = verdict(learner, rival, name)
        return Scene(panels, words, Readout(readout(learner, rival, name)), alarm)
