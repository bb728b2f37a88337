"""The methods of a comparison: their labels, their settings, and what each may spend."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import Any, TypeAlias, cast

from sklearn.base import BaseEstimator, clone

from housekit.estimators.evolved import EvolvedBPRegressor
from housekit.estimators.network import BPRegressor
from housekit.estimators.recipes import recipe
from housekit.estimators.settings import check_settings
from housekit.estimators.stated import settings_of
from housekit.language import Phrase, tr
from housekit.search import search_name
from housekit.studies.search_files import load_search

Method: TypeAlias = str | BaseEstimator | Callable[..., Any]
Methods: TypeAlias = Method | Iterable[Method] | Mapping[str, Method]

RESTARTS = "bp-restarts"
# Thirty seeds of three searches then take a minute or two, on a few hundred homes.
_USUAL_BUDGET, _FEWEST_GENERATIONS = 2000, 5
_RESERVED = {
    "random_state": Phrase("Each trial has its own seed. Choose how many with --seeds."),
    "search": Phrase(
        "Name each search among the methods, so that it is reported under its own name."
    ),
}


def labelled(methods: Methods) -> dict[str, Method]:
    """Each method by its label."""
    if isinstance(methods, Mapping):
        pairs = list(methods.items())
    else:
        alone = isinstance(methods, str) or hasattr(methods, "fit") or callable(methods)
        listed: list[Any] = [methods] if alone else list(cast(Iterable[Method], methods))
        names = [_name(method) for method in listed]
        # Two files may each call their search the same.
        pairs = [
            (method if isinstance(method, str) and names.count(name) > 1 else name, method)
            for name, method in zip(names, listed, strict=True)
        ]
    if not pairs:
        raise ValueError(tr('Name at least one method, such as ["least-squares", "bp"].'))
    labels = [label for label, _ in pairs]
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise ValueError(
            tr("{label} is there twice. Name it once, or give a dict of labels.", label=twice[0])
        )
    return dict(pairs)


def regressors(methods: Mapping[str, Method], settings: Mapping[str, Any]) -> dict[str, Any]:
    """A fresh regressor for each method, with those of the settings that it has."""
    models = {label: _regressor(method) for label, method in methods.items()}
    for name, value in settings.items():
        if name in _RESERVED:
            raise ValueError(
                tr("{name} cannot be set in a comparison. {why}", name=name, why=_RESERVED[name])
            )
        takers = [model for model in models.values() if name in settings_of(model)]
        if not takers:
            known = sorted({key for model in models.values() for key in settings_of(model)})
            raise ValueError(
                tr(
                    "None of the methods has a setting {name!r}. They have {names:joined ,}.",
                    name=name,
                    names=known,
                )
            )
        for model in takers:
            model.set_params(**{name: value})
    for model in searches_among(models).values():
        check_settings(vars(model), model._requirements)
    return models


def searches_among(models: Mapping[str, BaseEstimator]) -> dict[str, EvolvedBPRegressor]:
    """The networks whose starting weights are searched for."""
    return {label: m for label, m in models.items() if isinstance(m, EvolvedBPRegressor)}


def at_equal_cost(
    methods: Mapping[str, Method],
    settings: Mapping[str, Any],
    budget: int | str | None,
    same_cost: Mapping[str, str],
) -> tuple[dict[str, BaseEstimator], dict[str, str]]:
    """The regressors, restarts among them, and whose cost each is to match.

    Whoever built a search or matched costs has set its cost on purpose, so "auto" leaves it alone.
    """
    if budget not in ("auto", None) and not (isinstance(budget, Integral) and int(budget) > 0):
        raise ValueError(
            tr("budget must be a number of epochs, auto or none; got {budget!r}.", budget=budget)
        )
    models = regressors(methods, settings)
    searches = searches_among(models)
    if isinstance(budget, Integral) and not searches:
        raise ValueError(
            tr("A budget is for searches, and no method is one. Add one, such as ga-bp.")
        )
    by_hand = same_cost or any(hasattr(methods[label], "fit") for label in searches)
    if not searches or budget is None or (budget == "auto" and by_hand):
        return models, dict(same_cost)
    leader, first = next(iter(searches.items()))
    if budget == "auto":
        budget = first.budget or (_usual_budget(first, settings) if len(searches) > 1 else None)
    for model in searches.values():
        model.set_params(budget=budget)
    if RESTARTS in models:
        raise ValueError(
            tr("{label} is the label of the restarts that are added. Use another.", label=RESTARTS)
        )
    shared = BPRegressor().get_params().keys() & first.get_params().keys() - {"budget"}
    models[RESTARTS] = BPRegressor(**{name: getattr(first, name) for name in shared})
    return models, {**same_cost, RESTARTS: same_cost.get(leader, leader)}


def _usual_budget(search: EvolvedBPRegressor, settings: Mapping[str, Any]) -> int:
    generation = search.population * max(search.fitness_epochs, 1)
    if "generations" in settings:
        return generation * (search.generations + 1)
    return max(_USUAL_BUDGET, _FEWEST_GENERATIONS * generation)


def _name(method: Method) -> str:
    if isinstance(method, str):
        return method.rpartition(":")[2]
    return type(method).__name__ if hasattr(method, "fit") else search_name(method)


def _regressor(method: Method) -> BaseEstimator:
    if isinstance(method, str):
        if ":" not in method and not method.endswith(".py"):
            return recipe(method)
        method = load_search(method)
    if callable(method) and not hasattr(method, "fit"):
        return EvolvedBPRegressor(search=method)
    if isinstance(method, type) or not hasattr(method, "get_params"):
        raise ValueError(
            tr(
                "{method!r} is neither a recipe's name, a search nor a scikit-learn regressor.",
                method=method,
            )
        )
    return clone(method)
