"""Delimited text as a grid: which separator it uses, and where its quotation marks go wrong."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from housekit.language import tr
from housekit.tables.reading.cells import begins_with_number
from housekit.tables.reading.grids import Grid, check_size, factorise

# In order of preference when two fit equally well. Two spaces stand for aligned columns.
_SEPARATORS = ("\t", ";", ",", "，", "|", "  ", " ")
# Wide numbers in aligned columns leave one space between them. 1 234.5 is a single number.
_TWO_NUMBERS = re.compile(r"(?!-?\d{1,3}( \d{3})+(\.\d+)?$)-?\d[\d.]*( -?\d[\d.]*)+")


def _split(lines: Iterable[str], separator: str) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    elif separator == "  ":
        lines = (re.sub(r"\s{2,}|\t", "\t", line.strip()) + "\n" for line in lines)
        separator = "\t"
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _fit(sample: list[str], separator: str) -> float:
    """How much like a table the lines look when cut at ``separator``."""
    rows = [row for row in _split(sample, separator) if row]
    wide = [row for row in rows if len(row) > 1]
    if len(wide) * 3 <= len(rows):
        return 0.0
    padding = sum(row[0].endswith((",", ";")) or row[1].startswith((",", ";")) for row in wide)
    if separator.isspace() and padding * 2 > len(wide):
        return 0.0
    if separator == "  " and any(_TWO_NUMBERS.fullmatch(cell) for row in wide for cell in row):
        return 0.0
    width, regular = Counter(map(len, wide)).most_common(1)[0]
    numeric = [any(map(begins_with_number, row)) for row in wide]
    header = any(
        len(row) * 2 >= width and sum(map(begins_with_number, row)) * 4 < len(row)
        for row in wide[: numeric.index(True) + 1 if any(numeric) else 1]
    )
    # Spaces also occur inside cells and titles, so they must fit clearly better.
    handicap = 0.6 if separator.startswith(" ") else 0.0
    return (len(wide) + regular + sum(numeric)) / len(rows) + header / 2 - handicap


def text_grid(text: bytes) -> Grid:
    """The cells of UTF-8 text, cut at the separator that fits it best."""
    check_size(max(text.count(b"\n"), text.count(b"\r")) // (2 if b"\r\r\n" in text else 1), 1)
    ends_mid_line = not text.endswith((b"\n", b"\r"))
    # Lines are cut from bytes because StringIO would hold four bytes for every character.
    stream = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")
    lines: list[int] = [0]

    def records(separator: str) -> Iterator[list[str]]:
        reader = _split(stream, separator)
        for row in reader:
            if reader.line_num > lines[-1] + 1 and _swallows_rows(row, separator):
                raise csv.Error
            lines.append(reader.line_num)
            yield row

    try:
        sample = [line[:20_000] for line in islice(filter(str.strip, stream), 200)]
        stream.seek(0)
        fits = [_fit(sample, separator) for separator in _SEPARATORS]
        separator = _SEPARATORS[int(np.argmax(fits))]
        codes, words, widths = factorise(records(separator))
    except csv.Error:
        raise ValueError(
            tr(
                'a quotation mark (") on or after line {line} is never closed, or a cell there '
                "is far too long. Correct that line.",
                line=lines[-1] + 1,
            )
        ) from None
    return Grid(codes, words, widths, np.array(lines[:-1]) + 1, separator, None, ends_mid_line)


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Whether a cell that spans lines holds whole rows, as it does after a stray quote."""
    for place, cell in enumerate(row):
        first, *rest = cell.rstrip("\n").split("\n")
        if rest and not separator.startswith(" "):
            # Put back together, the lines would all have the same number of cells.
            counts = [line.count(separator) for line in rest]
            counts[-1] += len(row) - place - 1
            whole = place + first.count(separator)
            if whole >= len(row) - 1 and 0 < whole <= sorted(counts)[len(counts) // 2] <= whole + 1:
                return separator in "".join(rest) and any(map(str.isdigit, "".join(rest)))
    return False
