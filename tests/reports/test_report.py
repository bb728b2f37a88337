"""What the report says, against answers worked out another way."""

import json
import re
from dataclasses import replace
from pathlib import Path

import lxml.html
import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from housekit import fit_file, load_model, write_results
from housekit.display.style import settings
from housekit.language import speaking
from housekit.reports import charts, wording
from housekit.reports.labels import labels
from housekit.reports.page import render_page
from housekit.reports.sheets import make_sheets

CITIES = [f"上海市浦东新区张江镇科苑路{k}号院" for k in range(30)]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """Prices in the billions, and thirty cities that come before the area."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("homes") / "homes.csv"
    area = rng.permutation(np.linspace(40, 200, 300)).round(1)
    price = (4e8 * area * rng.lognormal(0, 0.1, 300)).round(-6)
    homes = {"city": rng.choice(CITIES, 300), "area": area, "price": price}
    pd.DataFrame(homes).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def network(file):
    return fit_file(file, method="bp", drop=["city"], unit="Rp")


@pytest.fixture(scope="module")
def line(file):
    return fit_file(file, method="least-squares")


def page(result):
    blank = {name: {"svg": b""} for name in charts.NAMES}
    sheets = make_sheets(result)
    optional = ("training-curve", "price-index")
    pictures = {k: v for k, v in blank.items() if k not in optional or k in sheets}
    html = render_page(result, result.summary() | {"command": ""}, pictures, sheets)
    return lxml.html.fromstring(html)


def words(result):
    return " ".join(page(result).body.text_content().split())


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*\.?\d*(?= Rp)", text)]


def changed(result, **columns):
    return replace(result, held_out=result.held_out.assign(**columns))


# With 60 homes the limit is t = 2.001, where the normal distribution would give 1.96.
@pytest.mark.parametrize(
    ("t", "verdict"),
    [
        (2.02, "The model beat least squares"),
        (1.98, "This test cannot tell"),
        (-1.98, "This test cannot tell"),
        (-2.02, "Least squares did better"),
    ],
)
def test_the_verdict_follows_a_paired_t_interval(network, t, verdict):
    rng, actual = np.random.default_rng(1), network.held_out["actual"]
    ours = rng.uniform(2e9, 9e9, 60)
    theirs = ours + 1e8 * (stats.zscore(rng.normal(size=60), ddof=1) + t / 60**0.5)
    signs = rng.choice([-1, 1], (2, 60))
    result = changed(
        network, predicted=actual + signs[0] * ours, baseline=actual + signs[1] * theirs
    )
    said = page(result).xpath("//h2[.='How accurate it is']/following::p[1]")[0].text_content()
    assert verdict in said
    first, second = (ours, theirs) if t < -2 else (theirs, ours)
    expected = [np.mean(first - second), *stats.ttest_rel(first, second).confidence_interval()]
    assert numbers(said) == pytest.approx(expected, abs=1)


def test_the_range_of_chance_is_that_of_simulated_intervals(line):
    errors = np.random.default_rng(0).random((20_000, 300))
    margins = np.sort(errors[:, :240])[:, [216]]  # the ⌈0.9 × 241⌉-th smallest
    covered = (errors[:, 240:] <= margins).mean(axis=1)
    assert line.covered_by_chance == pytest.approx(np.quantile(covered, [0.025, 0.975]))


@pytest.mark.parametrize(("inside", "fault"), [(46, "narrow"), (51, None), (60, "wide")])
def test_coverage_beyond_chance_draws_a_comment(line, inside, fault):
    result = changed(line, low=np.where(np.arange(60) < inside, 0, np.inf), high=np.inf)
    for text in (words(result), " ".join(wording.outline(result))):
        assert re.findall(r"probably too (\w+)", text) == ([fault] if fault else [])


def test_the_training_error_is_that_of_the_epoch_kept(network):
    history = network.valuer.estimator_.history_
    best = history.validation_loss.argmin()
    assert best < history.epochs
    said = re.search(r"went from .*? steps?\.", words(network))[0]
    assert numbers(said) == pytest.approx(np.sqrt(history.loss[[0, best]]), abs=1)


def test_importance_says_how_many_homes_it_used(line):
    assert "among the 60 held-out homes" in words(line)
    homes = line.held_out.sample(1200, replace=True, random_state=0, ignore_index=True)
    assert "a random 1,000 of the 1,200 held-out" in words(replace(line, held_out=homes))


def test_the_formula_leads_with_what_matters_and_the_columns_come_last(line):
    report = page(line)
    cells = report.xpath("//table[.//th='Term']//td/text()")
    homes = line.prepared.X[line.prepared.training]
    counts = homes["city"].value_counts()
    assert cells[:4:2] == ["(constant)", "area"]
    assert float(cells[3].replace(",", "")) == pytest.approx(4e8, rel=0.1)
    assert [counts[term.removeprefix("city=")] for term in cells[4::2]] == counts[:3].tolist()
    headings = report.xpath("//th/text()")
    assert headings.index("RMSE") < headings.index("Column")


def test_the_worst_miss_is_drawn_and_no_legend_covers_it(line):
    homes = line.held_out.sample(30_000, replace=True, random_state=0, ignore_index=True)
    homes.loc[7, ["actual", "predicted"]] = 1e10, 2e11
    with mpl.rc_context(settings()):
        _, figure = next(charts._figures(replace(line, held_out=homes)))
        figure.draw_without_rendering()
    (axes,), (legend,) = figure.axes, figure.legends
    assert [1e10, 2e11] in [xy for dots in axes.collections for xy in dots.get_offsets().tolist()]
    assert not legend.get_window_extent().overlaps(axes.get_window_extent())


def test_long_labels_stay_distinct():
    assert [label[-3:] for label in labels(CITIES[:3], 16)] == ["0号院", "1号院", "2号院"]
    assert len(set(labels([f"{'a' * 40}{k}{'z' * 40}" for k in range(6)], 16))) == 6


def test_figures_in_the_billions_stay_apart_in_the_terminal(network):
    rows = [row for row in wording.outline(network) if row.startswith("  ")]
    assert len(rows) == 4 and len(set(map(len, rows))) == 1
    for row, rmse in zip(rows[1:], network.errors["rmse"], strict=True):
        assert float(row.split()[-4].replace(",", "")) == round(rmse) > 1e9


def test_a_chinese_row_lines_up_in_the_terminal(network):
    with speaking("zh"):
        rows = [row for row in wording.outline(network) if row.startswith("  ")]
    # In GBK a character has as many bytes as it takes columns.
    assert not rows[-1].isascii() and len({len(row.encode("gbk")) for row in rows}) == 1


def test_the_unit_reaches_every_output(network, tmp_path):
    write_results(network, tmp_path)
    summary = json.loads((tmp_path / "summary.json").read_text("utf-8"))
    assert summary["unit"] == load_model(tmp_path / "model.json").unit_ == "Rp"
    assert "--unit Rp" in summary["command"]
    assert "On 60 held-out homes, in Rp:" in wording.outline(network)
    assert "MAE (Rp)" in words(network)
    drawn, tables = list(tmp_path.glob("figures/*.svg")), list(tmp_path.glob("tables/*.csv"))
    assert (len(drawn), len(tables)) == (5, 6)
    assert all("price (Rp)" in path.read_text("utf-8") for path in drawn)
    assert all("Rp" in path.read_text("utf-8") for path in tables)


@pytest.mark.parametrize(
    ("header", "cell", "unit"), [("总价", "{}万", "万"), ("总价(万元)", "{}", "万元")]
)
def test_the_unit_comes_from_the_cells_or_the_header(file, tmp_path, header, cell, unit):
    homes = pd.read_csv(file)
    homes[header] = (homes.pop("price") // 10**8).astype(int).map(cell.format)
    homes.to_csv(path := tmp_path / "homes.csv", index=False)
    assert fit_file(path, method="least-squares").valuer.unit_ == unit
    with pytest.warns(UserWarning, match="not converted"):
        assert fit_file(path, method="least-squares", unit="元").unit == "元"
    with pytest.raises(ValueError, match="unit must be"):
        fit_file(path, unit="")


def test_a_search_shows_its_fitness_curve_and_every_setting(file, tmp_path):
    settings = {"hidden": 2, "population": 4, "generations": 2, "fitness_epochs": 3}
    result = fit_file(file, method="pso-bp", drop=["city"], settings=settings)
    page = lxml.html.parse(write_results(result, tmp_path)).getroot().text_content()
    search, curve = result.valuer.estimator_.search_, pd.read_csv(tmp_path / "tables/fitness.csv")
    assert curve["fitness"].iloc[-1] == pytest.approx(search.best_error[-1])
    assert "The fitness curve" in page and (tmp_path / "figures/fitness.png").exists()
    assert all(f"{each}," in page for each in ("population=4", "epochs=100", "inertia=0.729"))


def test_the_table_of_columns_lists_inputs_that_were_made_from_another():
    path = Path(__file__).parents[1] / "tables/hard/district-in-address.csv"
    result = fit_file(path, method="least-squares")
    made = set(result.prepared.inputs) - set(result.reading.table)
    assert made and made <= set(make_sheets(result)["columns"]["column"])
