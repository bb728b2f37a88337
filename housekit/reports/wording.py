"""Numbers and methods, put into words for the report and the terminal."""

import math

from housekit.display.explorer import lettering
from housekit.language import Phrase, gettext, quoted, tr
from housekit.studies.names import shown
from housekit.tables.preparing import Prepared
from housekit.tables.preparing.reasons import Reason
from housekit.valuation.fitting import FitResult

_SEARCHES = {
    "ga-bp": Phrase("a genetic algorithm"),
    "pso-bp": Phrase("a particle swarm"),
    "aga-bp": Phrase("an adaptive genetic algorithm"),
    "cs-aga-bp": Phrase("an adaptive genetic algorithm with chaotic operators"),
    "ssa-bp": Phrase("a sparrow search"),
    "gwo-bp": Phrase("a grey wolf optimiser"),
}
_METHODS = {
    "least-squares": Phrase(
        "the linear formula with the smallest squared error, solved for exactly"
    ),
    "gd": Phrase("a linear formula fitted by gradient descent"),
    "sgd": Phrase("a linear formula fitted by stochastic gradient descent, a few homes at a time"),
    "bp": Phrase("a neural network trained by back-propagation"),
    "rbf": Phrase(
        "a radial basis function network: a weighted sum of bumps centred on training homes"
    ),
    "ensemble": Phrase(
        "it draws evidence from comparable training homes and from the premium of each district, "
        "makes a first estimate with a linear formula, and corrects that with the average of "
        "several small neural networks"
    ),
}
# Keys in the results' tables that a page shows as words.
_WORDS = {
    Phrase("number"),
    Phrase("category"),
    Phrase("boolean"),
    Phrase("date"),
    Phrase("latitude"),
    Phrase("longitude"),
    Phrase("price"),
    Phrase("left out"),
    Phrase("median price"),
    Phrase("(constant)"),
    Phrase("location"),
    Phrase("date of sale"),
    Phrase("year of sale"),
    Phrase("month of sale"),
}


def word(key: str) -> str:
    """Show a key of a result's table, such as a column's role, a verdict or a forecast."""
    return gettext(key) if key in _WORDS else shown(key)


def description(method: str, search: str | None = None) -> str | None:
    """Say what a method is. ``search`` is its setting of that name."""
    found_by = _SEARCHES.get(f"{search}-bp" if search else method)
    if not (found_by or search):
        return _METHODS.get(method)
    return tr(
        "a neural network trained by back-propagation from starting weights found by {search}",
        search=found_by or tr("the search {name}", name=search),
    )


def in_unit(unit: str | None) -> str:
    """What follows a heading to give its unit."""
    return Phrase(" ({unit})", unit=unit) if unit else ""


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
        return tr(
            "{homes:,} training homes are too few to bound a {level} interval.",
            homes=interval.homes,
            level=level,
        )
    return tr(
        "A typical {level} interval runs from {below:.0%} below a predicted price to {above:.0%} "
        "above it. The intervals held {held:.0%} of the held-out prices.",
        level=level,
        below=-math.expm1(-margin),
        above=math.expm1(margin),
        held=result.covered,
    )


def coverage_caution(result: FitResult) -> str | None:
    """Speak up if the intervals held more, or less, often than chance explains."""
    least, most = result.covered_by_chance
    if result.tested.interval_.margin is None or least <= result.covered <= most:
        return None
    cause = tr(", or the market moved otherwise than they allow for") if result.later else ""
    values = {"held": result.covered, "least": least, "most": most, "cause": cause}
    if result.covered < least:
        return tr(
            "The intervals held fewer prices than chance explains: {held:.1%}, where {least:.1%} "
            "to {most:.1%} was to be expected. They are probably too narrow{cause}.",
            **values,
        )
    return tr(
        "The intervals held more prices than chance explains: {held:.1%}, where {least:.1%} to "
        "{most:.1%} was to be expected. They are probably too wide{cause}.",
        **values,
    )


def split_sentence(result: FitResult) -> str:
    """Say which homes the model was tested on, and which the saved one has learnt from."""
    if not result.later:
        return result.split
    return tr(
        "{split} The saved model was then fitted to all {homes:,} homes, since the newest matter "
        "most. For a random split, give --split random.",
        split=result.split,
        homes=result.prepared.rows_used,
    )


def account(prepared: Prepared) -> list[str]:
    """Say which rows and columns are used, and why the others are not."""
    lost = [tr("; {why}: {rows:,}", why=why, rows=n) for why, n in prepared.rows_dropped.items()]
    used, read = prepared.rows_used, prepared.rows_read
    return [
        tr("Used {used:,} of {read:,} rows{lost}.", used=used, read=read, lost="".join(lost)),
        tr(
            "Predicting '{price}' from {inputs:quoted 8}.",
            price=prepared.target,
            inputs=prepared.inputs,
        ),
        *(
            tr("Left out '{name}': {why}.", name=name, why=why)
            for name, why in prepared.dropped.items()
        ),
        *(note for note in prepared.notes if note.code is not Reason.ROWS_LEFT_OUT),
    ]


def outline(result: FitResult) -> list[str]:
    """Return the few lines that ``housekit fit`` prints."""
    choice = tr(
        "Coordinates: {columns}. To change that, give --coordinates LAT,LON or none.",
        columns=quoted(result.prepared.coordinates or ()) or tr("none"),
    )
    dated = tr(
        "Date of sale: {columns}. To change that, give --sale-date COL, YEAR,MONTH or none.",
        columns=quoted(result.prepared.sale_date) or tr("none"),
    )
    intervals = filter(None, (interval_sentence(result), coverage_caution(result)))
    split = split_sentence(result)
    return [*account(result.prepared), choice, dated, split, "", *_errors(result), "", *intervals]


def _errors(result: FitResult) -> list[str]:
    cells = [("", "RMSE", "MAE", "MAPE", "R2")] + [
        (word(name), amount(rmse), amount(mae), f"{mape:.1%}", f"{r2:.3f}")
        for name, rmse, mae, mape, r2 in result.errors.itertuples()
    ]
    first, *widths = (max(map(lettering.width, column)) + 3 for column in zip(*cells, strict=True))
    unit = tr(", in {unit}", unit=result.unit) if result.unit else ""
    return [tr("On {homes:,} held-out homes{unit}:", homes=len(result.held_out), unit=unit)] + [
        f"  {name}{' ' * (first - lettering.width(name))}"
        + "".join(map(str.rjust, figures, widths))
        for name, *figures in cells
    ]
