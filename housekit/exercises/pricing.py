"""Chapter 15: pricing homes for real."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array

check_price = Check(
    400_000 * np.exp(0.1),
    mistakes={
        Phrase("That is the plain mean: divide by n + λ."): 400_000 * np.exp(0.4 / 3),
        Phrase("The premium is a logarithm: multiply by exp(premium)."): 440_000,
    },
    hint=Phrase("Find the premium, add it to the log price, and go back to dollars."),
    rtol=0.002,
)


def _ranked_means(places: Array, excess: Array, first: int, last: int) -> Array:
    order = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)
    return excess[order[:, first:last]].mean(axis=1)


# No two distances are equal, so that every way of breaking a tie is accepted.
_HOMES = np.random.default_rng(0).normal(size=(30, 3))

check_neighbours = Check(
    lambda places, excess, k: _ranked_means(places, excess, 1, k + 1),
    cases=[(_HOMES[:, :2], _HOMES[:, 2], k) for k in (3, 1)],
    mistakes={
        Phrase("Which home is nearest to each home?"): lambda p, r, k: _ranked_means(p, r, 0, k),
        Phrase("That leaves only k − 1 neighbours."): lambda p, r, k: _ranked_means(p, r, 1, k),
    },
    hint=Phrase("Print the sorted table for a few homes, and see who is in it."),
)

check_gain = Check(
    lambda e: e.var(axis=0).mean(),
    cases=[(np.random.default_rng(0).normal(0.3, 1, (4, 7)),)],
    mistakes={
        Phrase("Average over the networks (axis 0), not the homes."): lambda e: e.var(axis=1).mean()
    },
    hint=Phrase("A loss is a mean of squares. What is the residual of the averaged prediction?"),
)
