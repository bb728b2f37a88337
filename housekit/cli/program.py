"""Runs a command in the chosen language, and turns whatever goes wrong into one line."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from housekit.cli.commands import app, say
from housekit.cli.help import from_typer
from housekit.language import LANGUAGES, current, speaking, tr


class _UnknownLanguage(ValueError):
    exit_code = 2


def main(arguments: list[str] | None = None) -> None:
    """Run the command. Any failure is one line on stderr and a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show a Chinese header must not fail a finished run.
        sys.stdout.reconfigure(errors="backslashreplace")
    with _failing_in_one_line():
        language, words = _take_language(sys.argv[1:] if arguments is None else arguments)
    with speaking(language):
        # Held back until the end, so that each is said once and a failure stays one line.
        with _failing_in_one_line(), warnings.catch_warnings(record=True) as caught:
            status = app(
                words or ["--help"], prog_name="housekit", obj=words, standalone_mode=False
            )
        for message in dict.fromkeys(str(warning.message) for warning in caught):
            say(tr("Warning: {message}", message=message))
    if status:
        sys.exit(status)


def _take_language(arguments: list[str]) -> tuple[str, list[str]]:
    """Return the language and the other words. Typer would read it too late for help and errors.

    >>> _take_language(["fit", "--lang=zh", "--", "--lang"])
    ('zh', ['fit', '--', '--lang'])
    """
    language, others, words = current(), list[str](), iter(arguments)
    for word in words:
        option, equals, value = word.partition("=")
        if option == "--lang":
            language = value if equals else next(words, "")
        else:
            others += [word, *words] if word == "--" else [word]
    if language not in LANGUAGES:
        raise _UnknownLanguage(tr("--lang takes zh or en; got {value!r}.", value=language))
    return language, others


@contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if os.environ.get("HOUSEKIT_DEBUG"):
            raise
        say(tr("Error: {cause}", cause=_cause(error)))
        sys.exit(getattr(error, "exit_code", 1))


def _cause(error: Exception) -> str:
    if hasattr(error, "format_message"):
        return tr("{mistake} See housekit --help.", mistake=from_typer(error.format_message()))
    if isinstance(error, ValueError):
        return str(error)
    if isinstance(error, OSError):
        name = error.filename2 or error.filename
        return f"{error.strerror or error}{f': {name}' if name else ''}."
    if isinstance(error, MemoryError):
        return tr("Out of memory. Use fewer rows or columns.")
    return tr(
        "unexpected {kind}: {error} (HOUSEKIT_DEBUG=1 shows where).",
        kind=type(error).__name__,
        error=error,
    )
