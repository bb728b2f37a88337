"""From a model and a file of homes to the case for each price."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from housekit.estimators.appraisal.coordinates import Map
from housekit.estimators.base import HouseRegressor
from housekit.estimators.ensemble import EnsembleRegressor
from housekit.estimators.features import as_labels, as_numbers
from housekit.estimators.resources import progress_bar
from housekit.language import tr
from housekit.models import Array
from housekit.tables.names import suggests
from housekit.tables.preparing.personal import is_personal
from housekit.tables.reading import Reading
from housekit.tables.roles import find_coordinates, kind_of, located
from housekit.valuation.contributions import contributions, typical_home
from housekit.valuation.extrapolation import SeenLevels, SeenRange
from housekit.valuation.trials import unwrapped
from housekit.valuation.valuer import Valuer

MOST_HOMES = 100
COMPARABLES = 5
# Each fault of a sale (unlike, far off, in another district) counts as this gap in log size.
_LIKE_SIZE = 0.2


@dataclass(frozen=True, eq=False)
class Explanation:
    """Everything that ``housekit explain`` finds out. Homes are indexed by line of the file."""

    path: Path
    valuer: Valuer
    reading: Reading
    notes: list[str]
    homes: pd.DataFrame
    """Each home's inputs."""
    prices: pd.DataFrame
    """Each home's ``predicted``, ``low``, ``high`` and ``warning``."""
    facts: dict[str, list[str]]
    """The columns of each fact. The coordinates are one, ``location``."""
    coordinates: list[str]
    typical: pd.Series
    """The typical home's inputs."""
    typical_price: float
    contributions: pd.DataFrame
    """What each fact adds to ``typical_price``, for each home that has a price."""
    sales: pd.DataFrame | None
    """The inputs of the training sales, if the model lists them."""
    size: str | None
    """The input by which their sizes are compared."""
    comparables: dict[int, pd.DataFrame]
    """Up to five for each priced home, indexed as ``sales``: their ``line`` in the training file,
    ``date``, ``price`` and ``price_now``."""

    @property
    def personal(self) -> set[str]:
        """The inputs that name people. A model has them only if they were kept on purpose."""
        known = {name: column.dropna() for name, column in self.homes.items()}
        for name, seen in self.valuer.ranges_.columns.items():
            if isinstance(seen, SeenLevels):
                labels = pd.Series(seen.levels) if self.sales is None else self.sales[name]
                known[name] = labels.dropna()
        return {name for name, cells in known.items() if len(cells) and is_personal(name, cells)}

    def surroundings(self, line: int) -> tuple[Array, bool] | None:
        """How far north and east of a home each sale lies, and whether that is in kilometres."""
        if self.sales is None or not self.coordinates:
            return None
        here, there = (
            np.column_stack([as_numbers(table[name]) for name in self.coordinates])
            for table in (self.homes.loc[[line]], self.sales)
        )
        if not located(here).all():
            return None
        around = Map.learn(0, 1, here)
        return around.locate(there), around.in_degrees


def explain_file(valuer: Valuer, path: str | Path, **options: Any) -> Explanation:
    """Price up to 100 homes, and find what each fact adds and which sales are most comparable.

    The options are those of ``read_table``. Nothing is written: ``write_explanation`` turns the
    result into the page of ``housekit explain``.
    """
    reading, homes, notes = valuer._read(path, **options)
    model = unwrapped(valuer.estimator_)
    if not isinstance(model, HouseRegressor):
        raise ValueError(
            tr("A {kind} cannot be explained. Use one of the recipes.", kind=type(model).__name__)
        )
    if len(homes) > MOST_HOMES:
        raise ValueError(
            tr(
                "{file} has {homes:,} homes, and explain takes at most {most}. Split the file, or "
                "use predict for the prices alone.",
                file=Path(path).name,
                homes=len(homes),
                most=MOST_HOMES,
            )
        )
    prices = valuer._price(homes).set_axis(reading.lines)
    homes, ranges, sales = homes.set_axis(reading.lines), valuer.ranges_, _sales(valuer, model)
    coordinates, size = _coordinates(valuer, model), None if sales is None else _size(valuer, sales)
    facts = _facts(list(homes), {"location": coordinates, "date of sale": list(ranges.sale_date)})
    typical, typical_price = typical_home(model, ranges, sales), np.nan

    def predict(X: pd.DataFrame) -> Array:
        return model.predict(ranges.dated(X))

    priced, added, comparables = prices["predicted"].dropna().index.tolist(), [], {}
    with progress_bar(tr("explain"), len(priced), tr("home")) as progress:
        for line in priced:
            home = homes.loc[[line]]
            typical_price, parts = contributions(predict, ranges, typical, home, facts)
            added.append(parts)
            if sales is not None:
                found = _most_comparable(model, home, sales, size)
                comparables[line] = found.join(pd.DataFrame(valuer.sales_)["line"])
            progress.update()
    return Explanation(
        Path(path),
        valuer,
        reading,
        notes,
        homes,
        prices,
        facts,
        coordinates,
        typical,
        typical_price,
        pd.DataFrame(added, priced, list(facts)),
        sales,
        size,
        comparables,
    )


def identifiers(reading: Reading) -> pd.Series:
    """What the file calls each home, by line, if a column such as ``id`` says."""
    for name, cells in reading.cells.items():
        if suggests(name, "own number") and not is_personal(name, cells):
            return (f"{name} " + cells).where(cells != "", "").set_axis(reading.lines)
    return pd.Series("", reading.lines)


def places(sales: pd.DataFrame) -> list[str]:
    """The labels that say where a home is, such as its district and estate."""
    return [n for n in sales if suggests(n, "place", "code") and kind_of(sales[n]) == "category"]


def _sales(valuer: Valuer, model: Any) -> pd.DataFrame | None:
    if not isinstance(model, EnsembleRegressor) or model.sales_ is None or valuer.sales_ is None:
        return None
    # By position, since an input may itself be called "line" or "price".
    sales = valuer.sales_.iloc[:, 1:-1].set_axis(list(valuer.ranges_.columns), axis=1)
    for name, seen in valuer.ranges_.columns.items():
        if isinstance(seen, SeenLevels):
            # The saved table has an apostrophe before a label that looks like a formula.
            codes, cells = as_labels(sales[name])
            known = set(seen.levels)
            labels = [(c if c in known else c.removeprefix("'")) or np.nan for c in cells]
            sales[name] = np.array(labels, object)[codes]
    return sales


def _coordinates(valuer: Valuer, model: Any) -> list[str]:
    seen = valuer.ranges_.columns
    if isinstance(model, EnsembleRegressor):
        encoder = model.features_.encoder
        axes = (encoder.map.north, encoder.map.east) if encoder.map else ()
        return [list(seen)[encoder.numeric[axis]] for axis in axes]
    if valuer.source_ and valuer.source_.coordinates is not None:
        return list(valuer.source_.coordinates)
    # No choice was recorded, and one new home is too few to tell by: the training ranges stand in.
    ends = {n: s for n, s in seen.items() if isinstance(s, SeenRange) and s.low <= s.high}
    spans = pd.DataFrame({name: np.linspace(s.low, s.high, 20) for name, s in ends.items()})
    return [spans.columns[k] for k in find_coordinates(spans) or ()]


def _facts(columns: list[str], joint: dict[str, list[str]]) -> dict[str, list[str]]:
    """A fact for each column, but for those that only make sense together."""
    facts = {n: [n] for n in columns if not any(n in names for names in joint.values())}
    for fact, names in joint.items():
        if names:
            facts[f"{fact} ({', '.join(names)})" if fact in facts else fact] = names
    return facts


def _size(valuer: Valuer, sales: pd.DataFrame) -> str | None:
    """The area, or failing one the size, that goes most closely with the price."""
    areas = [name for name in sales if suggests(name, "area") and kind_of(sales[name]) == "number"]
    numbers = sales[areas or list(valuer.ranges_.sizes)].astype(float)
    ranks = numbers.assign(**{"": pd.DataFrame(valuer.sales_)["price"]}).corr("spearman")[""]
    return max(numbers, key=ranks.fillna(0).get, default=None)


def _most_comparable(
    model: Any, home: pd.DataFrame, sales: pd.DataFrame, size: str | None
) -> pd.DataFrame:
    """Of the sales that the model weighed, those that are most alike, near and close in size."""
    found = model.comparables(home)
    found.index = np.searchsorted(model.sales_.rows, found["row"])
    similar, nearby = (found[found["kind"] == kind] for kind in ("similar", "nearby"))
    found = found[~found.index.duplicated()]
    sales = sales.loc[found.index]
    remote = nearby["distance"] / (nearby["distance"].max() or 1)
    faults = remote.reindex(found.index, fill_value=2).astype(float)
    faults += ~found.index.isin(similar.index)
    for name in (labels := places(sales)):
        faults += (sales[name] != as_labels(home[name])[1][0]) / len(labels)
    gaps = _LIKE_SIZE * faults
    if size and (own := as_numbers(home[size])[0]) > 0:
        sizes = sales[size].astype(float)
        gaps += np.log(sizes.where(sizes > 0) / own).abs().fillna(1)
    return found.loc[gaps.nsmallest(COMPARABLES).index, ["date", "price", "price_now"]]
