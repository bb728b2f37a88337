"""Chapter 14: your own data."""

import numpy as np
from numpy.typing import NDArray

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array

Labels = NDArray[np.int64]

check_reported = Check(
    40.0,
    mistakes={
        Phrase("That factor applies to the mean squared error: take its square root."): 20.0,
        Phrase("A test row has two twins, not three."): 80 * 0.5**1.5,
    },
    hint=Phrase("Start from the chance that all of a test row's twins were held back with it."),
    rtol=0.02,
)

check_held_back = Check(
    lambda home: np.isin(home, np.unique(home)[::5]),
    cases=[(np.array([7, 3, 3, 12, 20, 9, 31, 14, 20, 3, 8, 14]),)],
    mistakes={
        Phrase("You took every fifth row, which parts a home's rows."): lambda home: (
            np.arange(len(home)) % 5 == 0
        ),
        Phrase("The numbers have gaps: count through np.unique(home)."): lambda home: home % 5 == 0,
    },
    hint=Phrase("Choose among the homes first, and then find their rows: np.isin will help."),
)


def _estate_means(estate: Labels, rate: Array, asked: Labels) -> list[float]:
    return [rate[estate == own].mean() for own in asked]


# Every estate has a training home, so that any fallback for an unseen estate is accepted.
check_rates = Check(
    lambda estate, rate, n: _estate_means(estate[:n], rate[:n], estate[n:]),
    cases=[(np.array([0, 1, 0, 2, 1, 0, 2, 0]), np.array([5, 7, 5.4, 4, 7.6, 6.2, 4.6, 5.8]), 5)],
    mistakes={
        Phrase("A test home's own price is helping to price it."): lambda estate, rate, n: (
            _estate_means(estate, rate, estate[n:])
        )
    },
    hint=Phrase("Whose prices would she know on the day that she used the model?"),
)

check_fewest = Check(
    19,
    mistakes={Phrase("The new home makes n + 1 errors in all."): 20},
    hint=Phrase("Put the new error among the others. How likely is it to be the largest?"),
)
