"""The error that is reported is the one that new homes will see, and nobody is exposed."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from housekit import fit_file, load_model, recipe, write_results
from housekit.tables.preparing import prepare
from housekit.tables.preparing.reasons import Reason
from housekit.tables.reading import read_file
from housekit.tables.repeats import find_groups, find_homes

HARD = Path(__file__).parent / "hard"


def prepared(name, **options):
    return prepare(read_file(HARD / f"{name}.csv"), **options)


def mape(result):
    return result.errors["mape"].iloc[0]


def town(rows=200, seed=0):
    rng = np.random.default_rng(seed)
    area, district = rng.lognormal(4.5, 0.35, rows).round(1), rng.integers(0, 4, rows)
    worth = 3000 * area * 1.3**district
    return pd.DataFrame(
        {
            "district": np.array(["Quay", "Mill", "Heath", "Spa"])[district],
            "area": area,
            "rooms": (area / 30 + rng.normal(0, 0.5, rows)).round().clip(1),
            "built": rng.integers(1950, 2020, rows),
            "sold": pd.Timestamp("2023") + pd.to_timedelta(rng.integers(0, 700, rows), "D"),
            "b": (0.7 * worth * rng.lognormal(0, 0.15, rows)).round(-2),
            "price": (worth * rng.lognormal(0, 0.2, rows)).round(-2),
        }
    )


def fitted(homes, folder, **options):
    homes.to_csv(folder / "homes.csv", index=False)
    return fit_file(folder / "homes.csv", **options)


def written(result, folder):
    write_results(result, folder / "out")
    return "".join(
        p.read_text("utf-8", "ignore") for p in (folder / "out").rglob("*") if p.is_file()
    )


def relisted(homes, rng, times):
    again = [
        homes.assign(
            price=(homes.price * (1 - k * rng.uniform(0.003, 0.02, len(homes)))).round(-2),
            sold=homes.sold + pd.Timedelta(days=30 * k),
        )
        for k in range(times)
    ]
    return pd.concat(again).sample(frac=1, random_state=rng)


def test_relisted_homes_report_the_error_of_fresh_ones():
    twice, once = (fit_file(HARD / f"{name}.csv") for name in ("relisted", "listed-once"))
    assert mape(twice) == pytest.approx(mape(once), rel=0.2)
    fresh = read_file(HARD / "fresh.csv").table
    prices = twice.valuer.price(fresh)
    assert fresh.price.between(prices.low, prices.high).mean() > 0.85


@pytest.mark.parametrize("seed", range(4))
def test_relisting_does_not_improve_the_error(seed, tmp_path):
    homes = town(seed=seed)
    listings = relisted(homes, np.random.default_rng(seed), times=2 + seed)
    result = fitted(listings.assign(x=listings.price / listings.area), tmp_path)
    assert (pd.Series(result.prepared.groups).groupby(listings.index).nunique() == 1).all()
    # The same held-out homes, priced by a model that saw each training home once.
    held = homes.index.isin(listings.index[~result.prepared.training])
    X = homes.drop(columns="price")
    guesses = recipe("ensemble").fit(X[~held], homes.price[~held]).predict(X[held])
    assert mape(result) == pytest.approx(np.abs(guesses / homes.price[held] - 1).mean(), rel=0.15)


def test_a_label_that_is_relisted_with_its_home_is_still_an_identifier():
    homes = town().assign(x=[f"K{n * 7919}" for n in range(200)])
    assert list(prepare(relisted(homes, np.random.default_rng(0), 3)).dropped) == ["x"]


@pytest.mark.parametrize("rows", [60, 300, 3000])
def test_a_coarse_table_does_not_collapse(rows):
    assert len(set(prepare(town(rows)[["district", "rooms", "price"]]).groups)) > rows / 2


def test_identical_flats_are_different_homes():
    flats = pd.concat([town(15)] * 20, ignore_index=True)
    price = flats.pop("price") * np.random.default_rng(0).lognormal(0, 0.04, 300)
    assert find_homes(flats, price.to_numpy()).max() == 299


@pytest.mark.parametrize("seed", range(5))
def test_an_agents_name_groups_a_bulk_sale_and_no_homes_that_merely_cost_the_same(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"area": rng.uniform(50, 150, 300)})
    price = pd.Series((1.6 * X.area * rng.lognormal(0, 0.2, 300)).round())
    agents = pd.DataFrame({"agent": rng.choice(list("ABCDEFGH"), 300)})
    assert pd.concat([agents, price], axis=1).duplicated().sum() > 10
    agents[:6], price[:6] = "A", 900
    assert np.bincount(find_groups(X, agents, price)).tolist() == [6] + [1] * 294


def test_one_sale_of_many_lots_is_one_group():
    lots = prepared("one-sale-many-lots")
    assert lots.dropped["id_mutation"].code is Reason.IDENTIFIER
    assert np.bincount(lots.groups).tolist() == [1] * 11 + [49]


@pytest.mark.parametrize(
    ("name", "gone", "error"),
    [
        ("percent-leak", ["gain_pct"], 0.16),
        ("over-asking", ["over_asking_pct"], 0.07),
        ("yield", ["gross_yield"], 0.09),
        ("sold-at-asking", [], 0.03),
    ],
)
def test_the_derived_column_goes(name, gone, error):
    result = fit_file(HARD / f"{name}.csv")
    assert list(result.prepared.dropped) == gone
    assert mape(result) == pytest.approx(error, rel=0.35)


def test_dropping_one_of_a_pair_brings_the_other_back():
    assert list(prepared("yield", drop=["rent"]).dropped) == ["rent"]


FORMULAS = {
    "gain": lambda y, b: (100 * (y / b - 1)).round(1),
    "whole gain": lambda y, b: (100 * (y / b - 1)).round(),
    "margin": lambda y, b: ((y - b) / y).round(3),
    "loan to value": lambda y, b: (b / y).round(2),
    "log return": lambda y, b: np.log(y / b).round(3),
    "yearly return": lambda y, b: (100 * ((y / b) ** 0.2 - 1)).round(2),
    "profit": lambda y, b: y - b,
    "profit in thousands": lambda y, b: ((y - b) / 1000).round(),
    "tax on profit": lambda y, b: (0.28 * (y - b - 12_000).clip(0)).round(),
    "midpoint": lambda y, b: (y + b) / 2,
    "geometric mean": lambda y, b: np.sqrt(y * b).round(),
    "doubled": lambda y, b: y > 1.5 * b,
    "verdict": lambda y, b: pd.cut(y / b, [0, 1.2, 1.6, 99], labels=["ok", "bad", "top"]),
    "stamp duty": lambda y, b: (0.02 * y + 0.03 * (y - 400_000).clip(0)).round(),
    "gappy gain": lambda y, b: (y / b - 1).round(3).where(y.index % 3 > 0),
    "stale gain": lambda y, b: (y / b - 1).round(4).where(y.index % 50 > 0, 0.5),
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_derived_column_leaves_the_inputs_and_the_split_as_they_were(formula):
    for seed, rows in enumerate([100, 200, 500, 2500]):
        homes = town(rows, seed)
        plain, leaky = (
            prepare(homes),
            prepare(homes.assign(x=FORMULAS[formula](homes.price, homes.b))),
        )
        assert (leaky.inputs, leaky.groups.tolist()) == (plain.inputs, plain.groups.tolist())


@pytest.mark.parametrize("share", [0.3, 0.5, 0.7, 0.85])
def test_an_asking_price_stays_however_many_pay_it_and_the_discount_goes(share):
    for seed in range(4):
        homes, rng = town(300, seed), np.random.default_rng(seed + 9)
        haggled = (homes.price * rng.lognormal(0.03, 0.04, 300)).round(-3)
        homes["list price"] = homes.price.where(rng.random(300) < share, haggled)
        assert prepare(homes).dropped == {}
        homes["x"] = (100 * (1 - homes.price / homes["list price"])).round(2)
        assert list(prepare(homes).dropped) == ["x"]


@pytest.mark.parametrize(
    ("name", "rows"), [("token-prices", 6), ("one-dollar", 1), ("times-1000", 1)]
)
def test_false_prices_are_left_out_and_listed(name, rows):
    result = fit_file(HARD / f"{name}.csv")
    assert result.prepared.rows_dropped == {Reason.NOT_A_PRICE(): rows}
    assert len(result.prepared.notes[0].values["lines"]) == rows
    assert mape(result) < 0.25


def test_a_mansion_and_a_garage_stay_among_many_tokens():
    homes = town(400)
    homes.loc[0, ["area", "price"]] = 1400, 150 * homes.price.median()
    homes.loc[1, ["area", "price"]] = 11, homes.price.median() / 70
    homes.loc[2, "price"] *= 1000
    homes.loc[3, "price"] /= 1000
    homes.loc[300:, "price"] = [1, 10, 100, 1000] * 25
    assert prepare(homes).y.index.tolist() == [0, 1, *range(4, 300)]


def test_an_amount_never_outranks_a_price():
    assert prepared("amount").target == "Purchase price"
    with pytest.raises(ValueError, match="Which column is the price"):
        prepare(town().rename(columns={"b": "Amount", "price": "Offer price"}))


def test_a_listing_number_of_mixed_length_is_an_identifier():
    assert prepared("listing-number").dropped == {"N": Reason.IDENTIFIER()}


def test_a_district_is_found_at_the_start_of_an_address(tmp_path):
    result = fit_file(HARD / "district-in-address.csv")
    assert mape(result) < 0.08
    stored = written(result, tmp_path)
    assert not any(address in stored for address in result.reading.table.Region)
    (tmp_path / "new.csv").write_text(
        "Region,Size\n白鹭新街9号,77\n白鹭梅山道,77\n青岚路,77\n", "utf-8"
    )
    priced, _ = load_model(tmp_path / "out" / "model.json").price_file(tmp_path / "new.csv")
    assert priced.predicted[0] == priced.predicted[1] == pytest.approx(150, rel=0.15)
    assert priced.predicted[2] < 0.7 * priced.predicted[0]
    assert set(priced.warning) == {""}


@pytest.mark.parametrize(
    ("districts", "form"),
    [
        (["Old Quay", "Old Mill", "Heath", "Spa"], "{}, {} High Street"),
        (["港区", "世田谷区", "中央区", "中野区"], "東京都{}{}丁目"),
    ],
)
def test_beginnings_price_homes_as_the_district_would(districts, form, tmp_path):
    homes = town(300).drop(columns="b")
    names = homes.district.map(dict(zip(homes.district.unique(), districts, strict=True)))
    hidden = homes.drop(columns="district").assign(x=list(map(form.format, names, range(300))))
    result = fitted(hidden, tmp_path)
    assert mape(result) < 1.1 * mape(fitted(homes, tmp_path))
    assert result.valuer.predict(hidden) == pytest.approx(result.valuer.predict(result.prepared.X))


def test_no_person_reaches_the_results(tmp_path):
    result = fit_file(HARD / "private.csv")
    stored, cells = written(result, tmp_path), result.reading.cells
    assert not any(c in stored for n in ("seller", "phone", "Street address") for c in cells[n])


def test_no_note_quotes_a_person(tmp_path):
    homes = town(60).assign(phone=[*range(13800138000, 13800138059), "ask Zebedee"])
    homes.to_csv(tmp_path / "homes.csv", index=False)
    with (tmp_path / "homes.csv").open("a") as file:
        file.write("Compiled by Zebedee\n")
    assert "Zebedee" in "".join(read_file(tmp_path / "homes.csv").notes)
    assert "Zebedee" not in written(fit_file(tmp_path / "homes.csv", drop=["phone"]), tmp_path)


def column(first, second, joint=""):
    rng = np.random.default_rng(0)
    return [rng.choice(first) + joint + rng.choice(second) for _ in range(200)]


GIVEN = ["John", "Mary", "Zadie", "Peter", "Oona", "Susan", "Ravi", "Tom", "Ines", "Kofi"]
FAMILY = ["Ash", "Birch", "Cole", "Dunn", "Eyre", "Frost", "Gale", "Hume", "Ives", "Judd"]


@pytest.mark.parametrize(
    ("name", "cells", "personal"),
    [
        ("x", column(GIVEN, FAMILY, " "), True),
        ("Name", column(FAMILY, GIVEN, ", "), True),
        ("Listing Agent", column(GIVEN[:2], FAMILY[:2], " "), True),
        ("OWNER_NAME1", column(FAMILY, FAMILY, " "), True),
        ("x", column(list("王李张刘陈杨黄赵"), list("伟芳娜敏静磊洋勇艳")), True),
        ("业主", column(["欧阳", "司马"], list("伟芳娜敏静磊")), True),
        ("x", column(GIVEN, ["example.org", "example.com"], "@"), True),
        ("x", column(["(202) 555", "+44 20 7946"], ["0101", "0102", "0103"], "-"), True),
        ("x", 13800138000 + np.arange(200) % 9 * 77, True),
        ("联系电话", 62345678 + np.arange(200) % 9 * 77, True),
        ("estate", column(GIVEN, FAMILY, " "), False),
        ("x", column(GIVEN, [f"{name} Court" for name in FAMILY], " "), False),
        ("x", column(GIVEN[:2], FAMILY[:4], " "), False),
        ("x", column(list("王李张刘陈杨黄赵"), ["家村", "庄", "桥", "家湾", "园", "镇"]), False),
        ("板块", column(list("张周金曹唐高杨"), list("江行东南泾林思")), False),
        ("seller", column(["Owner", "Builder", "Agent"], [""]), False),
        ("phone", column(["yes", "no"], [""]), False),
        ("x", column(["100000", "200000"], ["300000", "400000"], "-"), False),
    ],
)
def test_people_go_and_places_named_after_them_stay(name, cells, personal):
    homes = town().assign(**{name: cells})
    assert prepare(homes).dropped == ({name: Reason.PERSONAL()} if personal else {})
    assert name in prepare(homes, keep=[name]).inputs
