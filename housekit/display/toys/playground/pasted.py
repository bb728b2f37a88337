"""Two or three columns of numbers, as a spreadsheet copies them."""

import csv
import re
from typing import cast

from housekit.display.explorer.lettering import shortened
from housekit.display.toys.homes import Homes, own_homes
from housekit.language import tr

LONGEST = 1_000_000  # characters
MOST, FEWEST = 1000, 10  # homes
_ORNAMENT = re.compile(r"[\s$£€¥￥%]")
_FULL_WIDTH = str.maketrans("，；\u3000", ",; ")  # as a Chinese keyboard types them
_DIGITS = r"[-+]?(([1-9]\d{{0,2}}({0}\d{{3}})+|\d+)({1}\d*)?|{1}\d+)([eE][-+]?\d\d?)?"
# Each way to write a number, with what groups its thousands and what starts its decimals.
_NOTATIONS = [
    (re.compile(_DIGITS.format(re.escape(group), re.escape(point))), group, point)
    for group, point in (",.", ".,")
]


def _number(cell: str, pattern: re.Pattern[str], group: str, point: str) -> float | None:
    bare = _ORNAMENT.sub("", cell).replace("−", "-")
    if len(bare) > 40 or not pattern.fullmatch(bare):
        return None
    return float(bare.replace(group, "").replace(point, "."))


def _column(cells: dict[int, str]) -> list[float]:
    """Read a column, given by row, in the first notation that suits the most of its cells."""
    readings = [[_number(cell, *notation) for cell in cells.values()] for notation in _NOTATIONS]
    numbers = min(readings, key=lambda reading: reading.count(None))
    if None in numbers:
        row, cell = list(cells.items())[numbers.index(None)]
        found = f"“{shortened(cell, 20)}”" if cell else tr("a gap")
        raise ValueError(
            tr(
                "Row {row} has {found} in place of a number. Mend it, or delete the row.",
                row=row,
                found=found,
            )
        )
    return cast(list[float], numbers)


def _rows(text: str) -> dict[int, list[str]]:
    """Return the cells of each row that is not blank, by the row's number."""
    text = text.translate(_FULL_WIDTH)
    # Where spaces part the numbers, a comma belongs to a number.
    spaced = re.search(r"\d +\S?\d", text.rstrip().rpartition("\n")[2])
    delimiter = next((mark for mark in ("\t;" if spaced else "\t;,") if mark in text), " ")
    rows = csv.reader(text.splitlines(), delimiter=delimiter, skipinitialspace=True)
    try:
        cells = [[cell.strip() for cell in row] for row in rows]
    except csv.Error:
        raise ValueError(tr("That is not a table. Copy the cells from a spreadsheet.")) from None
    # A selection may be wider than its table.
    width = max((j + 1 for row in cells for j, cell in enumerate(row) if cell), default=0)
    return {number: row[:width] for number, row in enumerate(cells, 1) if any(row)}


def pasted_homes(text: str) -> Homes:
    """Return the homes in one or two columns of inputs and a last column of prices.

    >>> homes = pasted_homes("area\\tprice\\n" + "80\\t$1,200\\n95.5\\t$1,500\\n" * 5)
    >>> homes.names, homes.x[:2].tolist(), homes.y[:2].tolist()
    (('area',), [80.0, 95.5], [1200.0, 1500.0])
    """
    if len(text) > LONGEST:
        raise ValueError(tr("That is over {most:,} characters. Paste fewer rows.", most=LONGEST))
    if not (rows := _rows(text)):
        raise ValueError(tr("Paste two or three columns here, with the price last."))
    top, first = next(iter(rows.items()))
    if len(first) not in (2, 3):
        raise ValueError(
            tr("Paste two or three columns, with the price last, not {count}.", count=len(first))
        )
    for number, row in rows.items():
        if len(row) != len(first):
            raise ValueError(
                tr(
                    "Row {row} does not have {count} cells. Mend or delete it.",
                    row=number,
                    count=len(first),
                )
            )
    names = [*(tr("column {number}", number=j) for j in range(1, len(first))), tr("price")]
    if all(_number(cell, *notation) is None for cell in first for notation in _NOTATIONS):
        names = [cell or name for cell, name in zip(rows.pop(top), names, strict=True)]
    if len(set(names[:-1])) < len(names) - 1:
        raise ValueError(tr("Two columns have the same heading. Rename one."))
    *inputs, prices = (_column({n: row[j] for n, row in rows.items()}) for j in range(len(names)))
    x, y = dict(zip(names, inputs, strict=False)), {names[-1]: prices}
    return cast(Homes, own_homes(x, y, "", MOST, FEWEST, inputs=2))
