"""What a column is to a model: a number, a label, a date or a coordinate."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np
import pandas as pd
from pandas.api import types

from housekit.language import tr
from housekit.tables.names import suggests

Coordinates = Sequence[str | int] | str | None
"""``"auto"``; ``"none"`` or None; or the north and east columns, as a pair or as ``"LAT,LON"``."""

_KINDS = {
    "boolean": "boolean",
    **dict.fromkeys(("integer", "floating", "mixed-integer-float", "decimal", "empty"), "number"),
    **dict.fromkeys(("datetime", "datetime64", "date"), "date"),
}


def kind_of(column: pd.Series) -> str:
    """``"number"``, ``"boolean"``, ``"date"`` or ``"category"``, from what a column holds."""
    return _KINDS.get(types.infer_dtype(column, skipna=True), "category")


def is_code(name: str, column: pd.Series) -> bool:
    """Whether a column's numbers are labels, as postcodes are, with no order or size."""
    column = column.dropna()
    if kind_of(column) != "number" or np.any(column.to_numpy(float) % 1):
        return False
    long = column.min() >= 1e11 and not suggests(name, "date", "price")
    return bool(long) or suggests(name, "code", "numbered place")


def named_coordinates(wanted: Coordinates) -> list[str | int]:
    """The two columns that were asked for by name, if any were."""
    if wanted is None or (isinstance(wanted, str) and wanted in ("auto", "none")):
        return []
    pair = [name.strip() for name in wanted.split(",")] if isinstance(wanted, str) else wanted
    if not isinstance(pair, Sequence) or len(pair) != 2 or pair[0] == pair[1]:
        raise ValueError(
            tr("coordinates must be two columns (LAT,LON) or none; got {wanted!r}.", wanted=wanted)
        )
    return list(pair)


def located(places: np.ndarray) -> np.ndarray:
    """Which rows have a place. Geocoders answer (0, 0) for an address that they cannot find."""
    return np.isfinite(places).all(axis=1) & places.any(axis=1)


def find_coordinates(table: pd.DataFrame, wanted: Coordinates = "auto") -> tuple[int, int] | None:
    """The positions of the columns that say how far north and east each home is."""
    names = [str(name) for name in table.columns]
    numbers = {k: c for k, (_, c) in enumerate(table.items()) if kind_of(c) == "number"}
    chosen = [str(name) for name in named_coordinates(wanted)]
    if wrong := [name for name in chosen if name not in (names[k] for k in numbers)]:
        raise ValueError(
            tr("Coordinates must be inputs that hold numbers, unlike {wrong:quoted}.", wrong=wrong)
        )
    pairs = [(names.index(chosen[0]), names.index(chosen[1]))] if chosen else []
    for north, east in _likely_pairs(names, numbers) if wanted == "auto" else pairs:
        places = table.iloc[:, [north, east]].to_numpy(float, na_value=np.nan)
        places = places[located(places)]
        # Flags named "north" and "east" say which way the windows face.
        if north != east and all(len(np.unique(axis)) >= 3 for axis in places.T):
            first, second = np.abs(np.median(places, axis=0))
            return (east, north) if second <= 90 < first <= 180 else (north, east)
    return None


def _likely_pairs(names: list[str], numbers: dict[int, pd.Series]) -> Iterator[tuple[int, int]]:
    """Headers that can mean nothing else; then doubtful ones, if their values bear them out."""

    def named(*kinds: str) -> list[int]:
        # The shortest first: "lat" is the home's, "school_lat" is not.
        found = [k for k in numbers if suggests(names[k], *kinds)]
        return sorted(found, key=lambda k: len(names[k]))

    yield from product(named("latitude"), named("longitude"))
    yield from product(named("northing"), named("easting"))
    # Values alone cannot tell degrees from a ceiling's height, so a header may say nothing else.
    vague = named("position", "meaningless")
    adjacent = (pair for pair in pairwise(numbers) if pair[0] in vague and pair[1] in vague)
    for pair in (*product(named("latitude or width"), named("longitude or length")), *adjacent):
        if all(_looks_like_degrees(numbers[k]) for k in pair):
            yield pair


def _looks_like_degrees(column: pd.Series) -> bool:
    """Finely recorded, and huddled far from zero, as the degrees of one region are."""
    known = column.to_numpy(float, na_value=np.nan)
    known = known[np.isfinite(known)][:1000]
    if len(known) < 10:
        return False
    low, middle, high = np.quantile(known, [0.1, 0.5, 0.9])
    fine = np.mean(np.abs(known * 10 - np.round(known * 10)) > 1e-4) > 0.7
    return bool(fine and abs(middle) <= 180 and 0 < high - low < min(8, abs(middle) / 6))
