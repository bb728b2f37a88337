"""The training loop that every model and every rule shares."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from housekit.language import tr
from housekit.models import Array, Model
from housekit.training.descent import Descent
from housekit.training.history import History, Run
from housekit.training.rows import checked_rows, finite_numbers
from housekit.training.rule import Rule, Stalled, loss_of
from housekit.training.stability import divergence, safe_rate
from housekit.training.stopping import Stopping


def train(
    model: Model,
    weights: Array,
    X: Array,
    y: Array,
    rule: Rule,
    stopping: Stopping,
    rng: np.random.Generator | None = None,
    *,
    validation: tuple[Array, Array] | None = None,
    keep_path: bool = False,
    watch: Callable[[Run], None] | None = None,
) -> History:
    """Apply the rule, epoch after epoch, until there is a reason to stop.

    ``watch`` sees the run at the start and after each epoch. A stack of weight vectors trains as
    one array for ``stopping.epochs``, and is not checked for divergence.

    >>> from housekit.models import Linear
    >>> X, y = np.array([[-1.0], [1.0]]), np.array([1.0, 5.0])
    >>> history = train(Linear(1), np.zeros(2), X, y, Descent(0.25), Stopping(epochs=2))
    >>> history.weights.tolist(), history.loss.tolist()
    ([1.5, 2.25], [13.0, 3.25, 0.8125])
    """
    weights, (X, y) = finite_numbers(weights, "weights"), checked_rows(model, X, y)
    if validation is not None:
        names = tr("validation X"), tr("validation y")
        validation = checked_rows(model, *validation, names)
    if weights.shape[-1:] != (model.size,):
        raise ValueError(
            tr(
                "The model takes {size} weights, not shape {shape}.",
                size=model.size,
                shape=weights.shape,
            )
        )
    if weights.ndim > 1:
        if getattr(rule, "one_at_a_time", False):
            raise ValueError(
                tr("{kind} cannot train a stack. Train each row in turn.", kind=type(rule).__name__)
            )
        stopping = Stopping(stopping.epochs, patience=None)
    run = Run(deepcopy(rule), rng or np.random.default_rng(0), weights, weights)

    def record(weights: Array, loss: Any) -> None:
        run.moved, run.weights = weights is not run.weights, weights
        run.loss.append(loss)
        if keep_path:
            run.path.append(weights)
        if validation:
            run.validation_loss.append(loss_of(model, weights, *validation))
        held_back = run.validation_loss
        if not (held_back and stopping.patience) or held_back[-1] <= held_back[run.best_epoch]:
            run.best_epoch, run.best_weights = len(run.loss) - 1, weights
        run.stopped = stopping.reason(run)

    with np.errstate(over="ignore", invalid="ignore"):
        record(weights, loss_of(model, weights, X, y))
        ordinary = np.maximum(run.loss[0], y.var())
        while True:
            # Noisy steps may overshoot on the way, but must not end far above the start.
            if weights.ndim == 1 and not run.loss[-1] <= ordinary * (2 if run.stopped else 1e6):
                size, penalty = getattr(rule, "batch_size", None), getattr(rule, "penalty", 0.0)
                safe = safe_rate(model, weights, X, size, penalty=penalty)
                raise divergence(getattr(rule, "learning_rate", np.inf), safe)
            if watch:
                watch(run)
            if run.stopped:
                return run.history()
            try:
                record(*run.rule.epoch(model, run.weights, X, y, run.rng))
            except Stalled as reason:
                run.stopped = str(reason)


def sweep(
    model: Model,
    weights: Array,
    X: Array,
    y: Array,
    learning_rates: ArrayLike,
    epochs: int,
    batch_size: int | None = None,
    rng: np.random.Generator | None = None,
    validation: tuple[Array, Array] | None = None,
    momentum: float = 0.0,
) -> History:
    """Descend from one start at K learning rates at once, all on the same batches.

    ``loss`` comes back shaped (epochs + 1, K), and ``path`` (epochs + 1, K, size). A rate that
    diverges raises no error here: its loss grows, and is infinite once it has overflowed.
    """
    rates = np.asarray(learning_rates, float).reshape(-1, 1)
    stack = np.tile(weights, (len(rates), 1))
    rule = Descent(rates * np.ones_like(stack), batch_size, momentum)  # faster than a column
    history = train(
        model, stack, X, y, rule, Stopping(epochs), rng, validation=validation, keep_path=True
    )
    curves = {"loss": history.loss, "validation_loss": history.validation_loss}
    overflowed: dict[str, Any] = {k: np.where(np.isnan(v), np.inf, v) for k, v in curves.items()}
    return replace(history, **overflowed)
