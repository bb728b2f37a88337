"""From a table as it was read to one price for each year, quarter or month."""

import numpy as np
import pandas as pd

from housekit.language import Phrase, tr
from housekit.tables.names import distinct_names, price_rank, suggests
from housekit.tables.notes import Code, Note
from housekit.tables.preparing.screening import find_target
from housekit.tables.reading import Reading
from housekit.tables.reading.calendars import find_calendar, read_periods
from housekit.tables.reading.periods import periods_across
from housekit.tables.roles import kind_of

MOST_PERIODS = 3000


class Trimmed(Code):
    """What was left out of a series."""

    NO_PRICE = "Left out {periods:quoted}: no price, at one end of the series."


def period_word(periods: pd.PeriodIndex) -> str:
    """``year``, ``quarter`` or ``month``."""
    return {"Y": Phrase("year"), "Q": Phrase("quarter"), "M": Phrase("month")}[periods.freqstr[0]]


def find_series(
    reading: Reading, target: str | int | None = None, dates: str | None = None
) -> tuple[pd.Series, list[Note]]:
    """The prices by period, oldest first and with none missing, and notes on what was left out."""
    if len(reading.table) > MOST_PERIODS:
        raise ValueError(
            tr(
                "The table has more than {limit:,} rows, which is the limit for a series. Give "
                "one price for each year, quarter or month. For single homes, use housekit fit.",
                limit=MOST_PERIODS,
            )
        )
    if (table := periods_across(reading.table)) is not None:
        # A row with no name has only its position, from 0.
        table.columns = distinct_names(n if isinstance(n, str) else "" for n in table.columns)
        written, periods = table.index, read_periods(table.index.tolist(), dates)
        dating: set[str] = set()
    else:
        table = reading.table
        if (calendar := find_calendar(table, reading.cells, dates)) is None:
            raise ValueError(
                tr(
                    "None of the columns {columns:quoted 8} holds periods. "
                    "Add one, written as 2017, 2017Q3 or 2017-10.",
                    columns=table.columns,
                )
            )
        columns, periods = calendar
        written = reading.cells[list(columns)].agg(" ".join, axis=1)
        dating = {name for name, source in reading.sources.items() if source in columns}
    name = find_target(table, _only_price(table, dating) if target is None else target)
    if name in dating:
        raise ValueError(
            tr("'{name}' holds the periods. Choose the prices with --target.", name=name)
        )
    prices = pd.Series(table[name].to_numpy(float, na_value=np.nan), periods, name=name)
    if (undated := periods.isna() & prices.notna().to_numpy()).any():
        raise ValueError(
            tr(
                "Cannot read {cells:quoted} as a period. "
                "Write it as 2017, 2017Q3 or 2017-10, or delete it.",
                cells=written[undated],
            )
        )
    return _unbroken(prices[periods.notna()].sort_index())


def _counts_rows(column: pd.Series) -> bool:
    return column.tolist() in ([*range(len(column))], [*range(1, len(column) + 1)])


def _only_price(table: pd.DataFrame, dating: set[str]) -> str:
    numbers = [name for name in table if name not in dating and kind_of(table[name]) == "number"]
    numbers = [name for name in numbers if not _counts_rows(table[name])]
    if not numbers:
        raise ValueError(tr("No column beside the periods holds numbers. Add the prices."))
    priced = [name for name in numbers if price_rank(name) is not None or suggests(name, "price")]
    if len(candidates := priced or numbers) > 1:
        raise ValueError(
            tr(
                "Which series is to be forecast? "
                "Give its name with --target. The candidates are {candidates:quoted 30}.",
                candidates=candidates,
            )
        )
    return candidates[0]


def _unbroken(prices: pd.Series) -> tuple[pd.Series, list[Note]]:
    word, known = period_word(prices.index), prices.dropna()
    if known.empty:
        raise ValueError(
            tr("'{name}' holds no prices. Choose another with --target.", name=prices.name)
        )
    if len(repeated := known.index[known.index.duplicated()].unique()):
        raise ValueError(
            tr(
                "There is more than one price for {repeated:quoted}. Give one for each {period}: "
                "average them, or keep the rows of one place. For single homes, use housekit "
                "fit.",
                repeated=repeated,
                period=word,
            )
        )
    span = pd.period_range(known.index[0], known.index[-1])
    if len(gaps := span.difference(known.index)):
        raise ValueError(
            tr(
                "'{name}' has a gap: no price for {gaps:quoted}. "
                "Fill in every {period}, or keep only the {period}s after the last gap.",
                name=prices.name,
                gaps=gaps,
                period=word,
            )
        )
    if len(low := known.index[known <= 0]):
        raise ValueError(
            tr(
                "'{name}' is zero or negative in {low:quoted}. "
                "Give prices or an index, not their changes.",
                name=prices.name,
                low=low,
            )
        )
    ends = prices.index.difference(span)
    return known, [Trimmed.NO_PRICE(periods=ends)] if len(ends) else []


def refuse_bare_series(reading: Reading) -> None:
    """Refuse to take for homes a table with one price for each period, and nothing else."""
    if not 2 < len(reading.table) <= MOST_PERIODS:
        return
    columns = [name for name, source in reading.sources.items() if name == source]
    varying = [name for name in columns if reading.table[name].nunique() > 1]
    # At most the price, a row number, a date, a year and a month.
    if len(varying) > 5:
        return
    if (calendar := find_calendar(reading.table, reading.cells[varying])) is None:
        return
    dating, periods = calendar.columns, calendar.periods.dropna()
    facts = [
        name for name in varying if name not in dating and not _counts_rows(reading.table[name])
    ]
    regular = periods.nunique() > 0.8 * max(len(periods), np.ptp(periods.asi8) + 1)
    if len(facts) == 1 and regular:
        raise ValueError(
            tr(
                "This is not a table of homes: it has one '{name}' for each {period}, and "
                "nothing about a home. Use housekit forecast.",
                name=facts[0],
                period=period_word(periods),
            )
        )
