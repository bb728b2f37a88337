"""Each command run in both languages: the words differ, and nothing that a program reads does."""

import base64
import contextlib
import io
import json
import re
import shlex
from types import SimpleNamespace

import lxml.etree
import lxml.html
import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager

from housekit.cli import main
from housekit.display.style import settings

MARKUP = "<b>东</b>"
COMMANDS = {
    "fit": "fit ../homes.csv --out fit",
    "line": "fit ../homes.csv --method least-squares --split random --out line",
    "predict": "predict fit ../new.csv --out predict/prices.csv",
    "workbook": "predict fit ../new.csv --out workbook/prices.xlsx",
    "explain": "explain fit ../new.csv --out explain/report.html",
    "compare": "compare ../homes.csv --methods bp,ga-bp --set hidden=2 --set epochs=5 "
    "--set population=4 --budget 200 --seeds 3 --workers 1 --out compare",
    "forecast": "forecast ../series.csv --ahead 4 --out forecast",
}
PAGES = ("fit", "line", "explain", "compare", "forecast")
# What the reader has to type, and names that Chinese keeps. The files' own words are Chinese.
KEPT = re.compile(r"[\w./-]*[_./=-][\w./-]+|housekit \w+|--\w+ \w+|\b[A-Z][A-Z\d]+\b", re.ASCII)
NAMES = {"housekit", "ensemble", "bp", "none", "random", "warning", "dpi", "km", "None"}
NAMES |= {"Wilcoxon", "Holm", "Nadeau", "Bengio", "Shapley", "LaTeX", "Word", "figures", "tables"}

pytestmark = pytest.mark.slow


def write_inputs(folder, rows=240):
    rng = np.random.default_rng(0)
    area, days = rng.uniform(40, 200, rows).round(1), np.sort(rng.integers(0, 900, rows))
    north, east = rng.normal(0, 0.03, (2, rows))
    price = (5 * area * np.exp(3 * east + days / 2000 + rng.normal(0, 0.08, rows))).round()
    homes = {
        "编号": np.arange(rows) + 1,
        "面积": area,
        "区域": np.where(east > 0, MARKUP, "西"),
        "电梯": rng.choice(["是", "否"], rows),
        "纬度": (31.2 + north).round(5),
        "经度": (121.4 + east).round(5),
        "成交日期": pd.Timestamp("2021-01-01") + pd.to_timedelta(days, "D"),
        "单价": (1e4 * price / area).round(),
        "总价(万元)": price,
    }
    homes = pd.DataFrame(homes)
    pd.concat([homes, homes[:3]]).to_csv(folder / "homes.csv", index=False)
    homes[:3].assign(面积=[90, 230, -5], 区域=[MARKUP, "北", "西"]).to_csv(
        folder / "new.csv", index=False
    )
    prices = 100 + np.cumsum(rng.normal(1, 1, 24))
    series = {"季度": pd.period_range("2015Q1", periods=24, freq="Q"), "均价": prices.round(1)}
    pd.DataFrame(series).to_csv(folder / "series.csv", index=False)


def run(folder, words):
    """Return all that a command prints."""
    printed = io.StringIO()
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        main(words)
    return printed.getvalue()


def files(folder):
    paths = [path for path in folder.rglob("*") if ".housekit" not in path.parts]
    return {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}


def english(text):
    return set(re.findall(r"[A-Za-z]{2,}", KEPT.sub(" ", text))) - NAMES


def labels(page):
    """The text in a page's figures."""
    pictures = [base64.b64decode(source.split(",")[1]) for source in page.xpath("//img/@src")]
    texts = [text for svg in pictures for text in lxml.etree.fromstring(svg).iter("{*}text")]
    return ["".join(text.itertext()) for text in texts]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    write_inputs(base := tmp_path_factory.mktemp("languages"))
    printed = {}
    for language in ("en", "zh"):
        (base / language).mkdir()
        for name, command in COMMANDS.items():
            printed[language, name] = run(base / language, [*command.split(), "--lang", language])
    return SimpleNamespace(en=base / "en", zh=base / "zh", printed=printed)


@pytest.fixture
def chinese_font():
    if len(settings()["font.family"]) < 2:
        pytest.skip("there is no Chinese font")


def test_both_languages_write_the_same_files(runs, chinese_font):
    assert files(runs.en).keys() == files(runs.zh).keys() > {"fit/figures/error-map.png"}


def test_the_model_and_the_tables_are_the_same_bytes(runs):
    timed = {"trials", "summary", "costs"}
    compared = set()
    for name, path in files(runs.en).items():
        if path.suffix not in (".json", ".csv", ".tex") or name.startswith("predict"):
            continue
        other = runs.zh / name
        if path.name == "summary.json":
            ours, theirs = (json.loads(p.read_bytes()) | {"command": ""} for p in (path, other))
            assert ours == theirs
        elif path.stem not in timed:
            assert path.read_bytes() == other.read_bytes(), name
        elif path.suffix == ".csv":
            ours, theirs = pd.read_csv(path), pd.read_csv(other)
            assert list(ours) == list(theirs)
            untimed = [column for column in ours if "seconds" not in column]
            assert ours[untimed].equals(theirs[untimed])
        compared.add(name)
    assert compared > {"fit/model.json", "fit/model.sales.csv", "forecast/forecast.csv"}


@pytest.mark.parametrize("name", ["predict/prices.csv", "workbook/prices.xlsx"])
def test_prices_differ_only_in_the_words_of_their_warnings(runs, name):
    def read(path):
        if path.suffix == ".csv":
            return pd.read_csv(path)
        return pd.read_excel(path, "prices", engine="calamine")

    ours, theirs = read(runs.en / name), read(runs.zh / name)
    assert list(ours) == list(theirs)
    assert ours.drop(columns="warning").equals(theirs.drop(columns="warning"))
    assert theirs["warning"].notna().tolist() == [False, True, True]
    assert not english(" ".join(theirs["warning"][1:])) and english(ours["warning"][1])


@pytest.mark.parametrize("name", COMMANDS)
def test_the_printed_lines_are_chinese(runs, name):
    assert english(runs.printed["en", name]) and not english(runs.printed["zh", name])


@pytest.mark.parametrize("name", PAGES)
def test_the_page_and_its_figures_are_chinese(runs, name):
    page = lxml.html.parse(runs.zh / name / "report.html").getroot()
    assert page.get("lang") == "zh-CN"
    assert lxml.html.parse(runs.en / name / "report.html").getroot().get("lang") == "en"
    for typed in page.xpath("//code | //style | //table[.//th='设置项']/tbody"):
        typed.text = "X"
        typed[:] = []
    words = [*page.itertext(), *page.xpath("//@alt | //@aria-label"), *labels(page)]
    assert not english(" ".join(words))
    chinese = "[\u3000-\u9fff\uff00-\uffef]"
    for paragraph in page.xpath("//p | //li | //caption | //figcaption"):
        assert not re.search(rf"[。，；：]\s+\S|{chinese}\s+{chinese}", paragraph.text_content())


@pytest.mark.parametrize("name", ["fit", "line", "explain"])
def test_the_users_text_stays_text_in_chinese(runs, name):
    page = lxml.html.parse(runs.zh / name / "report.html").getroot()
    assert MARKUP in page.text_content() and not page.xpath("//b[.='东']")


@pytest.mark.parametrize("width", [375, 1280])
def test_the_chinese_pages_fit_the_screen(runs, new_page, width):
    page = new_page(width=width)
    for name in PAGES:
        page.set_content((runs.zh / name / "report.html").read_text("utf-8"))
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name


@pytest.mark.parametrize("name", ["line", "compare", "forecast"])
def test_the_quoted_command_makes_the_chinese_report_again(runs, name):
    report = runs.zh / name / "report.html"
    command = lxml.html.parse(report).findtext(".//pre/code")
    report.unlink()
    run(runs.zh, shlex.split(command)[1:])
    again = lxml.html.parse(report).getroot()
    assert (again.get("lang"), again.findtext(".//pre/code")) == ("zh-CN", command)


@pytest.mark.parametrize(
    ("name", "language", "pictures"),
    [
        ("line", "zh", []),
        ("compare", "zh", []),
        ("forecast", "zh", []),
        ("line", "en", ["error-map.png"]),
    ],
)
def test_without_a_chinese_font_no_picture_shows_boxes(
    runs, tmp_path, monkeypatch, name, language, pictures
):
    manager = font_manager.fontManager
    monkeypatch.setattr(manager, "ttflist", [f for f in manager.ttflist if "DejaVu" in f.name])
    write_inputs(tmp_path)
    (tmp_path / "run").mkdir()
    printed = run(tmp_path / "run", [*COMMANDS[name].split(), "--lang", language])
    made, usual = files(tmp_path / "run" / name), files(getattr(runs, language) / name)
    needs_font = re.compile(r"\.(png|pdf)$").search
    assert [path.name for key, path in made.items() if needs_font(key)] == pictures
    assert {key for key in usual if not needs_font(key)} <= set(made)
    assert printed.count("Noto Sans CJK") == (name != "forecast")
    assert not "".join(labels(lxml.html.parse(made["report.html"]))).isascii()
