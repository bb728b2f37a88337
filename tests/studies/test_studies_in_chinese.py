"""What a study says follows the language. Its keys and its record do not."""

import pandas as pd
import pytest

from housekit import compare, forecast, load, recipe
from housekit.language import LANGUAGES, speaking
from housekit.studies import STUDIES, recorded
from housekit.studies.backtests import backtest
from housekit.studies.experiments.records import write_record
from housekit.studies.forecasts import ALL_FORECASTS
from housekit.studies.names import shown

PRICES = pd.Series([100, 108, 111, 121, 124, 122, 133, 142], index=range(2010, 2018))


def test_a_comparison_is_worded_when_it_is_read_and_keeps_english_keys():
    X, y = load("boston")
    methods = {"line": "least-squares", "bumps": recipe("rbf", spread=3, centres=60)}
    with speaking("zh"):
        result = compare(methods, X.drop(columns="B"), y, seeds=10, workers=1)
        assert result.summary["verdict"].to_numpy(str).tolist() == ["baseline", "better"]
        assert result.verdict.startswith("在 10 次随机划分中，bumps 的平均测试 RMSE 最低")
        assert "。它优于 line。" in result.verdict
        assert "更好\n" in str(result) and "better" not in str(result)
    assert ". It did better than line. " in result.verdict


def test_a_forecast_keeps_its_keys_and_each_can_be_shown():
    with speaking("zh"):
        outlook = forecast(PRICES, ahead=2)
        assert f"{outlook.method}" == "drift" and shown(outlook.method) == "漂移法"
        assert outlook.scores.index.to_numpy(str).tolist() == list(ALL_FORECASTS)
        assert list(filter(str.isascii, outlook.scores.rename(shown).index)) == ["GM(1,1)"]
        assert shown("seconds") == "seconds"  # a message, but here the label of a user's method
        with pytest.raises(ValueError, match=r"8 年的数据不足以检验未来 5 年的预测.*设为 4 或更小"):
            forecast(PRICES, ahead=5)


def test_a_record_is_the_same_bytes_in_either_language(tmp_path):
    study = STUDIES["shanghai-backtest"]
    for language in LANGUAGES:
        (tmp_path / language).mkdir()
        with speaking(language):
            write_record(study, backtest(PRICES), tmp_path / language / f"{study.name}.json")
    english, chinese = (path.read_bytes() for path in tmp_path.glob("*/*.json"))
    assert english == chinese and b"Can Shanghai's" in chinese
    with speaking("zh"):
        assert f"{study.question}".startswith("能否")
        assert recorded(study.name, tmp_path / "en")["method"][0] == "last value"
