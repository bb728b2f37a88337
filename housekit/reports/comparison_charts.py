"""A comparison's figures, for one column of a journal. Nothing in them depends on colour."""

import math
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import __version_info__
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from housekit.display.style import COLUMN, colours
from housekit.language import tr
from housekit.reports.charts import fitness_label, price_axis, price_label
from housekit.reports.labels import labels
from housekit.reports.pictures import Pictures, save_figures
from housekit.studies import Comparison

NAMES = (
    "errors-over-seeds",
    "fitness",
    "predicted-vs-actual",
    "prices-by-house",
    "errors-by-house",
)
KINDS = ("svg", "pdf", "png")
MOST_POINTS, MOST_HOUSES = 400, 60
# Darkened, since in grey the palette's lighter colours are lost in the bands.
_COLOURS = [
    0.8 * np.array(to_rgb(getattr(colours, name)))
    for name in ("ink", "blue", "red", "green", "purple", "orange")
]
_DASHES = ("-", "--", "-.", ":")


def draw_comparison(result: Comparison) -> Pictures:
    """Draw each figure that applies to this result."""
    return save_figures(_figures(result), KINDS, for_print=True)


def fitness_bands(result: Comparison, points: int = 200) -> dict[str, pd.DataFrame]:
    """For each search, the quartiles over seeds of the lowest error that each cost had bought."""
    bands = {}
    for method, curves in result.curves.groupby("method", sort=False):
        runs = curves.groupby("seed")
        # A seed has no error before its first score, and keeps its last one.
        costs = np.linspace(runs["epochs"].min().max(), curves["epochs"].max(), points)
        errors = [
            run["fitness"].to_numpy()[run["epochs"].searchsorted(costs, "right") - 1]
            for _, run in runs
        ]
        quartiles = np.quantile(errors, [0.25, 0.5, 0.75], axis=0).T
        bands[method] = pd.DataFrame(quartiles, costs, ["low", "median", "high"])
    return bands


def unsearched(result: Comparison) -> pd.DataFrame:
    """The median cost and fitness of each network that had no search, if they are comparable."""
    stated = result.settings.reindex(["trainer", "fitness"], fill_value="").T
    if set(stated["fitness"]) != {"", "training"}:
        return pd.DataFrame()
    training = result.errors[result.errors["rows"] == "training"]
    runs = result.trials.assign(fitness=training["mae"].to_numpy() * result.trials["train_rows"])
    middle = runs.groupby("method", sort=False)[["epochs", "fitness"]].median()
    return middle[stated["trainer"].ne("") & stated["fitness"].eq("")]


def _figures(result: Comparison) -> Iterator[tuple[str, Figure]]:
    price, seeds = price_label(result.origin.target, result.origin.unit), result.median_seeds
    runs = result.predictions.groupby(["method", "seed"])
    median = [runs.get_group(run) for run in seeds.items()]
    yield "errors-over-seeds", _boxes(result.trials, price)
    if len(result.curves):
        yield "fitness", _fitness(result, price)
    yield "predicted-vs-actual", _predicted_against_actual(median, price)
    houses = [_thinned(run, MOST_HOUSES) for run in median]
    yield "prices-by-house", _prices(houses, price)
    yield "errors-by-house", _errors(houses, price)


def _thinned(run: pd.DataFrame, most: int) -> pd.DataFrame:
    """Evenly spaced homes, indexed by their place among the test rows."""
    return run.set_axis(np.arange(len(run)) + 1).iloc[:: math.ceil(len(run) / most)]


def _boxes(trials: pd.DataFrame, price: str) -> Figure:
    errors = {method: runs["rmse"] for method, runs in trials.groupby("method", sort=False)}
    figure = Figure(figsize=(COLUMN, 0.65 + 0.27 * len(errors)))
    axes = figure.subplots()
    sideways: Any = (
        {"orientation": "horizontal"} if __version_info__ >= (3, 10) else {"vert": False}
    )
    axes.boxplot(
        list(errors.values()),
        tick_labels=labels(errors, 20),
        widths=0.6,
        patch_artist=True,
        boxprops={"facecolor": "#CFE5F3", "linewidth": 0.7},
        medianprops={"color": colours.ink, "linewidth": 1.5},
        flierprops={"markersize": 3, "markeredgewidth": 0.6},
        **sideways,
    )
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    price_axis(axes.xaxis, trials["rmse"])
    figure.supxlabel(tr("Test RMSE of {price}", price=price))
    return figure


def _fitness(result: Comparison, price: str) -> Figure:
    bands, others = fitness_bands(result), unsearched(result)
    figure = Figure(figsize=(COLUMN, 2.6 + 0.09 * (len(bands) + len(others))))
    axes, handles = figure.subplots(), []
    alpha = 0.25 / len(bands)  # so that lines still show where every band overlaps
    looks = zip(bands.values(), cycle(_COLOURS), cycle(_DASHES), cycle("os^Dv<>ph"))
    for place, (band, colour, dashes, marker) in enumerate(looks):
        axes.fill_between(band.index, band["low"], band["high"], color=colour, alpha=alpha, lw=0)
        # Each line has its marks at other costs, so that none hides another's.
        marks = 10 + 40 * place // len(bands), 40
        handles += axes.plot(
            band["median"],
            color=colour,
            linestyle=dashes,
            marker=marker,
            mfc="white",
            markevery=marks,
        )
    for point, marker in zip(others.itertuples(), cycle("X*P")):
        handles += axes.plot(point.epochs, point.fitness, marker, color="black", ms=7, mew=0)
    label = fitness_label(result.settings.loc["fitness", list(bands)], price)
    axes.set(xlabel=tr("Cost (epochs)"), ylabel=label, xlim=(0, None))
    price_axis(axes.xaxis, ticks=5)
    price_axis(axes.yaxis, pd.concat(bands).to_numpy(), ticks=6)
    names = labels([*bands, *others.index], 20)
    figure.legend(
        handles, names, loc="outside upper center", ncols=2, handlelength=3, columnspacing=1
    )
    return figure


def _panels(runs: list[pd.DataFrame], columns: int, height: float) -> tuple[Figure, list[Any]]:
    """A panel for each method's median run, all on the same scales."""
    columns = min(columns, len(runs))
    rows = math.ceil(len(runs) / columns)
    figure = Figure(figsize=(COLUMN, max(0.5 + height * rows, 2)))
    panels = list(figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).flat)
    for spare in panels[len(runs) :]:
        panels[panels.index(spare) - columns].tick_params(labelbottom=True)
        spare.set_visible(False)
    names = labels([run["method"].iloc[0] for run in runs], 20 if columns > 1 else 28)
    for axes, name, run in zip(panels, names, runs, strict=False):
        which = tr("median run (seed {seed})", seed=run["seed"].iloc[0])
        title = tr("{method}, {run}", method=name, run=which)
        axes.set_title(title if columns == 1 else f"{name}\n{which}", fontsize=7)
    return figure, panels[: len(runs)]


def _predicted_against_actual(runs: list[pd.DataFrame], price: str) -> Figure:
    figure, panels = _panels(runs, 2, 1.55 if len(runs) > 1 else 2.8)
    runs = [_thinned(run, MOST_POINTS) for run in runs]
    both = pd.concat(runs)[["actual", "predicted"]].to_numpy()
    ends = [both.min(), both.max()]
    for axes, run in zip(panels, runs, strict=True):
        axes.plot(ends, ends, color=colours.grey, linewidth=0.7)
        axes.scatter(run["actual"], run["predicted"], s=6, color=colours.blue, alpha=0.75, zorder=3)
        price_axis(axes.xaxis, both, ticks=3)
        price_axis(axes.yaxis, both, ticks=3)
    figure.supxlabel(tr("Actual {price}", price=price))
    figure.supylabel(tr("Predicted {price}", price=price))
    return figure


def _by_house(runs: list[pd.DataFrame], label: str) -> tuple[Figure, list[Any]]:
    figure, panels = _panels(runs, 1, 0.85)
    panels[-1].set_xlabel(tr("Test home, in the order of the table"))
    panels[-1].xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    price_axis(panels[-1].yaxis, ticks=3)
    figure.supylabel(label)
    return figure, panels


def _prices(runs: list[pd.DataFrame], price: str) -> Figure:
    figure, panels = _by_house(runs, price)
    for axes, run in zip(panels, runs, strict=True):
        lines = axes.plot(run["actual"], "o-", color=colours.grey, mfc="white", ms=2.8, lw=0.6)
        lines += axes.plot(run["predicted"], "x", color=colours.blue, ms=2.8)
    figure.legend(lines, [tr("actual"), tr("predicted")], loc="outside upper center", ncols=2)
    return figure


def _errors(runs: list[pd.DataFrame], price: str) -> Figure:
    figure, panels = _by_house(runs, tr("Predicted − actual {price}", price=price))
    for axes, run in zip(panels, runs, strict=True):
        axes.axhline(0, color=colours.ink, linewidth=0.6)
        axes.vlines(run.index, 0, run["predicted"] - run["actual"], color=colours.blue, lw=1.8)
    return figure
