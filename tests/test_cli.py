"""The commands, run as a user runs them, on invented homes."""

import base64
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import lxml.etree
import lxml.html
import numpy as np
import pandas as pd
import pytest

from housekit.cli import main
from housekit.language import current
from housekit.studies import Outcome
from housekit.valuation.fitting import FitOptions, fit_file
from housekit.valuation.model_file import load_model, model_files

MARKUP = "<script>alert(1)</script>"
AREA = r"$\bad{$ 面积"


def market(rows=80):
    rng = np.random.default_rng(0)
    area, east = rng.uniform(40, 200, rows).round(1), rng.random(rows) < 0.5
    price = ((5 * area + 200 * east) * rng.lognormal(0, 0.1, rows)).round()
    return pd.DataFrame(
        {
            "id": np.arange(rows) + 1,
            AREA: [f"{value}平米" for value in area],
            "=<b>side": np.where(east, MARKUP, "=1+1"),
            "rate": (1e4 * price / area).round(),
            "总价": [f"{value:.0f}万" for value in price],
        }
    )


def contents(out):
    paths = [path for path in Path(out).rglob("*") if path.parent.name != ".housekit"]
    return {path: path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture
def run(capsys):
    def run(*words):
        try:
            main([str(word) for word in words])
        except SystemExit as stop:
            return SimpleNamespace(status=stop.code, **capsys.readouterr()._asdict())
        return SimpleNamespace(status=0, **capsys.readouterr()._asdict())

    return run


def refused(result, words):
    assert result.status and result.out == ""
    assert result.err.count("\n") == 1 and words in result.err and "unexpected" not in result.err


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    base = tmp_path_factory.mktemp("fit")
    file, out = base / "my homes.csv", base / "result"
    pd.concat([market(), market(80)[:5]]).to_csv(file, index=False)
    main(["fit", str(file), "--out", str(out), "--seed", "3", "--set", "hidden=(6,4)"])
    summary = json.loads((out / "summary.json").read_text("utf-8"))
    return SimpleNamespace(file=file, out=out, summary=summary)


def test_help_imports_nothing_heavy():
    code = "import sys, housekit.cli as c; c.main(['--help']); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"fit", "predict", "compare", "collect", "reproduce"} <= set(words)
    assert not {"numpy", "pandas", "rich", "httpx"} & set(words)


def test_the_summary_accounts_for_every_row_and_column(fitted):
    summary = fitted.summary
    assert (summary["rows_read"], summary["rows_used"], summary["rows_test"]) == (85, 80, 16)
    assert (summary["target"], summary["unit"], summary["method"]) == ("总价", "万", "ensemble")
    assert (summary["features"], list(summary["dropped"])) == ([AREA, "=<b>side"], ["id", "rate"])
    assert {fitted.out / name for name in summary["files"]} == set(contents(fitted.out))


def test_predict_gives_the_prices_that_the_summary_scored(fitted, run):
    result = run("predict", fitted.out / "model.json", fitted.file)
    prices = pd.read_csv(io.StringIO(result.out))
    assert list(prices)[5:9] == ["predicted", "low", "high", "warning"]
    assert prices[AREA][:80].tolist() == market()[AREA].tolist()
    held = prices.iloc[pd.read_csv(fitted.out / "tables/held-out.csv")["line"] - 2]
    actual = held["总价"].str.rstrip("万").astype(float)
    exact = load_model(fitted.out / "model.json").price_file(fitted.file)[0]["predicted"]
    assert prices["predicted"].tolist() == [float(f"{price:.4g}") for price in exact]
    errors = exact[held.index] - actual
    assert fitted.summary["test"] == pytest.approx(
        {
            "rmse": (errors**2).mean() ** 0.5,
            "mae": errors.abs().mean(),
            "mape": (errors / actual).abs().mean(),
            "r2": 1 - (errors**2).mean() / actual.var(ddof=0),
        }
    )
    assert fitted.summary["test"]["r2"] > 0.8


def test_predict_matches_columns_by_name_and_warns(fitted, run, tmp_path):
    home = pd.DataFrame({"=<b>side": [MARKUP, "moon"], "more": ["-1", "@x"], AREA: "100平米"})
    home.to_csv(tmp_path / "new.csv", index=False)
    result = run("predict", fitted.out, tmp_path / "new.csv", "--out", tmp_path / "priced.csv")
    assert "1 of 2 homes" in result.err
    prices = pd.read_csv(tmp_path / "priced.csv", keep_default_na=False)
    assert prices["more"].tolist() == ["-1", "'@x"]
    assert prices["warning"].tolist() == ["", "'=<b>side was never seen"]
    assert prices["low"][0] < 700 < prices["high"][0]
    in_python = load_model(fitted.out / "model.json").price(home)
    np.testing.assert_allclose(in_python["predicted"], prices["predicted"], rtol=5e-4)

    home.drop(columns=AREA).to_csv(tmp_path / "new.csv", index=False)
    refused(run("predict", fitted.out, tmp_path / "new.csv"), AREA)
    refused(run("predict", fitted.out, fitted.file, "--out", fitted.file), "replace")
    refused(run("predict", fitted.out / "summary.json", fitted.file), "not a housekit model")


def test_the_users_text_stays_text(fitted):
    page = lxml.html.parse(fitted.out / "report.html").getroot()
    assert not page.xpath("//script | //b | //*[@href]")
    assert all(text in page.text_content() for text in (MARKUP, AREA, "=<b>side"))
    pictures = [base64.b64decode(src.split(",")[1]) for src in page.xpath("//@src")]
    assert sorted(pictures) == sorted(p.read_bytes() for p in fitted.out.glob("figures/*.svg"))
    assert len(pictures) == len(list(fitted.out.glob("figures/*.png"))) == 5
    labels = list(lxml.etree.parse(fitted.out / "figures/importance.svg").getroot().itertext())
    assert AREA in labels and "=<b>side" in labels
    for path in fitted.out.glob("tables/*.csv"):
        cells = pd.read_csv(path, header=None, dtype=str).stack().dropna()
        assert not cells.str.startswith("=").any()


@pytest.mark.parametrize("width", [375, 1280])
def test_the_report_stands_alone_in_a_browser(fitted, new_page, width):
    page = new_page(width=width)
    page.set_content((fitted.out / "report.html").read_text("utf-8"))
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 5
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_printed_command_repeats_the_run_and_spares_other_files(fitted, run):
    (fitted.out / "figures/mine.png").write_text("mine")
    before = contents(fitted.out)
    command = lxml.html.parse(fitted.out / "report.html").xpath("//pre/code/text()")[0]
    (fitted.out / "model.json").write_text("edited")
    refused(run(*shlex.split(command)[1:]), "model.json is not from an earlier run")
    (fitted.out / "model.json").unlink()
    assert run(*shlex.split(command)[1:]).status == 0
    assert contents(fitted.out) == before
    (fitted.out / "figures/mine.png").unlink()


def test_every_option_is_in_the_command():
    options = FitOptions("p", "gd", {"scale": None}, 1, 0.3, 0.8, ["a"], "b", [3], True, header=0)
    assert " ".join(options.arguments()) == (
        "--target p --method gd --set scale=None --seed 1 --test-share 0.3 --coverage 0.8 "
        "--keep a --drop b --category 3 --keep-repeats --header 0"
    )


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (b"", [], "empty"),
        (b"PK\x03\x04 cut short", [], "homes.csv"),
        (bytes(range(256)) * 9, [], "homes.csv"),
        (b"area,price\n50,300\n60,350\n", [], "Too few"),
        (None, ["--target", "nothing"], "nothing"),
        (None, ["--method", "magic"], "least-squares"),
        (None, ["--set", "hidden"], "KEY=VALUE"),
        (None, ["--set", "colour=red"], "colour"),
        (None, ["--method", "gd", "--set", "learning_rate=50"], "diverge"),
        (None, ["--test-share", "20"], "test share"),
        (None, ["--seed", "x"], "--seed"),
        (None, ["--nonsense"], "--nonsense"),
    ],
)
def test_a_failure_is_one_line_and_changes_nothing(fitted, run, tmp_path, content, options, words):
    (tmp_path / "homes.csv").write_bytes(fitted.file.read_bytes() if content is None else content)
    before = contents(fitted.out)
    refused(run("fit", tmp_path / "homes.csv", "--out", fitted.out, *options), words)
    assert contents(fitted.out) == before


def test_a_users_own_file_is_never_replaced(fitted, run, tmp_path):
    (tmp_path / "report.html").write_text("my essay")
    refused(run("fit", fitted.file, "--out", tmp_path), "not from an earlier")
    refused(run("fit", fitted.file, "--out", fitted.file), "is a file")
    refused(run("fit", fitted.out / "tables/held-out.csv", "--out", fitted.out), "itself")
    assert contents(tmp_path) == {tmp_path / "report.html": b"my essay"}


def test_held_out_rows_change_nothing_that_is_fitted(tmp_path):
    homes = market().drop(columns="rate")
    homes.to_csv(tmp_path / "homes.csv", index=False)
    first = fit_file(tmp_path / "homes.csv")
    held = first.held_out.index
    homes.loc[held, AREA] = [f"{900 + row}平米" for row in held]
    homes.loc[held, "总价"] = [f"{3000 + row}万" for row in held]
    homes.loc[held, "=<b>side"] = "moon"
    homes.to_csv(tmp_path / "homes.csv", index=False)
    second = fit_file(tmp_path / "homes.csv")
    before, after = (
        json.loads(model_files(result.tested)["model.json"]) for result in (first, second)
    )
    assert all(before[part] == after[part] for part in ("estimator", "interval", "ranges", "sales"))
    assert second.errors["mae"].min() > first.errors["mae"].max()


def test_collected_pages_fit_as_they_are(run, tmp_path):
    entries = "".join(
        f"""<li><div class="title"><a href="https://example.test/ershoufang/{row.id}.html">好房
        {row.总价}</a></div><div class="houseInfo">{row.id % 3 + 1}室1厅 | {row[2]} | 南</div>
        <div class="totalPrice">{row.总价}</div></li>"""
        for row in market(30).itertuples()
    )
    (tmp_path / "a.html").write_text(f'<ul class="sellListContent">{entries}</ul>', "utf-8")
    assert run("collect", tmp_path / "a.html", "--out", tmp_path / "homes.csv").status == 0
    result = run("fit", tmp_path / "homes.csv", "--out", tmp_path, "--method", "least-squares")
    assert "Predicting 'total_price_wan' from 'area_m2', 'bedrooms'." in result.out
    terms = pd.read_csv(tmp_path / "tables/coefficients.csv", index_col="term")["coefficient"]
    assert terms["area_m2"] == pytest.approx(5, abs=1)


def test_compare_takes_a_file_or_a_name(fitted, run, tmp_path):
    options = ["--methods", "least-squares,gd", "--seeds", 3, "--workers", 1, "--out", tmp_path]
    assert "Left out 'rate'" in run("compare", fitted.file, *options).out
    trials = pd.read_csv(tmp_path / "trials.csv")
    assert len(trials) == 6 and (trials["train_rows"] + trials["test_rows"] == 80).all()

    assert run("compare", "boston", "--drop", "B", *options).status == 0
    assert pd.read_csv(tmp_path / "summary.csv")["rmse"].between(3, 7).all()
    assert (
        (tmp_path / "comparison.txt")
        .read_text("utf-8")
        .startswith("housekit compare boston --drop B")
    )
    refused(run("compare", "atlantis", *options), "boston")
    (tmp_path / "summary.csv").write_text("my own")
    refused(run("compare", "boston", *options), "not from an earlier")


def test_compare_writes_a_study_of_ones_own_search(fitted, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(
        "def guess(objective, low, high, rng):\n    objective(rng.uniform(low, high))\n"
    )
    words = "--methods bp,ssa-bp,mine.py:guess --set hidden=2 --set epochs=5 --budget 60 --seeds 2"
    words = ["compare", fitted.file, *words.split(), "--test-last", 12, "--unit", "万元"]
    result = run(*words, "--workers", 1, "--out", "study")
    assert result.status == 0 and "only for those 12 test rows" in " ".join(result.out.split())
    predictions = pd.read_csv("study/tables/predictions.csv")
    assert predictions["method"].unique().tolist() == ["bp", "ssa-bp", "guess", "bp-restarts"]
    assert set(predictions["line"]) == set(range(70, 82))
    page = lxml.html.parse("study/report.html").getroot()
    assert shlex.split(page.findtext(".//pre/code"))[1 : len(words) + 1] == list(map(str, words))
    assert "are in 万元" in page.text_content() and not page.xpath("//b")
    refused(run(*words, "--set", "spread=2", "--out", "study"), "None of the methods has")
    refused(run(*words, "--out", fitted.out), "another command")


def test_reproduce_reports_each_study_and_fails_if_one_did(run, tmp_path, monkeypatch):
    assert "evolution-paper: " in run("reproduce", "--list").out
    refused(run("reproduce", "nothing", "--out", tmp_path), "nothing")
    outcomes = [Outcome("a", tmp_path, 1, error="No data."), Outcome("b", tmp_path, 1, 0.0)]
    monkeypatch.setattr("housekit.studies.reproduce", lambda *arguments: iter(outcomes))
    result = run("reproduce")
    assert result.status == 1 and "a: failed" in result.out and "b: the same" in result.out


COMMANDS = ["", "fit", "predict", "explain", "compare", "forecast", "collect", "reproduce"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_in_the_language_wherever_that_is_given(run, command):
    words = command.split()
    chinese = run("--lang", "zh", *words, "--help").out
    assert chinese == run(*words, "--help", "--lang=zh").out
    assert chinese.startswith("用法：housekit") and "--lang zh|en" in chinese
    assert not re.search(r"[A-Z][a-z]+\b|default|required", chinese)
    assert run(*words, "--help").out.startswith("Usage: housekit")


def test_the_option_beats_the_variable_which_beats_the_system(run, monkeypatch):
    monkeypatch.delenv("HOUSEKIT_LANG")
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    refused(run("fit", "homes.csv"), "错误：缺少选项 '--out'")
    monkeypatch.setenv("HOUSEKIT_LANG", "en")
    refused(run("fit", "homes.csv"), "Error: Missing option '--out'")
    refused(run("fit", "homes.csv", "--lang", "zh"), "错误：缺少选项 '--out'")
    assert current() == "en"


@pytest.mark.parametrize("words", ["--lang fr fit", "fit --help --lang=", "fit --lang"])
def test_a_wrong_language_is_a_mistyped_command(run, words):
    refused(result := run(*words.split()), "--lang takes zh or en")
    assert result.status == 2


@pytest.mark.slow
def test_the_language_reaches_the_workers_and_does_not_stay_there(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from housekit.language import current\n"
        "def fail(objective, low, high, rng):\n    raise ValueError(f'<{current()}>')\n"
    )
    words = ["compare", "boston", "--methods", f"{tmp_path}/mine.py:fail", "--workers", 2]
    refused(run(*words, "--out", tmp_path / "study", "--lang", "zh"), "<zh>")
    refused(run(*words, "--out", tmp_path / "study"), "<en>")
