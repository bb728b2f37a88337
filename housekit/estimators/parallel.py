"""Independent pieces of work, spread over the cores by joblib."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Integral
from typing import Any, TypeVar

from joblib import Parallel, delayed

from housekit.estimators.resources import one_thread, progress_bar, quiet
from housekit.language import current, speaking, tr

Result = TypeVar("Result")


def check_workers(workers: int) -> None:
    """Refuse a number of workers that joblib cannot use."""
    if not isinstance(workers, Integral) or not (workers >= 1 or workers == -1):
        raise ValueError(
            tr(
                "workers must be at least 1, or -1 for every core; got {workers!r}.",
                workers=workers,
            )
        )


def _alone(function: Callable[..., Result], arguments: tuple[Any, ...], language: str) -> Result:
    # One thread everywhere, so that the rounding does not depend on the number of workers.
    with quiet(), one_thread(), speaking(language):
        return function(*arguments)


def as_finished(
    function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], workers: int
) -> Iterator[Result]:
    """``function(*task)`` for each task, in order, on joblib's current backend."""
    check_workers(workers)
    if tasks:
        pool, language = Parallel(workers, return_as="generator"), current()
        yield from pool(delayed(_alone)(function, task, language) for task in tasks)


def in_parallel(
    function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], workers: int = -1
) -> list[Result]:
    """``function(*task)`` for each task, with one progress bar.

    >>> in_parallel(pow, [(2, 3), (3, 2)], workers=1)
    [8, 9]
    """
    results = []
    with progress_bar(tr("trials"), len(tasks), tr("trial")) as progress:
        for result in as_finished(function, tasks, workers):
            results.append(result)
            progress.update()
    return results
