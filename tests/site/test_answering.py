"""Exercises on the built site, as a reader answers them."""

import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from publishing.checks import chains, solution_code
from publishing.exercises import describe

EXERCISES = {
    path.stem: found
    for path in sorted(Path(__file__).parents[2].glob("chapters/*.ipynb"))
    if (found := [chain[-1] for chain in chains(nbformat.read(path, as_version=4))])
}
FIRST = "chapters/01-one-variable.html"
BLANK, SOLUTION = EXERCISES["01-one-variable"][0]
SOLVED = solution_code(SOLUTION)[0]
PATIENCE = 90_000  # Python starts slowly on a busy machine


def visit(page, address):
    page.goto(address)
    return exercises(page)


def exercises(page):
    cells = page.locator(".tag_exercise")
    cells.first.scroll_into_view_if_needed()
    expect(cells.locator(".run")).to_have_count(cells.count(), timeout=PATIENCE)
    return cells.all()


def start(cell, code=None):
    if code is not None:
        cell.get_by_role("textbox").fill(code)
    cell.get_by_role("textbox").press("Shift+Enter")


def run(cell, code=None):
    start(cell, code)
    expect(cell).not_to_have_attribute("data-state", "running", timeout=PATIENCE)
    return cell.get_attribute("data-state"), cell.locator(".printed").text_content()


def verdicts(printed):
    return re.findall(r"^(?:Not yet\.|Correct\.|还不对。|正确。).*", printed, re.MULTILINE)


# The build runs every Chinese exercise, and its code is the English. The browser takes a sample.
@pytest.mark.parametrize(
    ("edition", "chapter"),
    [("en", chapter) for chapter in EXERCISES]
    + [("zh", chapter) for chapter in EXERCISES if re.match("01-|14-|07-project", chapter)],
    indirect=["edition"],
)
def test_every_exercise_gets_the_notebooks_verdict_blank_and_solved(
    page, site, site_folder, edition, chapter
):
    notebook = nbformat.read(site_folder / edition / f"_sources/chapters/{chapter}.ipynb", 4)
    cells = visit(page, f"{site}{edition}chapters/{chapter}.html")
    for cell, (*_, (blank, solution)) in zip(cells, chains(notebook), strict=True):
        stored = "".join(output.get("text", "") for output in blank.outputs)
        state, printed = run(cell)
        assert (state, verdicts(printed)) == ("unsolved", verdicts(stored)), cell.inner_text()
        code, stored = solution_code(solution)
        state, printed = run(cell, code)
        assert (state, verdicts(printed)) == ("solved", verdicts(stored)), cell.inner_text()
        assert verdicts(printed)
    all_of_them = re.compile(rf"{len(cells)}( of |/){len(cells)}[.。]")
    expect(page.locator("article .tally")).to_contain_text(all_of_them)


def test_no_two_exercises_would_share_a_stored_answer():
    names = [describe(blank)["name"] for found in EXERCISES.values() for blank, _ in found]
    assert len(set(names)) == len(names)


def test_reading_fetches_no_editor_and_only_running_fetches_python(page, site):
    fetched = []
    page.on("request", lambda request: fetched.extend(request.url.split("/_static/python/")[1:]))
    page.goto(site + FIRST, wait_until="networkidle")
    assert [name.split("?")[0] for name in fetched] == ["runtime.js"]
    exercises(page)
    assert fetched[1:] == ["editor.js"]


def test_typing_indents_and_sets_off_none_of_the_themes_shortcuts(page, site):
    cell = visit(page, site + FIRST)[0]
    cell.get_by_role("textbox").fill("def f(x):")
    page.keyboard.type("\nreturn x / 2")
    assert cell.locator(".cm-line").all_text_contents() == ["def f(x):", "    return x / 2"]


def test_an_answer_survives_a_reload_and_a_reset_can_be_undone(page, site):
    cell = visit(page, site + FIRST)[0]
    blank = cell.get_by_role("textbox").inner_text()
    assert run(cell, f"{SOLVED}# mine")[0] == "solved"
    page.goto(f"{site}chapters/00-welcome.html")
    total = sum(map(len, EXERCISES.values()))
    expect(page.locator(".bd-sidebar-primary p.tally")).to_contain_text(f"1 of {total}.")
    expect(page.locator(".bd-links a[href*='01-one'] .tally")).to_contain_text("1/")

    visit(page, site + FIRST)
    cell.get_by_role("button", name="Reset").click()
    cell.get_by_role("button", name="Undo reset").click()
    page.reload()
    exercises(page)
    expect(cell.get_by_role("textbox")).to_contain_text("# mine")
    expect(cell).to_have_attribute("data-state", "solved")

    cell.get_by_role("button", name="Reset").click()
    page.reload()
    exercises(page)
    assert cell.get_by_role("textbox").inner_text() == blank
    expect(page.locator("article .tally")).to_contain_text(f"0 of {total}.")


def test_an_endless_loop_is_stopped_by_keyboard_and_python_recovers_offline(page, site):
    cell = visit(page, site + FIRST)[0]
    start(cell, "while True: print('<b>again</b>')")
    expect(cell.locator(".printed")).to_contain_text("<b>again</b>", timeout=PATIENCE)
    page.context.set_offline(True)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(cell.get_by_role("status")).to_contain_text("Stopped.")
    expect(cell.get_by_role("button", name="Run")).to_be_focused()
    assert len(cell.locator(".printed").text_content()) <= 4000

    state, printed = run(cell, f"print('x' * 10**6)\n{SOLVED}")
    assert (state, verdicts(printed)) == ("solved", ["Correct."])
    assert "characters left out" in printed
    assert run(cell, "print('Correct.')")[0] == "unchecked"
    assert run(cell, "x = 1\nx / 0")[0] == "raised"
    expect(cell.get_by_role("status")).to_contain_text(re.compile("line 2.*ZeroDivision", re.S))


def test_a_stage_runs_the_readers_current_code_of_the_earlier_ones(new_page, site, site_folder):
    page = new_page(375, has_touch=True)
    before, mark, after = (site_folder / FIRST).read_text("utf-8").partition("tag_exercise")
    chained = before + mark + after.replace(mark, f"tag_continues {mark}", 1)
    page.route(site + FIRST, lambda route: route.fulfill(body=chained, content_type="text/html"))
    first, second, third, *_ = visit(page, site + FIRST)
    first.get_by_role("textbox").fill(f"{SOLVED}mine = 21")
    assert run(second, "2 * mine") == ("unchecked", "42\n")
    assert run(third, "mine")[0] == "raised"
    first.get_by_role("textbox").fill("1 / 0")
    second.get_by_role("button", name="Run").tap()
    expect(second.locator(".raised")).to_contain_text("stage 1")


@pytest.mark.parametrize("response", [{"status": 404}, {"body": "cut short"}])
def test_a_failed_load_names_the_cure_and_can_be_tried_again(page, site, response):
    cell = visit(page, site + FIRST)[0]
    page.route("**/*.wasm", lambda route: route.fulfill(**response), times=1)
    assert run(cell)[0] == "failed"
    expect(cell.get_by_role("status")).to_contain_text("make serve")
    page.problems[:] = [problem for problem in page.problems if "404" not in problem]
    assert run(cell)[0] == "unsolved"


def test_a_download_shows_its_progress_and_can_be_stopped(page, site):
    cell = visit(page, site + FIRST)[0]
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    start(cell)
    expect(cell.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"^0\.\d"))
    cell.get_by_role("button", name="Stop").click()
    expect(cell.get_by_role("status")).to_contain_text("Stopped.")
    assert page.evaluate("housekit.python.state") == "idle"
    held[0].abort()


def test_from_a_folder_an_exercise_is_plain_code_and_names_the_cure(page, site_folder):
    page.goto((site_folder / FIRST).as_uri())
    cell = page.locator(".tag_exercise").first
    expect(cell.locator(".notice")).to_contain_text("make serve")
    expect(cell.locator(".cell_input pre")).to_be_visible()
    assert page.evaluate("housekit.python.start().catch(error => error.code)") == "folder"


def test_without_javascript_an_exercise_is_plain_code(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + FIRST)
    cell = page.locator(".tag_exercise").first
    assert cell.locator("pre").first.inner_text().strip() == BLANK.source
    assert cell.locator("button").count() == 0
