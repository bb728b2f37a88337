"""The machine's share in a fit: threads, memory and a progress bar."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

import psutil
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from housekit.language import tr

_PATIENCE_SECONDS = 2.0
_quiet = ContextVar("quiet", default=False)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[Any]:
    """Keep linear algebra on one thread.

    The matrices are too small to gain from more, and the number of threads changes the rounding,
    which Levenberg-Marquardt amplifies into a different model.
    """
    return _thread_pools().limit(limits=1, user_api="blas")


def require_memory(numbers: float, what: str, remedy: str) -> None:
    """Refuse work that needs more eight-byte numbers than the free memory holds."""
    needed = 8 * numbers
    if needed > 1e8 and needed > (free := psutil.virtual_memory().available):
        raise ValueError(
            tr(
                "{what} needs about {needed:,.1f} GB of memory, and {free:,.1f} GB is free. "
                "{remedy}",
                what=what,
                needed=needed / 1e9,
                free=free / 1e9,
                remedy=remedy,
            )
        )


@contextmanager
def quiet() -> Iterator[None]:
    """Show no progress bars, as inside work that has a bar of its own."""
    token = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(token)


def progress_bar(description: str, total: int | None, unit: str) -> tqdm:
    """A bar that appears only once the work has taken two seconds, and goes when it is done."""
    # Passing disable=False would overrule the user's TQDM_DISABLE.
    bar: Any = partial(tqdm, disable=True) if _quiet.get() else tqdm
    return bar(desc=description, total=total, unit=unit, delay=_PATIENCE_SECONDS, leave=False)
