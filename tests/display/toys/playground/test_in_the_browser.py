"""The playground as a reader uses it: on the built site, and in JupyterLab."""

import json
import re

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from housekit.display.toys.playground.market import Market, book_homes
from housekit.models import Network
from housekit.training import Adam, Stopping, train

PAGE = "chapters/playground.html"
PATIENCE = 90_000
HEAD = "def step(self, weights, gradient, rate):\n    "
ENDLESS = HEAD + "while True: pass"
TABLE = "<b>area</b>\tprice\n" + "".join(f"{50 + n}\t{7700 + n * n}\n" for n in range(20))
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"


class Reader:
    def __init__(self, page, address):
        self.page, self.toy = page, page.locator(".hk-playground")
        page.set_default_timeout(PATIENCE)
        page.goto(address)

    def press(self, name):
        self.toy.get_by_role("button", name=name, exact=True).click()

    def menu(self, name):
        return self.toy.get_by_role("combobox", name=name, exact=True)

    def sees(self, part, text):
        expect(self.toy.locator(part)).to_contain_text(text, timeout=PATIENCE)

    def races(self, code):
        self.toy.get_by_role("textbox", name="Your step rule").fill(code)
        self.press("Race")

    def python_has(self, expression):
        code = "from housekit.display.toys.playground.session import answer\nimport numpy\n"
        code += f"race = answer.__self__.race\nprint(numpy.asarray({expression}).tolist())"
        return json.loads(self.page.evaluate("c => housekit.python.run(c)", code)["output"])


def test_a_link_trains_as_the_package_does_and_a_reader_races_their_own_rule(page, site):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    link = "?playground.units=3&playground.seed=5&playground.rule=1/0"
    reader = Reader(page, site + PAGE + link)
    reader.sees(".hk-message", "Press Play")
    assert not [address for address in fetched if re.search(r"\.(wasm|whl|zip)$", address)]
    reader.press("Play")
    reader.sees(".hk-readout", re.compile(r"Epoch \d\d:"))
    reader.press("Pause")
    losses = reader.python_has("race.learner.loss")
    market, network, rng = (
        Market(*book_homes("map"), None),
        Network(2, (3, 3)),
        np.random.default_rng(5),
    )
    stopping = Stopping(len(losses) - 1)
    native = train(network, network.initial(rng), market.X, market.y, Adam(0.01, 32), stopping, rng)
    np.testing.assert_allclose(losses, native.loss, rtol=1e-8)
    reader.sees(".hk-readout", f"{round(1000 * market.rmse(native.loss[-1]), -2):,.0f} dollars in")
    reader.press("Restart")
    reader.sees(".hk-readout", "Epoch 0:")
    reader.press("Step")
    reader.sees(".hk-readout", "Epoch 1:")

    page.get_by_text("Write your own step rule").first.click()
    page.locator(".hk-editor .cm-content").wait_for()
    reader.races(HEAD + "return weights")
    reader.sees(".hk-verdict", "your rule is behind Adam")
    assert set(reader.python_has("race.learner.loss")) == {losses[0]}
    reader.races(HEAD + "return weights - speed")
    reader.sees(".hk-fault >> nth=1", "Line 2: NameError")
    reader.races(ENDLESS)
    reader.press("Stop")
    reader.sees(".hk-message", "Stopped")
    reader.menu("Optimiser").select_option("descent")
    reader.menu("Learning rate").select_option("3")
    reader.press("Play")
    reader.sees(".hk-verdict", "Lower the learning rate")
    expect(reader.toy.get_by_role("button", name="Play")).to_be_visible()
    reader.sees(".hk-editor", "while True")
    page.wait_for_url(re.compile("learning_rate=3"))
    page.reload()
    expect(reader.menu("Optimiser")).to_have_value("descent")
    expect(reader.menu("Neurons")).to_have_value("3")


def test_on_a_phone_a_reader_pastes_homes_and_moves_them_by_touch_and_by_keys(new_page, site):
    page = new_page(375, has_touch=True, color_scheme="dark", reduced_motion="reduce")
    page.set_viewport_size({"width": 375, "height": 667})
    reader = Reader(page, site + PAGE)
    plot, play = page.locator(".hk-panel > svg").first, page.get_by_role("button", name="Play")
    play.evaluate("button => button.parentNode.scrollIntoView()")
    expect(plot).to_be_in_viewport(ratio=1)
    expect(play).to_be_in_viewport(ratio=1)

    page.get_by_text("Paste your own homes").tap()
    page.get_by_label("Your columns").fill(TABLE + "70\tsold\n")
    reader.press("Learn these")
    reader.sees(".hk-fault >> nth=0", "Row 22 has “sold”")
    page.get_by_label("Your columns").fill(TABLE)
    reader.press("Learn these")
    reader.sees(".hk-panel >> nth=0", "<b>area</b>")
    reader.press("Pause")
    page.wait_for_url(re.compile("data=yours"))
    assert not re.search("area|7700", page.url)

    def edited(count, *shares):
        halos = plot.locator("path[style*='--hk-green']").last
        expect(halos).to_have_attribute("d", re.compile(f"^(M[^M]+){{{count}}}$"))
        places = "race.market.across.share(e[:, 0]), race.market.up.share(e[:, 1])"
        found = reader.python_has(f"(lambda e: ({places}))(race.market.edited)")
        np.testing.assert_allclose(np.transpose(found)[-1], shares, atol=0.02)

    page.get_by_role("radio", name="move").check()
    plot.scroll_into_view_if_needed()
    corner = "axis => (({ x, y, width }) => [x, y, width])(axis.getBoundingClientRect())"
    left, top, side = plot.locator(".hk-axis").evaluate(corner)
    touch = page.context.new_cdp_session(page)
    for kind, share in (
        ("touchStart", 0.6),
        ("touchMove", 0.4),
        ("touchMove", 0.2),
        ("touchEnd", 0),
    ):
        points = [{"x": left + share * side, "y": top + share * side}] * (kind != "touchEnd")
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.get_by_role("radio", name="add").check()
    edited(1, 0.2, 0.8)
    for key in ("Shift+ArrowRight", "Shift+ArrowDown", "Enter"):
        plot.press(key)
    edited(2, 0.3, 0.7)
    reader.press("Undo")
    edited(1, 0.2, 0.8)
    assert reader.python_has("len(race.market.training)") == 16


@pytest.mark.parametrize("where", ["folder", "broken site"])
def test_without_python_it_shows_a_scene_and_names_the_cure(page, site, site_folder, where):
    page.route("**/files.json", lambda route: route.fulfill(body="gone"))
    reader = Reader(page, (site_folder / PAGE).as_uri() if where == "folder" else site + PAGE)
    reader.sees(".hk-readout", "Epoch 200")
    reader.press("Play")
    reader.sees(".hk-message", "make serve")
    expect(reader.toy.locator(".hk-verdict")).to_be_visible()
    reader.menu("Layers").select_option("1")
    expect(reader.toy.locator(".hk-verdict")).to_be_hidden()


def test_in_jupyterlab_the_kernel_trains_and_without_it_the_toy_is_asleep(page, jupyterlab):
    cell = new_code_cell("from housekit.display import toys\ntoys.playground(units=3)")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), jupyterlab.folder / "play.ipynb")
    reader = Reader(page, jupyterlab.url("play.ipynb"))

    def command(name):
        page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    page.wait_for_function(IDLE)
    command("notebook:run-all-cells")
    page.wait_for_function("globalThis.housekitLines")
    reader.press("Step")
    reader.sees(".hk-readout", "Epoch 1:")
    page.get_by_text("Write your own step rule").first.click()
    reader.races(ENDLESS)
    reader.sees(".hk-message", "Interrupt the kernel")
    command("notebook:interrupt-kernel")
    page.wait_for_function(IDLE)
    reader.races(HEAD + "return weights")
    reader.sees(".hk-verdict", "your rule is behind Adam")
    reader.press("Pause")

    command("docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.wait_for_function(IDLE)
    reader.press("Step")
    reader.sees(".hk-message", "asleep")
    page.goto(jupyterlab.url("play.ipynb"))
    reader.sees(".hk-readout", "Epoch 200")
    reader.press("Play")
    reader.sees(".hk-message", "asleep")
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
