"""What ``housekit predict`` prints or writes."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from housekit.files.folder import check_file, replace_files
from housekit.tables.workbook import workbook_bytes
from housekit.tables.writing import csv_bytes, side_by_side

SUFFIXES = (".csv", ".xlsx", ".txt", "")
_PRICES = ("predicted", "low", "high")
_FIGURES = 4


def for_people(prices: pd.DataFrame, unit: str | None) -> pd.DataFrame:
    """Return the table of ``price_file`` as text, with round prices and their unit."""
    table = prices.assign(**{name: list(map(_rounded, prices[name])) for name in _PRICES})
    # Each different warning is put into the reader's language once.
    table["warning"] = list(map(cache(str), prices["warning"]))
    return side_by_side(table, pd.DataFrame({"price_unit": unit}, table.index)) if unit else table


def write_prices(table: pd.DataFrame, out: Path, source: Path) -> None:
    """Write the table of :func:`for_people` as a workbook or as CSV, by the name of ``out``."""
    check_file(out, SUFFIXES, source)
    excel = out.suffix.lower() == ".xlsx"
    data = workbook_bytes(table, "prices", _PRICES) if excel else csv_bytes(table)
    replace_files(out.parent, {out.name: data}, source)


def _rounded(price: float) -> str:
    """A price as text, to four significant figures.

    >>> [_rounded(price) for price in (407_123.4, 562.349, 0.98, np.inf, np.nan)]
    ['407100', '562.3', '0.98', 'inf', '']
    """
    if np.isnan(price):
        return ""
    return np.format_float_positional(price, _FIGURES, fractional=False, trim="-")
