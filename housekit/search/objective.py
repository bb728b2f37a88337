"""What a search is given: a function that scores chromosomes, keeps the record and calls time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from housekit.language import tr
from housekit.models import Array
from housekit.search.result import SearchResult

# A search that has asked for nothing new in so many generations will never spend its budget.
_IDLE_GENERATIONS = 1000


class Stop(BaseException):
    """Ends a search from inside. It is no Exception, so that the search does not catch it."""


@dataclass(eq=False)
class Objective:
    """Call it with one chromosome for its error, or with a stack of them for an error each.

    Once the budget is spent, the next call ends the search. ``minimise`` makes it, and explains
    its fields.
    """

    fitness: Callable[[Array], Array]
    name: str
    population: int | None
    """How many chromosomes count as a generation. With None, each call is one."""
    generations: int
    budget: float | None = None
    cost: Callable[[], float] | None = None
    improve: Callable[[Array], Array] | None = None
    enough: Callable[[], bool] | None = None
    watch: Callable[[float], None] | None = None
    genes: int | None = None

    def __post_init__(self) -> None:
        self._known: dict[bytes, float] = {}
        self._improved: dict[bytes, Array] = {}
        self._scores: list[float] = []
        self._costs: list[float] = []
        self._asked: list[Array] = []
        self._answers: list[float] = []
        self._ends = [0]
        self._last_new, self._had_enough = 0, False
        self.failure: Exception | None = None

    @property
    def progress(self) -> float:
        """t/T: the share of the budget that is spent, from 0 to 1."""
        if self.budget is not None:
            return min(self.spent / self.budget, 1.0)
        t = len(self._answers) / self.population if self.population else self._generation
        return min(t / max(self.generations, 1), 1.0)

    @property
    def spent(self) -> float:
        """The cost so far."""
        return self._costs[-1] if self._costs else 0

    @property
    def over(self) -> bool:
        """Whether the search has to end."""
        if self.failure or self._had_enough:
            return True
        if self.budget is None:
            return self._generation > self.generations
        return self.spent >= self.budget or self._generation - self._last_new > _IDLE_GENERATIONS

    def __call__(self, chromosomes: ArrayLike) -> Any:
        """The error of one chromosome as a float, or of each row of a stack."""
        errors: list[float] = []
        try:
            rows = self._checked(chromosomes)
            while len(errors) < len(rows) and not self.over:
                errors += self._take(rows[len(errors) :])
        except Exception as error:
            self.failure = self.failure or error  # not the search's to catch
            raise Stop from error
        if len(errors) < len(rows):
            raise Stop
        if self.improve and isinstance(chromosomes, np.ndarray):
            chromosomes.flat[:] = rows
        return errors[0] if np.ndim(chromosomes) == 1 else np.array(errors)

    def result(self) -> SearchResult:
        """The record so far."""
        starts = [start for start in self._ends if start < len(self._answers)]
        return SearchResult(
            self.name,
            np.array(self._costs),
            np.minimum.accumulate(self._scores),
            np.concatenate(self._asked),
            np.array(self._answers),
            np.array(starts),
        )

    @property
    def _generation(self) -> int:
        return len(self._ends) - 1

    def _checked(self, chromosomes: ArrayLike) -> Array:
        rows = np.array(chromosomes, float, ndmin=2)
        self.genes = self.genes or rows.shape[1]
        if rows.shape[1:] != (self.genes,) or not len(rows):
            raise ValueError(
                tr(
                    "The search {name} asked to score shape {shape}. Give one chromosome of "
                    "{genes} genes, or a stack with one in each row.",
                    name=self.name,
                    shape=np.shape(chromosomes),
                    genes=self.genes,
                )
            )
        if not np.isfinite(rows).all():
            raise ValueError(
                tr(
                    "The search {name} asked to score genes that are NaN or infinite. Look for a "
                    "division by zero or an overflow in it.",
                    name=self.name,
                )
            )
        return rows

    def _take(self, rows: Array) -> list[float]:
        """The errors of as many of these rows as the generation and the budget have room for."""
        room = (
            self._ends[-1] + self.population - len(self._answers) if self.population else len(rows)
        )
        keys = [genes.tobytes() for genes in rows[:room]]
        new = {key: row for row, key in enumerate(keys) if key not in self._known}
        self._score(list(new), rows[list(new.values())])
        errors = [self._known[key] for key in takewhile(self._known.__contains__, keys)]
        if self.improve:
            rows[: len(errors)] = [self._improved[key] for key in keys[: len(errors)]]
        self._asked.append(rows[: len(errors)])
        self._answers += errors
        if len(errors) == room:
            self._ends.append(len(self._answers))
            self._had_enough = bool(self.enough and self.enough())
            if self.watch:
                self.watch(self.progress)
        return errors

    def _score(self, keys: list[bytes], rows: Array) -> None:
        """Score new chromosomes: all at once, unless only scoring one tells what it costs."""
        while keys and (left := (self.budget or math.inf) - self.spent) > 0:
            count = 1 if self.cost else math.ceil(min(left, len(keys)))
            fresh = self.improve(rows[:count]) if self.improve else rows[:count]
            errors, before = self._errors(fresh), len(self._scores)
            self._known.update(zip(keys, errors, strict=False))
            if self.improve:
                for key, genes, error in zip(keys, fresh, errors, strict=False):
                    self._improved[key] = self._improved[genes.tobytes()] = genes
                    self._known[genes.tobytes()] = error
            self._scores += errors
            counted = range(before + 1, len(self._scores) + 1)
            self._costs += [max(self.cost(), *counted)] if self.cost else counted
            keys, rows, self._last_new = keys[count:], rows[count:], self._generation

    def _errors(self, rows: Array) -> list[float]:
        errors = np.asarray(self.fitness(rows), float)
        if errors.shape != (len(rows),):
            raise ValueError(
                tr(
                    "The fitness function gave shape {shape} for {rows} chromosomes. Return one "
                    "error for each row.",
                    shape=errors.shape,
                    rows=len(rows),
                )
            )
        return np.where(np.isnan(errors), np.inf, errors).tolist()
