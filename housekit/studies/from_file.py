"""From a user's file, or a data set's name, to a comparison."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from housekit.estimators.stated import as_code, keywords
from housekit.language import tr
from housekit.models import Array
from housekit.studies.comparison import compare
from housekit.studies.methods import Methods, labelled, regressors
from housekit.studies.results import Comparison, Origin
from housekit.tables.datasets import load
from housekit.tables.notes import Code
from housekit.tables.preparing import prepare
from housekit.tables.preparing.personal import without_people
from housekit.tables.reading import read_file
from housekit.tables.roles import named_coordinates
from housekit.valuation.fitting import PREPARING, READING, FitOptions, chosen_unit


class _Split(Code):
    RELISTED = "Left out {lines:lines}: the same homes are among the last {rows:,} rows."


def compare_file(
    data: str | Path,
    methods: Methods,
    *,
    settings: Mapping[str, Any] | None = None,
    budget: int | str | None = "auto",
    seeds: int | Iterable[int] = 30,
    test_share: float | None = None,
    test_last: int | None = None,
    workers: int = -1,
    **options: Any,
) -> Comparison:
    """``compare`` on a file or a named data set, with the options of ``housekit compare``."""
    if test_last is not None and test_share is not None:
        raise ValueError(tr("Give --test-last or --test-share, not both."))
    path, methods, settings = Path(data), labelled(methods), dict(settings or {})
    chosen, models = FitOptions(settings=settings, **options), regressors(methods, settings)
    if path.is_file() or path.suffix or len(path.parts) != 1:
        X, y, groups, origin, coordinates = _from_file(path, chosen, test_last)
    else:
        X, y, groups, origin, coordinates = _from_data_set(path, chosen)
    mapped = any("coordinates" in model.get_params() for model in models.values())
    test: Any = 0.2 if test_share is None else test_share
    if test_last is not None:
        test = np.flatnonzero(_last(len(y), test_last))
    result = compare(
        methods,
        X,
        y,
        settings=settings | ({"coordinates": coordinates} if mapped else {}),
        budget=budget,
        seeds=seeds,
        test=test,
        groups=groups,
        workers=workers,
    )
    given = {"settings": settings, "seeds": result.trials["seed"].unique()}
    given |= {"test_share": test_share, "test_last": test_last}
    words = [repr(str(data)), as_code(methods), *keywords(given)]
    words += [f"{name}={as_code(value)}" for name, value in {**options, "budget": budget}.items()]
    return replace(result, origin=replace(origin, call=f"compare_file({', '.join(words)})"))


def _from_file(path: Path, chosen: FitOptions, test_last: int | None) -> tuple[Any, ...]:
    reading = read_file(path, **{name: getattr(chosen, name) for name in READING})
    split = None if test_last is None else partial(_before_the_last, test_last)
    homes = prepare(reading, **{name: getattr(chosen, name) for name in PREPARING}, split=split)
    lines, notes = reading.lines[homes.X.index], without_people(reading.notes, homes.dropped)
    used = homes.training if test_last is None else homes.training | _last(len(lines), test_last)
    if not used.all():
        notes = [*notes, _Split.RELISTED(lines=lines[~used], rows=test_last)]
    unit = chosen_unit(chosen.unit, stated=reading.units.get(homes.target))
    origin = Origin(homes.target, unit, path, homes, notes, lines[used])
    return homes.X[used], homes.y[used], homes.groups[used], origin, homes.coordinates


def _from_data_set(name: Path, chosen: FitOptions) -> tuple[Any, ...]:
    """A data set is already clean, and is used as it is in the book."""
    X, y = load(str(name))
    if (
        chosen.target not in (None, y.name)
        or chosen.keep
        or chosen.categories
        or chosen.keep_repeats
    ):
        raise ValueError(
            tr("{name} is a data set. Of the column options it takes only --drop.", name=name)
        )
    drop = [chosen.drop] if isinstance(chosen.drop, str) else list(chosen.drop)
    if unknown := [column for column in drop if column not in X]:
        raise ValueError(
            tr(
                "{name} has no column {unknown!r}. It has {names:joined ,}.",
                name=name,
                unknown=unknown[0],
                names=X,
            )
        )
    pair = tuple(named_coordinates(chosen.coordinates)) or None
    coordinates = "auto" if chosen.coordinates == "auto" else pair
    return (
        X.drop(columns=drop),
        y,
        None,
        Origin(y.name, chosen.unit, name),
        coordinates,
    )


def _last(rows: int, tested: int) -> Array:
    if not 2 <= tested <= rows - 2:
        raise ValueError(
            tr(
                "--test-last must be from 2 to {most:,}, of {rows:,} usable rows.",
                most=rows - 2,
                rows=rows,
            )
        )
    return np.arange(rows) >= rows - tested


def _before_the_last(tested: int, groups: Array, days: Array) -> Array:
    """Whether each row is for training: it is not one of the last, nor the same home as one."""
    training = ~np.isin(groups, groups[_last(len(groups), tested)])
    if training.sum() < 2:
        raise ValueError(
            tr("The last {tested:,} rows hold nearly every home. Lower --test-last.", tested=tested)
        )
    return training
