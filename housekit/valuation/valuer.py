"""Any recipe, made to give a price with an interval and a warning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils.validation import check_is_fitted

from housekit.estimators.ensemble import EnsembleRegressor
from housekit.estimators.parallel import check_workers
from housekit.estimators.recipes import recipe
from housekit.language import current, tr
from housekit.models import Array
from housekit.tables.names import source_of
from housekit.tables.preparing import select_inputs
from housekit.tables.reading import Reading, read_file, read_frame
from housekit.tables.roles import kind_of
from housekit.tables.sale_dates import SaleDate, find_sale_date, sale_days, with_blanks
from housekit.tables.writing import side_by_side
from housekit.valuation.extrapolation import (
    Doubt,
    SeenLevels,
    TrainingRanges,
    notes_by_row,
)
from housekit.valuation.importance import WIDE
from housekit.valuation.intervals import Interval, floor_of, yearly_drift
from housekit.valuation.privacy import hide_extreme_prices
from housekit.valuation.splits import Fold, check_split, later_folds, random_folds, why_not_later
from housekit.valuation.trials import Quote, Trial, run_trials, unwrapped

# With this many errors, the coverage of a 90% interval is known to about 0.8 of a point.
ENOUGH_ERRORS = 1500
ENOUGH_IF_WIDE = 1000  # where each fit is slow


@dataclass(frozen=True)
class Source:
    """How the training file was read, so that later homes are read in the same way."""

    layout: dict[str, Any]
    inputs: dict[str, str]
    coordinates: Sequence[str] | None = None
    """The inputs that were taken for north and east, or None if that was not recorded."""

    @classmethod
    def of(cls, reading: Reading, inputs: dict[str, str], coordinates: Sequence[str]) -> Self:
        """Keep the rules for the inputs, and of any other column only its name and kind."""
        sources = reading.sources
        needed = {source_of(name, sources) for name in inputs}
        rules = {
            name: rule if sources[name] in needed else {"kind": rule["kind"]}
            for name, rule in reading.layout["columns"].items()
        }
        return cls(reading.layout | {"columns": rules}, inputs, coordinates).without_labels()

    def without_labels(self) -> Self:
        """Forget the reader's lists of cells, which cover held-out homes and whole addresses."""
        return replace(self, layout=self._spelt_as({}))

    def like(self, ranges: TrainingRanges) -> dict[str, Any]:
        """The layout for new homes: labels are spelt as in training, and the date is optional."""
        seen = ranges.columns.items()
        layout = self._spelt_as({name: s.levels for name, s in seen if isinstance(s, SeenLevels)})
        for name in ranges.sale_date:
            layout["columns"][name] = layout["columns"][name] | {"optional": True}
        return layout

    def _spelt_as(self, labels: dict[str, tuple[str, ...]]) -> dict[str, Any]:
        rules = {
            name: rule | {"spellings": labels.get(name, [])} if "spellings" in rule else rule
            for name, rule in self.layout["columns"].items()
        }
        return self.layout | {"columns": rules}


class Valuer(RegressorMixin, BaseEstimator):
    """Prices homes with a conformal interval, and warns of those unlike the training rows.

    The model is fitted to every row. The interval comes from up to ten more fits, each scored on
    rows that it did not see: later sales, where the dates allow. It is wider for a home with a gap,
    a new label, a number beyond the range or a distant date, and wherever an ensemble expects a
    larger error. With fewer than nine rows no 90% interval can be promised, and it is unbounded.

    Args:
        estimator: a recipe's name, or an unfitted regressor.
        coverage: the share of homes whose price should fall inside the interval.
        sale_date: the column of the date of sale, or those of its year and month, or None.
            ``"auto"`` follows an ensemble's own setting, or finds it as ``prepare`` does.
        split: ``"random"`` draws the interval from random folds, even if there is a date of sale.
        random_state: seeds the folds, and the estimator if that has no seed of its own.
        workers: how many of the interval's fits run at once, if they are slow; -1 uses every core.
            The result is the same with any number.

    Attributes:
        estimator_: the fitted regressor.
        interval_: the margin, and the number of homes that it rests on.
        trials_: the tests behind the interval. They are not saved.
        unit_: the unit of the prices, such as 万, if it is known.
        sales_: an ensemble's distinct sales, each with its ``line``, inputs and ``price``.

    >>> from housekit import load
    >>> X, y = load("sacramento")
    >>> valuer = Valuer("least-squares").fit(X[["sqft"]], y)
    >>> prices = valuer.price(pd.DataFrame({"sqft": [1500, 5000]}))
    >>> prices["predicted"].round(-3).tolist(), prices["warning"].tolist()
    ([222000.0, 707000.0], ['', 'sqft is above the range seen'])
    """

    estimator_: Any
    interval_: Interval
    trials_: list[Trial]
    ranges_: TrainingRanges
    source_: Source | None
    sales_: pd.DataFrame | None
    unit_: str | None = None

    def __init__(
        self,
        estimator: Any = "ensemble",
        *,
        coverage: float = 0.9,
        sale_date: SaleDate = "auto",
        split: str = "later",
        random_state: int | None = 0,
        workers: int = -1,
    ) -> None:
        self.estimator = estimator
        self.coverage = coverage
        self.sale_date = sale_date
        self.split = split
        self.random_state = random_state
        self.workers = workers

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        lines: ArrayLike | None = None,
        trials: Sequence[Trial] = (),
    ) -> Self:
        """Fit the model and its interval.

        Rows that share a number in ``groups`` are one home. ``lines`` says where each row stands
        in its file; by default they are counted from 1. Given ``trials`` on these homes, from
        another ``Valuer``, the interval is drawn from those and needs no more fits.
        """
        check_split(self.split)
        check_workers(self.workers)
        if not isinstance(self.coverage, Real) or not 0 < float(self.coverage) < 1:
            raise ValueError(
                tr(
                    "coverage must be between 0 and 1, like 0.9; got {coverage!r}.",
                    coverage=self.coverage,
                )
            )
        homes = _frame(X)
        groups = np.arange(len(homes)) if groups is None else np.asarray(groups)
        lines = np.arange(len(homes)) + 1 if lines is None else np.asarray(lines)
        if not groups.shape == lines.shape == (len(homes),):
            raise ValueError(tr("groups and lines must hold one number for each row of X."))
        if len(np.unique(groups)) < 3:
            raise ValueError(
                tr("An interval cannot be drawn from fewer than three homes. Give more.")
            )

        model = recipe(self.estimator) if isinstance(self.estimator, str) else clone(self.estimator)
        if model.get_params().get("random_state", 0) is None:
            model.set_params(random_state=self.random_state)
        wanted = getattr(model, "sale_date", "auto") if self.sale_date == "auto" else self.sale_date
        dated = find_sale_date(homes, wanted)
        sale_date = tuple(homes.columns[k] for k in dated)
        if isinstance(model, EnsembleRegressor):
            model.set_params(sale_date=sale_date or None)
        spare = understudy(model)
        model.fit(homes, y)

        prices = np.asarray(y, dtype=float).ravel()
        self.ranges_ = TrainingRanges.of(homes, prices, groups, model, sale_date)
        floor = floor_of(prices)
        folds, later = self._folds(homes, groups, sale_days(homes, dated))
        self.trials_ = list(trials) or run_trials(
            spare, homes, prices, self.ranges_, folds, floor, self.workers
        )
        drift = yearly_drift(_price_index(model))
        self.interval_ = Interval.calibrate(self.trials_, self.coverage, floor, later, drift)
        self.sales_ = _sales(model, homes, prices, lines)
        hide_extreme_prices(model, prices)
        self.estimator_, self.source_, self.unit_ = model, None, None
        return self

    def predict(self, X: Any) -> Array:
        """Return the model's number for every home, even where :meth:`price` would give none."""
        homes = self._homes(X)
        return Quote.of(self.estimator_, self.ranges_, homes, None).prices

    def price(self, X: Any, *, every_home: bool = False) -> pd.DataFrame:
        """Return ``predicted``, ``low``, ``high`` and ``warning`` for each home, indexed as X.

        A home that the model cannot price gets NaN, and the reason as its warning. To score a
        model, pass ``every_home=True``: leaving out its worst guesses would flatter it.
        """
        prices = self._price(self._homes(X), every_home)
        return prices.set_axis(X.index) if isinstance(X, pd.DataFrame) else prices

    def comparables(self, home: Any) -> pd.DataFrame:
        """Return the ensemble's ``comparables`` for one home, each with its ``line``.

        Columns are matched by name. ``sales_`` has the inputs of the sale on each line.
        """
        homes = self._homes(home)
        if not hasattr(self.estimator_, "comparables"):
            raise ValueError(tr("Only the ensemble has comparables. Use Valuer('ensemble')."))
        found = self.estimator_.comparables(homes)
        rows = unwrapped(self.estimator_).sales_.rows
        lines = pd.DataFrame(self.sales_)["line"].to_numpy()
        return found.assign(line=lines[np.searchsorted(rows, found["row"])])

    def price_index(self) -> pd.Series | None:
        """Return the market's level by date, the latest being 100. Only an ensemble has one."""
        check_is_fitted(self)
        return _price_index(unwrapped(self.estimator_))

    def price_file(self, path: str | Path, **options: Any) -> tuple[pd.DataFrame, list[str]]:
        """Return a file's cells followed by the columns of :meth:`price`, and notes on reading it.

        The options are those of ``read_table``.
        """
        reading, homes, notes = self._read(path, **options)
        prices = self._price(homes)
        if current() != "en":  # a CSV writer would take each note for its English
            prices["warning"] = prices["warning"].map(cache(str))
        return side_by_side(reading.cells, prices), notes

    def _read(self, path: str | Path, **options: Any) -> tuple[Reading, pd.DataFrame, list[str]]:
        """A file as it was read, the inputs of its homes, and the notes."""
        check_is_fitted(self)
        if source := self.source_:
            reading = read_file(
                path, like=source.like(self.ranges_), needed=source.inputs, **options
            )
            homes = select_inputs(with_blanks(reading.table, self.ranges_.sale_date), source.inputs)
        else:
            reading = read_file(path, **options)
            homes = self._homes(self._with_known_labels(reading))
        return reading, homes, [*reading.notes, *self.ranges_.date_notes(homes)]

    def _folds(self, homes: pd.DataFrame, groups: Array, days: Array) -> tuple[list[Fold], bool]:
        """The folds for the interval, and whether they test on later sales."""
        enough = ENOUGH_IF_WIDE if homes.shape[1] > WIDE else ENOUGH_ERRORS
        by_date = self.split == "later" and not why_not_later(days, groups)
        if by_date and (folds := later_folds(groups, days, enough)):
            return folds, True
        return random_folds(groups, enough, np.random.default_rng(self.random_state)), False

    def _price(self, homes: pd.DataFrame, every_home: bool = False) -> pd.DataFrame:
        quote = Quote.of(self.estimator_, self.ranges_, homes, self.interval_.floor)
        predicted = quote.prices
        low, high = self.interval_.around(quote, self.ranges_.novelty(homes))
        warnings, _ = notes_by_row(Doubt.WARNING, self.ranges_.doubts(homes, predicted))
        if not every_home:
            reasons, refused = notes_by_row(Doubt.NO_PRICE, self.ranges_.refusals(homes, predicted))
            predicted, low, high = np.where(refused, np.nan, [predicted, low, high])
            warnings = np.where(refused, reasons, warnings)
        # As objects, since pandas' own strings would lose each note's code.
        warning = pd.Series(warnings, dtype=object)
        return pd.DataFrame({"predicted": predicted, "low": low, "high": high, "warning": warning})

    def _homes(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        names = list(self.ranges_.columns)
        homes = with_blanks(_frame(X, names), self.ranges_.sale_date)
        if not (source := self.source_):
            return select_inputs(homes, dict.fromkeys(names, "as given"))
        table = read_frame(homes, like=source.like(self.ranges_), needed=names).table
        for name, kind in source.inputs.items():
            # Text may state any unit, but a number is already in the model's.
            if kind == "number" and name in homes and kind_of(homes[name]) == "number":
                table[name] = homes[name].to_numpy(float, na_value=np.nan)
        return select_inputs(table, source.inputs)

    def _with_known_labels(self, reading: Reading) -> pd.DataFrame:
        """The table, but with labels such as the postcode 02134 as they were in training."""
        table = reading.table.copy()
        for name, seen in self.ranges_.columns.items():
            if isinstance(seen, SeenLevels) and name in reading.cells:
                cells = reading.cells[name]
                known = cells.isin(set(seen.levels) - {""})
                table[name] = table[name].astype(object).mask(known, cells)
        return table


def understudy(model: Any) -> Any:
    """An unfitted copy, which leaves the model's checkpoint alone."""
    copy = clone(model)
    return copy.set_params(checkpoint=None) if "checkpoint" in copy.get_params() else copy


def _price_index(model: Any) -> pd.Series | None:
    return model.price_index() if isinstance(model, EnsembleRegressor) else None


def _sales(model: Any, homes: pd.DataFrame, prices: Array, lines: Array) -> pd.DataFrame | None:
    if not isinstance(model, EnsembleRegressor):
        return None
    rows = model.sales_.rows
    facts = pd.DataFrame({"line": lines[rows], "price": prices[rows]})
    sales = side_by_side(homes.iloc[rows].reset_index(drop=True), facts)
    sales.insert(0, "line", sales.pop("line"))
    return sales


def _frame(X: Any, names: list[str] | None = None) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        if X.columns.has_duplicates:
            raise ValueError(tr("Two columns of X have the same name. Rename one."))
        return X.rename(columns=str)
    shape = np.shape(X)
    if len(shape) != 2 or (names and shape[1] != len(names)):
        width = tr("{columns} columns", columns=len(names)) if names else tr("columns")
        raise ValueError(
            tr(
                "X must be a DataFrame or an array of rows × {width}; got shape {shape}.",
                width=width,
                shape=shape,
            )
        )
    return pd.DataFrame(X, columns=names or [f"x{k}" for k in range(shape[1])])
