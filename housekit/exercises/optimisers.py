"""Chapter 6: optimisers."""

from functools import partial

import numpy as np

from housekit.display import Check
from housekit.language import Phrase
from housekit.models import Array

check_settled = Check(
    -2.0,
    mistakes={Phrase("That is the plain step. Momentum adds β times the last one to it."): -0.2},
    hint=Phrase("A settled step is the same on both sides of the rule's arrow. Solve for it."),
)


def _adam_steps(gradients: list[float], rate: float, corrected: tuple[int, int] = (1, 1)) -> Array:
    """Each running mean is a weighted average of the gradients so far."""
    g, steps = np.array(gradients), []
    for t in range(1, len(g) + 1):
        m, s = (
            (1 - beta) * beta ** np.arange(t)[::-1] @ g[:t] ** power / (1 - beta**t) ** on
            for beta, power, on in zip((0.9, 0.999), (1, 2), corrected, strict=True)
        )
        steps.append(-rate * m / np.sqrt(s))
    return np.array(steps)


check_adam = Check(
    _adam_steps,
    cases=[([4.0, 4.0, 4.0], 0.1), ([0.5, -2.0, 1.0, 3.0], 0.01)],
    mistakes={
        advice: partial(_adam_steps, corrected=corrected)
        for advice, corrected in {
            Phrase("After one gradient, are m and s as large as g and its square?"): (0, 0),
            Phrase("The mean of the squares needs correcting too."): (1, 0),
            Phrase("The mean of the gradients needs correcting too."): (0, 1),
        }.items()
    },
    hint=Phrase(
        "Correct m and s only where the step uses them: the running means stay as they are."
    ),
)

_rng = np.random.default_rng(0)

check_step = Check(
    lambda J, e, mu: -np.linalg.solve(J.T @ J + mu * np.eye(J.shape[1]), J.T @ e),
    cases=[
        (_rng.normal(size=(6, 3)), _rng.normal(size=6), 0.5),
        (_rng.normal(size=(5, 2)), _rng.normal(size=5), 2.0),
    ],
    mistakes={
        Phrase("Add mu to the diagonal only."): lambda J, e, mu: (
            -np.linalg.solve(J.T @ J + mu, J.T @ e)
        ),
        Phrase("You left out the damping."): lambda J, e, mu: -np.linalg.solve(J.T @ J, J.T @ e),
    },
    hint=Phrase(
        "Build the matrix on the left of LM's equation and the vector on its right, then solve."
    ),
)
