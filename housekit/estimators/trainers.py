"""The trainers by name, and how a recipe's settings become trainings by one of them."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from housekit.estimators.iterative import IterativeRegressor, Trainings, default_batch_epochs
from housekit.estimators.settings import REQUIREMENTS, Requirement, either, one_of
from housekit.language import Phrase, tr
from housekit.models import Array, Model
from housekit.training import (
    Adam,
    Adaptive,
    Bayes,
    Descent,
    History,
    LevenbergMarquardt,
    Rule,
    Stopping,
    safe_rate,
)


@dataclass(frozen=True)
class Trainer:
    """A step rule, and the defaults that suit it."""

    rule: Callable[..., Rule]
    takes: tuple[str, ...] = ()
    """The recipe's settings that are passed to the rule."""
    learning_rate: float | None = None
    """None finds a stable rate."""
    small_batches: bool = False
    second_order: bool = False
    """Whether an epoch is one long step on all the rows, through a weights × weights matrix."""
    stops_early: bool = True


_STEPS = ("learning_rate", "batch_size", "penalty")
TRAINERS = {
    "gd": Trainer(Descent, _STEPS),
    "momentum": Trainer(Descent, (*_STEPS, "momentum")),
    "adaptive": Trainer(Adaptive, (*_STEPS, "momentum"), 0.01),
    "lm": Trainer(LevenbergMarquardt, ("penalty",), second_order=True),
    "bayes": Trainer(Bayes, second_order=True, stops_early=False),
    "adam": Trainer(Adam, (*_STEPS, "momentum", "weight_decay"), 0.01, small_batches=True),
}
_RULE: Requirement = (
    lambda value: isinstance(value, Rule) and not isinstance(value, type),
    Phrase("a rule such as Descent(0.1)"),
)


def trainer_for(rule: Rule) -> Trainer:
    """The row for a rule that is ready made: that of its nearest kind, with nothing to pass."""
    rows = (row for kind in type(rule).__mro__ for row in TRAINERS.values() if row.rule is kind)
    return replace(next(rows, TRAINERS["gd"]), rule=lambda: rule, takes=())


@dataclass(kw_only=True, repr=False, eq=False)
class TrainerRegressor(IterativeRegressor):
    """A regressor that any trainer can train.

    Args:
        trainer: the rule that moves the weights: ``"lm"`` (Levenberg-Marquardt), ``"bayes"`` (the
            same, with Bayesian regularisation), ``"gd"`` (gradient descent), ``"momentum"``,
            ``"adaptive"`` (momentum, with a rate that adjusts itself) or ``"adam"``. It may also
            be a rule such as ``Descent(0.1)``, or your own, which then brings its own learning
            rate, momentum, penalty, weight decay and batch size.
        learning_rate: the size of a step. None is 0.01 for adaptive and adam, and a rate that
            is worked out to be stable for gd and momentum. lm and bayes have no use for it.
        momentum: the share of the last step that carries on into the next, for the trainers
            momentum, adaptive and adam.
        penalty: the strength λ of an L2 penalty, against overfitting: training minimises the mean
            squared error of the scaled price plus λ times the sum of the squared weights. Try
            0.0001 to 0.01. bayes sets its own.
        weight_decay: adam's own pull towards zero (AdamW). The other trainers take ``penalty``.
        epochs: the most passes over the rows in one training. None is 100 for lm and bayes, and
            enough for about 5,000 steps for the others.
        batch_size: how many rows each step looks at. None is all of them, or for adam 32 (more on
            large tables). With ``epochs`` None too, a table of over 4,096 rows goes 1,024 at a
            time. lm and bayes always use all.
        goal: training ends once the mean squared error of the scaled price is this low. 0 never
            ends it.
        validation: the share of rows held back from training, to show when the network starts to
            overfit. The weights that did best on them are kept. 0 trains on every row.
        patience: training ends after this many epochs without a new best on the held-back rows.
            None is 6 for lm, no early stopping for bayes, and otherwise a quarter of ``epochs``.
        unused: a share of rows to leave out altogether, as MATLAB's hidden test split does.
    """

    trainer: Any = "lm"
    learning_rate: float | None = None
    momentum: float = 0.9
    penalty: float = 0.0
    weight_decay: float = 0.0
    epochs: int | None = None
    batch_size: int | None = None
    scale: str | None = "minmax"
    tol: float = 1e-9
    goal: float = 0.0
    validation: float = 0.15
    patience: int | None = None
    unused: float = 0.0
    checkpoint: Any = None
    random_state: Any = None

    _requirements: ClassVar[Mapping[str, Requirement]] = {
        **REQUIREMENTS,
        "trainer": either(one_of(TRAINERS), _RULE),
    }
    # Levenberg-Marquardt's work grows with the square of the number of inputs.
    _indicator_width: ClassVar[int] = 32

    def _trainer(self) -> Trainer:
        if isinstance(self.trainer, str):
            return TRAINERS[self.trainer]
        for name in TRAINERS["adam"].takes:
            if getattr(self, name) != getattr(TrainerRegressor, name):
                raise ValueError(
                    tr("A rule brings its own {name}. Set it there, or name a trainer.", name=name)
                )
        return trainer_for(self.trainer)

    def _batch_size(self, rows: int) -> int | None:
        trainer = self._trainer()
        if "batch_size" not in trainer.takes:
            return getattr(self.trainer, "batch_size", None)
        if trainer.small_batches:
            return self.batch_size or max(32, rows // 200)
        # Thousands of steps over every row of a large table take minutes, and gain nothing.
        return self.batch_size or (1024 if self.epochs is None and rows > 4096 else None)

    def _epochs(self, rows: int) -> int:
        if self.epochs is not None:
            return self.epochs
        if self._trainer().second_order:
            return 100
        return default_batch_epochs(rows, self._batch_size(rows) or rows, 5_000)

    def _patience(self, epochs: int) -> int | None:
        trainer = self._trainer()
        # Small steps cross long plateaus, on which six epochs without a new best mean nothing.
        usual = 6 if trainer.second_order else max(6, epochs // 4)
        return self.patience or (usual if trainer.stops_early else None)

    def _watched_trainings(
        self, X: Array, y: Array, rng: np.random.Generator, total: int, choosing: bool = False
    ) -> AbstractContextManager[Trainings]:
        """Rows are held back only if training stops on them, or something is chosen on them."""
        for name in "penalty", "weight_decay":
            if getattr(self, name) and name not in self._trainer().takes:
                warnings.warn(
                    tr(
                        "{trainer} ignores {name}. Every trainer takes penalty but bayes, which "
                        "sets its own.",
                        trainer=self.trainer,
                        name=name,
                    ),
                    stacklevel=2,
                )
        needed = choosing or self._patience(total) is not None
        return self._trainings(X, y, rng, total, self.validation * needed, self.unused)

    def _run(
        self, trainings: Trainings, model: Model, weights: Array, epochs: int, step: int = 1
    ) -> History:
        """One training from these weights."""
        stopping = Stopping(epochs, self.tol, self.goal, self._patience(epochs))
        rule = self._rule(model, weights, trainings.rows[0])
        return trainings.run(model, weights, rule, stopping, step)

    def _rule(self, model: Model, weights: Array, X: Array) -> Rule:
        trainer, size = self._trainer(), self._batch_size(len(X))
        settings = {name: getattr(self, name) for name in trainer.takes}
        if "learning_rate" in settings:
            rate = self.learning_rate or trainer.learning_rate
            rate = rate or safe_rate(
                model, weights, X, size, settings.get("momentum", 0.0), self.penalty
            )
            settings |= {"learning_rate": rate, "batch_size": size}
        return trainer.rule(**settings)
