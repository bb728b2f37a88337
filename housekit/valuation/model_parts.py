"""Fitted parts as JSON's own types, and back.

The names in ``PARTS``, and the fields of those classes, are the format. Changing one means a new
version of the model file, and files of the old one must still load.
"""

import math
from dataclasses import fields
from typing import Any

import numpy as np

from housekit.estimators.appraisal.appraiser import Appraiser
from housekit.estimators.appraisal.comparables import Sales
from housekit.estimators.appraisal.coordinates import Map
from housekit.estimators.appraisal.distinct_sales import DistinctSales
from housekit.estimators.appraisal.encoder import Encoder
from housekit.estimators.appraisal.levels import Category, Code, Pair
from housekit.estimators.appraisal.neighbours import Neighbours
from housekit.estimators.appraisal.premiums import Premium
from housekit.estimators.appraisal.price_index import PriceIndex
from housekit.estimators.appraisal.prices import PriceScale
from housekit.estimators.appraisal.projection import Projection
from housekit.estimators.appraisal.similarity import Similarity
from housekit.estimators.appraisal.spread import Spread
from housekit.estimators.appraisal.standard_scores import StandardScore
from housekit.estimators.features import Features, Indicators, LevelMeans, Number
from housekit.estimators.scaling import Scale
from housekit.language import tr
from housekit.models import RBF, Array, Linear, Network
from housekit.valuation.extrapolation import SeenLevels, SeenRange, TrainingRanges
from housekit.valuation.intervals import Interval
from housekit.valuation.sales_table import SalesTable

PARTS: dict[str, type] = {
    "features": Features,
    "number": Number,
    "indicators": Indicators,
    "level-means": LevelMeans,
    "scale": Scale,
    "linear": Linear,
    "network": Network,
    "rbf": RBF,
    "interval": Interval,
    "training-ranges": TrainingRanges,
    "seen-range": SeenRange,
    "seen-levels": SeenLevels,
    "appraiser": Appraiser,
    "sales": Sales,
    "distinct-sales": DistinctSales,
    "map": Map,
    "category": Category,
    "code": Code,
    "pair": Pair,
    "similarity": Similarity,
    "neighbours": Neighbours,
    "premium": Premium,
    "price-index": PriceIndex,
    "spread": Spread,
    "price-scale": PriceScale,
    "projection": Projection,
    "standard-score": StandardScore,
    "encoder": Encoder,
}
_TAGS = {kind: tag for tag, kind in PARTS.items()}


def as_plain(value: Any, name: str, table: SalesTable | None = None) -> Any:
    """A fitted part as JSON's own types. Every float is written so that it reads back exactly.

    Given a table, its floats, arrays and labels go there, and only their places are returned.
    """
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
        return _array(np.asarray(value), name, table)
    if isinstance(value, float) and (table or not math.isfinite(value)):
        return _array(np.asarray(value), name, table)
    if value is None or isinstance(value, str | int | float):
        return value
    if table and name.endswith(".levels"):
        return {"type": "labels", "cells": table.add_values(list(value))}
    if isinstance(value, tuple | list):
        return [as_plain(item, f"{name}.{k}", table) for k, item in enumerate(value)]
    if isinstance(value, dict):
        items = enumerate(value.items())
        plain = {key: as_plain(item, f"{name}.{k}", table) for k, (key, item) in items}
        return {"type": "mapping", "items": plain}
    if type(value) not in _TAGS:
        raise ValueError(
            tr("A {kind} cannot be saved. Use one of the recipes.", kind=type(value).__name__)
        )
    names = [field.name for field in fields(value)]
    own = {key: as_plain(getattr(value, key), f"{name}.{key}", table) for key in names}
    return {"type": _TAGS[type(value)], **own}


def _array(array: Array, name: str, table: SalesTable | None) -> dict[str, Any]:
    plain = {"type": "array", "dtype": array.dtype.name, "shape": array.shape}
    if table and table.has_a_row_for_each(array):
        return plain | {"columns": table.add_columns(name, array)}
    values = array.ravel().tolist()
    if not np.isfinite(array).all():
        values = [number if math.isfinite(number) else str(number) for number in values]
    return plain | ({"cells": table.add_values(values)} if table else {"values": values})


def as_part(plain: Any, table: SalesTable) -> Any:
    """The reverse of :func:`as_plain`."""
    if isinstance(plain, list):
        return tuple(as_part(item, table) for item in plain)
    if not isinstance(plain, dict):
        return plain
    values: Any = table.values[slice(*plain["cells"])] if "cells" in plain else plain.get("values")
    if plain["type"] == "labels":
        return tuple(values)
    if plain["type"] == "array":
        if np.dtype(plain["dtype"]).kind not in "biuf":
            raise ValueError("An array must hold numbers.")
        if "columns" in plain:
            values = np.column_stack(list(table.columns.values())[slice(*plain["columns"])])
        return np.array(values, plain["dtype"]).reshape(plain["shape"])[()]
    if plain["type"] == "mapping":
        return {key: as_part(item, table) for key, item in plain["items"].items()}
    own = {key: as_part(item, table) for key, item in plain.items() if key != "type"}
    return PARTS[plain["type"]](**own)
