"""A table as an Excel workbook, in which text stays text and numbers are numbers."""

import io
import unicodedata
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from housekit.language import tr

_MOST_ROWS, _MOST_CHARACTERS = 1_048_575, 32_767
_NUMBER = r"-?(0|[1-9]\d{0,10})(\.\d+)?"
_WIDEST = 70


def workbook_bytes(table: pd.DataFrame, sheet_name: str, money: Collection[str] = ()) -> bytes:
    """Return a table of text as an xlsx file. The ``money`` columns get thousands separators."""
    longest = max(max(map(len, [name, *cells])) for name, cells in table.items())
    if len(table) > _MOST_ROWS or longest > _MOST_CHARACTERS:
        raise ValueError(
            tr("The table has more rows, or a longer cell, than Excel holds. Use .csv.")
        )
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(sheet_name)
        places = max((_decimals(table[name]) for name in money), default=0)
        sums = book.add_format({"num_format": f"#,##0.{'0' * places}".rstrip(".")})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        text = book.add_format({"align": "left", "indent": 1})
        for k, (name, cells) in enumerate(table.items()):
            typed = _typed(cells, name in money)
            worded = name not in money and all(isinstance(cell, str) for cell in typed)
            side = {"align": "left", "indent": 1} if worded else {"align": "right"}
            sheet.write_string(0, k, name, book.add_format({"bold": True, "bottom": 1, **side}))
            sheet.set_column(k, k, _width([name, *cells.unique()]))
            for row, cell in enumerate(typed, 1):
                if isinstance(cell, float):
                    sheet.write_number(row, k, cell, sums if name in money else None)
                elif isinstance(cell, pd.Timestamp):
                    sheet.write_datetime(row, k, cell, day)
                elif cell:
                    sheet.write_string(row, k, cell, text)
        sheet.freeze_panes(1, 0)
    return file.getvalue()


def _typed(cells: pd.Series, money: bool) -> list[Any]:
    """The cells, with those that can only be a number or a day as such."""
    cells = cells.astype(object)
    numbers = cells.str.fullmatch(r"-?\d+(\.\d+)?" if money else _NUMBER)
    # 02134 makes its whole column one of codes, and 34.900 among its like may be thousands.
    dotted = cells[numbers & cells.str.contains(".", regex=False)]
    grouped = len(dotted) and dotted.str.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}").all()
    if not money and (grouped or cells.str.fullmatch(r"0\d+").any()):
        return cells.tolist()
    days = cells.where(cells.str.fullmatch(r"(19|2\d)\d\d-\d\d-\d\d"))
    days = pd.to_datetime(days, format="%Y-%m-%d", errors="coerce")
    typed = np.where(days.notna(), days.astype(object), cells)
    typed[numbers] = list(map(float, cells[numbers]))
    return typed.tolist()


def _decimals(cells: pd.Series) -> int:
    return max(len(cell.partition(".")[2]) for cell in cells)


def _width(cells: list[str]) -> int:
    """Room for the longest cell and its separators. A Chinese character takes two places."""
    longest = sorted(cells, key=len)[-20:]
    widths = (sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in cell) for cell in longest)
    return min(max(widths) + 4, _WIDEST)
