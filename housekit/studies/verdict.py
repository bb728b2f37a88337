"""What a comparison found, in words that claim no more than its design can show."""

from collections.abc import Sequence
from functools import reduce

import pandas as pd

from housekit.language import tr

# Costs that are meant to be equal differ by part of one training.
_SAME_COST = 1.15
_OPPOSITE = {"better": "worse", "worse": "better", "unclear": "unclear"}


def verdict(trials: pd.DataFrame, pairs: pd.DataFrame, searches: Sequence[str]) -> str:
    """A paragraph on the trials. ``searches`` are the methods whose costs ought to be equal."""
    means = trials.groupby("method", sort=False)[["rmse", "mape", "epochs"]].mean()
    seeds, fixed = trials["seed"].nunique(), trials["split"].nunique() == 1
    best, rows = means["rmse"].idxmin(), trials["test_rows"].iloc[0]
    design = tr("Over {seeds} random splits", seeds=seeds)
    if fixed and seeds > 1:
        design = tr("Over {seeds} seeds on the same {rows:,} test rows", seeds=seeds, rows=rows)
    elif fixed:
        design = tr("In one run on {rows:,} test rows", rows=rows)
    sentences = [_opening(design, means, best)]
    if seeds == 1:
        sentences.append(tr("One run cannot tell a better method from a lucky one."))
    elif len(pairs):
        sentences += [*_findings(pairs, best, fixed), _confidence(pairs)]
        sentences.append(_scope(pairs, rows if fixed else None))
    if len(searches) > 1:
        sentences.append(_costs(means["epochs"].loc[list(searches)]))
    return reduce(lambda text, more: tr("{text} {sentence}", text=text, sentence=more), sentences)


def _opening(design: str, means: pd.DataFrame, best: str) -> str:
    rmse, mape = means.loc[best, ["rmse", "mape"]]
    size = f"{rmse:,.0f}" if rmse >= 1000 else f"{rmse:.4g}"
    values = {"design": design, "method": best, "rmse": size, "mape": mape}
    if len(means) == 1:
        return tr("{design}, {method} had a mean test RMSE of {rmse} (MAPE {mape:.1%}).", **values)
    return tr(
        "{design}, {method} had the lowest mean test RMSE, {rmse} (MAPE {mape:.1%}).", **values
    )


def _findings(pairs: pd.DataFrame, best: str, fixed: bool) -> list[str]:
    """Each pair once: first the best method's, then those of whichever has the most left."""
    left = {(p.method, p.against): p.verdict for p in pairs.itertuples()}
    for (method, against), found in list(left.items()):
        word, *here = found.split()
        left[against, method] = " ".join([_OPPOSITE[word], *here])
    sentences: list[str] = []
    subject = best
    while left:
        rivals: dict[str, list[str]] = {}
        for method, against in list(left):
            if method == subject:
                rivals.setdefault(left.pop((method, against)), []).append(against)
                del left[against, method]
        clauses = [_clause(found, rivals[found], fixed) for found in sorted(rivals, key=_order)]
        did = reduce(lambda this, that: tr("{did}; it {also}", did=this, also=that), clauses)
        sentences.append(
            tr("{method} {did}.", method=subject, did=did)
            if sentences
            else tr("It {did}.", did=did)
        )
        # Past the best method, only what is clear earns a sentence.
        left = {pair: found for pair, found in left.items() if found != "unclear"}
        subjects = [method for method, _ in left]
        subject = max(subjects, key=subjects.count, default=best)
    if any(
        p.verdict == "unclear" and best not in (p.method, p.against) for p in pairs.itertuples()
    ):
        sentences.append(tr("No other pair that was tested could be told apart."))
    return sentences


def _order(found: str) -> tuple[bool, str]:
    return found == "unclear", found


def _clause(found: str, rivals: list[str], fixed: bool) -> str:
    if found == "unclear":
        *others, last = rivals
        names = tr("{methods:joined ,} or {last}", methods=others, last=last) if others else last
        return tr("could not be told from {methods}", methods=names)
    word, *here = found.split()
    if word == "better":
        did = tr("did better than {methods}", methods=_listed(rivals))
    else:
        did = tr("did worse than {methods}", methods=_listed(rivals))
    return tr("{did} on this table", did=did) if here and not fixed else did


def _confidence(pairs: pd.DataFrame) -> str:
    basis = tr("This rests on paired 95% intervals")
    if len(pairs) > 1:
        basis = tr("{basis}, corrected for {pairs} comparisons", basis=basis, pairs=len(pairs))
    if pairs["verdict"].eq("unclear").any():
        return tr("{basis}; methods that cannot be told apart may still differ.", basis=basis)
    return tr("{basis}.", basis=basis)


def _scope(pairs: pd.DataFrame, fixed_rows: int | None) -> str:
    if fixed_rows:
        return tr(
            "It holds only for those {rows:,} test rows: on other homes the order may change.",
            rows=fixed_rows,
        )
    if pairs["verdict"].str.endswith("here").any():
        return tr(
            "The splits share homes, so a difference found only “on this table” may not hold for "
            "other homes of the same market."
        )
    if pairs["verdict"].ne("unclear").any():
        return tr("It allows for the homes that the splits share, and speaks only of this market.")
    return tr("It speaks only of this table.")


def _costs(epochs: pd.Series) -> str:
    least, most = f"{epochs.min():,.0f}", f"{epochs.max():,.0f}"
    spent = least if least == most else tr("{low} to {high}", low=least, high=most)
    values = {"methods": _listed(list(epochs.index)), "epochs": spent}
    if epochs.max() <= _SAME_COST * epochs.min():
        return tr("Costs were matched: {methods} spent {epochs} epochs a run.", **values)
    return tr(
        "Costs were not equal: {methods} spent {epochs} epochs a run, so a difference between "
        "them may come from the cost and not from the method.",
        **values,
    )


def _listed(names: list[str]) -> str:
    *others, last = names
    return tr("{methods:joined ,} and {last}", methods=others, last=last) if others else last
