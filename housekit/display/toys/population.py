"""A population crossing a landscape, generation by generation."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from housekit.display.explorer import (
    Axis,
    Buttons,
    Dots,
    Explorer,
    Line,
    Panel,
    Scene,
    Slider,
    Timeline,
)
from housekit.display.toys.curve import Curve
from housekit.display.toys.homes import boston
from housekit.display.toys.landscape import BOUNDS, landscape, prices, relief
from housekit.display.toys.runs import level, seed_control
from housekit.language import tr
from housekit.search import SEARCHES, Search, minimise
from housekit.search.forms import is_plain

POPULATION, GENERATIONS, SEEDS = 20, 30, 8


def _offered(seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    return {"genes": 2, "rng": rng, "population": POPULATION, "bounds": BOUNDS}


def _start(make: Callable[..., Search], seed: int) -> Search:
    """Start a search, with those of the usual arguments that it has a place for."""
    offered, taken = _offered(seed), inspect.signature(make).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in taken.values())
    return make(**{name: value for name, value in offered.items() if takes_all or name in taken})


def population(
    methods: Sequence[str] = ("GA", "CS-AGA", "PSO"),
    first: str | None = None,
    seed: int = 0,
    *,
    searches: Mapping[str, Callable[..., Search]] | None = None,
) -> Explorer:
    """Return the toy in which twenty individuals search :func:`landscape` for its lowest point.

    ``methods`` may hold GA, AGA, CS-AGA, PSO, SSA, GWO and random, with their default settings.
    ``first`` is the one shown first. ``searches`` adds your own, by name: each is a class or a
    function that starts a search, and is given those of ``genes``, ``rng``, ``population`` and
    ``bounds`` that it takes.

    >>> from housekit.search import genetic
    >>> restless = {"restless": lambda rng: genetic(2, rng, mutation_rate=0.9)}
    >>> population(searches=restless).controls[0].values
    ['restless', 'GA', 'CS-AGA', 'PSO']
    """
    own = searches or {}
    if not (methods or own) or not {method.lower() for method in methods} <= set(SEARCHES):
        raise ValueError(
            tr(
                "methods={methods!r}: give a list of some of {names:joined ,}.",
                methods=methods,
                names=SEARCHES,
            )
        )
    if not (isinstance(own, Mapping) and all(map(callable, own.values()))):
        raise ValueError(
            tr(
                "Each seed starts a new search, so name a class or a function: "
                'searches={"mine": MySearch}.'
            )
        )
    makers = dict(own) | {m: SEARCHES[m.lower()] for m in methods if m not in own}
    choice = Buttons("method", tr("Method"), list(makers), first or next(iter(makers)))
    seeds = seed_control(Slider, tr("Seed"), SEEDS, seed)
    homes, generations = boston(), np.arange(GENERATIONS + 1)
    curve, tracts = Curve(homes), homes.dots()
    contours, least = relief()
    first_gene = Axis(tr("gene 1: large step"), *BOUNDS)
    second_gene = Axis(tr("gene 2: small step"), *BOUNDS)
    time = Axis(tr("generation"), 0, GENERATIONS)

    def draw(method: str, seed: int) -> Scene:
        search = makers[method] if is_plain(makers[method]) else _start(makers[method], seed)
        result = minimise(landscape, search, GENERATIONS, **_offered(seed))
        x, y = np.moveaxis(result.populations, -1, 0)
        everyone = result.populations.reshape(-1, 2)
        best = everyone[[result.errors[: t + 1].argmin() for t in generations]]
        crowd = [
            *contours,
            Dots(x.ravel(), y.ravel(), "grey", tr("tried"), size=3, grow=True),
            Dots(best[:, :1], best[:, 1:], "ink", tr("best so far"), size=18, opacity=0.3),
            Dots(x, y, "orange", tr("individuals"), size=7),
        ]
        errors = [
            level(time, least, tr("deepest"), "pink"),
            Line(generations, result.mean_error, "orange", tr("mean"), dashed=True, grow=True),
            Line(generations, result.best_error, "ink", tr("best"), grow=True),
        ]
        fit = [tracts, Line(curve.grid, prices(best, curve.grid), "ink", size=3)]
        panels = [
            Panel(tr("The landscape: bluer is lower"), first_gene, second_gene, crowd, square=True),
            Panel(tr("The error"), time, Axis(homes.label("RMSE"), 5, 9), errors),
            Panel(tr("The best curve"), curve.across, curve.up, fit),
        ]
        readout = homes.readout(
            tr(
                "Generation {t}: the best RMSE so far is {best:price}, and the population's mean "
                "is {mean:price}. Places occupied: {places}."
            ),
            t=generations,
            best=result.best_error,
            mean=result.mean_error,
            places=[len(np.unique(group.round(2), axis=0)) for group in result.populations],
        )
        gap = result.best_error[-1] - least
        verdict = tr("With this seed, {method} ends at the deepest point.", method=method)
        if round(homes.spoken(gap), homes.decimals) > 0:
            verdict = tr(
                "With this seed, {method} ends {gap} above the deepest point.",
                method=method,
                gap=homes.say(gap),
            )
        return Scene(panels, verdict, readout, decided=GENERATIONS)

    controls = [choice, seeds]
    title = (
        tr("Networks search for the deepest valley")
        if own
        else tr("Twenty networks search for the deepest valley")
    )
    return Explorer(
        "population", title, controls, draw, Timeline(tr("Generation"), generations.tolist(), 0)
    )
