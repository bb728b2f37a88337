"""The report's figures. Each is drawn once, and saved in each format."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.dates import AutoDateFormatter, AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from housekit.display.style import WIDTH, colours
from housekit.estimators.appraisal.coordinates import Map
from housekit.estimators.evolved import EvolvedBPRegressor
from housekit.language import current, tr
from housekit.reports.labels import labels
from housekit.reports.pictures import Pictures, save_figures
from housekit.studies.trials import fitness_curve
from housekit.tables.roles import located
from housekit.valuation.fitting import FitResult

NAMES = (
    "predicted-vs-actual",
    "residuals",
    "fitness",
    "training-curve",
    "importance",
    "effects",
    "price-index",
    "error-map",
)
MOST_POINTS = 1500
MOST_BARS = 12
WORST = 5
KINDS = ("png", "svg")
# The least number that takes each suffix, and what the suffix stands for.
_SUFFIXES = {
    "en": ((1e9, 1e9, "bn"), (1e6, 1e6, "M"), (1e4, 1e3, "k"), (0, 1, "")),
    "zh": ((1e8, 1e8, "亿"), (1e4, 1e4, "万"), (0, 1, "")),
}


def draw_charts(result: FitResult) -> Pictures:
    """Draw each figure that applies to this result."""
    return save_figures(_figures(result), KINDS)


def training_curve(result: FitResult) -> pd.DataFrame | None:
    """Return the root mean squared error at each step, or None if there were no steps."""
    history = result.valuer.estimator_.history_
    if not history.epochs:
        return None
    curves = {"training": history.loss, "validation": history.validation_loss}
    curve = pd.DataFrame({name: np.sqrt(loss) for name, loss in curves.items() if len(loss)})
    return curve.rename_axis("bumps" if result.options.method == "rbf" else "epoch")


def _figures(result: FitResult) -> Iterator[tuple[str, Figure]]:
    price, homes = price_label(result.prepared.target, result.unit), result.held_out
    sample = homes.sample(min(MOST_POINTS, len(homes)), random_state=0).index
    homes = homes.loc[sample.union(result.misses.abs().nlargest(WORST).index)]
    yield "predicted-vs-actual", _predicted_against_actual(homes, price)
    yield "residuals", _residuals(homes, 100 * result.misses, price)
    if isinstance(model := result.valuer.estimator_, EvolvedBPRegressor):
        yield "fitness", _fitness(model, price)
    if (curve := training_curve(result)) is not None:
        yield (
            "training-curve",
            _training(curve, result.valuer.estimator_.history_.best_epoch, price),
        )
    yield "importance", _importance(result.importance.head(MOST_BARS), price)
    if result.effects:
        yield "effects", _effects(result.effects, price)
    if (index := result.valuer.price_index()) is not None:
        yield "price-index", _price_index(index)
    if pair := result.prepared.coordinates:
        places = result.prepared.X.loc[homes.index, list(pair)].to_numpy(float, na_value=np.nan)
        if located(places).any():
            yield "error-map", _error_map(places, result.misses[homes.index].to_numpy())


def fitness_label(fitnesses: Iterable[object], price: str) -> str:
    """What the searches with these ``fitness`` settings made small."""
    summed = all(fitness in ("training", "validation") for fitness in fitnesses)
    return tr("Sum of absolute errors,\n{price}", price=price) if summed else tr("Fitness")


def price_label(target: str, unit: str | None) -> str:
    """The price's header, and its unit unless the header shows that.

    >>> price_label("总价(万元)", "万元"), price_label("asking", "k")
    ('总价(万元)', 'asking (k)')
    """
    (name,) = labels([target], 24)
    shown = not unit or unit in re.split(r"[\s_/,()（）\[\]]", name)
    return name if shown else f"{name} ({unit})"


def _tick(value: float, position: Any = None) -> str:
    for least, size, suffix in _SUFFIXES[current()]:
        if abs(value) >= least:
            return f"{round(value / size, 10):,.8g}{suffix}".replace("-", "−")
    return ""


def price_axis(axis: Any, values: Any = None, ticks: int = 5) -> None:
    """Plain numbers on an axis, which is logarithmic if ``values`` differ more than tenfold."""
    if values is not None and 0 < 10 * np.min(values) < np.max(values):
        axis.axes.set(**{f"{axis.axis_name}scale": "log"})
        decades = math.log10(np.max(values) / np.min(values))
        steps = (1, 2, 5) if decades * 3 < ticks + 1 else (1, 3) if decades < ticks / 2 else (1,)
        axis.set_major_locator(LogLocator(subs=steps))
        axis.set_minor_locator(NullLocator())
    else:
        axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(_tick))


def _date_axis(axis: Any, ticks: int) -> None:
    locator = AutoDateLocator(minticks=2, maxticks=ticks)
    # The concise form names its months in English.
    dates = ConciseDateFormatter if current() == "en" else AutoDateFormatter
    axis.set(major_locator=locator, major_formatter=dates(locator))


def legend(figure: Figure) -> None:
    """Above the axes, where it can hide nothing."""
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1.2, handletextpad=0.4)


def _dots(count: int) -> dict[str, Any]:
    return {"s": 30, "alpha": 0.9} if count < 100 else {"s": 13, "alpha": 0.55}


def _predicted_against_actual(homes: pd.DataFrame, price: str) -> Figure:
    figure = Figure(figsize=(WIDTH, 4.4))
    axes = figure.subplots()
    both = homes[["actual", "predicted"]].to_numpy()
    ends = [both.min(), both.max()]
    axes.plot(ends, ends, color=colours.grey, linewidth=1, label=tr("perfect prediction"))
    inside = homes["actual"].between(homes["low"], homes["high"]).to_numpy()
    for rows, colour, marker, label in (
        (inside, colours.blue, "o", tr("price inside its interval")),
        (~inside, colours.red, "^", tr("price outside it")),
    ):
        axes.scatter(*both[rows].T, color=colour, marker=marker, label=label, **_dots(len(both)))
    price_axis(axes.xaxis, both, ticks=7)
    price_axis(axes.yaxis, both, ticks=7)
    axes.set(xlabel=tr("Actual {price}", price=price), ylabel=tr("Predicted {price}", price=price))
    legend(figure)
    return figure


def _residuals(drawn: pd.DataFrame, percent: pd.Series, price: str) -> Figure:
    figure = Figure(figsize=(WIDTH, 3.4))
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    residuals = drawn["predicted"] - drawn["actual"]
    left.axhline(0, color=colours.grey, linewidth=1)
    left.scatter(drawn["predicted"], residuals, color=colours.blue, **_dots(len(drawn)))
    left.set(xlabel=tr("Predicted {price}", price=price), ylabel=tr("Predicted − actual"))
    price_axis(left.xaxis, drawn["predicted"], ticks=4)
    price_axis(left.yaxis)

    reach = max(percent.abs().quantile(0.99, interpolation="higher"), 0.1)
    bins = np.linspace(-reach, reach, 2 * min(15, round(len(percent) ** 0.5)) + 2)
    right.hist(percent.clip(-reach, reach), bins, color=colours.blue, edgecolor="white", lw=0.4)
    right.set(xlabel=tr("Error, % of actual"), ylabel=tr("Homes"))
    right.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure


def _error_map(places: np.ndarray, misses: np.ndarray) -> Figure:
    figure = Figure(figsize=(WIDTH, 4.8))
    axes, flat = figure.subplots(), Map.learn(0, 1, places)
    north, east = flat.locate(places).T
    # One mistyped coordinate would shrink the town to a dot.
    distances = np.hypot(north, east)
    near = distances <= 5 * np.nanquantile(distances, 0.9, method="lower")
    for rows, colour, marker, label in (
        (np.abs(misses) <= 0.1, colours.grey, "o", tr("within 10%")),
        (misses < -0.1, colours.blue, "v", tr("priced too low")),
        (misses > 0.1, colours.red, "^", tr("priced too high")),
    ):
        style = {"color": colour, "marker": marker, "label": label, **_dots(len(places))}
        axes.scatter(east[rows & near], north[rows & near], **style)
    unit = tr(" ({unit})", unit=tr("km")) if flat.in_degrees else ""
    axes.set(
        xlabel=tr("East of the middle{unit}", unit=unit),
        ylabel=tr("North of the middle{unit}", unit=unit),
    )
    axes.set_aspect("equal", adjustable="datalim")
    price_axis(axes.xaxis)
    price_axis(axes.yaxis)
    legend(figure)
    return figure


def _price_index(index: pd.Series) -> Figure:
    figure = Figure(figsize=(WIDTH, 2.8))
    axes = figure.subplots()
    axes.plot(index.index.to_numpy(), index.to_numpy())
    axes.set(xlabel=tr("Date of sale"), ylabel=tr("Index (latest = 100)"))
    _date_axis(axes.xaxis, ticks=7)
    price_axis(axes.yaxis)
    return figure


def _fitness(model: EvolvedBPRegressor, price: str) -> Figure:
    figure = Figure(figsize=(WIDTH, 3.0))
    axes, curve = figure.subplots(), fitness_curve(model.search_)
    axes.step(curve["epochs"], curve["fitness"], ".-", where="post")
    axes.set(
        xlabel=tr("Cost (epochs)"), ylabel=fitness_label([model.fitness], price), xlim=(0, None)
    )
    price_axis(axes.xaxis)
    price_axis(axes.yaxis, curve["fitness"])
    return figure


def _training(curve: pd.DataFrame, kept: int, price: str) -> Figure:
    figure = Figure(figsize=(WIDTH, 3.0))
    axes = figure.subplots()
    axes.plot(curve["training"], label=tr("training rows"))
    if "validation" in curve:
        axes.plot(curve["validation"], "--", label=tr("validation rows"))
    if kept < curve.index[-1]:
        axes.axvline(kept, color=colours.grey, linewidth=1, label=tr("the epoch kept"))
    steps = tr("Bumps") if curve.index.name == "bumps" else tr("Epoch")
    axes.set(xlabel=steps, ylabel=tr("RMSE of {price}", price=price))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    price_axis(axes.yaxis, curve.to_numpy())
    legend(figure)
    return figure


def _bars(axes: Any, values: pd.Series, width: int, **options: Any) -> None:
    places = np.arange(len(values))
    axes.barh(places, values, height=0.65, color=colours.blue, **options)
    axes.set_yticks(places, labels(values.index, width), linespacing=0.95)
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    axes.tick_params(axis="y", length=0)


def _importance(ranking: pd.DataFrame, price: str) -> Figure:
    figure = Figure(figsize=(WIDTH, 0.9 + 0.33 * len(ranking)))
    axes = figure.subplots()
    whiskers = {"ecolor": colours.ink, "linewidth": 1}
    _bars(axes, ranking["importance"], 28, xerr=ranking["spread"], error_kw=whiskers)
    axes.set_xlabel(tr("Rise in mean error, {price}", price=price))
    price_axis(axes.xaxis)
    return figure


def _effects(effects: list[pd.Series], price: str) -> Figure:
    rows = math.ceil(len(effects) / 2)
    figure = Figure(figsize=(WIDTH, 0.3 + 2.6 * rows))
    lines = None
    titles = labels([prices.index.name for prices in effects], 22)
    for place, (prices, title) in enumerate(zip(effects, titles, strict=True), start=1):
        axes = figure.add_subplot(rows, min(2, len(effects)), place)
        axes.set_title(title)
        if prices.index.dtype.kind not in "iufM":
            _bars(axes, prices.sort_values(ascending=False), 16)
            price_axis(axes.xaxis, ticks=2)
            continue
        # One scale for all the lines, so that a small effect looks small.
        lines = lines or axes
        axes.sharey(lines)
        axes.plot(prices.index.to_numpy(), prices.to_numpy(), marker="o", markersize=3.5)
        price_axis(axes.yaxis, ticks=4)
        if prices.index.dtype.kind == "M":
            _date_axis(axes.xaxis, ticks=4)
        else:
            whole = bool((prices.index.to_numpy(float) % 1 == 0).all())
            axes.xaxis.set_major_locator(MaxNLocator(4, integer=whole, steps=[1, 2, 5, 10]))
    figure.suptitle(tr("Mean predicted {price}", price=price), fontsize="medium")
    return figure
