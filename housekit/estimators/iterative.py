"""What the recipes that train by epochs share: held-back rows, cost, progress and checkpoints."""

import hashlib
import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import joblib
import numpy as np
import pandas as pd
from tqdm import tqdm

from housekit.estimators.base import HouseRegressor, Table
from housekit.estimators.resources import progress_bar
from housekit.language import tr
from housekit.models import Array, Model
from housekit.training import Checkpoint, History, Rule, Run, Stopping, train

Rows = tuple[Array, Array]
# Settings that the first checkpoints did not have, with the value that leaves a fit as it was.
_LATER_SETTINGS = {"penalty": 0, "redraw": False, "fitness_rows": 3000}


def hold_back(
    X: Array, y: Array, validation: float, rng: np.random.Generator, unused: float = 0.0
) -> tuple[Rows, Rows | None]:
    """Split at random into rows to train on and rows to watch; the share ``unused`` is neither."""
    watched, ignored = round(validation * len(y)), round(unused * len(y))
    if watched + ignored == 0:
        return (X, y), None
    if watched + ignored >= len(y):
        raise ValueError(
            tr(
                "Holding back {share:.0%} of {rows} sample(s) leaves none to train on. Lower "
                "validation, or give more rows.",
                share=validation + unused,
                rows=len(y),
            )
        )
    order = rng.permutation(len(y))
    held, kept = order[:watched], order[watched + ignored :]
    return (X[kept], y[kept]), (X[held], y[held]) if watched else None


def default_batch_epochs(rows: int, batch_size: int, steps: int) -> int:
    """Enough epochs for about ``steps`` steps, and never fewer than five."""
    return max(5, math.ceil(steps / math.ceil(rows / batch_size)))


def _every(rows: Rows, step: int) -> Rows:
    return np.ascontiguousarray(rows[0][::step]), rows[1][::step]


@dataclass
class Trainings:
    """Runs the trainings of one fit, all with one order of batches, and counts their epochs."""

    split: Callable[[], tuple[Rows, Rows | None]]
    """Draws the rows to train on, and those to watch."""
    seed: int
    progress: tqdm
    checkpoint: Checkpoint | None
    epochs: int = 0
    redraw: bool = False
    """Whether each training draws a split of its own, instead of using the fit's."""

    def __post_init__(self) -> None:
        self.rows, self.validation = self.split()
        self._redrawn = 0

    def run(
        self, model: Model, weights: Array, rule: Rule, stopping: Stopping, step: int = 1
    ) -> History:
        """Train from these weights, on every ``step``-th row."""
        rows, validation = self.split() if self.redraw else (self.rows, self.validation)
        self._redrawn += self.redraw
        store = None
        if self.checkpoint:
            name = hashlib.sha256(weights.tobytes() + repr(stopping).encode()).hexdigest()
            name += f"/{step}" * (step > 1) + f" on split {self._redrawn}" * self.redraw
            store = self.checkpoint.watcher(name)

        def watch(run: Run) -> None:
            if store:
                store(run)
            self.progress.update(self.epochs + len(run.loss) - 1 - self.progress.n)

        rng = np.random.default_rng(self.seed)
        X, y = _every(rows, step)
        watched = _every(validation, step) if validation else None
        history = train(model, weights, X, y, rule, stopping, rng, validation=watched, watch=watch)
        self.epochs += history.epochs
        return history


class IterativeRegressor(HouseRegressor):
    """A regressor that trains by epochs.

    Args:
        tol: training ends when one epoch changes the loss by less than this share of it. 0 never
            ends it.
        checkpoint: the path of a file in which training is saved as it goes. If a fit is
            interrupted, the same call resumes from there. None saves nothing.

    Attributes:
        epochs_spent_: every epoch of the fit, those of restarts and inside a fitness included.
    """

    validation: float
    checkpoint: Any
    _checkpoint: Checkpoint | None

    def _fit(self, table: Table, prices: Array) -> None:
        self._checkpoint = None
        given = {name: getattr(self, name) for name in self._earlier_settings()}
        try:
            super()._fit(table, prices)
        finally:
            del self._checkpoint
            self.set_params(**given)

    def _seed(self, table: Table, prices: Array) -> int:
        seed = super()._seed(table, prices)
        if self.checkpoint is None:
            return seed
        try:
            self._checkpoint = Checkpoint(self.checkpoint, self._fingerprint(table, prices), seed)
        except ValueError:
            # A fit that began before these settings existed ends as it would have done then.
            earlier = self._earlier_settings()
            fingerprint = self._fingerprint(table, prices, without=earlier)
            self._checkpoint = Checkpoint(self.checkpoint, fingerprint, seed)
            self.set_params(**earlier)
        return self._checkpoint.seed

    def _earlier_settings(self) -> dict[str, Any]:
        """What the later settings used to be, unless the user has asked for something else."""
        return {
            name: then
            for name, then in _LATER_SETTINGS.items()
            if name in vars(self) and getattr(self, name) in (then, getattr(type(self), name))
        }

    def _fingerprint(self, table: Table, prices: Array, without: Collection[str] = ()) -> str:
        """A digest of all that a stored training depends on, the same in every process."""
        digest = hashlib.sha256(prices.tobytes())
        digest.update(pd.util.hash_pandas_object(pd.DataFrame(table), index=False).to_numpy())
        for name, value in sorted(self.get_params(deep=False).items()):
            # A user's own functions only decide which trainings are asked for.
            if name not in ("checkpoint", "operators", *without) and not callable(value):
                plain = value is None or isinstance(value, str | int | float | tuple | list)
                digest.update(f"{name}={value if plain else joblib.hash(value)}".encode())
        return digest.hexdigest()

    @contextmanager
    def _trainings(
        self,
        X: Array,
        y: Array,
        rng: np.random.Generator,
        total: int,
        share: float,
        unused: float = 0.0,
    ) -> Iterator[Trainings]:
        """Hold back a share of the rows, and show progress towards ``total`` epochs."""
        # Drawn first and from a stream of its own, so that methods given one seed share a split.
        split, batches = rng.spawn(2)
        draw = partial(hold_back, X, y, share, split, unused)
        seed = int(batches.integers(2**63))
        with progress_bar(tr("training"), total, tr("epoch")) as progress:
            trainings = Trainings(draw, seed, progress, self._checkpoint)
            try:
                yield trainings
            finally:
                if self._checkpoint:
                    self._checkpoint.write()
        self.epochs_spent_ = trainings.epochs
