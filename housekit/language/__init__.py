"""Messages in the reader's language. The English in the source is the key to each catalogue."""

from housekit.language.choice import LANGUAGES, current, speaking, use
from housekit.language.messages import Phrase, gettext, on_lines, quoted, tr

__all__ = [
    "LANGUAGES",
    "Phrase",
    "current",
    "gettext",
    "on_lines",
    "quoted",
    "speaking",
    "tr",
    "use",
]
