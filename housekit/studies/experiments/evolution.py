"""Does evolution help? The design of the studies behind chapters 10 and 11.

Every network follows the paper's protocol, and every study uses seeds 0 to 29. The measure is the
mean paired difference in test RMSE, and the comparisons of one figure are one family. These are
the questions, each asked on every table:

1. Is GA-BP better than BP, and CS-AGA-BP better than GA-BP?
2. Is GA-BP better than restarted BP, or than random search, at its own cost?
3. At that cost, is a swarm, a sparrow search, a wolf pack or differential evolution any better?

The second is asked of CS-AGA-BP too, on the two tables that have all of Boston's columns. Then,
on Boston without column B: does CS-AGA-BP miss any one of its ideas, and does any remedy let GA-BP
beat a rival of the same cost that does not evolve? Those two studies share their seeds and splits
with ``evolution-boston-without-b``, which holds their baselines.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import Bounds, differential_evolution

from housekit.estimators.network import BPRegressor
from housekit.estimators.recipes import recipe
from housekit.language import Phrase
from housekit.models import Array
from housekit.search import Objective, blend_one_gene, fixed_rates, nudge_one_gene, random_pairs
from housekit.studies.comparison import compare
from housekit.studies.experiments.records import Study
from housekit.studies.feature_genes import FeatureGeneRegressor
from housekit.studies.paper import PROTOCOL, TEST_ROWS, paper_recipe
from housekit.studies.restart_committee import RestartCommittee
from housekit.tables.datasets import load

_SEEDS, _SAMPLES = 30, 6

_WITHOUT_B = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT"
_AMES = "Gr_Liv_Area Total_Bsmt_SF Garage_Cars Year_Built Year_Remod_Add Latitude Longitude"
TABLES: dict[str, dict[str, Any]] = {
    "paper": {"dataset": "boston", "stop": TEST_ROWS.stop},
    "boston": {"dataset": "boston"},
    "boston-without-b": {"dataset": "boston", "columns": _WITHOUT_B},
    "sacramento": {"dataset": "sacramento", "columns": "sqft beds baths latitude longitude"},
    "ames": {"dataset": "ames", "columns": _AMES, "step": 5},
}


def study_table(
    dataset: str, columns: str = "", stop: int | None = None, step: int = 1, decoys: int = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """Some columns and rows of a data set, and ``decoys`` shuffled copies of each column.

    >>> study_table(**TABLES["sacramento"], decoys=2)[0].shape
    (932, 15)
    """
    X, y = load(dataset)
    X, y = (X[columns.split()] if columns else X).iloc[:stop:step], y.iloc[:stop:step]
    rng = np.random.default_rng(0)
    shuffled = {
        f"{name} shuffled {copy + 1}": rng.permutation(X[name].to_numpy())
        for copy in range(decoys)
        for name in X.columns
    }
    return X.assign(**shuffled), y


def _trials(table: Mapping[str, Any], **options: Any) -> pd.DataFrame:
    X, y = study_table(**table)
    return compare(X=X, y=y, **options).trials


def _study(
    name: str,
    question: str,
    table: Mapping[str, Any],
    methods: Mapping[str, Any],
    sampled: Sequence[str],
    test: Any = 0.2,
) -> Study:
    """A comparison in which a method labelled ``a @ b`` is given the cost of ``b``."""

    def among(labels: Sequence[str]) -> dict[str, Any]:
        return {
            "methods": {label: methods[label] for label in labels},
            "same_cost": {label: label.split(" @ ")[1] for label in labels if " @ " in label},
        }

    settings = {"table": table, "test": test, "seeds": _SEEDS, **among(list(methods))}
    samples = [{"seeds": [seed], **among(sampled)} for seed in range(_SAMPLES)]
    return Study(name, question, _trials, settings, samples=samples, tolerance=0.01)


def _restarts(*leaders: str) -> dict[str, Any]:
    return {f"restarts @ {leader}": paper_recipe("bp") for leader in leaders}


def _rivals(leader: str) -> dict[str, Any]:
    random = paper_recipe("ga-bp", search="random")
    return {**_restarts(leader), f"random @ {leader}": random}


def differential(objective: Objective, low: Array, high: Array, rng: np.random.Generator) -> None:
    """Differential evolution as scipy does it, with the others' population of ten."""
    start = rng.uniform(low, high, (10, len(low)))
    differential_evolution(objective, Bounds(low, high), init=start, seed=rng, tol=0, polish=False)


_OTHERS = {"pso-bp": "pso", "ssa-bp": "ssa", "gwo-bp": "gwo", "de-bp": differential}
_FIELD = {
    "least-squares": recipe("least-squares"),
    "rbf": recipe("rbf"),
    **{name: paper_recipe(name) for name in ("bp", "ga-bp", "aga-bp", "cs-aga-bp", "pso-bp")},
    **_rivals("ga-bp"),
    **{f"{name} @ ga-bp": paper_recipe("ga-bp", search=s) for name, s in _OTHERS.items()},
}
_FULL_FIELD = _FIELD | _rivals("cs-aga-bp")
# The swarm costs as much as all the others together, and two tables of Boston have it already.
_SHORT_FIELD = {label: _FIELD[label] for label in _FIELD if label not in ("aga-bp", "pso-bp")}
_SAMPLED_RIVALS = ["ga-bp", *(f"{m} @ ga-bp" for m in ("restarts", "ssa-bp", "gwo-bp", "de-bp"))]


def _on(table: str, question: str, methods: Mapping[str, Any], *sampled: str) -> Study:
    test = TEST_ROWS if table == "paper" else 0.2
    sample = ["least-squares", "bp", *sampled]
    return _study(f"evolution-{table}", question, TABLES[table], methods, sample, test)


def _without(**operator: Any) -> Any:
    return paper_recipe("cs-aga-bp", operators=operator)


_ABLATIONS = {
    "fixed rates": _without(rates=fixed_rates),
    "random pairs": _without(pair=random_pairs),
    "no chaos": _without(chaos=False),
    "blending crossover": _without(cross=blend_one_gene),
    "one-gene mutation": _without(mutate=nudge_one_gene),
}

_FEATURE_GENES = {
    "feature genes": FeatureGeneRegressor(BPRegressor(**PROTOCOL)),
    **_restarts("feature genes"),
}
_DECOYS = {
    "bp": paper_recipe("bp"),
    **_FEATURE_GENES,
    "random features @ feature genes": FeatureGeneRegressor(
        BPRegressor(**PROTOCOL), search="random"
    ),
}

_REMEDIES = {
    "validation fitness": paper_recipe("ga-bp", fitness="validation"),
    "write back": paper_recipe("ga-bp", write_back=True),
    "larger budget": paper_recipe("ga-bp", population=20, generations=30),
    "committee": paper_recipe("ga-bp", committee=True),
    **_restarts("validation fitness", "write back", "larger budget"),
    "restart committee @ committee": RestartCommittee(**PROTOCOL),
    **_FEATURE_GENES,
    "five restarts averaged": RestartCommittee(**PROTOCOL, restarts=5),
    "bayes": paper_recipe("bp", trainer="bayes"),
}

_REDRAWN = {
    **{f"{name} redrawn": paper_recipe(name, redraw=True) for name in ("ga-bp", "cs-aga-bp")},
    **{
        f"{name} redrawn @ ga-bp redrawn": paper_recipe("ga-bp", search=search, redraw=True)
        for name, search in _OTHERS.items()
    },
}

STUDIES = (
    _on(
        "paper",
        Phrase("Does evolution help on the paper's own split of Boston?"),
        _FULL_FIELD,
        "ga-bp",
        "cs-aga-bp",
    ),
    _on(
        "boston",
        Phrase("Does evolution help on random splits of Boston?"),
        _FULL_FIELD,
        "rbf",
        "aga-bp",
    ),
    _on(
        "boston-without-b",
        Phrase("Does evolution help on Boston without column B?"),
        _SHORT_FIELD,
        "ga-bp",
        "random @ ga-bp",
    ),
    _on(
        "sacramento",
        Phrase("Does evolution help on Sacramento's five numeric columns?"),
        _FIELD,
        *_SAMPLED_RIVALS,
    ),
    _on(
        "ames",
        Phrase("Does evolution help on seven columns of every fifth sale in Ames?"),
        _FIELD,
        "pso-bp",
    ),
    _study(
        "evolution-ablation",
        Phrase("Does CS-AGA-BP miss any one of its ideas?"),
        TABLES["boston-without-b"],
        _ABLATIONS,
        ["no chaos", "one-gene mutation"],
    ),
    _study(
        "evolution-remedies",
        Phrase("Can evolution be made to beat a rival of the same cost?"),
        TABLES["boston-without-b"],
        _REMEDIES,
        ["validation fitness", "write back", "committee", "five restarts averaged", "bayes"],
    ),
    _study(
        "evolution-decoys",
        Phrase("Do genes that choose columns help when ten of fifteen columns are useless?"),
        {**TABLES["sacramento"], "step": 2, "decoys": 2},
        _DECOYS,
        ["feature genes"],
    ),
    # Added after GA-BP had lost to BP on the paper's split, to see whether our choice was to blame.
    _study(
        "evolution-redrawn",
        Phrase(
            "Does the paper's split judge otherwise if every training draws its own "
            "validation rows?"
        ),
        TABLES["paper"],
        _REDRAWN,
        ["cs-aga-bp redrawn"],
        TEST_ROWS,
    ),
)
