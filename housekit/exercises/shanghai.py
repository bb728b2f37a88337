"""Chapter 12: Shanghai."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase

check_units = Check(
    [7.2, 64],
    mistakes={Phrase("That bias is the price at 30 m², not at 0."): [7.2, 280]},
    hint=Phrase(
        "Write the scaled line with the two scalings spelt out, and solve it for the price."
    ),
)

check_factor = Check(
    lambda predicted, actual: np.linalg.lstsq(predicted[:, None], actual)[0][0],
    cases=[(np.array([300.0, 500, 900]), np.array([420.0, 560, 1300]))],
    mistakes={
        Phrase("A ratio of averages is close, but does not give the least squared error."): (
            lambda predicted, actual: actual.sum() / predicted.sum()
        ),
        Phrase("An average of ratios is close, but does not give the least squared error."): (
            lambda predicted, actual: np.mean(actual / predicted)
        ),
    },
    hint=Phrase("The factor is the slope of a line with no bias. What is that line's input?"),
)

check_scaled = Check(
    lambda new, old: (new - 90) / 60,
    cases=[(np.array([30.0, 45, 60]), np.array([30.0, 80, 150]))],
    mistakes={
        Phrase("The largest flat became 1, which to this network means 150 m²."): lambda new, old: (
            (new - 45) / 15
        )
    },
    hint=Phrase("An area must become the same number that it became when the network was trained."),
)
