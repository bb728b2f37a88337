"""What paired trials say about two methods, and how surely."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, fields

import numpy as np
import pandas as pd
from scipy import stats

from housekit.language import tr
from housekit.models import Array
from housekit.valuation.metrics import METRICS, interval

ERRORS = ("rmse", "mae", "mape")
# Two methods that solve one problem exactly still differ in their last digits.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Difference:
    """A method's error minus a baseline's, on the same seeds. Below zero, the method is better."""

    wins: int
    """On how many seeds the method had the lower error."""
    difference: float
    """The mean over the seeds."""
    low: float
    """With ``high``, the interval for the mean over all seeds and splits of this table."""
    high: float
    low_new: float
    """With ``high_new``, the interval for other homes of the same market; NaN on a fixed split."""
    high_new: float

    @property
    def verdict(self) -> str:
        """``better`` or ``worse``, followed by ``here`` if only on this table; or ``unclear``."""
        if self.low <= 0 <= self.high or np.isnan(self.low):
            return "unclear"
        word = "better" if self.difference < 0 else "worse"
        return word if self.high_new < 0 or self.low_new > 0 else f"{word} here"


def difference(
    trials: pd.DataFrame,
    method: str,
    baseline: str,
    *,
    error: str = "rmse",
    confidence: float = 0.95,
    family: int = 1,
) -> Difference:
    """Compare two methods in a table of trials, seed by seed.

    Args:
        trials: the ``trials`` of a comparison, or a recorded study.
        method: the label of one method.
        baseline: the label of the other.
        error: ``"rmse"``, ``"mae"`` or ``"mape"``.
        confidence: the chance that all the intervals of the family hold together.
        family: how many comparisons are read together. They share the chance of a miss
            equally (Bonferroni's rule), which widens each interval.
    """
    if error not in ERRORS:
        raise ValueError(
            tr("error must be one of {names:joined ,}; got {error!r}.", names=ERRORS, error=error)
        )
    if not 0 < confidence < 1 or family < 1:
        raise ValueError(tr("confidence must lie between 0 and 1, and family must be at least 1."))
    ours, gaps = _runs(trials, method), _gaps(trials, method, baseline, error)
    level, unknown = 1 - (1 - confidence) / family, (np.nan, np.nan)
    overlap = ours["test_rows"].mean() / ours["train_rows"].mean()
    here = interval(gaps, level) if len(gaps) > 1 else unknown
    new = interval(gaps, level, overlap) if ours["split"].nunique() > 1 else unknown
    return Difference(int((gaps < 0).sum()), float(gaps.mean()), *here, *new)


def paired_tests(trials: pd.DataFrame, pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """A row for each pair of labels: its difference in RMSE, and Wilcoxon's signed-rank test.

    The pairs are one family: the intervals hold together, and ``p_holm`` is ``p`` corrected.
    """
    rows = []
    for pair in pairs:
        gap, p = difference(trials, *pair, family=len(pairs)), _wilcoxon(_gaps(trials, *pair))
        rows.append((*pair, *astuple(gap), gap.verdict, p))
    names = ["method", "against", *(field.name for field in fields(Difference)), "verdict", "p"]
    table = pd.DataFrame(rows, columns=names)
    return table.assign(p_holm=holm(table["p"].to_numpy(float)))


def holm(p: Array) -> Array:
    """Holm's correction: the least of m p-values times m, the next times m - 1, and so on.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p)
    raised = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(raised, 1)[np.argsort(order)]


def _wilcoxon(gaps: Array) -> float:
    # Methods that draw nothing at random give one result on a fixed split, however many seeds.
    return float(stats.wilcoxon(gaps[gaps != 0]).pvalue) if np.ptp(gaps) else np.nan


def _gaps(trials: pd.DataFrame, method: str, baseline: str, error: str = "rmse") -> Array:
    ours, theirs = _runs(trials, method), _runs(trials, baseline)
    if not ours["split"].equals(theirs["split"]):
        raise ValueError(
            tr(
                "{method} and {baseline} ran on different seeds or splits: pair them.",
                method=method,
                baseline=baseline,
            )
        )
    gaps = (ours[error] - theirs[error]).to_numpy()
    return np.where(np.abs(gaps) <= _ROUNDING * theirs[error].to_numpy(), 0.0, gaps)


def _runs(trials: pd.DataFrame, method: str) -> pd.DataFrame:
    runs = trials[trials["method"] == method]
    if runs.empty:
        known = trials["method"].unique()
        raise ValueError(
            tr(
                "There is no method {method!r}. Choose from {known:joined ,}.",
                method=method,
                known=known,
            )
        )
    if runs["seed"].duplicated().any():
        raise ValueError(
            tr("{method} has a seed twice. Keep the trials of one comparison.", method=method)
        )
    return runs.set_index("seed").sort_index()


def summarise(
    trials: pd.DataFrame,
    baseline: str | None = None,
    *,
    error: str = "rmse",
    confidence: float = 0.95,
    family: int = 1,
) -> pd.DataFrame:
    """A row for each method: its mean errors and cost, and its :func:`difference` from a baseline.

    The baseline is the first method unless one is named. The rows are one family, so that
    ``confidence`` is the chance that all their intervals hold together. Give a larger ``family``
    if other pairs are read with them.
    """
    by_method = trials.groupby("method", sort=False)
    summary = by_method[[*METRICS, "epochs", "seconds"]].mean()
    summary.insert(1, "rmse_sd", by_method["rmse"].std())
    baseline = summary.index[0] if baseline is None else baseline
    family, rows = max(len(summary) - 1, family), []
    for method in summary.index:
        gap = difference(
            trials, method, baseline, error=error, confidence=confidence, family=family
        )
        verdict = "baseline" if method == baseline else gap.verdict
        rows.append({"baseline": baseline, **asdict(gap), "verdict": verdict})
    return summary.reset_index().join(pd.DataFrame(rows))
