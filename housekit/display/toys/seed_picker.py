"""How a single run can "prove" either of two methods the better."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from housekit.display.explorer import (
    Area,
    Axis,
    Dots,
    Explorer,
    Line,
    Panel,
    Readout,
    Scene,
    Slider,
    Text,
)
from housekit.display.toys.runs import level
from housekit.language import gettext, tr

if TYPE_CHECKING:
    import pandas as pd


def _paired(table: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Return one row for each seed and one column of errors for each of the two methods."""
    for column in ("method", "seed", "rmse"):
        if column not in table:
            raise ValueError(
                tr("The table has no column {name!r}: it needs method, seed and rmse.", name=column)
            )
    if first == second:
        raise ValueError(tr("Both methods are {name!r}: name two different ones.", name=first))
    known = list(table["method"].unique())
    for method in (first, second):
        if method not in known:
            raise ValueError(
                tr(
                    "The table has no method {name!r}: choose from {names}.",
                    name=method,
                    names=known,
                )
            )
    rows = table[table["method"].isin([first, second])]
    if rows.duplicated(["method", "seed"]).any():
        raise ValueError(tr("A method has a seed twice: keep the rows of one data set and split."))
    errors = rows.pivot(index="method", columns="seed", values="rmse").loc[[first, second]].T
    unusable = errors.index[~(np.isfinite(errors) & (errors > 0)).all(axis=1)]
    if len(unusable):
        raise ValueError(
            tr(
                "Seed {seed} lacks a positive rmse for both methods: leave it out.",
                seed=unusable[0],
            )
        )
    if len(errors) < 2:
        raise ValueError(tr("An interval needs at least two seeds, and the table has one."))
    return errors


def seed_picker(
    table: pd.DataFrame, first: str, second: str, unit: str = "$1000", seed: int | None = None
) -> Explorer:
    """Return the toy that shows one seed's verdict on two methods among all the seeds' verdicts.

    ``table`` has the columns ``method``, ``seed`` and ``rmse``, and ``unit`` is the error's.
    The interval is Student's, on the paired differences.
    """
    # Imported here, so that the toys of the earlier chapters need no scipy.
    from housekit.valuation.metrics import interval

    errors = _paired(table, first, second)
    seeds, unit = errors.index.tolist(), gettext(unit)
    picker = Slider("seed", tr("Seed"), seeds, seeds[0] if seed is None else seed)
    saved = (errors[first] - errors[second]).to_numpy()
    mean, margin = saved.mean(), np.ptp(interval(saved)) / 2
    places = np.arange(len(seeds))
    every = max(len(seeds) // 6, 1)
    across = Axis(tr("seed"), -1, len(seeds), ticks={i: str(seeds[i]) for i in places[::every]})
    reach = 1.25 * max(np.abs(saved).max(), abs(mean) + margin) or 1
    up = Axis(tr("RMSE saved by {method} ({unit})", method=second, unit=unit), -reach, reach)
    edges = [across.low, across.high, across.high, across.low]
    crowd = [
        Area(
            edges,
            mean + margin * np.array([-1, -1, 1, 1]),
            "grey",
            tr("95% interval"),
            opacity=0.25,
        ),
        Line(edges[:2], [0, 0], "ink", size=1),
        level(across, mean, tr("mean"), "ink"),
        Dots(places[saved > 0], saved[saved > 0], "orange", size=7),
        Dots(places[saved <= 0], saved[saved <= 0], "blue", size=7),
        Text([across.low], [0.85 * reach], "orange", tr("{method} better", method=second)),
        Text([across.low], [-reach], "blue", tr("{method} better", method=first)),
    ]
    conclusion = tr("the seeds show no winner")
    if abs(mean) > margin:
        conclusion = tr("{method} is better on average", method=second if mean > 0 else first)
    places_shown = max(2 - int(np.floor(np.log10(reach))), 0)
    low, middle, high = (
        f"{mean + k * margin:,.{places_shown}f}".replace("-", "−") for k in (-1, 0, 1)
    )
    summary = Readout(
        tr(
            "Over all {seeds} seeds {second} wins {wins} times and {first} {losses}. The mean RMSE "
            "saved by {second} is {mean} ({unit}), with a 95% interval from {low} to {high}: "
            "{conclusion}.",
            seeds=len(seeds),
            first=first,
            second=second,
            wins=(saved > 0).sum(),
            losses=(saved < 0).sum(),
            mean=middle,
            unit=unit,
            low=low,
            high=high,
            conclusion=conclusion,
        )
    )
    methods = Axis(tr("method"), -0.6, 1.6, ticks={0: first, 1: second})
    height = Axis(tr("{name} ({unit})", name="RMSE", unit=unit), 0, 1.15 * errors.to_numpy().max())

    def draw(seed: int) -> Scene:
        pair, i = errors.loc[seed], picker.index(seed)
        bars = []
        for j, (error, colour) in enumerate(zip(pair, ("blue", "orange"), strict=True)):
            sides = j + np.array([-0.3, -0.3, 0.3, 0.3])
            bars += [
                Area(sides, [0, error, error, 0], colour, opacity=0.85),
                Text([j - 0.3], [error], "ink", f"{error:,.{places_shown}f}"),
            ]
        halo = Dots([i], [saved[i]], "ink", tr("this seed"), size=18, opacity=0.3)
        winner, loser = pair.sort_values().index
        gain = 1 - pair[winner] / pair[loser]
        claim = tr("Seed {seed} “proves” that it is a tie.", seed=seed)
        if gain:
            claim = tr(
                "Seed {seed} “proves” that {winner} is {gain:.1%} more accurate than {loser}.",
                seed=seed,
                winner=winner,
                gain=gain,
                loser=loser,
            )
        panels = [
            Panel(tr("One run of each"), methods, height, bars),
            Panel(tr("Every seed"), across, up, [*crowd, halo]),
        ]
        return Scene(panels, claim, summary)

    return Explorer("seed-picker", tr("Pick a seed, and pick your winner"), [picker], draw)
