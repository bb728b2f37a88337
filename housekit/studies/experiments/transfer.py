"""Does a network trained on a large market help in a small one?"""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator

from housekit.estimators.network import BPRegressor
from housekit.estimators.parallel import in_parallel
from housekit.estimators.recipes import recipe
from housekit.estimators.transfer import transfer
from housekit.language import Phrase
from housekit.studies.experiments.records import Study
from housekit.studies.markets import Market, two_markets
from housekit.studies.trials import Homes, run_trial


def _trials(
    source: BPRegressor, trainer: str, large: Market, small: Market, sizes: list[int], seed: int
) -> list[dict[str, Any]]:
    trained = clone(source).set_params(random_state=seed).fit(*large)
    methods = {
        "from scratch": recipe("bp", trainer=trainer),
        "frozen": transfer(trained, freeze=True, trainer=trainer),
        "fine-tuned": transfer(trained, trainer=trainer),
        "unchanged": FrozenEstimator(trained),
        "least squares": recipe("least-squares"),
    }
    # One order to a seed: the first homes train, and the same last half tests every size.
    X = small[0].sample(frac=1, random_state=seed)
    test, rows = X.index[len(X) // 2 :], []
    for size in sizes:
        used = X.index[:size].append(test)
        homes = Homes.checked(X.loc[used], small[1].loc[used], range(size, len(used)), None)
        rows += [run_trial(name, method, homes, seed).row for name, method in methods.items()]
    return rows


def transfer_trials(
    source: BPRegressor, trainer: str, sizes: list[int], seeds: Iterable[int], workers: int = -1
) -> pd.DataFrame:
    """Each way to price Yangpu from a few of its homes, with Pudong's network and without."""
    large, small = two_markets()
    tasks = [(source, trainer, large, small, sizes, seed) for seed in seeds]
    return pd.DataFrame([row for rows in in_parallel(_trials, tasks, workers) for row in rows])


STUDY = Study(
    "transfer",
    Phrase("Does a network trained on Pudong help to price Yangpu from a few of its homes?"),
    transfer_trials,
    {"source": recipe("bp"), "trainer": "bayes", "sizes": [10, 25, 60, 150], "seeds": range(30)},
    keys=("method", "train_rows", "seed"),
    samples=[{"seeds": [seed], "sizes": [25]} for seed in range(6)],
    tolerance=0.01,
    downloads=True,
)
