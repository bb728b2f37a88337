"""What each keyword of a recipe may be."""

import math
import os
from collections.abc import Callable, Collection, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from housekit.estimators.scaling import SCALES
from housekit.language import Phrase, tr
from housekit.models import ACTIVATIONS

Requirement = tuple[Callable[[Any], bool], Phrase]


def whole(least: int) -> Requirement:
    """A whole number of at least ``least``."""
    return (
        lambda v: isinstance(v, Integral) and not isinstance(v, bool) and int(v) >= least,
        Phrase("a whole number of at least {least}", least=least),
    )


def number(test: Callable[[Any], bool], wording: Phrase) -> Requirement:
    """A finite number that passes the test."""
    return lambda v: _is_finite(v) and test(v), wording


def one_of(choices: Collection[str | None]) -> Requirement:
    """One of these names."""
    return (
        lambda v: (v is None or isinstance(v, str)) and v in choices,
        Phrase("one of {choices:joined ,}", choices=list(map(repr, choices))),
    )


def either(first: Requirement, second: Requirement) -> Requirement:
    """Whatever meets one requirement or the other."""
    wording = Phrase("{first}, or {second}", first=first[1], second=second[1])
    return lambda v: first[0](v) or second[0](v), wording


def optional(requirement: Requirement) -> Requirement:
    """The requirement, or None."""
    test, wording = requirement
    return lambda v: v is None or test(v), Phrase("{wording}, or None", wording=wording)


def _is_finite(value: Any) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _is_layers(value: Any) -> bool:
    if isinstance(value, str):
        return value == "auto"
    return isinstance(value, tuple | list) and len(value) > 0 and all(map(whole(1)[0], value))


def _is_bounds(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_finite, value))
    return is_pair and value[0] < value[1]


FUNCTION: Requirement = (callable, Phrase("a function"))
_POSITIVE = number(lambda v: v > 0, Phrase("a number above 0"))
_NOT_NEGATIVE = number(lambda v: v >= 0, Phrase("a number of at least 0"))
_SHARE = number(lambda v: 0 <= v < 1, Phrase("a number from 0 up to, but not including, 1"))
_CHANCE = number(lambda v: 0 <= v <= 1, Phrase("a number from 0 to 1"))
_SWITCH: Requirement = (lambda v: isinstance(v, bool | np.bool_), Phrase("True or False"))
_GENERATORS = np.random.Generator | np.random.RandomState

REQUIREMENTS: dict[str, Requirement] = {
    "activation": one_of(ACTIVATIONS),
    "batch_size": optional(whole(1)),
    "bounds": (_is_bounds, Phrase("a pair (low, high) with low < high")),
    "budget": optional(whole(1)),
    "centres": optional(whole(1)),
    "checkpoint": optional((lambda v: isinstance(v, str | os.PathLike), Phrase("a file's path"))),
    "committee": _SWITCH,
    "crossover_rate": optional(_CHANCE),
    "epochs": optional(whole(0)),
    "fitness_epochs": whole(0),
    "fitness_rows": optional(whole(1)),
    "freeze": _SWITCH,
    "generations": whole(0),
    "goal": _NOT_NEGATIVE,
    "hidden": either(whole(1), (_is_layers, Phrase("a tuple of them, or 'auto'"))),
    "learning_rate": optional(_POSITIVE),
    "momentum": _SHARE,
    "penalty": _NOT_NEGATIVE,
    "mutation_rate": optional(_CHANCE),
    "operators": optional((lambda v: isinstance(v, Mapping), Phrase("a dict"))),
    "patience": optional(whole(1)),
    "population": whole(2),
    "random_state": optional(
        either(whole(0), (lambda v: isinstance(v, _GENERATORS), Phrase("a generator")))
    ),
    "redraw": _SWITCH,
    "restarts": whole(1),
    "scale": one_of(SCALES),
    "spread": optional(_POSITIVE),
    "start": one_of(("nguyen-widrow", "small")),
    "tol": _NOT_NEGATIVE,
    "unused": _SHARE,
    "validation": _SHARE,
    "weight_decay": _NOT_NEGATIVE,
    "write_back": _SWITCH,
}


def check_settings(settings: Mapping[str, Any], requirements: Mapping[str, Requirement]) -> None:
    """Refuse the first impossible setting, by name."""
    for name, value in settings.items():
        if name in requirements and not requirements[name][0](value):
            raise ValueError(
                tr(
                    "{name} must be {requirement}; got {value!r}.",
                    name=name,
                    requirement=requirements[name][1],
                    value=value,
                )
            )
