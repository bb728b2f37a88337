"""Typer's commands, with their help in the current language."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from housekit.language import Phrase, gettext, tr

# Typer writes these itself, and has no setting for them.
_TYPERS_WORDS = (
    Phrase("Usage: "),
    Phrase("Arguments:"),
    Phrase("Options:"),
    Phrase("Commands:"),
    Phrase("[default:"),
    Phrase("[required]"),
    Phrase("Show this message and exit."),
    Phrase("Missing command."),
    Phrase("Missing argument"),
    Phrase("Missing option"),
    Phrase("No such command"),
    Phrase("No such option:"),
    Phrase("Invalid value for"),
    Phrase("Did you mean"),
    Phrase("Possible options:"),
)


def from_typer(text: str) -> str:
    """Return Typer's help, or its complaint, with its own commonest words translated."""
    for words in _TYPERS_WORDS:
        text = text.replace(words, str(words))
    return text


class _Translated:
    """Typer makes its commands afresh for each run, by when the language is known."""

    params: list[Any]
    epilog: str | None

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Typer never sees this option: `main` takes it from the arguments.
        self.epilog = tr(
            "--lang zh|en sets the language. The default is HOUSEKIT_LANG, or the system's."
        )
        described: Any
        for described in (self, *self.params):
            described.help = gettext(described.help)

    def get_help(self, ctx: Any) -> str:
        return from_typer(super().get_help(ctx))  # type: ignore[misc]


class Command(_Translated, TyperCommand):
    """One command, such as ``fit``."""


class Program(_Translated, TyperGroup):
    """The program, which lists the commands."""
