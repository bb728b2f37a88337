"""Each exercise runs first, last or only: blank it gets advice, and solved it is correct."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

from housekit import exercises
from housekit.display import Check
from housekit.language import speaking
from publishing.checks import chains, solution_code
from tests.numpy_alone import run_with_numpy_alone

CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
CHECKS = {
    f"{module.name}.{name}": value
    for module in pkgutil.iter_modules(exercises.__path__)
    for name, value in vars(import_module(f"housekit.exercises.{module.name}")).items()
    if isinstance(value, Check)
}


def stages():
    for path in CHAPTERS:
        for number, chain in enumerate(chains(nbformat.read(path, as_version=4)), 1):
            codes = [(cell.source, solution_code(solution)[0]) for cell, solution in chain]
            yield pytest.param(*zip(*codes, strict=True), id=f"{path.stem}-{number}")


def run_last(*earlier, code):
    done = run_with_numpy_alone(
        "import contextlib\n"
        f"with contextlib.redirect_stdout(None): exec({chr(10).join(earlier)!r})\n{code}"
    )
    assert done.stderr == ""
    return set(re.findall(r"^(Not yet\.|Correct\.)", done.stdout, re.MULTILINE))


@pytest.mark.parametrize(("blanks", "solutions"), list(stages()))
def test_an_exercise_needs_only_the_stages_that_it_continues(blanks, solutions):
    for earlier in {blanks[:-1], solutions[:-1]}:
        assert run_last(*earlier, code=blanks[-1]) == {"Not yet."}
    assert run_last(*solutions[:-1], code=solutions[-1]) == {"Correct."}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_every_cell_with_a_check_is_an_exercise_with_a_solution(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    checked = [cell for cell in code if "housekit.exercises" in cell.source]
    assert checked == [chain[-1][0] for chain in chains(notebook)]


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_is_used_has_a_hint_and_rejects_its_own_mistakes(name, capsys):
    check = CHECKS[name]
    assert check.hint
    assert any(f"{name.split('.')[1]}(" in path.read_text(encoding="utf-8") for path in CHAPTERS)
    for advice, mistake in check.mistakes.items():
        check(mistake)
        assert capsys.readouterr().out == f"Not yet. {advice}\n"


@pytest.mark.parametrize("name", CHECKS)
def test_a_hint_and_all_advice_can_be_read_in_chinese(name):
    check = CHECKS[name]
    with speaking("zh"):
        texts = [str(text) for text in (check.hint, *check.mistakes)]
    assert [text for text in texts if not re.search("[\u4e00-\u9fff]", text)] == []


@pytest.mark.parametrize(
    ("name", "answer", "verdict"),
    [
        ("project_network.check_gradient", lambda layers, *_: layers, "下标为 0 的数组。"),
        ("project_genetic_algorithm.check_cross", lambda rows, *_: rows, "0% 的配对发生了交叉。每"),
        ("rivals.check_pack", lambda *_: None, "没有给任何位置打分。随机生成十只狼"),
    ],
)
def test_a_verdict_made_of_parts_is_wholly_chinese(name, answer, verdict, capsys):
    with speaking("zh"):
        CHECKS[name](answer)
    printed = capsys.readouterr().out
    assert verdict in printed
    assert not re.search("[a-z] [a-z]", printed)
