"""Chapter 13: prices over time."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase

_PRICES = np.array([100.0, 120, 126, 150, 190, 260, 300])

check_drift = Check(
    260,
    mistakes={Phrase("Count the changes, not the prices."): 252.5},
    hint=Phrase("Find the average yearly change, and go on from the last price."),
)

check_recent = Check(
    lambda past, ahead: past[-1] + (past[-1] - past[-2]) * ahead,
    cases=[(_PRICES[:3], np.array([1, 2, 3])), (_PRICES, np.array([2, 5]))],
    mistakes={
        Phrase("That is the average rise. Use only the last two prices."): lambda past, ahead: (
            past[-1] + np.diff(past).mean() * ahead
        ),
        Phrase("The rise is the last price minus the one before."): lambda past, ahead: (
            past[-1] + (past[-2] - past[-1]) * ahead
        ),
    },
    hint=Phrase("Start from the drift forecast, and change only how it measures the rise."),
)

check_three_on = Check(
    lambda prices, origin: prices[origin] + 3 * (prices[origin] - prices[0]) / origin,
    cases=[(_PRICES, 2), (_PRICES, 3)],
    mistakes={
        Phrase("The rise uses a price from after the origin."): lambda prices, origin: (
            prices[origin] + 3 * np.diff(prices).mean()
        )
    },
    hint=Phrase("Which prices are known at the origin, and how many changes lie between them?"),
)
