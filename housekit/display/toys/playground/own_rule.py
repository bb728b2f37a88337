"""The reader's own step rule: ``Descent``, with its ``step`` rewritten."""

import inspect
import textwrap
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from housekit.language import gettext, tr
from housekit.language.code import reword_python
from housekit.models import Array
from housekit.training import Descent

_FILE = "<your rule>"


class RuleError(Exception):
    """What went wrong in the reader's code, in a line or two."""


def book_step() -> str:
    """Return the source that the reader starts from."""
    code = textwrap.dedent(inspect.getsource(Descent.step))
    return reword_python(code, lambda text, _: gettext(text))


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    # An interrupt or a call of exit() must end the rule, and nothing else.
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            tr("Line {line}: ", line=frame.lineno) for frame in frames if frame.filename == _FILE
        ]
        words = "".join([*own[-1:], *traceback.format_exception_only(error)])
        raise RuleError(words[:600].rstrip()) from None


def own_rule(code: str) -> type[Descent]:
    """Return the rule whose ``step`` the code defines."""
    names: dict[str, Any] = {"np": np, "Array": Array, "Any": Any}
    with _reported():
        exec(compile(code, _FILE, "exec"), names)
    if not callable(names.get("step")):
        raise RuleError(tr("Keep the first line: def step(self, weights, gradient, rate):"))

    class OwnRule(Descent):
        def step(self, weights: Array, gradient: Array, rate: Any) -> Array:
            with _reported():
                # A copy, since `weights -= ...` would also move the rival's start.
                after = np.asarray(names["step"](self, weights.copy(), gradient, rate), float)
            if after.shape != weights.shape:
                raise RuleError(
                    tr("step must return the new weights: {count} numbers.", count=len(weights))
                )
            return after

    return OwnRule
