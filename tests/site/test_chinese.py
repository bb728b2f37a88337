"""What the Chinese edition must do beyond what both editions do."""

import ast
import re
from collections import Counter
from pathlib import Path

import lxml.html
import nbformat
import pytest
from playwright.sync_api import expect

from publishing.checks import solution_code
from publishing.translation.edition import complete
from publishing.translation.sources import ROOT, pages
from tests.display.toys.playground.test_in_the_browser import HEAD, TABLE, Reader

NOTEBOOKS = [page for page in pages() if page.suffix == ".ipynb"]
CHAPTERS = [page.with_suffix(".html").as_posix() for page in NOTEBOOKS]
SENTENCE = re.compile(r"(?:\b[a-zA-Z][a-z]* ){3}[a-z]{2,}")
# All that is seen or read aloud, but for code and for the English term that follows a Chinese one.
WORDS = """() => {
  const body = document.body.cloneNode(true);
  const explained = [...body.querySelectorAll(".highlight-python, .highlight-ipython3")]
    .flatMap((code) => [...code.querySelectorAll(".c1, .sd, .s2")].map((part) => part.textContent));
  const code = "script, style, code, textarea, .math, .highlight-python, .cell_input";
  body.querySelectorAll(code).forEach((part) => part.remove());
  const spoken = [...body.querySelectorAll("*")].flatMap((node) =>
    ["alt", "title", "aria-label", "placeholder"].map((name) => node.getAttribute(name) ?? ""));
  const seen = [...body.querySelectorAll("*")].flatMap((node) => [...node.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data);
  return [...seen, ...spoken, ...explained].join("\\n").replace(/（[^（）]*）/g, "");
}"""


def skeleton(code):
    """The code without the words of its strings, and with an f-string's fields in any order."""
    tree = ast.parse(code)
    for node in reversed(list(ast.walk(tree))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
        elif isinstance(node, ast.JoinedStr):
            fields = {ast.dump(part): part for part in node.values if hasattr(part, "conversion")}
            node.values = [fields[key] for key in sorted(fields)]
    return ast.dump(tree)


def code_and_output(cell):
    if cell.cell_type == "markdown":
        return solution_code(cell)
    texts = [o.get("text") or o.get("data", {}).get("text/markdown", "") for o in cell.outputs]
    # Captions and listings are held to the English by their catalogues.
    return cell.source, "\n".join(t for t in texts if not t.startswith(("**", "````")))


def decimals(text):
    return Counter(re.findall(r"\d+(?:[.,]\d+)+", text.replace("10,000", "").replace("1,000", "")))


@pytest.mark.parametrize("page", NOTEBOOKS, ids=lambda page: page.stem)
def test_a_notebook_has_the_english_code_and_ran_to_the_same_numbers(site_folder, downloads, page):
    path = site_folder / "zh" / page.with_suffix(".html")
    (link,) = lxml.html.parse(path).xpath("//p[@class='notebook-link']/a[@download]/@href")
    chinese, english = (nbformat.read(file, 4) for file in (path.parent / link, ROOT / page))
    assert re.search("[一-鿿]", chinese.cells[0].source)
    for ours, theirs in zip(chinese.cells, english.cells, strict=True):
        (code, printed), (original, expected) = code_and_output(ours), code_and_output(theirs)
        assert skeleton(code) == skeleton(original)
        # A character that the font lacks, and so an empty box, is a warning.
        assert [
            output for output in ours.get("outputs", []) if output.get("name") == "stderr"
        ] == []
        if "nbval-ignore-output" not in theirs.metadata.get("tags", []):
            assert decimals(printed) == decimals(expected), printed


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_english_sentence_is_left(page, site, downloads, name):
    page.goto(f"{site}zh/{name}")
    expect(page.locator(".hk-asleep")).to_have_count(0)
    assert SENTENCE.findall(page.evaluate(WORDS)) == []


def test_an_english_sentence_would_be_found(page, site):
    page.goto(f"{site}zh/docs/contributing.html")
    assert SENTENCE.search(page.evaluate(WORDS))
    expect(page.locator(".english-only")).to_be_visible()


def test_every_page_links_to_its_twin_which_has_the_same_headings(site_folder):
    for page in pages():
        name = page.with_suffix(".html")
        paths, anchors = [site_folder / name, site_folder / "zh" / name], []
        for path, twin in (paths, paths[::-1]):
            tree = lxml.html.parse(path)
            (link,) = tree.xpath("//a[@class='twin']/@href")
            assert (path.parent / link).resolve() == twin
            anchors.append([re.sub(r"^id\d+", "", a) for a in tree.xpath("//article//section/@id")])
        assert all(english in ("", chinese) for english, chinese in zip(*anchors, strict=True))


@pytest.mark.parametrize("chapter", ["01-one-variable", "06-optimisers", "14-your-own-data"])
def test_the_twin_keeps_the_toys_setting(new_page, site, chapter):
    page = new_page(375)
    page.goto(f"{site}chapters/{chapter}.html")
    toy = page.locator(".hk-toy").first
    setting = "toy => [...toy.querySelectorAll('input')].map(i => [+i.value || 0, i.checked])"
    for twin, language in (("中文", "zh-CN"), ("English", "en")):
        before = toy.evaluate(setting)
        toy.get_by_role("slider").first.press("ArrowRight")
        for group in toy.get_by_role("radiogroup").all():
            group.locator(":checked").press("ArrowRight")
        assert (moved := toy.evaluate(setting)) != before
        page.wait_for_url(toy.get_by_role("link").get_attribute("href"))
        page.get_by_role("link", name=twin, exact=True).click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        page.wait_for_load_state()
        assert toy.evaluate(setting) == moved


@pytest.mark.parametrize("width", [1280, 375])
def test_the_playground_trains_and_complains_in_chinese(new_page, site, width):
    page = new_page(width)
    reader = Reader(page, f"{site}zh/chapters/playground.html?playground.optimiser=descent")
    expect(reader.menu("优化器").locator(":checked")).to_have_text("梯度下降")
    reader.press("播放")
    reader.sees(".hk-readout", re.compile(r"第 \d\d 轮"))
    reader.press("暂停")
    reader.toy.get_by_text("自己编写更新规则").click()
    reader.toy.locator(".hk-editor .cm-content").fill(f"{HEAD}return weights")
    reader.press("开始比赛")
    reader.sees(".hk-verdict", "你的规则落后")
    reader.toy.get_by_text("粘贴你自己的数据").click()
    reader.toy.get_by_role("textbox").first.fill(f"{TABLE}70\t已售\n")
    reader.press("学习这些数据")
    reader.sees(".hk-fault >> nth=0", "第 22 行")
    assert SENTENCE.findall(page.evaluate(WORDS)) == []


@pytest.mark.parametrize(
    ("query", "chapter"),
    [("学习率", "02-"), ("遗传", "08-"), ("反向传播", "05-"), ("狼", "10-"), ("Adam优化器", "06-")],
)
def test_search_finds_a_term_and_quotes_the_prose(page, site, query, chapter):
    page.goto(f"{site}zh/search.html?q={query}")
    result = page.locator(f"#search-results li:has(a[href*='{chapter}']) .context")
    expect(result.filter(has_text=query[:2]).first).to_be_visible(timeout=30_000)


def test_search_does_not_find_scattered_characters(page, site):
    page.goto(f"{site}zh/search.html?q=率习学")
    expect(page.locator(".search-summary")).to_contain_text("没有")


def test_opening_the_notebooks_again_keeps_a_readers_work(tmp_path):
    wanted = Path("chapters/04-project-gradient-descent.ipynb")
    for page in set(pages()) - {wanted}:
        (tmp_path / page).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / page).write_text("my answers")
    complete(tmp_path)
    assert {(tmp_path / page).read_text("utf-8") for page in pages() if page != wanted} == {
        "my answers"
    }
    assert "还不对。" in (tmp_path / wanted).read_text("utf-8")
