"""Which homes a model is fitted to, and which it is tested on: later ones, or a random few."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupShuffleSplit

from housekit.language import tr
from housekit.models import Array
from housekit.tables.notes import Code, Note
from housekit.tables.sale_dates import as_dates, usual_span

SPLITS = ("later", "random")
# With five, the copies know too few of the estates, and the intervals come out too wide.
FOLDS = 10
_FEWEST_HOMES, _FEWEST_DAYS = 80, 60


class Split(Code):
    """How the homes were split, and why."""

    LATER = "The model was tested on the sales from {date:%Y-%m-%d} on, and fitted to earlier ones."
    RANDOM = "The homes were split at random."
    FEW = "The homes were split at random: too few have a date of sale for a test on later ones."
    SHORT = (
        "The homes were split at random: their dates span too short a time for a test on later "
        "ones."
    )
    COARSE = (
        "The homes were split at random: too many share one date of sale for a test on later ones."
    )


class Fold(NamedTuple):
    """Which rows to fit to, and which to price. No home has rows in both."""

    training: Array
    tested: Array


def check_split(split: str) -> None:
    """Refuse an unknown way of splitting."""
    if split not in SPLITS:
        raise ValueError(tr("The split must be later or random; got {split!r}.", split=split))


def why_not_later(days: Array, groups: Array) -> Note | None:
    """What keeps these sales from being cut into earlier and later ones, if anything does."""
    dated = ~np.isnan(days)
    if len(np.unique(groups[dated])) < _FEWEST_HOMES:
        return Split.FEW()
    first, last = usual_span(days)
    if last - first < _FEWEST_DAYS:
        return Split.SHORT()
    commonest = np.unique(days[dated], return_counts=True)[1].max()
    return Split.COARSE() if 3 * commonest > dated.sum() else None


def hold_out(
    groups: Array, days: Array, share: float, seed: int, split: str = "later"
) -> tuple[Fold, Note]:
    """Hold out the latest sales if that is wanted and can be done, or else homes at random."""
    why: Note | None = Split.RANDOM()
    if split == "later" and np.isfinite(days).any() and not (why := why_not_later(days, groups)):
        start = _cut(days, 1 - share)
        fold = _between(days, groups, start, np.inf)
        # The training rows must bear cutting in their turn, for the intervals.
        if not (why := why_not_later(days[fold.training], groups[fold.training])):
            return fold, Split.LATER(date=as_dates(np.array([start]))[0])
    homes = len(np.unique(groups))
    if homes < 6:
        raise ValueError(
            tr("The rows describe only {homes} different homes. Give more.", homes=homes)
        )
    splitter = GroupShuffleSplit(1, test_size=max(2, round(share * homes)), random_state=seed)
    training = np.zeros(len(groups), dtype=bool)
    training[next(splitter.split(groups, groups=groups))[0]] = True
    return Fold(training, ~training), why or Split.RANDOM()


def random_folds(groups: Array, enough: int, rng: np.random.Generator) -> list[Fold]:
    """Tenths of the homes, each against all the rest, until about ``enough`` rows are tested."""
    names, group = np.unique(groups, return_inverse=True)
    folds = min(FOLDS, len(names))
    fold_of_row = rng.permutation(len(names))[group] % folds
    needed = min(folds, math.ceil(folds * enough / len(groups)))
    return [Fold(fold_of_row != fold, fold_of_row == fold) for fold in range(needed)]


def later_folds(groups: Array, days: Array, enough: int) -> list[Fold]:
    """Tenths of the sales, each against those before it, from the latest back to half way."""
    needed = min(FOLDS // 2, math.ceil(FOLDS * enough / np.isfinite(days).sum()))
    cuts = sorted({_cut(days, 1 - k / FOLDS) for k in range(1, needed + 1)}, reverse=True)
    folds = (_between(days, groups, start, stop) for stop, start in pairwise([np.inf, *cuts]))
    return [fold for fold in folds if fold.training.sum() >= _FEWEST_HOMES / 4]


def _cut(days: Array, share: float) -> float:
    """The date that has most nearly this share of the sales before it."""
    dates, counts = np.unique(days[~np.isnan(days)], return_counts=True)
    before = counts.cumsum()[:-1] / counts.sum()
    return float(dates[1:][np.abs(before - share).argmin()])


def _between(days: Array, groups: Array, start: float, stop: float) -> Fold:
    """A home's earlier listing is on neither side: it is not later, and would give it away."""
    tested = (days >= start) & (days < stop)
    return Fold(~(days >= start) & ~np.isin(groups, groups[tested]), tested)
