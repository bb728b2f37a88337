"""A grid of cells, before anything is known about the table in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice

import numpy as np

from housekit.language import tr
from housekit.tables.notes import Note
from housekit.tables.reading.cells import Cell

MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
MAX_CELLS = 25_000_000


@dataclass
class Grid:
    """Cells as indices into ``words``, which holds each distinct cell once; 0 is a blank."""

    codes: np.ndarray
    words: np.ndarray
    widths: np.ndarray
    lines: np.ndarray
    separator: str | None = None
    sheet: str | None = None
    ends_mid_line: bool = False
    notes: list[Note] = field(default_factory=list)


def check_size(rows: int, columns: int) -> None:
    """Refuse a grid that is over a limit."""
    if columns > MAX_COLUMNS:
        limit = tr("{limit:,} columns", limit=MAX_COLUMNS)
    elif rows - 1 > MAX_ROWS:
        limit = tr("{limit:,} rows", limit=MAX_ROWS)
    elif rows * columns > MAX_CELLS:
        limit = tr("{limit:,} cells", limit=MAX_CELLS)
    else:
        return
    raise ValueError(
        tr(
            "it spans more than {limit}, which is the limit. "
            "Delete what you do not need, and any stray cell far from the table.",
            limit=limit,
        )
    )


def factorise(rows: Iterable[Sequence[Cell]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Number the distinct cells, a batch of rows at a time so that repeats take no memory."""
    numbers: defaultdict[Cell, int] = defaultdict(count().__next__)
    numbers[""]
    pieces, widths, widest = [np.empty(0, np.int32)], [], 0
    rows = iter(rows)
    while batch := list(islice(rows, 500)):
        widths += [len(row) for row in batch]
        widest = max(widest, *widths[-len(batch) :])
        check_size(len(widths), widest)
        pieces.append(np.fromiter(map(numbers.__getitem__, chain.from_iterable(batch)), np.int32))
    words = np.array(list(numbers), dtype=object)
    numbers.clear()
    flat = np.concatenate(pieces)
    blank = np.fromiter((isinstance(word, str) and word.isspace() for word in words), bool)
    flat[blank[flat]] = 0
    sizes = np.array(widths, dtype=int)
    codes = np.zeros((len(sizes), widest), np.int32)
    codes[np.arange(widest) < sizes[:, None]] = flat
    return codes, words, sizes
