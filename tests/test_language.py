"""Choosing a language, messages in it, and the rewording of code."""

import json
import pickle

import pytest

from housekit.language import Phrase, current, on_lines, quoted, speaking
from housekit.language.code import reword_python, reword_script


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "zh_CN:en"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "HOUSEKIT_LANG": "en"}, "en"),
        ({"LANG": "C", "HOUSEKIT_LANG": "zh"}, "zh"),
        ({}, "zh"),
    ],
)
def test_the_system_chooses_unless_it_is_overruled(monkeypatch, variables, language):
    monkeypatch.setattr("locale.setlocale", lambda _: "Chinese (Simplified)_China.936")
    for name in ("HOUSEKIT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert current() == language


def test_lists_are_written_in_the_way_of_each_language():
    assert (on_lines([4, 9]), quoted("ab")) == ("lines 4, 9", "'a', 'b'")
    with speaking("zh"):
        assert (on_lines([4, 9]), quoted("ab")) == ("第 4、9 行", "“a”、“b”")


def test_a_phrase_is_stored_in_english_and_shown_in_chinese():
    with speaking("zh"):
        phrase = pickle.loads(pickle.dumps(Phrase("line {number}", number=4)))
        assert json.dumps({phrase: phrase}) == '{"line 4": "line 4"}'
        assert str(phrase) == f"{phrase}" == "第 4 行"
    assert str(phrase) == "line 4"


def test_reworded_python_computes_the_same_in_other_words():
    code = """
def f(万):
    'One.'
    # two
    # three
    rows = {"key": 万}  # four
    return (f"{{a}} {rows['key']:>{万}} " "then" f" {'yes'!r}")
"""
    words = {
        "One.": "一。\n\n还有。",
        "two three": "二三",
        "four": "四",
        "key": "键",
        "yes": "是",
        "{a} {rows['key']:>{万}} then {'yes'!r}": "{'yes'!r} \"先\" {a} {rows['key']:>{万}}",
    }
    names = {}
    exec(reworded := reword_python(code, lambda text, _: words[text]), names)
    assert names["f"](3) == "'是' \"先\" {a}   3"
    assert names["f"].__doc__.split() == ["一。", "还有。"]
    assert '    # 二三\n    rows = {"键": 万}  # 四\n' in reworded
    assert reword_python(code, lambda text, _: text) == code


def test_only_a_scripts_messages_are_reworded():
    script = 'str("a"); tr("a \\"b\\" {c}", { c }); say("a")'
    assert reword_script(script, str.upper) == 'str("a"); tr("A \\"B\\" {C}", { c }); say("a")'
