"""Chapter 5: back-propagation."""

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Network

check_sigmoid = Check(
    0.25,
    mistakes={Phrase("That is the value of h there. Find h(1 - h)."): 0.5},
    hint=Phrase("Which h makes h(1 - h) largest?"),
)

check_neurons = Check(
    1, hint=Phrase("Compare the signal and the blame of two neurons that start alike.")
)

check_error_term = Check(
    0.16,
    mistakes={
        Phrase("That is the blame on h. Carry it back through tanh."): 0.25,
        Phrase("That is one path. Add the other."): 0.64,
        Phrase("That is the second path alone. Add the first."): -0.48,
        Phrase("The second weight is negative, and so is its path."): 1.12,
    },
    hint=Phrase("Multiply each error term by its weight, add the two, and multiply by 1 - h²."),
)

check_tiny = Check(
    lambda w, b, v, c, x, y: Network(1, (1,)).gradient(
        np.array([w, b, v, c]), np.array([[x]]), np.array([y])
    ),
    cases=[(0.3, -0.05, 1.6, 0.1, 2.0, 0.7), (-1.0, 0.4, 0.7, 0.2, 1.5, 0.3)],
    hint=Phrase("Which factor do the derivatives along w and b share?"),
)
