"""Looks a message up, and fills in its values."""

from collections.abc import Iterable, Sized
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Self

from housekit.language.choice import current, speaking


@cache
def _catalogue(language: str) -> dict[str, str]:
    import polib  # here, so that English needs no library

    files = sorted(Path(__file__).with_name(language).glob("*.po"))
    return {e.msgid: e.msgstr for file in files for e in polib.pofile(file).translated_entries()}


def gettext(english: str) -> str:
    """Return a message in the current language, or in English if it has no translation."""
    language = current()
    return english if language == "en" else _catalogue(language).get(english, english)


def tr(english: str, /, **values: Any) -> str:
    """Return a message in the current language, with its values filled in.

    Besides Python's own formats, a message may use ``lines``, ``quoted``, ``count THING`` and
    ``joined MARK``. A ``count`` with no THING gives the number alone.

    >>> tr("Skipped {rows:count row}: {rows:lines}.", rows=[4, 9])
    'Skipped 2 rows: lines 4, 9.'
    """
    return _Wording().vformat(gettext(english), (), values) if values else gettext(english)


class Phrase(str):
    """A message that is translated only when it is shown: by ``print``, ``str`` or an f-string.

    As a string it is the English, so it can be a constant, a key or part of a stored file.
    """

    english: str
    values: dict[str, Any]

    def __new__(cls, english: str, /, **values: Any) -> Self:
        with speaking("en"):
            phrase = super().__new__(cls, tr(english, **values))
        phrase.english, phrase.values = english, values
        return phrase

    def __str__(self) -> str:
        return tr(self.english, **self.values)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return (self.english,), self.values


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split(maxsplit=1):
            case ["lines"]:
                return on_lines(value)
            case ["quoted", *most]:
                return quoted(value, *map(int, most))
            case ["joined", mark]:
                return (f"{mark} " if mark.isascii() else mark).join(map(str, value))
            case ["count", *thing]:
                number = len(value) if isinstance(value, Sized) else value
                return _counted(number, *thing) if thing else f"{number:,}"
        return format(value, format_spec)


def _counted(number: int, thing: str) -> str:
    """``1 row`` or ``2,000 rows``."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def quoted(cells: Iterable[object], most: int = 3) -> str:
    """A few cells, shortened and in quotes, for a one-line message."""
    texts = [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells]
    texts = [" ".join("".join(c if c.isprintable() else " " for c in t).split()) for t in texts]
    some = [tr("'{text}'", text=f"{t[:40]}…" if len(t) > 41 else t) for t in texts[:most]]
    if len(texts) > most:
        return tr("{some:joined ,} and {more:,} more", some=some, more=len(texts) - most)
    return tr("{items:joined ,}", items=some)


def on_lines(lines: Any) -> str:
    """``line 4`` or ``lines 4, 9, 12 and 7 more``."""
    if len(lines) == 1:
        return tr("line {number}", number=lines[0])
    if len(lines) > 5:
        return tr("lines {some:joined ,} and {more:,} more", some=lines[:5], more=len(lines) - 5)
    return tr("lines {some:joined ,}", some=lines)
