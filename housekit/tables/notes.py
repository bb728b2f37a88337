"""Notes and reasons: a code with values, from which a sentence is made for people to read."""

from enum import Enum
from typing import Any, Self

from housekit.language import Phrase


def one_line(message: object) -> str:
    """A message with no line break, and no control character from the user's file."""
    return "".join(c if c.isprintable() else " " for c in " ".join(str(message).splitlines()))


class Code(Enum):
    """A catalogue of notes. Each member's value is its wording, and calling it makes a note.

    >>> class Example(Code):
    ...     SKIPPED = "Skipped {rows:count row}: {rows:lines}."
    >>> note = Example.SKIPPED(rows=[4, 9])
    >>> note, note.code is Example.SKIPPED, note.values
    ('Skipped 2 rows: lines 4, 9.', True, {'rows': [4, 9]})
    """

    def __call__(self, **values: Any) -> "Note":
        return Note(self, values)


class Note(Phrase):
    """Text to print or store. Logic reads its ``code`` and ``values``, never its words."""

    code: Code

    def __new__(cls, code: Code, values: dict[str, Any]) -> Self:
        note = super().__new__(cls, code.value, **values)
        note.code = code
        return note

    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return (self.code, self.values), {}
