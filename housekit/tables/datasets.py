"""The book's data sets, as features and prices."""

import io
from collections.abc import Callable
from typing import Any

import pandas as pd

from housekit.language import tr
from housekit.tables.bundled import bundled_text
from housekit.tables.downloads import DOWNLOADS, fetch
from housekit.tables.fields import take_fields

_LIANJIA_YEAR = 2017
_OLDEST_BUILDING = 1850


def _read(name: str, **options: Any) -> pd.DataFrame:
    # Only an empty cell is a gap: "None" is a kind of masonry in Ames.
    options |= {"keep_default_na": False, "na_values": [""]}
    source = fetch(DOWNLOADS[name]) if name in DOWNLOADS else io.StringIO(bundled_text(name))
    return pd.read_csv(source, **options)


def _sacramento(name: str) -> pd.DataFrame:
    columns = ["sqft", "beds", "baths", "type", "city", "zip", "latitude", "longitude", "price"]
    return _read(name)[columns]


def _listings(name: str) -> pd.DataFrame:
    return _read(name, encoding="gbk").drop_duplicates("网址", ignore_index=True)


def _layout(cell: str) -> dict[str, str | float]:
    fields, _ = take_fields(cell)
    return {
        "室": float(fields["bedrooms"].value),
        "厅": float(fields["living rooms"].value),
        # A whole house has no level, only storeys above ground: 地上3层.
        "层": fields["level"].wording if "level" in fields else "地上",
        "总层数": float(fields["storeys"].value),
    }


def _lianjia(name: str) -> pd.DataFrame:
    listings = _listings(name)
    built = pd.to_numeric(listings["房龄"], errors="coerce")
    packed = listings["房型"] + "|" + listings["层"]
    fields = pd.DataFrame.from_dict({cell: _layout(cell) for cell in packed.unique()}, "index")
    return listings[["面积", "区", "板块", "小区"]].assign(
        **fields.loc[packed].reset_index(drop=True),
        房龄=built.where(built.between(_OLDEST_BUILDING, _LIANJIA_YEAR)),
        总价=listings["总价"],
    )


def _king_county(name: str) -> pd.DataFrame:
    sales = _read(name, dtype={"zipcode": str}).drop(columns="id")
    sold = pd.to_datetime(sales["date"], format="%Y%m%dT%H%M%S")
    return sales.assign(date=sold.dt.year + (sold.dt.day_of_year - 1) / 365)


def _shanghai_yearly(name: str) -> pd.DataFrame:
    export = _read(name, encoding="gbk", skiprows=3, index_col=0)
    prices = export.loc["商品房平均销售价格(元/平方米)"].dropna().astype(float)
    years = prices.index.str.removesuffix("年").astype(int)
    table = pd.DataFrame({"year": years, "price": prices.to_numpy()})
    return table.sort_values("year", ignore_index=True)


# For each name: what reads it, and its price column.
_TABLES: dict[str, tuple[Callable[[str], pd.DataFrame], str]] = {
    "sacramento": (_sacramento, "price"),
    "ames": (_read, "Sale_Price"),
    "boston": (_read, "MEDV"),
    "texas": (_read, "median"),
    "portland": (lambda name: _read(name, names=["sqft", "bedrooms", "price"]), "price"),
    "shanghai": (_lianjia, "总价"),
    "pudong": (_lianjia, "总价"),
    "beijing": (lambda name: _read(name, names=["area", "price"]), "price"),
    "king-county": (_king_county, "price"),
    "california": (_read, "median_house_value"),
    "shanghai-yearly": (_shanghai_yearly, "price"),
}
DATASETS = tuple(_TABLES)


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A data set's features and prices, with no identifier and nothing that gives a price away.

    ``sacramento``, ``ames``, ``boston`` and ``texas`` come with housekit. ``portland``,
    ``shanghai``, ``pudong``, ``beijing``, ``king-county``, ``california`` and
    ``shanghai-yearly`` are downloaded once, to the folder that ``HOUSEKIT_DATA`` names or to the
    user's cache.

    >>> X, y = load("boston")
    >>> X.shape, y.name
    ((506, 13), 'MEDV')
    """
    if name not in _TABLES:
        raise ValueError(
            tr(
                "Unknown data set {name!r}. Choose from {names:joined ,}.",
                name=name,
                names=DATASETS,
            )
        )
    read, target = _TABLES[name]
    table = read(name)
    return table.drop(columns=target), table[target].astype(float)


def also_listed(name: str, other: str) -> pd.Series:
    """Which rows of one Lianjia data set (``shanghai``, ``pudong``) the other holds too."""
    return _listings(name)["网址"].isin(_listings(other)["网址"])
