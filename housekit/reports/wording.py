"""Numbers and methods, put into words for the report and the terminal."""

import math

from housekit.language import quoted
from housekit.tables.preparing import Prepared
from housekit.tables.preparing.reasons import Reason
from housekit.valuation.fitting import FitResult

_EVOLVED = "a neural network trained by back-propagation from starting weights found by "
METHODS = {
    "least-squares": "the linear formula with the smallest squared error, solved for exactly",
    "gd": "a linear formula fitted by gradient descent",
    "sgd": "a linear formula fitted by stochastic gradient descent, a few homes at a time",
    "bp": "a neural network trained by back-propagation",
    "rbf": "a radial basis function network: a weighted sum of bumps centred on training homes",
    "ga-bp": _EVOLVED + "a genetic algorithm",
    "pso-bp": _EVOLVED + "a particle swarm",
    "aga-bp": _EVOLVED + "an adaptive genetic algorithm",
    "cs-aga-bp": _EVOLVED + "an adaptive genetic algorithm with chaotic operators",
    "ssa-bp": _EVOLVED + "a sparrow search",
    "gwo-bp": _EVOLVED + "a grey wolf optimiser",
    "ensemble": (
        "it draws evidence from comparable training homes and from the premium of each district, "
        "makes a first estimate with a linear formula, and corrects that with the average of "
        "several small neural networks"
    ),
}


def amount(value: float) -> str:
    """Write a number to four significant figures, or to the unit if it has more.

    >>> [amount(x) for x in (1234567.8, 56.789, 0.0123456, -3.0)]
    ['1,234,568', '56.79', '0.01235', '-3']
    """
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def price(value: float, unit: str | None) -> str:
    """Write a price in the file's unit.

    >>> price(349000, "$"), price(562, "万"), price(562, None)
    ('$349,000', '562 万', '562')
    """
    if unit in ("$", "£", "€", "¥"):
        return f"{'-' if value < 0 else ''}{unit}{amount(abs(value))}"
    return f"{amount(value)} {unit}" if unit else amount(value)


def interval_sentence(result: FitResult) -> str:
    """Say how wide the intervals are, and how often they held."""
    interval, margin = result.tested.interval_, result.margins.median()
    level = f"{100 * interval.coverage:g}%"
    if interval.margin is None:
        return f"{interval.homes:,} training homes are too few to bound a {level} interval."
    return (
        f"A typical {level} interval runs from {-math.expm1(-margin):.0%} below a predicted "
        f"price to {math.expm1(margin):.0%} above it. The intervals held {result.covered:.0%} of "
        "the held-out prices."
    )


def coverage_caution(result: FitResult) -> str | None:
    """Speak up if the intervals held more, or less, often than chance explains."""
    least, most = result.covered_by_chance
    if result.tested.interval_.margin is None or least <= result.covered <= most:
        return None
    side, fault = ("fewer", "narrow") if result.covered < least else ("more", "wide")
    cause = ", or the market moved otherwise than they allow for" if result.later else ""
    return (
        f"The intervals held {side} prices than chance explains: {result.covered:.1%}, where "
        f"{least:.1%} to {most:.1%} was to be expected. They are probably too {fault}{cause}."
    )


def split_sentence(result: FitResult) -> str:
    """Say which homes the model was tested on, and which the saved one has learnt from."""
    if not result.later:
        return result.split
    return (
        f"{result.split} The saved model was then fitted to all {result.prepared.rows_used:,} "
        "homes, since the newest matter most. For a random split, give --split random."
    )


def account(prepared: Prepared) -> list[str]:
    """Say which rows and columns are used, and why the others are not."""
    lost = "".join(f"; {why}: {count:,}" for why, count in prepared.rows_dropped.items())
    return [
        f"Used {prepared.rows_used:,} of {prepared.rows_read:,} rows{lost}.",
        f"Predicting '{prepared.target}' from {quoted(prepared.inputs, 8)}.",
        *(f"Left out '{name}': {why}." for name, why in prepared.dropped.items()),
        *(note for note in prepared.notes if note.code is not Reason.ROWS_LEFT_OUT),
    ]


def outline(result: FitResult) -> list[str]:
    """Return the few lines that ``housekit fit`` prints."""
    unit = f", in {result.unit}" if result.unit else ""
    cells = [("", "RMSE", "MAE", "MAPE", "R2")] + [
        (name, amount(rmse), amount(mae), f"{mape:.1%}", f"{r2:.3f}")
        for name, rmse, mae, mape, r2 in result.errors.itertuples()
    ]
    first, *widths = (max(map(len, column)) + 3 for column in zip(*cells, strict=True))
    rows = [f"On {len(result.held_out):,} held-out homes{unit}:"] + [
        f"  {name:<{first}}" + "".join(map(str.rjust, figures, widths)) for name, *figures in cells
    ]
    pair = quoted(result.prepared.coordinates or ()) or "none"
    choice = f"Coordinates: {pair}. To change that, give --coordinates LAT,LON or none."
    intervals = filter(None, (interval_sentence(result), coverage_caution(result)))
    date = quoted(result.prepared.sale_date) or "none"
    dated = f"Date of sale: {date}. To change that, give --sale-date COL, YEAR,MONTH or none."
    split = split_sentence(result)
    return [*account(result.prepared), choice, dated, split, "", *rows, "", *intervals]
