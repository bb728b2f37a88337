"""Read a user's table, with an account of everything that was left out or changed."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.names import distinct_names, find_name, price_rank, source_of
from housekit.tables.reading.cells import Column, as_cell, as_text, tidy
from housekit.tables.reading.columns import convert
from housekit.tables.reading.file_types import read_grids
from housekit.tables.reading.grids import Grid
from housekit.tables.reading.notes import Read
from housekit.tables.reading.table_detection import Located, locate
from housekit.tables.reading.units import unit_of


@dataclass
class Reading:
    """A table and the account of how it was read.

    Attributes:
        table: One row for each row of data. A packed column such as ``户型`` is followed by its
            fields: ``户型: bedrooms`` and so on.
        notes: Sentences on every line left out and every column retyped or unpacked. Each has
            a ``code`` and ``values``, for a program to read.
        layout: How each column was read, as plain data. Pass it as ``like`` to read a later file.
    """

    table: pd.DataFrame
    notes: list[str]
    layout: dict[str, Any]
    _columns: list[Column] = field(repr=False)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """The same rows as the file wrote them, as text."""
        return pd.DataFrame(
            {
                column.name: np.array(list(map(as_text, column.values)), object)[column.codes]
                for column in self._columns
            }
        )

    @property
    def lines(self) -> np.ndarray:
        """The line of the file, or row of the sheet, on which each row starts."""
        return self._columns[0].lines

    @property
    def units(self) -> dict[str, str]:
        """The unit of each column of numbers whose cells or header state one."""
        rules = self.layout["columns"].items()
        units = {name: unit_of(rule, name) for name, rule in rules if rule["kind"] == "number"}
        return {name: unit for name, unit in units.items() if unit}

    @property
    def sources(self) -> dict[str, str]:
        """For each column of the table, the column of the file that it came from."""
        return {name: source_of(name, self.table.columns) for name in self.table.columns}


def read_table(path: str | os.PathLike[str], **options: Any) -> pd.DataFrame:
    """Read a CSV, TSV, text, xlsx or xls file as people save it.

    Titles, totals and side tables are left out; numbers lose their units and separators; packed
    cells gain a column for each field. :func:`read_file` lists the options, and gives the same
    table with an account of all this.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "homes.csv")
    ...     _ = path.write_text("May\\narea;price\\n89,5 m²;562万\\n120 m²;0.11亿\\n", "utf-8")
    ...     read_table(path)
        area  price
    0   89.5    562
    1  120.0   1100
    """
    return read_file(path, **options).table


def read_file(
    path: str | os.PathLike[str],
    *,
    sheet: str | int | None = None,
    header: int | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    encoding: str | None = None,
    like: dict[str, Any] | None = None,
    needed: Iterable[str] | None = None,
) -> Reading:
    """Read a file into a :class:`Reading`. Each option overrules what would be worked out.

    Args:
        path: A CSV, TSV, text, xlsx or xls file. Its content decides, not its extension.
        sheet: A sheet's name, or its number from 1.
        header: The line that holds the column names, from 1, or 0 if none does.
        decimal: The decimal mark, ``"."`` or ``","``.
        dates: ``"dmy"`` or ``"mdy"``, for dates such as 01/02/2024.
        encoding: The encoding of a text file.
        like: The ``layout`` of an earlier reading, whose names, types and units to follow.
        needed: The columns of that reading which this file must supply. By default, all.

    Raises:
        ValueError: With one line that names the cause and the remedy.
    """
    _check_options(decimal, dates)
    path = Path(path).expanduser()
    needed = None if needed is None else list(needed)
    try:
        grid, found = _choose_sheet(read_grids(path, sheet, encoding), header, like, needed)
        found.notes[:0] = grid.notes
        for note in grid.notes:
            # Without prices nothing else would be said, and the cause would stay hidden.
            if note.code is Read.NOT_CALCULATED and any(
                price_rank(c.name) is not None and not c.sample for c in found.columns
            ):
                raise ValueError(tr("its prices are blank. {note}", note=note))
        return _reading(found, like, needed, decimal, dates, grid.separator)
    except ValueError as error:
        raise ValueError(tr("Cannot read {file}: {error}", file=path.name, error=error)) from None


def read_frame(
    frame: pd.DataFrame,
    *,
    decimal: str | None = None,
    dates: str | None = None,
    like: dict[str, Any] | None = None,
    needed: Iterable[str] | None = None,
) -> Reading:
    """Read a DataFrame's cells as :func:`read_file` reads a file's. Lines are rows, from 1.

    >>> read_frame(pd.DataFrame({"rooms": ["3室1厅", "2室2厅"]})).table["rooms: bedrooms"].tolist()
    [3, 2]
    """
    _check_options(decimal, dates)
    if frame.empty:
        raise ValueError(tr("The table is empty. Give at least one row and one column."))
    headers = [tidy(str(name)) for name in frame.columns]
    lines = np.arange(len(frame)) + 1
    columns = []
    for place, name in enumerate(distinct_names(headers)):
        series = frame.iloc[:, place]
        if series.dtype == object:
            series = series.map(as_cell)
        codes, values = pd.factorize(series, use_na_sentinel=False)
        columns.append(Column(name, np.array(list(map(as_cell, values)), object), codes, lines))
    try:
        found = Located(columns, headers, True, [])
        return _reading(found, like, None if needed is None else list(needed), decimal, dates, None)
    except ValueError as error:
        raise ValueError(tr("Cannot read the table: {error}", error=error)) from None


def _check_options(decimal: str | None, dates: str | None) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(
            tr("The decimal mark must be '.' or ',', not {decimal!r}.", decimal=decimal)
        )
    if dates not in (None, "dmy", "mdy"):
        raise ValueError(
            tr("The order of dates must be 'dmy' or 'mdy', not {dates!r}.", dates=dates)
        )


def _sources(like: dict[str, Any], names: Iterable[str] | None) -> list[str]:
    known = like["columns"]
    return list(dict.fromkeys(source_of(n, known) for n in (known if names is None else names)))


def _choose_sheet(
    grids: list[Grid], header: int | None, like: dict[str, Any] | None, needed: list[str] | None
) -> tuple[Grid, Located]:
    """The sheet with the wanted columns, or else a price; among those, the first long one."""
    wanted = _sources(like, needed) if like else []
    tables, errors = [], []
    for grid in grids:
        try:
            tables.append((grid, locate(grid, header, _sources(like, None) if like else ())))
        except ValueError as error:
            errors.append(error)
    if not tables:
        raise errors[0]
    sizes = [len(found.columns[0].codes) if found.columns else 0 for _, found in tables]
    if not any(sizes):
        raise ValueError(tr("it holds no table. Give one row for each home, under a row of names."))

    def merit(place: int) -> tuple[int, ...]:
        names = tables[place][1].headers
        matched = sum(find_name(name, names) is not None for name in wanted)
        priced = any(price_rank(name) is not None for name in names)
        size = sizes[place]
        return matched, len(names) > 1, priced and size * 10 > max(sizes), size * 1.25 > max(sizes)

    best = max(range(len(tables)), key=lambda place: (*merit(place), sizes[place] > 0, -place))
    grid, found = tables[best]
    if others := [str(other.sheet) for other in grids if other is not grid]:
        found.notes.insert(0, Read.SHEET(sheet=grid.sheet, others=others))
    return grid, found


def _match(found: Located, like: dict[str, Any], needed: list[str] | None) -> list[Column]:
    """The later file's columns that are needed, under the names that they had at first."""
    own = {column.name: column for column in found.columns}
    everything, wanted = _sources(like, None), _sources(like, needed)
    if not like["header"] and not all(found.has_header and name in own for name in wanted):
        # Without names only position is left: all the columns, or just the needed ones.
        ordered = [name for name in everything if name in wanted]
        for names in (everything, ordered, everything[:-1]):
            if len(names) == len(own) and set(wanted) <= set(names):
                if found.has_header:
                    found.notes.append(Read.BY_POSITION())
                pairs = zip(names, own.values(), strict=True)
                return [replace(column, name=name) for name, column in pairs if name in wanted]
        raise ValueError(
            tr(
                "it has {own:count column}. The first file had no header, so give all its "
                "{total} columns, or only {needed:quoted 8}, in the same order.",
                own=own,
                total=len(everything),
                needed=ordered,
            )
        )

    matched: dict[str, Column] = {}
    missing, renamed = [], set()
    for name in like["columns"] if needed is None else needed:
        source = source_of(name, like["columns"])
        # A field can come in a column of its own, or packed as at first.
        for candidate in (name, source):
            free = [other for other in own if other == candidate or other not in everything]
            if (match := find_name(candidate, free)) is not None:
                if "(" in (match + candidate).replace("（", "(") and match != candidate:
                    renamed.add(Read.OTHER_NAME(found=match, wanted=candidate))
                matched[candidate] = replace(own[match], name=candidate)
                break
        else:
            if not like["columns"].get(source, {}).get("optional"):
                missing.append(source)
    if missing:
        raise ValueError(_lacking(list(dict.fromkeys(missing)), list(own)))
    found.notes += sorted(renamed)
    return list(matched.values())


def _lacking(missing: list[str], found: list[str]) -> str:
    if len(missing) == 1:
        return tr(
            "it lacks the column {missing:quoted}. Add or rename it; "
            "the columns found are {found:quoted 8}.",
            missing=missing,
            found=found,
        )
    return tr(
        "it lacks the columns {missing:quoted 12}. Add or rename them; "
        "the columns found are {found:quoted 8}.",
        missing=missing,
        found=found,
    )


def _reading(
    found: Located,
    like: dict[str, Any] | None,
    needed: list[str] | None,
    decimal: str | None,
    dates: str | None,
    separator: str | None,
) -> Reading:
    columns = _match(found, like, needed) if like else found.columns
    typed = convert(columns, like["columns"] if like else {}, decimal, dates, separator)
    layout = {"header": found.has_header, "columns": typed.rules}
    table = pd.DataFrame(typed.values, copy=False)
    return Reading(table, found.notes + typed.notes, layout, found.columns)
