"""Chapter 8: GA-BP."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase

check_lost = Check(
    0.9**10,
    mistakes={
        Phrase("That is the chance of being picked."): 1 - 0.9**10,
        Phrase("That is one spin. All ten must miss."): 0.9,
        Phrase("Give a fraction, not a percentage."): 100 * 0.9**10,
    },
    hint=Phrase("Start from the chance that one spin misses it. The spins are independent."),
    rtol=0.02,
)

_A, _B = np.array([[1.0, 2, 3, 4]]), np.array([[5.0, 6, 7, 8]])
_CHILDREN = [[5, 2, 7, 4]], [[1, 6, 3, 8]]

check_uniform = Check(
    lambda a, b, draw: _CHILDREN,
    cases=[(_A, _B, lambda n: np.resize([0.1, 0.9], n))],
    mistakes={
        Phrase("You traded on tails, or returned b's child first."): lambda *_: _CHILDREN[::-1],
        Phrase("Both children got b's gene. Did you change a before reading it?"): lambda *_: (
            _CHILDREN[0],
            _B,
        ),
    },
    hint=Phrase("On heads a child takes the other parent's gene, and on tails it keeps its own."),
)

check_slices = Check(
    lambda errors: (1 / errors) / (1 / errors).sum(),
    cases=[(np.array([1.0, 2.0, 4.0]),), (np.array([30.0, 5.0, 20.0, 8.0]),)],
    mistakes={
        Phrase("The slices must add up to 1."): lambda errors: 1 / errors,
        Phrase("Look at who gets the largest slice."): lambda errors: errors / errors.sum(),
    },
    hint=Phrase(
        "A slice is in proportion to the fitness. How does this chapter get that from an error?"
    ),
)
