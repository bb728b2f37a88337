"""From a table as it was read to the inputs and prices that a model may fairly learn from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.names import distinct_names, source_of
from housekit.tables.notes import Note
from housekit.tables.preparing.beginnings import with_beginnings
from housekit.tables.preparing.draft import Draft
from housekit.tables.preparing.screening import find_column, find_target
from housekit.tables.preparing.series import refuse_bare_series
from housekit.tables.reading import Reading
from housekit.tables.reading.cells import as_cell, as_text
from housekit.tables.reading.periods import refuse_series
from housekit.tables.roles import Coordinates, find_coordinates, named_coordinates
from housekit.tables.sale_dates import (
    SaleDate,
    named_sale_date,
)

Columns = Iterable[str | int] | str


@dataclass
class Prepared:
    """What a model may learn from, and why the rest was left out.

    Attributes:
        X: The inputs, indexed by row of the table.
        y: The prices, indexed likewise.
        dropped: The reason for each column that is neither an input nor the price.
        rows_read: The number of rows in the table.
        rows_dropped: How many rows were left out, by reason.
        inputs: Each input's kind: ``"number"``, ``"category"``, ``"boolean"`` or ``"date"``.
        groups: A number for each row of ``X``, shared by rows that may be the same home.
            Keep each group on one side of a split.
        training: Which rows of ``X`` decided the leaks, codes and coordinates: all, unless
            ``split`` was given.
        notes: Choices and oddities that deserve a look. Like the reasons, each has a ``code``.
        coordinates: The inputs that say how far north and east a home is, if any do.
        sale_date: The input that is the date of sale, or those of its year and month, if any.
        days: Each row's date of sale, in days from 1970, or NaN.
    """

    X: pd.DataFrame
    y: pd.Series
    dropped: dict[str, Note]
    rows_read: int
    rows_dropped: dict[Note, int]
    inputs: dict[str, str]
    groups: np.ndarray
    training: np.ndarray
    notes: list[Note]
    coordinates: tuple[str, str] | None
    sale_date: tuple[str, ...]
    days: np.ndarray

    @property
    def target(self) -> str:
        """The name of the price column."""
        return str(self.y.name)

    @property
    def rows_used(self) -> int:
        """The number of rows in ``X``."""
        return len(self.X)

    @property
    def roles(self) -> dict[str, str]:
        """Each input's kind, or its role if it is a coordinate or the date of sale."""
        axes = zip(self.coordinates or (), ("latitude", "longitude"), strict=False)
        parts = ["year of sale", "month of sale"] if self.sale_date[1:] else ["date of sale"]
        return self.inputs | dict(axes) | dict(zip(self.sale_date, parts, strict=False))


def select_inputs(table: pd.DataFrame, inputs: Mapping[str, str]) -> pd.DataFrame:
    """Take the columns named in :attr:`Prepared.inputs` from a table, with codes as text."""
    table = with_beginnings(table, list(inputs))
    if missing := [name for name in inputs if name not in table.columns]:
        raise ValueError(
            tr("The table lacks {missing:quoted 12}. Add or rename the columns.", missing=missing)
        )
    X = table[list(inputs)].copy()
    for name, kind in inputs.items():
        if kind == "category" and not isinstance(X[name].dtype, pd.StringDtype):
            codes, values = pd.factorize(X[name])
            texts = np.array([*(as_text(as_cell(value)) for value in values), np.nan], object)
            X[name] = pd.Series(texts[codes], X.index, None if len(values) else object)
    return X


def _chosen(table: pd.DataFrame, wanted: Columns, with_fields: bool = False) -> list[str]:
    names = [find_column(table, w) for w in ([wanted] if isinstance(wanted, str) else wanted)]
    sources = {name: source_of(name, table.columns) if with_fields else name for name in table}
    return [name for name, source in sources.items() if name in names or source in names]


def prepare(
    data: Reading | pd.DataFrame,
    target: str | int | None = None,
    keep: Columns = (),
    drop: Columns = (),
    categories: Columns = (),
    keep_repeats: bool = False,
    split: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None,
    coordinates: Coordinates = "auto",
    sale_date: SaleDate = "auto",
) -> Prepared:
    """Choose the price, and leave out the rows and columns that would flatter a model.

    Rows go if they have no real price or repeat a listing. Columns go if they are identifiers,
    links, free text or personal, or give the price away. A column is given by name, or by number
    from 1.

    Args:
        data: A table from ``read_file`` or ``read_table``, or any DataFrame.
        target: The price column, if its name does not make that plain.
        keep: Columns to use as they are, whatever they look like.
        drop: Further columns to leave out.
        categories: Columns whose numbers are labels.
        keep_repeats: Keep repeated listings.
        split: Given the groups and the days, marks the training rows. Only their prices then
            decide which columns leak.
        coordinates: The latitude and longitude columns, or None for no map.
        sale_date: The column of the date of sale, or those of its year and month, or None.

    >>> area = np.array([52, 61, 75, 80, 88, 95, 104, 120, 133, 150, 67, 71])
    >>> rate = np.array([61, 48, 55, 70, 43, 66, 52, 59, 47, 64, 50, 68])
    >>> homes = pd.DataFrame({"area": area, "rate": rate, "price": area * rate})
    >>> prepared = prepare(pd.concat([homes, homes]))
    >>> prepared.rows_dropped, list(prepared.X), list(prepared.dropped)
    ({'repeated listing': 12}, ['area'], ['rate'])
    """
    lines = data.lines if isinstance(data, Reading) else np.arange(len(data)) + 1
    table: pd.DataFrame = data.table if isinstance(data, Reading) else data
    table = table.set_axis(distinct_names(map(str, table.columns)), axis=1).reset_index(drop=True)
    refuse_series(table)
    if isinstance(data, Reading):
        refuse_bare_series(data)
    target = find_target(table, target)
    axes = [find_column(table, axis) for axis in named_coordinates(coordinates)]
    dated = [find_column(table, part) for part in named_sale_date(sale_date, list(table))]
    keep, categories = _chosen(table, keep) + axes + dated, _chosen(table, categories)
    drop = [n for n in _chosen(table, drop, True) if n not in keep or source_of(n, table) == n]
    if clash := [n for n in table if (n in keep + categories) + (n in drop) + (n == target) > 1]:
        raise ValueError(
            tr(
                "{clash:quoted} can be only one of the price, a kept column and a dropped column.",
                clash=clash,
            )
        )

    draft = Draft(table, target, lines, keep, drop, categories)
    draft.leave_out_unpriced()
    draft.screen_columns()
    if not keep_repeats:
        draft.leave_out_repeats()
    if draft.price.nunique() == 1:
        raise ValueError(
            tr("Every home has the same '{target}'. Choose the price with --target.", target=target)
        )
    dated, days = draft.find_dates(dated or sale_date)
    groups = draft.find_groups()
    training = np.asarray(split(groups, days), bool) if split else np.ones(len(groups), bool)
    draft.settle_reasons(groups, training)
    draft.add_beginnings(training)
    inputs = draft.inputs(training)
    X = select_inputs(draft.table, inputs)
    found = find_coordinates(X[training], axes or coordinates)
    if axes and not found:
        raise ValueError(
            tr("{axes:quoted} hold too few places to be coordinates. Choose others.", axes=axes)
        )
    draft.note_oddities(groups)
    return Prepared(
        X=X,
        y=draft.price,
        dropped=draft.dropped,
        rows_read=len(table),
        rows_dropped=draft.rows_dropped,
        inputs=inputs,
        groups=groups,
        training=training,
        notes=draft.notes,
        coordinates=(X.columns[found[0]], X.columns[found[1]]) if found else None,
        sale_date=tuple(dated),
        days=days,
    )
