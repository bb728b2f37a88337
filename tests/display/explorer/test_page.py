"""The script, in Chromium, on a page opened from a folder."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from housekit.display import toys
from housekit.display.explorer import Readout
from housekit.language import speaking

# Where the green dot is, as shares of the plot's width and height.
DOT = """toy => {
  const plot = toy.querySelector('.hk-axis').getBBox();
  const dot = toy.querySelector('.hk-panel > svg path[d][style*="green"]').getBBox();
  return [dot.x / plot.width, 1 - dot.y / plot.height];
}"""


@pytest.fixture
def address(ramp, tmp_path):
    path = tmp_path / "toys.html"
    head = (
        '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    )
    path.write_text(
        head + 2 * ramp.html() + '<div id="end" style="height:200vh"></div>', encoding="utf-8"
    )
    return path.as_uri()


def test_every_setting_and_frame_is_drawn_where_python_put_it(page, address, ramp):
    page.goto(address)
    toy = page.locator("#toy-ramp")
    for index, slope in enumerate([1, 2, 1000]):
        toy.get_by_role("slider", name="Slope").fill(str(index))
        for sign, word in [(-1, "down"), (1, "up")]:
            toy.get_by_role("radio", name=word).check()
            for frame in (0, 3):
                toy.get_by_role("slider", name="Second").fill(str(frame))
                place = [frame / 4, 0.5 + sign * slope * frame / 16]
                assert toy.evaluate(DOT) == pytest.approx(place, abs=0.002)
                words = toy.locator(".hk-words").inner_text().replace("\n", " ")
                assert words == ramp.scene(slope=slope, sign=sign).words(frame)
                notice = "Too steep" if slope == 1000 and frame == 3 else ""
                assert toy.locator(".hk-notice").text_content() == notice
    assert words == "Slope 1000. Height 3,000,300.0 mm."


def test_play_runs_to_the_end_and_pause_holds(page, address):
    page.clock.install()
    page.goto(address)
    toy = page.locator("#toy-ramp")
    second = toy.get_by_role("slider", name="Second")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    toy.get_by_role("button", name="Play").click()
    page.clock.run_for(900)
    toy.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect(second).to_have_value("2")
    toy.get_by_role("button", name="Step back").click()
    expect(second).to_have_value("1")
    toy.get_by_role("button", name="Play").click()
    page.clock.run_for(5000)
    expect(second).to_have_value("4")
    expect(toy.get_by_role("button", name="Play")).to_be_visible()


def test_a_link_restores_one_toy_and_leaves_its_twin(page, address):
    page.goto(address)
    twin = page.locator("#toy-ramp-2")
    twin.get_by_role("radio", name="down").check()
    twin.get_by_role("slider", name="Slope").press("ArrowRight")
    twin.get_by_role("button", name="Step back").click()
    page.wait_for_url("**ramp-2.at=3**")
    page.reload()
    assert twin.evaluate(DOT) == pytest.approx([0.75, 0.125], abs=0.002)
    assert page.locator("#toy-ramp").evaluate(DOT) == pytest.approx([1, 0.75], abs=0.002)


def test_a_damaged_link_gives_the_first_setting_and_labels_stay_text(page, address):
    page.goto(address + "?ramp.slope=steep&ramp.at=NaN&ramp.sign=")
    toy = page.get_by_role("group", name="A <ramp>").first
    assert toy.evaluate(DOT) == pytest.approx([1, 0.75], abs=0.002)
    assert toy.locator(".hk-legend").inner_text() == "</script><b>dot</b>"
    expect(toy.get_by_role("status")).to_contain_text("the link's steep, so it shows 1.")


def test_a_link_between_two_stops_gives_the_nearer_and_says_so(page, address):
    page.goto(address + "?ramp.slope=1.7&ramp.at=2.0")
    toy = page.locator("#toy-ramp")
    assert toy.evaluate(DOT) == pytest.approx([0.5, 0.75], abs=0.002)
    message = toy.locator(".hk-message")
    expect(message).to_have_text("Slope: this page does not hold the link's 1.7, so it shows 2.")
    toy.get_by_role("radio", name="down").check()
    expect(message).to_be_empty()


def test_the_address_keeps_a_setting_made_during_play(page, ramp, tmp_path):
    film = replace(ramp, timeline=replace(ramp.timeline, values=range(1000)))
    (tmp_path / "film.html").write_text(film.html(), encoding="utf-8")
    page.goto((tmp_path / "film.html").as_uri())
    page.get_by_role("button", name="Play").click()
    page.get_by_role("radio", name="down").check()
    page.wait_for_url("**ramp.sign=down**", timeout=5000)
    page.get_by_role("button", name="Pause").click()
    page.wait_for_url(f"**ramp.at={page.get_by_role('slider', name='Second').input_value()}#*")


def test_the_toy_follows_back_and_forward(page, address):
    page.goto(address)
    toy = page.locator("#toy-ramp")
    page.evaluate("location.hash = 'end'")
    toy.get_by_role("slider", name="Slope").fill("1")
    page.wait_for_url("**ramp.slope=2**")
    for move, place, verdict in [
        (page.go_back, "0", "Slope 1."),
        (page.go_forward, "1", "Slope 2."),
    ]:
        move()
        expect(toy.locator(".hk-verdict")).to_have_text(verdict)
        expect(toy.get_by_role("slider", name="Slope")).to_have_value(place)


def test_a_finger_that_scrolls_leaves_a_slider_and_one_that_slides_moves_it(new_page, address):
    page = new_page(width=375, has_touch=True, is_mobile=True)
    page.goto(address)
    toy, screen = page.locator("#toy-ramp-2"), page.context.new_cdp_session(page)
    slider = toy.get_by_role("slider", name="Slope")

    def swipe(share, across, down):
        box = slider.bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        for step, kind in enumerate(["touchStart", *["touchMove"] * 10, "touchEnd"]):
            finger = [{"x": x + across * step / 10, "y": y + down * step / 10}]
            points = [] if kind == "touchEnd" else finger
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    swipe(0.05, 180, 5)
    expect(toy.locator(".hk-verdict")).to_have_text("Slope 1000.")
    slider.tap(position={"x": 3, "y": 17})
    expect(toy.locator(".hk-verdict")).to_have_text("Slope 1.")
    swipe(0.9, 4, -150)
    page.wait_for_function("scrollY > 50")
    assert (slider.input_value(), toy.locator(".hk-verdict").inner_text()) == ("0", "Slope 1.")


def test_the_verdict_waits_for_its_frame_and_a_readout_can_change_its_words(page, ramp, tmp_path):
    readout = Readout(
        {0: "{n:-2} {unit}.", 3: "Lost at {t}."}, n=[149, 1251, -2e6, 1e999], t=range(5), unit="{t}"
    )
    toy = replace(ramp, draw=lambda **at: replace(ramp.draw(**at), readout=readout, decided=3))
    (tmp_path / "late.html").write_text(toy.html(), encoding="utf-8")
    page.goto((tmp_path / "late.html").as_uri())
    early = [f"No verdict yet: play to the end. {n} {{t}}." for n in ("100", "1,300", "−2,000,000")]
    for frame, words in enumerate([*early, "Slope 1. Lost at 3.", "Slope 1. Lost at 4."]):
        page.get_by_role("slider", name="Second").fill(str(frame))
        assert page.locator(".hk-words").inner_text().replace("\n", " ") == words
        assert toy.scene().words(frame) == words


def test_the_drawing_follows_the_width_of_the_window(page, address):
    page.goto(address)
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.querySelector('.hk-axis').getBBox().width < 375")
    assert page.locator("#toy-ramp").evaluate(DOT) == pytest.approx([1, 0.75], abs=0.002)


def test_a_chinese_page_reads_and_writes_the_english_links(page, tmp_path):
    with speaking("zh"):
        html = toys.largest_home().html()
    (tmp_path / "zh.html").write_text('<meta charset="utf-8">' + html, encoding="utf-8")
    link = "?largest-home.scaling=standardised&largest-home.area=140"
    page.goto((tmp_path / "zh.html").as_uri() + link)
    expect(page.get_by_role("radio", name="标准化")).to_be_checked()
    expect(page.get_by_role("status")).to_have_text(
        "最大面积（m²）：本页没有链接中的取值 140，改为显示“130”。"
    )
    page.get_by_role("radio", name="0 至 1").check()
    page.wait_for_url("**largest-home.scaling=0+to+1**")
