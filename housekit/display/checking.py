"""Checks that tell a reader what is wrong with an answer."""

import linecache
import re
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housekit.language import Phrase, tr

Array = NDArray[np.float64]

_FACTORS = {
    -1.0: Phrase("The size is right but the sign is wrong."),
    2.0: Phrase("Your answer is twice what it should be: look for a stray factor of 2."),
    0.5: Phrase("Your answer is half what it should be: look for a missing factor of 2."),
}
_records: list[list[tuple["Check", bool]]] = []


@contextmanager
def verdicts() -> Iterator[list[tuple["Check", bool]]]:
    """Collect each check that is called meanwhile, with whether its answer was correct."""
    _records.append([])
    try:
        yield _records[-1]
    finally:
        _records.pop()


@dataclass(frozen=True, repr=False)
class Check:
    """The check of one exercise. Call it with an answer, and it prints its verdict.

    Args:
        expected: the right number or array, or a function that computes it.
        cases: for a function, the tuples of arguments to try it on.
        mistakes: advice, and the wrong value (or function) that earns it.
        hint: advice for any other wrong value.
        rtol, atol: how close is close enough, as in ``numpy.allclose``.

    >>> check = Check(lambda e: np.mean(e**2), cases=[(np.array([1.0, -3.0]),)],
    ...               mistakes={"Take the mean, not the sum.": lambda e: np.sum(e**2)})
    >>> check(lambda e: e @ e)
    Not yet. Take the mean, not the sum.
    >>> check(lambda e: e @ e / len(e))
    Correct.
    """

    expected: Any
    cases: Sequence[tuple[Any, ...]] = ((),)
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    hint: str = ""
    rtol: float = 1e-6
    atol: float = 1e-12

    def __post_init__(self) -> None:
        if not self.cases:
            raise ValueError("A check with no cases would pass any answer: give at least one.")

    def __repr__(self) -> str:
        return tr("The check of an exercise: call it with your answer.")

    def __call__(self, answer: Any, *, strict: bool = False) -> None:
        """Print the verdict. With ``strict``, a wrong answer raises."""
        fault = next(filter(None, (self._fault(answer, case) for case in self.cases)), None)
        for record in _records:
            record.append((self, not fault))
        if fault and strict:
            raise AssertionError(str(fault))
        print(tr("Not yet. {fault}", fault=fault) if fault else tr("Correct."))

    def _fault(self, answer: Any, case: tuple[Any, ...]) -> str | None:
        if callable(self.expected) and not callable(answer) and not _is_blank(answer):
            return tr("Pass the function itself, without brackets after its name.")
        try:
            given = _evaluate(answer, case)
        except NotImplementedError:
            given = None
        except Exception as error:
            raised = tr("Your code raised {kind}: {error}", kind=type(error).__name__, error=error)
            return raised + _where(error, answer)
        if _is_blank(given):
            return tr("There is no answer: replace the ... with yours (a function must return it).")
        right = np.asarray(_evaluate(self.expected, case), dtype=float)
        try:
            numbers = np.asarray(given, dtype=float)
        except (TypeError, ValueError):
            return _unlike(right, _brief(given))
        if self._same(numbers, right):
            return None
        for advice, mistake in self.mistakes.items():
            if self._same(numbers, np.asarray(_evaluate(mistake, case), dtype=float)):
                return advice
        return str(self._diagnose(numbers, right)).strip()

    def _same(self, given: Array, right: Array) -> bool:
        return given.shape == right.shape and np.allclose(given, right, self.rtol, self.atol)

    def _diagnose(self, given: Array, right: Array) -> str:
        if given.shape != right.shape:
            return _unlike(right, _shape(given))
        if not np.isfinite(given).all():
            return tr(
                "Your answer holds NaN or infinity: look for a division by zero or an overflow."
            )
        for factor, advice in _FACTORS.items():
            if self._same(given, factor * right):
                return advice
        # Nothing below may let the reader work out the answer without the method.
        if right.size == 1:
            values = {"answer": given.item(), "hint": self.hint}
            if given.item() > right.item():
                return tr("Your answer, {answer:.6g}, is too high. {hint}", **values)
            return tr("Your answer, {answer:.6g}, is too low. {hint}", **values)
        factor = float(np.vdot(given, right) / np.vdot(right, right)) if right.any() else 0.0
        if factor and self._same(given, factor * right):
            return tr("Every entry is out by the same factor. {hint}", hint=self.hint)
        wrong = ~np.isclose(given, right, self.rtol, self.atol)
        return tr(
            "Wrong in {wrong} of {size} entries, starting with entry {first}. {hint}",
            wrong=wrong.sum(),
            size=wrong.size,
            first=np.argwhere(wrong)[0].tolist(),
            hint=self.hint,
        )


def _evaluate(answer: Any, case: tuple[Any, ...]) -> Any:
    # A copy, so that code which changes its arguments cannot spoil the next attempt.
    return answer(*deepcopy(case)) if callable(answer) else answer


def _where(error: Exception, answer: Any) -> str:
    """The last of the reader's own lines that ran, and the shapes of the arrays that it names."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        line = linecache.getline(frame.f_code.co_filename, number).strip()
        if line and frame.f_globals is getattr(answer, "__globals__", None):
            known = {**frame.f_globals, **frame.f_locals}
            named = {name: known.get(name) for name in re.findall(r"(?<![.\w])\w+", line)}
            notes = [
                tr("{name} has shape {shape}", name=name, shape=value.shape)
                for name, value in named.items()
                if isinstance(value, np.ndarray)
            ]
            if "^" in line.partition("#")[0]:
                notes.append(tr("in Python a power is written **, not ^"))
            return "\n  ".join(["", tr("in the line: {line}", line=line), *notes])
    return ""


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, tuple | list):
        return any(map(_is_blank, answer))
    return answer is None or answer is ...


def _unlike(right: Array, given: str) -> str:
    return tr(
        "The answer should be {right}, but yours is {given}.", right=_shape(right), given=given
    )


def _shape(values: Array) -> str:
    return (
        tr("an array of shape {shape}", shape=values.shape)
        if values.ndim
        else tr("a single number")
    )


def _brief(value: Any) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) <= 60 else f"{text[:57]}..."
