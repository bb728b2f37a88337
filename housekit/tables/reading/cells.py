"""Single cells, and a column held as its distinct cells so that each is examined once."""

from __future__ import annotations

import datetime
import numbers
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.reading.vocabulary import GAPS, words

# A float is a number that a workbook stored as one, so its decimal mark is not in doubt.
Cell = str | float

_GAPS = frozenset(words(*GAPS))
_LEADING_NUMBER = re.compile(r"\s*(?:[A-Z]{0,3}[$€£¥￥₹₩₽₺₱฿]|[约~<>]|[A-Z]{3} )?\s*[-+−]?[.,]?\d")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]")


def as_cell(value: object) -> Cell:
    """Turn what a workbook or a DataFrame holds into text or a number."""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, numbers.Real) and not abs(float(value)) >= 2**53:
        return "" if np.isnan(float(value)) else float(value)
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def as_text(cell: Cell) -> str:
    """A cell as a spreadsheet would show it: 3 rather than 3.0."""
    return cell if isinstance(cell, str) else repr(float(cell)).removesuffix(".0")


def tidy(cell: Cell) -> str:
    """A cell's text without padding, line breaks and invisible characters."""
    text = as_text(cell)
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def is_gap(cell: Cell) -> bool:
    """Whether a cell is blank or says that the value is unknown."""
    if not isinstance(cell, str) or cell[-1:].isdigit():
        return False
    text = cell.strip().casefold()
    return text in _GAPS or not text.strip("-–—_?？/.*:# ")


def begins_with_number(cell: Cell) -> bool:
    """Whether a cell starts with a number, as prices, dates and ``3室1厅`` do."""
    return (
        not isinstance(cell, str) or cell[:1].isdecimal() or _LEADING_NUMBER.match(cell) is not None
    )


@dataclass
class Column:
    """Row ``i`` holds ``values[codes[i]]`` and stands on line ``lines[i]`` of its file."""

    name: str
    values: np.ndarray
    codes: np.ndarray
    lines: np.ndarray

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows hold each value."""
        return np.bincount(self.codes, minlength=len(self.values))

    @cached_property
    def present(self) -> np.ndarray:
        """Which values are not gaps."""
        return ~np.array([is_gap(cell) for cell in self.values.tolist()], dtype=bool)

    @cached_property
    def sample(self) -> list[Cell]:
        """Up to 200 cells that are not gaps, from rows spread over the column."""
        rows = self.codes[self.present[self.codes]]
        if len(rows) > 200:
            rows = np.random.default_rng(0).choice(rows, 200, replace=False)
        return list(self.values[rows])

    def cite(self, value: int) -> str:
        """``values[value]`` and where it first stands, for a message."""
        line = self.lines[np.argmax(self.codes == value)]
        return tr(
            "{cell:quoted} (column '{name}', line {line})",
            cell=[self.values[value]],
            name=self.name,
            line=line,
        )

    def derive(self, name: str, values: Sequence[Cell]) -> Column:
        """The column that has ``values`` in place of this one's."""
        codes, distinct = pd.factorize(np.array(values, dtype=object))
        return Column(name, distinct, codes[self.codes], self.lines)
