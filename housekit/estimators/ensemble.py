"""The ``ensemble`` recipe: a valuer's evidence, a straight line and a committee of networks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from housekit.estimators.appraisal.appraiser import Appraiser
from housekit.estimators.appraisal.distinct_sales import DistinctSales
from housekit.estimators.appraisal.encoder import Encoder
from housekit.estimators.appraisal.explanation import list_comparables
from housekit.estimators.appraisal.hedonic import hedonic_index
from housekit.estimators.appraisal.price_index import NO_INDEX
from housekit.estimators.appraisal.prices import PriceScale
from housekit.estimators.appraisal.ridge import robust_ridge
from housekit.estimators.appraisal.spread import Spread
from housekit.estimators.base import HouseRegressor, Table
from housekit.estimators.committee import Schedule, small_weights
from housekit.estimators.resources import one_thread, progress_bar, require_memory
from housekit.estimators.scaling import Scale
from housekit.estimators.settings import REQUIREMENTS, Requirement, number, optional, whole
from housekit.language import Phrase, tr
from housekit.models import Array, Network, mse, predict_in_blocks, row_blocks
from housekit.models.huber import HuberNetwork
from housekit.tables.roles import Coordinates
from housekit.tables.sale_dates import SaleDate, as_dates, find_sale_date, sale_days, with_blanks
from housekit.training import History

# The linear path trusts the evidence, and uses the facts only to correct it.
_EVIDENCE_PENALTY, _FACT_PENALTY = 3.0, 100.0
_CURVE_ROWS, _SPREAD_ROWS = 1000, 20_000


@dataclass(kw_only=True, repr=False, eq=False)
class EnsembleRegressor(HouseRegressor):
    """The model to use for real: comparable sales and premiums, weighed by small networks.

    It models the logarithm of the price. Each home's inputs are its own facts and evidence from
    the prices of *other* homes. A ridge regression on those inputs makes a first estimate, and
    the mean of several networks, trained together by Adam, corrects it. The fitted model holds the
    training prices and places, so a training home given to ``predict`` finds its own sale: judge
    the model on other homes.

    The date of sale is not an input. A price index brings every sale to the market's latest level,
    and takes each estimate to its home's date. A home with a later date, or none, gets that level.

    Args:
        log_price: True models the logarithm of the price, so that errors count as percentages.
            False models the price itself.
        bends: the most places at which the effect of a numeric column may change its slope; 0 for
            none.
        premiums: whether estates, postcodes and other large groupings earn a premium: the amount
            by which their other homes sold above what their facts explain.
        coordinates: the names of the latitude and longitude columns; None for no map. ``"auto"``
            finds them as ``prepare`` does.
        sale_date: the name of the date of sale's column, or those of its year and month; None
            makes a date an input like any other. ``"auto"`` finds it as ``prepare`` does.
        nearby: how many of the closest sales on the map a home is compared with; 0 for none.
        similar: how many of the sales most like it a home is compared with; 0 for none.
        linear_path: True lets a ridge regression make the first estimate. False leaves the whole
            estimate to the networks.
        members: how many networks to average; 0 leaves the linear path alone.
        huber: the residual, in standard deviations, beyond which a home pulls no harder, so that
            a freak price does little harm. None is the plain squared error.
        hidden: how many ReLU units each network has, or a tuple for several layers.
        learning_rate: the size of Adam's first steps, which falls to zero over the epochs.
        epochs: how many passes the networks make over the rows. None chooses from 40 on a small
            table down to 8 on a large one.
        batch_size: how many rows each step looks at. None is an eighth of them, but from 32 to 256.
        weight_decay: how hard each step pulls the weights towards zero, against overfitting. None
            is 1.5 for 1,000 sales, more for fewer and less for more.

    Attributes:
        features_: the appraiser, which makes the inputs.
        price_scale_: from prices to standardised logarithms and back.
        market_: the price index, on that scale.
        input_scale_: centres the inputs.
        linear_: the linear path's weights.
        target_scale_: the scale of what the linear path leaves for the networks.
        model_, weights_: the networks' shape, and a row of weights for each.
        spread_: a regression of the error's size on the inputs.
        sales_: the row, price and date of each distinct training sale.
        history_: the whole model's mean squared error by epoch, in the user's units, on at most
            1,000 of the training rows.

    >>> from housekit import load
    >>> X, y = load("sacramento")
    >>> model = EnsembleRegressor(random_state=0).fit(X[1:], y[1:])
    >>> bool(50_000 < model.predict(X[:1])[0] < 150_000)
    True
    """

    log_price: bool = True
    bends: int = 7
    premiums: bool = True
    coordinates: Coordinates = "auto"
    sale_date: SaleDate = "auto"
    nearby: int = 40
    similar: int = 20
    linear_path: bool = True
    members: int = 4
    huber: float | None = 1.0
    hidden: Any = 32
    learning_rate: float = 0.01
    epochs: int | None = None
    batch_size: int | None = None
    weight_decay: float | None = None
    random_state: Any = 0

    # Fitted, so not a setting.
    features_: Appraiser = field(init=False)  # type: ignore[assignment]
    spread_: Spread | None = field(init=False)
    _requirements: ClassVar[Mapping[str, Requirement]] = {
        **REQUIREMENTS,
        **dict.fromkeys(("bends", "nearby", "similar", "members"), whole(0)),
        **dict.fromkeys(("log_price", "premiums", "linear_path"), REQUIREMENTS["committee"]),
        "hidden": (
            lambda v: not isinstance(v, str) and REQUIREMENTS["hidden"][0](v),
            Phrase("a whole number of at least 1, or a tuple of them"),
        ),
        "huber": optional(number(lambda v: v > 0, Phrase("a number above 0"))),
        "learning_rate": number(lambda v: 0 < v <= 0.1, Phrase("a number above 0 and at most 0.1")),
        "weight_decay": optional(number(lambda v: 0 <= v <= 10, Phrase("a number from 0 to 10"))),
    }

    def predict_with_spread(self, X: Any) -> tuple[Array, Array]:
        """A price for each row, and the mean absolute error to expect of it.

        The errors are those of training homes, so they run a little low. ``Valuer`` corrects that.
        """
        check_is_fitted(self)
        with one_thread():
            prices, spreads = self._estimate(self._table(X, reset=False))
        return prices, spreads * self.price_scale_.slope(prices)

    def price_index(self) -> pd.Series | None:
        """The market's level by date, where the latest is 100. None without a date of sale."""
        check_is_fitted(self)
        if not self.market_.columns:
            return None
        usual = np.array([self.price_scale_.unit])
        levels = 100 * self.price_scale_.moved(usual, self.market_.levels) / usual
        return pd.Series(levels, as_dates(self.market_.days).rename("date"), name="index")

    def inputs(self, X: Any) -> Array:
        """The networks' inputs for new homes, before centring: the evidence, then the facts."""
        check_is_fitted(self)
        facts = self.features_.encoder.read(pd.DataFrame(self._table(X, reset=False)))
        with one_thread():
            return np.vstack([self.features_.inputs(facts[r]) for r in row_blocks(len(facts))])

    def training_inputs(self, X: Any, y: Any) -> Array:
        """The inputs on which ``fit(X, y)`` trains, in which no home sees its own price.

        With :meth:`inputs`, this lets another learner use the same features. They hold no date, so
        divide its prices by :meth:`price_index`.
        """
        twin = type(self)(**self.get_params())
        table, prices = twin._training_rows(X, y)
        with one_thread():
            rng = np.random.default_rng(self._seed(table, prices))
            return twin._appraise(table, prices, rng)[0]

    def comparables(self, home: Any) -> pd.DataFrame:
        """The training sales behind one home's price, nearest first.

        Returns:
            A row for each sale. ``kind`` is ``nearby`` (on the map), ``similar`` (in its facts) or
            ``same group`` (in the text column with most levels, such as the estate). ``row``
            counts from 0 in the training table. ``distance`` is in km for nearby sales, if the
            coordinates are degrees. ``price`` is what the sale fetched, and ``expected`` what its
            own facts would explain. ``date`` is when it was sold, and ``price_now`` is its price
            brought to this home's date by the index.
        """
        check_is_fitted(self)
        table = pd.DataFrame(self._table(home, reset=False))
        facts, day = self.features_.encoder.read(table), sale_days(table, self.market_.columns)
        if len(facts) != 1:
            raise ValueError(
                tr("Give one home, such as X.iloc[[0]], not {homes}.", homes=len(facts))
            )
        return list_comparables(
            self.features_, self.sales_, self.price_scale_, self.market_, facts, day
        )

    def _table(self, X: Any, reset: bool) -> Table:
        if not reset and isinstance(X, pd.DataFrame) and hasattr(self, "feature_names_in_"):
            X = with_blanks(X, self.feature_names_in_[list(self.market_.columns)])
        return super()._table(X, reset)

    def _appraise(self, table: Table, prices: Array, rng: np.random.Generator) -> tuple[Array, int]:
        """The training inputs, and how many different homes they describe."""
        frame = pd.DataFrame(table, copy=False)
        width = frame.shape[1] + 300
        require_memory(
            width * (2 * len(frame) + 25 * width), tr("The ensemble"), tr("Use fewer columns.")
        )
        dated = find_sale_date(frame, self.sale_date)
        encoder = Encoder.learn(frame, self.bends, self.coordinates, dated)
        facts, days = encoder.read(frame), sale_days(frame, dated)
        self.sales_, sales, homes = DistinctSales.of(frame, encoder, facts, prices, days)
        repeats = len(self.sales_.rows) < len(facts)
        facts = facts[self.sales_.rows] if repeats else facts
        self.price_scale_ = PriceScale.learn(self.sales_.prices, self.log_price)
        values, days = self.price_scale_.apply(self.sales_.prices), self.sales_.days
        self.market_ = hedonic_index(encoder, facts, values, days, dated) if dated else NO_INDEX
        self.features_, inputs = Appraiser.learn(
            encoder,
            facts,
            values - self.market_.of_sales(days),
            homes,
            rng,
            premiums=self.premiums,
            nearby=self.nearby,
            similar=self.similar,
        )
        return inputs[sales] if repeats else inputs, int(homes.max()) + 1

    def _fit(self, table: Table, prices: Array) -> None:
        rng = np.random.default_rng(self._seed(table, prices))
        X, homes = self._appraise(table, prices, rng)
        days = sale_days(pd.DataFrame(table, copy=False), self.market_.columns)
        values = self.price_scale_.apply(prices)
        y = values - self.market_.of_sales(days)
        self.input_scale_ = Scale(X.mean(axis=0, dtype=float), np.ones(X.shape[1]))
        X -= self.input_scale_.centre

        self.linear_ = np.zeros(X.shape[1])
        if self.linear_path:
            penalties = np.full(X.shape[1], _FACT_PENALTY)
            penalties[: self.features_.priced] = _EVIDENCE_PENALTY
            # A home that is listed twice is not twice the evidence.
            penalties *= len(y) / homes
            self.linear_ = robust_ridge(X, y - y.mean(), penalties, 2 * (self.huber or np.inf))
        estimates = X @ self.linear_.astype(X.dtype)
        if self.linear_path:
            # The comparables tell a dearer market from a dearer street, as the facts alone cannot.
            self.market_ = self.market_.refined(days, y - estimates)
        levels = self.market_.of_sales(days)
        remainder = values - levels - estimates
        self.target_scale_ = Scale.of(remainder, "standard")
        remainder = self.target_scale_.apply(remainder).astype(X.dtype)
        self._train_committee(X, remainder, prices, levels, homes, rng)
        sample = slice(None, None, -(-len(y) // _SPREAD_ROWS))
        X, y = X[sample], (values - levels)[sample]
        self.spread_ = Spread.learn(X, self._members(self.weights_, X), y, self.features_.priced)

    def _train_committee(
        self, X: Array, y: Array, prices: Array, levels: Array, homes: int, rng: np.random.Generator
    ) -> None:
        network = HuberNetwork(X.shape[1], self.hidden, "relu", self.huber or np.inf)
        self.model_ = Network(network.inputs, network.hidden, network.activation)
        needed = self.members * (6 * network.size + 4096 * sum(network.hidden))
        require_memory(needed, tr("The committee"), tr("Use fewer members or hidden units."))
        schedule = Schedule.of(len(y), homes)
        chosen = {name: getattr(self, name) for name in vars(schedule)}
        schedule = replace(schedule, **{k: v for k, v in chosen.items() if v is not None})
        epochs = schedule.epochs if self.members else 0
        rule = schedule.adam(self.learning_rate)
        sample = slice(None, None, -(-len(y) // _CURVE_ROWS))

        def error(weights: Array) -> Any:
            values = self._members(weights, X[sample]).mean(axis=0) + levels[sample]
            return mse(self.price_scale_.undo(values), prices[sample])

        # Without members, one network whose weights are all zero corrects nothing.
        weights = small_weights(network, max(self.members, 1), rng) * bool(self.members)
        curve = [error(weights)]
        # Not through `train`, which would score every member on every row after each epoch.
        with progress_bar(tr("ensemble"), epochs, tr("epoch")) as progress:
            for _ in range(epochs):
                weights = rule.descend(network, weights, X, y, rng)
                curve.append(error(weights))
                progress.update()
        self.weights_ = weights
        self.history_ = History(weights, np.array(curve), best_epoch=epochs, stopped="epochs")

    def _members(self, weights: Array, X: Array) -> Array:
        """A row for each network: the linear path plus its correction, at the latest level."""
        corrections = predict_in_blocks(self.model_, weights, X)
        return X @ self.linear_ + self.target_scale_.undo(corrections)

    def _estimate(self, table: Table) -> tuple[Array, Array]:
        """The prices, and their spreads on the model's scale. A version 1 model has no spreads."""
        frame = pd.DataFrame(table, copy=False)
        facts = self.features_.encoder.read(frame)
        values = self.market_.at(sale_days(frame, self.market_.columns))
        spreads = np.full(len(facts), np.nan)
        for rows in row_blocks(len(facts)):
            X = self.input_scale_.apply(self.features_.inputs(facts[rows]))
            members = self._members(self.weights_, X)
            values[rows] += members.mean(axis=0)
            if self.spread_:
                spreads[rows] = self.spread_.of(X, members)
        return self.price_scale_.undo(values), spreads

    def _predict(self, table: Table) -> Array:
        return self._estimate(table)[0]
