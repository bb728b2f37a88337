"""Find the table in a grid: its header and rows, among titles, totals and pasted extras."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.names import distinct_names, find_name, price_rank
from housekit.tables.reading.cells import Cell, Column, begins_with_number, is_gap, tidy
from housekit.tables.reading.grids import Grid
from housekit.tables.reading.notes import Read
from housekit.tables.reading.periods import is_period
from housekit.tables.reading.totals import find_totals

_GAP, _NUMBER, _TEXT = 0, 1, 2
_HEADER_WITHIN = 60
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[万亿千]?元?(/.+)?|[$€£¥%].{0,5}|m[2²]?|㎡|km|sq.{1,6}|ft[2²]?"
    r"|平方?米|[年个间层米室]|usd|eur|gbp|rmb|cny|years?|units?|count|rooms|kg|-",
    re.IGNORECASE,
)


@dataclass
class Located:
    """The table's columns, and notes that account for the rest of the grid."""

    columns: list[Column]
    headers: list[str]
    has_header: bool
    notes: list[str]


def locate(grid: Grid, header: int | None = None, expected: Sequence[str] = ()) -> Located:
    """Find the table. ``header`` is its header's line, and ``expected`` are names it may hold."""
    return _Search(grid, expected).run(header)


def _kind(cell: Cell) -> int:
    return _NUMBER if begins_with_number(cell) else _GAP if is_gap(cell) else _TEXT


def _table_columns(grid: Grid, notes: list[str]) -> np.ndarray:
    """The columns of the main table. Empty columns part it from whatever stands beside it."""
    filled = grid.codes != 0
    used = np.flatnonzero(filled.any(axis=0))
    blocks = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    fills = [filled[:, block].sum(axis=1) for block in blocks]
    heights = [int((fill > 1).sum()) for fill in fills]
    if max(heights) * 2 < max(int((fill > 0).sum()) for fill in fills):
        heights = [int((fill > 0).sum()) for fill in fills]
    # The leftmost tall block: regression output can be taller than the data it came from.
    main = next(
        place
        for place, height in enumerate(heights)
        if height * 2 >= max(heights) or height >= max(max(heights) - 30, 15)
    )
    rows = fills[main] >= min(2, fills[main].max())
    top = int(np.argmax(fills[main] * 2 > np.median(fills[main][rows])))
    kept = []
    for place, (block, fill) in enumerate(zip(blocks, fills, strict=True)):
        shared = int((rows & (fill > 0)).sum())
        aligned = fill[top] > 0 and shared >= 0.9 * max(rows.sum(), (fill[top:] > 0).sum())
        copied = np.isin(grid.codes[top, block], grid.codes[top, blocks[main]]).all()
        if place == main or (aligned and not (copied and len(block) > 1)):
            kept.append(block)
        else:
            cells = grid.codes[:, block][filled[:, block]]
            line = grid.lines[np.argmax(fill > 0)]
            notes.append(Read.BESIDE(cells=len(cells), start=grid.words[cells[:1]], line=line))
    return np.concatenate(kept)


class _Search:
    """The steps of :func:`locate`, which share a profile of what an ordinary row looks like."""

    def __init__(self, grid: Grid, expected: Sequence[str]) -> None:
        self.grid, self.expected = grid, expected
        self.notes: list[str] = []
        # Where columns are known only by position, an empty one must keep its place.
        width, numbered = grid.codes.shape[1], distinct_names([""] * len(expected))
        self.by_position = width <= len(expected) and list(expected) == numbered
        self.places = np.arange(width) if self.by_position else _table_columns(grid, self.notes)
        self.codes = grid.codes[:, self.places]
        kinds = np.fromiter(map(_kind, grid.words), np.int8, len(grid.words))[self.codes]
        self.numbers, self.texts = kinds == _NUMBER, kinds == _TEXT
        self.fill = (self.codes != 0).sum(axis=1)
        self.said = (kinds != _GAP).any(axis=1)
        self.order, self.body = np.arange(len(self.codes)), np.ones(len(self.codes), bool)
        usual = np.flatnonzero(self.fill >= min(2, self.fill.max()))
        self.profile(usual[max(1, len(usual) // 4) :] if len(usual) > 1 else usual)

    def profile(self, rows: np.ndarray) -> None:
        """Learn from ``rows`` which columns hold numbers and how full a row is."""
        numbers, texts = self.numbers[rows].sum(axis=0), self.texts[rows].sum(axis=0)
        self.numeric = (numbers > texts) & (numbers * 4 >= len(rows))
        self.wordy = texts > 20 * numbers
        self.always = (self.codes[rows] != 0).sum(axis=0) >= 0.7 * len(rows)
        self.usual_fill = float(np.median(self.fill[rows])) if len(rows) else 0.0
        self.right = self.numbers[:, self.numeric].sum(axis=1)
        self.wrong = self.texts[:, self.numeric].sum(axis=1)
        self.solid = (self.fill >= 0.7 * self.usual_fill) & (self.wrong * 3 < self.right)

    def cells(self, row: int) -> list[str]:
        return [tidy(word) for word in self.grid.words[self.codes[row]]]

    def leave_out(self, rows: np.ndarray, why: Read, **values: int) -> None:
        rows = np.flatnonzero(rows & self.body)
        if len(rows):
            start = [", ".join(filter(None, self.cells(rows[0])))]
            self.notes.append(why(lines=self.grid.lines[rows], start=start, **values))
            self.body[rows] = False

    def run(self, header_line: int | None) -> Located:
        header = self.header_row() if header_line is None else self.stated_row(header_line)
        self.check_line_break(int(np.argmax(self.said)) if header is None else header)
        if header is None:
            names = [""] * len(self.places)
            self.leave_out(self.said & (self.order < np.argmax(self.right > 0)), Read.ABOVE_TABLE)
            self.notes.append(Read.NO_HEADER())
        else:
            self.leave_out(self.said & (self.order < header), Read.ABOVE_HEADER)
            self.body[: header + 1] = False
            names = self.names(header, settled=header_line is not None)
        blank = ~self.said & self.body
        inside = blank & (self.order < np.flatnonzero(self.said)[-1]) if self.said.any() else blank
        if inside.any():
            self.notes.append(Read.EMPTY_LINES(lines=self.grid.lines[inside]))
        self.body &= ~blank
        if self.body.any():
            self.profile(np.flatnonzero(self.body))
            self.drop_other_rows(header)
        if self.body.any():
            names = self.drop_ragged_rows(header, names)
        if self.body.any():
            self.drop_totals()
        if not self.body.any():
            raise ValueError(tr("it has no rows of data under its header. Export the table again."))
        return self.result(names, header is not None)

    def stated_row(self, line: int) -> int | None:
        rows = np.flatnonzero((self.grid.lines == line) & self.said)
        if line != 0 and not len(rows):
            raise ValueError(
                tr("line {line} is empty or absent. Give --header the header's line.", line=line)
            )
        return int(rows[0]) if line else None

    def check_line_break(self, header: int) -> None:
        """Refuse a header that runs on into the first home, with which it shares one cell."""
        widths = self.grid.widths
        below = widths[header + 1 :][self.said[header + 1 :]]
        usual = int(np.bincount(below).argmax()) if len(below) > 2 else 0
        if usual > 1 and widths[header] == 2 * usual - 1:
            home = self.grid.words[self.grid.codes[header, usual - 1 : 2 * usual - 1]]
            if any(map(begins_with_number, home)) or re.search(r'[\d"]$', tidy(home[0])):
                raise ValueError(
                    tr(
                        "line {line} holds both the header and the first home. "
                        "Put a line break between them, within {cell:quoted}.",
                        line=self.grid.lines[header],
                        cell=home[:1],
                    )
                )

    def header_row(self) -> int | None:
        rows = np.flatnonzero(self.said)[:_HEADER_WITHIN]
        if not len(rows):
            return None
        if self.expected:
            for row in rows:
                cells = [cell for cell in self.cells(row) if cell]
                found = sum(find_name(name, cells) is not None for name in self.expected)
                if found * 2 > min(len(self.expected), max(len(cells), self.usual_fill)):
                    return int(row)
        wide = rows[self.fill[rows] * 2 > self.usual_fill]
        if not len(wide) or not self.numeric.any():
            return int(wide[0] if len(wide) else rows[0])
        # The header has words where the rows have numbers, and stands before the first of them.
        solid = self.solid[rows]
        runs = np.flatnonzero(solid[:-2] & solid[1:-1] & solid[2:])
        before = wide[wide < rows[runs[0]]] if len(runs) else wide
        before = before[self.wrong[before] >= np.maximum(self.right[before], 1)]
        if len(before):
            return int(before[np.argmax(self.wrong[before])])
        first = self.cells(wide[0])
        labels = [cell for cell in first if cell]
        counting = [[str(n + start) for n in range(len(labels))] for start in (0, 1)]
        periods = sum(map(is_period, labels))
        priced = any(price_rank(cell) in (0, 1) for cell in labels)
        if priced or (
            len(labels) > 2 and (labels in counting or periods > max(1, len(labels) * 0.6))
        ):
            return int(wide[0])
        return None

    def names(self, header: int, settled: bool) -> list[str]:
        """The header's names, joined with those of a second header row if there is one."""
        names, below = self.cells(header), header + 1
        if header and not settled and self.fill[header - 1] > 1:
            # Under a row of group names, a column with no subdivisions is named only above.
            names = [name or up for name, up in zip(names, self.cells(header - 1), strict=True)]
        if below + 1 >= len(self.codes) or self.right[below] > 1 or not self.wrong[below]:
            return names
        lower = self.cells(below)
        units = all(_UNIT.fullmatch(cell) for cell in lower if cell)
        if not units and (self.right[below] or self.wrong[below] < 2 or settled):
            return names
        self.leave_out(self.order == below, Read.UNITS_ROW if units else Read.SECOND_HEADER)
        grouped = len(set(filter(None, names))) < len(set(filter(None, lower)))
        if units or not (grouped or all(price_rank(name) is None for name in names)):
            return names
        return [low or name for name, low in zip(names, lower, strict=True)]

    def drop_other_rows(self, header: int | None) -> None:
        """Leave out repeated headers, remarks, footers and tables pasted underneath."""
        alien = (self.right == 0) & (self.wrong > 0)
        if header is not None:
            named = self.codes[header] != 0
            same = (self.codes[:, named] == self.codes[header, named]).sum(axis=1)
            self.leave_out((same * 5 >= named.sum() * 3) & ~self.solid, Read.HEADER_AGAIN)
            for row in np.flatnonzero(alien & self.body & (self.fill == self.fill[header]))[:1000]:
                if set(self.codes[row]) == set(self.codes[header]):
                    raise ValueError(
                        tr(
                            "line {line} repeats the header in another order. "
                            "Put the columns below it in the same order as those above.",
                            line=self.grid.lines[row],
                        )
                    )
        if len(self.places) > 1:
            lone = np.flatnonzero(self.body & (self.fill == 1) & (self.right == 0))
            words = self.codes[lone].max(axis=1, initial=0)
            remark = np.zeros(len(self.codes), bool)
            remark[lone] = ~np.isin(words, self.codes[self.body & (self.fill > 1)])
            if self.expected:
                # It may be a home of which one thing is known, if it has a place for the others.
                cut = self.grid.widths < len(self.places)
                remark &= (self.codes[:, 0] != 0) & (cut | (self.wrong > 0))
            if self.usual_fill > 1:
                self.leave_out(remark, Read.REMARK)

        # What follows a break is another table if it opens with words in place of numbers.
        starts = np.flatnonzero(self.body & ~np.r_[False, self.body[:-1]])
        other = np.zeros(len(self.codes), bool)
        for start, end in pairwise([*starts[1:].tolist(), len(other)]):
            if alien[start] and not self.said[max(start - 2, 0) : start].all():
                other[start:end] = True
        if (other & self.body).sum() * 2 < self.body.sum():
            self.leave_out(other, Read.OTHER_TABLE)
        solid = np.flatnonzero(self.solid & self.body)
        if len(solid):
            after = self.order > solid[-1]
            parted = np.maximum.accumulate(after & ~self.said) & (not self.expected)
            # A footer has a caption where a home has a number. A home may only be thin.
            first = np.argmax(self.codes != 0, axis=1)
            caption = (self.numeric[first] & self.texts[self.order, first]) | alien
            footer = caption & (self.fill < 0.7 * self.usual_fill)
            for row in np.flatnonzero(after & footer)[:1000]:
                labels = self.texts[row] & self.wordy
                footer[row] = not (self.codes[solid][:, labels] == self.codes[row, labels]).any()
            self.leave_out(after & (parted | footer), Read.BELOW_TABLE)

    def drop_ragged_rows(self, header: int | None, names: list[str]) -> list[str]:
        """Leave out rows whose cells have slid sideways, which would put areas under prices."""
        grid, rows = self.grid, np.flatnonzero(self.body)
        if grid.separator is None:
            return names
        usual = int(np.bincount(grid.widths[rows]).argmax())
        width = usual if header is None else int(grid.widths[header])
        if usual == width + 1 == len(names) and self.always[-1]:
            first = pd.Series(grid.words[self.codes[rows, 0]])
            if first.is_unique and (
                self.wordy[0] or pd.to_numeric(first, errors="coerce").is_monotonic_increasing
            ):
                # R writes row names with no header above them.
                names, width = ["", *names[:-1]], usual
        beyond = self.places >= width
        long = (self.codes[:, beyond] != 0).any(axis=1)
        short = grid.widths < min(width, usual)
        slid = (self.wrong > 0) | self.numbers[:, self.wordy & ~beyond].any(axis=1)
        # Words past the last column are a remark, but a number may be half of a split 1,118.
        bad = self.body & (((long | short) & slid) | self.numbers[:, beyond].any(axis=1))
        cut = grid.ends_mid_line and short[-1] and self.body[-1] and short[rows].sum() == 1
        if cut and not self.expected:
            self.leave_out(self.order == self.order[-1], Read.CUT_SHORT)
        if bad.sum() * 4 > len(rows) or (bad.any() and self.expected):
            row = int(np.argmax(bad))
            raise ValueError(
                tr(
                    "line {line} has {cells} cells where {width} are expected. "
                    "Add what is missing, or put quotes round cells that contain {separator!r}.",
                    line=grid.lines[row],
                    cells=grid.widths[row],
                    width=width,
                    separator=grid.separator,
                )
            )
        self.leave_out(bad, Read.RAGGED, width=width)
        if (padded := short & self.body).any():
            self.notes.append(Read.SHORT_LINES(lines=grid.lines[padded]))
        return names

    def drop_totals(self) -> None:
        rows = np.flatnonzero(self.body)
        totals = np.zeros(len(self.codes), bool)
        totals[rows] = find_totals(
            self.codes[rows], self.grid.words, self.texts[rows], self.numeric, bool(self.expected)
        )
        self.leave_out(totals, Read.TOTAL)

    def result(self, names: list[str], has_header: bool) -> Located:
        codes, lines = self.codes[self.body], self.grid.lines[self.body]
        filled = (codes != 0).sum(axis=0)
        kept = []
        for place, name in enumerate(names):
            if name or self.by_position or filled[place] * (2 if has_header else 10) > len(codes):
                kept.append(place)
            elif filled[place]:
                cells = self.grid.words[codes[:, place][codes[:, place] != 0]]
                self.notes.append(Read.UNHEADED(cells=cells))
        headers = [names[place] for place in kept]
        columns: list[Column] = []
        for place, old, name in zip(kept, headers, distinct_names(headers), strict=True):
            if has_header and name != old:
                why = Read.SAME_NAME if old else Read.UNNAMED
                self.notes.append(why(number=len(columns) + 1, old=old, name=name))
            rows, words = pd.factorize(codes[:, place])
            columns.append(Column(name, self.grid.words[words], rows.astype(np.int32), lines))
        return Located(columns, headers, has_header, self.notes)
