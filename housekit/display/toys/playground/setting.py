"""What the reader chooses, and the network, start and step rule that follow from it."""

from dataclasses import dataclass

import numpy as np

from housekit.display.explorer import Menu
from housekit.language import Phrase
from housekit.models import ACTIVATIONS, Array, Network
from housekit.search import genetic, minimise
from housekit.training import Adam, Descent, LevenbergMarquardt, Rule
from housekit.training.rule import loss_of

MOMENTUM = 0.9
POPULATION, GENERATIONS = 30, 40


def _sizes(name: str, label: str, counts: list[int], start: int | None) -> Menu:
    return Menu(name, label, [*counts, None], start, [*map(str, counts), Phrase("all")])


CONTROLS = [
    Menu("data", Phrase("Data"), [Phrase("map"), Phrase("curve"), Phrase("yours")], "map"),
    _sizes("homes", Phrase("Homes"), [10, 30, 100, 300], None),
    Menu("layers", Phrase("Layers"), [1, 2, 3], 2),
    Menu("units", Phrase("Neurons"), [1, 2, 3, 4, 6, 8], 6),
    Menu("activation", Phrase("Activation"), list(ACTIVATIONS), "tanh"),
    Menu("penalty", Phrase("Penalty"), [0.0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1], 0.0),
    Menu(
        "optimiser",
        Phrase("Optimiser"),
        [Phrase("descent"), Phrase("momentum"), "Adam", "LM"],
        "Adam",
    ),
    Menu(
        "learning_rate",
        Phrase("Learning rate"),
        [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0],
        0.01,
    ),
    _sizes("batch_size", Phrase("Batch size"), [1, 8, 32, 128], 32),
    Menu("start", Phrase("Start"), [Phrase("random"), "GA"], "random"),
    Menu("seed", Phrase("Seed"), range(10), 0),
]


@dataclass(frozen=True)
class Setting:
    """One value of each control."""

    data: str
    homes: int | None
    layers: int
    units: int
    activation: str
    penalty: float
    optimiser: str
    learning_rate: float
    batch_size: int | None
    start: str
    seed: int

    def network(self, inputs: int) -> Network:
        """Return the network, which has the same number of units in each hidden layer."""
        return Network(inputs, (self.units,) * self.layers, self.activation)

    def first_weights(
        self, network: Network, X: Array, y: Array, rng: np.random.Generator
    ) -> Array:
        """Return random weights, or those of the best network that a genetic algorithm breeds."""
        if self.start == "random":
            return network.initial(rng)
        search = genetic(network.size, rng, POPULATION, (-1.0, 1.0))
        return minimise(lambda stack: loss_of(network, stack, X, y), search, GENERATIONS).best

    def descent(self, kind: type[Descent], momentum: float = MOMENTUM) -> Descent:
        """Return a rule that steps along the gradient, at this rate, batch size and penalty."""
        return kind(self.learning_rate, self.batch_size, momentum, penalty=self.penalty)

    def rule(self) -> Rule:
        """Return the chosen optimiser."""
        rules: dict[str, Rule] = {
            "descent": self.descent(Descent, momentum=0.0),
            "momentum": self.descent(Descent),
            "Adam": self.descent(Adam),
            "LM": LevenbergMarquardt(penalty=self.penalty),
        }
        return rules[self.optimiser]
