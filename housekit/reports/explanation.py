"""The page of ``housekit explain``: a sheet for each home."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from housekit.estimators.features import as_numbers
from housekit.files.folder import check_file, replace_files
from housekit.language import tr
from housekit.models import Array
from housekit.reports.labels import labels
from housekit.reports.page import render
from housekit.reports.wording import word
from housekit.tables.names import suggests
from housekit.tables.notes import Note
from housekit.tables.roles import kind_of
from housekit.tables.sale_dates import YEAR, as_dates
from housekit.valuation.explaining import Explanation, identifiers, places

SUFFIXES = (".html", ".htm")
# What fits on a sheet.
_FACTS, _DOUBTS, _LETTERS = 8, 4, 15
# The map's ring, and the nearest that two marks can be told apart, in the units of its drawing.
_RING, _APART = 80, 14
_MOST_DOTS = 300


def write_explanation(result: Explanation, out: str | Path) -> Path:
    """Write the page for ``explain_file``'s result, and return its path.

    An existing file is replaced only if this function wrote it and nobody has edited it since.
    """
    out = Path(out)
    check_file(out, SUFFIXES, result.path)
    page = render_explanation(result).encode(errors="replace")
    replace_files(out.parent, {out.name: page}, result.path)
    return out


def render_explanation(result: Explanation) -> str:
    """Fill in the page."""
    valuer, personal, names = result.valuer, result.personal, identifiers(result.reading)
    facts = [fact for fact, columns in result.facts.items() if personal.isdisjoint(columns)]
    marks = _recognisable(result, personal)
    days = pd.Series(valuer.ranges_.days(result.homes), result.homes.index)
    sheets = []
    for line, price in result.prices.iterrows():
        sheet = {
            "line": line,
            "identifier": _short(names[line]),
            "doubts": _doubts(price["warning"], personal),
            "date": _date(days[line]),
            "priced": line in result.contributions.index,
            # To four figures, as predict gives them.
            **{key: float(f"{price[key]:.4g}") for key in ("predicted", "low", "high")},
        }
        if sheet["priced"]:
            sheet |= _account(result, line, facts) | _comparables(result, line, marks)
        sheets.append(sheet)
    return render(
        "explanation.html",
        valuer.unit_,
        {},
        file=result.path.name,
        interval=valuer.interval_,
        latest=_date(valuer.ranges_.dates.high) if valuer.ranges_.dates else "",
        sheets=sheets,
        marks=list(map(_short, marks)),
        typical=[(_named(result, f), _stated(result, f, result.typical)) for f in facts],
        has_sales=result.sales is not None,
        ring=_RING,
    )


def _doubts(warning: Note, personal: set[str]) -> str:
    doubts = [d for d in warning.values["doubts"] if d.values.get("column") not in personal]
    more = len(warning.values["doubts"]) - len(doubts := doubts[:_DOUBTS])
    doubts += [tr("{more} more, which housekit predict lists", more=more)] * bool(more)
    return tr("{items:joined ;}", items=doubts)


def _account(result: Explanation, line: int, facts: list[str]) -> dict[str, Any]:
    """The rows from the typical home's price to this one's, which add up as they are printed."""
    added, price = result.contributions.loc[line], result.prices.at[line, "predicted"]
    home = result.homes.loc[line]
    leading = added[facts].abs().nlargest(_FACTS + (len(added) == _FACTS + 1)).index
    rows = [
        (_short(_named(result, f)), _stated(result, f, home), _stated(result, f, result.typical))
        for f in leading
    ]
    running = np.cumsum([result.typical_price, *added[leading]])
    if others := len(added) - len(leading):
        rows.append((tr("{others:count other fact}", others=others), "", ""))
    digits = 3 - math.floor(math.log10(abs(price) or 1))
    totals = np.round([*running[: len(rows)], price], digits)
    steps, form = np.diff(totals).round(digits), f",.{max(digits, 0)}f"
    bars = steps / (np.abs(steps).max() or 1)
    signed = [f"{step:+{form}}".replace("-", "−") if step else "0" for step in steps]
    return {
        "start": f"{totals[0]:{form}}",
        "steps": list(zip(rows, signed, bars, strict=True)),
        "end": f"{totals[-1]:{form}}",
    }


def _recognisable(result: Explanation, personal: set[str]) -> list[str]:
    """The columns that a person knows a sale by: its finest place, its size and its rooms."""
    if (sales := result.sales) is None:
        return []
    names = [name for name in sales if name not in personal]
    place = max(places(sales[names]), key=lambda name: sales[name].nunique(), default=None)
    rooms = next((name for name in names if suggests(name, "rooms")), None)
    return [n for n in dict.fromkeys([place, result.size, rooms]) if n and n in names] or names[:1]


def _comparables(result: Explanation, line: int, marks: list[str]) -> dict[str, Any]:
    if result.sales is None or (found := result.comparables[line]).empty:
        return {"sales": [], "map": None}
    sales = found.assign(
        date=found["date"].dt.strftime("%Y-%m-%d").fillna(""),
        marks=[[_cell(result.sales.at[row, name]) for name in marks] for row in found.index],
    )
    drawing = None
    if around := result.surroundings(line):
        offsets, in_km = around
        sales["distance"] = [_length(d, in_km) for d in np.hypot(*offsets[found.index].T)]
        drawing = _map(offsets, found.index.to_numpy(), in_km)
    own = [_cell(result.homes.at[line, name]) for name in marks]
    return {"sales": sales.to_dict("records"), "own": own, "map": drawing}


def _map(offsets: Array, chosen: Array, in_km: bool) -> dict[str, Any]:
    """Where to draw the comparables and the other sales, with the home at (0, 0) and north up."""
    radius = np.nanmax([0, *np.hypot(*offsets[chosen].T)]) or 0.1
    points = (offsets[:, ::-1] * [1, -1] * _RING / radius).round(1)
    marks: dict[tuple[float, ...], list[int]] = {}
    for number, point in enumerate(map(tuple, points[chosen]), start=1):
        if np.isfinite(point).all():
            shared = next((mark for mark in marks if math.dist(mark, point) < _APART), point)
            marks.setdefault(shared, []).append(number)
    dots = points[(np.abs(points) < 1.2 * _RING).all(axis=1)]
    return {
        "radius": _length(radius, in_km),
        "marks": marks,
        "sales": points[chosen][np.isfinite(points[chosen]).all(axis=1)],
        "dots": dots[:: len(dots) // _MOST_DOTS + 1],
    }


def _named(result: Explanation, fact: str) -> str:
    """A fact's name: the user's own header, or our word for several columns."""
    return fact if result.facts[fact] == [fact] else word(fact)


def _stated(result: Explanation, fact: str, home: pd.Series) -> str:
    """A home's fact, in words."""
    ranges, names = result.valuer.ranges_, result.facts[fact]
    if home[names].isna().all():
        return tr("the latest") if names[0] in ranges.sale_date else tr("not given")
    cells = []
    for name, value in home[names].items():
        kind = kind_of(result.homes[name])
        if kind == "date":
            value = _date((as_numbers(pd.Series([value]))[0] - 1970) * YEAR)
        cells.append(_cell(bool(value) if kind == "boolean" else value))
    return tr("{items:joined ,}", items=cells)


def _cell(value: Any) -> str:
    if pd.isna(value):
        return tr("not given")
    if isinstance(value, bool | np.bool_):
        return tr("yes") if value else tr("no")
    if isinstance(value, str | pd.Timestamp):
        return _short(str(value))
    # No separator below 10,000, where a number may be a year.
    return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.6g}"


def _short(text: str) -> str:
    fitted = labels([text], _LETTERS)[0]
    return fitted.replace("\n", "") if "\n…" in fitted else text


def _date(day: float) -> str:
    return "" if np.isnan(day) else f"{as_dates(np.array([day]))[0]:%Y-%m-%d}"


def _length(length: float, in_km: bool) -> str:
    if np.isnan(length) or not in_km:
        return _cell(float(f"{length:.3g}"))
    return f"{round(1000 * length, -1):.0f} m" if length < 0.995 else f"{length:,.1f} km"
