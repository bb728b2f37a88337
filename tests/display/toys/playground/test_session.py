"""What the playground's Python answers, against the package's own training."""

import json

import numpy as np
import pytest
from matplotlib.path import Path

from housekit.display import toys
from housekit.display.toys.playground.own_rule import book_step
from housekit.display.toys.playground.session import Session
from housekit.display.toys.playground.setting import CONTROLS
from housekit.models import Network
from housekit.training import Adam, Descent, LevenbergMarquardt, Stopping, train

HEAD = "def step(self, weights, gradient, rate):\n    "


def places(**setting):
    return [control.index(setting.get(control.name, control.start)) for control in CONTROLS]


def after(epochs, changes=None, **setting):
    session = Session()
    reply = session.answer("show", {"places": places(**setting)} | (changes or {}))
    for _ in range(epochs):
        reply = reply if "fault" in reply else session.answer("step", {})
    json.dumps(reply, allow_nan=False)
    return session, reply


@pytest.mark.parametrize(
    ("optimiser", "rule"),
    [
        ("descent", Descent(0.03, 8, penalty=0.001)),
        ("momentum", Descent(0.03, 8, 0.9, penalty=0.001)),
        ("Adam", Adam(0.03, 8, penalty=0.001)),
        ("LM", LevenbergMarquardt(penalty=0.001)),
    ],
)
def test_each_optimiser_takes_the_steps_of_train(optimiser, rule):
    setting = {"learning_rate": 0.03, "batch_size": 8, "penalty": 0.001, "seed": 4, "homes": 100}
    race = after(4, optimiser=optimiser, layers=3, units=2, activation="sigmoid", **setting)[0].race
    network, rng, market = Network(2, (2, 2, 2), "sigmoid"), np.random.default_rng(4), race.market
    start, stopping = network.initial(rng), Stopping(4, patience=None)
    history = train(
        network, start, market.X, market.y, rule, stopping, rng, validation=market.validation
    )
    assert race.learner.loss == history.loss.tolist()
    assert race.learner.validation_loss == history.validation_loss.tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(25))
def test_a_random_setting_draws_finite_numbers(seed):
    rng = np.random.default_rng(seed)
    setting = {c.name: c.values[rng.integers(len(c.values))] for c in CONTROLS}
    rows = rng.normal(size=(12, rng.integers(2, 4))) * 10.0 ** rng.integers(-6, 12)
    table = "\n".join("\t".join(map(str, row)) for row in rows)
    session, reply = after(2, {"table": table}, **setting)
    assert "fault" not in reply
    assert not {"nan", "inf"} & set(session.race.scene().words(0).split())


def test_the_map_and_the_units_are_shaded_by_the_networks_outputs():
    race = after(5)[0].race
    market, learner = race.market, race.learner
    prices = market.prices(learner.network.predict(learner.weights, market.X))
    levels = np.percentile(market.homes.y, [6, 15, 25, 35, 45, 55, 65, 76, 87, 95])

    def shade_at(panel, points):
        inside = np.zeros((11, len(points)), bool)
        for k, area in enumerate([m for m in panel.marks if m.kind == "area"][:11]):
            outline = np.column_stack([area.x, area.y])
            for ring in np.split(outline, np.flatnonzero(np.isnan(area.x))):
                if len(ring := ring[~np.isnan(ring[:, 0])]):
                    inside[k] ^= Path(ring).contains_points(points)
        return inside.argmax(axis=0)

    large, diagram, _ = race.scene().panels
    drawn = shade_at(large, market.training[:, :2])
    assert np.mean(drawn == np.searchsorted(levels, prices)) > 0.9

    # The middle of each unit's square stands for the middle of the map.
    frames = next(m for m in reversed(diagram.marks) if m.kind == "line")
    middles = np.column_stack([frames.x, frames.y]).reshape(-1, 6, 2)[:, :4].mean(axis=1)
    centre = market.grid(3)[1][4:5]
    (_, *hidden), _ = learner.network.forward(learner.network.layers(learner.weights), centre)
    expected = np.searchsorted(np.linspace(-0.9, 0.9, 10), np.hstack(hidden)[0])
    assert shade_at(diagram, middles[2:-1]).tolist() == expected.tolist()


def test_edits_reach_only_the_training_homes_and_the_run_goes_on():
    session, _ = after(2, data="curve", homes=10)
    market = session.race.market
    before, held_out = market.training.copy(), market.validation[1].copy()
    place = [float(market.across.share(before[3, 0])), float(market.up.share(before[3, 1]))]
    session.answer("step", {"edits": [{"from": place, "to": [0, 1]}, {"to": [1, 0], "price": 0}]})
    corners = [[market.across.low, market.up.high], [market.across.high, market.up.low]]
    np.testing.assert_allclose(market.training[[3, 10]], corners)
    np.testing.assert_array_equal(market.validation[1], held_out)
    assert session.race.learner.epoch == 3
    session.answer("show", {"edits": []})
    np.testing.assert_array_equal(market.training, before)


def test_the_unedited_rule_is_momentum_and_an_edit_leaves_its_rival_alone():
    same = after(2, {"rule": book_step()}, optimiser="momentum")[0].race
    assert same.learner.loss == same.rival.loss
    assert "level with momentum" in same.scene().verdict
    code = HEAD + "weights -= rate * gradient\n    return weights"
    edited = after(2, {"rule": code}, optimiser="momentum")[0].race
    assert edited.rival.loss == same.rival.loss
    assert edited.learner.loss == after(2, optimiser="descent")[0].race.learner.loss


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("def step(:", "SyntaxError"),
        ("x = 1", "Keep the first line"),
        (HEAD + "return weights - speed", "Line 2: NameError"),
        (HEAD + "pass", "must return the new weights"),
        (HEAD + "raise SystemExit", "SystemExit"),
    ],
)
def test_a_broken_rule_is_reported(code, shown):
    _, reply = after(1, {"rule": code})
    assert reply["fault"] == "rule" and shown in reply["text"]


@pytest.mark.parametrize(
    ("setting", "opening"),
    [
        ({"optimiser": "descent", "learning_rate": 3}, "Diverged"),
        ({"learning_rate": 3}, "Thrashing"),
        ({"data": "curve", "homes": 10}, "Overfitting"),
        ({}, "The held-back error is"),
    ],
)
def test_a_failure_is_named(setting, opening):
    scene = toys.playground(**setting).scene()
    assert scene.verdict.startswith(opening) and scene.alarm == bool(setting)
