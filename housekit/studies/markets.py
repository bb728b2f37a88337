"""A large market and a small one, described by the same columns."""

import pandas as pd

from housekit.language import tr
from housekit.tables.datasets import load

# What a home is, not where: the two markets have no block or estate in common.
COLUMNS = ["面积", "室", "厅", "总层数", "房龄"]
Market = tuple[pd.DataFrame, pd.Series]


def two_markets(district: str = "杨浦") -> tuple[Market, Market]:
    """Pudong's listings, and those of one other district; by default the largest, Yangpu."""
    (X_large, y_large), (X, y) = load("pudong"), load("shanghai")
    here = X["区"] == district
    if not here.any() or district in set(X_large["区"]):
        raise ValueError(
            tr("{district!r} is not a district of the listings outside Pudong.", district=district)
        )
    return (X_large[COLUMNS], y_large), (X.loc[here, COLUMNS], y[here])
