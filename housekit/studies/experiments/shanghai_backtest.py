"""Can Shanghai's average price be forecast three years ahead?"""

import pandas as pd

from housekit.language import Phrase
from housekit.studies.backtests import backtest
from housekit.studies.experiments.records import Study
from housekit.tables.datasets import load


def _shanghai(horizon: int, history: int, workers: int) -> pd.DataFrame:
    X, y = load("shanghai-yearly")
    return backtest(y.set_axis(X["year"]), horizon=horizon, history=history)


STUDY = Study(
    "shanghai-backtest",
    Phrase("Can Shanghai's average price be forecast three years ahead to within 5%?"),
    _shanghai,
    {"horizon": 3, "history": 3},
    keys=("method", "origin", "ahead"),
    downloads=True,
)
