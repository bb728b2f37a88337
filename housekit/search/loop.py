"""Running a search, of whatever form, until its budget is spent."""

import inspect
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from housekit.language import tr
from housekit.models import Array
from housekit.search.forms import SEARCHES, ask_and_tell, is_plain, search_name
from housekit.search.objective import Objective, Stop
from housekit.search.result import SearchResult


def minimise(
    fitness: Callable[[Array], Array],
    search: Any,
    generations: int = 20,
    *,
    genes: int | None = None,
    rng: np.random.Generator | None = None,
    population: int = 10,
    bounds: tuple[Any, Any] = (-3.0, 3.0),
    operators: Mapping[str, Any] | None = None,
    budget: float | None = None,
    cost: Callable[[], float] | None = None,
    improve: Callable[[Array], Array] | None = None,
    enough: Callable[[], bool] | None = None,
    watch: Callable[[float], None] | None = None,
) -> SearchResult:
    """Look for the chromosome with the lowest error. No chromosome is scored twice.

    Args:
        fitness: takes chromosomes as rows, and gives an error for each.
        search: a name such as ``"gwo"``; a plain function of ``(objective, low, high, rng)``; a
            function of ``(genes, rng, population, bounds)`` that starts an ask-and-tell search;
            or such a search itself, which brings its own genes, generator, population and bounds.
        generations: how many follow the starting population, if there is no ``budget``.
        genes: the length of a chromosome. Bounds that are vectors give it too.
        rng: the source of the search's random numbers. None is seeded with 0.
        population: how many chromosomes a generation has. A plain function is given it if it has
            an argument of this name.
        bounds: the lowest and the highest value of a gene. For a plain function each may be a
            vector.
        operators: more keywords for the search.
        budget: end the search when this much is spent, however many generations that takes. A
            plain function that returns sooner is started again.
        cost: gives the total spent so far. None counts the chromosomes scored, which is also the
            least that they can cost.
        improve: rewrites new chromosomes, in the search's own array, before they are scored.
        enough: asked after each generation; true ends the search.
        watch: told t/T after each generation.

    >>> def climb(objective, low, high, rng):
    ...     best = rng.uniform(low, high)
    ...     while True:
    ...         step = best + rng.normal(0, 1 - objective.progress, len(best))
    ...         if objective(step) < objective(best):
    ...             best = step
    >>> result = minimise(lambda w: ((w - 1) ** 2).sum(axis=1), climb, genes=2, budget=500)
    >>> result.name, result.evaluations, result.best.round(1).tolist()
    ('climb', 500, [1.0, 1.0])
    """
    name = search_name(search)
    if isinstance(search, str):
        if search not in SEARCHES:
            raise ValueError(
                tr(
                    "Unknown search {search!r}. Choose from {names:joined ,}.",
                    search=search,
                    names=SEARCHES,
                )
            )
        search = SEARCHES[search]
    if generations < 0 or population < 1 or (budget is not None and budget <= 0):
        raise ValueError(tr("generations must be at least 0, and population and budget above 0."))
    size = population if is_plain(search) else None
    objective = Objective(fitness, name, size, generations, budget, cost, improve, enough, watch)
    rng = rng or np.random.default_rng(0)
    run = _prepared(objective, search, genes, rng, population, bounds, dict(operators or {}))
    try:
        with suppress(Stop):
            before = 0.0
            run()
            while budget and objective.spent > before and not objective.over:
                before = objective.spent
                run()
    except Exception as error:
        raise objective.failure or _blamed(name, error) from error
    if objective.failure:
        raise objective.failure
    if not objective.spent:
        raise ValueError(
            tr(
                "The search {name} returned without scoring anything. Call objective(chromosome) "
                "in it.",
                name=name,
            )
        )
    return objective.result()


def _prepared(
    objective: Objective,
    search: Any,
    genes: int | None,
    rng: np.random.Generator,
    population: int,
    bounds: tuple[Any, Any],
    operators: dict[str, Any],
) -> Callable[[], object]:
    """The search, with all that it needs to run."""
    if hasattr(search, "ask") and not isinstance(search, type):
        return lambda: ask_and_tell(objective, search)
    shape = np.broadcast_shapes(*map(np.shape, bounds), genes or ())
    if len(shape) != 1 or not np.less(*bounds).all():
        raise ValueError(tr("Give genes, and bounds as (low, high) with low < high."))
    objective.genes, signature = shape[0], inspect.signature(search)
    if is_plain(search) and "population" in signature.parameters:
        operators.setdefault("population", population)
    try:
        signature.bind_partial(**operators)
    except TypeError as error:
        raise ValueError(
            tr("The search {name} refused a setting: {error}.", name=objective.name, error=error)
        ) from error
    if is_plain(search):
        low, high = (np.full(shape, bound, float) for bound in bounds)
        return lambda: search(objective, low, high, rng, **operators)
    try:
        started = search(objective.genes, rng, population, bounds, **operators)
        started.ask, started.tell  # noqa: B018 (anything else is refused here)
    except Exception as error:
        raise ValueError(
            tr(
                "{failure} It was called with (genes, rng, population, bounds). If it is a plain "
                "search, name its arguments (objective, low, high, rng).",
                failure=_blamed(objective.name, error),
            )
        ) from error
    return lambda: ask_and_tell(objective, started)


def _blamed(name: str, error: Exception) -> ValueError:
    """The search's own error, with the line of the user's code that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    values = {"name": name, "cause": f"{type(error).__name__}: {error}".rstrip(".。")}
    if not theirs:
        return ValueError(tr("The search {name} failed. {cause}.", **values))
    where = {"line": theirs[0].lineno, "file": Path(theirs[0].filename).name}
    return ValueError(
        tr("The search {name} failed at line {line} of {file}. {cause}.", **values, **where)
    )
