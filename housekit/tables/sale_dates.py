"""The date of sale: which columns hold it, and the day that they give for each row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.names import suggests
from housekit.tables.roles import kind_of

SaleDate = Sequence[str | int] | str | int | None
"""``"auto"``; ``"none"`` or None; a column; or a year's and a month's, as ``"YEAR,MONTH"`` too."""

YEAR = 365.2425
_YEARS, _MONTHS = (1800, 2200), (1, 12)


def named_sale_date(wanted: SaleDate, names: Sequence[str] = ()) -> list[str | int]:
    """The columns that were asked for, if any were. One of ``names`` may hold a comma."""
    if wanted is None or wanted in ("auto", "none"):
        return []
    if isinstance(wanted, str) and wanted not in names:
        wanted = [name.strip() for name in wanted.split(",")]
    columns = [wanted] if isinstance(wanted, str | int) else wanted
    if not isinstance(columns, Sequence) or not 0 < len(set(columns)) == len(columns) <= 2:
        raise ValueError(
            tr(
                "sale_date must be a column, two (YEAR,MONTH) or none; got {wanted!r}.",
                wanted=wanted,
            )
        )
    return list(columns)


def find_sale_date(table: pd.DataFrame, wanted: SaleDate = "auto") -> tuple[int, ...]:
    """The position of the date of sale, or those of its year and month. Empty if there is none.

    >>> homes = pd.DataFrame({"YearBuilt": [1961, 1999], "MoSold": [5, 1], "YrSold": [2008, 2010]})
    >>> find_sale_date(homes)
    (2, 1)
    """
    names = [str(name) for name in table.columns]
    if chosen := [str(name) for name in named_sale_date(wanted, names)]:
        columns = tuple(names.index(name) for name in chosen if name in names)
        if len(columns) < len(chosen) or not _hold_dates(table, columns):
            raise ValueError(
                tr(
                    "{chosen:quoted} cannot be the date of sale. Give a column of dates or "
                    "years, or a year's column and then a month's, from 1 to 12.",
                    chosen=chosen,
                )
            )
        return columns
    for columns in _likely_columns(table, names) if wanted == "auto" else ():
        if _hold_dates(table, columns):
            days = pd.Series(sale_days(table, columns))
            if days.nunique() > 1 and 2 * days.count() >= len(days):
                return columns
    return ()


def sale_days(table: pd.DataFrame, columns: Sequence[int]) -> np.ndarray:
    """Each row's date of sale, in days from 1970, or NaN. A month or a year is its first day.

    >>> days = sale_days(pd.DataFrame({"year": [2008, None], "month": [5, 1]}), (0, 1))
    >>> as_dates(days).astype(str).tolist()[0], bool(np.isnan(days[1]))
    ('2008-05-01', True)
    """
    if not columns:
        return np.full(len(table), np.nan)
    first, *rest = parts = [table.iloc[:, k] for k in columns]
    if kind_of(first) == "date":
        elapsed = pd.to_datetime(first, utc=True) - pd.Timestamp(0, tz="UTC")
        return np.floor((elapsed / pd.Timedelta(days=1)).to_numpy(float, na_value=np.nan))
    if wrong := [part.name for part in parts if kind_of(part) == "category" and part.count()]:
        raise ValueError(
            tr(
                "{wrong:quoted} holds text. Give dates as in training, or leave it out.",
                wrong=wrong,
            )
        )
    years = _numbers(first).clip(*_YEARS)
    months = np.nan_to_num(_numbers(rest[0]), nan=7).clip(*_MONTHS) - 1 if rest else 0
    starts = (12 * np.nan_to_num(years // 1 - 1970) + months).astype(int).astype("datetime64[M]")
    return starts.astype("datetime64[D]").astype(float) + np.round(years % 1 * 365)


def as_dates(days: np.ndarray) -> pd.DatetimeIndex:
    """The reverse of :func:`sale_days`."""
    return pd.DatetimeIndex(np.asarray(days, float).round().astype("datetime64[D]"))


def with_blanks(table: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """The table, with an empty column for each name that it lacks: new homes need no date."""
    absent = [name for name in names if name not in table]
    return table.reindex(columns=[*table, *absent]) if absent else table


def usual_span(days: np.ndarray) -> tuple[float, float]:
    """The first and the last date, but for a few at each end, since one may be mistyped."""
    known = np.sort(days[~np.isnan(days)])
    trim = min(len(known) // 10, 2 + len(known) // 1000)
    return float(known[trim]), float(known[-1 - trim])


def restates(column: pd.Series, days: np.ndarray) -> bool:
    """Whether a column only says the date of sale again, or its year, quarter or month."""
    if kind_of(column) not in ("date", "number"):
        return False
    dates = as_dates(days)
    if kind_of(column) == "date":
        values, forms = sale_days(column.to_frame(), [0]), [days]
    else:
        values, forms = _numbers(column), [dates.year, dates.quarter, dates.month]
    return any(np.array_equal(values, form, equal_nan=True) for form in forms)


def _likely_columns(table: pd.DataFrame, names: list[str]) -> Iterator[tuple[int, ...]]:
    """Columns that speak of a sale; then any other date, unless it is that of something else."""
    usable = [k for k, name in enumerate(names) if not suggests(name, "other event")]
    # The shortest first: "date" is the sale's, "date_added" may not be.
    usable.sort(key=lambda k: len(names[k]))
    of_sale = [k for k in usable if suggests(names[k], "sale")]
    plain = [k for k in usable if suggests(names[k], "period")]
    for named, any_date in ((of_sale, of_sale), (plain, usable)):
        yield from ((k,) for k in any_date if kind_of(table.iloc[:, k]) == "date")
        years = [k for k in named if suggests(names[k], "year", "date")]
        yield from product(years, [k for k in named if suggests(names[k], "month")])
        # A bare "year" is as often the year built.
        yield from ((k,) for k in years if k in of_sale or suggests(names[k], "day"))


def _hold_dates(table: pd.DataFrame, columns: tuple[int, ...]) -> bool:
    parts = [table.iloc[:, k] for k in columns]
    return [kind_of(part) for part in parts] == ["date"] or all(
        kind_of(part) == "number" and part.dropna().between(*limits).all()
        for part, limits in zip(parts, (_YEARS, _MONTHS), strict=False)
    )


def _numbers(column: pd.Series) -> np.ndarray:
    return column.to_numpy(float, na_value=np.nan)
