"""The toys in Chinese: other words, but the same numbers, values and links."""

import json
import re

import numpy as np
import pytest

from housekit.display import toys
from housekit.display.explorer import Axis, Buttons
from housekit.display.explorer.lettering import width, wrapped
from housekit.display.explorer.packing import pack, plan
from housekit.display.toys.playground.own_rule import book_step, own_rule
from housekit.language import speaking
from housekit.studies import recorded
from housekit.studies.forecasts import FORECASTS

NAMES = sorted(set(toys.__all__) - {"landscape"})
SYMBOLS = {"tanh", "relu", "sigmoid", "wx", "ga", "bp", "cs", "aga"}


def made(name, language):
    with speaking(language):
        arguments = (recorded("evolution-paper"), "ga-bp", "cs-aga-bp") * (name == "seed_picker")
        toy = getattr(toys, name)(*arguments)
        return json.loads(json.dumps(plan(toy) | pack([toy.scene()], toy.frames)))


def is_numbers(part):
    return isinstance(part, list) and [type(each) for each in part] == [int, str]


def words(part):
    if isinstance(part, dict):
        part = [value for key, value in part.items() if key in ("title", "label", "texts")]
    if isinstance(part, list) and not is_numbers(part):
        return " ".join(words(each) for each in part if each not in ("linear", "log", "count"))
    return part if isinstance(part, str) else ""


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_toy_changes_all_its_words_and_nothing_else(name):
    english, chinese = made(name, "en"), made(name, "zh")
    shown = words([chinese, chinese["time"], chinese["controls"], chinese["pool"]])
    assert set(re.findall(r"\b[a-z]{2,}\b", shown, re.ASCII)) <= SYMBOLS
    assert [c["links"] for c in chinese["controls"]] == [c["texts"] for c in english["controls"]]
    assert [*filter(is_numbers, chinese["pool"])] == [*filter(is_numbers, english["pool"])]


def test_a_link_names_a_string_by_itself_whatever_is_shown():
    assert Buttons("model", "模型", ["look-up"], "look-up", ["查表"]).links == ["look-up"]


def test_a_refusal_lists_the_values_as_they_are_typed():
    with speaking("zh"), pytest.raises(ValueError) as refusal:
        toys.forecasts(method="漂移法")
    assert f"请从 {'、'.join(FORECASTS)} 中选择" in str(refusal.value)


def test_the_scripts_and_the_rule_to_edit_are_translated():
    with speaking("zh"):
        page, widget, rule = toys.playground().html(), toys.largest_home().widget(), book_step()
    assert 'tr("播放")' in widget._esm and 'tr("撤销")' in page
    assert 'tr("Play")' in toys.largest_home().widget()._esm
    assert "更新一步之后的权重" in rule
    assert own_rule(rule)(0.25).step(np.ones(1), np.ones(1), 0.25) == [0.75]


def test_large_ticks_count_in_wan():
    with speaking("zh"):
        assert Axis("", 0, 600_000).labelled_ticks()[-1] == (1, "60万")


def test_chinese_is_wrapped_at_half_as_many_characters():
    lines = wrapped("学习率" * 10, 20).splitlines()
    assert [width(line) for line in lines] == [20] * 3 and "".join(lines) == "学习率" * 10
