"""Chapter 9: CS-AGA-BP."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase

_ANGLE = np.arcsin(151**-0.5)

check_share = Check(
    2 / np.pi * _ANGLE,
    mistakes={
        Phrase("That would be an even share. It is the angle that is even, not x."): 1 / 151,
        Phrase("That is the angle. What share of its range is it?"): _ANGLE,
        Phrase("Give a fraction, not a percentage."): 200 / np.pi * _ANGLE,
    },
    hint=Phrase("Find the angle, in radians, at which x reaches 1/151."),
    rtol=0.04,
)

check_even = Check(
    lambda x: 2 / np.pi * np.arcsin(np.sqrt(x)),
    cases=[(np.array([0.01, 0.25, 0.5, 0.9]),)],
    mistakes={
        Phrase("That is the angle. Divide by its range."): lambda x: np.arcsin(np.sqrt(x)),
        Phrase("x is the square of the sine: take its root first."): lambda x: (
            2 / np.pi * np.arcsin(x)
        ),
    },
    hint=Phrase("It is the angle that is spread evenly, so work back to it from x."),
)

check_rate = Check(
    lambda f, mean, best, high, low: np.interp(f, [mean, best], [high, low]),
    cases=[*((f, 3.0, 5.0, 0.2, 0.1) for f in (5.0, 3.5, 1.0)), (9.0, 6.0, 10.0, 0.1, 0.01)],
    mistakes={
        Phrase("The best individual gets the high rate. It should get the low one."): (
            lambda f, mean, best, high, low: np.interp(f, [mean, best], [low, high])
        )
    },
    hint=Phrase("The rate should be high at the mean and low for the best."),
)
