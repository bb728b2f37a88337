"""Does the search for a hidden size give the same answer twice?"""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.metrics import root_mean_squared_error

from housekit.estimators.network import BPRegressor
from housekit.estimators.parallel import in_parallel
from housekit.language import Phrase
from housekit.studies.experiments.records import Study
from housekit.studies.paper import paper_recipe, paper_split


def _search(network: BPRegressor, seed: int) -> list[dict[str, Any]]:
    X, y, X_test, y_test = paper_split()
    model = clone(network).set_params(random_state=seed).fit(X, y)
    chosen = model.model_.hidden[0]
    rmse = root_mean_squared_error(y_test, model.predict(X_test))
    return [
        {"hidden": size, "seed": seed, "validation_rmse": error, "chosen": chosen, "rmse": rmse}
        for size, error in model.hidden_errors_.items()
    ]


def search_sizes(network: BPRegressor, seeds: Iterable[int], workers: int = -1) -> pd.DataFrame:
    """Each size's validation RMSE on the paper's rows, with the seed's choice and its test RMSE."""
    searches = in_parallel(_search, [(network, seed) for seed in seeds], workers)
    return pd.DataFrame([row for rows in searches for row in rows])


STUDY = Study(
    "hidden-size",
    Phrase("Which hidden size wins on the paper's rows, and does it win again with another seed?"),
    search_sizes,
    {"network": paper_recipe("bp", hidden="auto"), "seeds": range(30)},
    keys=("hidden", "seed"),
    samples=[{"seeds": [seed]} for seed in range(6)],
    tolerance=0.01,
)
