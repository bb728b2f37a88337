"""Chapter 10: the rivals."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from housekit.display import Check
from housekit.language import Phrase, tr
from housekit.models import Array, bumps
from housekit.search import grey_wolf
from housekit.search.objective import Stop

check_worth = Check(
    32,
    mistakes={Phrase("That is the weight. Square the top of the fraction."): 4},
    hint=Phrase("Each product in the fraction multiplies matching entries and adds them up."),
)


def _unlimited(w: Array, v: Array, own: Array, swarm: Array, r1: Array, r2: Array) -> Array:
    return 0.7 * v + 1.5 * r1 * (own - w) + 1.5 * r2 * (swarm - w)


check_velocity = Check(
    lambda *state: _unlimited(*state).clip(-1, 1),
    cases=[
        tuple(np.array([[1, -2], [0.5, 0.2], [0, 1], [2, 2], [0.4, 0.9], [0.6, 0.3]])),
        tuple(np.array([[3, 0], [-0.4, 0.1], [1, 0.5], [0, -1], [0.7, 0.2], [0.5, 0.8]])),
    ],
    mistakes={
        Phrase("The pulls are right. Now limit the speed."): _unlimited,
        Phrase("That is the new position. Return the velocity."): (
            lambda w, *rest: w + _unlimited(w, *rest).clip(-1, 1)
        ),
    },
    hint=Phrase(
        "Each pull points from where the particle is to a best place, and has its own draw."
    ),
)

check_height = Check(
    lambda x, centre, spread: bumps(x[None], centre[None], spread)[0, 0],
    cases=[(np.array([1.0, -1.0]), np.zeros(2), 1.0), (np.array([3.0, 1.0]), np.ones(2), 4.0)],
    mistakes={
        Phrase("Differences of opposite sign are cancelling each other."): (
            lambda x, centre, spread: 0.5 ** (np.sum(x - centre) ** 2 / spread**2)
        )
    },
    hint=Phrase("Work out the distance from (1, −1) to (0, 0) by hand, and then follow the code."),
    rtol=1e-3,
)


_WOLVES, _GENES, _LOW, _HIGH = 10, 500, -2.0, 4.0
# Timid moves seldom meet a bound, so their size can be measured. The last two are bold.
_PROGRESS = (0.0, 0.9, 0.9, 0.9, 0.9, 0.9, 0.0, 0.0)


def _errors(places: Array) -> Array:
    """As good as random, so that the leaders come from old and new generations alike."""
    return np.sin(1000 * places[..., 0])


@dataclass
class _Watcher:
    """An objective that notes each new place, and ends the search after a few generations."""

    places: dict[bytes, Array] = field(default_factory=dict)
    calls: int = 0

    @property
    def progress(self) -> float:
        return _PROGRESS[len(self.places) // _WOLVES]

    def __call__(self, chromosomes: Any) -> Array:
        self.calls += 1
        self.places |= {row.tobytes(): row for row in np.array(chromosomes, float, ndmin=2)}
        if len(self.places) >= _WOLVES * len(_PROGRESS) or self.calls > 5000:
            raise Stop
        return _errors(np.asarray(chromosomes))


def _move_faults(before: Array, moved: Array) -> Iterator[str]:
    """What is wrong with one timid move of the pack, after it has been to the places ``before``."""
    wolves = before[-_WOLVES:]
    ranked, latest = (rows[np.argsort(_errors(rows))] for rows in (before, wolves))
    leaders = ranked[:3]
    first = before[np.argsort(_errors(before[:_WOLVES]))]
    followed = {
        "": leaders,
        Phrase("The leaders are the three best places so far, not only of this generation."): (
            latest[:3]
        ),
        Phrase("The leaders never change."): first[:3],
        Phrase("The pack follows one leader. Take the mean of three suggestions."): ranked[:1],
        Phrase("The pack follows the worst places. A lower error is better."): ranked[-3:],
    }
    yield min(followed, key=lambda advice: np.std(moved.mean(0) - followed[advice].mean(0)))
    scatter = moved - leaders.mean(axis=0)
    # With a = 0.2, A has the variance a² / 3; C has the mean 1 and the variance 1 / 3.
    variance = (
        0.2**2 / 3 * np.mean((leaders[:, None] - wolves) ** 2 + leaders[:, None] ** 2 / 3) / 3
    )
    if np.abs(scatter.mean(axis=1)).max() > 0.3 * np.sqrt(np.mean(scatter**2)):
        yield tr("A wolf's genes all move one way. Each needs its own A, drawn from −a to a.")
    ratio = np.sqrt(np.mean(scatter**2) / variance)
    if not 0.85 < ratio < 1.15:
        yield tr(
            "At a progress of 0.9 the wolves scatter {ratio:.2g} times as far as they should. "
            "Work out a in every generation, and draw A and C afresh for each leader.",
            ratio=ratio,
        )


def _pack_faults(places: Array) -> Iterator[str]:
    if len(places) < _WOLVES * len(_PROGRESS):
        yield tr("The pack stopped moving. Score it and move it inside `while True`.")
    if not ((places >= _LOW) & (places <= _HIGH)).all():
        yield tr("A wolf has left the bounds. Clip each move to low and high.")
    for end in range(2 * _WOLVES, 6 * _WOLVES, _WOLVES):
        yield from _move_faults(places[:end], places[end : end + _WOLVES])


class _PackCheck(Check):
    """Judges a search by the places that it scores, so its draws may come in any order."""

    def _fault(self, answer: Any, case: tuple[Any, ...]) -> str | None:
        if not callable(answer):
            return super()._fault(answer, case)
        watcher, (low, high) = _Watcher(), np.full((_GENES, 2), (_LOW, _HIGH)).T
        try:
            with suppress(Stop):
                answer(watcher, low, high, np.random.default_rng(0))
        except Exception as error:
            return tr("Your code raised {kind}: {error}", kind=type(error).__name__, error=error)
        if not watcher.places:
            return tr("There is no answer: your search scored nothing. {hint}", hint=self.hint)
        return next(filter(None, _pack_faults(np.array([*watcher.places.values()]))), None)


check_pack = _PackCheck(grey_wolf, hint=Phrase("Draw ten wolves, and call objective(wolves)."))
