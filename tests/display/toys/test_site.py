"""Every chapter's toys on the built site, moved as a reader would move it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from housekit.language import tr

CHAPTERS = [
    path.stem
    for path in sorted((Path(__file__).parents[3] / "chapters").glob("[0-9]*.ipynb"))
    if "data-toy=" in path.read_text(encoding="utf-8")
]
DRAWING = "toy => [...toy.querySelectorAll('.hk-panel path')].map(p => p.getAttribute('d')).join()"
PAPER = "toy => +getComputedStyle(toy).backgroundColor.match(/\\d+/)[0]"
SPILLS = """toy => [...toy.querySelectorAll('input, button, .hk-panel > svg > g > text')]
  .map(node => [node.getBoundingClientRect(), node.outerHTML])
  .filter(([box]) => box.width && (box.left < 0 || box.right > innerWidth))"""


def toys_of(page, address):
    page.goto(address)
    assert page.locator(".hk-toy").count() > 0
    expect(page.locator(".hk-asleep")).to_have_count(0)
    return page.locator(".hk-toy").all()


def changes(toy, action, *arguments, **options):
    before = toy.evaluate(DRAWING)
    action(*arguments, **options)
    after = toy.evaluate(DRAWING)
    assert not re.search("NaN|undefined|Infinity", after + toy.inner_text())
    return after != before


def test_each_chapter_on_a_method_has_a_toy():
    assert {int(name[:2]) for name in CHAPTERS} >= set(range(11))


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_by_keyboard_in_the_light_under_a_sub_path(new_page, site, edition, chapter):
    page = new_page(color_scheme="light")
    for toy in toys_of(page, f"{site}{edition}chapters/{chapter}.html"):
        assert toy.evaluate(PAPER) > 200
        for group in toy.get_by_role("radiogroup", name=re.compile(".")).all():
            assert changes(toy, group.locator(":checked").press, "ArrowRight")
        for slider in toy.get_by_role("slider", name=re.compile(".")).all():
            slider.press("Home")
            assert changes(toy, slider.press, "End")
            slider.press("Home")
            slider.press("ArrowRight")
            expect(slider).to_have_value("1")
        if toy.locator(".hk-player").count():
            assert changes(toy, toy.get_by_role("button", name=tr("Step back")).press, "Enter")
            assert changes(toy, toy.get_by_role("button", name=tr("Step forward")).press, "Enter")
            toy.get_by_role("button", name=tr("Play")).press("Space")
            expect(toy.locator(".hk-player input")).not_to_have_value("1")
            toy.locator(".hk-player input").press("End")
            toy.get_by_role("button", name=tr("Step back")).press("Enter")
        link = toy.get_by_role("link").get_attribute("href")
        page.wait_for_function("link => location.href == link", arg=link)
    words = page.locator(".hk-words").all_inner_texts()
    page.reload()
    assert page.locator(".hk-words").all_inner_texts() == words


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_by_touch_in_the_dark_on_a_phone_from_a_folder(new_page, site_folder, edition, chapter):
    page = new_page(width=375, color_scheme="dark", has_touch=True, reduced_motion="reduce")
    for toy in toys_of(page, (site_folder / edition / "chapters" / f"{chapter}.html").as_uri()):
        assert toy.evaluate(PAPER) < 50
        assert toy.evaluate(SPILLS) == []
        for group in toy.get_by_role("radiogroup").all():
            assert changes(toy, group.locator("input:not(:checked)").first.tap)
        for slider in toy.get_by_role("slider").all():
            width = slider.bounding_box()["width"]
            slider.tap(position={"x": width - 3, "y": 17})
            assert changes(toy, slider.tap, position={"x": 3, "y": 17})
        for step in toy.get_by_role("button", name=tr("Step forward")).all():
            assert changes(toy, step.tap)
