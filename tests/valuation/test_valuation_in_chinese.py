"""Warnings follow the language, and a model's files do not."""

import numpy as np
import pandas as pd
import pytest

from housekit import fit_file, load_model, save_model
from housekit.language import LANGUAGES, speaking
from housekit.tables.writing import csv_text
from housekit.valuation.extrapolation import Doubt

WARNINGS = {
    "en": ["", "area is above the range seen; district was never seen", "no price: area is zero"],
    "zh": [
        "",
        "“area”高于训练数据的范围；“district”的取值在训练时没有出现过",
        "无法估价：“area”为零",
    ],
}


@pytest.fixture
def folder(tmp_path):
    rng = np.random.default_rng(0)
    area, district = rng.uniform(40, 140, 150).round(1), rng.choice(["杨浦", "徐汇"], 150)
    price = (5 * area * rng.lognormal(0, 0.1, 150)).round()
    sold = pd.date_range("2020-01-01", periods=150, freq="5D")
    homes = pd.DataFrame({"area": area, "district": district, "date_sold": sold, "price": price})
    homes.to_csv(tmp_path / "sales.csv", index=False)
    (tmp_path / "new.csv").write_text("area,district\n90,杨浦\n142,闵行\n0,杨浦\n", "utf-8")
    return tmp_path


@pytest.mark.parametrize("method", ["least-squares", "ensemble"])
def test_a_model_is_the_same_bytes_in_either_language_and_warns_in_both(folder, method):
    stored = []
    for language in LANGUAGES:
        (out := folder / language).mkdir()
        with speaking(language):
            save_model(fit_file(folder / "sales.csv", method=method).valuer, out / "model.json")
        stored.append({path.name: path.read_bytes() for path in out.iterdir()})
    assert stored[0] == stored[1] and len(stored[0]) == 1 + (method == "ensemble")

    for saved, spoken in LANGUAGES, reversed(LANGUAGES):
        with speaking(spoken):
            prices, _ = load_model(folder / saved / "model.json").price_file(folder / "new.csv")
            header, *rows = csv_text(prices).splitlines()
        assert header == "area,district,predicted,low,high,warning"
        assert prices["warning"][0] == ""
        assert all(words in row for words, row in zip(WARNINGS[spoken], rows, strict=True))


def test_the_split_and_a_warning_keep_their_codes_in_chinese(folder):
    with speaking("zh"):
        result = fit_file(folder / "sales.csv", method="least-squares")
        (warning,) = result.valuer.price(pd.DataFrame({"area": [0], "district": "杨浦"}))["warning"]
        assert result.later and str(result.split).endswith("用当天及以后的成交测试。")
        assert warning.code is Doubt.NO_PRICE and str(warning).startswith("无法估价")
