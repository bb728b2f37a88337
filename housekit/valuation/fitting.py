"""From a user's file to a model, and to an honest account of how well it does."""

import math
import os
import shlex
import subprocess
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from housekit.estimators.recipes import recipe
from housekit.estimators.stated import stated_settings
from housekit.language import current, tr
from housekit.models import Array
from housekit.tables.notes import Note
from housekit.tables.preparing import Prepared, prepare
from housekit.tables.preparing.personal import without_people
from housekit.tables.reading import Reading, read_file
from housekit.tables.roles import Coordinates, named_coordinates
from housekit.tables.sale_dates import SaleDate, named_sale_date
from housekit.valuation.importance import effect, importance
from housekit.valuation.metrics import errors_of, interval
from housekit.valuation.ratio_study import ratio_study
from housekit.valuation.splits import Fold, Split, check_split, hold_out
from housekit.valuation.trials import Trial
from housekit.valuation.valuer import Source, Valuer, understudy

BASELINE = "least-squares"
READING = ("sheet", "header", "decimal", "dates", "encoding")
PREPARING = ("target", "keep", "drop", "categories", "keep_repeats", "coordinates")


@dataclass(frozen=True)
class FitOptions:
    """The choices of ``housekit fit``. Each field is the option of the same name."""

    target: str | int | None = None
    method: str = "ensemble"
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Keywords for the recipe: ``--set``."""
    seed: int = 0
    test_share: float = 0.2
    coverage: float = 0.9
    keep: Sequence[str | int] = ()
    drop: Sequence[str | int] = ()
    categories: Sequence[str | int] = ()
    """Columns whose numbers are labels: ``--category``."""
    keep_repeats: bool = False
    coordinates: Coordinates = "auto"
    """The latitude and longitude columns, or None for no map."""
    sheet: str | int | None = None
    header: int | None = None
    decimal: str | None = None
    dates: str | None = None
    encoding: str | None = None
    unit: str | None = None
    """What to call the price's unit. It converts nothing."""
    sale_date: SaleDate = "auto"
    """The column of the date of sale, or those of its year and month, or None."""
    split: str = "later"
    """Test on the latest sales where their dates allow, or always on ``"random"`` homes."""

    def __post_init__(self) -> None:
        if not 0 < self.test_share <= 0.5:
            raise ValueError(
                tr(
                    "The test share must be above 0, up to 0.5; got {test_share}.",
                    test_share=self.test_share,
                )
            )
        if self.unit is not None and not (0 < len(self.unit) <= 20 and self.unit.isprintable()):
            raise ValueError(
                tr("The unit must be a name of 1 to 20 characters, such as 万元 or USD.")
            )
        check_split(self.split)
        if "coordinates" in self.settings:
            raise ValueError(tr("Choose the coordinates with --coordinates, not with --set."))
        if "sale_date" in self.settings:
            raise ValueError(tr("Choose the sale date with --sale-date, not with --set."))
        if not isinstance(self.seed, int) or not 0 <= self.seed < 2**32:
            raise ValueError(
                tr("The seed must be a whole number from 0 to 2³² - 1; got {seed}.", seed=self.seed)
            )

    def arguments(self) -> list[str]:
        """The command's options: the target, method and seed, and any that is not the default."""
        words: list[str] = []
        for option in fields(self):
            value, flag = getattr(self, option.name), "--" + option.name.replace("_", "-")
            if option.name == "settings":
                words += [word for k, v in value.items() for word in ("--set", f"{k}={v!r}")]
            elif option.name in ("keep", "drop", "categories"):
                flag = flag.replace("categories", "category")
                columns = [value] if isinstance(value, str) else value
                words += [word for column in columns for word in (flag, str(column))]
            elif option.name == "coordinates" and value != "auto":
                words += [flag, ",".join(map(str, named_coordinates(value))) or "none"]
            elif option.name == "sale_date" and value != "auto":
                words += [flag, ",".join(map(str, named_sale_date(value, [value]))) or "none"]
            elif value != option.default or option.name in ("method", "seed"):
                words += [flag] if value is True else [flag, str(value)]
        return words


@dataclass(frozen=True, eq=False)
class FitResult:
    """Everything that ``housekit fit`` finds out."""

    path: Path
    options: FitOptions
    reading: Reading
    prepared: Prepared
    split: Note
    """How the homes were split, and why."""
    tested: Valuer
    """The model that was tested, fitted to the training rows alone."""
    valuer: Valuer
    """The model to save: ``tested``, or after a test on later sales one fitted to every home."""
    held_out: pd.DataFrame
    """Each held-out home's ``line`` in the file, ``actual`` price, ``predicted``, ``low``,
    ``high``, ``warning``, and ``baseline`` price."""
    errors: pd.DataFrame
    """Held-out ``rmse``, ``mae``, ``mape`` and ``r2`` of the method, the baseline, and a guess."""
    importance: pd.DataFrame
    effects: list[pd.Series]
    """The predicted price along each of the four most important columns."""

    @property
    def unit(self) -> str | None:
        """The price's unit, if an option, the cells or the header stated one."""
        return self.valuer.unit_

    @property
    def later(self) -> bool:
        """Whether the test was on later sales."""
        return self.split.code is Split.LATER

    @property
    def margins(self) -> pd.Series:
        """Half the width of each held-out home's interval, in log price."""
        centre = self.held_out["predicted"].clip(lower=self.tested.interval_.floor)
        return np.log(self.held_out["high"] / centre)

    @property
    def misses(self) -> pd.Series:
        """Each held-out home's error, as a share of its price."""
        return self.held_out["predicted"] / self.held_out["actual"] - 1

    @property
    def covered(self) -> float:
        """The share of held-out prices that fell inside their intervals."""
        homes = self.held_out
        return float(homes["actual"].between(homes["low"], homes["high"]).mean())

    @property
    def covered_by_chance(self) -> tuple[float, float]:
        """The least and the most that sound intervals cover, in 95% of tests of this size.

        The margin is itself drawn from a sample, so the count is beta-binomial.
        """
        rule, tested = self.tested.interval_, len(self.held_out)
        rank = min(math.ceil(round(rule.coverage * (rule.homes + 1), 9)), rule.homes)
        least, most = stats.betabinom.interval(0.95, tested, rank, rule.homes + 1 - rank)
        return float(least / tested), float(most / tested)

    @property
    def gain(self) -> tuple[float, float, float]:
        """How much lower the mean absolute error is than the baseline's, with a 95% interval."""
        misses = self.held_out[["baseline", "predicted"]].sub(self.held_out["actual"], axis=0).abs()
        gains = misses["baseline"] - misses["predicted"]
        return float(gains.mean()), *interval(gains.to_numpy())

    def command(self, out: str | Path) -> str:
        """The command that repeats this run."""
        return command_line(["fit", str(self.path), *self.options.arguments(), "--out", str(out)])

    def summary(self) -> dict[str, Any]:
        """The account as plain data."""
        prepared, rule = self.prepared, self.tested.interval_
        return {
            "housekit": version("housekit"),
            "file": self.path.name,
            "rows_read": prepared.rows_read,
            "rows_used": prepared.rows_used,
            "rows_dropped": prepared.rows_dropped,
            "rows_train": int(prepared.training.sum()),
            "rows_test": len(self.held_out),
            "target": prepared.target,
            "unit": self.unit,
            "features": list(prepared.inputs),
            "coordinates": prepared.coordinates and list(prepared.coordinates),
            "sale_date": list(prepared.sale_date) or None,
            "split": "later" if self.later else "random",
            "split_note": self.split,
            "dropped": prepared.dropped,
            "notes": self.reading.notes + prepared.notes,
            "method": self.options.method,
            "settings": stated_settings(self.tested.estimator_, int(prepared.training.sum())),
            "seed": self.options.seed,
            "test": self.errors.loc[self.options.method].to_dict(),
            "baseline": self.errors.loc[BASELINE].to_dict(),
            "interval": {
                "coverage": rule.coverage,
                "test_coverage": self.covered,
                "log_margin": None if rule.margin is None else float(self.margins.median()),
                "calibration_rows": rule.homes,
            },
            "ratio_study": ratio_study(self.held_out["actual"], self.held_out["predicted"]),
            "importance": self.importance["importance"].to_dict(),
        }


def fit_file(path: str | Path, **options: Any) -> FitResult:
    """Read a table of homes, hold some out, fit a model to the rest, and score it.

    With a date of sale the latest sales are held out, and the model is then fitted again to every
    home. The keywords are the fields of :class:`FitOptions`. Nothing is written:
    ``write_results`` turns the result into the files of ``housekit fit``.
    """
    chosen = FitOptions(**options)
    estimator = recipe(chosen.method, **{"random_state": chosen.seed, **chosen.settings})
    reading = read_file(path, **{name: getattr(chosen, name) for name in READING})

    def split(groups: Array, days: Array) -> tuple[Fold, Note]:
        return hold_out(groups, days, chosen.test_share, chosen.seed, chosen.split)

    prepared = prepare(
        reading,
        **{name: getattr(chosen, name) for name in PREPARING},
        sale_date=chosen.sale_date,
        split=lambda groups, days: split(groups, days)[0].training,
    )
    reading.notes = without_people(reading.notes, prepared.dropped)
    if "coordinates" in estimator.get_params():
        estimator.set_params(coordinates=prepared.coordinates)
    (training, test), how = split(prepared.groups, prepared.days)
    X, y = prepared.X[training], prepared.y[training]
    X_test, y_test = prepared.X[test], prepared.y[test]
    later, lines = how.code is Split.LATER, reading.lines[prepared.X.index]

    def fit(estimator: Any, rows: Array | slice, trials: Sequence[Trial] = ()) -> Valuer:
        return Valuer(
            estimator,
            coverage=chosen.coverage,
            sale_date=prepared.sale_date or None,
            split="later" if later else "random",
            random_state=chosen.seed,
        ).fit(prepared.X[rows], prepared.y[rows], prepared.groups[rows], lines[rows], trials)

    valuer = tested = fit(understudy(estimator) if later else estimator, training)
    held_out = tested.price(X_test, every_home=True)
    held_out.insert(0, "actual", y_test)
    held_out.insert(0, "line", lines[test])
    held_out["baseline"] = recipe(BASELINE, random_state=chosen.seed).fit(X, y).predict(X_test)
    if later:
        floor = tested.interval_.floor
        latest = Trial.of(tested.estimator_, tested.ranges_, X_test, y_test.to_numpy(), floor)
        valuer = fit(estimator, slice(None), [latest, *tested.trials_])
    valuer.source_ = tested.source_ = Source.of(
        reading, prepared.inputs, prepared.coordinates or ()
    )
    valuer.unit_ = tested.unit_ = chosen_unit(
        chosen.unit, stated=reading.units.get(prepared.target)
    )

    guesses = {chosen.method: held_out["predicted"]}
    guesses.setdefault(BASELINE, held_out["baseline"])
    guesses["median price"] = np.full(len(y_test), y.median())
    errors = pd.DataFrame({name: errors_of(y_test, guess) for name, guess in guesses.items()}).T

    model = tested.estimator_
    ranking = importance(model, X_test, y_test, chosen.seed)
    leading = [name for name in ranking.index if X[name].nunique() > 1][:4]
    effects = [effect(model, X, name, chosen.seed) for name in leading]
    return FitResult(
        Path(path),
        chosen,
        reading,
        prepared,
        how,
        tested,
        valuer,
        held_out,
        errors,
        ranking,
        effects,
    )


def command_line(arguments: list[str]) -> str:
    """Return a ``housekit`` command, in the current language, quoted for this system's shell."""
    words = ["housekit", *([] if current() == "en" else ["--lang", current()]), *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def chosen_unit(given: str | None, stated: str | None) -> str | None:
    """The unit that was given, or else the one that the file states."""
    # 万元 only completes 万, but 元 would make every price look 10,000 times smaller.
    if given and stated and not given.startswith(stated):
        warnings.warn(
            tr(
                "The file's prices are in {stated}. They are labelled {given}, but not converted.",
                stated=stated,
                given=given,
            ),
            stacklevel=3,
        )
    return given or stated
