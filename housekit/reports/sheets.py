"""The report's tables, as they are shown and as they are written to CSV."""

import numpy as np
import pandas as pd

from housekit.estimators.evolved import EvolvedBPRegressor
from housekit.estimators.features import Indicators
from housekit.estimators.linear import LinearRegressor
from housekit.language import Phrase
from housekit.reports.charts import training_curve
from housekit.reports.wording import in_unit
from housekit.studies.trials import fitness_curve
from housekit.tables.names import source_of
from housekit.tables.roles import kind_of
from housekit.valuation.fitting import FitResult

NAMES = (
    "errors",
    "held-out",
    "columns",
    "importance",
    "effects",
    "fitness",
    "training-curve",
    "coefficients",
    "price-index",
)
MOST_TERMS = 25


def make_sheets(result: FitResult) -> dict[str, pd.DataFrame]:
    """Return each table that applies to this result."""
    effects = [
        (prices.index.name, value, price)
        for prices in result.effects
        for value, price in prices.items()
    ]
    sheets = {
        "errors": result.errors.reset_index(names="method"),
        "held-out": result.held_out,
        "columns": _columns(result),
        "importance": result.importance.reset_index(names="column"),
        "effects": pd.DataFrame(effects, columns=["column", "value", "predicted"], dtype=object),
    }
    if (curve := training_curve(result)) is not None:
        sheets["training-curve"] = curve.add_suffix("_rmse").reset_index()
    if isinstance(model := result.valuer.estimator_, LinearRegressor):
        terms = ["(constant)", *model.features_.names]
        coefficients = [model.intercept_, *model.coef_]
        sheets["coefficients"] = pd.DataFrame({"term": terms, "coefficient": coefficients})
    if isinstance(model, EvolvedBPRegressor):
        sheets["fitness"] = fitness_curve(model.search_)
    if (index := result.valuer.price_index()) is not None:
        sheets["price-index"] = index.reset_index()
    if result.unit:
        for name in sheets.keys() - {"columns", "price-index"}:
            sheets[name] = sheets[name].assign(price_unit=result.unit)
    return sheets


def blank_table(result: FitResult) -> pd.DataFrame:
    """The headers that ``predict`` reads, in the training file's order."""
    sources = result.reading.sources
    needed = {source_of(name, sources) for name in result.prepared.inputs}
    return pd.DataFrame(columns=[name for name in sources if name in needed])


def leading_terms(result: FitResult, terms: pd.DataFrame) -> pd.DataFrame:
    """The coefficients that fit on a page: the constant, then the most important columns'.

    In a formula that must be cut, a category keeps only its three commonest labels.
    """
    features = result.valuer.estimator_.features_
    most_labels = MOST_TERMS if len(terms) <= MOST_TERMS else 3
    rows, start = {}, 1
    for column, encoding in zip(features.columns, features.encodings, strict=True):
        shares = encoding.shares if isinstance(encoding, Indicators) else np.ones(1)
        rows[column] = start + np.argsort(-shares, kind="stable")[:most_labels]
        start += len(shares)
    order = [0, *(row for column in result.importance.index for row in rows[column])]
    return terms.iloc[order[:MOST_TERMS]]


def _columns(result: FitResult) -> pd.DataFrame:
    """Every column of the table: what became of it, and what the rows that were used hold."""
    prepared, roles = result.prepared, result.prepared.roles
    units = result.reading.units | {prepared.target: result.unit or ""}
    rows: list[tuple[str, str, int | str, str, str]] = []
    # Some inputs are made from a column, such as the beginning of an address.
    for name in dict.fromkeys([*result.reading.table, *prepared.inputs]):
        if name in prepared.dropped:
            rows.append((name, "left out", "", "", prepared.dropped[name]))
            continue
        role = roles.get(name, "price")
        values = prepared.y if name == prepared.target else prepared.X[name]
        gaps = int(values.isna().sum())
        rows.append((name, role, gaps, _describe(values.dropna(), role, units.get(name, "")), ""))
    return pd.DataFrame(rows, columns=["column", "role", "gaps", "values", "reason"], dtype=object)


def _describe(values: pd.Series, role: str, unit: str) -> str:
    if values.empty:
        return Phrase("none")
    if kind_of(values) == "date":
        return Phrase(
            "from {first:%Y-%m-%d} to {last:%Y-%m-%d}", first=values.min(), last=values.max()
        )
    if role in ("category", "boolean"):
        counts = values.value_counts()
        if role == "boolean":
            counts.index = pd.Index(
                [Phrase("True") if yes else Phrase("False") for yes in counts.index], dtype=object
            )
        return Phrase(
            "{kinds:,} kinds; commonest: {labels:joined ,}",
            kinds=len(counts),
            labels=counts.index[:3],
        )
    # No separator below 10,000, where a number may be a year.
    low, middle, high = (
        f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.6g}"
        for value in values.astype(float).quantile([0, 0.5, 1])
    )
    return Phrase(
        "from {low} to {high}{unit}; median {middle}",
        low=low,
        high=high,
        unit=in_unit(unit),
        middle=middle,
    )
