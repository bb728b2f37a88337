"""A statistics office's table, with periods across and indicators down."""

import re

import pandas as pd

from housekit.language import tr
from housekit.tables.names import price_rank
from housekit.tables.reading.dates import is_date

_YEAR = r"(?:19|20)\d\d"
_PERIOD = re.compile(
    rf"(?:[xy]|fy ?)?{_YEAR}(?:年度?| \[yr\d+\]|[-/]\d\d| ?[-年]?(?:[qhm]\d\d?|第?.季度))?"
    rf"|q[1-4][- ]?{_YEAR}",
    re.IGNORECASE,
)


def is_period(name: str) -> bool:
    """Whether a header is a year, a quarter, a month or a day."""
    return _PERIOD.fullmatch(name) is not None or is_date(name)


def periods_across(table: pd.DataFrame) -> pd.DataFrame | None:
    """The table turned so that each indicator is a column, if its headers are periods.

    The periods stay as they were written, and in the file's order.

    >>> periods_across(pd.DataFrame({"": ["rent"], "2019": [7], "2018": [6], "2017": [4]}))
          rent
    2019     7
    2018     6
    2017     4
    """
    periods = [name for name in table if is_period(str(name))]
    others = table.drop(columns=periods)
    numbers = others.select_dtypes("number")
    # Homes may have a column for each year's tax, but they have a price and other facts too.
    if len(periods) < max(3, 3 * numbers.shape[1]) or any(
        price_rank(str(name)) is not None for name in numbers
    ):
        return None
    names = others.drop(columns=numbers.columns)
    series = table[periods].apply(pd.to_numeric, errors="coerce").T
    if names.empty:
        return series
    return series.set_axis(names[names.nunique().idxmax()].tolist(), axis=1)


def refuse_series(table: pd.DataFrame) -> None:
    """Refuse to take the rows of such a table for homes."""
    if (series := periods_across(table)) is not None:
        raise ValueError(
            tr(
                "This is not a table of homes: it has periods across ({periods:quoted 2}) and "
                "indicators down. Each row is a series to forecast, so use housekit forecast.",
                periods=series.index,
            )
        )
