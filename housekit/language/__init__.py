"""Messages in the reader's language. The English in the source is the key to each catalogue."""

from housekit.language.choice import LANGUAGES, current, speaking, use
from housekit.language.messages import Phrase, counted, gettext, on_lines, quoted, tr

__all__ = [
    "LANGUAGES",
    "Phrase",
    "counted",
    "current",
    "gettext",
    "on_lines",
    "quoted",
    "speaking",
    "tr",
    "use",
]
