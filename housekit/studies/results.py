"""All that a comparison measured, and how it prints."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from housekit.language import current, tr
from housekit.models import Array
from housekit.studies.names import shown
from housekit.studies.verdict import verdict
from housekit.tables.preparing import Prepared


@dataclass(frozen=True, eq=False)
class Origin:
    """What a report says of the homes. Only a file has more than a target."""

    target: str
    unit: str | None = None
    path: Path | None = None
    prepared: Prepared | None = None
    notes: Sequence[str] = ()
    lines: Array | None = None
    """The line of the file that each row came from."""
    call: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What :func:`compare` measured. Printing it gives a table, and what its intervals cover."""

    trials: pd.DataFrame
    """A row for each fit: its errors on the test rows, and its cost in epochs and CPU seconds."""
    summary: pd.DataFrame
    """A row for each method: the means, and the paired difference in RMSE from the baseline."""
    errors: pd.DataFrame
    """Each fit's ``mae``, ``mse``, ``rmse``, ``mape`` and ``r2``, on training and on test rows."""
    pairs: pd.DataFrame
    """A row for each pair that was tested: its intervals, verdict and Wilcoxon p-values."""
    predictions: pd.DataFrame
    """Each fit's price for each of its test rows, which ``row`` counts from 0."""
    curves: pd.DataFrame
    """Each search's lowest ``fitness`` so far, against the ``epochs`` that it had spent."""
    settings: pd.DataFrame
    """Every setting, as text, in a column for each method."""
    matched: list[str]
    """The methods whose costs ought to be equal."""
    origin: Origin
    """Where the homes came from, and the call that repeats the comparison."""

    @property
    def verdict(self) -> str:
        """What was found, in a paragraph to quote."""
        return verdict(self.trials, self.pairs, self.matched)

    @property
    def median_seeds(self) -> dict[str, int]:
        """For each method, the seed with the median test RMSE. Of two, it is the worse."""
        return {
            method: int(runs.sort_values(["rmse", "seed"])["seed"].iloc[len(runs) // 2])
            for method, runs in self.trials.groupby("method", sort=False)
        }

    @property
    def note(self) -> str:
        """What the intervals cover, in words."""
        seeds = self.trials["seed"].nunique()
        if seeds == 1:
            return tr("One seed gives no interval and no verdict. Use 30 or so.")
        if len(self.summary) == 1:
            return tr(
                "Means over {seeds} seeds. Name a second method to get a difference.", seeds=seeds
            )
        if self.trials["split"].nunique() == 1:
            scope = tr("They cover other seeds on these test rows, and not other homes.")
        else:
            scope = tr(
                '"Here" covers other seeds and splits of this table. The splits share homes, so a '
                "claim about other homes from the same market needs the wider interval, "
                '"new homes".'
            )
        return tr(
            "Means over {seeds} seeds. The difference is in RMSE, from {baseline}; below zero is "
            "better. The 95% intervals allow for the number of methods. {scope}",
            seeds=seeds,
            baseline=self.summary["baseline"][0],
            scope=scope,
        )

    def __repr__(self) -> str:
        rows = self.summary.set_index("method").rename_axis(None)
        places = int(np.clip(3 - np.floor(np.log10(rows["rmse"].min() or 1)), 0, 6))
        plain, signed = f"{{:,.{places}f}}".format, f"{{:+,.{places}f}}".format
        means = {
            "RMSE": rows["rmse"].map(plain),
            "MAE": rows["mae"].map(plain),
            "MAPE": rows["mape"].map("{:.1%}".format),
            "R2": rows["r2"].map("{:.3f}".format),
            tr("epochs"): rows["epochs"].map("{:,.0f}".format),
            tr("seconds"): rows["seconds"].map("{:.3f}".format),
        }
        tables = [means]
        rivals = rows[rows["verdict"] != "baseline"]
        if len(rivals):
            gaps = {tr("difference"): rivals["difference"].map(signed)}
            for name, suffix in ((tr("here"), ""), (tr("new homes"), "_new")):
                low, high = rivals[f"low{suffix}"], rivals[f"high{suffix}"]
                if low.notna().all():
                    ends = zip(low.map(signed), high.map(signed), strict=True)
                    gaps[name] = [tr("{low} to {high}", low=a, high=b) for a, b in ends]
            tables.append({**gaps, tr("verdict"): rivals["verdict"].map(shown)})
        with pd.option_context("display.unicode.east_asian_width", True):
            parts = [pd.DataFrame(table).to_string() for table in tables]
        # textwrap would start a line of Chinese with a full stop. The terminal can break it.
        note = textwrap.fill(self.note, 80) if current() == "en" else self.note
        return "\n\n".join([*parts, note])
