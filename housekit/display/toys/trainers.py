"""Trainers racing from the same starting weights."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import cycle

import numpy as np

from housekit.display.explorer import (
    Axis,
    Buttons,
    Explorer,
    Line,
    Mark,
    Panel,
    Readout,
    Scene,
    Timeline,
)
from housekit.display.toys.curve import MOST, Curve
from housekit.display.toys.homes import Columns, Homes, boston, own_homes
from housekit.display.toys.runs import Run, level, rate_slider, seed_control, spread_epochs
from housekit.language import Phrase, tr
from housekit.models import Network, mse
from housekit.training import (
    Adam,
    Adaptive,
    Descent,
    DivergenceError,
    LevenbergMarquardt,
    Rule,
    Stopping,
    train,
)

Entrant = Rule | Callable[[float], Rule]
EPOCHS = 100
# Each trainer's colour, and whether its line is dashed.
_LOOKS = {
    "descent": ("orange", False),
    "momentum": ("green", True),
    "adaptive": ("pink", True),
    "Adam": ("blue", False),
    "LM": ("ink", False),
}
_SPARE_LOOKS = [("red", False), ("red", True), ("grey", False), ("ink", True), ("blue", True)]
_MODEL = Network(inputs=1, hidden=(5,))


def _heats(
    curve: Curve, seed: int, rates: list[float], own: Mapping[str, Entrant]
) -> dict[str, list[Run]]:
    """Return each trainer's run at each rate."""
    start, unit = _MODEL.initial(np.random.default_rng(seed)), curve.homes.spread
    fit = partial(train, _MODEL, X=curve.X, y=curve.y, stopping=Stopping(EPOCHS))

    def alone(rule: Rule) -> Run:
        if not isinstance(rule, Rule):
            raise ValueError(
                tr("{name} is not a rule: give it an epoch method.", name=type(rule).__name__)
            )
        # A reader's rule may change the weights in place, or misreport its loss.
        seen: list[np.ndarray] = []
        try:
            fit(start.copy(), rule=rule, watch=lambda run: seen.append(run.weights.copy()))
        except DivergenceError:
            seen.append(np.full_like(start, np.nan))
        # A trainer that has nothing left to gain stops early, and then stays where it is.
        path = np.array(seen)[np.minimum(np.arange(EPOCHS + 1), len(seen) - 1)]
        return Run.of(path, mse(_MODEL.predict(path, curve.X), curve.y), unit)

    def in_turn(entrant: Entrant) -> list[Run]:
        if callable(entrant):
            return [alone(entrant(rate)) for rate in rates]
        return [alone(entrant)] * len(rates)

    def together(rule: Rule) -> list[Run]:
        history = fit(np.tile(start, (len(rates), 1)), rule=rule, keep_path=True)
        runs = zip(history.path.swapaxes(0, 1), history.loss.T, strict=True)
        return [Run.of(path, loss, unit) for path, loss in runs]

    column = np.array(rates)[:, None]
    return {
        Phrase("descent"): together(Descent(column)),
        Phrase("momentum"): together(Descent(column, momentum=0.9)),
        Phrase("adaptive"): in_turn(Adaptive),
        "Adam": together(Adam(column)),
        "LM": in_turn(LevenbergMarquardt()),
        **{name: in_turn(entrant) for name, entrant in own.items()},
    }


def _standings(runs: dict[str, Run], finish: float, homes: Homes) -> str:
    lost = [name for name, run in runs.items() if run.lost is not None]
    home = {
        name: int(np.argmax(run.rmse <= finish))
        for name, run in runs.items()
        if name not in lost and run.rmse.min() <= finish
    }
    groups = {
        tr("Epochs to reach {error}", error=homes.say(finish)): [
            f"{name} {home[name]}" for name in sorted(home, key=home.__getitem__)
        ],
        tr("Not within {epochs}", epochs=EPOCHS): [
            name for name in runs if name not in [*home, *lost]
        ],
        tr("Diverged"): lost,
    }
    return "".join(
        tr("{heading}: {names:joined ,}. ", heading=head, names=names)
        for head, names in groups.items()
        if names
    ).strip()


def _readout(runs: dict[str, Run], shown: np.ndarray, homes: Homes, fixed: list[str]) -> Readout:
    lost = {j: run.last_frame(shown) for j, run in enumerate(runs.values()) if run.lost is not None}

    sentence = tr("RMSE at epoch {epoch}: {errors}. {remarks}")
    if homes.word:
        sentence = tr("RMSE in {unit} at epoch {epoch}: {errors}. {remarks}")

    def wording(frame: int) -> str:
        errors = (
            f"{{name{j}}} "
            + (tr("diverged") if lost.get(j, np.inf) <= frame else f"{{rmse{j}:{homes.decimals}}}")
            for j in range(len(runs))
        )
        return sentence.replace("{errors}", tr("{items:joined ;}", items=errors))

    return Readout(
        {frame: wording(frame) for frame in (0, *lost.values())},
        unit=homes.word.strip(),
        epoch=shown,
        remarks=tr("Levenberg-Marquardt (LM) has no learning rate, and its epochs cost the most.")
        + "".join(tr(" The slider does not change {name}.", name=name) for name in fixed),
        **{f"name{j}": name for j, name in enumerate(runs)},
        **{f"rmse{j}": homes.spoken(run.rmse[shown]) for j, run in enumerate(runs.values())},
    )


def trainers(
    learning_rate: float = 0.03,
    seed: int = 0,
    *,
    rules: Mapping[str, Entrant] | None = None,
    x: Columns = None,
    y: Columns = None,
    unit: str = "",
) -> Explorer:
    """Return the toy in which five trainers fit a 1-5-1 network to Boston's LSTAT and price.

    Or they fit your own ``x`` and ``y``. The finish is a little above the error at which
    Levenberg-Marquardt ends from seed 0. ``rules`` adds your own to the race, by name: each is a
    rule, or a class or function that makes one from the slider's learning rate.

    >>> heavy = {"heavy": lambda rate: Descent(rate, momentum=0.99)}
    >>> "heavy" in trainers(rules=heavy).scene().verdict
    True
    """
    own = rules or {}
    if not isinstance(own, Mapping) or set(own) & set(_LOOKS):
        raise ValueError(
            tr('Give each rule a name that is not yet in the race: rules={"mine": Mine}.')
        )
    rates = rate_slider(0.001, 1, learning_rate, per_decade=4)
    seeds = seed_control(Buttons, tr("Start (seed)"), 3, seed)
    homes = own_homes(x, y, unit, MOST) or boston()
    curve, shown, dots = Curve(homes), spread_epochs(EPOCHS, 22), homes.dots("grey")
    heats = {start: _heats(curve, start, list(rates.values), own) for start in seeds.values}
    step = homes.tolerance
    finish = step * max(np.ceil(1.05 * heats[0]["LM"][0].rmse[-1] / step), 1)
    curves = [run.rmse for heat in heats.values() for runs in heat.values() for run in runs]
    time, up = Axis(tr("epoch"), 0, EPOCHS, "count"), curve.error_axis(curves)
    looks = _LOOKS | dict(zip(own, cycle(_SPARE_LOOKS)))
    fixed = [name for name, entrant in own.items() if not callable(entrant)]

    def draw(learning_rate: float, seed: int) -> Scene:
        runs = {name: heat[rates.index(learning_rate)] for name, heat in heats[seed].items()}
        fits: list[Mark] = [dots]
        errors: list[Mark] = [level(time, finish, tr("finish"))]
        for name, run in runs.items():
            colour, dashed = looks[name]
            prices = curve.prices(_MODEL.predict(run.path[shown], curve.inputs(curve.grid)))
            if run.lost is not None:
                prices[run.last_frame(shown) :] = np.nan
            fits.append(Line(curve.grid, prices, colour, dashed=dashed))
            errors.append(Line(shown, run.rmse[shown], colour, name, dashed=dashed, grow=True))
        panels = [
            Panel(tr("The race"), time, up, errors),
            Panel(tr("The fits"), curve.across, curve.up, fits),
        ]
        verdict, readout = _standings(runs, finish, homes), _readout(runs, shown, homes, fixed)
        alarm = any(run.lost is not None for run in runs.values())
        return Scene(panels, verdict, readout, alarm, len(shown) - 1)

    title = tr("{count} trainers, one starting point", count=len(looks))
    title = homes.title(title if own else tr("Five trainers, one starting point"))
    return Explorer("trainers", title, [rates, seeds], draw, Timeline(tr("Epoch"), shown.tolist()))
