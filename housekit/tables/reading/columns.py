"""Decide what each column holds, convert it, and record the rule for later files."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from housekit.language import Phrase, tr
from housekit.tables.names import PART, price_rank, suggests
from housekit.tables.reading.cells import Column, tidy
from housekit.tables.reading.dates import holds_dates, read_dates
from housekit.tables.reading.notes import Read
from housekit.tables.reading.numbers import Converted, Marks, Numbers
from housekit.tables.reading.unpacking import packed_fields, unpack
from housekit.tables.reading.vocabulary import NO, YES, words

Rule = dict[str, Any]

_ANSWERS = dict.fromkeys(words(YES), 1.0) | dict.fromkeys(words(NO), 0.0)
_KINDS: dict[str, str] = {k: k for k in (Phrase("number"), Phrase("date"), Phrase("yes or no"))}
_CODE = re.compile(r"(\d+)(?:\.0+)?")


@dataclass
class Typed:
    """Converted columns, the rule that each followed, and an account of the changes."""

    values: dict[str, Any] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, column: Column, distinct: np.ndarray, rule: Rule, done: list[str]) -> None:
        """Spread a column's converted values over its rows, and say what became of them."""
        gaps = pd.isna(distinct)
        written = np.array([bool(tidy(cell)) for cell in column.values[gaps]], dtype=bool)
        present, kind = column.present[gaps], _KINDS.get(rule["kind"], rule["kind"])
        for lost, code in ((~present & written, Read.MISSING), (present, Read.UNREADABLE)):
            if len(places := np.flatnonzero(gaps)[lost]):
                lines = column.lines[np.isin(column.codes, places)]
                done.append(code(lines=lines, cells=column.values[places], kind=kind))
        if done:
            self.notes.append(Read.COLUMN(name=column.name, changes=done))

        values: Any = distinct[column.codes]
        if rule["kind"] == "yes or no":
            values = pd.array(values, dtype="boolean") if gaps.any() else values.astype(bool)
        elif rule["kind"] == "number" and np.all((distinct % 1 == 0) & (abs(distinct) < 2**53)):
            values = values.astype(np.int64)
        self.values[column.name], self.rules[column.name] = values, rule


def _answers(column: Column) -> np.ndarray:
    answers = _ANSWERS | {"1": 1.0, "0": 0.0, "1.0": 1.0, "0.0": 0.0}
    return np.array([answers.get(tidy(cell).casefold(), np.nan) for cell in column.values])


def _code_width(column: Column) -> int | None:
    """The width of digits that must stay text: ``02134``, or more than a float can hold."""
    texts = [cell.strip() for cell in column.sample if isinstance(cell, str)]
    if len(texts) < len(column.sample) or not all(map(str.isdecimal, texts)):
        return None
    widths = set(map(len, texts))
    if len(widths) == 1 and min(widths) >= 4 and any(text[0] == "0" for text in texts):
        return None if suggests(column.name, "price", "area") else min(widths)
    return 0 if max(widths, default=0) > 15 else None


def _text(column: Column, rule: Rule) -> tuple[np.ndarray, Rule, list[str]]:
    texts = np.full(len(column.values), np.nan, dtype=object)
    places = np.flatnonzero(column.present)
    texts[places] = [tidy(cell) for cell in column.values[places]]
    width, known = rule.get("width", 0), set(rule.get("spellings", ()))
    if width or known:
        # A program that took the code 02134 for a number saves it as 2134.0.
        texts[places] = [
            code[1].zfill(width) if text not in known and (code := _CODE.fullmatch(text)) else text
            for text in texts[places]
        ]
    if "spellings" not in rule and len(places) > max(100, 0.9 * column.counts[places].sum()):
        return texts, rule, []  # Identifiers and titles are no categories.
    # "North" and "north" are one category, under the spelling that is commonest.
    spellings = {text.casefold(): text for text in sorted(known)}
    changed = 0
    for place in places[np.argsort(-column.counts[places], kind="stable")]:
        usual = spellings.setdefault(texts[place].casefold(), texts[place])
        changed += int(column.counts[place]) * (usual != texts[place])
        texts[place] = usual
    done: list[str] = [Read.LETTER_CASE(cells=changed)] if changed else []
    return texts, rule | {"spellings": sorted(spellings.values())}, done


def _labels(column: Column, numbers: Converted) -> np.ndarray:
    """What each cell says besides its number: a word in its place, or a unit of its own."""
    labels = np.full(len(column.values), "", dtype=object)
    worded = column.present & np.isnan(numbers.values)
    labels[worded] = [tidy(cell) for cell in column.values[worded]]
    for place, item in numbers.foreign.items():
        labels[place] = item.unit or item.multiple_word or "no unit"
    return labels


def _recurring(column: Column, labels: np.ndarray) -> list[str]:
    """The labels that several rows share. One alone may be a slip, but these are information."""
    rows: Counter[str] = Counter()
    for place in np.flatnonzero(labels != ""):
        rows[labels[place].casefold()] += column.counts[place]
    return [label for label in rows if rows[label] > 1 and any(map(str.isalpha, label))]


def _mostly_numbers(column: Column, numbers: Converted, recurring: bool) -> bool:
    read = ~np.isnan(numbers.values)
    if not (unread := (column.present & ~read).sum() + len(numbers.foreign)):
        return True
    share = column.counts[read].sum() / column.counts[column.present].sum()
    if price_rank(column.name) is not None or suggests(column.name, "area"):
        return bool(share >= 0.5)
    # "3 ROOM" beside "EXECUTIVE" is a category, and so is "1Story" beside "Duplex" and "Split".
    if recurring and numbers.rule["unit"] and read.sum() <= 12:
        return False
    distinct = read.sum() - len(numbers.foreign)
    return bool((share >= 0.5 and distinct > 2 * unread) or (share >= 0.95 and distinct > unread))


def _check_price(column: Column, numbers: Converted) -> None:
    """Refuse prices in units that cannot be converted. One stray cell is only left out."""
    if foreign := list(numbers.foreign):
        own = np.where(np.isnan(numbers.values), 0, column.counts)
        own[foreign] = 0
        # Among multiples, even one unknown word is likely to be another multiple.
        if column.counts[foreign].sum() > 1 or numbers.rule["scale"]:
            raise ValueError(
                tr(
                    "{cell} cannot be converted to the unit of {usual:quoted}. "
                    "Write every price in one unit.",
                    cell=column.cite(foreign[0]),
                    usual=[column.values[own.argmax()]],
                )
            )


def convert(
    columns: list[Column],
    rules: dict[str, Rule],
    decimal: str | None,
    dates: str | None,
    separator: str | None,
) -> Typed:
    """Convert each column by its rule in ``rules``, or by the one that its cells suggest."""
    kinds = {column.name: rules.get(column.name) or _first_guess(column) for column in columns}
    numbers = {c.name: Numbers(c) for c in columns if kinds[c.name]["kind"] == "number"}
    marks = Marks(decimal, sum((parsed.shown for parsed in numbers.values()), Counter()), separator)
    ranks = {name: rank for name in numbers if (rank := price_rank(name)) is not None}
    price = None if rules else min(ranks, key=ranks.__getitem__, default=None)
    typed = Typed()

    def add_numbers(column: Column) -> bool:
        """Add a column as numbers, unless it proves to be text."""
        parsed, like = numbers.pop(column.name, None) or Numbers(column), rules.get(column.name, {})
        read = parsed.read(marks, like)
        if column.name == price:
            _check_price(column, read)
        values, labels, name = read.values, _labels(column, read), column.name + PART + "label"
        recurring = _recurring(column, labels)
        if not like and not _mostly_numbers(column, read, bool(recurring)):
            return False
        if like and np.isnan(values).all():
            values = _answers(column)
        labelled = name in rules if like else bool(recurring) and column.name not in ranks
        if parsed.money or not labelled:
            values[list(read.foreign)] = np.nan
        if labelled := labelled and name not in kinds:
            read.done.append(Read.LABELLED(name=name))
        typed.add(column, values, read.rule, read.done)
        if labelled:
            labels[column.present & (labels == "")] = "a number"
            part = column.derive(name, labels.tolist())
            typed.add(part, *_text(part, rules.get(name, {"kind": "text"})))
        return True

    def add(column: Column, rule: Rule, may_unpack: bool) -> None:
        known = column.name in rules
        if rule["kind"] == "number":
            if add_numbers(column):
                return None
            rule = {"kind": "text"}
        if rule["kind"] == "date":
            days, order = read_dates(column, dates, rule.get("order"))
            code = {"dmy": Read.DAY_FIRST, "mdy": Read.MONTH_FIRST}.get(order or "", Read.DATES)
            return typed.add(column, days, rule | {"order": order}, [code()])
        if rule["kind"] == "yes or no":
            return typed.add(column, _answers(column), rule, [Read.YES_OR_NO()])

        texts, rule, done = _text(column, rule)
        fields = rule.get("fields", []) if known or not may_unpack else packed_fields(column)
        parts = [part for part in unpack(column, fields) if part.name not in kinds]
        if parts:
            rule = rule | {"fields": fields}
            done.append(Read.UNPACKED(fields=fields))
        typed.add(column, texts, rule, done)
        for part in parts:
            add(part, rules.get(part.name) or _first_guess(part), may_unpack=False)

    for column in columns:
        add(column, kinds[column.name], may_unpack=True)
    return typed


def _first_guess(column: Column) -> Rule:
    if not column.sample:
        return {"kind": "text"}
    if holds_dates(column):
        return {"kind": "date"}
    if (width := _code_width(column)) is not None:
        return {"kind": "text", "width": width}
    if column.present.sum() <= 12:
        cells = {tidy(cell).casefold() for cell in column.values[column.present]}
        # N alone is as likely north, and T and F are also types of home.
        if cells <= _ANSWERS.keys() and (len({_ANSWERS[c] for c in cells}) == 2 or len(cells) == 1):
            return {"kind": "yes or no" if len(cells) > 1 or len(min(cells)) > 1 else "text"}
    if not Numbers.likely(column):
        return {"kind": "text"}
    # 高区/6层 could pass for a number with a label, but holds two fields.
    written = any(isinstance(cell, str) and not cell.isascii() for cell in column.sample)
    fields = [name for name in packed_fields(column) if "part" not in name] if written else []
    return {"kind": "text" if len(fields) > 1 else "number"}
