"""Chapter 2: the learning rate."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array

check_limit = Check(
    3 / 14,
    mistakes={
        Phrase("Square the areas first, and then average."): 1 / 4,
        Phrase("Average the squares; you added them."): 1 / 14,
        Phrase("That is the curvature. The limit is one over it."): 14 / 3,
    },
    hint=Phrase("Find the curvature, and then the rate at which the factor reaches -1."),
    rtol=0.025,
)

check_best_rate = Check(
    lambda most, least: 1 / (most + least),
    cases=[(4.0, 0.5), (3.0, 2.0)],
    mistakes={
        Phrase("That is the limit, where the steep factor is -1."): lambda most, least: 1 / most,
        Phrase("That suits only the steep direction."): lambda most, least: 0.5 / most,
    },
    hint=Phrase(
        "Sketch the size of each factor against the rate. Where is the larger of the two least?"
    ),
)

check_unscale = Check(
    lambda w, b, mean, std: [w / std, b - w * mean / std],
    cases=[(100.0, 250.0, 1.7, 0.7), (-3.0, 8.0, 90.0, 30.0)],
    mistakes={
        Phrase("The slope is right, but the bias changes too."): lambda w, b, mean, std: [
            w / std,
            b,
        ],
        Phrase("The bias needs the new slope."): lambda w, b, mean, std: [w / std, b - w * mean],
    },
    hint=Phrase("Put z = (x - mean) / std into the line, and collect the terms in x."),
)


def _quote(new: Array, mean: float = 1.680, std: float = 0.726) -> Array:
    return 100.6 * (new - mean) / std + 246.7


check_quote = Check(
    _quote,
    cases=[(np.array([0.6, 0.7, 0.8]),), (np.array([2.0, 4.5]),)],
    mistakes={
        Phrase("A home's price still depends on which homes are priced with it."): lambda new: (
            _quote(new, new.mean(), new.std())
        )
    },
    hint=Phrase("Which average and deviation was the line trained with?"),
    rtol=0.01,  # The chapter's unrounded line is right too.
)
