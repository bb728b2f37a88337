"""Tell the price, and the columns that say nothing about a home, from those that describe it."""

import re

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.tables.names import PART, find_name, price_rank, source_of, suggests
from housekit.tables.notes import Note
from housekit.tables.preparing.personal import is_personal
from housekit.tables.preparing.reasons import Reason
from housekit.tables.repeats import seen_before
from housekit.tables.roles import kind_of

_LINK = re.compile(r"https?://|www\.|^/[\w.-]+/|\.(s?html?|php|aspx?|jpe?g|png)\b", re.IGNORECASE)
_ESTATE = re.compile(r"\w{1,9}([苑园村城府湾庭里弄厦邸居院郡]|小区|公寓)(.{1,2}[期区]|[(（].+)?")
_FEWEST_VALUES = 5


def find_column(table: pd.DataFrame, wanted: str | int) -> str:
    """The column with this name, or with this number from 1 among the file's own columns."""
    names = [name for name in table.columns if source_of(name, table.columns) == name]
    if isinstance(wanted, str) and (name := find_name(wanted, table.columns)) is not None:
        return name
    if str(wanted).isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise ValueError(
        tr(
            "There is no column {wanted!r}. "
            "Give a number from 1 to {last}, or one of {names:quoted 30}.",
            wanted=wanted,
            last=len(names),
            names=names,
        )
    )


def find_target(table: pd.DataFrame, wanted: str | int | None) -> str:
    """The price column: the one asked for, or the one whose name plainly says so."""
    numeric = [name for name in table.columns if kind_of(table[name]) == "number"]
    if wanted is not None:
        name = find_column(table, wanted)
        for candidate in (name, f"{name}{PART}price"):
            if candidate in numeric:
                return candidate
        if not (held := list(map(str, table[name].dropna().unique()[:3]))):
            raise ValueError(
                tr(
                    "Column '{name}' holds nothing, not prices. "
                    "Choose a column of numbers with --target.",
                    name=name,
                )
            )
        raise ValueError(
            tr(
                "Column '{name}' holds {held:quoted}, not prices. "
                "Choose a column of numbers with --target.",
                name=name,
                held=held,
            )
        )
    # A price quoted inside another column ranks below a column of its own.
    ranks = {n: r + 1.5 * (PART in n) for n in table.columns if (r := price_rank(n)) is not None}
    usable = {name: rank for name, rank in ranks.items() if name in numeric}
    for name, rank in ranks.items():
        # Falling back on another column because the price is unreadable would be a silent swap.
        if rank <= 1 and rank < min(usable.values(), default=9):
            return find_target(table, name)
    best = [name for name, rank in usable.items() if rank == min(usable.values())]
    # An amount may be of anything, so it never outranks a column that is called a price.
    rivals = [name for name, rank in usable.items() if rank == 2]
    if len(best) == 1 and not (rivals and suggests(best[0], "any sum")):
        return best[0]
    if not numeric:
        raise ValueError(
            tr(
                "No column holds numbers, so there is no price among {columns:quoted 8}. "
                "Give a table with one row for each home.",
                columns=table.columns,
            )
        )
    raise ValueError(
        tr(
            "Which column is the price? "
            "Give its name or number with --target. The candidates are {candidates:quoted 30}.",
            candidates=list(usable) or numeric,
        )
    )


def _numbering(name: str, column: pd.Series, price: pd.Series) -> Note | None:
    values = column.to_numpy(float)
    if not np.all(values % 1 == 0):
        return None
    distinct = column.nunique()
    if suggests(name, "identifier") and not suggests(name, "place", "price", "code"):
        steps = np.diff(values)
        if np.mean(steps == 1) > 0.8:
            return Reason.INDEX()
        if distinct > 0.5 * len(values) or (distinct > 20 and suggests(name, "own number")):
            return Reason.IDENTIFIER()
    years = values.min() >= 1800 and values.max() <= 2100
    measures = ("area", "year", "price", "code", "latitude", "longitude", "position")
    if years or distinct < 10 or suggests(name, *measures, "northing", "easting"):
        return None
    unique = distinct == len(values)
    # Counting up, perhaps afresh on each page; or such a count after sorting or filtering.
    if np.mean(np.abs(np.diff(values)) == 1) > 0.8 or (unique and np.ptp(values) < 1.2 * distinct):
        return Reason.INDEX()
    if distinct > 0.95 * len(values):
        in_order = unique and column.is_monotonic_increasing
        # Nobody measures a home to six figures.
        long = np.median(values) >= 1e5 and np.mean(values % 10 == 0) < 0.5
        if (in_order or long) and abs(column.rank().corr(price.loc[column.index].rank())) < 0.4:
            return Reason.IDENTIFIER()
    return None


def without_test_prices(
    name: str, column: pd.Series, price: pd.Series, training: np.ndarray, why: Note | None
) -> Note | None:
    """What ``why_useless`` says, ``why``, if only the training prices can show a serial number."""
    known = column.dropna()
    if known.empty or (why and why.code is not Reason.IDENTIFIER):
        return why
    blind = _numbering(name, known, price.where(training))
    return why if blind == _numbering(name, known, price) else blind


def _wording(name: str, column: pd.Series) -> Note | None:
    share = column.nunique() / len(column)
    sample = [str(cell) for cell in column.iloc[:: len(column) // 300 + 1]]
    if sum(_LINK.search(text) is not None for text in sample) * 2 > len(sample):
        return Reason.WEB_ADDRESS()
    # A Chinese character carries about as much as three letters, and takes three bytes.
    length = np.mean([len(text.encode()) for text in sample])
    estates = sum(_ESTATE.fullmatch(text) is not None for text in sample) > 0.4 * len(sample)
    place = estates or (suggests(name, "place", "code") and length < 60)
    if place and not suggests(name, "prose") and (share < 1 or not suggests(name, "identifier")):
        return None
    if share > 0.5 and (length > 45 or suggests(name, "prose")):
        return Reason.IDENTIFIER() if suggests(name, "address") else Reason.FREE_TEXT()
    if share > (0.5 if suggests(name, "identifier") else 0.9):
        wordy = np.mean([" " in text or not text.isascii() for text in sample]) > 0.5
        prose = wordy and not suggests(name, "address", "identifier")
        return Reason.FREE_TEXT() if prose else Reason.IDENTIFIER()
    return None


def _names_sales(name: str, column: pd.Series, price: pd.Series) -> bool:
    """Whether a column is called an identifier, and the rows that share one share a price."""
    if not suggests(name, "identifier") or suggests(name, "place", "price", "code"):
        return False
    again = column.duplicated().sum()
    return bool(again and seen_before(column, price.loc[column.index]).sum() >= 0.9 * again)


def why_useless(name: str, column: pd.Series, price: pd.Series) -> Note | None:
    """Why a model can learn nothing from a column that would hold for another home, if so."""
    known = column.dropna()
    if known.empty:
        return Reason.EMPTY()
    if is_personal(name, known):
        return Reason.PERSONAL()
    if len(known) < min(_FEWEST_VALUES, len(column) / 2):
        return Reason.SPARSE(filled=len(known), rows=len(column))
    kind = kind_of(column)
    # "Yes" or blank is a perfectly good way to record a garden.
    if known.nunique() == 1 and (len(known) == len(column) or kind == "date"):
        return Reason.CONSTANT()
    at_top = len(known) * 5 < len(column) and column.iloc[: len(known) + 2].count() == len(known)
    if at_top and known.nunique() > 0.9 * len(known):
        return Reason.SUMMARY()
    if kind == "number":
        why = _numbering(name, known, price)
    else:
        why = _wording(name, known) if kind == "category" else None
    return why or (Reason.IDENTIFIER() if _names_sales(name, known, price) else None)
