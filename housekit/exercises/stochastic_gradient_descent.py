"""Chapter 4: stochastic gradient descent."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array, Linear
from housekit.tables.bundled import bundled_columns
from housekit.training import least_squares

check_pairs = Check(
    [-150, -210, -300],
    hint=Phrase("A batch's derivative is the average of its homes' opinions."),
)


def _first(calm: Array) -> int:
    return int(np.argmax(calm)) + 1


check_stop = Check(
    lambda L, tol: _first(abs(np.diff(L)) <= tol * L[:-1]),
    cases=[
        (np.array([900, 500, 300, 310, 250, 240, 239, 238, 237.999]), 0.01),
        (np.array([64.0, 32, 16, 12, 11, 11]), 0.25),
    ],
    mistakes={
        Phrase("A rise is a change too: use abs."): lambda L, tol: _first(
            -np.diff(L) <= tol * L[:-1]
        ),
        Phrase("Compare with a share of the previous loss."): lambda L, tol: _first(
            abs(np.diff(L)) <= tol
        ),
    },
    hint=Phrase(
        "Epoch k takes the loss from losses[k - 1] to losses[k]. A change of exactly tol counts."
    ),
)


def training_homes() -> tuple[Array, Array]:
    """The chapter's 400 homes: a column of standardised areas, and prices in 1,000 dollars."""
    homes = bundled_columns("sacramento", "sqft", "price")
    area, dollars = homes[:, np.random.default_rng(0).permutation(homes.shape[1])[:400]]
    return ((area - area.mean()) / area.std())[:, None], dollars / 1000


check_sgd = Check(
    lambda X, y, rng: least_squares(Linear(1), X, y),
    cases=[(*training_homes(), np.random.default_rng(0))],
    hint=Phrase("Is each price still beside its own home?"),
    rtol=0.1,  # Room for the noise of any fair way to draw the batches.
)
