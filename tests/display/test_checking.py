import re

import numpy as np
import pytest

from housekit.display import Check
from housekit.language import Phrase, speaking


def gradient(e, x):
    return 2 * np.array([np.mean(e * x), np.mean(e)])


CHECK = Check(
    gradient,
    cases=[(np.array([1.0, 2.0, 6.0]), np.array([1.0, 0.0, 2.0])), (np.ones(2), np.ones(2))],
    mistakes={"The bias comes last.": lambda e, x: gradient(e, x)[::-1]},
    hint="Average over the homes.",
)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda e, x: ..., "There is no answer"),
        (lambda e, x: None, "There is no answer"),
        (lambda e, x: (..., ...), "There is no answer"),
        (lambda e, x: 1 / 0, "raised ZeroDivisionError"),
        (lambda e, x: "two", "but yours is 'two'"),
        (lambda e, x: 1.0, "shape (2,), but yours is a single number"),
        (lambda e, x: gradient(e, x)[:, None], "but yours is an array of shape (2, 1)"),
        (lambda e, x: gradient(e, x) * np.nan, "NaN"),
        (lambda e, x: gradient(e, x)[::-1], "The bias comes last."),
        (lambda e, x: -gradient(e, x), "sign is wrong"),
        (lambda e, x: gradient(e, x) / 2, "missing factor of 2"),
        (lambda e, x: gradient(e, x) * len(e), "out by the same factor. Average over"),
        (lambda e, x: gradient(e, x) + np.array([0, 1]), "1 of 2 entries, starting with entry [1]"),
        (lambda e, x: [26 / 3, 6], "Wrong in 2 of 2"),
        (np.zeros(2), "Pass the function itself"),
    ],
)
def test_a_wrong_answer_is_told_why(answer, advice, capsys):
    CHECK(answer)
    verdict = capsys.readouterr().out
    assert verdict.startswith("Not yet.") and advice in verdict
    with pytest.raises(AssertionError):
        CHECK(answer, strict=True)


def test_an_error_is_traced_to_the_readers_own_line_and_its_shapes(capsys):
    def joined(e, table):
        return np.vstack([table, e.T])

    CHECK(lambda e, x: joined(e, np.ones((4, 2))))
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  in the line: return np.vstack([table, e.T])",
        "  table has shape (4, 2)",
        "  e has shape (3,)",
    ]


def test_a_caret_is_told_how_to_write_a_power(capsys):
    CHECK(lambda e, x: e ^ 2)
    assert "written **, not ^" in capsys.readouterr().out


def test_an_error_outside_the_readers_lines_names_none(capsys):
    CHECK(lambda e: e)
    assert capsys.readouterr().out.endswith("but 2 were given\n")


def test_an_answer_that_changes_its_arguments_spoils_nothing(capsys):
    CHECK(lambda e, x: e.fill(0))
    CHECK(lambda e, x: [2 * (e @ x) / len(e), 2 * e.mean()], strict=True)
    assert capsys.readouterr().out.endswith("Correct.\n")
    assert CHECK.cases[0][0].tolist() == [1, 2, 6]


def test_a_number_worked_by_hand_is_not_given_away(capsys):
    check = Check(0.35, rtol=0.01)
    check(0.351)
    check(0.4)
    assert capsys.readouterr().out == "Correct.\nNot yet. Your answer, 0.4, is too high.\n"


def test_no_verdict_and_no_repr_holds_a_number_of_the_answer(capsys):
    check = Check([115.87, 7.3], hint="Find the residuals.")
    for answer in ([0, 0], [1, 1], [11.587, 0.73], [115.87, 0], 5):
        check(answer)
    assert not re.search(r"115|7\.3|0\.1\b", capsys.readouterr().out + repr(check))


def test_a_check_needs_a_case():
    with pytest.raises(ValueError, match="no cases"):
        Check(gradient, cases=[])


def test_verdicts_and_advice_are_given_in_the_language_of_the_moment(capsys):
    advice = Phrase("The size is right but the sign is wrong.")
    check = Check(2.0, mistakes={advice: 7.0}, hint=advice)
    with speaking("zh"):
        for answer in (2.0, 7.0, -2.0, 3.0):
            check(answer)
        with pytest.raises(AssertionError, match="符号反了"):
            check(7.0, strict=True)
    assert capsys.readouterr().out.splitlines() == [
        "正确。",
        *["还不对。大小对了，但符号反了。"] * 2,
        "还不对。你的答案 3 偏大。大小对了，但符号反了。",
    ]
