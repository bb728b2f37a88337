"""Chapter 11: does evolution help?"""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase

check_seeds = Check(
    480,
    mistakes={Phrase("Four times the seeds only halve the width."): 120},
    hint=Phrase(
        "The width follows the standard error. How does that depend on the number of seeds?"
    ),
    rtol=0.1,  # wide enough for a reader who allows for the smaller t of many seeds
)

check_error = Check(
    lambda a, b: np.std(a - b, ddof=1) / np.sqrt(len(a)),
    cases=[(np.array([4.0, 9.0, 5.0, 2.0, 6.0]), np.array([7.0, 8.0, 8.5, 5.0, 6.5]))],
    mistakes={
        Phrase("Divide the squares by n − 1: np.std takes ddof=1."): lambda a, b: (
            np.std(a - b) / 5**0.5
        ),
        Phrase("That is the standard deviation of one gap."): lambda a, b: np.std(a - b, ddof=1),
        Phrase("Divide by the square root of n, not by n."): lambda a, b: np.std(a - b, ddof=1) / 5,
    },
    hint=Phrase("Subtract first, seed by seed."),
)

check_reported = Check(
    lambda validation, test: test[validation.argmin()],
    cases=[
        (np.array([3.4, 2.9, 3.8]), np.array([3.6, 4.2, 3.1])),
        (np.array([2.7, 3.5, 3.0, 3.9]), np.array([3.3, 3.0, 4.4, 3.7])),
    ],
    mistakes={
        Phrase("The test rows are choosing the winner."): lambda validation, test: test.min(),
        Phrase("Report the winner's test error, not this."): lambda validation, test: (
            validation.min()
        ),
    },
    hint=Phrase("Which errors could you see when you had to choose one of the restarts?"),
)
