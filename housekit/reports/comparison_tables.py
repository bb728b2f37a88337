"""A comparison's tables: rounded for a page, or whole for a spreadsheet."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from housekit.language import tr
from housekit.reports.wording import word
from housekit.studies import Comparison

SHOWN = ("test-errors", "training-errors", "differences", "costs", "settings")
WHOLE = ("errors", "pairs", "predictions", "curves")
_HEADS = {"mae": "MAE", "mse": "MSE", "rmse": "RMSE", "mape": "MAPE (%)", "r2": "R²"}


class Table(NamedTuple):
    """Cells of text, of which the first few columns are words and the rest numbers."""

    cells: pd.DataFrame
    words: int = 1


def shown_tables(result: Comparison) -> dict[str, Table]:
    """The tables of the report, which are also written for Word and LaTeX."""
    tables = {f"{rows}-errors": Table(_errors(result, rows)) for rows in ("test", "training")}
    if len(result.pairs):
        tables["differences"] = Table(_differences(result), words=2)
    return tables | {"costs": Table(_costs(result)), "settings": Table(_settings(result), words=3)}


def whole_tables(result: Comparison) -> dict[str, pd.DataFrame]:
    """The result's own tables, with each home's line in the file if there was one."""
    tables = {name: getattr(result, name) for name in WHOLE}
    if (lines := result.origin.lines) is not None:
        tables["predictions"] = result.predictions.assign(line=lines[result.predictions["row"]])
    return {name: table for name, table in tables.items() if len(table)}


def _rounding(values: pd.Series, sign: str = "") -> Callable[[float], str]:
    """One number of decimals for a column, which gives its middle value four figures."""
    size = values.abs().median()
    places = int(np.clip(3 - math.floor(math.log10(size)), 0, 6)) if 0 < size < np.inf else 2
    return _fixed(places, sign)


def _fixed(places: int, sign: str = "") -> Callable[[float], str]:
    return lambda value: f"{value:{sign},.{places}f}".replace("-", "−")


def _spread(runs: pd.DataFrame, column: str, write: Callable[[float], str]) -> pd.Series:
    values = runs.groupby("method", sort=False)[column]
    means, deviations = values.mean().map(write), values.std()
    return means + " ± " + deviations.map(write) if deviations.notna().all() else means


def _errors(result: Comparison, rows: str) -> pd.DataFrame:
    runs = result.errors[result.errors["rows"] == rows]
    runs, columns = runs.assign(mape=100 * runs["mape"]), {}
    for name, head in _HEADS.items():
        # The square of a price in dollars has too many digits for a page.
        if name == "mse" and (size := runs["mse"].median()) >= 1e6:
            power = 3 * int(math.log10(size) // 3)
            runs, head = runs.assign(mse=runs["mse"] / 10**power), f"MSE / 1e{power}"
        columns[head] = _spread(runs, name, _fixed(3) if name == "r2" else _rounding(runs[name]))
    return pd.DataFrame(columns).reset_index(names=tr("Method"))


def _differences(result: Comparison) -> pd.DataFrame:
    pairs, write = result.pairs, _rounding(result.trials["rmse"], "+")
    columns = {
        tr("Method"): pairs["method"],
        tr("Against"): pairs["against"],
        tr("Wins"): pairs["wins"].astype(str),
        tr("RMSE gap"): pairs["difference"].map(write),
    }
    for head, suffix in ((tr("Interval, here"), ""), (tr("Interval, new homes"), "_new")):
        low, high = pairs[f"low{suffix}"], pairs[f"high{suffix}"]
        if low.notna().all():
            columns[head] = [
                tr("{low} to {high}", low=write(a), high=write(b))
                for a, b in zip(low, high, strict=True)
            ]
    columns[tr("Wilcoxon p (Holm)")] = pairs["p_holm"].map(_p_value)
    return pd.DataFrame(columns | {tr("Verdict"): pairs["verdict"].map(word)})


def _p_value(p: float) -> str:
    return tr("none") if np.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"


def _costs(result: Comparison) -> pd.DataFrame:
    columns = {
        tr("Epochs"): _spread(result.trials, "epochs", _fixed(0)),
        tr("CPU seconds"): _spread(result.trials, "seconds", _fixed(3)),
        tr("Median run's seed"): pd.Series(result.median_seeds).astype(str),
    }
    return pd.DataFrame(columns, index=result.summary["method"]).reset_index(names=tr("Method"))


def _settings(result: Comparison) -> pd.DataFrame:
    """A row for each value, with who had it. A column for each method would not fit on a page."""
    rows, searches = [], set(result.curves["method"])
    for name, values in result.settings.T.items():
        for value in values[values != ""].unique():
            given, others = values.index[values == value], values.index[values != value]
            who = tr("{items:joined ,}", items=given)
            if len(given) > 2 and set(given) == searches:
                who = tr("the searches")
            elif len(others) < len(given) / 2:
                who = tr("all but {methods:joined ,}", methods=others) if len(others) else tr("all")
            rows.append((name, str(value), who))
    return pd.DataFrame(rows, columns=[tr("Setting"), tr("Value"), tr("Methods")])
