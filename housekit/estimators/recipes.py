"""The book's methods, by name."""

from typing import Any

from housekit.estimators.base import HouseRegressor
from housekit.estimators.ensemble import EnsembleRegressor
from housekit.estimators.evolved import EvolvedBPRegressor
from housekit.estimators.linear import DescentRegressor, LeastSquaresRegressor
from housekit.estimators.network import BPRegressor
from housekit.estimators.rbf import RBFRegressor
from housekit.language import tr
from housekit.search import SEARCHES

RECIPES: dict[str, tuple[type[HouseRegressor], dict[str, Any]]] = {
    "least-squares": (LeastSquaresRegressor, {}),
    "gd": (DescentRegressor, {"random_state": 0}),
    "sgd": (DescentRegressor, {"batch_size": 20}),
    "bp": (BPRegressor, {}),
    "rbf": (RBFRegressor, {}),
    # Random search is a yardstick for the others, not a method to recommend.
    **{f"{s}-bp": (EvolvedBPRegressor, {"search": s}) for s in SEARCHES if s != "random"},
    "ensemble": (EnsembleRegressor, {}),
}


def recipe(name: str, **settings: Any) -> HouseRegressor:
    """An unfitted scikit-learn regressor. Keywords override the recipe's settings.

    Args:
        name: a straight line is ``"least-squares"``, ``"gd"`` or ``"sgd"``. A network is ``"bp"``
            or ``"rbf"``, and one whose start is searched for is ``"ga-bp"``, ``"aga-bp"``,
            ``"cs-aga-bp"``, ``"pso-bp"``, ``"ssa-bp"`` or ``"gwo-bp"``. ``"ensemble"`` is the one
            to use for real.
        settings: those of that recipe, each of which ``docs/recipes/<name>.md`` explains.

    >>> from housekit import load
    >>> X, y = load("sacramento")
    >>> model = recipe("gd").fit(X[["sqft"]], y)
    >>> round(float(model.coef_[0]))  # dollars for one more square foot
    139
    """
    if name not in RECIPES:
        raise ValueError(
            tr("Unknown recipe {name!r}. Choose from {names:joined ,}.", name=name, names=RECIPES)
        )
    kind, defaults = RECIPES[name]
    known = kind().get_params()
    if unknown := [key for key in settings if key not in known]:
        raise ValueError(
            tr(
                "{name} has no setting {unknown!r}. It takes {names:joined ,}.",
                name=name,
                unknown=unknown[0],
                names=known,
            )
        )
    return kind(**(defaults | settings))
