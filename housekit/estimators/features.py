"""From a table with text, dates and gaps to a matrix of numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.models import Array
from housekit.tables.roles import kind_of

_FOLDS = 5
# A level's mean price is pulled to the overall mean as if by this many average homes.
_PRIOR_HOMES = 3


def as_numbers(column: pd.Series) -> Array:
    """The column as floats, with NaN for gaps. Dates become years with a fraction."""
    if kind_of(column) == "date":
        elapsed = pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")
        column = 1970 + elapsed / pd.Timedelta(days=365.2425)
    try:
        numbers = column.to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(
            tr(
                "Column {column!r} held numbers in training, but now: {error}.",
                column=column.name,
                error=error,
            )
        ) from error
    if np.isinf(numbers).any():
        raise ValueError(
            tr(
                "Column {column!r} holds infinity. Correct it or leave it empty.",
                column=column.name,
            )
        )
    return numbers


def as_labels(column: pd.Series) -> tuple[Array, list[str]]:
    """Each row's level number, and the levels as text. A gap is the level ``""``."""
    codes, levels = pd.factorize(column, use_na_sentinel=False)
    # One gap turns a column of whole numbers into floats; 3.0 must still be the level "3".
    labels = [
        "" if gap else str(int(level) if isinstance(level, float) and level % 1 == 0 else level)
        for level, gap in zip(levels.tolist(), pd.isna(levels), strict=True)
    ]
    names, merged = np.unique(np.array(labels, object), return_inverse=True)
    return merged[codes], names.tolist()


def level_numbers(column: pd.Series, levels: tuple[str, ...]) -> Array:
    """Each row's place among the known levels, or -1."""
    codes, labels = as_labels(column)
    places = {level: place for place, level in enumerate(levels)}
    return np.array([places.get(label, -1) for label in labels])[codes]


@dataclass(frozen=True)
class Number:
    """A quantity. Gaps take the training median."""

    fill: float

    def names(self, name: str) -> list[str]:
        return [name]

    def encode(self, column: pd.Series) -> Array:
        numbers = as_numbers(column)
        return np.where(np.isnan(numbers), self.fill, numbers)


@dataclass(frozen=True, eq=False)
class Indicators:
    """A column of 0 and 1 for each level. A new level counts as the training mix of levels."""

    levels: tuple[str, ...]
    shares: Array

    def names(self, name: str) -> list[str]:
        return [f"{name}={level}" for level in self.levels]

    def encode(self, column: pd.Series) -> Array:
        rows = np.vstack([np.eye(len(self.levels)), self.shares])
        return rows[level_numbers(column, self.levels)]


@dataclass(frozen=True, eq=False)
class LevelMeans:
    """One column: the shrunken mean price of each level. A new level gets the overall mean."""

    levels: tuple[str, ...]
    means: Array
    overall: float

    def names(self, name: str) -> list[str]:
        return [name]

    def encode(self, column: pd.Series) -> Array:
        return np.append(self.means, self.overall)[level_numbers(column, self.levels)]


def _shrunken_means(codes: Array, levels: int, y: Array) -> Array:
    homes, total = np.bincount(codes, minlength=levels), np.bincount(codes, y, levels)
    return (total + _PRIOR_HOMES * y.mean()) / (homes + _PRIOR_HOMES)


def _out_of_fold_means(codes: Array, levels: int, y: Array, rng: np.random.Generator) -> Array:
    """Level means for the training rows, in which no row sees its own price."""
    folds, means = rng.permutation(len(y)) % _FOLDS, np.empty(len(y))
    for fold in range(_FOLDS):
        own = folds == fold
        means[own] = _shrunken_means(codes[~own], levels, y[~own])[codes[own]]
    return means


def _number(numbers: Array) -> Number:
    gaps = np.isnan(numbers)
    known = numbers[~gaps] if gaps.any() else numbers
    return Number(float(np.median(known)) if len(known) else 0.0)


@dataclass(frozen=True)
class Features:
    """How each column of a table becomes numbers, as learnt from the training rows."""

    columns: tuple[str, ...]
    encodings: tuple[Number | Indicators | LevelMeans, ...]

    @classmethod
    def learn(
        cls, table: pd.DataFrame | Array, y: Array, width: int, rng: np.random.Generator
    ) -> tuple["Features", Array]:
        """The encodings, and the training matrix.

        Categories become indicators, those with fewest levels first, while the matrix stays
        within ``width`` columns. The rest become level means.
        """
        if isinstance(table, np.ndarray):
            medians = np.median(table, axis=0).tolist()
            numbers = [
                _number(table[:, k]) if np.isnan(median) else Number(median)
                for k, median in enumerate(medians)
            ]
            features = cls(tuple(f"x{k}" for k in range(len(numbers))), tuple(numbers))
            return features, features.transform(table)

        columns = [column for _, column in table.items()]
        labelled = {k: as_labels(c) for k, c in enumerate(columns) if kind_of(c) == "category"}
        encodings: dict[int, Number | Indicators | LevelMeans] = {
            k: _number(as_numbers(c)) for k, c in enumerate(columns) if k not in labelled
        }
        out_of_fold, room = {}, width - len(columns)
        for k, (codes, levels) in sorted(labelled.items(), key=lambda item: len(item[1][1])):
            room -= len(levels) - 1
            if room >= 0 or len(levels) == 1:
                encodings[k] = Indicators(tuple(levels), np.bincount(codes) / len(y))
            else:
                means = _shrunken_means(codes, len(levels), y)
                encodings[k] = LevelMeans(tuple(levels), means, float(y.mean()))
                out_of_fold[k] = _out_of_fold_means(codes, len(levels), y, rng)
        ordered = tuple(encodings[k] for k in range(len(columns)))
        parts = [
            out_of_fold[k] if k in out_of_fold else ordered[k].encode(column)
            for k, column in enumerate(columns)
        ]
        return cls(tuple(map(str, table.columns)), ordered), np.column_stack(parts)

    @property
    def names(self) -> list[str]:
        """A name for each column of the matrix."""
        pairs = zip(self.columns, self.encodings, strict=True)
        return [name for column, encoding in pairs for name in encoding.names(column)]

    def transform(self, table: pd.DataFrame | Array) -> Array:
        """The matrix for new rows, whose columns come in the training order."""
        fills = [encoding.fill for encoding in self.encodings if isinstance(encoding, Number)]
        if isinstance(table, np.ndarray) and len(fills) == len(self.encodings):
            return np.ascontiguousarray(np.where(np.isnan(table), fills, table))
        pairs = zip(self.encodings, pd.DataFrame(table).items(), strict=True)
        return np.column_stack([encoding.encode(column) for encoding, (_, column) in pairs])
