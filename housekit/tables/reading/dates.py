"""Dates as people write them: ``2017-10-17``, ``2017年10月``, ``17/10/2017``, ``17 Oct 2017``."""

import datetime
import re
import unicodedata

import numpy as np

from housekit.language import tr
from housekit.tables.names import suggests
from housekit.tables.reading.cells import Cell, Column, tidy
from housekit.tables.reading.vocabulary import MONTHS, words

_MONTHS = {word: number for number, line in enumerate(MONTHS, 1) for word in words(line)}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)"
_ANY_YEAR = r"(?P<year>(?:1[89]|2[01])?\d\d)"
_TIME = r"(?:[ t,]+\d\d?:\d\d.{0,22})?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_FORMS = [
    re.compile(form + _TIME)
    for form in (
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)[日号]?(?: ?成交)?",
        rf"{_YEAR}[-/年](?P<month>\d\d?)月?",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)t\d{{6}}z?",
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark){_ANY_YEAR}",
        rf"(?P<month>\d\d?)/{_YEAR}",
        rf"(?:[a-z]{{3,9}},? )?{_DAY}[-. ]+{_MONTH}[-, ]+{_ANY_YEAR}",
        rf"(?:[a-z]{{3,9}},? )?{_MONTH}[- ]{_DAY}[-, ]+{_ANY_YEAR}(?: edt)?",
        rf"{_MONTH}(?:[-/']| '| (?=\d{{4}})){_ANY_YEAR}",
    )
]
# These are also numbers, so they count as dates only where a date is expected.
_NUMBER_FORMS = [
    re.compile(rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)"),
    re.compile(rf"{_YEAR}\.(?P<month>0[1-9]|1[0-2])"),
]
# The fifth sale of a year, or the 57th. A month would be written 2024-05.
_NUMBERED = re.compile(r"\d{4}-(?!0\d$|1[0-2]$)\d+")
# A date that has lost its format shows as a spreadsheet's count of days.
_SERIAL = re.compile(r"([2-6]\d{4})(\.\d+)?")
_SPREADSHEET_EPOCH = np.datetime64("1899-12-30")


def _fields(cell: Cell, expected: bool) -> dict[str, str] | None:
    text = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    # A workbook stores October as 2017.1, so only text can be trusted to be year.month.
    number_forms = _NUMBER_FORMS if isinstance(cell, str) else _NUMBER_FORMS[:1]
    for form in _FORMS + number_forms if expected else _FORMS:
        if match := form.fullmatch(text):
            return match.groupdict()
    return None


def is_date(cell: Cell) -> bool:
    """Whether a cell has the form of a date, and not also of a number."""
    return _fields(cell, expected=False) is not None


def holds_dates(column: Column) -> bool:
    """Whether most of a column's cells are dates."""
    expected = suggests(column.name, "date")
    if suggests(column.name, "day") and all(_SERIAL.fullmatch(tidy(c)) for c in column.sample):
        return True
    found = {cell: _fields(cell, expected) or {} for cell in set(column.sample)}
    numbered = sum(_NUMBERED.fullmatch(tidy(cell)) is not None for cell in found)
    if numbered > 1 and not suggests(column.name, "date", "year"):
        return False
    # 3/2/10 could as well be rooms and floors, so a short year needs a name or a padded month.
    sure = expected or any(
        len(fields.get("year", "")) == 4 or len(fields.get("second", "..")) == 2
        for fields in found.values()
        if fields
    )
    return sure and sum(bool(found[cell]) for cell in column.sample) > 0.8 * len(column.sample)


def _order(column: Column, parsed: list[dict[str, str] | None], earlier: str | None) -> str | None:
    """Whether the day or the month comes first, if any cell raises the question."""
    pairs = {place: item for place, item in enumerate(parsed) if item and "first" in item}
    day_first = any(int(item["first"]) > 12 for item in pairs.values())
    month_first = any(int(item["second"]) > 12 for item in pairs.values())
    if day_first != month_first:
        return "dmy" if day_first else "mdy"
    for place, item in pairs.items():
        first, second = int(item["first"]), int(item["second"])
        if first == second or max(first, second) > 12:
            continue
        if not day_first and (earlier or item["mark"] == "."):
            return earlier or "dmy"
        raise ValueError(
            tr(
                "{cell} could have the day or the month first. "
                "Say which with --dates dmy or --dates mdy.",
                cell=column.cite(place),
            )
        )
    return earlier


def _date(fields: dict[str, str], order: str | None) -> datetime.date | None:
    year = int(fields["year"])
    year += 0 if year > 99 else 2000 if year < 50 else 1900
    if "first" in fields:
        day, month = int(fields["first"]), int(fields["second"])
        if order == "mdy" or (order is None and month > 12):
            day, month = month, day
    else:
        day, name = int(fields.get("day", 1)), fields["month"]
        month = _MONTHS.get(name) or int(name)
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


def read_dates(
    column: Column, stated: str | None, earlier: str | None
) -> tuple[np.ndarray, str | None]:
    """Return each distinct cell's day, and the order ("dmy" or "mdy") that was followed."""
    parsed = [_fields(cell, True) for cell in column.values]
    order = stated or _order(column, parsed, earlier)
    days = np.array([fields and _date(fields, order) for fields in parsed], dtype="datetime64[D]")
    for place in np.flatnonzero(np.isnat(days)):
        if serial := _SERIAL.fullmatch(tidy(column.values[place])):
            days[place] = _SPREADSHEET_EPOCH + int(serial[1])
    return days.astype("datetime64[s]"), order
