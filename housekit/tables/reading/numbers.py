"""A column of numbers as people write them, read with one decimal mark and in one unit."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from housekit.language import tr
from housekit.tables.names import price_rank, suggests
from housekit.tables.reading.cells import Column, tidy
from housekit.tables.reading.notes import Read
from housekit.tables.reading.quantities import Quantity, has_multiple, quantity
from housekit.tables.reading.units import (
    CONVERTIBLE,
    UNITS,
    in_header,
    is_currency,
    measure,
    unit_of,
)
from housekit.tables.reading.vocabulary import QUOTED_IN

# 1.234 and 1,234 are about one, or about a thousand.
_DOUBTFUL = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\deE])")
_GROUPED = re.compile(r"\d{1,3}([.,]\d{2,3})*[.,]\d{3}")
_OF_ONE_UNIT = {family for family, _ in UNITS.values()} - CONVERTIBLE
_OTHER = {".": ",", ",": "."}
# Block 221B and sale 2024-5. K, L, M and W are multiples, and the 1990s are a decade.
_CODE = re.compile(r"\d+[a-jn-rt-vx-z]|(19|20)\d\d-(\d{1,3}|\d{5,})", re.IGNORECASE)
# By the mark, and whether it was read as the decimal one.
_MARK_NOTES = {
    (",", True): Read.DECIMAL_COMMAS,
    (",", False): Read.THOUSANDS_COMMAS,
    (".", False): Read.THOUSANDS_DOTS,
}


@dataclass(frozen=True)
class Marks:
    """What is known about the decimal mark from the user, and from the file as a whole."""

    stated: str | None
    shown: Counter[str]
    separator: str | None


class Converted(NamedTuple):
    """Each distinct cell's number, the rule that was followed, and what was done.

    A cell whose unit cannot be converted has its number as written, and is in ``foreign``.
    """

    values: np.ndarray
    foreign: dict[int, Quantity]
    rule: dict[str, Any]
    done: list[str]


def _mark_shown(digits: str) -> str | None:
    """The decimal mark that these digits prove to be in use, if any."""
    marks = [mark for mark in digits if mark in ".,"]
    if not marks or _DOUBTFUL.fullmatch(digits):
        return None
    if len(marks) > 1 and len(set(marks)) == 1:
        return _OTHER[marks[0]] if _GROUPED.fullmatch(digits) else None
    return marks[-1]


def _value(digits: str, mark: str) -> float:
    mark = _mark_shown(digits) or mark
    whole, point, fraction = re.sub("[ '’]", "", digits).partition(mark)
    if _OTHER[mark] in whole and not _GROUPED.fullmatch(whole):
        return math.nan
    try:
        return float(whole.replace(_OTHER[mark], "") + ("." if point else "") + fraction)
    except ValueError:
        return math.nan


def _middle(values: Any) -> float:
    """The median of those that are positive, or 0 if none is."""
    values = np.asarray(values, float)
    return float(np.median(values[values > 0])) if (values > 0).any() else 0.0


def _apart(first: float, second: float) -> float:
    """How many times the larger is the smaller."""
    return max(first / second, second / first) if first and second else 1.0


class Numbers:
    """The distinct cells of a column, parsed as far as they can be without knowing the file."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.plain = np.full(len(column.values), np.nan)
        self.written: dict[int, Quantity] = {}
        places = np.flatnonzero(column.present)
        cells = column.values[places]
        text = "\n".join([cell for cell in cells if isinstance(cell, str)])
        self.money = suggests(column.name, "price") or price_rank(column.name) is not None
        # Most columns hold nothing but plain numbers, and are converted in one step.
        if not re.search(r"[^-+\d.eE \n]", text):
            doubtful = _DOUBTFUL.findall(text) if "." in text else []
            self.shown = +Counter({".": text.count(".") - len(doubtful)})
            if not doubtful or self.shown["."] > sum(digits[-1] == "0" for digits in doubtful):
                try:
                    self.plain[places] = cells.astype(float)
                    return
                except ValueError:
                    pass
        self.money = self.money or has_multiple(text)
        for place, cell in zip(places.tolist(), cells, strict=True):
            if not isinstance(cell, str) or (cell.isascii() and cell.isdigit()):
                self.plain[place] = float(cell)
            elif item := quantity(cell, self.money):
                self.written[place] = item
        every = (digits for item in self.written.values() for digits in item.digits)
        self.shown = Counter(filter(None, map(_mark_shown, every)))

    @staticmethod
    def likely(column: Column) -> bool:
        """A quick look at a sample, which spares a column of text the full parse."""
        found = {cell: quantity(cell) for cell in set(column.sample)}
        if not suggests(column.name, "area", "price"):
            if suggests(column.name, "address"):
                # "12 High St" is no quantity, but a lot of 0.3 acres is.
                return all(q and measure(q.unit)[0] in ("", "area") for q in found.values())
            codes = [q for cell, q in found.items() if q and _CODE.fullmatch(tidy(cell))]
            if sum(q.unit not in UNITS for q in codes) > 1:
                return False
        numbers = sum(found[cell] is not None for cell in column.sample)
        return numbers * 2 >= len(column.sample) > 0

    def _decimal_marks(self, marks: Marks, like: dict[str, Any]) -> dict[tuple[str, bool], str]:
        """The decimal mark for each form of doubtful number: 1.250, 1,250, 1.250 Mio. and so on."""
        forms: dict[tuple[str, bool], dict[int, str]] = {}
        for place, item in self.written.items():
            for digits in filter(_DOUBTFUL.fullmatch, item.digits):
                forms.setdefault((digits[-4], bool(item.multiple_word)), {})[place] = digits
        return {
            form: marks.stated or self._settle(*form, doubtful, marks, like)
            for form, doubtful in forms.items()
        }

    def _settle(
        self,
        used: str,
        multiplied: bool,
        doubtful: dict[int, str],
        marks: Marks,
        like: dict[str, Any],
    ) -> str:
        """The decimal mark of numbers that have three digits after ``used``."""
        thousands, items = _OTHER[used], [self.written[place] for place in doubtful]
        round_ones = sum(digits[-1] == "0" for digits in doubtful.values())
        rest = [item for place, item in self.written.items() if place not in doubtful]

        # Cells of the same form show it. But whoever writes 1.5 does not write 1.500, so each
        # final zero is a vote against them, and one odd cell cannot decide for a column.
        alike = (item for item in rest if bool(item.multiple_word) == multiplied)
        shown = Counter(_mark_shown(digits) for item in alike for digits in item.digits)
        lead = shown[used] - shown[thousands]
        if abs(lead) >= max(2, round_ones):
            return used if lead > 0 else thousands

        if not multiplied and sum(is_currency(item.unit) for item in items) * 2 > len(items):
            return thousands

        # The numbers that are not in doubt, or those of the first file, show what size to expect.
        scale = like.get("scale") or self._quoted_in()
        size = measure(like.get("unit") or items[0].unit)[1]

        def sized(item: Quantity, digits: str) -> float:
            multiple = item.multiples[-1] / scale if item.multiple_word else 1.0
            unit = measure(item.unit)[1] / size if item.unit else 1.0
            return _value(digits, used) * multiple * unit

        small = _middle([*map(sized, items, doubtful.values())])
        sure = [
            sized(item, item.digits[0])
            for item in rest
            if not _DOUBTFUL.fullmatch(item.digits[0])
            and (item.multiple_word or _mark_shown(item.digits[0]) != used)
        ]
        expected = like.get("typical") or _middle([*sure, *self.plain])
        larger = _apart(1000 * small, expected) < _apart(small, expected)
        # Small whole numbers prove nothing: a count of 1,200 can stand among fives and eights.
        if expected and (like.get("typical") or multiplied or (larger and expected >= 100)):
            return thousands if larger else used

        others = marks.shown - self.shown
        elsewhere = [mark for mark in others if others[mark] > min(round_ones, 1)]
        if len(elsewhere) == 1:
            return elsewhere[0]

        # Failing all that, a dot is the decimal mark, unless something speaks against it.
        mostly_round = round_ones * 2 > len(doubtful)
        if lead and len(doubtful) <= 2:
            return used if lead > 0 else thousands
        if lead and not mostly_round:
            if (lead > 0) == (used == "."):
                return "."
        elif marks.separator != ";" and not (used == "." and self.money and mostly_round):
            return "."
        place, digits = next(iter(doubtful.items()))
        raise ValueError(
            tr(
                "{cell} could be {one:g} or {other:g}. "
                "Give the decimal mark with --decimal . or --decimal ,",
                cell=self.column.cite(place),
                one=_value(digits, used),
                other=_value(digits, thousands),
            )
        )

    def _quoted_in(self) -> float:
        return max((QUOTED_IN.get(q.multiple_word, 1.0) for q in self.written.values()), default=1)

    def _commonest(self, field: str) -> Counter[str]:
        tally: Counter[str] = Counter()
        for place, item in self.written.items():
            tally[getattr(item, field)] += int(self.column.counts[place])
        return tally

    def _unit(self, full: np.ndarray, like: dict[str, Any]) -> tuple[str, bool]:
        """The unit to read the column in, and whether numbers with no unit are in it too."""
        units = self._commonest("unit")
        bare_rows = units.pop("", 0) + int(self.column.counts[~np.isnan(self.plain)].sum())
        if like.get("unit") or not units:
            return like.get("unit", ""), True
        places: dict[str, list[int]] = {unit: [] for unit in units}
        for place, item in self.written.items():
            places.get(item.unit, []).append(place)
        bare = _middle(np.delete(full, [place for some in places.values() for place in some]))
        bare = (like.get("typical") or 0) * (like.get("scale") or 1) or bare

        def fits(unit: str) -> bool:
            """Whether numbers in this unit and the bare ones could be the same measure."""
            family, size = measure(unit)
            if family == "area" and size < 1 and 0 < bare * size < 20:
                return False  # 300 sq ft is near 95 in size, but no usual home has 95 sq ft.
            return family in _OF_ONE_UNIT or _apart(_middle(full[places[unit]]), bare) < 5

        stated = [unit for unit, _ in units.most_common()]
        if not like and bare_rows <= units.total():
            return stated[0], not self.money or fits(stated[0])
        heading = in_header(self.column.name)[1]
        if heading and measure(heading)[0] == measure(stated[0])[0]:
            return heading, True
        unit = next(filter(fits, stated), "")
        if like and not unit and measure(stated[0])[0] in CONVERTIBLE:
            raise ValueError(
                tr(
                    "{cell} has a unit, but the first file stated none, and its numbers were "
                    "about {bare:g}. Give this column in the first file's unit, as bare numbers.",
                    cell=self.column.cite(places[stated[0]][0]),
                    bare=bare,
                )
            )
        return unit, True

    def read(self, marks: Marks, like: dict[str, Any]) -> Converted:
        """Convert the column, following the rule ``like`` if it was read before."""
        decimal = self._decimal_marks(marks, like)
        counts, labels = self.column.counts, self._commonest("label")
        label = max(labels, key=labels.__getitem__, default="")
        values, multiples = self.plain.copy(), np.ones(len(self.plain))
        ranges = converted = 0
        marks_read: set[tuple[str, bool]] = set()
        for place, item in self.written.items():
            ends, top = [], item.multiples[-1]
            for digits, multiple in zip(item.digits, item.multiples, strict=True):
                form = digits[-4:-3], bool(item.multiple_word)
                mark = _mark_shown(digits) or decimal.get(form, ".")
                marks_read.update((used, used == mark) for used in ".," if used in digits)
                ends.append(_value(digits, mark) * (multiple / top))
            ends[0] *= -1 if item.negative else 1
            if item.label in ("", label) and ends[0] <= ends[-1]:
                values[place], multiples[place] = sum(ends) / len(ends), top
                ranges += (len(ends) - 1) * int(counts[place])
        values[~np.isfinite(values)] = np.nan

        unit, bare_too = self._unit(values * multiples, like)
        family, size = measure(unit)
        foreign = {}
        for place, item in self.written.items():
            its_family, its_size = measure(item.unit or unit * bare_too)
            if its_family != family and not np.isnan(values[place]):
                foreign[place] = item
            elif its_size != size:
                values[place] *= its_size / size
                converted += int(counts[place])
        scale = self._to_one_scale(values, multiples, like)

        known = _middle(np.abs(values[self.column.codes]))
        typical = float(f"{known:.2g}") if known else None
        rule = {"kind": "number", "unit": unit, "scale": scale, "typical": typical}
        done: list[str] = [Read.UNIT(unit=unit_of(rule))] if unit_of(rule) else []
        done += [note() for form, note in _MARK_NOTES.items() if form in marks_read]
        converted += int(counts[(multiples > 1) & (multiples != scale)].sum())
        if converted:
            done.append(Read.CONVERTED(cells=converted))
        if ranges:
            done.append(Read.MIDPOINTS(ranges=ranges))
        return Converted(values, foreign, rule, done)

    def _to_one_scale(
        self, values: np.ndarray, multiples: np.ndarray, like: dict[str, Any]
    ) -> float | None:
        """Put 万, 亿, k and bare numbers on one scale, in place. ``None`` if no cell has one."""
        marked, bare = (multiples > 1) & (values > 0), (multiples == 1) & (values > 0)
        scale = like.get("scale")
        if not marked.any() and scale in (None, 1.0):
            return scale
        middle = _middle((values * multiples)[marked])
        if scale is None:
            counts, typical = self.column.counts, like.get("typical")
            if not typical and counts[bare].sum() > counts[marked].sum():
                typical = _middle(values[bare])
            scale = self._quoted_in()
            if typical:
                # Bare numbers are in full, in thousands, or in a multiple that goes with these.
                indian = np.isin(multiples, (1e5, 1e7)).any() and scale != 1e4
                options = [1.0, 1e3, *((1e5, 1e7) if indian else (1e4, 1e8))]
                scale = min(
                    [*options, *multiples[marked]], key=lambda s: _apart(middle / s, typical)
                )
        # A bare 718 beside 562万 is in 万, and a bare 7180000 is not. Sizes tell them apart.
        expected = middle / scale if middle else like.get("typical") or math.inf
        multiples[bare & (values < expected * math.sqrt(scale))] = scale
        changed = np.flatnonzero((multiples != scale) & ~np.isnan(values))
        # Fifteen digits, so that 0.1118亿 is 1118万 and not 1117.9999999999998万.
        values[changed] = [float(f"{v:.15g}") for v in (values * multiples / scale)[changed]]
        return float(scale)
