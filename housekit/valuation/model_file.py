"""The model file: versioned JSON that holds no single sale, and nothing that can run."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from housekit.estimators.base import HouseRegressor
from housekit.estimators.ensemble import EnsembleRegressor
from housekit.files.folder import swap_files
from housekit.language import tr
from housekit.models import RBF
from housekit.valuation.model_parts import as_part, as_plain
from housekit.valuation.sales_table import SalesTable, digest
from housekit.valuation.trials import unwrapped
from housekit.valuation.valuer import Source, Valuer
from housekit.valuation.version_1 import migrate

FORMAT, VERSION = "housekit-model", 2

_SINGLE = ("features", "input_scale", "model", "weights", "target_scale")
# For each way of predicting: the class that does it, and the fitted attributes that it reads.
FORMS: dict[str, tuple[type[HouseRegressor], tuple[str, ...]]] = {
    "single": (HouseRegressor, _SINGLE),
    "ensemble": (
        EnsembleRegressor,
        (*_SINGLE, "linear", "price_scale", "sales", "market", "spread"),
    ),
}
# What goes in the sales table, if there is one. An ensemble's networks know no rare label.
_PRIVATE = {"single": _SINGLE, "ensemble": ("features", "price_scale", "sales", "market")}
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class SavedRegressor(HouseRegressor):
    """A regressor from a model file. It predicts; its settings and history were not kept."""

    restored_: HouseRegressor

    def fit(self, X: Any, y: Any) -> Any:
        raise ValueError(
            tr("A loaded model can only predict. To train again, start from a recipe.")
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "restored_")

    def comparables(self, home: Any) -> pd.DataFrame:
        """The training sales behind one home's price, as the live ensemble lists them."""
        model = self.restored_
        if not isinstance(model, EnsembleRegressor) or model.sales_ is None:
            raise ValueError(tr("This model file lists no sales. Fit it again as an ensemble."))
        return model.comparables(home)

    def _predict(self, table: Any) -> Any:
        return self.restored_._predict(table)


def save_model(valuer: Valuer, path: str | Path) -> None:
    """Write a fitted :class:`~housekit.valuation.valuer.Valuer`, whole or not at all.

    A model that rests on single sales gets a table too: ``NAME.sales.csv`` beside ``NAME.json``.
    """
    path = Path(path)
    if path.is_dir():
        raise ValueError(
            tr(
                "{path} is a folder. Give a file's name, such as {example}.",
                path=path,
                example=path / "model.json",
            )
        )
    files, table = model_files(valuer, path.name), path.with_name(_table_name(path.name))
    earlier = [path] if path.exists() else []
    if table.exists():
        if _belongs_to(path, table) or table.read_bytes() == files.get(table.name):
            earlier.append(table)
        elif table.name in files:
            raise ValueError(
                tr(
                    "{table} is not the table of the model being replaced, and would be lost. "
                    "Move it, or save the model under another name.",
                    table=table,
                )
            )
    swap_files(path.parent, files, earlier, {path, table})


def load_model(path: str | Path) -> Valuer:
    """Read a model file. The result gives exactly the prices that the saved ``Valuer`` gave.

    >>> import tempfile
    >>> live = Valuer("least-squares").fit([[50], [70], [90]], [300, 440, 580])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_model(live, f"{folder}/model.json")
    ...     load_model(f"{folder}/model.json").predict([[100]]).round().tolist()
    [650.0]
    """
    path = Path(path)
    if not path.is_file():
        raise ValueError(
            tr("There is no model file {path}. Give the model.json that fit wrote.", path=path)
        )
    damaged = ValueError(
        tr("{path} is damaged or is not a housekit model. Fit the model again.", path=path)
    )
    try:
        document = json.loads(path.read_bytes())
        version = document["version"]
        readable = version in (1, VERSION)
        if document["format"] != FORMAT or (
            readable and document.pop("sha256") != _digest(document)
        ):
            raise damaged
    except _MALFORMED:
        raise damaged from None
    if not readable:
        raise ValueError(
            tr(
                "{path} is a version {version!r} model, and this housekit reads up to version "
                "{newest}. Upgrade housekit, or fit the model again.",
                path=path,
                version=version,
                newest=VERSION,
            )
        )
    data = _table_of(path, document["sales"]) if document.get("sales") else None
    try:
        table = SalesTable.read(data, document["sales"]) if data else SalesTable()
        return _restored(migrate(document) if version == 1 else document, table)
    except _MALFORMED:
        raise damaged from None


def model_files(valuer: Valuer, name: str = "model.json") -> dict[str, bytes]:
    """Return the contents of each file of a saved model, by name."""
    if not isinstance(valuer, Valuer):
        raise ValueError(tr("Only a Valuer can be saved. Use Valuer(recipe(...)).fit(X, y)."))
    check_is_fitted(valuer)
    estimator = unwrapped(valuer.estimator_)
    predict = getattr(type(estimator), "_predict", None)
    form = next((name for name, (kind, _) in FORMS.items() if kind._predict is predict), None)
    if form is None:
        raise ValueError(
            tr("A {kind} cannot be saved. Use one of the recipes.", kind=type(estimator).__name__)
        )
    table = _table_for(valuer, estimator)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "form": form,
        "unit": valuer.unit_,
        "source": valuer.source_ and vars(valuer.source_),
        "interval": as_plain(valuer.interval_, "interval", table),
        "ranges": as_plain(valuer.ranges_, "ranges", table),
        "estimator": {
            key: as_plain(
                getattr(estimator, key + "_"), key, table if key in _PRIVATE[form] else None
            )
            for key in FORMS[form][1]
        },
        "sales": None,
    }
    beside = {}
    if table:
        beside[_table_name(name)], layout = table.write()
        document["sales"] = {"file": _table_name(name), **layout}
    document["sha256"] = _digest(document)
    lines = (f' "{key}": {_json(value)}' for key, value in document.items())
    return {name: ("{\n" + ",\n".join(lines) + "\n}\n").encode(), **beside}


def _table_for(valuer: Valuer, estimator: HouseRegressor) -> SalesTable | None:
    """A table to fill, if the model has figures that would give a sale away."""
    if valuer.sales_ is not None:
        return SalesTable(valuer.sales_)
    if isinstance(estimator, EnsembleRegressor):  # from version 1, which kept no lines or inputs
        prices = estimator.price_scale_.undo(estimator.features_.sales.values)
        return SalesTable(pd.DataFrame({"price": [float(f"{price:.12g}") for price in prices]}))
    return SalesTable() if valuer.ranges_.revealing or isinstance(estimator.model_, RBF) else None


def _table_name(model: str) -> str:
    return f"{model.removesuffix('.json')}.sales.csv"


def _belongs_to(model: Path, table: Path) -> bool:
    with suppress(OSError, *_MALFORMED):
        return json.loads(model.read_bytes())["sales"]["sha256"] == digest(table.read_bytes())
    return False


def _table_of(model: Path, layout: dict[str, Any]) -> bytes:
    """The model's table, under the name that it was given or one that follows the model's."""
    paths = [model.parent / name for name in (_table_name(model.name), Path(layout["file"]).name)]
    present = [path for path in paths if path.is_file()]
    for path in present:
        if digest(data := path.read_bytes()) == layout["sha256"]:
            return data
    if present:
        raise ValueError(
            tr(
                "{table} has been changed, or belongs to another model than {model}. Put back the "
                "table that was saved with the model, or fit the model again.",
                table=present[0],
                model=model.name,
            )
        )
    raise ValueError(
        tr(
            "{table} is missing. It holds what {model} learnt from single sales, and was saved "
            "beside it. Copy it into the same folder, or fit the model again.",
            table=paths[1],
            model=model.name,
        )
    )


def _restored(document: dict[str, Any], table: SalesTable) -> Valuer:
    kind, names = FORMS[document["form"]]
    interval, ranges = as_part(document["interval"], table), as_part(document["ranges"], table)
    saved = SavedRegressor()
    saved.restored_ = kind()
    for name in names:
        setattr(saved.restored_, name + "_", as_part(document["estimator"][name], table))
    for model in (saved, saved.restored_):
        model.feature_names_in_ = np.array(list(ranges.columns), dtype=object)
        model.n_features_in_ = len(ranges.columns)

    valuer = Valuer(saved, coverage=interval.coverage)
    valuer.estimator_, valuer.interval_, valuer.ranges_ = saved, interval, ranges
    valuer.source_ = document["source"] and Source(**document["source"]).without_labels()
    valuer.unit_, valuer.sales_ = document["unit"], None if table.sales.empty else table.sales
    return valuer


def _json(value: Any) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"))


def _digest(document: dict[str, Any]) -> str:
    return hashlib.sha256(_json(document).encode()).hexdigest()
