"""Several methods, the same seeds, the same splits."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from numbers import Integral
from typing import Any

import pandas as pd
from sklearn.base import BaseEstimator

from housekit.estimators.parallel import as_finished
from housekit.estimators.resources import progress_bar
from housekit.estimators.stated import as_code, keywords, stated_settings
from housekit.language import Phrase, tr
from housekit.studies.differences import paired_tests, summarise
from housekit.studies.methods import RESTARTS, Methods, at_equal_cost, labelled, searches_among
from housekit.studies.results import Comparison, Origin
from housekit.studies.trials import Homes, Trial, run_trial
from housekit.valuation.metrics import METRICS


def compare(
    methods: Methods,
    X: Any,
    y: Any,
    *,
    settings: Mapping[str, Any] | None = None,
    budget: int | str | None = "auto",
    seeds: int | Iterable[int] = 30,
    test: Any = 0.2,
    groups: Any = None,
    baseline: str | None = None,
    same_cost: Mapping[str, str] | None = None,
    workers: int = -1,
) -> Comparison:
    """Fit every method with every seed, and compare their errors on test rows.

    A seed chooses the split and becomes each method's ``random_state``, so the trials are paired.
    The results do not depend on the number of workers, nor on joblib's backend.

    Args:
        methods: recipe names, searches of your own (a function, or ``"FILE.py:NAME"``) or
            scikit-learn regressors, in a list or a dict by label.
        X: the table.
        y: the prices.
        settings: keywords such as ``{"hidden": 5}``, each given to every method that has it.
        budget: the epochs that each search spends; ``bp-restarts`` is added at the same cost.
            ``"auto"`` is 2,000, or what ``generations`` could cost if that is among the settings.
            It leaves a lone search to its generations, and does nothing if you built a search's
            regressor yourself or give ``same_cost``. None always does nothing.
        seeds: how many, counted from 0, or the seeds themselves.
        test: the share of homes to test on, drawn afresh for each seed; or the positions of test
            rows that stay fixed.
        groups: a label for each row. Rows that share one are the same home, and stay on one side.
        baseline: the label that the others are compared with. None is the first.
        same_cost: ``{a: b}`` gives method a, as its ``budget``, the epochs that b spent on the
            same seed. It spends them to within one training.
        workers: how many trials run at once; -1 uses every core.

    >>> from housekit import load, recipe
    >>> X, y = load("boston")
    >>> methods = {"line": "least-squares", "bumps": recipe("rbf", spread=3, centres=60)}
    >>> compare(methods, X.drop(columns="B"), y, seeds=10, workers=1).summary["verdict"].tolist()
    ['baseline', 'better']
    """
    named, chosen = labelled(methods), _seeds(seeds)
    models, leaders = at_equal_cost(named, settings or {}, budget, same_cost or {})
    _check_labels(models, baseline, leaders)
    homes = Homes.checked(X, y, test, groups)
    runs = _run(models, leaders, homes, chosen, workers)
    trials = pd.DataFrame([run.row for run in runs])

    first = next(iter(models)) if baseline is None else baseline
    others = [label for label in models if label != first]
    tested = [(label, first) for label in others]
    if RESTARTS in models.keys() - named.keys():
        # A search has to face the restarts and the other searches, not only the baseline.
        tested += [(later, earlier) for earlier, later in combinations(others, 2)]
    pairs = paired_tests(trials, tested)
    matched = {*searches_among(models), *leaders, *leaders.values()}
    given = {
        "settings": settings,
        "seeds": chosen,
        "test": homes.test,
        "baseline": baseline,
        "same_cost": same_cost,
    }
    words = [as_code(named), "X", "y", *keywords(given), f"budget={as_code(budget)}"]
    call = f"compare({', '.join(words)}{'' if groups is None else ', groups=groups'})"
    return Comparison(
        trials=trials,
        summary=summarise(trials, baseline, family=max(len(pairs), 1)),
        errors=_errors(runs),
        pairs=pairs,
        predictions=_stacked(runs, "predictions"),
        curves=_stacked(runs, "curve").reindex(columns=["method", "seed", "epochs", "fitness"]),
        settings=_settings(models, leaders, runs[0].row["train_rows"]),
        matched=[label for label in models if label in matched],
        origin=Origin(str(getattr(y, "name", None) or "price"), call=call),
    )


def _run(
    models: Mapping[str, BaseEstimator],
    leaders: Mapping[str, str],
    homes: Homes,
    seeds: list[int],
    workers: int,
) -> list[Trial]:
    done: dict[tuple[str, int], Trial] = {}

    def task(label: str, seed: int) -> tuple[Any, ...]:
        budget = _spent(done[leaders[label], seed].row) if label in leaders else None
        return label, models[label], homes, seed, budget

    with progress_bar(tr("comparing"), len(models) * len(seeds), tr("fit")) as progress:
        for labels in ([label for label in models if label not in leaders], list(leaders)):
            # Seed by seed, so that a method that cannot run is found at once.
            tasks = [task(label, seed) for seed in seeds for label in labels]
            for trial in as_finished(run_trial, tasks, workers):
                done[trial.row["method"], trial.row["seed"]] = trial
                progress.update()
    return [done[label, seed] for label in models for seed in seeds]


def _errors(runs: list[Trial]) -> pd.DataFrame:
    table = pd.DataFrame(
        (run.row["method"], run.row["seed"], rows, *(errors[name] for name in METRICS))
        for run in runs
        for rows, errors in (("training", run.training_errors), ("test", run.row))
    ).set_axis(["method", "seed", "rows", *METRICS], axis=1)
    table["mse"] = table["rmse"] ** 2
    return table[["method", "seed", "rows", "mae", "mse", "rmse", "mape", "r2"]]


def _stacked(runs: list[Trial], part: str) -> pd.DataFrame:
    tables = {(run.row["method"], run.row["seed"]): getattr(run, part) for run in runs}
    if all(table is None for table in tables.values()):
        return pd.DataFrame()
    return pd.concat(tables, names=["method", "seed", None]).droplevel(-1).reset_index()


def _settings(
    models: Mapping[str, BaseEstimator], leaders: Mapping[str, str], rows: int
) -> pd.DataFrame:
    stated = {label: stated_settings(model, rows) for label, model in models.items()}
    for label, leader in leaders.items():
        stated[label]["budget"] = Phrase("as {method}", method=leader)
        for replaced in "generations", "restarts":
            stated[label].pop(replaced, None)
    names = list(dict.fromkeys(name for settings in stated.values() for name in settings))
    return pd.DataFrame(stated, index=pd.Index(names, name="setting"), dtype=object).fillna("")


def _spent(trial: Mapping[str, Any]) -> int:
    if not trial["epochs"]:
        raise ValueError(
            tr(
                "{method} counts no epochs, so it cannot set another's cost.",
                method=trial["method"],
            )
        )
    return int(trial["epochs"])


def _seeds(seeds: int | Iterable[int]) -> list[int]:
    listed = list(seeds) if isinstance(seeds, Iterable) else []
    if isinstance(seeds, Integral):
        listed = list(range(seeds))
    usable = all(isinstance(seed, Integral) and 0 <= seed < 2**32 for seed in listed)
    if not listed or not usable or len(set(listed)) < len(listed):
        raise ValueError(
            tr(
                "seeds must be a count of at least 1, or different whole numbers; got {seeds!r}.",
                seeds=seeds,
            )
        )
    return [int(seed) for seed in listed]


def _check_labels(
    models: Mapping[str, BaseEstimator], baseline: str | None, leaders: Mapping[str, str]
) -> None:
    for label in (baseline, *leaders, *leaders.values()):
        if label is not None and label not in models:
            raise ValueError(
                tr(
                    "{label!r} is not among the methods: {names:joined ,}.",
                    label=label,
                    names=models,
                )
            )
    for label, leader in leaders.items():
        if "budget" not in models[label].get_params():
            raise ValueError(
                tr("{label} has no budget setting, so it cannot match another's cost.", label=label)
            )
        if leader in leaders:
            raise ValueError(
                tr("{leader} takes its cost from another method. Match that one.", leader=leader)
            )
