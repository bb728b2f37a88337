"""The steps by which ``prepare`` leaves out rows and columns."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.names import source_of, suggests
from housekit.tables.notes import Note
from housekit.tables.preparing.beginnings import find_beginnings, with_beginnings
from housekit.tables.preparing.leaks import find_leaks
from housekit.tables.preparing.odd_prices import find_odd_prices
from housekit.tables.preparing.reasons import Reason
from housekit.tables.preparing.screening import why_useless, without_test_prices
from housekit.tables.repeats import find_groups, find_repeats, first_with, row_numbers
from housekit.tables.roles import is_code, kind_of
from housekit.tables.sale_dates import (
    SaleDate,
    find_sale_date,
    restates,
    sale_days,
)

MIN_ROWS = 10


class Draft:
    """A table part of the way through ``prepare``, which calls the steps in order.

    Attributes:
        table, price: the rows that are left.
        kinds: the kind of each column but the price.
        reasons: why a column is to be left out.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        target: str,
        lines: np.ndarray,
        keep: list[str],
        drop: list[str],
        categories: list[str],
    ) -> None:
        self.table, self.target, self.lines = table, target, lines
        self.keep, self.drop, self.categories = keep, drop, categories
        self.price = pd.Series(table[target].to_numpy(float, na_value=np.nan), name=target)
        self.kinds: dict[str, str] = {}
        self.reasons: dict[str, Note] = {}
        self.rows_dropped: dict[Note, int] = {}
        self.notes: list[Note] = []
        self._leaks: dict[str, Note] = {}

    @property
    def dropped(self) -> dict[str, Note]:
        """The reasons, in the table's order."""
        return {name: self.reasons[name] for name in self.table if name in self.reasons}

    def leave_out_unpriced(self) -> None:
        """Leave out the rows that have no real price."""
        self._leave_out(~np.isfinite(self.price.to_numpy()), Reason.NO_PRICE())
        self._leave_out(self.price.to_numpy() <= 0, Reason.NOT_POSITIVE())
        odd = find_odd_prices(self.table.drop(columns=self.target), self.price)
        self._leave_out(odd, Reason.NOT_A_PRICE())

    def screen_columns(self) -> None:
        """Mark the columns that say nothing about a home."""
        table, target, price = self.table, self.target, self.price
        whys = {name: why_useless(name, table[name], price) for name in table if name != target}
        # pandas and R save their row labels under a blank header, before named columns.
        if "column 1" in whys and "column 2" not in table and table["column 1"].is_unique:
            whys["column 1"] = why_useless("row", table["column 1"], price) or whys["column 1"]
        self.reasons = {name: why for name, why in whys.items() if why}

    def leave_out_repeats(self) -> None:
        """Leave out the rows that repeat a listing."""
        # An address tells two like homes apart. A link, a title or a count of visits does not.
        ignored = [n for n in self.reasons if n not in self.keep and not suggests(n, "address")]
        facts = self.table[_facts(self.table, self.target, ignored)]
        repeats = find_repeats(facts, self.table[_labels(self.reasons)], self.price)
        self._leave_out(repeats, Reason.REPEATED())

    def find_dates(self, wanted: SaleDate) -> tuple[list[str], np.ndarray]:
        """Keep the date of sale and mark its copies. Return its columns, and each row's day."""
        others = self.table.drop(columns=[self.target, *self.drop, *self.categories])
        columns = find_sale_date(others, wanted)
        names, days = [others.columns[k] for k in columns], sale_days(others, columns)
        self.keep = self.keep + names
        for name in others if names else ():
            if name not in self.keep and restates(others[name], days):
                self.reasons.setdefault(name, Reason.SAME_DATE())
        return names, days

    def find_groups(self) -> np.ndarray:
        """Number the rows so that those of one home share a number."""
        table, price, reasons = self.table, self.price, self.reasons
        self.kinds = {name: kind_of(table[name]) for name in table if name != self.target}
        # What was worked out from the price changes with it, so cannot tell two listings apart.
        self._leaks = self._leaks_in(np.ones(len(table), bool))
        facts = _facts(table, self.target, [*reasons, *self._leaks, *self.drop])
        groups = find_groups(table[facts], table[_labels(reasons)], price)
        once = _first_rows(groups)
        if Reason.REPEATED() in self.rows_dropped or not once.all():
            # Only now can a title or an identifier be seen to differ for every home.
            for name in self.kinds.keys() - reasons.keys():
                why = why_useless(name, table[name][once], price)
                if why and why.code in (Reason.IDENTIFIER, Reason.FREE_TEXT, Reason.PERSONAL):
                    reasons[name] = why
        return groups

    def settle_reasons(self, groups: np.ndarray, training: np.ndarray) -> None:
        """Add the leaks that the training rows show, then let the user's choices overrule."""
        numbers = [name for name, kind in self.kinds.items() if kind == "number"]
        for name in numbers if not training.all() else ():
            why = self.reasons.pop(name, None)
            if why := without_test_prices(name, self.table[name], self.price, training, why):
                self.reasons[name] = why
        # The rows of one home are bound to agree, so they count as one witness.
        witnesses = training & _first_rows(groups)
        reasons = self.reasons | (self._leaks if witnesses.all() else self._leaks_in(witnesses))
        reasons |= dict.fromkeys(_packed(self.table), Reason.UNPACKED())
        reasons = {n: why for n, why in reasons.items() if n not in self.keep + self.categories}
        # A personal column stays marked as one, since that also keeps it out of the notes.
        personal = {name for name, why in reasons.items() if why.code is Reason.PERSONAL}
        self.reasons = reasons | dict.fromkeys(set(self.drop) - personal, Reason.REQUESTED())

    def add_beginnings(self, training: np.ndarray) -> None:
        """Make groupings of the beginnings of texts, such as the district in an address."""
        table, reasons = self.table, self.reasons
        texts = [n for n, kind in self.kinds.items() if kind == "category" and n not in self.drop]
        usable = [name for name in texts if name not in reasons]
        for name in texts:
            wording = name in usable or reasons[name].code in (Reason.IDENTIFIER, Reason.FREE_TEXT)
            own = source_of(name, table) == name and name not in self.keep + self.categories
            if not (wording and own) or suggests(name, "prose", "identifier"):
                continue
            if names := _groupings(table[training], name, usable):
                self.kinds |= dict.fromkeys(names, "category")
                self.notes.append(Reason.BEGINNINGS(column=name, names=names))
                if name in reasons or _pinpoints(table[name].dropna()):
                    reasons[name] = Reason.BEGINNING_ONLY()

    def inputs(self, training: np.ndarray) -> dict[str, str]:
        """The kind of each column that is left, with codes as categories."""
        inputs = {name: kind for name, kind in self.kinds.items() if name not in self.reasons}
        if not inputs:
            whys = "".join(
                tr("; '{name}': {why}", name=name, why=why)
                for name, why in list(self.dropped.items())[:5]
            )
            raise ValueError(
                tr(
                    "No column is left to predict '{target}' from{whys}. Add one, or use --keep.",
                    target=self.target,
                    whys=whys,
                )
            )
        for name in (name for name in inputs if name in self.table):
            if name in self.categories or (
                name not in self.keep and is_code(name, self.table[name][training])
            ):
                inputs[name] = "category"
                self.notes.append(Reason.AS_CATEGORY(column=name))
        return inputs

    def note_oddities(self, groups: np.ndarray) -> None:
        """Point out relisted homes and freak prices, which stay in."""
        if shared := int((np.bincount(groups)[groups] > 1).sum()):
            self.notes.append(Reason.SAME_HOME(rows=shared))
        if (odd := np.abs(np.log10(self.price / self.price.median())) > 2).any():
            self.notes.append(Reason.ODD_PRICE(lines=self.lines[self.price.index[odd]]))

    def _leave_out(self, rows: np.ndarray, reason: Note) -> None:
        if rows.any():
            self.rows_dropped[reason] = int(rows.sum())
            lines = self.lines[self.table.index[rows]]
            self.notes.append(Reason.ROWS_LEFT_OUT(lines=lines, reason=reason))
            self.table, self.price = self.table[~rows], self.price[~rows]
        if len(self.table) < MIN_ROWS:
            lost = "".join(
                tr("; {why}: {number:,}", why=why, number=number)
                for why, number in self.rows_dropped.items()
            )
            raise ValueError(
                tr(
                    "Too few homes: {usable} usable of {read:count row}{lost}. "
                    "Give at least {fewest} different homes with prices.",
                    usable=len(self.table),
                    read=len(self.lines),
                    lost=lost,
                    fewest=MIN_ROWS,
                )
            )

    def _leaks_in(self, rows: np.ndarray) -> dict[str, Note]:
        useless = {name for name, why in self.reasons.items() if why.code is not Reason.FREE_TEXT}
        suspects = [name for name in self.kinds if name not in useless and name not in self.drop]
        return find_leaks(self.table.loc[rows, suspects], self.price[rows], self.kinds)


def _first_rows(groups: np.ndarray) -> np.ndarray:
    return first_with(groups) == np.arange(len(groups))


def _facts(table: pd.DataFrame, target: str, ignored: Iterable[str]) -> list[str]:
    """The columns that would be the same if a home were listed twice."""
    others = {target, *ignored, *_packed(table)}
    return [name for name in table if name not in others and not suggests(name, "fleeting")]


def _packed(table: pd.DataFrame) -> set[str]:
    sources = {source_of(name, table) for name in table if source_of(name, table) != name}
    # A column of numbers stays beside its label.
    return {name for name in sources if kind_of(table[name]) != "number"}


def _labels(reasons: Mapping[str, Note]) -> list[str]:
    """The columns that name a listing, and say nothing of the home."""
    codes = Reason.IDENTIFIER, Reason.WEB_ADDRESS, Reason.PERSONAL
    return [name for name, why in reasons.items() if why.code in codes]


def _pinpoints(texts: pd.Series) -> bool:
    """Whether texts are as exact as addresses: mostly different, or mostly with a number."""
    return bool(
        2 * texts.nunique() > len(texts) or texts.astype(str).str.contains(r"\d").mean() > 0.7
    )


def _groupings(table: pd.DataFrame, name: str, categories: list[str]) -> list[str]:
    """The shared beginnings of a text column that tell what no other category does."""
    names = find_beginnings(table[name])
    table = with_beginnings(table, names)

    def known_from(new: str, old: str) -> bool:
        count = row_numbers(table[[old]]).max()
        return count < len(table) / 4 and row_numbers(table[[old, new]]).max() == count

    return [n for n in names if not any(known_from(n, c) for c in categories if c != name)]
