"""A training run made ready to draw: errors in real units, and divergence cut short."""

from dataclasses import dataclass

import numpy as np

from housekit.display.explorer import Axis, Line, Slider, Timeline, log_slider
from housekit.display.explorer.controls import Control
from housekit.language import tr

RUNAWAY = 100
_HUGE = 1e100  # beyond this, the squares that drawing takes would overflow


@dataclass(frozen=True, eq=False)
class Run:
    """Weights and RMSE by epoch. From the epoch ``lost``, if there is one, they stand still."""

    epochs: np.ndarray
    path: np.ndarray
    rmse: np.ndarray
    lost: int | None

    @classmethod
    def of(cls, path: np.ndarray, loss: np.ndarray, unit: float = 1) -> "Run":
        """Stop a run once its error is a hundred times what it was. One epoch may overflow."""
        rmse, epochs = unit * np.sqrt(np.where(loss < _HUGE, loss, np.inf)), np.arange(len(loss))
        runaway = np.flatnonzero(rmse > RUNAWAY * rmse[0])
        if not runaway.size:
            return cls(epochs, path, rmse, None)
        epochs = np.minimum(epochs, runaway[0])
        path = np.where(np.abs(path) < _HUGE, path, np.nan)
        return cls(epochs, path[epochs], rmse[epochs], int(runaway[0]))

    def last_frame(self, shown: np.ndarray) -> int:
        """Return the frame in which the run ends, given the epochs that the frames show."""
        return int(np.searchsorted(shown, self.epochs[-1]))

    def wordings(self, sentence: str, shown: np.ndarray) -> dict[int, str]:
        """Return a readout's wordings: a run that was stopped has no numbers left to give."""
        if self.lost is None:
            return {0: sentence}
        stopped = tr("Epoch {epoch:,}: the error is off the scale.", epoch=self.lost)
        return {0: sentence, self.last_frame(shown): stopped}

    def notice(self, shown: np.ndarray) -> tuple[int, str] | None:
        """Return the banner for a diverged run, timed by the epochs that the frames show."""
        if self.lost is None:
            return None
        # By the time that its error has doubled, the drawing has mostly left the panel.
        leaving = min([self.lost, *np.flatnonzero(self.rmse > 2 * self.rmse[0])])
        return int(np.searchsorted(shown, leaving)), tr("Diverging")

    def diverged(self) -> str:
        """Return the verdict on a run that was stopped."""
        return tr(
            "Diverged: by epoch {epoch:,} the error was over {times} times what it was at "
            "the start, so the run stops there. Lower the learning rate.",
            epoch=self.lost,
            times=RUNAWAY,
        )


def rate_slider(low: float, high: float, start: float, per_decade: int) -> Slider:
    """Return the learning-rate control."""
    return log_slider("learning_rate", tr("Learning rate"), low, high, start, per_decade)


def seed_control(kind: type[Control], label: str, count: int, start: int) -> Control:
    """Return a choice among the first few seeds, and the reader's own."""
    return kind("seed", label, range(count), start, admits=(0, np.inf))


def step_timeline(steps: np.ndarray, start: int = -1) -> Timeline:
    """Return a timeline that counts steps."""
    # The message "Step" is a button's, and so a verb.
    return Timeline(tr("step").capitalize(), steps.tolist(), start)


def spread_epochs(last: int, frames: int) -> np.ndarray:
    """Return at most ``frames`` epochs from 0 to ``last``, closest where learning is fastest."""
    return np.unique(np.rint(np.geomspace(1, last + 1, frames)).astype(int) - 1)


def level(across: Axis, height: float, label: str = "", colour: str = "grey") -> Line:
    """Return a dashed reference line across a panel."""
    return Line([across.low, across.high], [height, height], colour, label, size=1.3, dashed=True)
