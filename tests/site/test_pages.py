"""Every page of the built site, as a reader's browser meets it."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest
from playwright.sync_api import expect

from publishing import colab
from publishing.translation.sources import stays_english

ROOT = Path(__file__).parents[2]
CHAPTERS = [f"chapters/{path.stem}" for path in sorted(ROOT.glob("chapters/*.ipynb"))]
DOCS = sorted([*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/*.ipynb")])
PAGES = CHAPTERS + [path.relative_to(ROOT).with_suffix("").as_posix() for path in DOCS]
# One page stands for those whose twin differs only in its title.
IN_CHINESE = [name for name in PAGES if not stays_english(Path(name))] + ["docs/api/start"]
PAGE_BYTES = 1_500_000

SETTLE = """async () => {
  document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
}"""

FAULTS = r"""() => {
  const faults = [];
  const report = (fault, selector, test = () => true) =>
    [...document.querySelectorAll(selector)].filter(test)
      .forEach((node) => faults.push(`${fault}: ${node.outerHTML.slice(0, 200)}`));
  const prose = (node) => {
    const copy = node.cloneNode(true);
    copy.querySelectorAll("code, pre, script, style, .math").forEach((part) => part.remove());
    return copy.textContent;
  };
  report("formula not typeset", ".math", (node) => !node.querySelector("mjx-container"));
  report("formula in error", "mjx-merror, mjx-mtext[style*='color: red']");
  report("TeX in the prose", "article :is(p, h1, h2, h3)",
    (node) => /\$\$|\\[a-zA-Z]{2,}|[_^]\{/.test(prose(node)));
  report("Markdown in the prose", "article :is(p, td)", (node) => /\*\*|\]\(/.test(prose(node)));
  report("traceback or warning", ".traceback, .stderr, .system-message, .problematic");
  report("printed traceback", ".cell_output",
    (node) => node.innerText.includes("Traceback (most recent call last)"));
  report("no alternative text", "article img",
    (node) => !node.alt.trim() || /\.(png|svg|jpe?g)$/.test(node.alt));
  report("picture not loaded", "img", (node) => !node.naturalWidth);
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("sideways scroll");
  const article = document.querySelector("article");
  if (article.scrollWidth > article.clientWidth + 1) faults.push("text wider than its column");
  return faults;
}"""

# The theme and MathJax, in _static, are loaded once for the whole book.
OWN_BYTES = """() => performance.getEntries()
  .filter((entry) => entry.decodedBodySize && !entry.name.includes("/_static/"))
  .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""


def faults(page):
    page.evaluate(SETTLE)
    return page.evaluate(FAULTS)


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (375, "dark")])
@pytest.mark.parametrize("name", [*PAGES, *(f"zh/{name}" for name in IN_CHINESE)])
def test_page_is_sound(new_page, site, name, width, theme):
    page = new_page(width, color_scheme=theme)
    assert page.goto(f"{site}{name}.html").ok
    assert faults(page) == []
    assert 0 < page.evaluate(OWN_BYTES) <= PAGE_BYTES


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<span class="math">x</span>', "formula not typeset"),
        (r"<p>$\eta $</p>", "TeX in the prose"),
        ("<p>**损失（loss）**是</p>", "Markdown in the prose"),
        ('<div class="output traceback"></div>', "traceback or warning"),
        ('<img alt="_images/1.png">', "no alternative text"),
        ('<div style="width: 2000px">wide</div>', "text wider than its column"),
    ],
)
def test_a_planted_fault_is_found(page, markup, fault):
    page.set_content(f"<article>{markup}</article>")
    assert any(found.startswith(fault) for found in faults(page))


def test_every_link_and_anchor_leads_somewhere(site_folder):
    parse = cache(lambda path: lxml.html.parse(path).getroot())
    anchors = cache(lambda path: set(parse(path).xpath("//@id")))
    broken = []
    for path in site_folder.glob("**/*.html"):
        if "_static" in path.parts:
            continue
        for link in parse(path).xpath("//@href | //@src"):
            address = urlsplit(link)
            if address.scheme:
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            found = target.is_relative_to(site_folder) and target.is_file()
            # A fragment with "=" is an explorer's setting, not a place.
            if found and address.fragment and "=" not in address.fragment:
                found = unquote(address.fragment) in anchors(target)
            if not found:
                broken.append(f"{path.name}: {link}")
    assert broken == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_offers_its_own_notebook(site_folder, name):
    path = site_folder / f"{name}.html"
    (link,) = lxml.html.parse(path).xpath("//p[@class='notebook-link']/a[@download]/@href")
    assert (path.parent / link).read_bytes() == (ROOT / f"{name}.ipynb").read_bytes()
    in_colab = lxml.html.parse(path).xpath("//a[text()='Open in Colab']/@href")
    assert in_colab == list(filter(None, [colab.link(f"{name}.ipynb")]))


def test_the_site_works_from_a_folder_with_no_network(new_page, site_folder, edition):
    page = new_page(offline=True)
    page.goto((site_folder / edition / "index.html").as_uri())
    page.wait_for_url("**/00-welcome.html")
    page.locator("a.right-next").click()
    page.wait_for_url("**/01-one-variable.html")
    assert faults(page) == []
    assert page.locator("mjx-container").count() > 0


def test_the_menu_opens_on_a_phone(new_page, site, edition):
    page = new_page(375, has_touch=True)
    page.goto(f"{site}{edition}{CHAPTERS[0]}.html")
    link = page.locator(".bd-sidebar-primary a[href*='01-one-variable']")
    expect(link).not_to_be_in_viewport()
    page.locator(".bd-header-article .primary-toggle").tap()
    expect(link).to_be_in_viewport()


def test_a_link_to_a_chapters_former_address_keeps_its_setting(page, site):
    page.goto(f"{site}chapters/07-ga-bp.html?population.seed=3#toy-population")
    page.wait_for_url("**/08-ga-bp.html?*population.seed=3*#toy-population")


def test_a_solution_is_folded_until_asked_for(page, site, edition):
    page.goto(f"{site}{edition}{CHAPTERS[1]}.html")
    solution = page.locator("details.solution").first
    expect(solution.locator("p").first).to_be_hidden()
    solution.locator("summary").first.press("Enter")
    expect(solution.locator("p").first).to_be_visible()


def test_search_finds_a_chapter(page, site):
    page.goto(f"{site}search.html?q=gradient")
    expect(page.locator("#search-results a[href*='01-one-variable']").first).to_be_visible(
        timeout=30_000
    )


@pytest.mark.parametrize("query", ["backpropagation", "back-propagation"])
def test_search_takes_either_spelling_and_quotes_the_prose(page, site, query):
    page.goto(f"{site}search.html?q={query}")
    result = page.locator("#search-results li:has(a[href*='05-back-propagation'])").last
    expect(result.locator(".context")).to_contain_text("back-propagation", ignore_case=True)
    expect(page.locator(".search-summary")).to_contain_text("finished")
    page.wait_for_load_state("networkidle")
    for excerpt in page.locator(".context").all_inner_texts():
        assert not re.search(r"\.ipynb\s+\.pdf|Download this|Contents|\\\(", excerpt)
    box = page.locator(".bd-search-container")
    magnifier = box.locator(".fa-magnifying-glass").bounding_box()
    assert magnifier["x"] + magnifier["width"] <= box.locator("input").bounding_box()["x"]


def test_search_works_from_a_folder_and_in_american_spelling(page, site_folder):
    page.goto(f"{(site_folder / 'search.html').as_uri()}?q=standardize")
    expect(page.locator("#search-results a[href*='03-several']").first).to_be_visible()


@pytest.mark.parametrize("served", [True, False])
def test_the_notebook_is_downloaded_and_not_shown(page, site, site_folder, served):
    page.goto(f"{site if served else site_folder.as_uri() + '/'}{CHAPTERS[1]}.html")
    with page.expect_download() as download:
        page.get_by_text("Download this notebook").click()
    assert download.value.suggested_filename == "01-one-variable.ipynb"
    assert download.value.path().read_bytes() == (ROOT / f"{CHAPTERS[1]}.ipynb").read_bytes()


def test_the_contents_drawer_closes_when_a_section_is_chosen(new_page, site, edition):
    page = new_page(375, has_touch=True)
    page.goto(f"{site}{edition}{CHAPTERS[1]}.html")
    page.locator(".bd-header-article .secondary-toggle").tap()
    link = page.locator(".bd-sidebar-secondary a[href='#exercises']")
    link.tap()
    expect(page.locator("#exercises > h2")).to_be_in_viewport()
    expect(link).not_to_be_in_viewport()


def test_a_tap_gives_a_figure_on_a_phone_its_desktop_size(new_page, site, edition):
    page = new_page(has_touch=True)
    page.goto(f"{site}{edition}{CHAPTERS[1]}.html")
    figure = page.locator("figure.plot").first
    picture, button = figure.locator("img"), figure.locator("button")
    expect(button).to_be_hidden()
    desktop = picture.bounding_box()["width"]
    page.set_viewport_size({"width": 375, "height": 700})
    picture.tap()
    assert picture.bounding_box()["width"] == desktop
    expect(figure.locator(".scroll-hint")).to_be_visible()
    assert faults(page) == []
    button.tap()
    assert picture.bounding_box()["width"] < 375


@pytest.mark.parametrize("kind", [".pst-scrollable-table-container", "div.math > mjx-container"])
def test_what_is_too_wide_says_that_it_scrolls(new_page, site, edition, kind):
    page = new_page(280)
    page.goto(f"{site}{edition}chapters/05-back-propagation.html")
    page.evaluate(SETTLE)
    wide = page.locator(kind).evaluate_all(
        "all => all.map(box => box.scrollWidth > box.clientWidth + 2)"
    )
    assert any(wide)
    for box, too_wide in zip(page.locator(kind).all(), wide, strict=True):
        hint = box.locator("xpath=following::p[@class='scroll-hint'][1]")
        expect(hint).to_be_visible(visible=too_wide)
        if too_wide:
            expect(box).not_to_have_css("mask-image", "none")
            box.evaluate("box => box.scrollTo(box.scrollWidth, 0)")
        expect(box).to_have_css("mask-image", "none")
