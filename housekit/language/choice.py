"""Which language to speak."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "zh")

_VARIABLES = ("HOUSEKIT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def current() -> str:
    """Return ``"zh"`` or ``"en"``: what HOUSEKIT_LANG says, or else the system."""
    if chosen := _chosen.get():
        return chosen
    # Windows sets none of the variables, and calls its locale "Chinese (Simplified)_China".
    name = next(filter(None, map(os.environ.get, _VARIABLES)), None) or locale.setlocale(
        locale.LC_CTYPE
    )
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def use(language: str) -> None:
    """Speak ``"en"`` or ``"zh"`` from now on, here and in any process that this one starts."""
    os.environ["HOUSEKIT_LANG"] = _known(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language meanwhile, whatever the environment says.

    >>> with speaking("zh"):
    ...     current()
    'zh'
    """
    token = _chosen.set(_known(language))
    try:
        yield
    finally:
        _chosen.reset(token)


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}: choose from {', '.join(LANGUAGES)}.")
    return language
